//! Sets of questions to draw from or to list, without their text.

use super::{BankKey, Reader, review::DUE, traits::TraitsId};
use crate::{
    QuestionKey, Result, VersionId,
    exam::draw::Candidate,
    study::{filter::Studied, review::Horizon},
};
use foldhash::HashMap;
use rusqlite::types::Value;

#[derive(Debug, Clone, PartialEq)]
pub enum Scope {
    BuiltIn,
    /// The built-in pool and the banks that joined it.
    Blueprint,
    Bank(BankKey),
    /// Those of any bank that are seen or have a note.
    Seen,
    /// At most so many of the most urgent.
    Due(Horizon, usize),
    Keys(Vec<QuestionKey>),
    /// Those of another scope that have one of the versions, which is quicker than reading a large bank.
    Among(Box<Scope>, Vec<VersionId>),
}

impl Scope {
    /// A condition on `bank`.
    fn banks(&self) -> String {
        match self {
            Self::BuiltIn => "built_in".to_owned(),
            Self::Blueprint => "built_in AND NOT on_paper OR joined AND enabled".to_owned(),
            Self::Bank(BankKey(key)) => format!("key = {key}"),
            Self::Seen => "NOT removed".to_owned(),
            Self::Due(..) | Self::Keys(_) => "true".to_owned(),
            Self::Among(scope, _) => scope.banks(),
        }
    }

    /// A condition on `question`, and the values of its parameters. A plus sign keeps SQLite off an index.
    fn condition(&self, revision: &str) -> (String, Vec<Value>) {
        let in_banks = format!("bank IN (SELECT key FROM bank WHERE {})", self.banks());
        match self {
            Self::BuiltIn | Self::Bank(_) => (in_banks, vec![]),
            Self::Blueprint => (in_banks + " AND states_revision", vec![]),
            Self::Seen => (format!("(seen_at NOT NULL OR note <> '') AND +{in_banks}"), vec![]),
            Self::Due(horizon, most) => (
                format!("key IN (SELECT item {DUE} ORDER BY recall, due_at LIMIT ?)"),
                vec![
                    revision.to_owned().into(),
                    horizon.now.into(),
                    horizon.last_call.into(),
                    (*most as i64).into(),
                ],
            ),
            Self::Keys(keys) => (
                "key IN (SELECT value FROM json_each(?))".to_owned(),
                vec![serde_json::json!(keys).to_string().into()],
            ),
            Self::Among(scope, versions) => {
                let (condition, mut values) = scope.condition(revision);
                values.push(serde_json::json!(versions).to_string().into());
                (format!("+({condition}) AND version IN (SELECT value FROM json_each(?))"), values)
            }
        }
    }
}

impl Reader<'_> {
    /// The lowest and the highest version in the scope's banks.
    pub fn version_range(&self, scope: &Scope) -> Result<(VersionId, VersionId)> {
        let end = |which: &str| {
            format!("coalesce({which}((SELECT {which}(version) FROM question WHERE bank = bank.key)), 0)")
        };
        let sql = format!("SELECT {}, {} FROM bank WHERE {}", end("min"), end("max"), scope.banks());
        Ok(self.first(&sql, [], |row| row.try_into())?.unwrap_or((VersionId(0), VersionId(0))))
    }

    /// The questions in scope, of any revision, in their banks' order, with their cards under `revision`.
    /// A retired one is among them only if it has a note or a bookmark.
    pub fn studied(&self, scope: &Scope, revision: &str) -> Result<Vec<Studied>> {
        // Banks, traits and cards are read apart, because joining them to each row slows a large bank.
        let kinds = self.all("SELECT key, built_in, on_paper FROM bank", [], |row| {
            Ok((row.get(0)?, (row.get(1)?, row.get(2)?)))
        })?;
        let kinds: HashMap<i64, (bool, bool)> = kinds.into_iter().collect();
        let (condition, values) = scope.condition(revision);
        let sql = format!(
            "SELECT key, version, traits, family, seen_at, bookmarked, reported, note <> '', retired, bank, position
             FROM question WHERE (NOT retired OR bookmarked OR note <> '') AND {condition}"
        );
        let mut statement = self.transaction.prepare_cached(&sql)?;
        let mut rows = statement.query(rusqlite::params_from_iter(values))?;
        let mut known_traits = self.known_traits()?;
        let mut found = Vec::new();
        while let Some(row) = rows.next()? {
            let traits = known_traits.get(self, TraitsId(row.get(2)?))?;
            let bank: i64 = row.get(9)?;
            let (built_in, on_paper) = kinds.get(&bank).copied().unwrap_or_default();
            let candidate = Candidate {
                key: row.get(0)?,
                version: row.get(1)?,
                traits,
                family: row.get(3)?,
                built_in,
                on_paper,
                seen_at: row.get(4)?,
                reported: row.get(6)?,
            };
            let studied = Studied {
                candidate,
                bookmarked: row.get(5)?,
                has_note: row.get(7)?,
                retired: row.get(8)?,
                card: None,
            };
            found.push(((bank, row.get::<_, i64>(10)?), studied));
        }
        found.sort_by_key(|(place, _)| *place);
        let mut studied: Vec<Studied> = found.into_iter().map(|(_, studied)| studied).collect();
        self.add_cards(&mut studied, revision)?;
        Ok(studied)
    }

    fn add_cards(&self, questions: &mut [Studied], revision: &str) -> Result<()> {
        let mut seen: Vec<&mut Studied> =
            questions.iter_mut().filter(|each| each.seen_at.is_some()).collect();
        let keys = || seen.iter().map(|question| question.key);
        let Some(range) = keys().min().zip(keys().max()) else { return Ok(()) };
        let cards = self.cards(range, revision)?;
        for question in &mut seen {
            question.card = cards.get(&(question.key, !question.traits.revisions.is_empty())).copied();
        }
        Ok(())
    }
}
