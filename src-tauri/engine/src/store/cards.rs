//! Review cards, for questions and flashcards.

use super::{Store, results::read_answered};
use crate::{
    QuestionKey, Result,
    study::review::{Card, Horizon, Recall},
};
use rusqlite::{Row, ToSql};
use std::collections::HashMap;

const COLUMNS: &str = "stability, difficulty, answered_at, due_at, recall, flagged, confused";

macro_rules! is_due {
    () => {
        "due_at NOT NULL AND (due_at <= ?2 OR answered_at < ?3)"
    };
}

/// The questions due under revision ?1, by the horizon ?2 and ?3.
pub const DUE: &str =
    concat!("FROM card INDEXED BY card_due WHERE askable AND revision IN (?1, '') AND ", is_due!());

const RECALLS: [Recall; 4] = [Recall::ConfidentMistake, Recall::LuckyGuess, Recall::Missed, Recall::Known];

/// The card whose [`COLUMNS`] start at `at`.
fn read(row: &Row, at: usize) -> rusqlite::Result<Card> {
    Ok(Card {
        stability: row.get(at)?,
        difficulty: row.get(at + 1)?,
        answered_at: row.get(at + 2)?,
        due_at: row.get(at + 3)?,
        recall: RECALLS[row.get::<_, usize>(at + 4)? % RECALLS.len()],
        flagged: row.get(at + 5)?,
        confused: row.get(at + 6)?,
    })
}

impl Store {
    pub fn card(&self, item: &dyn ToSql, revision: Option<&str>) -> Result<Option<Card>> {
        let sql = format!("SELECT {COLUMNS} FROM card WHERE item = ? AND revision = ?");
        self.first(&sql, (item, revision.unwrap_or_default()), |row| read(row, 0))
    }

    /// The cards of a range of questions, under the revision and under none, by question and by whether it is stated.
    pub(super) fn cards(
        &self,
        (first, last): (QuestionKey, QuestionKey),
        revision: &str,
    ) -> Result<foldhash::HashMap<(QuestionKey, bool), Card>> {
        let sql = format!(
            "SELECT item, revision <> '', {COLUMNS} FROM card WHERE item BETWEEN ? AND ? AND revision IN (?, '')"
        );
        let cards =
            self.all(&sql, (first, last, revision), |row| Ok(((row.get(0)?, row.get(1)?), read(row, 2)?)))?;
        Ok(cards.into_iter().collect())
    }

    pub fn save_card(&self, item: &dyn ToSql, revision: Option<&str>, card: &Card) -> Result<()> {
        let Card { stability, difficulty, answered_at, due_at, recall, flagged, confused } = *card;
        let values = (
            item,
            revision.unwrap_or_default(),
            stability,
            difficulty,
            answered_at,
            due_at,
            recall as u8,
            flagged,
            confused,
        );
        self.run(
            &format!("REPLACE INTO card (item, revision, {COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"),
            values,
        )
        .map(drop)
    }

    /// Works a card out again from the answers that still count.
    pub fn rebuild_card(&self, question: QuestionKey, revision: Option<&str>) -> Result<()> {
        let sql = "SELECT outcome, regrade, finished_at FROM slot JOIN attempt ON attempt.id = attempt
                   WHERE question = ? AND slot.revision IS ? AND tells AND NOT excluded ORDER BY finish_order";
        let answers = self.all(sql, (question, revision), |row| Ok((read_answered(row, 0)?, row.get(2)?)))?;
        let card = answers.iter().fold(None, |card, (answered, at)| {
            Some(Card::after_question(card, &answered.outcome, answered.counts_as_right(), *at))
        });
        match card {
            Some(card) => self.save_card(&question, revision, &card),
            None => self
                .run(
                    "DELETE FROM card WHERE item = ? AND revision = ?",
                    (question, revision.unwrap_or_default()),
                )
                .map(drop),
        }
    }

    pub fn due_count(&self, revision: &str, horizon: Horizon) -> Result<usize> {
        self.value(&format!("SELECT count(*) {DUE}"), (revision, horizon.now, horizon.last_call))
    }

    /// Whether each flashcard that has been turned over is due. Text sorts after every number.
    pub fn flashcards_due(&self, revision: &str, horizon: Horizon) -> Result<HashMap<String, bool>> {
        let sql = concat!("SELECT item, ", is_due!(), " FROM card WHERE item >= '' AND revision = ?1");
        Ok(self
            .all(sql, (revision, horizon.now, horizon.last_call), |row| row.try_into())?
            .into_iter()
            .collect())
    }
}
