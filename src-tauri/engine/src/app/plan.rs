//! Gathers what the plan is worked out from.

use super::{Context, Reading, Writing, settings::Settings};
use crate::{
    Result,
    content::DIAGNOSTIC_ID,
    exam::{form::Source, result::Part},
    store::{pools::Scope, results::Work},
    study::{
        mastery::{self, Mastery},
        milestone::Milestone,
        mix::MINUTES_PER_QUESTION,
        plan::{
            DEFAULT_MINUTES, Plan, Situation,
            calendar::Calendar,
            step::{PRACTICE_QUESTIONS, PlanStep},
        },
        review::{day_of, start_of},
    },
};
use std::collections::HashMap;

/// More attempts of a kind than a day of study holds.
const LATEST_ATTEMPTS: usize = 100;
const LATEST_EXAMS: usize = 20;

/// An exam that was given up halfway is still to do.
fn is_sat(work: &Work, questions: usize) -> bool {
    work.answered * 2 > questions
}

impl Context {
    pub(super) fn start_of_today(&self) -> i64 {
        start_of(self.today(), &self.world.zone()).unwrap_or_else(|| self.wall_ms())
    }

    /// Days from today.
    fn day_number(&self, ms: i64) -> i32 {
        (self.day_of(ms) - self.today()).get_days()
    }
}

