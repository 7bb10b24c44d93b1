//! Full-text search. Versions never change, so the index only grows, and it is filled when first needed.

use super::{Store, values::json};
use crate::{Result, VersionId, bank::Question, text::words::words};
use foldhash::HashSet;

impl Store {
    /// Indexes some of the versions that lack it, and tells whether more are left.
    pub fn index_some(&self) -> Result<bool> {
        const BATCH: usize = 400;
        let indexed = || Ok::<i64, crate::Error>(self.setting("indexed")?.unwrap_or(0));
        if !self.value::<bool>("SELECT EXISTS (SELECT 1 FROM version WHERE id > ?)", [indexed()?])? {
            return Ok(false);
        }
        self.write(|| {
            let batch: Vec<(i64, Question)> = self.all(
                "SELECT id, body FROM version WHERE id > ? ORDER BY id LIMIT ?",
                (indexed()?, BATCH),
                |row| Ok((row.get(0)?, json(row, 1)?)),
            )?;
            for (id, question) in &batch {
                let explanations = question.readings().map(|revision| question.under(revision).explanation);
                let texts = [&question.id, &question.prompt]
                    .into_iter()
                    .chain(&question.options)
                    .chain(&question.objective)
                    .map(String::as_str);
                self.run(
                    "INSERT INTO search (rowid, words) VALUES (?, ?)",
                    (id, texts.chain(explanations).collect::<Vec<_>>().join("\n")),
                )?;
            }
            batch.last().map_or(Ok(()), |(id, _)| self.save_setting("indexed", id))?;
            Ok(batch.len() == BATCH)
        })
    }

    /// The versions within the range that hold every word, or a word that starts with it.
    /// None when the query has no words.
    pub fn search(&self, query: &str, within: (VersionId, VersionId)) -> Result<Option<HashSet<VersionId>>> {
        // Only letters and digits reach the index, so nothing typed can act as query syntax.
        let terms: Vec<String> = words(query).take(20).map(|word| format!("\"{word}\"*")).collect();
        if terms.is_empty() {
            return Ok(None);
        }
        while self.setting::<i64>("indexed")?.unwrap_or(0) < within.1.0 && self.index_some()? {}
        let sql = "SELECT rowid FROM search WHERE search MATCH ? AND rowid BETWEEN ? AND ?";
        Ok(Some(
            self.all(sql, (terms.join(" "), within.0, within.1), |row| row.get(0))?.into_iter().collect(),
        ))
    }
}
