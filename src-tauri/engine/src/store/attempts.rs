//! Attempts that are still open.

use super::{
    Store,
    values::{Json, json},
};
use crate::{
    AttemptId, Result,
    exam::{
        attempt::{Attempt, Step},
        clock::Clock,
        form::{Mode, Slot, Terms},
    },
};
use rusqlite::Row;

pub const SLOT_COLUMNS: &str =
    "slot.question, slot.version, slot.revision, option_order, choose, slot.built_in, first_seen";

pub fn read_slot(row: &Row) -> rusqlite::Result<Slot> {
    Ok(Slot {
        question: row.get(0)?,
        version: row.get(1)?,
        revision: row.get(2)?,
        order: json(row, 3)?,
        choose: row.get(4)?,
        built_in: row.get(5)?,
        first_seen: row.get(6)?,
    })
}

impl Store {
    pub fn create_attempt(&self, terms: &Terms, slots: &[Slot], clock: &Clock) -> Result<AttemptId> {
        let sql = "INSERT INTO attempt (is_exam, revision, started_at, clock, terms) VALUES (?, ?, ?, ?, ?)";
        let id = self.insert(
            sql,
            (terms.mode == Mode::Exam, &terms.revision, clock.read_at.wall_ms, Json(clock), Json(terms)),
        )?;
        for (slot, number) in slots.iter().zip(1..) {
            self.run(
                "INSERT INTO slot (attempt, number, question, version, revision, option_order, choose, built_in, first_seen) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (id, number, slot.question, slot.version, &slot.revision, Json(&slot.order), slot.choose, slot.built_in, slot.first_seen),
            )?;
        }
        Ok(AttemptId(id))
    }

    /// The open exam, or the open practice set.
    pub fn open_id(&self, is_exam: bool) -> Result<Option<AttemptId>> {
        self.first(
            "SELECT id FROM attempt INDEXED BY attempt_open WHERE finished_at IS NULL AND is_exam = ?",
            [is_exam],
            |row| row.get(0),
        )
    }

    pub fn open_attempt(&self, id: AttemptId) -> Result<Option<Attempt>> {
        let sql = "SELECT terms, clock FROM attempt WHERE id = ? AND finished_at IS NULL";
        let Some((terms, clock)) = self.first(sql, [id], |row| Ok((json(row, 0)?, json(row, 1)?)))? else {
            return Ok(None);
        };
        let slots = self.all(
            &format!("SELECT {SLOT_COLUMNS} FROM slot WHERE attempt = ? ORDER BY number"),
            [id],
            read_slot,
        )?;
        let mut attempt = Attempt::new(id, terms, slots, clock);
        self.all(
            "SELECT body, elapsed_ms, number FROM step WHERE attempt = ? ORDER BY number",
            [id],
            |row| {
                attempt.apply(&json(row, 0)?, row.get(1)?);
                row.get(2).map(|number| attempt.steps = number)
            },
        )?;
        Ok(Some(attempt))
    }

    pub fn save_clock(&self, attempt: &Attempt) -> Result<()> {
        self.run("UPDATE attempt SET clock = ? WHERE id = ?", (Json(&attempt.clock), attempt.id)).map(drop)
    }

    pub fn append_step(&self, attempt: &mut Attempt, step: &Step) -> Result<()> {
        if matches!(step, Step::Scratch { .. }) {
            // Each holds the whole pad, so only the latest is of use.
            self.run(
                "DELETE FROM step WHERE attempt = ? AND body LIKE '{\"kind\":\"scratch\"%'",
                [attempt.id],
            )?;
        }
        attempt.steps += 1;
        self.run(
            "INSERT INTO step VALUES (?, ?, ?, ?)",
            (attempt.id, attempt.steps, attempt.clock.elapsed_ms, Json(step)),
        )
        .map(drop)
    }

    pub fn delete_attempt(&self, id: AttemptId) -> Result<()> {
        self.run("DELETE FROM attempt WHERE id = ?", [id]).map(drop)
    }
}
