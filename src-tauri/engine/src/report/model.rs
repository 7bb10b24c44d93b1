//! One finished attempt, as every output shows it.

use crate::{
    AttemptId,
    exam::{
        form::{Mode, Terms},
        grade::{Diagnosis, EndedBy, Outcome, Part, Summary, Tally},
        regrade::Regrade,
    },
    text::words::{count, duration},
};
use serde::Serialize;
use ts_rs::TS;

/// A line of the history.
#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Listed {
    pub attempt: AttemptId,
    #[serde(flatten)]
    pub terms: Terms,
    pub finished_at: i64,
    #[serde(flatten)]
    pub score: Tally,
    pub percent: usize,
    pub passed: bool,
    /// Wrong answers that are right under another revision.
    pub confusions: usize,
    pub used_ms: i64,
    pub regraded_correct: Option<usize>,
    /// Left out of readiness, trends and review.
    pub excluded: bool,
}

#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Answered {
    #[serde(flatten)]
    pub outcome: Outcome,
    pub regrade: Option<Regrade>,
}

impl Answered {
    /// Study follows a regrade, while the result keeps showing the original.
    pub fn counts_as_right(&self) -> bool {
        self.regrade.as_ref().map_or(self.outcome.right, |regrade| regrade.right)
    }
}

#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Topic {
    pub id: String,
    pub title: String,
}

#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Regraded {
    #[serde(flatten)]
    pub score: Tally,
    pub percent: usize,
    pub passed: bool,
}

/// A [`Diagnosis`] in words.
#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    pub headline: String,
    pub scores: String,
    pub changes: Vec<Topic>,
}

#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ResultView {
    pub attempt: AttemptId,
    #[serde(flatten)]
    pub terms: Terms,
    #[serde(flatten)]
    pub summary: Summary,
    pub finished_at: i64,
    pub excluded: bool,
    pub revision_label: String,
    pub mode_label: &'static str,
    pub verdict: String,
    /// Extra time, interruptions and whatever else a reader should know.
    pub notes: Vec<String>,
    pub study_next: Vec<Part>,
    pub findings: Vec<Finding>,
    pub regraded: Option<Regraded>,
    /// A key has changed since the attempt was last graded.
    pub can_regrade: bool,
    pub questions: Vec<Answered>,
}

pub fn mode_label(terms: &Terms) -> &'static str {
    match terms.mode {
        Mode::Exam if terms.exam_day => "Timed exam, exam-day mode",
        Mode::Exam => "Timed exam",
        Mode::Practice => "Untimed practice",
        Mode::Block => "Timed practice",
    }
}

pub fn verdict(terms: &Terms, summary: &Summary) -> String {
    match (terms.mode, summary.passed) {
        (Mode::Exam, true) => "Pass",
        (Mode::Exam, false) => "Not a pass",
        (_, true) => "At or above the pass mark",
        (_, false) => "Below the pass mark",
    }
    .to_owned()
}

pub fn notes(terms: &Terms, summary: &Summary) -> Vec<String> {
    let mut notes = Vec::new();
    if let (Some(factor), Some(limit)) = (terms.extra_time.label(), terms.limit_ms) {
        notes.push(format!("Extra time of {factor} was given: {} in all.", duration(limit)));
    }
    if summary.ended_by == EndedBy::Clock {
        notes.push("Time ran out.".to_owned());
    }
    if summary.blank > 0 {
        let excuse = if summary.blanks_excused {
            "; readiness ignores blanks when time runs out with the app closed"
        } else {
            ""
        };
        notes.push(format!("{} left blank{excuse}.", count(summary.blank, "question")));
    }
    if summary.away_ms > 0 {
        notes.push(format!(
            "The clock ran for {} while the app was closed or the computer asleep.",
            duration(summary.away_ms)
        ));
    }
    if summary.pauses > 0 && terms.mode == Mode::Exam {
        notes.push(format!("Paused {}, with the clock running.", count(summary.pauses, "time")));
    }
    if !summary.focus_lost_ms.is_empty() {
        const LISTED: usize = 12;
        let times: Vec<String> = summary.focus_lost_ms.iter().take(LISTED).map(|&at| duration(at)).collect();
        let more = if summary.focus_lost_ms.len() > LISTED { ", and later" } else { "" };
        notes.push(format!(
            "The window lost focus {}: at {}{more}.",
            count(summary.focus_lost_ms.len(), "time"),
            times.join(", ")
        ));
    }
    notes
}

impl Finding {
    pub fn new(diagnosis: &Diagnosis, terms: &Terms, score: Tally, changes: Vec<Topic>) -> Self {
        let Diagnosis { revision, misses, as_sat, under_it, .. } = diagnosis;
        let headline = match (*misses, score.total - score.correct) {
            (_, 0) => format!("No answer was a leftover from {revision}."),
            (0, _) => format!("None of your misses is right under {revision}."),
            (1, 1) => format!("Your one miss is right under {revision}."),
            (1, all) => format!("1 of your {all} misses is right under {revision}."),
            (some, all) => format!("{some} of your {all} misses are right under {revision}."),
        };
        let sat_under = terms
            .revision
            .as_ref()
            .map_or_else(|| "as asked".to_owned(), |revision| format!("under {revision}"));
        let scores = format!(
            "On the {} valid under both, your answers score {} {sat_under} and {} under {revision}.",
            count(as_sat.total, "question"),
            as_sat.correct,
            under_it.correct
        );
        Self { headline, scores, changes }
    }
}
