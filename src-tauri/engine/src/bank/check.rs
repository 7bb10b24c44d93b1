//! Everything that can be wrong with a bank, in one run.

use super::{Level, MAX_OPTIONS, Question, QuestionKind, cues, similar};
use crate::text::words::{count, excerpt};
use regex::Regex;
use serde::{Deserialize, Serialize};
use std::{collections::HashSet, sync::LazyLock};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Problem {
    /// None for a problem of the whole bank.
    pub question: Option<String>,
    pub rule: &'static str,
    pub severity: Severity,
    pub message: String,
}

/// A rule that a question breaks, with what to tell its author.
pub type Fault = (&'static str, String);

impl Problem {
    pub fn new(severity: Severity, question: Option<&str>, (rule, message): Fault) -> Self {
        Self { question: question.map(str::to_owned), rule, severity, message }
    }
}

/// What makes a question unusable.
pub fn faults(question: &Question, known_revisions: &[String]) -> Vec<Fault> {
    let mut faults = Vec::new();
    let options = &question.options;
    if question.prompt.trim().is_empty() {
        faults.push(("missing-prompt", "it has no question text".to_owned()));
    }
    if !(2..=MAX_OPTIONS).contains(&options.len()) {
        faults.push((
            "option-count",
            format!("it has {}; 2 to {MAX_OPTIONS} are needed", count(options.len(), "option")),
        ));
        return faults;
    }
    if options.iter().any(|option| option.trim().is_empty()) {
        faults.push(("empty-option", "one of its options is empty".to_owned()));
    }
    if let Some(twice) = first_repeat(options, |a, b| a.trim() == b.trim()) {
        faults.push(("duplicate-option", format!("the option \"{}\" occurs twice", excerpt(twice, 40))));
    }
    faults.extend(key_fault(&question.correct, options.len()));
    if !question.correct.is_empty() && question.kind.is_some_and(|kind| kind != question.kind_of_key()) {
        let kind = if question.kind == Some(QuestionKind::Single) { "single" } else { "multiple" };
        faults.push((
            "type-mismatch",
            format!("its type is \"{kind}\" but it has {}", count(question.correct.len(), "correct answer")),
        ));
    }
    if !question.reasons.is_empty() && question.reasons.len() != options.len() {
        faults.push((
            "reason-count",
            format!("it has {} for {} options", count(question.reasons.len(), "reason"), options.len()),
        ));
    }
    if !question.revisions.iter().any(|revision| known_revisions.contains(revision)) {
        faults.extend(unknown_revisions(question, known_revisions));
    }
    faults.extend(override_faults(question));
    faults
}

fn first_repeat<T>(items: &[T], same: impl Fn(&T, &T) -> bool) -> Option<&T> {
    items
        .iter()
        .enumerate()
        .find(|(at, item)| items[..*at].iter().any(|earlier| same(earlier, item)))
        .map(|(_, item)| item)
}

fn key_fault(key: &[usize], options: usize) -> Option<Fault> {
    if key.is_empty() {
        return Some(("missing-key", "it has no correct answer".to_owned()));
    }
    if let Some(outside) = key.iter().find(|&&position| position >= options) {
        return Some((
            "key-out-of-range",
            format!("its correct answer {outside} is outside its {options} options, which count from 0"),
        ));
    }
    first_repeat(key, usize::eq)
        .map(|twice| ("repeated-key", format!("its correct answer names option {twice} twice")))
}

fn unknown_revisions(question: &Question, known: &[String]) -> impl Iterator<Item = Fault> {
    let fault = |revision| {
        ("unknown-revision", format!("revision \"{revision}\" is unknown (known: {})", known.join(", ")))
    };
    question.revisions.iter().filter(|revision| !known.contains(revision)).map(fault)
}

fn override_faults(question: &Question) -> Vec<Fault> {
    let mut faults = Vec::new();
    for (revision, other) in &question.by_revision {
        let mut broken = |why: &str| faults.push(("broken-override", format!("under {revision}, {why}")));
        if !question.revisions.contains(revision) {
            broken("it has an override, but it does not list that revision");
        }
        if ["prompt", "options", "type"].iter().any(|field| other.extra.contains_key(*field)) {
            broken("it overrides the prompt, options or type, which are the same in every revision");
        }
        if let Some(key) = &other.correct {
            if let Some((_, why)) = key_fault(key, question.options.len()) {
                broken(&why);
            } else if key.len() != question.correct.len() {
                broken("it has another number of correct answers");
            }
        }
        if other.reasons.as_ref().is_some_and(|reasons| reasons.len() != question.options.len()) {
            broken("its reasons are not one per option");
        }
    }
    faults
}

/// The number in "Choose two" or "(pick 2)".
pub fn asked_for(prompt: &str) -> Option<usize> {
    static ASKS: LazyLock<Regex> = LazyLock::new(|| {
        crate::text::pattern(
            r"(?i-u)\b(?:select|choose|pick) (?:the |exactly |any )?(?:best )?(one|two|three|four|five|[1-5])(?:[.):\]*]|$| (?:answers?|options?|items|that|correct)\b)",
        )
    });
    let number = ASKS.captures(prompt)?[1].to_lowercase();
    number.parse().ok().or_else(|| {
        ["one", "two", "three", "four", "five"].iter().position(|word| *word == number).map(|at| at + 1)
    })
}

fn doubts(question: &Question) -> Vec<Fault> {
    let mut doubts = Vec::new();
    if let Some(asked) = asked_for(&question.prompt).filter(|&asked| asked != question.correct.len()) {
        doubts.push((
            "select-count",
            format!(
                "its prompt asks for {asked} but it has {}",
                count(question.correct.len(), "correct answer")
            ),
        ));
    }
    for revision in question.readings() {
        let answer = question.under(revision);
        let under = revision.map(|revision| format!(" under {revision}")).unwrap_or_default();
        if answer.explanation.trim().is_empty() {
            doubts.push(("missing-explanation", format!("it has no explanation{under}")));
        }
        if answer.references.is_empty() {
            doubts.push(("missing-references", format!("it has no references{under}")));
        }
    }
    if question.is_position_bound() {
        doubts.push((
            "position-bound",
            "an option or the explanation depends on position, so its options are never shuffled".to_owned(),
        ));
    }
    doubts
}

/// Checks questions that have no [`faults`], one by one and as a whole.
pub fn review(questions: &[Question], known_revisions: &[String]) -> Vec<Problem> {
    let mut problems = Vec::new();
    for question in questions {
        let id = Some(question.id.as_str());
        problems.extend(
            unknown_revisions(question, known_revisions)
                .map(|fault| Problem::new(Severity::Error, id, fault)),
        );
        problems.extend(doubts(question).into_iter().map(|fault| Problem::new(Severity::Warning, id, fault)));
    }
    for (first, second) in similar::near_duplicates(questions) {
        let fault =
            ("near-duplicate", format!("it nearly repeats {}; merge them or give both one family", first.id));
        problems.push(Problem::new(Severity::Warning, Some(&second.id), fault));
    }
    let core: Vec<Question> =
        questions.iter().filter(|question| question.level() == Level::Core).cloned().collect();
    let mut reported = HashSet::new();
    let telling =
        cues::scores(&core).into_iter().filter(|score| score.is_telling() && reported.insert(score.rule));
    problems
        .extend(telling.map(|score| Problem::new(Severity::Warning, None, (score.rule, score.to_string()))));
    problems
}
