//! What is frozen when an attempt starts.

use super::draw::{Candidate, lot};
use crate::{
    Error, QuestionKey, Result, VersionId,
    bank::{Question, letter, letter_position},
};
use serde::{Deserialize, Serialize};
use std::str::FromStr;
use ts_rs::TS;

pub const MAX_QUESTIONS: usize = 1000;
pub const MAX_TIME_MS: i64 = 48 * 3_600_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Mode {
    Exam,
    /// Untimed, with feedback after each answer.
    Practice,
    /// Timed practice, with feedback at the end and a pause that stops the clock.
    Block,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Source {
    Blueprint,
    Diagnostic,
    Bank,
    Study,
}

/// An accommodation, as a percentage of the standard time.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ExtraTime(pub u32);

impl Default for ExtraTime {
    fn default() -> Self {
        Self(100)
    }
}

impl ExtraTime {
    pub fn checked(self) -> Result<Self> {
        if [100, 125, 150, 200].contains(&self.0) { Ok(self) } else { Err(Self::refusal()) }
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

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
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
    pub pass_percent: usize,
    pub exam_day: bool,
    pub name: String,
    /// The competency that a practice set was chosen by.
    pub topic: Option<String>,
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
    pub first_seen: bool,
}

impl Slot {
    pub fn freeze(candidate: &Candidate, question: &Question, revision: &str, seed: u64) -> Self {
        let mut order = Order::unchanged(question);
        if question.may_shuffle() {
            let seed = lot(seed, !(candidate.key.0 as u64));
            order.0.sort_by_key(|&position| lot(seed, position as u64));
        }
        let revision = question.reading(revision);
        Self {
            question: candidate.key,
            version: candidate.version,
            choose: question.under(revision).correct.len(),
            revision: revision.map(str::to_owned),
            order,
            built_in: candidate.built_in,
            first_seen: candidate.seen_at.is_none(),
        }
    }
}

/// For each displayed place, the option's position in the bank. The only bridge between the two.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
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
