//! Turns an attempt into its result: all or nothing per question, with no penalty.

use super::{
    attempt::Attempt,
    blueprint::Blueprint,
    form::{Mode, Slot, Source},
};
use crate::bank::Question;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use ts_rs::TS;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum EndedBy {
    Candidate,
    Clock,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, TS)]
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

/// The score in one domain or competency.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Part {
    pub id: String,
    pub title: String,
    /// Percent of the real exam, for its domains.
    pub weight: Option<usize>,
    #[serde(flatten)]
    pub tally: Tally,
    pub percent: usize,
}

impl Part {
    pub fn new(blueprint: &Blueprint, id: &str, tally: Tally) -> Self {
        Self {
            id: id.to_owned(),
            title: blueprint.title(id).to_owned(),
            weight: blueprint.domain(id).map(|domain| domain.weight),
            tally,
            percent: tally.percent(),
        }
    }

    /// One part per id: the blueprint's in its order, then any others.
    pub fn group<'a>(
        blueprint: &Blueprint,
        answers: impl Iterator<Item = (Option<&'a str>, bool)>,
    ) -> Vec<Self> {
        let mut tallies: BTreeMap<&str, Tally> = BTreeMap::new();
        answers
            .filter_map(|(id, right)| Some((id?, right)))
            .for_each(|(id, right)| tallies.entry(id).or_default().add(right));
        let known: Vec<&String> = blueprint
            .domains
            .iter()
            .map(|domain| &domain.id)
            .chain(blueprint.competencies().map(|(_, competency)| &competency.id))
            .collect();
        let mut parts: Vec<Self> =
            tallies.into_iter().map(|(id, tally)| Self::new(blueprint, id, tally)).collect();
        parts.sort_by_key(|part| known.iter().position(|id| **id == part.id).unwrap_or(usize::MAX));
        parts
    }
}

/// How the same answers fare under another revision.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Diagnosis {
    pub revision: String,
    /// Wrong answers that are right under it.
    pub misses: usize,
    /// The catalogue entries behind those answers.
    pub changes: Vec<String>,
    /// On the questions that are valid under both.
    pub as_sat: Tally,
    pub under_it: Tally,
}

/// Written once, when the attempt finishes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    #[serde(flatten)]
    pub score: Tally,
    pub percent: usize,
    pub passed: bool,
    pub needed: usize,
    pub blank: usize,
    /// The exam expired with nobody there, so its blanks say nothing about the candidate.
    pub blanks_excused: bool,
    pub ended_by: EndedBy,
    pub used_ms: i64,
    pub away_ms: i64,
    pub focus_lost_ms: Vec<i64>,
    pub pauses: usize,
    /// Whether time per question was measured, which takes the window.
    pub attended: bool,
    pub domains: Vec<Part>,
    pub competencies: Vec<Part>,
    pub diagnoses: Vec<Diagnosis>,
}

/// How one question went.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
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
}

impl Outcome {
    /// Wrong here, and right under another revision.
    pub fn is_confusion(&self) -> bool {
        !self.right && !self.right_under.is_empty()
    }
}

pub struct Graded<'a> {
    pub slot: &'a Slot,
    pub question: &'a Question,
    pub outcome: Outcome,
    /// False for a blank that the candidate never had the chance to answer.
    pub tells: bool,
    pub toward_readiness: bool,
}

/// Grades the questions that count. `questions` are the form's versions, in its order.
/// Untimed practice, and any practice that is `abandoned`, counts only what was answered.
pub fn grade<'a>(
    attempt: &'a Attempt,
    questions: &'a [Question],
    expired_unseen: bool,
    abandoned: bool,
) -> Vec<Graded<'a>> {
    let is_mock = attempt.terms.mode == Mode::Exam
        && matches!(attempt.terms.source, Source::Blueprint | Source::Diagnostic);
    let answered_only = abandoned || attempt.terms.mode == Mode::Practice;
    let all = attempt.slots.iter().zip(questions).zip(&attempt.responses).zip(1..);
    let counted = all.filter(|(((slot, _), response), _)| {
        !answered_only || response.checked || response.selected.len() == slot.choose
    });
    counted
        .map(|(((slot, question), response), number)| {
            let answer = question.under(slot.revision.as_deref());
            let chosen = slot.order.positions(&response.selected);
            let outcome = Outcome {
                number,
                id: question.id.clone(),
                domain: question.domain.clone(),
                competency: question.competency.clone(),
                right: answer.accepts(&chosen),
                selected: response.selected.clone(),
                key: slot.order.letters(answer.correct),
                right_under: question.right_under(&chosen),
                flagged: response.flagged,
                sure: response.sure,
                spent_ms: response.spent_ms,
            };
            let tells = !(expired_unseen && chosen.is_empty());
            Graded {
                slot,
                question,
                outcome,
                tells,
                toward_readiness: tells && is_mock && slot.built_in && slot.first_seen,
            }
        })
        .collect()
}

pub fn summarise(attempt: &Attempt, graded: &[Graded], ended_by: EndedBy, blueprint: &Blueprint) -> Summary {
    let outcomes = || graded.iter().map(|graded| &graded.outcome);
    let score: Tally = outcomes().map(|outcome| outcome.right).collect();
    Summary {
        score,
        percent: score.percent(),
        passed: score.passes(attempt.terms.pass_percent),
        needed: needed_to_pass(score.total, attempt.terms.pass_percent),
        blank: outcomes().filter(|outcome| outcome.selected.is_empty()).count(),
        blanks_excused: graded.iter().any(|graded| !graded.tells),
        ended_by,
        used_ms: attempt.clock.elapsed_ms,
        away_ms: attempt.clock.away_ms,
        focus_lost_ms: attempt.focus_lost_ms.clone(),
        pauses: attempt.pauses,
        attended: attempt.clock.attended,
        domains: Part::group(blueprint, outcomes().map(|outcome| (outcome.domain.as_deref(), outcome.right))),
        competencies: Part::group(
            blueprint,
            outcomes().map(|outcome| (outcome.competency.as_deref(), outcome.right)),
        ),
        diagnoses: diagnose(graded),
    }
}

fn diagnose(graded: &[Graded]) -> Vec<Diagnosis> {
    let mut by_revision: BTreeMap<&String, Diagnosis> = BTreeMap::new();
    for Graded { slot, question, outcome, .. } in graded {
        for other in question.revisions.iter().filter(|&other| slot.revision.as_ref() != Some(other)) {
            let new = || Diagnosis {
                revision: other.clone(),
                misses: 0,
                changes: Vec::new(),
                as_sat: Tally::default(),
                under_it: Tally::default(),
            };
            let diagnosis = by_revision.entry(other).or_insert_with(new);
            let right_there = outcome.right_under.contains(other);
            diagnosis.as_sat.add(outcome.right);
            diagnosis.under_it.add(right_there);
            if right_there && !outcome.right {
                diagnosis.misses += 1;
                let change = question.change.clone().filter(|change| !diagnosis.changes.contains(change));
                diagnosis.changes.extend(change);
            }
        }
    }
    by_revision.into_values().collect()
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
