//! Spaced review. Questions and flashcards share one scheduler.

use crate::exam::grade::Outcome;
use fsrs::{FSRS, MemoryState};
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;
use ts_rs::TS;

pub const DAY_MS: i64 = 86_400_000;
const RETENTION: f32 = 0.9;
/// Whatever is scheduled comes back once more, from this long before the exam.
pub const LAST_CALL_MS: i64 = 2 * DAY_MS;

/// How an answer went, in the order in which such answers should come back.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Recall {
    ConfidentMistake,
    LuckyGuess,
    Missed,
    Known,
}

impl Recall {
    pub fn of(right: bool, sure: Option<bool>) -> Self {
        match (right, sure) {
            (false, Some(true)) => Self::ConfidentMistake,
            (true, Some(false)) => Self::LuckyGuess,
            (false, _) => Self::Missed,
            (true, _) => Self::Known,
        }
    }

    pub fn is_miss(self) -> bool {
        matches!(self, Self::ConfidentMistake | Self::Missed)
    }
}

/// What is remembered of one question or flashcard under one revision.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Card {
    pub stability: f32,
    pub difficulty: f32,
    pub answered_at: i64,
    /// None for a question that has only ever been answered right and surely.
    pub due_at: Option<i64>,
    pub recall: Recall,
    pub flagged: bool,
    /// The latest answer was the other revision's.
    pub confused: bool,
}

impl Card {
    pub fn after(before: Option<Self>, recall: Recall, at: i64) -> Self {
        static SCHEDULER: LazyLock<FSRS> = LazyLock::new(FSRS::default);
        let memory =
            before.map(|card| MemoryState { stability: card.stability, difficulty: card.difficulty });
        let days = before.map_or(0, |card| (at - card.answered_at).max(0) / DAY_MS) as u32;
        let states = SCHEDULER
            .next_states(memory, RETENTION, days)
            .or_else(|_| SCHEDULER.next_states(None, RETENTION, 0))
            .expect("a new card can always be scheduled");
        let next = match recall {
            Recall::ConfidentMistake | Recall::Missed => states.again,
            Recall::LuckyGuess => states.hard,
            Recall::Known => states.good,
        };
        let is_scheduled = recall != Recall::Known || before.is_some_and(|card| card.due_at.is_some());
        Self {
            stability: next.memory.stability,
            difficulty: next.memory.difficulty,
            answered_at: at,
            due_at: is_scheduled.then(|| at + (f64::from(next.interval) * DAY_MS as f64) as i64),
            recall,
            flagged: false,
            confused: false,
        }
    }

    pub fn after_question(before: Option<Self>, outcome: &Outcome, right: bool, at: i64) -> Self {
        Self {
            flagged: outcome.flagged,
            confused: !right && outcome.is_confusion(),
            ..Self::after(before, Recall::of(right, outcome.sure), at)
        }
    }
}

/// A card is due if it is scheduled by `now`, or scheduled at all and unanswered since `last_call`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Horizon {
    pub now: i64,
    pub last_call: i64,
}

impl Horizon {
    /// `exam_day` is the start of that day.
    pub fn new(now: i64, exam_day: Option<i64>) -> Self {
        let last_call = exam_day
            .filter(|&day| (day - LAST_CALL_MS..day + DAY_MS).contains(&now))
            .map_or(i64::MIN, |day| day - LAST_CALL_MS);
        Self { now, last_call }
    }
}
