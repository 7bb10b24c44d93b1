//! Stepping through an exchange.

use super::Reading;
use crate::{
    Error, Result,
    content::{
        changes::WireLine,
        syllabus::{Titled, Topic},
        walkthrough::{Exchange, Move, Walkthrough},
    },
    error::Kind,
    text::{self, Doc},
};
use serde::Serialize;

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WalkthroughEntry {
    pub id: String,
    pub title: String,
    pub summary: Doc,
    pub topic: String,
    pub revisions: Vec<String>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WalkthroughView {
    #[serde(flatten)]
    pub entry: WalkthroughEntry,
    pub lessons: Vec<Titled>,
    /// Oldest revision first.
    pub sides: Vec<ExchangeView>,
    /// The steps of the oldest side and of the newest that do the same job, by their places.
    pub pairs: Vec<[Option<usize>; 2]>,
    pub next: Option<Titled>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ExchangeView {
    pub revision: String,
    pub recorded: bool,
    pub steps: Vec<MoveView>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MoveView {
    pub from: String,
    pub to: String,
    pub label: String,
    pub note: Doc,
    pub wire: Vec<WireLine>,
}

/// One revision's exchange, with its messages as data.
#[derive(Debug, Clone, Serialize)]
pub struct Transcript {
    pub id: String,
    pub title: String,
    pub revision: String,
    #[serde(flatten)]
    pub exchange: Exchange,
}

fn entry(walkthrough: &Walkthrough) -> WalkthroughEntry {
    WalkthroughEntry {
        id: walkthrough.id.clone(),
        title: walkthrough.title.clone(),
        summary: text::parse_short(&walkthrough.summary),
        topic: walkthrough.topics.first().cloned().unwrap_or_default(),
        revisions: walkthrough.revisions.keys().cloned().collect(),
    }
}

impl Reading<'_> {
    pub(super) fn walkthroughs(&self) -> Result<Vec<WalkthroughEntry>> {
        Ok(self.content.walkthroughs()?.iter().map(entry).collect())
    }

    fn find_walkthrough(&self, id: &str) -> Result<&Walkthrough> {
        self.content
            .walkthroughs()?
            .iter()
            .find(|each| each.id == id)
            .ok_or_else(|| Error::missing(Kind::Walkthrough, id))
    }

    pub(super) fn walkthrough(&self, id: String) -> Result<WalkthroughView> {
        let walkthrough = self.find_walkthrough(&id)?;
        let step = |step: &Move| MoveView {
            from: step.from.clone(),
            to: step.to.clone(),
            label: step.label.clone(),
            note: text::parse(&step.note),
            wire: step.wire(),
        };
        let side = |(revision, exchange): (&String, &Exchange)| ExchangeView {
            revision: revision.clone(),
            recorded: exchange.recorded,
            steps: exchange.steps.iter().map(step).collect(),
        };
        Ok(WalkthroughView {
            entry: entry(walkthrough),
            lessons: walkthrough
                .topics
                .iter()
                .filter_map(|id| self.content.syllabus.get(id))
                .map(Topic::titled)
                .collect(),
            sides: walkthrough.revisions.iter().map(side).collect(),
            pairs: walkthrough.pairs(),
            next: self
                .content
                .walkthroughs()?
                .iter()
                .skip_while(|each| each.id != id)
                .nth(1)
                .map(Walkthrough::titled),
        })
    }

    pub(super) fn transcript(&self, id: &str, revision: Option<&str>) -> Result<Transcript> {
        let (walkthrough, revision) = (self.find_walkthrough(id)?, self.revision(revision)?);
        let exchange = walkthrough
            .revisions
            .get(&revision)
            .ok_or_else(|| Error::missing(Kind::Walkthrough, id))?
            .clone();
        Ok(Transcript { id: id.to_owned(), title: walkthrough.title.clone(), revision, exchange })
    }
}
