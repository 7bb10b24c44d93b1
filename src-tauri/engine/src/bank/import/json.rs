//! Our own JSON, and the shapes that other quizzes commonly take.

use super::{Draft, Drafts, ImportOptions, KeyStyle, Role, html, names};
use crate::{
    Error, Result,
    bank::{FORMAT_VERSION, Header, Question, letter_position},
};
use serde_json::{Map, Value, value::RawValue};
use std::collections::HashMap;

type Object = Map<String, Value>;

pub fn looks_like(text: &str) -> bool {
    let mut marks = text.chars().filter(|c| !c.is_whitespace());
    matches!((marks.next(), marks.next()), (Some('{'), Some('"')) | (Some('['), Some('{')))
}

fn syntax_error(cause: &serde_json::Error) -> Error {
    let text = cause.to_string();
    let what = if cause.is_eof() {
        "the file ends too early"
    } else {
        text.split(" at line ").next().unwrap_or(&text)
    };
    Error::unreadable(format!("line {}, column {}: broken JSON: {what}.", cause.line(), cause.column()))
}

/// Finds the list of questions: the root, or a list up to two objects down.
fn question_list(value: &RawValue, depth: usize) -> Option<(Vec<&RawValue>, Object)> {
    const LISTS: [&str; 8] = ["questions", "items", "quiz", "results", "data", "mcqs", "cards", "exam"];
    if let Ok(items) = serde_json::from_str(value.get()) {
        return Some((items, Object::new()));
    }
    let fields: HashMap<String, &RawValue> = serde_json::from_str(value.get()).ok().filter(|_| depth < 3)?;
    let (list_name, (items, mut rest)) = LISTS.iter().find_map(|list| {
        let (name, inner) = fields.iter().find(|(name, _)| name.eq_ignore_ascii_case(list))?;
        Some((name, question_list(inner, depth + 1)?))
    })?;
    let mut others: Vec<_> = fields.iter().filter(|(name, _)| *name != list_name).collect();
    others.sort_by_key(|(_, raw)| raw.get().as_ptr());
    rest.extend(
        others
            .into_iter()
            .filter_map(|(name, raw)| Some((name.clone(), serde_json::from_str(raw.get()).ok()?))),
    );
    Some((items, rest))
}

pub fn read(text: &str, options: &ImportOptions) -> Result<Drafts> {
    let root: &RawValue = serde_json::from_str(text).map_err(|cause| syntax_error(&cause))?;
    let (items, mut fields) = question_list(root, 0).ok_or_else(|| {
        Error::unreadable(
            "it has no list of questions. Expected an array, or an object with a \"questions\" array.",
        )
    })?;
    if fields.get("formatVersion").and_then(Value::as_u64).is_some_and(|version| version > FORMAT_VERSION) {
        return Err(Error::unreadable(
            "it was made by a newer release of MCPA Simulator. Update the app to open it.",
        ));
    }
    let declares_ours = ["formatVersion", "kind", "track"].iter().any(|field| fields.contains_key(*field));
    id_as_text(&mut fields);
    let header: Header =
        serde_path_to_error::deserialize(Value::Object(fields.clone())).or_else(|cause| {
            let title = fields.get("title").map(words_of).unwrap_or_default();
            if declares_ours {
                Err(Error::unreadable(format!("field {cause}.")))
            } else {
                Ok(Header { title, ..Header::default() })
            }
        })?;
    let mut drafts = Drafts { header, ..Drafts::default() };
    let (mut line, mut counted) = (1, 0);
    for (at, raw) in items.into_iter().enumerate() {
        let offset = raw.get().as_ptr().addr() - text.as_ptr().addr();
        line += text[counted..offset].matches('\n').count();
        counted = offset;
        let place = format!("question {}, line {line}", at + 1);
        let draft = match serde_json::from_str::<Value>(raw.get()) {
            Ok(Value::Object(item)) if is_ours(&item, declares_ours) => {
                drafts.numbering = Some(KeyStyle::FromZero);
                ours(item, declares_ours && options.keys.is_none())
            }
            Ok(Value::Object(item)) => foreign(item),
            Ok(_) => Draft {
                fault: Some(("bad-field", "it is not a question object".to_owned())),
                ..Draft::default()
            },
            Err(_) => {
                return Err(Error::unreadable(format!(
                    "{place}: it is nested more than 128 levels deep, or holds a value that JSON cannot carry."
                )));
            }
        };
        drafts.push(Draft { place, ..draft })?;
    }
    Ok(drafts)
}

