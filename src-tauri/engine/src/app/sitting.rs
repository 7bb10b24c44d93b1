//! An attempt in play. Every call reads the clock first, and finishes the attempt if time is up.

use super::{App, questions::QuestionView};
use crate::{
    AttemptId, Code, Error, Result,
    exam::{
        attempt::{Attempt, Response, Step},
        form::{Mode, Terms},
        grade::{self, EndedBy},
    },
    report::question::Wording,
};
use serde::Serialize;
use ts_rs::TS;

/// A question in play. It has no field for its key, reasons, domain or references.
#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Asked {
    pub number: usize,
    #[serde(flatten)]
    pub wording: Wording,
    pub choose: usize,
    pub revision: Option<String>,
    #[serde(flatten)]
    pub response: Response,
    /// For the command line, which prints the bank's own text.
    #[serde(skip)]
    pub source: SourceText,
}

#[derive(Debug, Clone)]
pub struct SourceText {
    pub id: String,
    pub prompt: String,
    pub options: Vec<String>,
}

#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SittingView {
    #[serde(flatten)]
    pub pulse: Pulse,
    #[serde(flatten)]
    pub terms: Terms,
    pub current: usize,
    pub reviewing: bool,
    pub paused: bool,
    pub scratch: String,
    /// Remaining times at which to alert.
    pub alerts_ms: Vec<i64>,
    pub questions: Vec<Asked>,
}

/// The time left, as of now.
#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Pulse {
    pub attempt: AttemptId,
    pub remaining_ms: Option<i64>,
    /// How many questions an even pace would have answered by now.
    pub on_pace: Option<usize>,
}

#[derive(Debug, Clone, Serialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Tick {
    Idle,
    Running { pulse: Pulse },
    Expired { attempt: AttemptId },
}

impl Pulse {
    fn of(attempt: &Attempt) -> Self {
        let on_pace = attempt
            .terms
            .limit_ms
            .map(|limit| (attempt.clock.elapsed_ms * attempt.slots.len() as i64 / limit) as usize);
        Self { attempt: attempt.id, remaining_ms: attempt.remaining_ms(), on_pace }
    }
}

fn not_running() -> Error {
    Error::new(
        Code::NotRunning,
        "That attempt is over: its time ran out, or it was finished or discarded. `mcpa result` shows the latest result.",
    )
}

impl App {
    /// Runs `action` on an open attempt, in one transaction with the clock. None if the attempt is over.
    fn at_present<T>(
        &self,
        id: AttemptId,
        action: impl FnOnce(&mut Attempt) -> Result<T>,
    ) -> Result<Option<T>> {
        self.store.write(|| {
            let Some(mut attempt) = self.store.open_attempt(id)? else { return Ok(None) };
            let now = self.world.now();
            let overdue =
                attempt.remaining_ms().map_or(0, |left| now.since(&attempt.clock.read_at) - left).max(0);
            attempt.advance(now, self.attending.get());
            if attempt.is_expired() {
                let deadline = attempt.clock.read_at.wall_ms - overdue;
                self.conclude(&mut attempt, EndedBy::Clock, false, deadline)?;
                return Ok(None);
            }
            self.store.save_clock(&attempt)?;
            action(&mut attempt).map(Some)
        })
    }

    fn in_play<T>(&self, id: AttemptId, action: impl FnOnce(&mut Attempt) -> Result<T>) -> Result<T> {
        if self.store.open_id(true)? != Some(id) && self.store.open_id(false)? == Some(id) {
            self.refuse_during_exam()?;
        }
        self.at_present(id, action)?.ok_or_else(not_running)
    }

    /// The running exam, after finishing it if its time is up.
    pub(super) fn settle(&self) -> Result<Option<AttemptId>> {
        self.store.open_id(true)?.map_or(Ok(None), |id| self.at_present(id, |_| Ok(id)))
    }

    pub fn running_exam(&self) -> Result<AttemptId> {
        let was_open = self.store.open_id(true)?.is_some();
        let why = if was_open {
            "Time ran out, and the exam has been graded. `mcpa result` shows it."
        } else {
            "No exam is running. `mcpa exam start` starts one."
        };
        self.settle()?.ok_or_else(|| Error::new(Code::NotRunning, why))
    }

