//! Sets of questions to draw from or to list, without their text.

use super::{Store, cards::DUE, values::json};
use crate::{
    QuestionKey, Result,
    exam::draw::{Candidate, Traits},
    study::review::Horizon,
};
use foldhash::HashMap;
use rusqlite::types::Value;
use std::sync::Arc;

#[derive(Debug, Clone, PartialEq)]
pub enum Scope {
    BuiltIn,
    /// The built-in pool and the banks that joined it.
    Blueprint,
    Bank(i64),
    Due(Horizon),
    Keys(Vec<QuestionKey>),
}

impl Scope {
    /// A condition on `question`, and the values of its parameters.
    fn condition(&self, revision: &str) -> (String, Vec<Value>) {
        let banks = |condition: &str| format!("bank IN (SELECT key FROM bank WHERE {condition})");
        match self {
            Self::BuiltIn => (banks("built_in"), vec![]),
            Self::Blueprint => {
                (banks("built_in AND NOT on_paper OR joined AND enabled") + " AND states_revision", vec![])
            }
            Self::Bank(key) => ("bank = ?".to_owned(), vec![(*key).into()]),
            Self::Due(horizon) => (
                format!("key IN (SELECT item {DUE})"),
                vec![revision.to_owned().into(), horizon.now.into(), horizon.last_call.into()],
            ),
            Self::Keys(keys) => (
                "key IN (SELECT value FROM json_each(?))".to_owned(),
                vec![serde_json::json!(keys).to_string().into()],
            ),
        }
    }
}

impl Store {
    /// The live questions in scope, of any revision, in their banks' order, with their cards under `revision`.
    pub fn candidates(&self, scope: &Scope, revision: &str) -> Result<Vec<Candidate>> {
        // Banks and cards are read apart, because joining them to each row slows a large bank.
        let kinds = self.all("SELECT key, built_in, on_paper FROM bank", [], |row| {
            Ok((row.get(0)?, (row.get(1)?, row.get(2)?)))
        })?;
        let kinds: HashMap<i64, (bool, bool)> = kinds.into_iter().collect();
        let (condition, values) = scope.condition(revision);
        let sql = format!(
            "SELECT key, version, traits, family, seen_at, bookmarked + 2 * reported + 4 * (note <> ''), bank, position
             FROM question WHERE NOT retired AND {condition}"
        );
        let mut shared: HashMap<String, Arc<Traits>> = HashMap::default();
        let mut found = self.all(&sql, rusqlite::params_from_iter(values), |row| {
            let text = row.get_ref(2)?.as_str()?;
            let traits = match shared.get(text) {
                Some(traits) => traits.clone(),
                None => shared.entry(text.to_owned()).or_insert(Arc::new(json(row, 2)?)).clone(),
            };
            let (marks, bank): (u8, i64) = (row.get(5)?, row.get(6)?);
            let (built_in, on_paper) = kinds.get(&bank).copied().unwrap_or_default();
            let candidate = Candidate {
                key: row.get(0)?,
                version: row.get(1)?,
                traits,
                family: row.get(3)?,
                built_in,
                on_paper,
                seen_at: row.get(4)?,
                bookmarked: marks & 1 != 0,
                reported: marks & 2 != 0,
                has_note: marks & 4 != 0,
                card: None,
            };
            Ok(((bank, row.get::<_, i64>(7)?), candidate))
        })?;
        found.sort_by_key(|(place, _)| *place);
        let mut candidates: Vec<Candidate> = found.into_iter().map(|(_, candidate)| candidate).collect();
        self.add_cards(&mut candidates, revision)?;
        Ok(candidates)
    }

    fn add_cards(&self, candidates: &mut [Candidate], revision: &str) -> Result<()> {
        let mut seen: Vec<&mut Candidate> =
            candidates.iter_mut().filter(|each| each.seen_at.is_some()).collect();
        let keys = || seen.iter().map(|candidate| candidate.key);
        let Some(range) = keys().min().zip(keys().max()) else { return Ok(()) };
        let cards = self.cards(range, revision)?;
        for candidate in &mut seen {
            candidate.card = cards.get(&(candidate.key, !candidate.traits.revisions.is_empty())).copied();
        }
        Ok(())
    }
}
