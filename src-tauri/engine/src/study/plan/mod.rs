//! The study plan. It is worked out afresh from what is done, so a missed day moves the rest and crowds nothing.

mod breadth;
pub mod calendar;
pub mod order;
pub mod step;

use super::mastery::{self, Mastery, State};
use breadth::Breadth;
use calendar::Calendar;
use jiff::{ToSpan, civil::Date};
use serde::Serialize;
use std::collections::{HashSet, VecDeque};
use step::{FLASHCARDS_PER_MINUTE, PRACTICE_QUESTIONS, PlanStep, StepKind};

pub const DEFAULT_MINUTES: usize = 45;
pub const DAILY_FLASHCARDS: usize = 12;
/// Mixed practice fills what is left of a day, within these minutes.
const MIX_MINUTES: std::ops::RangeInclusive<usize> = 5..=30;

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PlanDay {
    pub date: String,
    pub minutes: usize,
    /// A mock or the diagnostic makes it longer than the user's minutes.
    pub is_long: bool,
    pub is_exam_day: bool,
    pub steps: Vec<PlanStep>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Plan {
    /// Every day from today to the exam.
    pub days: Vec<PlanDay>,
    /// The topics that there is no time for.
    pub left_out: Vec<String>,
    /// How much more time they would take.
    pub minutes_short: usize,
    pub days_to_exam: Option<i32>,
    pub minutes_per_day: usize,
    /// The first step that is not done, which may be tomorrow's.
    pub next: Option<PlanStep>,
    pub is_today_done: bool,
}

pub struct Situation<'a> {
    pub today: Date,
    pub calendar: Calendar,
    /// What comes before the lessons: the changes and the diagnostic, as far as they are still to do.
    pub groundwork: Vec<PlanStep>,
    pub mock: PlanStep,
    pub mock_days: Vec<i32>,
    pub topics: &'a [Mastery<'a>],
    /// The topics whose lesson is read.
    pub read: HashSet<&'a str>,
    /// For each question that is scheduled for review, the day on which it falls due.
    pub due_days: Vec<i32>,
    /// How many flashcards are left of today's portion.
    pub flashcards: usize,
    pub done_today: Vec<PlanStep>,
}

/// A day that is being filled.
struct Day {
    budget: usize,
    steps: Vec<PlanStep>,
}

impl Day {
    fn spent_on(&self, counts: impl Fn(&PlanStep) -> bool) -> usize {
        self.steps.iter().filter(|step| counts(step)).map(|step| step.minutes).sum()
    }

    fn free(&self) -> usize {
        self.budget.saturating_sub(self.spent_on(|_| true))
    }

    fn has(&self, kind: StepKind) -> bool {
        self.steps.iter().any(|step| step.kind == kind)
    }

    /// Takes steps from the front, in their order, for as long as they fit.
    fn take_from(&mut self, queue: &mut VecDeque<PlanStep>) {
        while let Some(step) = queue.pop_front_if(|step| step.minutes <= self.free()) {
            self.steps.push(step);
        }
    }

    /// Reviews and flashcards share a third of the day, and flashcards get a third of that. Gives the number of reviews that it takes.
    fn open_with(&mut self, due: usize, flashcards: usize) -> usize {
        let spent = self.spent_on(PlanStep::is_recall);
        let room = (self.budget / 3).saturating_sub(spent).min(self.free());
        let for_cards = (self.budget / 9)
            .saturating_sub(self.spent_on(|step| step.kind == StepKind::Flashcards))
            .min(room);
        let flashcards = PlanStep::flashcards(flashcards.min(for_cards * FLASHCARDS_PER_MINUTE));
        let reviews = PlanStep::review(due.min(room - flashcards.minutes));
        let taken = reviews.items;
        self.steps.extend([reviews, flashcards].into_iter().filter(|step| step.items > 0));
        taken
    }
}

