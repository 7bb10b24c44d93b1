//! The full-text index. Versions never change, so it only grows.

use super::{Reader, Writer, values::json};
use crate::{Result, VersionId, bank::Question, text::search::Query};

const INDEXED_UP_TO: &str =
    "coalesce((SELECT CAST(value AS INTEGER) FROM setting WHERE name = 'indexed'), 0)";

impl Reader<'_> {
    /// The first versions, up to `last`, that the index lacks.
    pub fn unindexed(&self, last: VersionId, most: usize) -> Result<Vec<(VersionId, Question)>> {
        let sql = format!(
            "SELECT id, body FROM version WHERE id > {INDEXED_UP_TO} AND id <= ? ORDER BY id LIMIT ?"
        );
        self.all(&sql, (last, most), |row| Ok((row.get(0)?, json(row, 1)?)))
    }

    /// The versions within the range that match.
    pub fn search(&self, query: &Query, (first, last): (VersionId, VersionId)) -> Result<Vec<VersionId>> {
        // A term has no quotation mark, so nothing typed can act as query syntax.
        let terms: Vec<String> = query.terms().iter().map(|term| format!("\"{term}\"*")).collect();
        let sql = "SELECT rowid FROM search WHERE search MATCH ? AND rowid BETWEEN ? AND ?";
        self.all(sql, (terms.join(" "), first, last), |row| row.get(0))
    }

    /// Each note, with its question's version.
    pub fn notes(&self) -> Result<Vec<(VersionId, String)>> {
        self.all("SELECT version, note FROM question WHERE note <> ''", [], |row| row.try_into())
    }
}

impl Writer<'_> {
    /// The versions come in their order, each with its terms joined by spaces.
    pub fn index(&self, versions: &[(VersionId, String)]) -> Result<()> {
        versions.iter().try_for_each(|(id, terms)| {
            self.run("INSERT INTO search (rowid, terms) VALUES (?, ?)", (id, terms))
        })?;
        versions.last().map_or(Ok(()), |(id, _)| self.save_setting("indexed", &id.0.to_string()))
    }

    pub(super) fn clear_index(&self) -> Result<()> {
        Ok(self.transaction.execute_batch(
            "DROP TABLE search; DELETE FROM setting WHERE name = 'indexed';
             CREATE VIRTUAL TABLE search USING fts5 (terms, content = '', columnsize = 0, detail = none, tokenize = ascii)",
        )?)
    }
}
