//! Turns an attempt into its result: all or nothing per question, with no penalty.

use super::{
    attempt::Attempt,
    form::{Mode, Slot},
};
use crate::bank::Question;
use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum EndedBy {
    Candidate,
    Clock,
    /// It was sat on paper, and its answers were entered afterwards.
    Paper,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Tally {
    pub correct: usize,
    pub total: usize,
}

impl Tally {
    pub fn add(&mut self, right: bool) {
        self.correct += usize::from(right);
        self.total += 1;
    }

    /// Whole numbers decide: 44 of 59 is 74.6%, which would round up to a pass.
    pub fn passes(self, pass_percent: usize) -> bool {
        self.total > 0 && self.correct >= needed_to_pass(self.total, pass_percent)
    }

    /// Rounded down, so that it never reaches a pass mark that the score misses.
    pub fn percent(self) -> usize {
        (self.correct * 100).checked_div(self.total).unwrap_or(0)
    }
}

impl FromIterator<bool> for Tally {
    fn from_iter<I: IntoIterator<Item = bool>>(answers: I) -> Self {
        let mut tally = Self::default();
        answers.into_iter().for_each(|right| tally.add(right));
        tally
    }
}

pub fn needed_to_pass(total: usize, pass_percent: usize) -> usize {
    (total * pass_percent).div_ceil(100)
}

/// How one question went.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Outcome {
    pub number: usize,
    pub id: String,
    pub domain: Option<String>,
    pub competency: Option<String>,
    pub right: bool,
    pub selected: Vec<char>,
    pub key: Vec<char>,
    /// The revisions under which the given answer is right.
    pub right_under: Vec<String>,
    pub flagged: bool,
    pub sure: Option<bool>,
    pub spent_ms: i64,
    /// The other revisions that the question lists, and the change that it tests.
    #[serde(skip)]
    pub other_revisions: Vec<String>,
    #[serde(skip)]
    pub change: Option<String>,
    /// False for a blank that the candidate never had the chance to answer.
    #[serde(skip)]
    pub informs_study: bool,
    #[serde(skip)]
    pub toward_readiness: bool,
}

impl Outcome {
    /// Wrong here, and right under another revision.
    pub fn is_confusion(&self) -> bool {
        !self.right && !self.right_under.is_empty()
    }
}

/// How an attempt comes to its end.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Ending {
    Finished,
    /// Practice that makes way for another set.
    Abandoned,
    Expired,
    Entered,
}

impl Ending {
    pub fn ended_by(self) -> EndedBy {
        match self {
            Self::Finished | Self::Abandoned => EndedBy::Candidate,
            Self::Expired => EndedBy::Clock,
            Self::Entered => EndedBy::Paper,
        }
    }

    /// Whether time ran out with nobody there, so that blanks say nothing about the candidate.
    pub fn excuses_blanks(self, attempt: &Attempt) -> bool {
        self == Self::Expired && (attempt.clock.was_away || !attempt.clock.attended)
    }

    /// Untimed practice, and any that is abandoned, counts only what was answered.
    pub fn counts(self, attempt: &Attempt, number: usize) -> bool {
        let response = &attempt.responses[number - 1];
        let answered_only = self == Self::Abandoned || attempt.terms.mode == Mode::Practice;
        !answered_only || response.checked || response.selected.len() == attempt.slots[number - 1].choose
    }
}

/// `question` is the version on the form.
pub fn grade(attempt: &Attempt, number: usize, question: &Question, ending: Ending) -> Outcome {
    let (Slot { revision, order, built_in, is_fresh, .. }, response) =
        (&attempt.slots[number - 1], &attempt.responses[number - 1]);
    let (answer, chosen) = (question.under(revision.as_deref()), order.positions(&response.selected));
    let is_excused = chosen.is_empty() && ending.excuses_blanks(attempt);
    // The command line prints every question at the start.
    let was_shown = response.visited || !chosen.is_empty() || !attempt.clock.attended;
    Outcome {
        number,
        id: question.id.clone(),
        domain: question.domain.clone(),
        competency: question.competency.clone(),
        right: answer.accepts(&chosen),
        selected: response.selected.clone(),
        key: order.letters(answer.correct),
        right_under: question.right_under(&chosen),
        flagged: response.flagged,
        sure: response.sure,
        spent_ms: response.spent_ms,
        other_revisions: question
            .revisions
            .iter()
            .filter(|&other| revision.as_ref() != Some(other))
            .cloned()
            .collect(),
        change: question.change.clone(),
        informs_study: was_shown && !is_excused,
        toward_readiness: attempt.terms.is_mock && *built_in && *is_fresh && !is_excused,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shown_percentage_never_contradicts_the_verdict() {
        let verdict = |correct, total| {
            let tally = Tally { correct, total };
            (tally.passes(75), tally.percent())
        };
        assert_eq!(
            [verdict(45, 60), verdict(44, 60), verdict(44, 59)],
            [(true, 75), (false, 73), (false, 74)]
        );
        for (correct, total) in (1..200).flat_map(|total| (0..=total).map(move |correct| (correct, total))) {
            let (passed, percent) = verdict(correct, total);
            assert_eq!(passed, percent >= 75);
        }
    }
}