fn is_ours(item: &Object, declared: bool) -> bool {
    let list_of = |field: &str, is: fn(&Value) -> bool| {
        item.get(field).and_then(Value::as_array).is_some_and(|list| list.iter().all(is))
    };
    let keyed_our_way = list_of("correct", Value::is_number)
        || (declared && item.get("correct").is_some_and(Value::is_number));
    item.get("prompt").is_some_and(Value::is_string) && list_of("options", Value::is_string) && keyed_our_way
}

fn id_as_text(object: &mut Object) {
    if let Some(id) = object.get_mut("id").filter(|id| id.is_number()) {
        *id = id.to_string().into();
    }
}

/// Without `trusted`, the file only resembles ours, so its keys must still be shown to count from 0.
fn ours(mut item: Object, trusted: bool) -> Draft {
    id_as_text(&mut item);
    if let Some(key) = item.get_mut("correct").filter(|key| key.is_number()) {
        *key = Value::Array(vec![key.take()]);
    }
    let id = item.get("id").map(words_of).unwrap_or_default();
    match serde_path_to_error::deserialize::<_, Question>(Value::Object(item)) {
        Ok(question) if trusted => Draft { question, ..Draft::default() },
        Ok(question) => {
            let key: Vec<String> = question.correct.iter().map(|position| format!("#{position}")).collect();
            Draft { written_key: Some(key.join(",")), question, ..Draft::default() }
        }
        Err(cause) => Draft {
            question: Question { id, ..Question::default() },
            fault: Some(("bad-field", format!("field {cause}"))),
            ..Draft::default()
        },
    }
}

/// The text of a value; of a set of translations, the English.
fn words_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) if html::is_document(text.trim()) => html::to_markdown(text),
        Value::String(text) => text.trim().to_owned(),
        Value::Array(parts) => parts.iter().map(words_of).collect::<Vec<_>>().join("\n"),
        Value::Object(fields) => {
            let named = [
                "en",
                "text",
                "option",
                "answer",
                "answertext",
                "optiontext",
                "content",
                "choice",
                "value",
                "label",
                "title",
                "url",
            ]
            .iter()
            .find_map(|name| field(fields, name));
            named
                .or_else(|| fields.values().find(|value| value.is_string()))
                .map(words_of)
                .unwrap_or_default()
        }
        other => other.to_string(),
    }
}

fn field<'a>(object: &'a Object, folded: &str) -> Option<&'a Value> {
    object.iter().find(|(name, _)| names::fold(name) == folded).map(|(_, value)| value)
}

fn list_of(value: &Value) -> Vec<String> {
    let texts =
        value.as_array().map_or_else(|| vec![words_of(value)], |list| list.iter().map(words_of).collect());
    texts.into_iter().filter(|text| !text.is_empty()).collect()
}

fn foreign(mut item: Object) -> Draft {
    let mut named: Vec<(Role, usize, String)> = item
        .keys()
        .filter_map(|name| names::role(&names::fold(name)).map(|(role, rank)| (role, rank, name.clone())))
        .collect();
    named.sort_by_key(|(_, rank, _)| *rank);
    // Fields such as "option1" or "a" to "d" hold one option each.
    let is_option = |name: &&String| {
        names::labelled(&names::fold(name)).is_some_and(|(stem, _)| names::is_option_stem(stem))
    };
    let separate: Vec<String> = item.keys().filter(is_option).cloned().collect();
    let spread = (separate.len() > 1 && !named.iter().any(|(role, ..)| *role == Role::Options))
        .then(|| Value::Object(separate.iter().filter_map(|name| item.shift_remove_entry(name)).collect()));
    let mut take = |wanted: Role| {
        named
            .iter()
            .filter(|(role, ..)| *role == wanted)
            .find_map(|(.., name)| item.shift_remove(name).filter(|value| !value.is_null()))
    };
    let listed = spread.or_else(|| take(Role::Options));
    // Beside "options", "answers" is the key.
    let key = take(Role::Key).or_else(|| take(Role::Options));
    let wrong = take(Role::Wrong);
    let references = take(Role::Reference).as_ref().map(list_of).unwrap_or_default();
    let mut text = |role| take(role).as_ref().map(words_of).filter(|text| !text.is_empty());
    let question = Question {
        id: text(Role::Id).unwrap_or_default(),
        prompt: text(Role::Prompt).unwrap_or_default(),
        explanation: text(Role::Explanation),
        domain: text(Role::Domain),
        competency: text(Role::Competency),
        objective: text(Role::Objective),
        difficulty: text(Role::Difficulty),
        kind: text(Role::Kind).and_then(|kind| names::single_only(&kind)),
        references,
        ..Question::default()
    };
    let mut draft =
        Draft { fault: text(Role::Picture).map(|_| html::picture_fault()), question, ..Draft::default() };
    match (listed, &key, wrong) {
        (Some(listed), ..) => read_options(&listed, key.as_ref(), &mut draft),
        (None, Some(right), Some(wrong)) => {
            super::table::right_then_wrong(list_of(right), list_of(&wrong), &mut draft.question)
        }
        _ => {}
    }
    draft.question.revisions = item.shift_remove("revisions").as_ref().map(list_of).unwrap_or_default();
    // The rest is kept, unless it would pass for one of our own fields on the way back in.
    const OURS: &str = "id domain competency objective difficulty type change family prompt options correct explanation reasons references byRevision shuffle";
    item.retain(|name, _| !OURS.split(' ').any(|ours| ours == name));
    draft.question.extra = item;
    draft
}

