//! The rows that say what questions are about.

use super::{Reader, Writer};
use crate::{Result, exam::draw::Traits};
use foldhash::HashMap;
use std::{cell::RefMut, collections::hash_map::Entry, sync::Arc};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct TraitsId(pub(super) i64);

/// The rows that have been read. A row never changes, but a rollback or a restore can give its number to another.
#[derive(Default)]
pub(super) struct KnownTraits {
    as_of: (i64, u64),
    rows: HashMap<TraitsId, Arc<Traits>>,
}

impl KnownTraits {
    pub(super) fn get(&mut self, store: &Reader, id: TraitsId) -> Result<Arc<Traits>> {
        Ok(match self.rows.entry(id) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => new.insert(Arc::new(store.traits(id)?)).clone(),
        })
    }
}

impl Reader<'_> {
    pub(super) fn known_traits(&self) -> Result<RefMut<'_, KnownTraits>> {
        let (stamp, mut known) = (self.stamp()?, self.store.known_traits.borrow_mut());
        let as_of = (stamp.outside_writes, stamp.rollbacks);
        if known.as_of != as_of {
            *known = KnownTraits { as_of, rows: HashMap::default() };
        }
        Ok(known)
    }

    fn traits(&self, TraitsId(id): TraitsId) -> Result<Traits> {
        let sql = "SELECT domain, competency, topic, level, difficulty, flips, change,
                     coalesce((SELECT group_concat(revision, ' ') FROM traits_revision WHERE traits = id), '')
                   FROM traits WHERE id = ?";
        let traits = self.first(sql, [id], |row| {
            Ok(Traits {
                domain: row.get(0)?,
                competency: row.get(1)?,
                topic: row.get(2)?,
                level: row.get(3)?,
                difficulty: row.get(4)?,
                flips: row.get(5)?,
                change: row.get(6)?,
                revisions: super::values::spaced(row, 7)?.into_iter().collect(),
            })
        })?;
        traits.ok_or_else(|| crate::Error::damaged("a question has lost its traits"))
    }
}

impl Writer<'_> {
    /// The row that holds these, which is added if there is none.
    pub fn traits_id(&self, traits: &Traits) -> Result<TraitsId> {
        let Traits { domain, competency, topic, level, difficulty, flips, revisions, change } = traits;
        let spelt =
            serde_json::json!([domain, competency, topic, level, difficulty, flips, revisions, change]);
        let digest = super::values::hash(&spelt.to_string());
        if let Some(id) = self.first("SELECT id FROM traits WHERE digest = ?", [digest], |row| row.get(0))? {
            return Ok(TraitsId(id));
        }
        let id = self.insert(
            "INSERT INTO traits VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
            (digest, domain, competency, topic, level, difficulty, flips, change),
        )?;
        revisions
            .iter()
            .try_for_each(|revision| self.run("INSERT INTO traits_revision VALUES (?, ?)", (id, revision)))?;
        Ok(TraitsId(id))
    }
}
