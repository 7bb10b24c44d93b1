//! The bank file format. Its doc comments become the descriptions of the JSON Schema.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::collections::{BTreeMap, BTreeSet};

pub const FORMAT_VERSION: u64 = 1;
pub const MAX_OPTIONS: usize = 26;

/// A question bank for MCPA Simulator.
#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
pub struct Bank {
    #[serde(flatten)]
    pub header: Header,
    pub questions: Vec<Question>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Header {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub format_version: Option<u64>,
    /// A file with the id of an imported bank updates that bank.
    #[serde(default)]
    pub id: String,
    #[serde(default)]
    pub title: String,
    #[serde(default)]
    pub kind: BankKind,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time_limit_minutes: Option<u32>,
    /// The specification revisions of the questions that list none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub revisions: Vec<String>,
    #[serde(flatten)]
    pub extra: Map<String, Value>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum BankKind {
    /// A fixed paper, sat whole and in order.
    #[serde(alias = "mock", alias = "exam", alias = "paper")]
    Diagnostic,
    /// Exams are drawn from it.
    #[default]
    Pool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum QuestionKind {
    Single,
    #[serde(alias = "multi")]
    Multiple,
}

#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Level {
    #[default]
    Core,
    Deep,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Question {
    /// Unique in its bank. Without one, it is made from the prompt and options.
    #[serde(default)]
    pub id: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub domain: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub competency: Option<String>,
    // These two take any value, since other people's banks use the names in their own ways.
    /// Its topic in the syllabus.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub topic: Option<Value>,
    /// core, the default, is what an associate is expected to know; deep is for the curious.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<Level>")]
    pub level: Option<Value>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub objective: Option<String>,
    /// recall, applied or analysis.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub difficulty: Option<String>,
    #[serde(rename = "type")]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kind: Option<QuestionKind>,
    /// The specification revisions under which the question is valid.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub revisions: Vec<String>,
    /// The entry of the change catalogue that it tests.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub change: Option<String>,
    /// Shared by questions that give each other away; an exam takes one of them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub family: Option<String>,
    /// Markdown; an exhibit is a fenced block.
    pub prompt: String,
    #[schemars(length(min = 2, max = 26))]
    pub options: Vec<String>,
    /// Positions of the right options, counted from 0.
    #[serde(default)]
    pub correct: Vec<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub explanation: Option<String>,
    /// One per option: why it is right or wrong.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reasons: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub references: Vec<String>,
    /// What differs under a listed revision.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub by_revision: BTreeMap<String, Override>,
    /// False keeps the options in their order.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shuffle: Option<bool>,
    #[serde(flatten)]
    pub extra: Map<String, Value>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Override {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub correct: Option<Vec<usize>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub explanation: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reasons: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub references: Option<Vec<String>>,
    #[serde(flatten)]
    pub extra: Map<String, Value>,
}

/// A question's key and teaching under one revision.
#[derive(Debug, Clone, Copy)]
pub struct Answer<'a> {
    pub correct: &'a [usize],
    pub explanation: &'a str,
    pub reasons: &'a [String],
    pub references: &'a [String],
}

/// What the user has attached to a question.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", default)]
pub struct Annotations {
    pub bookmarked: bool,
    /// "This looks wrong", which keeps it out of draws.
    pub reported: bool,
    pub note: String,
}

/// What a question asks and answers.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Gist {
    pub prompt: String,
    pub keys: BTreeSet<String>,
}

impl Gist {
    /// With a new prompt and a new key, it may be another question under the old id.
    pub fn is_replaced_by(&self, later: &Self) -> bool {
        self.prompt != later.prompt && self.keys != later.keys
    }
}

impl Bank {
    pub fn to_json(&self) -> Vec<u8> {
        let mut json = serde_json::to_vec_pretty(self).expect("a bank is plain data");
        json.push(b'\n');
        json
    }
}

impl Answer<'_> {
    /// All or nothing. `chosen` holds distinct positions in the bank's own order.
    pub fn accepts(&self, chosen: &[usize]) -> bool {
        chosen.len() == self.correct.len() && self.correct.iter().all(|key| chosen.contains(key))
    }
}

impl Question {
    pub fn topic(&self) -> Option<&str> {
        self.topic.as_ref()?.as_str()
    }

    pub fn level(&self) -> Level {
        if self.level.as_ref().is_some_and(|level| level == "deep") { Level::Deep } else { Level::Core }
    }

    pub fn under(&self, revision: Option<&str>) -> Answer<'_> {
        let other = revision.and_then(|revision| self.by_revision.get(revision));
        let correct = other.and_then(|other| other.correct.as_deref()).unwrap_or(&self.correct);
        let mut answer = Answer { correct, explanation: "", reasons: &[], references: &self.references };
        // Teaching written for one key would contradict another.
        if answer.accepts(&self.correct) {
            answer.explanation = self.explanation.as_deref().unwrap_or_default();
            answer.reasons = &self.reasons;
        }
        if let Some(other) = other {
            answer.explanation = other.explanation.as_deref().unwrap_or(answer.explanation);
            answer.reasons = other.reasons.as_deref().unwrap_or(answer.reasons);
            answer.references = other.references.as_deref().unwrap_or(answer.references);
        }
        answer
    }

    /// Each listed revision, or a single `None` when the question states none.
    pub fn readings(&self) -> impl Iterator<Item = Option<&str>> {
        self.revisions
            .iter()
            .map(|revision| Some(revision.as_str()))
            .chain(self.revisions.is_empty().then_some(None))
    }

    /// The revision in which to ask it: the wanted one if it is listed, else its own first.
    pub fn reading(&self, wanted: &str) -> Option<&str> {
        self.revisions
            .iter()
            .find(|revision| *revision == wanted)
            .or(self.revisions.first())
            .map(String::as_str)
    }

    pub fn right_under(&self, chosen: &[usize]) -> Vec<String> {
        self.revisions.iter().filter(|revision| self.under(Some(revision)).accepts(chosen)).cloned().collect()
    }

    /// Whether the key depends on the revision.
    pub fn flips(&self) -> bool {
        let first = self.under(self.revisions.first().map(String::as_str));
        self.readings().any(|revision| !first.accepts(self.under(revision).correct))
    }

    pub fn gist(&self) -> Gist {
        let keys = self
            .readings()
            .flat_map(|revision| self.under(revision).correct)
            .map(|&key| self.options[key].clone());
        Gist { prompt: self.prompt.clone(), keys: keys.collect() }
    }

    pub fn kind_of_key(&self) -> QuestionKind {
        if self.correct.len() > 1 { QuestionKind::Multiple } else { QuestionKind::Single }
    }
}

pub fn letter(position: usize) -> char {
    char::from(b'A' + (position % MAX_OPTIONS) as u8)
}

pub fn letter_position(letter: char) -> Option<usize> {
    letter.is_ascii_alphabetic().then(|| usize::from(letter.to_ascii_uppercase() as u8 - b'A'))
}

/// "A, C", or a dash for none.
pub fn letter_list(letters: &[char]) -> String {
    if letters.is_empty() {
        return "–".to_owned();
    }
    letters.iter().map(char::to_string).collect::<Vec<_>>().join(", ")
}

pub fn json_schema() -> Value {
    schemars::schema_for!(Bank).to_value()
}
