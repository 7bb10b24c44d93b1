//! Attempts: their terms, forms, clocks and steps.

use super::{
    Reader, Writer,
    values::{letters, unusable},
};
use crate::{
    AttemptId, Error, Result,
    bank::{letter, letter_position},
    exam::{
        attempt::{Attempt, Seat, State, Step, Taken},
        clock::{Clock, Moment},
        form::{ExtraTime, Order, Slot, Terms},
    },
};
use rusqlite::{Row, params};

pub(super) const TERMS: &str =
    "mode, source, title, revision, limit_ms, extra_percent, is_mock, pass_percent, exam_day, name, topic";
const CLOCK: &str =
    "elapsed_ms, away_ms, watched_ms, was_away, attended, was_left, wall_ms, boot_ms, boot_id";
pub(super) const SLOT: &str =
    "slot.question, version, slot.revision, option_order, choose, slot.built_in, is_fresh";

/// What tells an attempt from all others, on every machine.
#[derive(Debug, Clone, PartialEq)]
pub struct Identity {
    pub id: AttemptId,
    pub uid: String,
    pub state: State,
    pub started_at: i64,
    /// An open attempt that was copied can be finished on each machine, and is then two.
    pub finished_at: Option<i64>,
}

impl Identity {
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.finished_at == other.finished_at && self.uid == other.uid
    }
}

/// From the row's first columns, which are [`TERMS`].
pub(super) fn read_terms(row: &Row) -> rusqlite::Result<Terms> {
    Ok(Terms {
        mode: row.get(0)?,
        source: row.get(1)?,
        title: row.get(2)?,
        revision: row.get(3)?,
        limit_ms: row.get(4)?,
        extra_time: ExtraTime(row.get(5)?),
        is_mock: row.get(6)?,
        pass_percent: row.get(7)?,
        exam_day: row.get(8)?,
        name: row.get(9)?,
        topic: row.get(10)?,
    })
}

fn read_clock(row: &Row, at: usize) -> rusqlite::Result<Clock> {
    Ok(Clock {
        elapsed_ms: row.get(at)?,
        away_ms: row.get(at + 1)?,
        watched_ms: row.get(at + 2)?,
        was_away: row.get(at + 3)?,
        attended: row.get(at + 4)?,
        left: row.get(at + 5)?,
        read_at: Moment { wall_ms: row.get(at + 6)?, boot_ms: row.get(at + 7)?, boot_id: row.get(at + 8)? },
    })
}

/// From the row's first columns, which are [`SLOT`].
pub(super) fn read_slot(row: &Row) -> rusqlite::Result<Slot> {
    let order = letters(row, 3)?.into_iter().map(letter_position).collect::<Option<_>>();
    Ok(Slot {
        question: row.get(0)?,
        version: row.get(1)?,
        revision: row.get(2)?,
        order: Order(order.ok_or_else(|| unusable(3, "not an order of options"))?),
        choose: row.get(4)?,
        built_in: row.get(5)?,
        is_fresh: row.get(6)?,
    })
}

fn read_step(row: &Row) -> rusqlite::Result<Taken> {
    let step = match row.get_ref(0)?.as_str()? {
        "visit" => Step::Visit { number: row.get(1)? },
        "review" => Step::Review,
        "select" => Step::Select { number: row.get(1)?, letters: letters(row, 2)? },
        "strike" => Step::Strike { number: row.get(1)?, letters: letters(row, 2)? },
        "flag" => Step::Flag { number: row.get(1)?, on: row.get(3)? },
        "confidence" => Step::Confidence { number: row.get(1)?, sure: row.get(3)? },
        "check" => Step::Check { number: row.get(1)? },
        "scratch" => Step::Scratch { text: row.get(2)? },
        "pause" => Step::Pause { on: row.get(3)? },
        "focusLost" => Step::FocusLost,
        _ => return Err(unusable(0, "not a kind of step")),
    };
    Ok(Taken { step, elapsed_ms: row.get(4)?, watched_ms: row.get(5)?, wall_ms: row.get(6)? })
}

/// Its kind, its text and whether it is on.
fn step_columns(step: &Step) -> (&'static str, Option<String>, Option<bool>) {
    match step {
        Step::Visit { .. } => ("visit", None, None),
        Step::Review => ("review", None, None),
        Step::Select { letters, .. } => ("select", Some(String::from_iter(letters)), None),
        Step::Strike { letters, .. } => ("strike", Some(String::from_iter(letters)), None),
        Step::Flag { on, .. } => ("flag", None, Some(*on)),
        Step::Confidence { sure, .. } => ("confidence", None, *sure),
        Step::Check { .. } => ("check", None, None),
        Step::Scratch { text } => ("scratch", Some(text.clone()), None),
        Step::Pause { on } => ("pause", None, Some(*on)),
        Step::FocusLost => ("focusLost", None, None),
    }
}

