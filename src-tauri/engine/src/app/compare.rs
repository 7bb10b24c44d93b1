//! The two revisions side by side.

use super::{Reading, questions::Found};
use crate::{
    Error, Result,
    content::{
        changes::{Change, ChangeQuery, ChangeView, MythView},
        syllabus::{Titled, Topic},
        walkthrough::Walkthrough,
    },
    error::Kind,
    store::pools::Scope,
    study::milestone::Milestone,
};
use serde::Serialize;

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Comparison {
    /// Without their messages, which `change` gives.
    pub changes: Vec<ChangeView>,
    pub total: usize,
    pub myths: Vec<MythView>,
    pub areas: Vec<String>,
    /// Whether the user has said that they know the ones to learn first.
    pub learnt: bool,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ChangeDetail {
    #[serde(flatten)]
    pub change: ChangeView,
    pub questions: Found,
    pub lesson: Option<Titled>,
    pub walkthroughs: Vec<Titled>,
}

impl Reading<'_> {
    pub(super) fn changes(&self, query: &ChangeQuery) -> Result<Vec<Change>> {
        Ok(self.content.catalogue()?.search(query, &self.content.syllabus).into_iter().cloned().collect())
    }

    pub(super) fn compare(&self, query: ChangeQuery) -> Result<Comparison> {
        let (catalogue, sources) = (self.content.catalogue()?, self.content.sources()?);
        let changes = catalogue
            .search(&query, &self.content.syllabus)
            .into_iter()
            .map(|change| change.view(sources))
            .collect();
        let learnt = self.store.milestones()?.contains_key(&Milestone::Changes);
        Ok(Comparison {
            changes,
            total: catalogue.changes.len(),
            myths: catalogue.myths(&query, sources),
            areas: catalogue.areas(),
            learnt,
        })
    }

    pub(super) fn change(&self, id: String) -> Result<ChangeDetail> {
        let change = self.content.catalogue()?.get(&id).ok_or_else(|| Error::missing(Kind::Change, &id))?;
        let (reserve, pool) = (self.reserve()?, self.pool(Scope::BuiltIn, &self.revision(None)?)?);
        let own = pool
            .iter()
            .filter(|candidate| !candidate.retired && candidate.traits.change.as_ref() == Some(&id));
        let mut view = change.view(self.content.sources()?);
        view.sides.iter_mut().for_each(|side| side.wire = change.wire_lines(&side.revision));
        let showing = self.content.walkthroughs()?.iter().filter(|each| each.changes.contains(&id));
        Ok(ChangeDetail {
            change: view,
            lesson: self.content.syllabus.get(&change.topic).map(Topic::titled),
            walkthroughs: showing.map(Walkthrough::titled).collect(),
            questions: self.listing(own, |candidate| reserve.holds(candidate), 0)?,
        })
    }
}
