//! Importing: read the files with what was stated for them before, then commit them whole.

use super::{
    Reading, Writing,
    banks::BankChange,
    editions::{Changes, Edition},
};
use crate::{
    Code, Error, Result,
    bank::check::Problem,
    import::{self, ImportOptions, Importer, KeyStyle, Need, Parsed, Skipped},
    store::banks::{BankRow, Member},
};
use serde::Serialize;
use std::path::{Path, PathBuf};

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Imported {
    pub id: String,
    #[serde(flatten)]
    pub changes: Changes,
    pub skipped: Vec<Skipped>,
    pub notes: Vec<String>,
    /// What was stated for the bank, now or before, and holds for its next update.
    #[serde(skip)]
    pub stated: ImportOptions,
    /// Corrections that do not fit the new edition.
    pub conflicts: Vec<String>,
}

impl Reading<'_> {
    fn importer<'a>(&'a self, options: &'a ImportOptions) -> Importer<'a> {
        Importer { content: &self.content, options, monitor: &self.monitor }
    }

    /// Reads with what was stated for the bank that the file would update. Also gives what to remember.
    pub(super) fn parse(&self, path: &Path, options: &ImportOptions) -> Result<(Parsed, ImportOptions)> {
        let recall =
            |id: &str| Ok::<_, Error>(self.store.find_bank(id)?.map(|bank| options.over(bank.choices)));
        let read = |options: &ImportOptions| self.importer(options).read_path(path);
        let fresh = options.over(ImportOptions::default());
        let likely_id = options.id.clone().unwrap_or_else(|| import::id_from_name(path));
        let mut stated = recall(likely_id.trim())?.unwrap_or(fresh.clone());
        let mut parsed = read(&stated);
        // A file may state its own id, which only reading it tells; any style of keys will do for that.
        let id = match &parsed {
            Ok(parsed) => Some(parsed.bank.header.id.clone()),
            Err(error) if matches!(error.need(), Some(Need::Keys { .. })) => {
                let any_style = ImportOptions {
                    keys: Some(KeyStyle::FromZero),
                    keys_are_recalled: false,
                    ..stated.clone()
                };
                read(&any_style).ok().map(|parsed| parsed.bank.header.id)
            }
            Err(_) => None,
        };
        let mut settled = id.map_or(Ok(Some(stated.clone())), |id| recall(&id))?.unwrap_or(fresh.clone());
        if parsed.as_ref().is_err_and(|error| error.code() == Code::Unreadable) {
            // The columns that were mapped before may be gone.
            (settled.columns, settled.no_header) = (fresh.columns, fresh.no_header);
        }
        if settled != stated {
            (parsed, stated) = (read(&settled), settled);
        }
        let parsed = parsed?;
        let columns = Some(parsed.columns.clone()).filter(|columns| !columns.is_empty());
        Ok((
            parsed,
            ImportOptions { columns, id: None, join: None, replace: None, ask_again: None, ..stated },
        ))
    }

    /// Whether a file that has a bank's id may be another bank all the same.
    pub(super) fn is_in_doubt(
        bank: &BankRow,
        parsed: &Parsed,
        options: &ImportOptions,
        predecessors: &[Option<&Member>],
    ) -> bool {
        let is_named_alike = options.id.is_none() && bank.header.title == parsed.bank.header.title;
        bank.built_in
            || parsed.id_is_file_name
            || !is_named_alike && predecessors.iter().flatten().all(|member| member.retired)
    }

    pub(super) fn check_file(&self, path: PathBuf, options: ImportOptions) -> Result<Vec<Problem>> {
        self.monitor.reset();
        let (parsed, _) = self.parse(&path, &options)?;
        parsed.problems(&path, &self.content)
    }
}

impl Writing<'_> {
    /// Imports all of the files or none.
    pub(super) fn import(&self, paths: Vec<PathBuf>, options: ImportOptions) -> Result<Vec<Imported>> {
        self.monitor.reset();
        let mut files: Vec<(Parsed, ImportOptions)> = Vec::new();
        for path in &paths {
            let (parsed, stated) = self.parse(path, &options)?;
            let file = (parsed.usable(path)?, stated);
            let id = &file.0.bank.header.id;
            if files.iter().any(|(earlier, _)| earlier.bank.header.id == *id) {
                return Err(Error::refused(format!("an earlier file of this import is also bank \"{id}\". Import them one by one, or their folder as one bank.")).at(path.display()));
            }
            files.push(file);
        }
        let imported = files
            .iter()
            .zip(&paths)
            .map(|((parsed, choices), path)| {
                self.commit(parsed, choices, &options).map_err(|error| error.at(path.display()))
            })
            .collect();
        // Freeing a large bank takes long enough to notice, and nothing waits on it.
        std::thread::spawn(move || drop(files));
        imported
    }

    fn commit(&self, parsed: &Parsed, choices: &ImportOptions, options: &ImportOptions) -> Result<Imported> {
        let id = parsed.bank.header.id.clone();
        let existing = self.store.all_banks()?.into_iter().find(|bank| bank.header.id == id);
        let (edition, members) = (
            Edition::of(parsed),
            existing.as_ref().map_or(Ok(Vec::new()), |bank| self.store.members(bank.key))?,
        );
        let predecessors = self.predecessors(&members, &edition)?;
        match existing.filter(|bank| !bank.removed) {
            Some(bank) if bank.built_in => {
                return Err(Error::refused(format!(
                    "\"{id}\" is the id of a built-in bank. Import it under another id."
                )));
            }
            Some(bank)
                if options.replace != Some(true)
                    && Reading::is_in_doubt(&bank, parsed, options, &predecessors) =>
            {
                let likeness = if parsed.id_is_file_name {
                    "came from a file of the same name"
                } else {
                    "has the same id, but none of these questions"
                };
                let message = format!(
                    "the bank \"{}\" {likeness}. This one may update it, or be another bank.",
                    bank.title()
                );
                return Err(Error::needs(Need::Replace { id }, message));
            }
            _ => {}
        }
        let bank = self.store.save_bank(&parsed.bank.header, choices, false)?;
        let changes = self.save_edition(bank, &edition, &predecessors, &parsed.skipped)?;
        self.change_bank(id.clone(), BankChange { joined: options.join, ..BankChange::default() })?;
        let conflicts = if changes.updated > 0 { self.store.conflicts(bank)? } else { Vec::new() };
        let conflicts = conflicts
            .into_iter()
            .map(|(question, why)| format!("Your correction of {question} no longer fits: {why}."))
            .collect();
        Ok(Imported {
            id,
            changes,
            skipped: parsed.skipped.clone(),
            notes: parsed.notes.clone(),
            stated: choices.clone(),
            conflicts,
        })
    }
}
