//! One finished attempt, as every output shows it.

use crate::{
    AttemptId,
    content::syllabus::Titled,
    exam::{
        form::{Mode, Source, Terms},
        grade::{EndedBy, Tally},
        result::{Answered, Conduct, Diagnosis, Part, Summary},
    },
    text::words::{count, duration},
};
use serde::Serialize;

/// A [`Diagnosis`] in words.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    pub headline: String,
    pub scores: String,
    pub misses: usize,
    pub changes: Vec<Titled>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ResultView {
    pub attempt: AttemptId,
    #[serde(flatten)]
    pub terms: Terms,
    /// As first graded.
    #[serde(flatten)]
    pub summary: Summary,
    #[serde(flatten)]
    pub conduct: Conduct,
    pub finished_at: i64,
    pub excluded: bool,
    pub revision_label: String,
    pub mode_label: &'static str,
    pub verdict: String,
    /// False for the diagnostic and for practice, which are there to learn from.
    pub is_pass_or_fail: bool,
    /// Extra time, interruptions and whatever else a reader should know.
    pub notes: Vec<String>,
    pub study_next: Vec<Part>,
    /// The topics with the most misses.
    pub lessons: Vec<Titled>,
    pub findings: Vec<Finding>,
    pub regraded: Option<Summary>,
    /// A key has changed since the attempt was last graded.
    pub can_regrade: bool,
    pub questions: Vec<Answered>,
}

impl ResultView {
    /// The scores that count.
    pub fn standing(&self) -> &Summary {
        self.regraded.as_ref().unwrap_or(&self.summary)
    }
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
    match (terms.is_pass_or_fail(), summary.passed) {
        (true, true) => "Pass",
        (true, false) => "Not a pass",
        _ if terms.source == Source::Diagnostic => "Your starting point",
        _ => "Your practice score",
    }
    .to_owned()
}

pub fn notes(terms: &Terms, summary: &Summary, conduct: &Conduct) -> Vec<String> {
    let mut notes = Vec::new();
    if let (Some(factor), Some(limit)) = (terms.extra_time.label(), terms.limit_ms) {
        notes.push(format!("Extra time of {factor} was given: {} in all.", duration(limit)));
    }
    if terms.mode == Mode::Exam && terms.source != Source::Bank && !terms.is_mock {
        notes.push(
            "It does not count towards your chance of passing, which takes core questions at the real exam's pace."
                .to_owned(),
        );
    }
    if conduct.ended_by == EndedBy::Paper {
        notes.push("It was taken on paper.".to_owned());
    }
    if conduct.ended_by == EndedBy::Clock {
        notes.push("Time ran out.".to_owned());
    }
    if summary.blank > 0 {
        let excuse = if conduct.blanks_excused {
            "; blanks do not lower your chance of passing when time runs out with the app closed"
        } else {
            ""
        };
        notes.push(format!("{} left blank{excuse}.", count(summary.blank, "question")));
    }
    if conduct.away_ms > 0 {
        notes.push(format!(
            "The clock ran for {} while the app was closed or the computer asleep.",
            duration(conduct.away_ms)
        ));
    }
    if conduct.pauses > 0 && terms.mode == Mode::Exam {
        notes.push(format!("Paused {}, with the clock running.", count(conduct.pauses, "time")));
    }
    if !conduct.focus_lost_ms.is_empty() {
        const LISTED: usize = 12;
        let times: Vec<String> = conduct.focus_lost_ms.iter().take(LISTED).map(|&at| duration(at)).collect();
        let more = if conduct.focus_lost_ms.len() > LISTED { ", and later" } else { "" };
        notes.push(format!(
            "The window lost focus {}: at {}{more}.",
            count(conduct.focus_lost_ms.len(), "time"),
            times.join(", ")
        ));
    }
    notes
}

impl Finding {
    /// For a set that asks under both revisions. `scores` has the score under each.
    pub fn of_drill(scores: &[(String, Tally)], mix_ups: usize, changes: Vec<Titled>) -> Self {
        let headline = match mix_ups {
            0 => "You did not mix up the revisions.".to_owned(),
            _ => format!("You gave the other revision's answer {}.", count(mix_ups, "time")),
        };
        let scores: Vec<String> = scores
            .iter()
            .map(|(revision, Tally { correct, total })| {
                format!("Under {revision}: {correct} of {total} correct.")
            })
            .collect();
        Self { headline, scores: scores.join(" "), misses: mix_ups, changes }
    }

    pub fn new(diagnosis: &Diagnosis, terms: &Terms, score: Tally, changes: Vec<Titled>) -> Self {
        let Diagnosis { revision, misses, as_sat, under_it, .. } = diagnosis;
        let headline = match (*misses, score.total - score.correct) {
            (_, 0) => format!("You gave no answer that belongs to MCP {revision}."),
            (0, _) => format!("None of your wrong answers would be right in MCP {revision}."),
            (1, 1) => format!("Your one wrong answer would be right in MCP {revision}."),

            (some, all) => format!("{some} of your {all} wrong answers would be right in MCP {revision}."),
        };
        let asked = terms.revision.as_ref().map_or_else(String::new, |revision| format!(" for {revision}"));
        let scores = format!(
            "Of the {} that apply to both, you got {} right{asked}. The same answers would get {} for {revision}, where a right answer can also turn wrong.",
            count(as_sat.total, "question"),
            as_sat.correct,
            under_it.correct
        );
        Self { headline, scores, misses: *misses, changes }
    }
}
