//! Simulated candidates follow the plan to the day, and every plan that they are shown keeps its rules.

use crate::support::*;
use mcpa_engine::{
    AttemptId,
    app::{flashcards::DeckPick, practice::Pick},
    study::{
        mastery::State,
        milestone::Milestone,
        plan::{
            Plan,
            step::{PlanStep, StepKind},
        },
        review::Recall,
    },
};
use rand::prelude::*;
use serde_json::json;
use std::{cell::RefCell, collections::HashSet};

fn date_in(days: i32) -> String {
    (jiff::civil::date(2027, 1, 4) + jiff::Span::new().days(days)).to_string()
}

fn steps(plan: &Plan) -> impl Iterator<Item = &PlanStep> {
    plan.days.iter().flat_map(|day| &day.steps)
}

fn lessons(user: &User) -> Vec<String> {
    steps(&user.app.plan().unwrap())
        .filter(|step| step.kind == StepKind::Lesson)
        .filter_map(|step| step.topic.clone())
        .collect()
}

struct Candidate {
    user: User,
    days: i32,
    minutes: usize,
    ability: f64,
    rng: RefCell<StdRng>,
}

impl Candidate {
    fn new(days: i32, minutes: usize, ability: f64) -> Self {
        let user = User::new();
        user.set(json!({ "examDate": date_in(days), "minutesPerDay": minutes }));
        Self {
            user,
            days,
            minutes,
            ability,
            rng: RefCell::new(StdRng::seed_from_u64(days as u64 + minutes as u64)),
        }
    }

    fn chance(&self, of: f64) -> bool {
        self.rng.borrow_mut().random_bool(of)
    }

    fn answer(&self, attempt: AttemptId) {
        self.user.answer(attempt, |number, question, revision| {
            (if self.chance(self.ability) { right } else { wrong })(number, question, revision)
        });
        self.user.app.finish(attempt).unwrap();
    }

    fn take(&self, step: &PlanStep) {
        let (app, topic) = (&self.user.app, step.topic.clone().unwrap_or_default());
        let practise = |pick, length| self.answer(app.start_practice(pick, length, false).unwrap());
        self.user.sleep(1000);
        match step.kind {
            StepKind::Changes => app.set_milestone(Milestone::Changes, true).unwrap(),
            StepKind::Sheet => app.set_milestone(Milestone::Sheet, true).unwrap(),
            StepKind::Lesson => {
                app.lesson_checks(topic.clone(), None).unwrap();
                app.set_milestone(Milestone::Read { topic }, true).unwrap();
            }
            StepKind::Review => practise(Pick::Due, step.items),
            StepKind::Practice => practise(Pick::Topic { id: topic }, step.items),
            StepKind::Mix => practise(Pick::Mix, step.minutes),
            StepKind::Flashcards => {
                for view in app.flashcards(DeckPick::Daily { most: Some(step.items) }, None).unwrap() {
                    let recall = if self.chance(self.ability) { Recall::Known } else { Recall::Missed };
                    app.rate_flashcard(view.card.id, NEW.into(), recall).unwrap();
                }
            }
            StepKind::Diagnostic => self.answer(self.user.start(json!({ "bank": "mcpa-diagnostic" }))),
            StepKind::Mock => {
                assert_eq!(
                    app.exam_offer(Default::default()).unwrap().unseen,
                    60,
                    "a planned mock is wholly unseen"
                );
                self.answer(self.user.start(json!({})));
            }
        }
    }

    fn check_days(&self, plan: &Plan, today: i32) {
        let dates: Vec<String> = plan.days.iter().map(|day| day.date.clone()).collect();
        assert_eq!(dates, (today..=self.days).map(date_in).collect::<Vec<_>>());
        for (day, number) in plan.days.iter().zip(today..) {
            let (has_exam, is_eve) = (day.steps.iter().any(PlanStep::is_exam), number + 1 == self.days);
            let budget = if is_eve && self.days >= 4 { self.minutes / 2 } else { self.minutes };
            assert_eq!(day.minutes, day.steps.iter().map(|step| step.minutes).sum::<usize>());
            assert!(day.minutes <= budget || has_exam, "{day:?}");
            assert_eq!(day.is_long, day.minutes > self.minutes);
            assert!(!is_eve || day.steps.iter().all(|step| step.kind != StepKind::Mock), "{day:?}");
            assert_eq!(day.steps.is_empty(), number == self.days, "no dead day: {day:?}");
            let is_review = |step: &&PlanStep| matches!(step.kind, StepKind::Review | StepKind::Flashcards);
            let opening: usize = day.steps.iter().take_while(is_review).map(|step| step.minutes).sum();
            assert_eq!(opening, day.steps.iter().filter(is_review).map(|step| step.minutes).sum::<usize>());
            assert!(opening <= self.minutes / 3, "{day:?}");
        }
    }