    /// Guards whatever shows questions, keys or the guide.
    pub fn refuse_during_exam(&self) -> Result<()> {
        self.settle()?;
        self.refuse_if_exam_is_open()
    }

    fn refuse_if_exam_is_open(&self) -> Result<()> {
        match self.store.open_id(true)? {
            Some(_) => Err(Error::new(
                Code::ExamRunning,
                "An exam is running. Finish it (`mcpa exam finish`) or discard it (`mcpa exam discard`) first.",
            )),
            None => Ok(()),
        }
    }

    /// One transaction that no exam overlaps, even one that another program starts just now.
    pub(super) fn outside_exam<T>(&self, action: impl FnOnce() -> Result<T>) -> Result<T> {
        self.settle()?;
        self.store.write(|| self.refuse_if_exam_is_open().and_then(|()| action()))
    }

    /// The window calls this once, on opening: the time since it last ran counts as time away.
    pub fn attend(&self) -> Result<()> {
        self.store.write(|| {
            self.store.require_writable()?;
            if let Some(mut exam) = self.open_one(true)? {
                exam.clock.left = true;
                self.store.save_clock(&exam)?;
            }
            self.pause_practice()
        })?;
        self.attending.set(true);
        Ok(())
    }

    fn open_one(&self, is_exam: bool) -> Result<Option<Attempt>> {
        self.store.open_id(is_exam)?.map_or(Ok(None), |id| self.store.open_attempt(id))
    }

    pub(super) fn pause_practice(&self) -> Result<()> {
        match self.open_one(false)?.filter(|practice| !practice.paused) {
            Some(mut practice) => self.store.append_step(&mut practice, &Step::Pause { on: true }),
            None => Ok(()),
        }
    }

    pub(super) fn abandon_practice(&self) -> Result<()> {
        self.open_one(false)?.map_or(Ok(()), |mut practice| {
            self.conclude(&mut practice, EndedBy::Candidate, true, self.wall_ms()).map(drop)
        })
    }

    /// The window's heartbeat, which also finishes an attempt on time with no input.
    pub fn tick(&self) -> Result<Tick> {
        let running = match self.store.open_id(true)? {
            Some(exam) => Some(exam),
            None => self.open_one(false)?.filter(|practice| !practice.paused).map(|practice| practice.id),
        };
        let Some(attempt) = running else { return Ok(Tick::Idle) };
        Ok(self
            .at_present(attempt, |attempt| Ok(Pulse::of(attempt)))?
            .map_or(Tick::Expired { attempt }, |pulse| Tick::Running { pulse }))
    }

    /// Showing a question is the caller's business: it reports that with a visit, or with `show`.
    pub fn sitting(&self, attempt: AttemptId) -> Result<SittingView> {
        self.in_play(attempt, |attempt| self.sitting_view(attempt, |_| true))
    }

    /// One question or all of them, for printing, which makes them seen.
    pub fn show(&self, attempt: AttemptId, number: Option<usize>) -> Result<SittingView> {
        self.in_play(attempt, |attempt| {
            let shown = number
                .map_or(Ok(&attempt.slots[..]), |number| attempt.slot(number).map(std::slice::from_ref))?;
            self.store.mark_seen(shown.iter().map(|slot| slot.question), self.wall_ms())?;
            self.sitting_view(attempt, |each| number.is_none_or(|number| number == each))
        })
    }

    fn sitting_view(&self, attempt: &Attempt, wanted: impl Fn(usize) -> bool) -> Result<SittingView> {
        let questions =
            attempt.slots.iter().zip(&attempt.responses).zip(1..).filter(|(_, number)| wanted(*number)).map(
                |((slot, response), number)| {
                    let question = self.store.version(slot.version)?;
                    let (wording, options) = (
                        Wording::new(&question, &slot.order),
                        slot.order.arrange(&question.options).cloned().collect(),
                    );
                    let source = SourceText { id: question.id, prompt: question.prompt, options };
                    Ok(Asked {
                        number,
                        wording,
                        choose: slot.choose,
                        revision: slot.revision.clone(),
                        response: response.clone(),
                        source,
                    })
                },
            );
        let alerts = self.content.blueprint.alert_minutes.iter().map(|&minutes| i64::from(minutes) * 60_000);
        Ok(SittingView {
            pulse: Pulse::of(attempt),
            terms: attempt.terms.clone(),
            current: attempt.current,
            reviewing: attempt.reviewing,
            paused: attempt.paused,
            scratch: attempt.scratch.clone(),
            alerts_ms: alerts
                .filter(|&alert| attempt.terms.limit_ms.is_some_and(|limit| alert < limit))
                .collect(),
            questions: questions.collect::<Result<_>>()?,
        })
    }

