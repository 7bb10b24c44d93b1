//! One search over everything that may be shown: the course, the changes, seen questions and notes.

use super::{Context, Writing};
use crate::{
    Result,
    content::{changes::ChangeQuery, course::GLOSSARY_PAGE},
    store::pools::Scope,
    text::{
        self,
        search::{Query, terms},
        words::excerpt,
    },
};
use rayon::prelude::*;
use serde::Serialize;
use std::{cmp::Reverse, collections::HashMap, sync::Arc};

const MOST_PER_KIND: usize = 8;
const PASSAGE_CHARS: usize = 160;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum HitKind {
    Lesson,
    /// Its id is that of the topic that introduces it.
    Term,
    Walkthrough,
    Page,
    Change,
    Question,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Hit {
    pub kind: HitKind,
    pub id: String,
    pub title: String,
    pub passage: String,
}

pub(super) struct Entry {
    kind: HitKind,
    id: String,
    title: String,
    /// The terms of each name that it goes by.
    names: Vec<Vec<String>>,
    text: String,
    terms: Vec<String>,
}

/// The course as plain text, by revision.
pub(super) type Cache = HashMap<String, Arc<[Entry]>>;

fn plain(markdown: &str) -> String {
    text::plain(&text::parse_short(markdown))
}

impl Entry {
    fn new(kind: HitKind, id: &str, title: &str, aliases: &[String], text: String) -> Self {
        let names: Vec<_> = aliases.iter().map(String::as_str).chain([title]).map(terms).collect();
        Self {
            kind,
            id: id.to_owned(),
            title: plain(title),
            terms: [names.concat(), terms(&text)].concat(),
            names,
            text,
        }
    }

    /// The lower, the better: a whole name, part of one, the words side by side, the words anywhere.
    fn closeness(&self, query: &Query) -> usize {
        let length = query.terms().len();
        let named =
            self.names.iter().filter(|name| query.is_in(name)).map(|name| usize::from(name.len() > length));
        named
            .min()
            .unwrap_or_else(|| if self.terms.windows(length).any(|run| query.is_in(run)) { 2 } else { 3 })
    }

    fn uses(&self, query: &Query) -> usize {
        self.terms.iter().filter(|term| query.terms().iter().any(|wanted| term.starts_with(wanted))).count()
    }

    fn hit(&self, query: &Query) -> Hit {
        let sentences = || self.text.lines().flat_map(|line| line.split_inclusive(". "));
        let passage = sentences().find(|sentence| self.kind != HitKind::Term && query.matches(sentence));
        let passage = excerpt(
            &passage.or(self.text.lines().next()).unwrap_or_default().replace(" | ", " · "),
            PASSAGE_CHARS,
        );
        Hit { kind: self.kind, id: self.id.clone(), title: self.title.clone(), passage }
    }
}

impl Context {
    fn entries(&self, revision: &str) -> Result<Arc<[Entry]>> {
        if let Some(known) = self.searchable.borrow().get(revision) {
            return Ok(known.clone());
        }
        let (content, topics): (_, Vec<_>) = (&self.content, self.content.syllabus.topics().collect());
        let lessons = topics.par_iter().map(|topic| {
            Ok(Entry::new(
                HitKind::Lesson,
                &topic.id,
                &topic.title,
                &topic.aliases,
                content.lesson(topic, revision)?.plain(),
            ))
        });
        let mut entries = lessons.collect::<Result<Vec<_>>>()?;
        entries.extend(content.terms(revision)?.map(|term| {
            Entry::new(HitKind::Term, &term.topic, &term.name, &term.spellings, plain(&term.meaning))
        }));
        entries.extend(
            content.walkthroughs()?.iter().map(|each| {
                Entry::new(HitKind::Walkthrough, &each.id, &each.title, &[], plain(&each.summary))
            }),
        );
        let pages = content.pages(revision)?.into_iter().filter(|page| page.id != GLOSSARY_PAGE);
        entries.extend(pages.map(|page| Entry::new(HitKind::Page, &page.id, &page.title, &[], page.plain())));
        Ok(self.searchable.borrow_mut().entry(revision.to_owned()).or_insert(entries.into()).clone())
    }
}

impl Writing<'_> {
    /// The best few of each kind. Without words it finds nothing, and gets ready for the first.
    pub(super) fn search(&self, words: String) -> Result<Vec<Hit>> {
        let (revision, query) = (self.revision(None)?, Query::new(&words));
        let entries = self.entries(&revision)?;
        if query.is_empty() {
            return Ok(Vec::new());
        }
        let mut found: Vec<&Entry> = entries.iter().filter(|entry| query.is_in(&entry.terms)).collect();
        found.sort_by_cached_key(|entry| (entry.kind, entry.closeness(&query), Reverse(entry.uses(&query))));
        let mut kinds: Vec<&[&Entry]> = found.chunk_by(|a, b| a.kind == b.kind).collect();
        kinds.sort_by_key(|kind| kind[0].closeness(&query).max(1));
        let best = kinds.into_iter().flat_map(|kind| kind.iter().take(MOST_PER_KIND));
        let mut hits: Vec<Hit> = best.map(|entry| entry.hit(&query)).collect();
        let changes = self.changes(&ChangeQuery { words: Some(words.clone()), ..ChangeQuery::default() })?;
        hits.extend(changes.into_iter().take(MOST_PER_KIND).map(|change| {
            let passage =
                excerpt(&plain(change.answers.get(&revision).unwrap_or(&change.why)), PASSAGE_CHARS);
            Hit { kind: HitKind::Change, id: change.id, title: change.title, passage }
        }));
        hits.extend(self.question_hits(&words)?);
        Ok(hits)
    }

    /// Those with a note first.
    fn question_hits(&self, words: &str) -> Result<Vec<Hit>> {
        let matches = self.store.studied(&self.with_words(Scope::Seen, words)?, &self.revision(None)?)?;
        let mut found: Vec<_> =
            matches.into_iter().map(|each| (!each.has_note, each.key, each.version)).collect();
        found.sort_unstable();
        let hit = |(_, key, version)| {
            let title =
                excerpt(&text::plain(&text::parse(&self.store.version(version)?.prompt)), PASSAGE_CHARS);
            let passage = excerpt(&self.store.question(key)?.annotations.note, PASSAGE_CHARS);
            Ok(Hit { kind: HitKind::Question, id: key.0.to_string(), title, passage })
        };
        found.into_iter().take(MOST_PER_KIND).map(hit).collect()
    }
}