    fn check_topics(&self, plan: &Plan) {
        let topics = self.user.app.topics(None).unwrap();
        let mut known: HashSet<&String> = topics
            .iter()
            .filter(|topic| topic.entry.read || topic.state == State::Solid)
            .map(|topic| &topic.entry.id)
            .collect();
        for step in steps(plan).filter(|step| !step.done) {
            let Some(topic) = topics.iter().find(|topic| Some(&topic.entry.id) == step.topic.as_ref()) else {
                continue;
            };
            assert!(
                topic.state != State::Solid && topic.needs.iter().all(|need| known.contains(need)),
                "{step:?}"
            );
            known.insert(&topic.entry.id);
        }
        assert!(
            topics
                .iter()
                .all(|topic| known.contains(&topic.entry.id) || plan.left_out.contains(&topic.entry.id))
        );
    }

    /// Gives the days on which it took a mock.
    fn follow(&self, share_missed: f64) -> Vec<i32> {
        let mut mocks = Vec::new();
        for today in 0..=self.days {
            let mut plan = self.user.app.plan().unwrap();
            self.check_days(&plan, today);
            self.check_topics(&plan);
            let (is_missed, mut spent) = (self.chance(share_missed), 0);
            while !is_missed && !plan.is_today_done {
                let step = plan.next.unwrap();
                self.take(&step);
                mocks.extend((step.kind == StepKind::Mock).then_some(today));
                spent += if step.is_exam() { 0 } else { step.minutes };
                assert!(spent <= self.minutes, "day {today} never ends: {step:?}");
                plan = self.user.app.plan().unwrap();
                self.check_days(&plan, today);
            }
            self.user.sleep(DAY);
        }
        mocks
    }
}

fn live(days: i32, minutes: usize, ability: f64, share_missed: f64) {
    let mocks = Candidate::new(days, minutes, ability).follow(share_missed);
    assert!(mocks.len() <= 8, "{mocks:?}");
    if days >= 14 && share_missed == 0.0 {
        assert!(mocks.len() >= 2 && mocks[0] <= days / 2, "{mocks:?}");
    }
}

#[test]
fn short_plans_keep_their_rules() {
    for (days, minutes) in [(1, 30), (2, 30), (2, 180), (3, 45), (4, 30), (7, 90)] {
        live(days, minutes, 0.4, 0.0);
        live(days, minutes, 0.9, 0.33);
    }
}

#[test]
fn plans_of_weeks_keep_their_rules() {
    live(14, 30, 0.9, 0.0);
    live(21, 60, 0.5, 0.0);
    live(30, 45, 0.4, 0.33);
}

#[test]
fn an_intense_plan_keeps_its_rules() {
    live(14, 180, 0.6, 0.33);
}

#[test]
fn a_plan_of_months_keeps_its_rules() {
    live(120, 30, 0.7, 0.0);
}

#[test]
fn any_date_and_minutes_give_a_plan_that_keeps_its_rules() {
    let mut candidate = Candidate::new(1, 30, 0.5);
    for (days, minutes) in (0..=120).chain([700]).zip([15, 30, 45, 60, 90, 180, 720].into_iter().cycle()) {
        (candidate.days, candidate.minutes) = (days, minutes);
        candidate.user.set(json!({ "examDate": date_in(days), "minutesPerDay": minutes }));
        let plan = candidate.user.app.plan().unwrap();
        candidate.check_days(&plan, 0);
        candidate.check_topics(&plan);
        let mocks: Vec<i32> = (0..days)
            .filter(|&day| plan.days[day as usize].steps.iter().any(|step| step.kind == StepKind::Mock))
            .collect();
        assert!(days < 14 || ((2..=8).contains(&mocks.len()) && mocks[0] <= days / 2), "{days}: {mocks:?}");
        assert_eq!(
            candidate.user.app.practice_counts(Default::default()).unwrap().reserved,
            30 + 60 * mocks.len().max(3)
        );
    }
}

