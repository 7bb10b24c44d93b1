//! Finished attempts, and the figures that are read across them.

use super::{
    Store,
    attempts::{SLOT_COLUMNS, read_slot},
    values::{Json, json},
};
use crate::{
    AttemptId, Error, Result, VersionId,
    exam::{
        attempt::Attempt,
        form::{Slot, Terms},
        grade::{Graded, Summary, Tally},
        regrade::Regrade,
    },
    report::model::{Answered, Listed},
    study::review::Card,
};

pub struct SlotResult {
    pub slot: Slot,
    pub answered: Answered,
}

/// Which finished attempts to list, newest first.
#[derive(Debug, Clone, Copy, Default)]
pub struct Listing<'a> {
    /// Only exams under this revision that count.
    pub trend: Option<&'a str>,
    /// Leaves out what was finished after this one.
    pub until: Option<AttemptId>,
    pub skip: usize,
    pub limit: Option<usize>,
}

const LISTED: &str =
    "id, terms, finished_at, correct, total, confusions, used_ms, regraded_correct, excluded";

fn read_listed(row: &rusqlite::Row) -> rusqlite::Result<Listed> {
    let (terms, score): (Terms, _) = (json(row, 1)?, Tally { correct: row.get(3)?, total: row.get(4)? });
    Ok(Listed {
        attempt: row.get(0)?,
        finished_at: row.get(2)?,
        score,
        percent: score.percent(),
        passed: score.passes(terms.pass_percent),
        confusions: row.get(5)?,
        used_ms: row.get(6)?,
        regraded_correct: row.get(7)?,
        excluded: row.get(8)?,
        terms,
    })
}

/// From the columns `outcome` and `regrade`, which start at `at`.
pub fn read_answered(row: &rusqlite::Row, at: usize) -> rusqlite::Result<Answered> {
    Ok(Answered { outcome: json(row, at)?, regrade: json(row, at + 1)? })
}

impl Store {
    pub fn save_result(
        &self,
        attempt: &Attempt,
        graded: &[Graded],
        summary: &Summary,
        at: i64,
    ) -> Result<()> {
        let confusions = graded.iter().filter(|graded| graded.outcome.is_confusion()).count();
        self.run(
            "UPDATE attempt SET finish_order = (SELECT coalesce(max(finish_order), 0) + 1 FROM attempt),
               finished_at = ?, correct = ?, total = ?, confusions = ?, used_ms = ?, summary = ?, clock = ? WHERE id = ?",
            (at, summary.score.correct, summary.score.total, confusions, summary.used_ms, Json(summary), Json(&attempt.clock), attempt.id),
        )?;
        for Graded { slot, outcome, tells, toward_readiness, .. } in graded {
            self.run(
                "UPDATE slot SET is_right = ?, competency = ?, tells = ?, toward_readiness = ?, outcome = ? WHERE attempt = ? AND number = ?",
                (outcome.right, &outcome.competency, tells, toward_readiness, Json(outcome), attempt.id, outcome.number),
            )?;
            if *tells {
                let revision = slot.revision.as_deref();
                let card =
                    Card::after_question(self.card(&slot.question, revision)?, outcome, outcome.right, at);
                self.save_card(&slot.question, revision, &card)?;
            }
        }
        Ok(())
    }

    pub fn history(&self, listing: Listing) -> Result<Vec<Listed>> {
        let sql = format!(
            "SELECT {LISTED} FROM attempt WHERE finish_order <= coalesce((SELECT finish_order FROM attempt WHERE id = ?1), 1 << 62)
             AND (?2 IS NULL OR is_exam AND revision = ?2 AND NOT excluded) ORDER BY finish_order DESC LIMIT ?3 OFFSET ?4"
        );
        let limit = listing.limit.map_or(-1, |limit| limit as i64);
        self.all(&sql, (listing.until, listing.trend, limit, listing.skip), read_listed)
    }

    pub fn finished(&self, id: AttemptId) -> Result<(Listed, Summary)> {
        let sql = format!("SELECT {LISTED}, summary FROM attempt WHERE id = ? AND finished_at NOT NULL");
        self.first(&sql, [id], |row| Ok((read_listed(row)?, json(row, 9)?)))?.ok_or_else(|| {
            Error::refused(format!("There is no finished attempt {id}. `mcpa history` lists them."))
        })
    }

    pub fn slot_results(&self, id: AttemptId) -> Result<Vec<SlotResult>> {
        let sql = format!(
            "SELECT {SLOT_COLUMNS}, outcome, regrade FROM slot WHERE attempt = ? AND outcome NOT NULL ORDER BY number"
        );
        self.all(&sql, [id], |row| Ok(SlotResult { slot: read_slot(row)?, answered: read_answered(row, 7)? }))
    }

    pub fn set_excluded(&self, id: AttemptId, excluded: bool) -> Result<()> {
        self.run("UPDATE attempt SET excluded = ? WHERE id = ?", (excluded, id)).map(drop)
    }

    /// Finished attempts that hold a question which has changed since, or was regraded before.
    pub fn attempts_with_changes(&self) -> Result<Vec<AttemptId>> {
        let sql = "SELECT DISTINCT attempt FROM slot JOIN question ON question.key = slot.question
                   WHERE outcome NOT NULL AND (slot.version <> question.version OR regrade NOT NULL) ORDER BY attempt DESC";
        self.all(sql, [], |row| row.get(0))
    }

    /// For each question of an attempt that has changed since, its number and present version.
    pub fn changed_slots(&self, id: AttemptId) -> Result<Vec<(usize, VersionId)>> {
        let sql = "SELECT number, question.version FROM slot JOIN question ON question.key = slot.question WHERE attempt = ? AND slot.version <> question.version";
        self.all(sql, [id], |row| row.try_into())
    }

    /// The original grade stays in the outcome; progress and readiness follow the new one.
    pub fn save_regrade(&self, id: AttemptId, number: usize, regrade: Option<&Regrade>) -> Result<()> {
        self.run(
            "UPDATE slot SET regrade = ?1, is_right = coalesce(?1, outcome) ->> 'right' WHERE attempt = ?2 AND number = ?3",
            (regrade.map(Json), id, number),
        )
        .map(drop)
    }

    pub fn save_regraded_score(&self, id: AttemptId, correct: Option<usize>) -> Result<()> {
        self.run("UPDATE attempt SET regraded_correct = ? WHERE id = ?", (correct, id)).map(drop)
    }

    /// (right, when), newest first.
    pub fn readiness_answers(&self, revision: &str, limit: usize) -> Result<Vec<(bool, i64)>> {
        let sql = "SELECT is_right, finished_at FROM slot INDEXED BY slot_for_readiness CROSS JOIN attempt ON attempt.id = attempt
                   WHERE toward_readiness AND slot.revision = ? AND NOT excluded ORDER BY attempt DESC, number DESC LIMIT ?";
        self.all(sql, (revision, limit), |row| row.try_into())
    }

    /// (competency, right) of the latest answers to built-in questions.
    pub fn recent_answers(&self, revision: &str, limit: usize) -> Result<Vec<(Option<String>, bool)>> {
        let sql = "SELECT competency, is_right FROM slot INDEXED BY slot_for_progress CROSS JOIN attempt ON attempt.id = attempt
                   WHERE tells AND built_in AND slot.revision = ? AND NOT excluded ORDER BY attempt DESC LIMIT ?";
        self.all(sql, (revision, limit), |row| row.try_into())
    }
}
