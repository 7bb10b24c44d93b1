//! What is frozen when an attempt starts.

use super::draw::{Candidate, random_rank};
use crate::{
    Error, QuestionKey, Result, VersionId,
    bank::{Level, Question, letter, letter_position},
};
use serde::{Deserialize, Serialize};
use std::str::FromStr;

pub const MAX_QUESTIONS: usize = 1000;
pub const MAX_TIME_MS: i64 = 48 * 3_600_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Mode {
    Exam,
    /// Untimed, with feedback after each answer.
    Practice,
    /// Timed practice, with feedback at the end and a pause that stops the clock.
    Block,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Source {
    Blueprint,
    Diagnostic,
    Bank,
    Study,
    /// Questions that were due.
    Review,
    /// Mixed practice, which follows a miss with another question on its topic.
    Mix,
}

/// An accommodation, as a percentage of the standard time.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ExtraTime(pub u32);

impl Default for ExtraTime {
    fn default() -> Self {
        Self(100)
    }
}

impl ExtraTime {
    const OFFERED: [u32; 4] = [100, 125, 150, 200];

    pub fn stretch(self, ms: i64) -> i64 {
        ms * i64::from(self.0) / 100
    }

    /// Whether a limit is the standard one, with or without some offered extra time.
    pub fn explains(limit_ms: i64, standard_ms: i64) -> bool {
        Self::OFFERED.into_iter().any(|percent| Self(percent).stretch(standard_ms) == limit_ms)
    }

    pub fn checked(self) -> Result<Self> {
        if Self::OFFERED.contains(&self.0) { Ok(self) } else { Err(Self::refusal()) }
    }

    fn refusal() -> Error {
        Error::refused("Extra time must be 1, 1.25, 1.5 or 2.")
    }

    /// "1.5×", or nothing for standard time.
    pub fn label(self) -> Option<String> {
        (self != Self::default()).then(|| format!("{}×", f64::from(self.0) / 100.0))
    }
}

impl FromStr for ExtraTime {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let percent =
            text.strip_suffix(['x', '×']).unwrap_or(text).parse::<f64>().map_err(|_| Self::refusal())?
                * 100.0;
        if percent.fract() == 0.0 { Self(percent as u32).checked() } else { Err(Self::refusal()) }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Terms {
    pub mode: Mode,
    pub source: Source,
    pub title: String,
    /// None when the bank does not state one, or when practice mixes them.
    pub revision: Option<String>,
    /// With any extra time included.
    pub limit_ms: Option<i64>,
    pub extra_time: ExtraTime,
    /// An exam on the built-in questions at the real pace, which is what readiness rests on.
    pub is_mock: bool,
    pub pass_percent: usize,
    pub exam_day: bool,
    pub name: String,
    /// The topic that a practice set was chosen by.
    pub topic: Option<String>,
}

impl Terms {
    pub fn is_pass_or_fail(&self) -> bool {
        self.mode == Mode::Exam && self.source != Source::Diagnostic
    }
}

/// One question on a form.
#[derive(Debug, Clone, PartialEq)]
pub struct Slot {
    pub question: QuestionKey,
    pub version: VersionId,
    pub revision: Option<String>,
    pub order: Order,
    pub choose: usize,
    pub built_in: bool,
    /// A core question that was unseen when it was drawn.
    pub is_fresh: bool,
}

impl Slot {
    /// The revision that its answers are filed under; empty where none is stated.
    pub fn card_revision(&self) -> &str {
        self.revision.as_deref().unwrap_or_default()
    }

    pub fn freeze(candidate: &Candidate, question: &Question, revision: &str, seed: u64) -> Self {
        let mut order = Order::unchanged(question);
        if question.may_shuffle() {
            let seed = random_rank(seed, !(candidate.key.0 as u64));
            order.0.sort_by_key(|&position| random_rank(seed, position as u64));
        }
        let revision = question.reading(revision);
        Self {
            question: candidate.key,
            version: candidate.version,
            choose: question.under(revision).correct.len(),
            revision: revision.map(str::to_owned),
            order,
            built_in: candidate.built_in,
            is_fresh: candidate.seen_at.is_none() && question.level() == Level::Core,
        }
    }
}

/// For each displayed place, the option's position in the bank. The only bridge between the two.
#[derive(Debug, Clone, PartialEq)]
pub struct Order(pub Vec<usize>);

impl Order {
    pub fn unchanged(question: &Question) -> Self {
        Self((0..question.options.len()).collect())
    }

    pub fn position(&self, shown: char) -> Option<usize> {
        self.0.get(letter_position(shown)?).copied()
    }

    pub fn positions(&self, shown: &[char]) -> Vec<usize> {
        shown.iter().filter_map(|&shown| self.position(shown)).collect()
    }

    pub fn letters(&self, positions: &[usize]) -> Vec<char> {
        (0..self.0.len()).filter(|&place| positions.contains(&self.0[place])).map(letter).collect()
    }

    /// Options or reasons in displayed order.
    pub fn arrange<'a, T>(&'a self, items: &'a [T]) -> impl Iterator<Item = &'a T> {
        self.0.iter().filter_map(|&position| items.get(position))
    }
}
