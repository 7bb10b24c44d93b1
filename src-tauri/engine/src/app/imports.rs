//! Importing: parse, check, show the plan, then commit it whole.

use super::{App, Changes, banks::BankChange};
use crate::{
    Error, Result,
    bank::{
        check::Problem,
        import::{ImportOptions, Importer, Need, Parsed, Skipped},
    },
    report::question::Explained,
};
use serde::Serialize;
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};
use ts_rs::TS;

const PREVIEWED: usize = 3;
/// A file may have far more skipped items or topics than a screen can use.
const MOST_LISTED: usize = 200;

#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Imported {
    pub id: String,
    #[serde(flatten)]
    pub changes: Changes,
    pub skipped: Vec<Skipped>,
    /// Corrections that do not fit the new edition.
    pub conflicts: Vec<String>,
}

#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Preview {
    pub id: String,
    pub title: String,
    pub questions: usize,
    /// Whether it has questions whose revision is left to the user, and the one that the user gave before.
    pub asks_revision: bool,
    pub revision: Option<String>,
    pub joined: bool,
    pub first: Vec<Explained>,
    pub skipped: Vec<Skipped>,
    pub skipped_count: usize,
    /// Those that are not domains of the exam, with their counts.
    pub topics: BTreeMap<String, usize>,
    /// The title of the bank that has this id already.
    pub existing: Option<String>,
    /// Only the file's name matches that bank, so the user must choose.
    pub must_choose: bool,
}

impl App {
    fn importer<'a>(&'a self, options: &'a ImportOptions) -> Importer<'a> {
        Importer { content: &self.content, options, monitor: &self.monitor }
    }

    /// Also gives the choices to remember: an update keeps the revision and domains stated before.
    fn parse(&self, path: &Path, options: &ImportOptions) -> Result<(Parsed, ImportOptions)> {
        let parsed = self.importer(options).read_path(path)?.usable(path)?;
        let stated = ImportOptions {
            revision: options.revision.clone(),
            domains: options.domains.clone(),
            ..ImportOptions::default()
        };
        let updated = self
            .store
            .find_bank(&parsed.bank.header.id)?
            .filter(|_| !parsed.id_is_file_name || options.replace == Some(true));
        let earlier = updated.map(|bank| bank.choices).unwrap_or_default();
        let mut choices = ImportOptions {
            revision: stated.revision.clone().or(earlier.revision),
            domains: earlier.domains,
            ..ImportOptions::default()
        };
        stated
            .domains
            .iter()
            .for_each(|domains| choices.domains.get_or_insert_default().extend(domains.clone()));
        if choices == stated {
            return Ok((parsed, choices));
        }
        let options = ImportOptions {
            revision: choices.revision.clone(),
            domains: choices.domains.clone(),
            ..options.clone()
        };
        Ok((self.importer(&options).read_path(path)?.usable(path)?, choices))
    }

    fn begin_reading(&self) -> Result<()> {
        self.monitor.reset();
        self.refuse_during_exam()
    }

    pub fn preview_import(&self, path: PathBuf, options: ImportOptions) -> Result<Preview> {
        self.begin_reading()?;
        let (Parsed { bank, mut skipped, id_is_file_name }, choices) = self.parse(&path, &options)?;
        let mut topics: BTreeMap<String, usize> = BTreeMap::new();
        for topic in bank
            .questions
            .iter()
            .filter_map(|question| question.domain.as_ref())
            .filter(|topic| self.content.blueprint.domain(topic).is_none())
        {
            if topics.len() < MOST_LISTED || topics.contains_key(topic) {
                *topics.entry(topic.clone()).or_default() += 1;
            }
        }
        let existing = self.store.find_bank(&bank.header.id)?;
        let (revision, skipped_count) = (self.revision(None)?, skipped.len());
        skipped.truncate(MOST_LISTED);
        Ok(Preview {
            questions: bank.questions.len(),
            asks_revision: choices.revision.is_some()
                || bank.questions.iter().any(|question| question.revisions.is_empty()),
            revision: choices.revision,
            joined: existing.as_ref().is_some_and(|existing| existing.joined),
            first: bank
                .questions
                .iter()
                .take(PREVIEWED)
                .map(|question| self.explain(question, &revision))
                .collect::<Result<_>>()?,
            must_choose: existing.as_ref().is_some_and(|existing| id_is_file_name || existing.built_in),
            existing: existing.map(|existing| existing.title().to_owned()),
            id: bank.header.id,
            title: bank.header.title,
            skipped,
            skipped_count,
            topics,
        })
    }

    pub fn check_file(&self, path: PathBuf, options: ImportOptions) -> Result<Vec<Problem>> {
        self.begin_reading()?;
        self.importer(&options).check(&path)
    }

    /// Imports all of the files or none.
    pub fn import(&self, paths: Vec<PathBuf>, options: ImportOptions) -> Result<Vec<Imported>> {
        self.begin_reading()?;
        let mut files: Vec<(Parsed, ImportOptions)> = Vec::new();
        for path in &paths {
            let file = self.parse(path, &options)?;
            let id = &file.0.bank.header.id;
            if files.iter().any(|(earlier, _)| earlier.bank.header.id == *id) {
                return Err(Error::refused(format!("an earlier file of this import is also bank \"{id}\". Import them one by one, or their folder as one bank.")).at(path.display()));
            }
            files.push(file);
        }
        let imported = self.outside_exam(|| {
            files
                .iter()
                .zip(&paths)
                .map(|((parsed, choices), path)| {
                    self.commit(parsed, choices, &options).map_err(|error| error.at(path.display()))
                })
                .collect()
        });
        // Freeing a large bank takes long enough to notice, and nothing waits on it.
        std::thread::spawn(move || drop(files));
        imported
    }

    fn commit(&self, parsed: &Parsed, choices: &ImportOptions, options: &ImportOptions) -> Result<Imported> {
        let id = parsed.bank.header.id.clone();
        match self.store.find_bank(&id)? {
            Some(bank) if bank.built_in => {
                return Err(Error::refused(format!(
                    "\"{id}\" is the id of a built-in bank. Import it under another id."
                )));
            }
            Some(bank) if parsed.id_is_file_name && options.replace != Some(true) => {
                let message = format!(
                    "the bank \"{}\" came from a file of the same name. This one may update it, or be another bank.",
                    bank.title()
                );
                return Err(Error::needs(Need::Replace { id }, message));
            }
            _ => {}
        }
        let changes = self.store.save_bank(parsed, choices, false, &self.monitor)?;
        self.apply_bank_change(&id, BankChange { joined: options.join, ..BankChange::default() })?;
        let conflicts =
            if changes.updated > 0 { self.store.conflicts(self.store.bank(&id)?.key)? } else { Vec::new() };
        let conflicts = conflicts
            .into_iter()
            .map(|(question, why)| format!("Your correction of {question} no longer fits: {why}."))
            .collect();
        Ok(Imported { id, changes, skipped: parsed.skipped.clone(), conflicts })
    }
}