    /// Saves all of the steps or none. When this returns, they are on disk.
    pub fn take_steps(&self, attempt: AttemptId, steps: Vec<Step>) -> Result<Pulse> {
        self.in_play(attempt, |attempt| {
            for step in steps {
                let step = attempt.admit(step)?;
                if let Step::Visit { number } = step {
                    self.store.mark_seen([attempt.slot(number)?.question], self.wall_ms())?;
                }
                if attempt.apply(&step, attempt.clock.elapsed_ms) {
                    self.store.append_step(attempt, &step)?;
                }
            }
            Ok(Pulse::of(attempt))
        })
    }

    /// Noted only in exam-day mode.
    pub fn focus_lost(&self) -> Result<()> {
        match self.open_one(true)?.filter(|exam| exam.terms.exam_day) {
            Some(exam) => self.take_steps(exam.id, vec![Step::FocusLost]).map(drop),
            None => Ok(()),
        }
    }

    /// The key and teaching of a practice question that has been checked.
    pub fn feedback(&self, attempt: AttemptId, number: usize) -> Result<QuestionView> {
        self.refuse_during_exam()?;
        let attempt = self.store.open_attempt(attempt)?.ok_or_else(not_running)?;
        let (slot, response) = (attempt.slot(number)?, &attempt.responses[number - 1]);
        if !response.checked {
            return Err(Error::refused("Check your answer first."));
        }
        let mut view = self.slot_view(slot, &response.selected)?;
        // A drill asks it again under the other revision, whose key must wait until then.
        if attempt
            .slots
            .iter()
            .zip(&attempt.responses)
            .any(|(twin, response)| twin.question == slot.question && !response.checked)
        {
            view.explained.teachings.truncate(1);
        }
        Ok(view)
    }

    /// False for practice in which nothing was answered, which leaves no result.
    pub fn finish(&self, attempt: AttemptId) -> Result<bool> {
        let finished = self.at_present(attempt, |attempt| {
            self.conclude(attempt, EndedBy::Candidate, false, self.wall_ms())
        })?;
        finished.map_or_else(|| self.store.finished(attempt).map(|_| true), Ok)
    }

    /// Finishes the open exam. One whose time has run out meanwhile is finished by the clock.
    pub fn finish_exam(&self) -> Result<AttemptId> {
        let attempt = self.store.open_id(true)?.map_or_else(|| self.running_exam(), Ok)?;
        self.finish(attempt).map(|_| attempt)
    }

    pub fn discard(&self, attempt: AttemptId) -> Result<()> {
        self.in_play(attempt, |attempt| self.store.delete_attempt(attempt.id))
    }

    fn conclude(&self, attempt: &mut Attempt, ended_by: EndedBy, abandoned: bool, at: i64) -> Result<bool> {
        attempt.charge_current(attempt.clock.elapsed_ms);
        let questions =
            attempt.slots.iter().map(|slot| self.store.version(slot.version)).collect::<Result<Vec<_>>>()?;
        let unwatched = attempt.clock.was_away || !(self.attending.get() || attempt.clock.attended);
        let graded = grade::grade(attempt, &questions, ended_by == EndedBy::Clock && unwatched, abandoned);
        if graded.is_empty() && attempt.terms.mode != Mode::Exam {
            return self.store.delete_attempt(attempt.id).map(|()| false);
        }

        self.store
            .mark_seen(graded.iter().filter(|graded| graded.tells).map(|graded| graded.slot.question), at)?;
        self.store.save_result(
            attempt,
            &graded,
            &grade::summarise(attempt, &graded, ended_by, &self.content.blueprint),
            at,
        )?;
        self.note_in_plan(attempt, at)?;
        Ok(true)
    }
}
