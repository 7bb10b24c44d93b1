//! The clock and the steps of an attempt in play.
//! When the window cannot write, it holds each step with the time at which it was taken, until it can.

use super::{App, Reading, Writing};
use crate::{
    AttemptId, Code, Error, Result,
    error::Obstacle,
    exam::{
        attempt::{Attempt, Seat, State, Step, Taken},
        clock::Moment,
        grade::{EndedBy, Ending},
    },
    store::Store,
};
use serde::Serialize;
use std::time::Duration;

/// Short, because the next step gets its time only when this write has ended.
const PATIENCE_IN_PLAY: Duration = Duration::from_millis(250);
/// Another program's ordinary write is over well before this, and is not worth a warning.
const BUSY_FOR_LONG_MS: i64 = 600;

/// A reading of the clock this recent is not written again, which saves most calls a commit.
const FRESH_READING_MS: i64 = 500;

/// The time left and the state of saving, as of now.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Pulse {
    pub attempt: AttemptId,
    pub remaining_ms: Option<i64>,
    /// How many questions an even pace would have answered by now.
    pub on_pace: Option<usize>,
    /// It grows when mixed practice follows up a miss.
    pub length: usize,
    pub unsaved: bool,
    /// Why nothing can be written.
    pub trouble: Option<String>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Tick {
    Idle,
    Running { pulse: Pulse },
    Expired { attempt: AttemptId },
}

pub(super) struct Held {
    /// With its clock running and the steps applied.
    attempt: Attempt,
    steps: Vec<Taken>,
    since: Moment,
    failure: Error,
}

impl Pulse {
    pub(super) fn of(attempt: &Attempt) -> Self {
        let on_pace = attempt
            .terms
            .limit_ms
            .map(|limit| (attempt.clock.elapsed_ms * attempt.slots.len() as i64 / limit) as usize);
        Self {
            attempt: attempt.id,
            remaining_ms: attempt.remaining_ms(),
            on_pace,
            length: attempt.slots.len(),
            unsaved: false,
            trouble: None,
        }
    }
}

impl App {
    /// Reads the clock and takes the steps, all or none. None if the attempt is over.
    pub(super) fn play(&self, id: AttemptId, steps: &[Step]) -> Result<Option<Attempt>> {
        let now = self.context.world.now();
        if self.held.borrow().as_ref().is_none_or(|held| held.attempt.id != id) {
            self.write_held()?;
            let patience = if self.context.in_window.get() { PATIENCE_IN_PLAY } else { Store::PATIENCE };
            match self.write_within(patience, |app| app.play(id, steps)) {
                Err(failure) if self.context.in_window.get() && failure.code() == Code::Storage => {
                    let stored = self.store.read(|store| store.attempt(id))?;
                    let Some(attempt) = stored.filter(|attempt| attempt.state == State::Open) else {
                        return Ok(None);
                    };
                    self.held.replace(Some(Held { attempt, steps: Vec::new(), since: now.clone(), failure }));
                }
                outcome => return outcome,
            }
        }
        let attempt = self.hold(now, steps)?;
        let is_written = self.write_held().is_ok();
        Ok(attempt.filter(|attempt| !is_written || attempt.expired_at.is_none()))
    }

    fn hold(&self, now: Moment, steps: &[Step]) -> Result<Option<Attempt>> {
        let mut held = self.held.borrow_mut();
        let Some(held) = held.as_mut() else { return Ok(None) };
        held.attempt.advance(now, true);
        if held.attempt.expired_at.is_none() {
            let mut attempt = held.attempt.clone();
            held.steps.extend(attempt.take(steps)?);
            held.attempt = attempt;
        }
        Ok(Some(held.attempt.clone()))
    }

    fn write_within<T>(&self, patience: Duration, action: impl FnOnce(&Writing) -> Result<T>) -> Result<T> {
        self.store.set_patience(patience)?;
        let outcome = self.store.write(|store| action(&self.context.writing(store)));
        // While an attempt is in play, no other call may keep its steps waiting either.
        self.store.set_patience(patience.max(PATIENCE_IN_PLAY))?;
        outcome
    }

    /// Writes what is held, if anything is.
    pub(super) fn write_held(&self) -> Result<()> {
        let Some(held) = self.held.take() else { return Ok(()) };
        self.write_within(Duration::ZERO, |app| app.catch_up(&held)).inspect_err(|failure| {
            self.held.replace(Some(Held { failure: failure.clone(), ..held }));
        })
    }

    /// An attempt with any steps that are held.
    pub(super) fn present(&self, app: &Reading, id: AttemptId) -> Result<Attempt> {
        let held =
            self.held.borrow().as_ref().map(|held| held.attempt.clone()).filter(|attempt| attempt.id == id);
        held.map_or_else(|| app.store.attempt(id)?.ok_or(Error::AttemptOver), Ok)
    }

    /// Whether closing now would lose a step.
    pub fn holds_steps(&self) -> bool {
        self.held.borrow().as_ref().is_some_and(|held| !held.steps.is_empty())
    }

