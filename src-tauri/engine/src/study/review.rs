//! Spaced review. Questions and flashcards share one scheduler.

use crate::exam::grade::Outcome;
use fsrs::{FSRS, MemoryState};
use jiff::{Timestamp, ToSpan, civil::Date, tz::TimeZone};
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;

pub const DAY_MS: i64 = 86_400_000;
const RETENTION: f32 = 0.9;
/// Whatever is scheduled comes back once more, from this long before the exam.
pub const LAST_CALL_MS: i64 = 2 * DAY_MS;

/// How an answer went, in the order in which such answers should come back.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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

pub fn day_of(ms: i64, zone: &TimeZone) -> Date {
    zone.to_datetime(Timestamp::from_millisecond(ms).unwrap_or_default()).date()
}

pub fn start_of(day: Date, zone: &TimeZone) -> Option<i64> {
    Some(zone.to_timestamp(day.at(0, 0, 0, 0)).ok()?.as_millisecond())
}

impl Card {
    /// Time is counted in local calendar days, and a success waits at least until the next one.
    pub fn after(before: Option<Self>, recall: Recall, at: i64, zone: &TimeZone) -> Self {
        static SCHEDULER: LazyLock<FSRS> = LazyLock::new(FSRS::default);
        let memory =
            before.map(|card| MemoryState { stability: card.stability, difficulty: card.difficulty });
        let today = day_of(at, zone);
        let days = before.map_or(0, |card| (today - day_of(card.answered_at, zone)).get_days().max(0)) as u32;
        let states = SCHEDULER
            .next_states(memory, RETENTION, days)
            .or_else(|_| SCHEDULER.next_states(None, RETENTION, 0))
            .expect("a new card can always be scheduled");
        let next = match recall {
            Recall::ConfidentMistake | Recall::Missed => states.again,
            Recall::LuckyGuess => states.hard,
            Recall::Known => states.good,
        };
        let due_at = if recall.is_miss() {
            Some(at + (f64::from(next.interval.min(1.0)) * DAY_MS as f64) as i64)
        } else {
            start_of(today.saturating_add((next.interval.round().clamp(1.0, 36_500.0) as i32).days()), zone)
        };
        let is_scheduled = recall != Recall::Known || before.is_some_and(|card| card.due_at.is_some());
        Self {
            stability: next.memory.stability,
            difficulty: next.memory.difficulty,
            answered_at: at,
            due_at: due_at.filter(|_| is_scheduled),
            recall,
            flagged: false,
            confused: false,
        }
    }

    pub fn after_question(before: Option<Self>, outcome: &Outcome, at: i64, zone: &TimeZone) -> Self {
        Self {
            flagged: outcome.flagged,
            confused: outcome.is_confusion(),
            ..Self::after(before, Recall::of(outcome.right, outcome.sure), at, zone)
        }
    }
}

/// An entry in a flashcard's log.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Rating {
    Given {
        recall: Recall,
        at: i64,
    },
    /// The state that a card had reached before ratings were logged.
    CarriedOver(Card),
}

impl Rating {
    pub fn apply(self, before: Option<Card>, zone: &TimeZone) -> Card {
        match self {
            Self::Given { recall, at } => Card::after(before, recall, at, zone),
            Self::CarriedOver(card) => card,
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
    pub fn is_due(self, card: &Card) -> bool {
        card.due_at.is_some_and(|due_at| self.holds(due_at, card.answered_at))
    }

    pub fn holds(self, due_at: i64, answered_at: i64) -> bool {
        due_at <= self.now || answered_at < self.last_call
    }

    /// `exam_day` is the start of that day.
    pub fn new(now: i64, exam_day: Option<i64>) -> Self {
        let last_call = exam_day
            .filter(|&day| (day - LAST_CALL_MS..day + DAY_MS).contains(&now))
            .map_or(i64::MIN, |day| day - LAST_CALL_MS);
        Self { now, last_call }
    }
}
