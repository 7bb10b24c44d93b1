//! What an import would do, shown before anything is stored.

use super::{Reading, editions::Edition};
use crate::{
    Result,
    exam::draw::Traits,
    import::{ImportOptions, Parsed, Skipped},
    report::question::Explained,
};
use serde::Serialize;
use std::{collections::BTreeMap, path::PathBuf};

const PAGE: usize = 50;
/// A file may have far more topics or notes than a screen can use.
const MOST_LISTED: usize = 200;

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Previewed {
    pub place: String,
    pub question: Explained,
}

/// A stretch of the file's items: all that are skipped come before the first question.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PreviewPage {
    pub skipped: Vec<Skipped>,
    pub questions: Vec<Previewed>,
    pub size: usize,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Preview {
    pub id: String,
    pub title: String,
    pub questions: usize,
    pub skipped: usize,
    pub first_page: PreviewPage,
    pub notes: Vec<String>,
    /// What the user has stated, now or for the bank that this updates.
    pub stated: ImportOptions,
    /// Whether it has questions whose revision is left to the user.
    pub asks_revision: bool,
    pub joined: bool,
    /// Why it cannot join full exams.
    pub bar_to_joining: Option<&'static str>,
    /// Those that are not domains of the exam, with their counts.
    pub topics: BTreeMap<String, usize>,
    /// The title of the bank that has this id already.
    pub existing: Option<String>,
    /// Set when it may be another bank all the same, so that the user must choose: an id that no bank has.
    pub free_id: Option<String>,
}

impl Reading<'_> {
    fn page_of(&self, parsed: &Parsed, skip: usize) -> Result<PreviewPage> {
        let skipped: Vec<Skipped> = parsed.skipped.iter().skip(skip).take(PAGE).cloned().collect();
        let revision = self.revision(None)?;
        let questions = (parsed.bank.questions.iter().zip(&parsed.places))
            .skip(skip.saturating_sub(parsed.skipped.len()))
            .take(PAGE - skipped.len())
            .map(|(question, place)| {
                Ok(Previewed { place: place.clone(), question: self.explain(question, &revision)? })
            });
        Ok(PreviewPage { questions: questions.collect::<Result<_>>()?, skipped, size: PAGE })
    }

    fn free_id(&self, taken: &str) -> Result<String> {
        let banks = self.store.all_banks()?;
        let mut ids = (2..).map(|number| format!("{taken}-{number}"));
        Ok(ids.find(|id| banks.iter().all(|bank| bank.header.id != *id)).expect("the numbers never run out"))
    }

    fn own_topics(&self, parsed: &Parsed) -> BTreeMap<String, usize> {
        let mut topics = BTreeMap::new();
        for topic in parsed.bank.questions.iter().filter_map(|question| question.domain.as_ref()) {
            let has_room = topics.len() < MOST_LISTED || topics.contains_key(topic);
            if has_room && self.content.blueprint.domain(topic).is_none() {
                *topics.entry(topic.clone()).or_default() += 1;
            }
        }
        topics
    }

    pub(super) fn preview_page(
        &self,
        path: PathBuf,
        options: ImportOptions,
        skip: usize,
    ) -> Result<PreviewPage> {
        self.monitor.reset();
        self.page_of(&self.parse(&path, &options)?.0, skip)
    }

    pub(super) fn preview_import(&self, path: PathBuf, options: ImportOptions) -> Result<Preview> {
        self.monitor.reset();
        let (parsed, stated) = self.parse(&path, &options)?;
        let parsed = parsed.usable(&path)?;
        let (header, questions) = (&parsed.bank.header, &parsed.bank.questions);
        let existing = self.store.find_bank(&header.id)?;
        let mut free_id = None;
        if let Some(bank) = &existing {
            let members = self.store.members(bank.key)?;
            if Self::is_in_doubt(
                bank,
                &parsed,
                &options,
                &self.predecessors(&members, &Edition::of(&parsed))?,
            ) {
                free_id = Some(self.free_id(&header.id)?);
            }
        }
        Ok(Preview {
            id: header.id.clone(),
            title: header.title.clone(),
            questions: questions.len(),
            skipped: parsed.skipped.len(),
            first_page: self.page_of(&parsed, 0)?,
            notes: parsed.notes.iter().take(MOST_LISTED).cloned().collect(),
            asks_revision: stated.revision.is_some()
                || questions.iter().any(|question| question.revisions.is_empty()),
            stated,
            joined: existing.as_ref().is_some_and(|bank| bank.joined),
            bar_to_joining: self.bars_joining(questions.iter().map(Traits::of)),
            topics: self.own_topics(&parsed),
            existing: existing.map(|bank| bank.title().to_owned()),
            free_id,
        })
    }
}