impl Reader<'_> {
    pub fn open_id(&self, seat: Seat) -> Result<Option<AttemptId>> {
        let sql =
            "SELECT id FROM attempt INDEXED BY attempt_open WHERE state = 'open' AND (mode = 'exam') = ?";
        self.first(sql, [seat == Seat::Exam], |row| row.get(0))
    }

    /// The running exam, when its clock was last read, and the time that was left then.
    pub fn exam_clock(&self) -> Result<Option<(AttemptId, Moment, i64)>> {
        let sql = "SELECT id, wall_ms, boot_ms, boot_id, limit_ms - elapsed_ms FROM attempt INDEXED BY attempt_open WHERE state = 'open' AND mode = 'exam'";
        self.first(sql, [], |row| {
            let (id, wall_ms, boot_ms, boot_id, remaining_ms) = row.try_into()?;
            Ok((id, Moment { wall_ms, boot_ms, boot_id }, remaining_ms))
        })
    }

    fn identities_where(&self, clauses: &str) -> Result<Vec<Identity>> {
        self.all(
            &format!("SELECT id, uid, state, started_at, finished_at FROM attempt WHERE {clauses}"),
            [],
            |row| {
                Ok(Identity {
                    id: row.get(0)?,
                    uid: row.get(1)?,
                    state: row.get(2)?,
                    started_at: row.get(3)?,
                    finished_at: row.get(4)?,
                })
            },
        )
    }

    pub fn identities(&self) -> Result<Vec<Identity>> {
        self.identities_where("true ORDER BY finish_order, id")
    }

    /// The latest first.
    pub fn printed(&self) -> Result<Vec<Identity>> {
        self.identities_where("finish_order IS NULL AND state = 'printed' ORDER BY id DESC")
    }

    pub fn steps(&self, id: AttemptId) -> Result<Vec<Taken>> {
        self.all("SELECT kind, slot, text, is_on, elapsed_ms, watched_ms, wall_ms FROM step WHERE attempt = ? ORDER BY number", [id], read_step)
    }

    /// In any state, with its steps applied.
    pub fn attempt(&self, id: AttemptId) -> Result<Option<Attempt>> {
        let sql = format!("SELECT {TERMS}, state, {CLOCK} FROM attempt WHERE id = ?");
        let Some((terms, state, clock)) =
            self.first(&sql, [id], |row| Ok((read_terms(row)?, row.get(11)?, read_clock(row, 12)?)))?
        else {
            return Ok(None);
        };
        let slots =
            self.all(&format!("SELECT {SLOT} FROM slot WHERE attempt = ? ORDER BY number"), [id], read_slot)?;
        let steps = self.steps(id)?;
        let mut numbers = steps.iter().filter_map(|taken| taken.step.number()).chain([1]);
        if numbers.any(|number| !(1..=slots.len()).contains(&number)) {
            return Err(Error::damaged(format!("attempt {id} has lost a question")));
        }
        let mut attempt = Attempt::new(id, state, terms, slots, clock);
        for taken in &steps {
            attempt.apply(taken);
        }
        Ok(Some(attempt))
    }
}

impl Writer<'_> {
    /// Its `id` is ignored; the new one is returned.
    pub fn add_attempt(&self, attempt: &Attempt, uid: &str, started_at: i64) -> Result<AttemptId> {
        let Terms {
            mode,
            source,
            title,
            revision,
            limit_ms,
            extra_time,
            is_mock,
            pass_percent,
            exam_day,
            name,
            topic,
        } = &attempt.terms;
        let id = AttemptId(self.insert(
            &format!("INSERT INTO attempt ({TERMS}, uid, state, started_at, {CLOCK}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, 0, 0, 0, 0, 0, 0, 0, NULL)"),
            params![mode, source, title, revision, limit_ms, extra_time.0, is_mock, pass_percent, exam_day, name, topic, uid, attempt.state, started_at],
        )?);
        self.save_clock(id, &attempt.clock)?;
        attempt.slots.iter().zip(1..).try_for_each(|(slot, number)| self.add_slot(id, number, slot))?;
        Ok(id)
    }

    pub fn add_slot(&self, id: AttemptId, number: usize, slot: &Slot) -> Result<()> {
        let Slot { question, version, revision, order, choose, built_in, is_fresh } = slot;
        let order: String = order.0.iter().copied().map(letter).collect();
        self.run(
            "INSERT INTO slot VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (id, number, question, version, revision, order, choose, built_in, is_fresh),
        )
    }

    pub fn set_mock(&self, id: AttemptId, is_mock: bool) -> Result<()> {
        self.run("UPDATE attempt SET is_mock = ? WHERE id = ?", (is_mock, id))
    }

    pub fn save_clock(&self, id: AttemptId, clock: &Clock) -> Result<()> {
        let Clock { elapsed_ms, away_ms, watched_ms, was_away, attended, left, read_at } = clock;
        self.run(
            &format!("UPDATE attempt SET ({CLOCK}) = (?, ?, ?, ?, ?, ?, ?, ?, ?) WHERE id = ?"),
            (
                elapsed_ms,
                away_ms,
                watched_ms,
                was_away,
                attended,
                left,
                read_at.wall_ms,
                read_at.boot_ms,
                &read_at.boot_id,
                id,
            ),
        )
    }

    pub fn append_steps(&self, id: AttemptId, steps: &[Taken]) -> Result<()> {
        let last: i64 = self.value("SELECT coalesce(max(number), 0) FROM step WHERE attempt = ?", [id])?;
        for (Taken { step, elapsed_ms, watched_ms, wall_ms }, number) in steps.iter().zip(last + 1..) {
            if matches!(step, Step::Scratch { .. }) {
                // Each holds the whole pad, so only the latest is of use.
                self.run("DELETE FROM step WHERE attempt = ? AND kind = 'scratch'", [id])?;
            }
            let (kind, text, is_on) = step_columns(step);
            self.run(
                "INSERT INTO step VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (id, number, kind, step.number(), text, is_on, elapsed_ms, watched_ms, wall_ms),
            )?;
        }
        Ok(())
    }

    pub fn delete_attempt(&self, id: AttemptId) -> Result<()> {
        self.run("DELETE FROM attempt WHERE id = ?", [id])
    }
}