fn is_ticked(value: &Value) -> bool {
    names::tick(&words_of(value)) == Some(true)
}

fn read_options(listed: &Value, key: Option<&Value>, draft: &mut Draft) {
    let entries: Vec<(Option<String>, &Value)> = match listed {
        Value::Array(list) => {
            let label = |option: &Value| {
                ["id", "key", "letter", "label"]
                    .iter()
                    .find_map(|name| field(option.as_object()?, name))
                    .map(words_of)
            };
            list.iter().map(|option| (label(option), option)).collect()
        }
        Value::Object(map) => map.iter().map(|(label, option)| (Some(label.clone()), option)).collect(),
        _ => return,
    };
    let inner = |option: &Value, names: &[&str]| {
        names.iter().find_map(|name| field(option.as_object()?, name)).cloned()
    };
    let question = &mut draft.question;
    question.options = entries.iter().map(|(_, option)| words_of(option)).collect();
    strip_letters(&mut question.options);
    question.reasons = entries
        .iter()
        .map(|(_, option)| {
            inner(option, &["explanation", "rationale", "reason", "feedback"])
                .as_ref()
                .map(words_of)
                .unwrap_or_default()
        })
        .collect();
    if question.reasons.iter().all(String::is_empty) {
        question.reasons.clear();
    }
    let ticked = |at: &usize| {
        let (label, option) = &entries[*at];
        let beside = match key {
            Some(Value::Array(marks)) if marks.len() == entries.len() => {
                marks.get(*at).filter(|mark| mark.is_boolean()).cloned()
            }
            Some(Value::Object(marks)) => label
                .as_ref()
                .and_then(|label| marks.get(label).or(marks.get(&format!("{label}_correct"))))
                .cloned(),
            _ => None,
        };
        beside
            .or_else(|| inner(option, &["correct", "iscorrect", "isanswer", "right", "isright"]))
            .is_some_and(|mark| is_ticked(&mark))
    };
    question.correct = (0..entries.len()).filter(ticked).collect();
    let written = key.filter(|_| question.correct.is_empty()).map(list_of).unwrap_or_default();
    // Options that carry their own labels settle what a key means.
    let by_label: Option<Vec<usize>> = written
        .iter()
        .map(|key| {
            entries
                .iter()
                .position(|(label, _)| label.as_ref().is_some_and(|label| label.eq_ignore_ascii_case(key)))
        })
        .collect();
    match by_label {
        Some(positions) => {
            question.correct.extend(positions);
            draft.written_key = Some(String::new());
        }
        None => draft.written_key = Some(written.join("\n")),
    }
}

/// Removes "A. ", "B. " and so on when every option starts with its own letter.
fn strip_letters(options: &mut [String]) {
    let lettered = |(at, option): (usize, &String)| {
        option.chars().next().and_then(letter_position) == Some(at)
            && [". ", ") ", ": "].iter().any(|mark| option[1..].starts_with(mark))
    };
    if options.iter().enumerate().all(lettered) {
        options.iter_mut().for_each(|option| *option = option[3..].trim().to_owned());
    }
}
