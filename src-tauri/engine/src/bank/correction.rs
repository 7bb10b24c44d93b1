//! A user's changes to a question, kept apart from the bank so that they outlive a re-import.
//! Options are named by their text, since a new version of the bank may order them differently.

use super::{Gist, Question, check};
use crate::text::words::excerpt;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A question as the editor shows it, under one revision, with options in the bank's order.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Edit {
    pub revision: Option<String>,
    /// Whether the key and explanation are for every revision that the question lists.
    pub every_revision: bool,
    pub prompt: String,
    pub options: Vec<String>,
    pub correct: Vec<usize>,
    pub explanation: String,
}

impl Edit {
    pub fn of(question: &Question, revision: Option<&str>) -> Self {
        let answer = question.under(revision);
        Self {
            revision: revision.map(str::to_owned),
            every_revision: false,
            prompt: question.prompt.clone(),
            options: question.options.clone(),
            correct: answer.correct.to_vec(),
            explanation: answer.explanation.to_owned(),
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Correction {
    /// The bank's version that was corrected.
    pub made_for: Gist,
    pub prompt: Option<String>,
    /// From the bank's text to the user's.
    pub options: BTreeMap<String, String>,
    /// By revision, or under `EVERY_REVISION`.
    pub answers: BTreeMap<String, CorrectedAnswer>,
}

const EVERY_REVISION: &str = "";

#[derive(Debug, Clone, Default, PartialEq)]
pub struct CorrectedAnswer {
    pub key: Option<Vec<String>>,
    pub explanation: Option<String>,
}

impl Correction {
    /// Records how `edit` differs from the bank's own `source`. Its key must lie within the options.
    pub fn record(&mut self, source: &Question, edit: &Edit) {
        self.made_for = source.gist();
        self.prompt = (edit.prompt != source.prompt).then(|| edit.prompt.clone());
        let pairs = source.options.iter().cloned().zip(edit.options.iter().cloned());
        self.options = pairs.filter(|(before, after)| before != after).collect();
        let only = edit.revision.as_deref().filter(|_| !edit.every_revision && source.revisions.len() > 1);
        let is_rekeyed = |revision| !source.under(revision).accepts(&edit.correct);
        let rekeys = if only.is_some() { is_rekeyed(only) } else { source.readings().any(is_rekeyed) };
        let answer = CorrectedAnswer {
            key: rekeys.then(|| edit.correct.iter().map(|&key| source.options[key].clone()).collect()),
            explanation: (edit.explanation != source.under(edit.revision.as_deref()).explanation)
                .then(|| edit.explanation.clone()),
        };
        match only {
            // What was corrected for all of them still holds for the others.
            Some(_) if let Some(shared) = self.answers.remove(EVERY_REVISION) => {
                self.answers
                    .extend(source.revisions.iter().map(|revision| (revision.clone(), shared.clone())));
            }
            Some(_) => {}
            None => self.answers.clear(),
        }
        self.answers.insert(only.unwrap_or(EVERY_REVISION).to_owned(), answer);
        self.answers.retain(|_, answer| *answer != CorrectedAnswer::default());
    }

    pub fn is_empty(&self) -> bool {
        self.prompt.is_none() && self.options.is_empty() && self.answers.is_empty()
    }

    pub fn rewords(&self, prompt: &str) -> bool {
        self.prompt.as_deref() == Some(prompt)
    }

    /// The user's wording of one of the bank's options.
    pub fn reworded<'a>(&'a self, option: &'a str) -> &'a str {
        self.options.get(option).map_or(option, String::as_str)
    }

    /// The corrected question, or why the correction no longer fits the bank's version.
    pub fn apply(&self, source: &Question) -> Result<Question, String> {
        if !self.is_empty() && self.made_for.is_replaced_by(&source.gist()) {
            return Err("the bank has since changed both the question and its key".to_owned());
        }
        let mut question = source.clone();
        question.prompt = self.prompt.clone().unwrap_or(question.prompt);
        question.options = source.options.iter().map(|option| self.reworded(option).to_owned()).collect();
        for (scope, answer) in &self.answers {
            let find = |text: &String| {
                let position = question.options.iter().position(|option| option == self.reworded(text));
                position.ok_or_else(|| {
                    format!("the option that you keyed, \"{}\", is no longer there", excerpt(text, 40))
                })
            };
            let key = answer
                .key
                .as_ref()
                .map(|key| key.iter().map(find).collect::<Result<Vec<_>, _>>())
                .transpose()?;
            set_answer(&mut question, scope, key, answer.explanation.as_ref());
        }
        question.kind = Some(question.kind_of_key());
        check::faults(&question, &question.revisions)
            .into_iter()
            .next()
            .map_or(Ok(question), |(_, why)| Err(why))
    }
}

/// Reasons argue for the old key, so they go with it.
pub fn set_answer(
    question: &mut Question,
    scope: &str,
    key: Option<Vec<usize>>,
    explanation: Option<&String>,
) {
    if scope == EVERY_REVISION {
        for other in question.by_revision.values_mut() {
            other.explanation.take_if(|_| explanation.is_some());
            if key.is_some() {
                (other.correct, other.reasons) = (None, None);
            }
        }
        question.explanation = explanation.cloned().or(question.explanation.take());
        if let Some(key) = key {
            (question.correct, question.reasons) = (key, Vec::new());
        }
    } else if question.revisions.iter().any(|revision| revision == scope) {
        let kept = question.under(Some(scope)).explanation.to_owned();
        let blank = vec![String::new(); question.options.len()];
        let other = question.by_revision.entry(scope.to_owned()).or_default();
        other.explanation = Some(explanation.cloned().unwrap_or(kept));
        if key.is_some() {
            (other.correct, other.reasons) = (key, Some(blank));
        }
    }
}
