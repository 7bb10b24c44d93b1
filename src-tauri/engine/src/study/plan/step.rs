//! The kinds of work in a plan, and how long each takes.

use crate::{content::syllabus::Topic, study::mix::MINUTES_PER_QUESTION, text::words::count};
use serde::Serialize;

/// Enough to make a topic solid, if all are right.
pub const PRACTICE_QUESTIONS: usize = 3;
pub const FLASHCARDS_PER_MINUTE: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum StepKind {
    Changes,
    Review,
    Flashcards,
    Diagnostic,
    Mock,
    Lesson,
    Practice,
    Mix,
    Sheet,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PlanStep {
    pub kind: StepKind,
    pub topic: Option<String>,
    pub title: String,
    pub minutes: usize,
    /// Questions or flashcards.
    pub items: usize,
    pub done: bool,
}

impl PlanStep {
    fn new(kind: StepKind, title: impl Into<String>, minutes: usize, items: usize) -> Self {
        Self { kind, topic: None, title: title.into(), minutes, items, done: false }
    }

    pub fn changes() -> Self {
        Self::new(StepKind::Changes, "Learn what changed", 15, 0)
    }

    pub fn review(questions: usize) -> Self {
        Self::new(StepKind::Review, format!("Review {}", count(questions, "question")), questions, questions)
    }

    pub fn flashcards(cards: usize) -> Self {
        Self::new(
            StepKind::Flashcards,
            count(cards, "flashcard"),
            cards.div_ceil(FLASHCARDS_PER_MINUTE),
            cards,
        )
    }

    pub fn diagnostic(minutes: usize, questions: usize) -> Self {
        Self::new(StepKind::Diagnostic, "Take the diagnostic", minutes, questions)
    }

    pub fn mock(minutes: usize, questions: usize) -> Self {
        Self::new(StepKind::Mock, "Take a full mock exam", minutes, questions)
    }

    pub fn lesson(topic: &Topic) -> Self {
        Self {
            topic: Some(topic.id.clone()),
            ..Self::new(StepKind::Lesson, format!("Read: {}", topic.title), 3, 0)
        }
    }

    pub fn practice(topic: &Topic) -> Self {
        let title = format!("Practise: {}", topic.title);
        Self { topic: Some(topic.id.clone()), ..Self::new(StepKind::Practice, title, 4, PRACTICE_QUESTIONS) }
    }

    pub fn mix(minutes: usize) -> Self {
        Self::new(
            StepKind::Mix,
            "Mixed practice",
            minutes,
            (minutes as f64 / MINUTES_PER_QUESTION).round() as usize,
        )
    }

    pub fn sheet() -> Self {
        Self::new(StepKind::Sheet, "Print and read your last-evening sheet", 7, 0)
    }

    pub fn is_recall(&self) -> bool {
        matches!(self.kind, StepKind::Review | StepKind::Flashcards)
    }

    pub fn is_exam(&self) -> bool {
        matches!(self.kind, StepKind::Diagnostic | StepKind::Mock)
    }
}