    pub(super) fn pulse(&self, attempt: &Attempt) -> Pulse {
        let held = self.held.borrow();
        let is_lasting = |held: &&Held| {
            !matches!(held.failure, Error::CannotSave(Obstacle::Busy))
                || self.context.world.now().since(&held.since) >= BUSY_FOR_LONG_MS
        };
        let trouble = held.as_ref().filter(is_lasting).map(|held| held.failure.to_string());
        Pulse { unsaved: held.is_some(), trouble, ..Pulse::of(attempt) }
    }

    /// Finishes the running exam if its time is up.
    pub(super) fn settle(&self) -> Result<()> {
        let Some((exam, read_at, remaining_ms)) = self.store.read(|store| store.exam_clock())? else {
            return Ok(());
        };
        let passed = self.context.world.now().since(&read_at);
        if (1..FRESH_READING_MS.min(remaining_ms)).contains(&passed) && self.held.borrow().is_none() {
            return Ok(());
        }
        self.play(exam, &[]).map(drop)
    }

    /// When this returns, the steps are on disk, or else held, as the pulse says.
    pub fn take_steps(&self, attempt: AttemptId, steps: Vec<Step>) -> Result<Pulse> {
        Ok(self.pulse(&self.play(attempt, &steps)?.ok_or(Error::AttemptOver)?))
    }

    /// The window calls this once, on opening: the time since it last ran counts as time away.
    pub fn attend(&self) -> Result<()> {
        self.store.write(|store| {
            store.require_writable()?;
            let app = self.context.writing(store);
            if let Some(mut exam) = app.open_attempt(Seat::Exam)? {
                exam.clock.left = true;
                store.save_clock(exam.id, &exam.clock)?;
            }
            app.pause_practice()
        })?;
        self.context.in_window.set(true);
        Ok(())
    }

    /// The window's heartbeat, which also finishes an attempt on time with no input.
    pub fn tick(&self) -> Result<Tick> {
        let held = self.held.borrow().as_ref().map(|held| held.attempt.id);
        let running = self.store.read(|store| match held.or(store.open_id(Seat::Exam)?) {
            Some(attempt) => Ok(Some(attempt)),
            None => Ok(self
                .context
                .reading(store)
                .open_attempt(Seat::Practice)?
                .filter(|practice| !practice.paused)
                .map(|practice| practice.id)),
        })?;
        let Some(attempt) = running else {
            return self.store.set_patience(Store::PATIENCE).map(|()| Tick::Idle);
        };
        Ok(self
            .play(attempt, &[])?
            .map_or(Tick::Expired { attempt }, |attempt| Tick::Running { pulse: self.pulse(&attempt) }))
    }

    /// Noted only in exam-day mode.
    pub fn focus_lost(&self) -> Result<()> {
        match self.store.read(|store| self.context.reading(store).open_attempt(Seat::Exam))? {
            Some(exam) if exam.terms.exam_day => self.play(exam.id, &[Step::FocusLost]).map(drop),
            _ => Ok(()),
        }
    }
}

impl Writing<'_> {
    pub(super) fn play(&self, id: AttemptId, steps: &[Step]) -> Result<Option<Attempt>> {
        let Some(mut attempt) = self.store.attempt(id)?.filter(|attempt| attempt.state == State::Open) else {
            return Ok(None);
        };
        attempt.advance(self.world.now(), self.in_window.get());
        if attempt.expired_at.is_some() {
            return self.conclude(attempt, Ending::Expired).map(|_| None);
        }
        let taken = attempt.take(steps)?;
        self.record(&attempt, &taken)?;
        self.follow_up(&mut attempt, &taken)?;
        Ok(Some(attempt))
    }

    /// Adds held steps to the attempt as it is stored, which another program may have added to or finished.
    fn catch_up(&self, held: &Held) -> Result<()> {
        let Some(mut attempt) = self.store.attempt(held.attempt.id)? else { return Ok(()) };
        let ended_by = (attempt.state == State::Finished)
            .then(|| self.store.conduct(attempt.id))
            .transpose()?
            .map(|conduct| conduct.ended_by);
        if ended_by != Some(EndedBy::Candidate) {
            (attempt.clock, attempt.expired_at) = (held.attempt.clock.clone(), held.attempt.expired_at);
        }
        let mut taken = held.steps.clone();
        taken.retain(|taken| taken.elapsed_ms <= attempt.clock.elapsed_ms && attempt.apply(taken));
        self.record(&attempt, &taken)?;
        match ended_by {
            Some(EndedBy::Candidate) => self.conclude(attempt, Ending::Finished).map(drop),
            _ if ended_by.is_some() || attempt.expired_at.is_some() => {
                self.conclude(attempt, Ending::Expired).map(drop)
            }
            _ => Ok(()),
        }
    }

    pub(super) fn pause_practice(&self) -> Result<()> {
        let Some(mut practice) = self.open_attempt(Seat::Practice)? else { return Ok(()) };
        self.store.append_steps(practice.id, &practice.take(&[Step::Pause { on: true }])?)
    }
}
