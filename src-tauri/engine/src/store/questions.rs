//! Single questions: their versions, what the user has done with them, and pools to draw from.

use super::{
    Store,
    banks::Encoded,
    cards::{self, DUE},
    values::{Json, json},
};
use crate::{
    Error, QuestionKey, Result, VersionId,
    bank::{Question, check, correction::Correction},
    exam::draw::{Candidate, Traits},
    study::review::Horizon,
};
use serde::{Deserialize, Serialize};
use std::{collections::HashMap, sync::Arc};
use ts_rs::TS;

/// The user's own marks on a question.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase", default)]
pub struct Marks {
    pub bookmarked: bool,
    /// "This looks wrong", which keeps it out of draws.
    pub reported: bool,
    pub note: String,
}

pub struct QuestionRow {
    pub bank: String,
    pub source: VersionId,
    pub version: VersionId,
    pub marks: Marks,
    pub corrected: bool,
    /// Why the user's correction does not fit the bank's present version.
    pub conflict: Option<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Scope {
    BuiltIn,
    /// The built-in pool and the banks that joined it.
    Blueprint,
    Bank(i64),
    Due(Horizon),
    Keys(Vec<QuestionKey>),
}

impl Store {
    pub fn version(&self, id: VersionId) -> Result<Question> {
        self.first("SELECT body FROM version WHERE id = ?", [id], |row| json(row, 0))?.ok_or_else(gone)
    }

    pub fn question(&self, key: QuestionKey) -> Result<QuestionRow> {
        let sql = "SELECT bank.id, source, version, bookmarked, reported, note, correction NOT NULL, conflict FROM question JOIN bank ON bank.key = bank WHERE question.key = ?";
        self.first(sql, [key], |row| {
            Ok(QuestionRow {
                bank: row.get(0)?,
                source: row.get(1)?,
                version: row.get(2)?,
                marks: Marks { bookmarked: row.get(3)?, reported: row.get(4)?, note: row.get(5)? },
                corrected: row.get(6)?,
                conflict: row.get(7)?,
            })
        })?
        .ok_or_else(gone)
    }

    pub fn save_marks(&self, key: QuestionKey, marks: &Marks) -> Result<()> {
        self.run(
            "UPDATE question SET bookmarked = ?, reported = ?, note = ? WHERE key = ?",
            (marks.bookmarked, marks.reported, &marks.note, key),
        )
        .map(drop)
    }

    pub fn mark_seen(&self, keys: impl IntoIterator<Item = QuestionKey>, at: i64) -> Result<()> {
        keys.into_iter().try_for_each(|key| {
            self.run("UPDATE question SET seen_at = ? WHERE key = ?", (at, key)).map(drop)
        })
    }

    pub fn is_seen(&self, key: QuestionKey) -> Result<bool> {
        self.value("SELECT seen_at NOT NULL FROM question WHERE key = ?", [key])
    }

    pub fn correction(&self, key: QuestionKey) -> Result<Correction> {
        Ok(self
            .first("SELECT correction FROM question WHERE key = ?", [key], |row| json::<Option<_>>(row, 0))?
            .flatten()
            .unwrap_or_default())
    }

    /// Puts a bank's version in use with the user's correction on top, and says why if that does not fit.
    pub fn use_version(
        &self,
        key: QuestionKey,
        source: VersionId,
        original: &Question,
        correction: &Correction,
    ) -> Result<Option<String>> {
        let corrected = correction.apply(original).and_then(|corrected| {
            match check::faults(&corrected, &corrected.revisions).into_iter().next() {
                Some((_, why)) => Err(why),
                None => Ok(corrected),
            }
        });
        let (question, conflict) =
            corrected.map_or_else(|why| (original.clone(), Some(why)), |corrected| (corrected, None));
        let version =
            if question == *original { source } else { self.add_version(&Encoded::new(&question))? };
        self.run(
            "UPDATE question SET source = ?, version = ?, traits = ?, family = ?, states_revision = ?, correction = ?, conflict = ? WHERE key = ?",
            (source, version, Json(Traits::of(&question)), &question.family, !question.revisions.is_empty(), (!correction.is_empty()).then_some(Json(correction)), &conflict, key),
        )?;
        Ok(conflict)
    }

    /// The questions of a bank whose corrections no longer fit, with the reason.
    pub fn conflicts(&self, bank: i64) -> Result<Vec<(String, String)>> {
        self.all(
            "SELECT id, conflict FROM question WHERE bank = ? AND conflict NOT NULL AND NOT retired",
            [bank],
            |row| row.try_into(),
        )
    }

    /// The live questions in scope, of any revision, in their banks' order, with their cards under `revision`.
    pub fn candidates(&self, scope: &Scope, revision: &str) -> Result<Vec<Candidate>> {
        let banks = |condition: &str| format!("question.bank IN (SELECT key FROM bank WHERE {condition})");
        let (condition, values) = match scope {
            Scope::BuiltIn => (banks("built_in"), vec![]),
            Scope::Blueprint => {
                (banks("built_in AND NOT on_paper OR joined AND enabled") + " AND states_revision", vec![])
            }
            Scope::Bank(key) => ("question.bank = ?2".to_owned(), vec![(*key).into()]),
            Scope::Due(horizon) => (
                format!("question.key IN (SELECT question.key {DUE})"),
                vec![horizon.now.into(), horizon.last_call.into()],
            ),
            Scope::Keys(keys) => (
                "question.key IN (SELECT value FROM json_each(?2))".to_owned(),
                vec![serde_json::json!(keys).to_string().into()],
            ),
        };
        let sql = format!(
            "SELECT question.key, version, traits, family, built_in, on_paper, seen_at, bookmarked, reported, note <> '', bank, position, {}
             FROM question JOIN bank ON bank.key = question.bank
             LEFT JOIN card ON seen_at NOT NULL AND item = +question.key AND revision = iif(states_revision, ?1, '')
             WHERE NOT retired AND {condition}", cards::COLUMNS
        );
        let values: Vec<rusqlite::types::Value> =
            std::iter::once(revision.to_owned().into()).chain(values).collect();
        let mut shared: HashMap<String, Arc<Traits>> = HashMap::new();
        let mut found = self.all(&sql, rusqlite::params_from_iter(values), |row| {
            let text = row.get_ref(2)?.as_str()?;
            let traits = match shared.get(text) {
                Some(traits) => traits.clone(),
                None => shared.entry(text.to_owned()).or_insert(Arc::new(json(row, 2)?)).clone(),
            };
            let candidate = Candidate {
                key: row.get(0)?,
                version: row.get(1)?,
                traits,
                family: row.get(3)?,
                built_in: row.get(4)?,
                on_paper: row.get(5)?,
                seen_at: row.get(6)?,
                bookmarked: row.get(7)?,
                reported: row.get(8)?,
                has_note: row.get(9)?,
                card: cards::read(row, 12)?,
            };
            Ok(((row.get::<_, i64>(10)?, row.get::<_, i64>(11)?), candidate))
        })?;
        found.sort_by_key(|(place, _)| *place);
        Ok(found.into_iter().map(|(_, candidate)| candidate).collect())
    }
}

fn gone() -> Error {
    Error::refused("That question is no longer in any bank.")
}