impl Reading<'_> {
    pub(super) fn mastery(&self, revision: &str) -> Result<Vec<Mastery<'_>>> {
        self.mastery_given(&self.competency_scores(&self.recent_answers(revision)?), revision)
    }

    pub(super) fn mastery_given(&self, scores: &[Part], revision: &str) -> Result<Vec<Mastery<'_>>> {
        Ok(mastery::assess(
            &self.content,
            &self.pool(Scope::BuiltIn, revision)?,
            revision,
            scores,
            self.wall_ms(),
        ))
    }

    fn calendar(&self, settings: &Settings) -> Result<Calendar> {
        Ok(Calendar {
            start: self
                .store
                .milestones()?
                .get(&Milestone::PlanStart)
                .map_or(0, |&at| self.day_number(at).min(0)),
            exam: settings.exam_day().map(|day| (day - self.today()).get_days()).filter(|&days| days >= 0),
            minutes_per_day: settings.minutes_per_day.unwrap_or(DEFAULT_MINUTES),
        })
    }

    fn latest_mock(&self, settings: &Settings) -> Result<Option<i64>> {
        let questions = self.content.blueprint.questions;
        let is_full_mock = |work: &Work| {
            work.is_mock
                && work.asked >= questions
                && is_sat(work, questions)
                && work.revision.as_ref() == Some(&settings.exam_revision)
        };
        Ok(self
            .store
            .work(Source::Blueprint, i64::MIN, LATEST_EXAMS)?
            .into_iter()
            .find(is_full_mock)
            .map(|work| work.at))
    }

    /// How many mocks the plan still holds.
    pub(super) fn mocks_left(&self, settings: &Settings) -> Result<usize> {
        let latest = self.latest_mock(settings)?.map(|at| self.day_number(at));
        Ok(self.calendar(settings)?.mock_days(latest, 0).len())
    }

    /// Today's lessons, practice and reviews.
    fn study_today(&self, milestones: &HashMap<Milestone, i64>) -> Result<Vec<PlanStep>> {
        let since = self.start_of_today();
        let work = |source| self.store.work(source, since, LATEST_ATTEMPTS);
        let answers =
            |source| Ok::<_, crate::Error>(work(source)?.iter().map(|work| work.answered).sum::<usize>());
        let mut timed: Vec<(i64, PlanStep)> = Vec::new();
        let practice = work(Source::Study)?;
        for topic in self.content.syllabus.topics() {
            let read =
                milestones.get(&Milestone::Read { topic: topic.id.clone() }).filter(|&&at| at >= since);
            timed.extend(read.map(|&at| (at, PlanStep::lesson(topic))));
            let is_whole = |work: &&Work| {
                work.topic.as_ref() == Some(&topic.id) && work.answered >= work.asked.min(PRACTICE_QUESTIONS)
            };
            timed.extend(practice.iter().find(is_whole).map(|work| (work.at, PlanStep::practice(topic))));
        }
        timed.sort_by_key(|&(at, _)| at);
        let finished_mixes = work(Source::Mix)?.into_iter().filter(|work| work.answered >= work.asked);
        let mixed = finished_mixes.map(|work| work.answered).sum::<usize>() as f64 * MINUTES_PER_QUESTION;
        let rest = [PlanStep::mix(mixed.round() as usize)];
        Ok([PlanStep::review(answers(Source::Review)?)]
            .into_iter()
            .chain(timed.into_iter().map(|(_, step)| step))
            .chain(rest)
            .collect())
    }

    /// It follows the exam's revision, whichever is being looked at.
    pub(super) fn plan(&self) -> Result<Plan> {
        let (settings, blueprint, milestones) =
            (self.settings()?, &self.content.blueprint, self.store.milestones()?);
        let (revision, since) = (&settings.exam_revision, self.start_of_today());
        let (topics, calendar, bank) =
            (self.mastery(revision)?, self.calendar(&settings)?, self.store.bank(DIAGNOSTIC_ID)?);
        let minutes = |standard: u32| settings.extra_time.stretch(standard.into()) as usize;
        let diagnostic =
            PlanStep::diagnostic(minutes(bank.header.time_limit_minutes.unwrap_or_default()), bank.questions);
        let mock = PlanStep::mock(minutes(blueprint.minutes), blueprint.questions);
        let diagnosed = self
            .store
            .work(Source::Diagnostic, i64::MIN, LATEST_EXAMS)?
            .into_iter()
            .find(|work| is_sat(work, bank.questions));
        let (diagnosed_at, mock_at) = (diagnosed.map(|work| work.at), self.latest_mock(&settings)?);
        let changes_at = milestones.get(&Milestone::Changes).copied();

        let knows_other = settings.learnt_revision.as_ref().is_some_and(|learnt| learnt != revision);
        // A mock tells all that the diagnostic would.
        let is_undiagnosed = diagnosed_at.or(mock_at).is_none() && bank.enabled;
        let groundwork = [
            (knows_other && changes_at.is_none(), PlanStep::changes()),
            (is_undiagnosed, diagnostic.clone()),
        ];
        let once = [
            (changes_at, PlanStep::changes()),
            (diagnosed_at, diagnostic),
            (mock_at, mock.clone()),
            (milestones.get(&Milestone::Sheet).copied(), PlanStep::sheet()),
        ];
        let (flashcards_done, flashcards) = self.flashcards_today(&topics, revision)?;
        let mut done_today: Vec<PlanStep> =
            once.into_iter().filter(|(at, _)| *at >= Some(since)).map(|(_, step)| step).collect();
        done_today.push(PlanStep::flashcards(flashcards_done));
        done_today.extend(self.study_today(&milestones)?);

        let horizon = self.horizon(&settings);
        let (today, zone) = (self.today(), self.world.zone());
        let due_day = |(due_at, answered_at)| {
            if horizon.holds(due_at, answered_at) {
                0
            } else {
                (day_of(due_at, &zone) - today).get_days().max(1)
            }
        };
        let is_today_taken = is_undiagnosed || done_today.iter().any(PlanStep::is_exam);
        let situation = Situation {
            today,
            calendar,
            groundwork: groundwork.into_iter().filter_map(|(is_due, step)| is_due.then_some(step)).collect(),
            mock,
            mock_days: calendar.mock_days(mock_at.map(|at| self.day_number(at)), is_today_taken.into()),
            topics: &topics,
            read: milestones
                .keys()
                .filter_map(
                    |each| if let Milestone::Read { topic } = each { Some(topic.as_str()) } else { None },
                )
                .collect(),
            due_days: self.store.due_times(revision)?.into_iter().map(due_day).collect(),
            flashcards,
            done_today,
        };
        Ok(situation.plan())
    }
}

impl Writing<'_> {
    /// Without an exam date, the plan starts with the first thing that is done.
    pub(super) fn start_plan(&self) -> Result<()> {
        if self.store.milestones()?.contains_key(&Milestone::PlanStart) {
            return Ok(());
        }
        self.store.set_milestone(&Milestone::PlanStart, Some(self.wall_ms()))
    }
}
