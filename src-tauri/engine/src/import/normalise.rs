//! The step that every reader shares: settle the keys, tidy each item, and keep the usable ones.

use super::{Draft, Drafts, Importer, Parsed, Skipped, html, keys};
use crate::{
    Result,
    bank::{
        Bank, FORMAT_VERSION, Question,
        check::{self, Fault},
        identity::content_id,
    },
    text::words::{excerpt, slug},
};
use foldhash::{HashMap, HashMapExt};
use rayon::prelude::*;

/// `file` is its name within a folder.
pub fn normalise(mut drafts: Drafts, importer: &Importer, file: Option<&str>) -> Result<Parsed> {
    let Importer { content, options, monitor } = importer;
    drafts.items.iter_mut().for_each(offer_true_and_false);
    keys::settle(&mut drafts, options, file)?;
    let mut header = drafts.header;
    header.format_version = Some(FORMAT_VERSION);
    if header.revisions.is_empty() {
        header.revisions.extend(options.revision.clone());
    }
    let known = content.revisions.ids();
    let mut domains: HashMap<String, String> = HashMap::new();
    let total = drafts.items.len();
    let checked: Vec<_> =
        drafts.items.par_iter_mut().map(|draft| check(draft, &header.revisions, &known)).collect();
    let mut taken: HashMap<String, (String, usize)> = HashMap::with_capacity(total);
    let (mut places, mut skipped) = (Vec::with_capacity(total), drafts.left_out);
    let keep = |(at, (draft, (named, mut faults))): (usize, (Draft, (bool, Vec<Fault>)))| {
        let Draft { place, mut question, part, .. } = draft;
        monitor.advance(at, total)?;
        question.domain =
            question.domain.take().filter(|topic| !topic.trim().is_empty()).map(|topic| {
                domains.entry(topic).or_insert_with_key(|topic| domain_of(topic, importer)).clone()
            });
        if named && taken.get(&question.id).is_some_and(|(_, earlier)| *earlier != part) {
            question.id = format!("{}#{}", part + 1, question.id);
        }
        if let Some((first, _)) = taken.get(&question.id) {
            let what = if named {
                format!("its id \"{}\" is already used", question.id)
            } else {
                "it repeats the question".to_owned()
            };
            faults.push(("duplicate-id", format!("{what} at {first}")));
        }
        if faults.is_empty() {
            question.kind = Some(question.kind_of_key());
            taken.insert(question.id.clone(), (place.clone(), part));
            places.push(place);
            Ok(Some(question))
        } else {
            let label = excerpt(if named { &question.id } else { &question.prompt }, 40);
            if named {
                taken.entry(question.id.clone()).or_insert_with(|| (place.clone(), part));
            }
            let place = if label.is_empty() { place } else { format!("{place} ({label})") };
            skipped.push(Skipped { id: Some(question.id), ..Skipped::new(place, faults) });
            Ok(None)
        }
    };
    // Collected straight from the drafts, the questions take over their memory.
    let questions = drafts
        .items
        .into_iter()
        .zip(checked)
        .enumerate()
        .map(keep)
        .filter_map(Result::transpose)
        .collect::<Result<_>>()?;
    let (notes, columns) = (drafts.notes, drafts.columns);
    Ok(Parsed { bank: Bank { header, questions }, places, skipped, notes, columns, ..Parsed::default() })
}

/// Completes an item as far as it can be alone. Tells whether it has an id of its own, and its faults.
fn check(draft: &mut Draft, revisions: &[String], known_revisions: &[String]) -> (bool, Vec<Fault>) {
    let question = &mut draft.question;
    if draft.has_gaps {
        close_gaps(question);
    }
    if question.revisions.is_empty() {
        question.revisions = revisions.to_vec();
    }
    let is_named = !question.id.trim().is_empty();
    if !is_named {
        question.id = content_id(question);
    }
    let mut faults = match draft.fault.take().or_else(|| picture(question)) {
        Some(fault) => vec![fault],
        None => check::faults(question, known_revisions),
    };
    if faults.is_empty() && !draft.is_exact {
        faults.extend(keys::miscount(question));
    }
    (is_named, faults)
}

/// A statement whose answer is "true" or "false" needs no options written out.
fn offer_true_and_false(draft: &mut Draft) {
    if draft.question.options.iter().all(String::is_empty)
        && let [key] = &draft.written_keys[..]
        && let Some(is_true) = super::names::truth(key)
    {
        draft.question.options = vec!["True".to_owned(), "False".to_owned()];
        draft.question.correct = vec![usize::from(!is_true)];
        draft.question.reasons.clear();
        draft.written_keys.clear();
    }
}

/// The user's mapping, else the exam's domain of that name, else the topic as written.
fn domain_of(topic: &str, importer: &Importer) -> String {
    let mapped = importer
        .options
        .domains
        .as_ref()
        .and_then(|domains| domains.get(topic))
        .map_or(topic, String::as_str);
    importer.content.blueprint.domain(&slug(mapped)).map_or(mapped, |domain| &domain.id).to_owned()
}

/// Drops empty option cells, once the key has been read against the columns as they stood.
fn close_gaps(question: &mut Question) {
    for gap in (0..question.options.len()).rev() {
        if question.options[gap].is_empty() && !question.correct.contains(&gap) {
            question.options.remove(gap);
            if gap < question.reasons.len() {
                question.reasons.remove(gap);
            }
            question.correct.iter_mut().filter(|key| **key > gap).for_each(|key| *key -= 1);
        }
    }
}

fn picture(question: &Question) -> Option<Fault> {
    let shown = question.options.iter().chain([&question.prompt]).any(|text| html::has_picture(text));
    shown.then(html::picture_fault)
}
