//! A finished attempt: its answers, and the scores that they add up to.

use super::{
    form::Terms,
    grade::{EndedBy, Outcome, Tally, needed_to_pass},
};
use crate::{AttemptId, content::blueprint::Blueprint};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Score {
    #[serde(flatten)]
    pub tally: Tally,
    pub percent: usize,
    pub passed: bool,
}

impl Score {
    pub fn new(tally: Tally, terms: &Terms) -> Self {
        Self { tally, percent: tally.percent(), passed: tally.passes(terms.pass_percent) }
    }
}

/// A line of the history.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Listed {
    pub attempt: AttemptId,
    #[serde(flatten)]
    pub terms: Terms,
    pub finished_at: i64,
    #[serde(flatten)]
    pub original: Score,
    pub regraded: Option<Score>,
    pub regraded_correct: Option<usize>,
    /// Wrong answers that are right under another revision.
    pub confusions: usize,
    pub used_ms: i64,
    pub away_ms: i64,
    /// Left out of readiness, trends and review.
    pub excluded: bool,
    pub is_pass_or_fail: bool,
}

impl Listed {
    /// The score that counts.
    pub fn score(&self) -> Score {
        self.regraded.unwrap_or(self.original)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Regrade {
    pub right: bool,
    /// The key that counts, in the letters that the attempt showed.
    pub key: Vec<char>,
    pub right_under: Vec<String>,
    /// Why the present key cannot be applied. The other fields then keep the grade that stood.
    pub conflict: Option<String>,
}

impl Regrade {
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.key == other.key && self.conflict == other.conflict
    }
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Answered {
    #[serde(flatten)]
    pub outcome: Outcome,
    pub regrade: Option<Regrade>,
}

impl Answered {
    /// The outcome that counts, which follows a regrade.
    pub fn standing(&self) -> Outcome {
        let mut outcome = self.outcome.clone();
        if let Some(Regrade { right, key, right_under, .. }) = self.regrade.clone() {
            (outcome.right, outcome.key, outcome.right_under) = (right, key, right_under);
        }
        outcome
    }
}

/// What a line of the history needs of an attempt's answers.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Totals {
    pub original: Tally,
    pub regraded_correct: Option<usize>,
    pub confusions: usize,
}

impl Totals {
    pub fn of<'a>(answers: impl Iterator<Item = &'a Answered> + Clone) -> Self {
        let standing = || answers.clone().map(Answered::standing);
        Self {
            original: answers.clone().map(|answered| answered.outcome.right).collect(),
            regraded_correct: answers
                .clone()
                .any(|answered| answered.regrade.is_some())
                .then(|| standing().filter(|outcome| outcome.right).count()),
            confusions: standing().filter(Outcome::is_confusion).count(),
        }
    }
}

/// How the sitting went, apart from the answers.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Conduct {
    /// The exam expired with nobody there, so its blanks say nothing about the candidate.
    pub blanks_excused: bool,
    pub ended_by: EndedBy,
    pub used_ms: i64,
    pub away_ms: i64,
    pub focus_lost_ms: Vec<i64>,
    pub pauses: usize,
    /// Whether time per question was measured, which takes the window.
    pub attended: bool,
}

/// The score in one domain or competency.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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

/// What the outcomes add up to.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    #[serde(flatten)]
    pub score: Tally,
    pub percent: usize,
    pub passed: bool,
    pub needed: usize,
    pub blank: usize,
    pub domains: Vec<Part>,
    pub competencies: Vec<Part>,
    pub diagnoses: Vec<Diagnosis>,
}

impl Summary {
    pub fn new(outcomes: &[Outcome], terms: &Terms, blueprint: &Blueprint) -> Self {
        let Score { tally, percent, passed } =
            Score::new(outcomes.iter().map(|outcome| outcome.right).collect(), terms);
        Self {
            score: tally,
            percent,
            passed,
            needed: needed_to_pass(tally.total, terms.pass_percent),
            blank: outcomes.iter().filter(|outcome| outcome.selected.is_empty()).count(),
            domains: Part::group(
                blueprint,
                outcomes.iter().map(|outcome| (outcome.domain.as_deref(), outcome.right)),
            ),
            competencies: Part::group(
                blueprint,
                outcomes.iter().map(|outcome| (outcome.competency.as_deref(), outcome.right)),
            ),
            diagnoses: diagnose(outcomes),
        }
    }
}

fn diagnose(outcomes: &[Outcome]) -> Vec<Diagnosis> {
    let mut by_revision: BTreeMap<&String, Diagnosis> = BTreeMap::new();
    for outcome in outcomes {
        for other in &outcome.other_revisions {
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
                let change = outcome.change.clone().filter(|change| !diagnosis.changes.contains(change));
                diagnosis.changes.extend(change);
            }
        }
    }
    by_revision.into_values().collect()
}