impl Situation<'_> {
    fn is_unread(&self, mastery: &Mastery) -> bool {
        !self.read.contains(mastery.topic.id.as_str())
    }

    /// Reading and a first practice, for each topic that is not solid.
    fn first_pass(&self) -> VecDeque<PlanStep> {
        let is_untried =
            |mastery: &Mastery| mastery.answered < PRACTICE_QUESTIONS && !self.was_practised_today(mastery);
        let has_work = |mastery: &Mastery| {
            mastery.state != State::Solid && (self.is_unread(mastery) || is_untried(mastery))
        };
        let mut order = order::best_first(self.topics, has_work);
        // A lesson that was just read is practised next, whatever the answers since have done to the order.
        order.sort_by_key(|&at| !self.is_under_way(&self.topics[at], &has_work));
        let steps = order.into_iter().map(|at| &self.topics[at]).flat_map(|mastery| {
            let lesson = self.is_unread(mastery).then(|| PlanStep::lesson(mastery.topic));
            lesson
                .into_iter()
                .chain((!self.was_practised_today(mastery)).then(|| PlanStep::practice(mastery.topic)))
        });
        steps.collect()
    }

    fn is_under_way(&self, mastery: &Mastery, has_work: &impl Fn(&Mastery) -> bool) -> bool {
        let mut needed = self.topics.iter().filter(|other| mastery.topic.needs.contains(&other.topic.id));
        !self.is_unread(mastery) && !needed.any(has_work)
    }

    fn was_practised_today(&self, mastery: &Mastery) -> bool {
        self.done_today
            .iter()
            .any(|step| step.kind == StepKind::Practice && step.topic.as_ref() == Some(&mastery.topic.id))
    }

    /// More practice of the topics that have had their first pass and are still not solid.
    fn second_pass(&self, first: &VecDeque<PlanStep>) -> VecDeque<PlanStep> {
        let in_first: HashSet<&String> = first.iter().filter_map(|step| step.topic.as_ref()).collect();
        let weak = mastery::weakest(self.topics).into_iter();
        weak.filter(|mastery| !in_first.contains(&mastery.topic.id) && !self.was_practised_today(mastery))
            .map(|mastery| PlanStep::practice(mastery.topic))
            .collect()
    }

    /// Work beyond the day's minutes is the candidate's own affair, and is not listed.
    fn start_day(&self, number: i32) -> Day {
        let mut day = Day { budget: self.calendar.minutes_on(number), steps: Vec::new() };
        for step in self.done_today.iter().filter(|_| number == 0) {
            let minutes = if step.is_exam() { step.minutes } else { step.minutes.min(day.free()) };
            day.steps.extend((minutes > 0).then(|| PlanStep { done: true, minutes, ..step.clone() }));
        }
        day
    }

    pub fn plan(&self) -> Plan {
        let whole = self.first_pass();
        let second = self.second_pass(&whole);
        let plan = self.schedule(whole.clone(), second.clone(), None);
        if plan.left_out.is_empty() || self.calendar.exam.is_none() {
            return plan;
        }
        let before_the_eve = plan.days.iter().zip(0..).filter(|(_, number)| !self.calendar.is_light(*number));
        let placed = before_the_eve
            .map(|(day, _)| day)
            .flat_map(|day| &day.steps)
            .filter(|step| !step.done && step.topic.is_some());
        // Steps are not split, so some minutes of each day go unused.
        let room = placed.map(|step| step.minutes).sum::<usize>().saturating_sub(plan.days.len());
        let costs = self.topics.iter().map(|mastery| (mastery.topic.id.as_str(), mastery.cost())).collect();
        let breadth = Breadth::new(&whole, room, costs);
        self.schedule(whole, second, Some(breadth))
    }

    fn schedule(
        &self,
        mut first: VecDeque<PlanStep>,
        mut second: VecDeque<PlanStep>,
        breadth: Option<Breadth>,
    ) -> Plan {
        let (mut groundwork, mut due, mut days) = (VecDeque::from(self.groundwork.clone()), 0, Vec::new());
        for number in self.calendar.days() {
            let mut day = self.start_day(number);
            due += self.due_days.iter().filter(|&&due| due.max(0) == number).count();
            day.take_from(&mut groundwork);
            // The diagnostic may make a day long, but only one that holds little else.
            let may_run_over = day.budget > 0 && day.steps.iter().all(|step| step.kind == StepKind::Changes);
            day.steps.extend(groundwork.pop_front_if(|step| may_run_over && step.is_exam()));
            day.steps.extend(self.mock_days.contains(&number).then(|| self.mock.clone()));
            let is_sheet_due = self.calendar.is_eve(number) && !day.has(StepKind::Sheet);
            day.steps
                .extend(Some(PlanStep::sheet()).filter(|sheet| is_sheet_due && sheet.minutes <= day.free()));
            due -= day.open_with(due, if number == 0 { self.flashcards } else { DAILY_FLASHCARDS });
            let is_light = self.calendar.is_light(number);
            if groundwork.is_empty() && !is_light {
                match &breadth {
                    Some(breadth) => day.steps.extend(breadth.take(&mut first, day.free(), &day.steps)),
                    None => day.take_from(&mut first),
                }
            }
            if groundwork.is_empty() && (first.is_empty() || is_light) {
                day.take_from(&mut second);
                let minutes = day.free().min(*MIX_MINUTES.end());
                day.steps.extend(
                    (MIX_MINUTES.contains(&minutes) && !day.has(StepKind::Mix))
                        .then(|| PlanStep::mix(minutes)),
                );
            }
            // About one question in three is missed, and a miss comes back about three times.
            due += day
                .steps
                .iter()
                .filter(|step| !step.done && !step.is_recall())
                .map(|step| step.items)
                .sum::<usize>();
            days.push(self.finish_day(number, day));
        }
        let unread = first.iter().filter(|step| step.kind == StepKind::Lesson);
        let left_out: Vec<String> = unread.filter_map(|step| step.topic.clone()).collect();
        first.retain(|step| step.topic.as_ref().is_some_and(|topic| left_out.contains(topic)));
        Plan {
            minutes_short: first.iter().map(|step| step.minutes).sum(),
            left_out,
            days_to_exam: self.calendar.exam,
            minutes_per_day: self.calendar.minutes_per_day,
            next: days.iter().flat_map(|day| &day.steps).find(|step| !step.done).cloned(),
            is_today_done: days.first().is_some_and(|today| today.steps.iter().all(|step| step.done)),
            days,
        }
    }

    fn finish_day(&self, number: i32, mut day: Day) -> PlanDay {
        day.steps.sort_by_key(|step| match step.kind {
            StepKind::Changes => (0, !step.done),
            StepKind::Review | StepKind::Flashcards => (1, !step.done),
            StepKind::Sheet => (3, !step.done),
            _ => (2, !step.done),
        });
        let minutes = day.spent_on(|_| true);
        PlanDay {
            date: self.today.saturating_add(number.days()).to_string(),
            minutes,
            is_long: minutes > self.calendar.minutes_per_day,
            is_exam_day: self.calendar.exam == Some(number),
            steps: day.steps,
        }
    }
}
