//! Banks, and bringing a new edition of one into the database.

use super::{
    Store,
    values::{Json, json},
};
use crate::{
    Error, QuestionKey, Result, VersionId,
    bank::{
        BankKind, Header, Question,
        import::{ImportOptions, Monitor, Parsed},
    },
    exam::draw::Traits,
};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};
use ts_rs::TS;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Sizes {
    pub all: usize,
    pub unstated: usize,
    pub by_revision: BTreeMap<String, usize>,
}

#[derive(Debug, Clone)]
pub struct BankRow {
    pub key: i64,
    pub header: Header,
    pub choices: ImportOptions,
    pub sizes: Sizes,
    pub renamed: Option<String>,
    pub built_in: bool,
    pub enabled: bool,
    pub joined: bool,
}

impl BankRow {
    pub fn title(&self) -> &str {
        self.renamed.as_ref().unwrap_or(&self.header.title)
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, TS)]
pub struct Changes {
    pub added: usize,
    pub updated: usize,
    pub unchanged: usize,
    pub removed: usize,
}

struct Known {
    key: QuestionKey,
    hash: [u8; 16],
    position: usize,
    retired: bool,
}

/// A version as it is stored, named by the hash of its content.
pub struct Encoded {
    pub body: String,
    pub hash: [u8; 16],
    pub traits: String,
}

impl Encoded {
    pub fn new(question: &Question) -> Self {
        let body = serde_json::to_string(question).expect("a question is plain data");
        let mut hash = [0; 16];
        hash.copy_from_slice(&blake3::hash(body.as_bytes()).as_bytes()[..16]);
        Self {
            body,
            hash,
            traits: serde_json::to_string(&Traits::of(question)).expect("traits are plain data"),
        }
    }
}

impl Store {
    pub fn banks(&self) -> Result<Vec<BankRow>> {
        let sql = "SELECT key, header, choices, sizes, renamed, built_in, enabled, joined FROM bank WHERE NOT removed ORDER BY built_in DESC, key";
        self.all(sql, [], |row| {
            Ok(BankRow {
                key: row.get(0)?,
                header: json(row, 1)?,
                choices: json(row, 2)?,
                sizes: json(row, 3)?,
                renamed: row.get(4)?,
                built_in: row.get(5)?,
                enabled: row.get(6)?,
                joined: row.get(7)?,
            })
        })
    }

    pub fn find_bank(&self, id: &str) -> Result<Option<BankRow>> {
        Ok(self.banks()?.into_iter().find(|bank| bank.header.id == id))
    }

    pub fn bank(&self, id: &str) -> Result<BankRow> {
        self.find_bank(id)?.ok_or_else(|| {
            Error::refused(format!("There is no bank \"{id}\". `mcpa bank list` shows their ids."))
        })
    }

    pub fn update_bank(&self, bank: &BankRow) -> Result<()> {
        self.run(
            "UPDATE bank SET renamed = ?, enabled = ?, joined = ? WHERE key = ?",
            (&bank.renamed, bank.enabled, bank.joined, bank.key),
        )
        .map(drop)
    }

    pub fn bank_questions(&self, bank: i64) -> Result<Vec<Question>> {
        let sql = "SELECT body FROM question JOIN version ON version.id = question.version WHERE bank = ? AND NOT retired ORDER BY position";
        self.all(sql, [bank], |row| json(row, 0))
    }

