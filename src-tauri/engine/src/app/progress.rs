//! Where the candidate stands, and what to do next.

use super::{
    Reading,
    course::{ChapterView, TopicView},
    settings::Settings,
};
use crate::{
    Result,
    content::{
        blueprint::Domain,
        syllabus::{Titled, Topic},
    },
    exam::{
        grade::{Tally, needed_to_pass},
        result::{Listed, Part},
    },
    store::{
        pools::Scope,
        results::{Listing, RecentAnswer},
    },
    study::{
        mastery,
        plan::Plan,
        readiness::{self, FEWEST_ANSWERS, LATEST_ANSWERS, Readiness},
        weakness::{self, Weakness},
    },
};
use serde::Serialize;

const WEAK_TOPICS: usize = 8;
/// Older answers say little about today, and a bound keeps the screen as quick after years.
const RECENT_ANSWERS: usize = 600;
const TREND_EXAMS: usize = 30;

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Standing {
    pub revision: String,
    pub readiness: Option<Readiness>,
    /// First-seen answers still to give before there is a readiness figure.
    pub answers_lacking: usize,
    /// The score that passes a full exam.
    pub needed: usize,
    pub due: usize,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Home {
    #[serde(flatten)]
    pub standing: Standing,
    pub plan: Plan,
    /// The titles of the topics that the plan leaves out.
    pub left_out: Vec<Titled>,
    /// Printed exams whose answers have not been entered.
    pub papers: usize,
    pub latest: Option<Listed>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Progress {
    #[serde(flatten)]
    pub standing: Standing,
    /// The revision of everything below.
    pub shown_revision: String,
    /// Oldest first.
    pub trend: Vec<Listed>,
    pub answers: usize,
    pub domains: Vec<Part>,
    pub competencies: Vec<Part>,
    pub weakest: Vec<Weakness>,
    /// The syllabus, with the state of each topic.
    pub chapters: Vec<ChapterView<TopicView>>,
    /// The topics being learnt that cost most marks.
    pub weak_topics: Vec<TopicView>,
    /// Among the latest answers, those marked sure and those marked unsure.
    pub when_sure: Part,
    pub when_unsure: Part,
    pub seen: usize,
    pub bank_size: usize,
    /// Per question, in the exams of the trend.
    pub pace_ms: Option<i64>,
    pub allowed_pace_ms: i64,
}

impl Reading<'_> {
    fn standing(&self, revision: String, settings: &Settings) -> Result<Standing> {
        let (answers, blueprint) =
            (self.store.readiness_answers(&revision, LATEST_ANSWERS)?, &self.content.blueprint);
        Ok(Standing {
            readiness: readiness::estimate(&answers, blueprint),
            answers_lacking: FEWEST_ANSWERS.saturating_sub(answers.len()),
            needed: needed_to_pass(blueprint.questions, blueprint.pass_percent),
            due: self.store.due_count(&revision, self.horizon(settings))?,
            revision,
        })
    }

    pub(super) fn recent_answers(&self, revision: &str) -> Result<Vec<RecentAnswer>> {
        self.store.recent_answers(revision, RECENT_ANSWERS)
    }

    /// Every competency, also those with no answer yet.
    pub(super) fn competency_scores(&self, answers: &[RecentAnswer]) -> Vec<Part> {
        let blueprint = &self.content.blueprint;
        let tally = |id: &String| {
            answers
                .iter()
                .filter(|answer| answer.competency.as_ref() == Some(id))
                .map(|answer| answer.right)
                .collect()
        };
        blueprint
            .competencies()
            .map(|(_, competency)| Part::new(blueprint, &competency.id, tally(&competency.id)))
            .collect()
    }

    /// How many questions are due for review under the exam's revision.
    pub(super) fn due(&self) -> Result<usize> {
        let settings = self.settings()?;
        self.store.due_count(&settings.exam_revision, self.horizon(&settings))
    }

    pub(super) fn home(&self) -> Result<Home> {
        let (settings, plan) = (self.settings()?, self.plan()?);
        Ok(Home {
            standing: self.standing(settings.exam_revision.clone(), &settings)?,
            left_out: plan
                .left_out
                .iter()
                .filter_map(|id| self.content.syllabus.get(id))
                .map(Topic::titled)
                .collect(),
            plan,
            papers: self.store.printed()?.len(),
            latest: self.history(0, Some(1))?.pop(),
        })
    }

    /// Without a revision, the charts follow the toggle, and readiness and reviews the exam's revision.
    pub(super) fn progress(&self, revision: Option<String>) -> Result<Progress> {
        let (settings, blueprint) = (self.settings()?, &self.content.blueprint);
        let shown_revision = self.revision(revision.as_deref())?;
        let standing =
            self.standing(revision.unwrap_or_else(|| settings.exam_revision.clone()), &settings)?;
        let mut trend = self.store.history(Listing {
            trend: Some(&shown_revision),
            limit: Some(TREND_EXAMS),
            ..Listing::default()
        })?;
        trend.reverse();
        let recent = self.recent_answers(&shown_revision)?;
        let competencies = self.competency_scores(&recent);
        let domain = |domain: &Domain| {
            let own = || {
                competencies
                    .iter()
                    .filter(|part| domain.competencies.iter().any(|competency| competency.id == part.id))
            };
            Part::new(
                blueprint,
                &domain.id,
                Tally {
                    correct: own().map(|part| part.tally.correct).sum(),
                    total: own().map(|part| part.tally.total).sum(),
                },
            )
        };
        let pool = self.pool(Scope::BuiltIn, &shown_revision)?;
        let valid = || pool.iter().filter(|candidate| candidate.can_be_asked(&shown_revision));
        let timed = trend.iter().filter(|listed| listed.used_ms > 0);
        let asked: usize = timed.map(|listed| listed.original.tally.total).sum();
        let topics = self.mastery_given(&competencies, &shown_revision)?;
        let when = |title, sure| {
            Part::new(
                blueprint,
                title,
                recent.iter().filter(|answer| answer.sure == Some(sure)).map(|answer| answer.right).collect(),
            )
        };
        Ok(Progress {
            standing,
            answers: competencies.iter().map(|part| part.tally.total).sum(),
            domains: blueprint.domains.iter().map(domain).collect(),
            weakest: weakness::rank(&competencies, blueprint),
            chapters: self.chapters(self.topic_views(&topics)?),
            weak_topics: self.topic_views(mastery::weakest(&topics).into_iter().take(WEAK_TOPICS))?,
            when_sure: when("When sure", true),
            when_unsure: when("When unsure", false),
            seen: valid().filter(|candidate| candidate.seen_at.is_some()).count(),
            bank_size: valid().count(),
            pace_ms: trend
                .iter()
                .map(|listed| listed.used_ms - listed.away_ms)
                .sum::<i64>()
                .checked_div(asked as i64),
            allowed_pace_ms: blueprint.time_for(1),
            shown_revision,
            trend,
            competencies,
        })
    }
}
