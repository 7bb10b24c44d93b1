//! The catalogue of differences between revisions, read from `banks/changes.json`.

use super::{
    sources::Sources,
    syllabus::{Syllabus, Titled},
};
use crate::text::{self, Doc, Line, Span, search::Query};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Relevance {
    High,
    Medium,
    Low,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum ChangeKind {
    Added,
    Changed,
    Deprecated,
    Removed,
}

#[derive(Debug, Deserialize)]
pub struct Catalogue {
    pub changes: Vec<Change>,
    pub myths: Vec<Myth>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Change {
    pub id: String,
    pub title: String,
    pub area: String,
    pub domain: String,
    pub topic: String,
    pub relevance: Relevance,
    pub kind: ChangeKind,
    /// Its place among the changes to learn first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub learn_first: Option<usize>,
    pub answers: BTreeMap<String, String>,
    pub why: String,
    pub references: BTreeMap<String, Vec<String>>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub wire: BTreeMap<String, String>,
}

/// Something wrongly believed to have changed.
#[derive(Debug, Deserialize)]
pub struct Myth {
    pub belief: String,
    pub truth: String,
    pub references: BTreeMap<String, Vec<String>>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", default)]
#[cfg_attr(test, ts(optional_fields))]
pub struct ChangeQuery {
    pub words: Option<String>,
    pub area: Option<String>,
    pub domain: Option<String>,
    pub relevance: Option<Relevance>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ChangeView {
    pub id: String,
    pub title: String,
    pub area: String,
    pub relevance: Relevance,
    pub kind: ChangeKind,
    pub learn_first: Option<usize>,
    pub why: Doc,
    /// Oldest revision first.
    pub sides: Vec<Side>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Side {
    pub revision: String,
    pub answer: Doc,
    pub references: Vec<Span>,
    pub wire: Vec<WireLine>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct WireLine {
    pub spans: Line,
    /// It is the part to look at.
    pub marked: bool,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct MythView {
    pub belief: Doc,
    pub truth: Doc,
    pub references: Vec<Span>,
}

impl Catalogue {
    pub fn get(&self, id: &str) -> Option<&Change> {
        self.changes.iter().find(|change| change.id == id)
    }

    /// The ones to learn first, in their order, then the rest by relevance.
    pub fn search(&self, query: &ChangeQuery, syllabus: &Syllabus) -> Vec<&Change> {
        let mut found: Vec<&Change> =
            self.changes.iter().filter(|change| change.matches(query, syllabus)).collect();
        found.sort_by_key(|change| (change.learn_first.unwrap_or(usize::MAX), change.relevance));
        found
    }

    /// Myths have no area, domain or relevance, so any such filter leaves none.
    pub fn myths(&self, query: &ChangeQuery, sources: &Sources) -> Vec<MythView> {
        let unfiltered = query.area.is_none() && query.domain.is_none() && query.relevance.is_none();
        let matches = |myth: &&Myth| {
            unfiltered
                && query
                    .words
                    .as_ref()
                    .is_none_or(|words| Query::new(words).matches(&format!("{} {}", myth.belief, myth.truth)))
        };
        let view = |myth: &Myth| {
            let mut references = references(myth.references.values().flatten(), sources);
            references.dedup();
            MythView {
                belief: text::parse_short(&myth.belief),
                truth: text::parse_short(&myth.truth),
                references,
            }
        };
        self.myths.iter().filter(matches).map(view).collect()
    }

    pub fn areas(&self) -> Vec<String> {
        let mut areas: Vec<String> = self.changes.iter().map(|change| change.area.clone()).collect();
        areas.sort();
        areas.dedup();
        areas
    }
}

fn references<'a>(targets: impl Iterator<Item = &'a String>, sources: &Sources) -> Vec<Span> {
    targets.map(|target| sources.link(target)).collect()
}

impl Change {
    pub fn titled(&self) -> Titled {
        Titled { id: self.id.clone(), title: self.title.clone() }
    }

    /// It is also found by its chapter's title, so that "OAuth" finds every change to signing in.
    fn matches(&self, query: &ChangeQuery, syllabus: &Syllabus) -> bool {
        let text = || {
            [&self.id, &self.title, &self.area, &self.why]
                .into_iter()
                .chain(self.answers.values())
                .chain(syllabus.chapter_of(&self.topic).map(|chapter| &chapter.title))
                .cloned()
                .collect::<Vec<_>>()
                .join(" ")
        };
        query.area.as_ref().is_none_or(|area| *area == self.area)
            && query.domain.as_ref().is_none_or(|domain| *domain == self.domain)
            && query.relevance.is_none_or(|relevance| relevance == self.relevance)
            && query.words.as_ref().is_none_or(|words| Query::new(words).matches(&text()))
    }

    /// Without its messages.
    pub fn view(&self, sources: &Sources) -> ChangeView {
        let side = |(revision, answer): (&String, &String)| Side {
            revision: revision.clone(),
            answer: text::parse_short(answer),
            references: references(self.references.get(revision).into_iter().flatten(), sources),
            wire: Vec::new(),
        };
        let Self { id, title, area, relevance, kind, learn_first, .. } = self;
        ChangeView {
            id: id.clone(),
            title: title.clone(),
            area: area.clone(),
            relevance: *relevance,
            kind: *kind,
            learn_first: *learn_first,
            why: text::parse_short(&self.why),
            sides: self.answers.iter().map(side).collect(),
        }
    }

    /// Its messages under a revision, with the lines that differ marked.
    pub fn wire_lines(&self, revision: &str) -> Vec<WireLine> {
        let Some(own) = self.wire.get(revision) else { return Vec::new() };
        // A comma that only makes room for the next field is no difference.
        fn bare(wire: &str) -> Vec<&str> {
            wire.lines().map(|line| line.trim_end_matches(',')).collect()
        }
        let mut lines: Vec<WireLine> =
            text::highlight("http", own).into_iter().map(|spans| WireLine { spans, marked: false }).collect();
        for (_, other) in self.wire.iter().filter(|(other, _)| *other != revision) {
            let edits = similar::capture_diff_slices(similar::Algorithm::Patience, &bare(own), &bare(other));
            for at in edits
                .iter()
                .filter(|edit| edit.tag() != similar::DiffTag::Equal)
                .flat_map(|edit| edit.old_range())
            {
                if let Some(line) = lines.get_mut(at) {
                    line.marked = !line.spans.is_empty() && !text::line_text(&line.spans).is_empty();
                }
            }
        }
        lines
    }
}