    /// What results, notes or the record of seen questions refer to is kept.
    pub fn remove_bank(&self, bank: i64) -> Result<()> {
        self.run(
            "UPDATE bank SET removed = 1, enabled = 1, joined = 0, renamed = NULL WHERE key = ?",
            [bank],
        )?;
        self.run("DELETE FROM question WHERE bank = ? AND seen_at IS NULL AND correction IS NULL AND note = '' AND NOT bookmarked AND NOT reported
                  AND NOT EXISTS (SELECT 1 FROM slot WHERE slot.question = question.key)", [bank])?;
        self.run("UPDATE question SET retired = 1 WHERE bank = ?", [bank])?;
        self.run("DELETE FROM version WHERE id NOT IN (SELECT version FROM question UNION SELECT source FROM question UNION SELECT version FROM slot)", []).map(drop)
    }

    /// Adds or updates a bank. Absent questions are retired; skipped ones keep their previous version.
    pub fn save_bank(
        &self,
        parsed: &Parsed,
        choices: &ImportOptions,
        built_in: bool,
        monitor: &Monitor,
    ) -> Result<Changes> {
        let header = &parsed.bank.header;
        let bank: i64 = self.value(
            "INSERT INTO bank (id, header, choices, sizes, built_in, on_paper) VALUES (?1, ?2, ?3, '{}', ?4, ?5)
             ON CONFLICT (id) DO UPDATE SET header = ?2, choices = ?3, on_paper = ?5, removed = 0 RETURNING key",
            (&header.id, Json(header), Json(choices), built_in, header.kind == BankKind::Diagnostic),
        )?;
        let sql = "SELECT question.id, key, hash, position, retired FROM question JOIN version ON version.id = source WHERE bank = ?";
        let known = self.all(sql, [bank], |row| {
            Ok((
                row.get(0)?,
                Known { key: row.get(1)?, hash: row.get(2)?, position: row.get(3)?, retired: row.get(4)? },
            ))
        })?;
        let mut known: HashMap<String, Known> = known.into_iter().collect();
        let mut changes = Changes::default();
        let questions = &parsed.bank.questions;
        std::thread::scope(|scope| {
            // A second thread encodes while this one writes.
            let (sender, batches) = std::sync::mpsc::sync_channel::<Vec<Encoded>>(8);
            scope.spawn(move || {
                questions
                    .chunks(256)
                    .try_for_each(|batch| sender.send(batch.iter().map(Encoded::new).collect()))
            });
            for (position, (question, encoded)) in
                questions.iter().zip(batches.into_iter().flatten()).enumerate()
            {
                monitor.advance(position, questions.len())?;
                *match known.remove(&question.id) {
                    None => {
                        self.add_question(bank, position, question, &encoded).map(|()| &mut changes.added)?
                    }
                    Some(old) => {
                        self.renew_question(&old, position, question, &encoded)?;
                        if old.retired {
                            &mut changes.added
                        } else if old.hash == encoded.hash {
                            &mut changes.unchanged
                        } else {
                            &mut changes.updated
                        }
                    }
                } += 1;
            }
            Ok::<_, Error>(())
        })?;
        for id in parsed.skipped.iter().filter_map(|item| item.id.as_ref()) {
            known.remove(id);
        }
        for absent in known.values().filter(|old| !old.retired) {
            changes.removed += self.run("UPDATE question SET retired = 1 WHERE key = ?", [absent.key])?;
        }
        self.count_bank(bank)?;
        Ok(changes)
    }

    pub(super) fn add_version(&self, encoded: &Encoded) -> Result<VersionId> {
        self.insert("INSERT INTO version (hash, body) VALUES (?, ?)", (encoded.hash, &encoded.body))
            .map(VersionId)
    }

    fn add_question(&self, bank: i64, position: usize, question: &Question, encoded: &Encoded) -> Result<()> {
        let version = self.add_version(encoded)?;
        self.run(
            "INSERT INTO question (bank, id, position, source, version, traits, family, states_revision) VALUES (?1, ?2, ?3, ?4, ?4, ?5, ?6, ?7)",
            (bank, &question.id, position, version, &encoded.traits, &question.family, !question.revisions.is_empty()),
        ).map(drop)
    }

    fn renew_question(
        &self,
        old: &Known,
        position: usize,
        question: &Question,
        encoded: &Encoded,
    ) -> Result<()> {
        if old.retired || old.position != position {
            self.run("UPDATE question SET retired = 0, position = ? WHERE key = ?", (position, old.key))?;
        }
        if old.hash != encoded.hash {
            let source = self.add_version(encoded)?;
            self.use_version(old.key, source, question, &self.correction(old.key)?)?;
        }
        Ok(())
    }

    fn count_bank(&self, bank: i64) -> Result<()> {
        let mut sizes = Sizes::default();
        let sql = "SELECT traits FROM question WHERE bank = ? AND NOT retired";
        let mut groups: HashMap<String, usize> = HashMap::new();
        self.all(sql, [bank], |row| row.get(0).map(|traits| *groups.entry(traits).or_default() += 1))?;
        for (traits, count) in groups {
            let traits: Traits = serde_json::from_str(&traits).map_err(super::values::damaged)?;
            sizes.all += count;
            sizes.unstated += if traits.revisions.is_empty() { count } else { 0 };
            traits
                .revisions
                .into_iter()
                .for_each(|revision| *sizes.by_revision.entry(revision).or_default() += count);
        }
        self.run("UPDATE bank SET sizes = ? WHERE key = ?", (Json(sizes), bank)).map(drop)
    }
}