#[test]
fn short_of_time_it_reads_widely_and_the_eve_brings_nothing_new() {
    let plan = Candidate::new(21, 45, 0.0).user.app.plan().unwrap();
    let minutes =
        |kind| steps(&plan).filter(|step| step.kind == kind).map(|step| step.minutes).sum::<usize>();
    assert!(plan.left_out.len() < 20, "{:?}", plan.left_out);
    assert!((2..=4).contains(&(minutes(StepKind::Lesson) / minutes(StepKind::Practice))));
    assert!(
        plan.left_out.iter().all(|id| !CONTENT.syllabus.get(id).unwrap().prominent),
        "{:?}",
        plan.left_out
    );
    assert!(plan.days[20].steps.iter().all(|step| step.kind != StepKind::Lesson));
}

#[test]
fn without_a_date_or_after_it_the_plan_has_seven_days() {
    let user = User::new();
    assert_eq!(user.app.plan().unwrap().days.len(), 7);
    user.set(json!({ "examDate": date_in(1) }));
    user.sleep(2 * DAY);
    assert_eq!(user.app.plan().unwrap().days.len(), 7);
    let refusal =
        user.app.change_settings(json!({ "examDate": date_in(0) }).as_object().unwrap().clone()).unwrap_err();
    assert!(refusal.to_string().contains("from today"));
}

#[test]
fn who_learnt_the_previous_revision_starts_with_what_changed() {
    let user = User::new();
    user.sit(json!({ "questions": 10 }), 0);
    user.sleep(DAY);
    user.set(json!({ "learntRevision": OLD, "minutesPerDay": 90 }));
    let kinds: Vec<StepKind> = steps(&user.app.plan().unwrap()).take(3).map(|step| step.kind).collect();
    assert_eq!(kinds, [StepKind::Changes, StepKind::Review, StepKind::Diagnostic]);
}

#[test]
fn the_diagnostic_brings_the_weak_domain_forward() {
    for weak in &CONTENT.blueprint.domains {
        let user = Candidate::new(60, 60, 0.0).user;
        let is_weak = |id: &String| {
            weak.competencies.iter().any(|each| each.id == CONTENT.syllabus.get(id).unwrap().competency)
        };
        let mean_place = || {
            let places: Vec<usize> =
                lessons(&user).iter().enumerate().filter(|(_, id)| is_weak(id)).map(|(at, _)| at).collect();
            places.iter().sum::<usize>() / places.len()
        };
        let (before, exam) = (mean_place(), user.start(json!({ "bank": "mcpa-diagnostic" })));
        user.answer(exam, |number, question, revision| {
            (if question.domain.as_ref() == Some(&weak.id) { wrong } else { right })(
                number, question, revision,
            )
        });
        user.finish(exam);
        assert!(
            mean_place() < before.min(CONTENT.syllabus.topics().count() * 2 / 5),
            "{}: from {before} to {}",
            weak.id,
            mean_place()
        );
    }
}

#[test]
fn a_step_is_done_only_when_its_work_is() {
    let user = User::new();
    let next = || user.app.plan().unwrap().next.unwrap();
    let answer_one = |attempt| {
        user.answer(
            attempt,
            |number, question, revision| if number == 1 { right(number, question, revision) } else { vec![] },
        );
        user.finish(attempt);
    };
    answer_one(user.start(json!({ "bank": "mcpa-diagnostic" })));
    assert_eq!(next().kind, StepKind::Diagnostic);
    user.sit(json!({ "bank": "mcpa-diagnostic" }), 15);
    let topic = next().topic.unwrap();
    user.app.set_milestone(Milestone::Read { topic: topic.clone() }, true).unwrap();
    let practice =
        steps(&user.app.plan().unwrap()).find(|step| step.kind == StepKind::Practice).unwrap().clone();
    answer_one(user.app.start_practice(Pick::Topic { id: topic.clone() }, practice.items, false).unwrap());
    assert!(practice.topic == Some(topic) && steps(&user.app.plan().unwrap()).any(|step| *step == practice));
}

#[test]
fn who_follows_a_tight_plan_reads_about_what_it_promised() {
    let candidate = Candidate::new(21, 45, 0.55);
    let promised = lessons(&candidate.user).len();
    candidate.follow(0.0);
    let topics = candidate.user.app.topics(None).unwrap();
    let covered = topics.iter().filter(|topic| topic.entry.read || topic.state == State::Solid).count();
    assert!(covered + 6 >= promised, "{covered} of {promised}");
}
