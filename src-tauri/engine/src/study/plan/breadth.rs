//! When time is short, reading one more topic gains more marks than practising one that was just read.

use super::step::{PlanStep, StepKind};
use std::collections::{HashMap, VecDeque};

/// The plan learns only from answers.
const LEAST_PRACTICE_SHARE: f64 = 0.25;

/// How each day's time for topics is split, when not all of them can be both read and practised.
pub struct Breadth<'a> {
    practice_share: f64,
    /// The marks that each topic is likely to cost.
    costs: HashMap<&'a str, f64>,
}

fn is_lesson(step: &PlanStep) -> bool {
    step.kind == StepKind::Lesson
}

/// The first of the places whose steps fit into the minutes.
fn fitting(
    places: impl IntoIterator<Item = usize>,
    queue: &VecDeque<PlanStep>,
    minutes: usize,
) -> Vec<usize> {
    let fit = |left: &mut usize, at: usize| {
        *left = left.checked_sub(queue[at].minutes)?;
        Some(at)
    };
    places.into_iter().scan(minutes, fit).collect()
}

impl<'a> Breadth<'a> {
    /// Practice gets what the lessons leave of the `room` that the whole plan has for topics.
    pub fn new(queue: &VecDeque<PlanStep>, room: usize, costs: HashMap<&'a str, f64>) -> Self {
        let reading: usize = queue.iter().filter(|step| is_lesson(step)).map(|step| step.minutes).sum();
        Self { practice_share: (1.0 - reading as f64 / room as f64).max(LEAST_PRACTICE_SHARE), costs }
    }

    /// Takes a day's steps, in their order: the next lessons, and practice of the costliest topics read by then.
    pub fn take(&self, queue: &mut VecDeque<PlanStep>, free: usize, done: &[PlanStep]) -> Vec<PlanStep> {
        let spent =
            |kind| done.iter().filter(|step| step.kind == kind).map(|step| step.minutes).sum::<usize>();
        let for_topics = free + spent(StepKind::Lesson) + spent(StepKind::Practice);
        let for_reading = ((for_topics as f64 * (1.0 - self.practice_share)).round() as usize)
            .saturating_sub(spent(StepKind::Lesson))
            .min(free);
        let minutes = |places: &[usize]| places.iter().map(|&at| queue[at].minutes).sum::<usize>();
        let (lessons, mut practice): (Vec<usize>, Vec<usize>) =
            (0..queue.len()).partition(|&at| is_lesson(&queue[at]));

        let read = fitting(lessons.iter().copied(), queue, for_reading);
        practice.retain(|at| lessons.get(read.len()).is_none_or(|unread| at < unread));
        let cost = |at: usize| queue[at].topic.as_deref().and_then(|id| self.costs.get(id)).unwrap_or(&0.0);
        practice.sort_by(|&a, &b| cost(b).total_cmp(cost(a)));
        let mut taken = fitting(practice, queue, free - minutes(&read));
        // Reading also gets the minutes that practice could not use.
        taken.extend(fitting(lessons, queue, free - minutes(&taken)));
        taken.sort_unstable();
        taken.iter().zip(0..).filter_map(|(at, gone)| queue.remove(at - gone)).collect()
    }
}
