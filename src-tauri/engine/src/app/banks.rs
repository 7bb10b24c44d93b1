//! Listing, checking, changing and removing banks.

use super::{Reading, Writing, settings::check_name};
use crate::{
    Error, Result,
    bank::{Bank, BankKind, Header, Level, check::Problem},
    exam::draw::Traits,
    store::{banks::BankRow, pools::Scope},
    text::words::slug,
};
use serde::{Deserialize, Serialize};
use std::{borrow::Borrow, collections::BTreeMap};

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct BankView {
    pub id: String,
    /// With the id added, where another bank has the same.
    pub title: String,
    pub kind: BankKind,
    pub questions: usize,
    pub built_in: bool,
    pub enabled: bool,
    pub joined: bool,
    /// How many questions list each revision.
    pub revisions: BTreeMap<String, usize>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", default)]
#[cfg_attr(test, ts(optional_fields))]
pub struct BankChange {
    pub title: Option<String>,
    pub enabled: Option<bool>,
    /// Whether full exams draw from it.
    pub joined: Option<bool>,
}

/// An export is a copy rather than a showing, so it makes no question seen.
pub struct BankExport {
    pub bank: Bank,
    pub warning: Option<String>,
}

impl Reading<'_> {
    pub(super) fn banks(&self) -> Result<Vec<BankView>> {
        let banks = self.store.banks()?;
        let title = |bank: &BankRow| {
            let is_shared = banks.iter().any(|other| other.key != bank.key && other.title() == bank.title());
            if is_shared && !bank.built_in && slug(bank.title()) != bank.header.id {
                format!("{} ({})", bank.title(), bank.header.id)
            } else {
                bank.title().to_owned()
            }
        };
        let view = |bank: &BankRow| BankView {
            title: title(bank),
            id: bank.header.id.clone(),
            kind: bank.header.kind,
            questions: bank.questions,
            built_in: bank.built_in,
            enabled: bank.enabled,
            joined: bank.joined,
            revisions: bank.by_revision.clone(),
        };
        Ok(banks.iter().map(view).collect())
    }

    /// Why no full exam could use any of these questions.
    pub(super) fn bars_joining(
        &self,
        questions: impl Iterator<Item = impl Borrow<Traits>>,
    ) -> Option<&'static str> {
        const REASONS: [&str; 3] = [
            "it states no revision that the exam has",
            "none of its questions is in a domain of the exam",
            "its questions are all deep ones",
        ];
        let revisions = self.content.revisions.ids();
        let first_unmet = |traits: &Traits| {
            let met = [
                revisions.iter().any(|revision| traits.revisions.contains(revision)),
                traits.domain.as_ref().is_some_and(|domain| self.content.blueprint.domain(domain).is_some()),
                traits.level == Level::Core,
            ];
            met.iter().position(|is_met| !is_met)
        };
        let furthest = questions
            .map(|traits| first_unmet(traits.borrow()))
            .try_fold(0, |most, unmet| Some(most.max(unmet?)));
        furthest.map(|unmet| REASONS[unmet])
    }

    /// With the user's corrections.
    pub(super) fn export_bank(&self, id: &str) -> Result<BankExport> {
        let bank = self.store.bank(id)?;
        let (title, questions) = (bank.title().to_owned(), self.store.bank_questions(bank.key)?);
        let warning = "It holds every correct answer, also of unseen questions. Reading it makes your readiness look better than it is.";
        Ok(BankExport {
            warning: bank.built_in.then(|| warning.to_owned()),
            bank: Bank { header: Header { title, ..bank.header }, questions },
        })
    }

    pub(super) fn check_bank(&self, id: String) -> Result<Vec<Problem>> {
        Ok(self.content.review(&self.export_bank(&id)?.bank))
    }

    fn imported_bank(&self, id: &str) -> Result<BankRow> {
        let bank = self.store.bank(id)?;
        if bank.built_in {
            return Err(Error::refused(format!(
                "\"{}\" is built in, so it cannot be changed or removed.",
                bank.title()
            )));
        }
        Ok(bank)
    }
}

impl Writing<'_> {
    pub(super) fn change_bank(&self, id: String, change: BankChange) -> Result<()> {
        let mut bank = self.imported_bank(&id)?;
        if change.joined == Some(true) {
            let questions = self.store.studied(&Scope::Bank(bank.key), &self.revision(None)?)?;
            let live =
                questions.iter().filter(|question| !question.retired).map(|question| &*question.traits);
            let is_disabled = !change.enabled.unwrap_or(bank.enabled);
            if let Some(reason) = self.bars_joining(live).or(is_disabled.then_some("it is disabled")) {
                return Err(Error::refused(format!(
                    "\"{}\" cannot join full exams: {reason}.",
                    bank.title()
                )));
            }
        }
        if let Some(title) = change.title {
            check_name(&title)?;
            bank.renamed = Some(title.trim().to_owned()).filter(|title| !title.is_empty());
        }
        bank.enabled = change.enabled.unwrap_or(bank.enabled);
        bank.joined = change.joined.unwrap_or(bank.joined);
        self.store.update_bank(&bank)
    }

    /// Past results stay whole.
    pub(super) fn remove_bank(&self, id: String) -> Result<()> {
        self.store.remove_bank(self.imported_bank(&id)?.key)
    }
}
