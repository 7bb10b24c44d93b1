//! Single questions: their versions, and what the user has done with them.

use super::{
    Store,
    banks::Encoded,
    values::{Json, json},
};
use crate::{
    Error, QuestionKey, Result, VersionId,
    bank::{Question, check, correction::Correction},
    exam::draw::Traits,
};
use serde::{Deserialize, Serialize};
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
}

fn gone() -> Error {
    Error::refused("That question is no longer in any bank.")
}
