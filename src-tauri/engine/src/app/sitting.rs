//! Showing an attempt in play, and ending it.

use super::{Access, App, Reading, Writing, play::Pulse, questions::QuestionView};
use crate::{
    AttemptId, Error, Result,
    exam::{
        attempt::{Attempt, Response, Seat},
        form::{Mode, Terms},
        grade::Ending,
    },
    report::question::Wording,
};
use serde::Serialize;

/// A question in play. It has no field for its key, reasons, domain or references.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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

impl App {
    /// Showing a question is the caller's business: it reports that with a visit, or with `show`.
    pub fn sitting(&self, attempt: AttemptId) -> Result<SittingView> {
        let attempt = self.play(attempt, &[])?.ok_or(Error::AttemptOver)?;
        self.store
            .read(|store| self.context.reading(store).sitting_view(&attempt, self.pulse(&attempt), |_| true))
    }

    /// The key and teaching of a practice question that has been checked, even if that is not written yet.
    pub fn feedback(&self, attempt: AttemptId, number: usize) -> Result<QuestionView> {
        self.read(Access::OutsideExam, |app| app.feedback(&self.present(app, attempt)?, number))
    }
}

impl Reading<'_> {
    pub(super) fn open_attempt(&self, seat: Seat) -> Result<Option<Attempt>> {
        self.store.open_id(seat)?.map_or(Ok(None), |id| self.store.attempt(id))
    }

    pub(super) fn running_exam(&self) -> Result<AttemptId> {
        let why_not = || if self.just_expired.take().is_some() { Error::TimeRanOut } else { Error::NoExam };
        self.store.open_id(Seat::Exam)?.ok_or_else(why_not)
    }

    fn sitting_view(
        &self,
        attempt: &Attempt,
        pulse: Pulse,
        wanted: impl Fn(usize) -> bool,
    ) -> Result<SittingView> {
        if attempt.terms.mode != Mode::Exam {
            self.admit(Access::OutsideExam)?;
        }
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
            pulse,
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

    fn feedback(&self, attempt: &Attempt, number: usize) -> Result<QuestionView> {
        let (slot, response) = (attempt.slot(number)?, &attempt.responses[number - 1]);
        if !response.checked {
            return Err(Error::refused("Check your answer first."));
        }
        let mut view = self.slot_view(slot, &self.store.version(slot.version)?, &response.selected)?;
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
}

impl Writing<'_> {
    /// One question or all of them, for printing, which makes them seen.
    pub(super) fn show(&self, attempt: AttemptId, number: Option<usize>) -> Result<SittingView> {
        let attempt = self.play(attempt, &[])?.ok_or(Error::AttemptOver)?;
        let shown =
            number.map_or(Ok(&attempt.slots[..]), |number| attempt.slot(number).map(std::slice::from_ref))?;
        self.store.mark_seen(shown.iter().map(|slot| slot.question), self.wall_ms())?;
        self.sitting_view(&attempt, Pulse::of(&attempt), |each| number.is_none_or(|number| number == each))
    }

    /// False for practice in which nothing was answered, which leaves no result.
    pub(super) fn finish(&self, attempt: AttemptId) -> Result<bool> {
        match self.play(attempt, &[])? {
            Some(attempt) => self.conclude(attempt, Ending::Finished),
            None => self.store.finished(attempt).map(|_| true),
        }
    }

    /// Finishes the open exam. One whose time has run out meanwhile is finished by the clock.
    pub(super) fn finish_exam(&self) -> Result<AttemptId> {
        let attempt = self.store.open_id(Seat::Exam)?.or(self.just_expired.take()).ok_or(Error::NoExam)?;
        self.finish(attempt).map(|_| attempt)
    }

    pub(super) fn discard(&self, attempt: AttemptId) -> Result<()> {
        self.play(attempt, &[])?.ok_or(Error::AttemptOver)?;
        let checked = self.store.answers(attempt)?;
        self.store.delete_attempt(attempt)?;
        checked
            .iter()
            .try_for_each(|logged| self.rebuild_card(logged.slot.question, logged.slot.card_revision()))
    }

    pub(super) fn abandon_practice(&self) -> Result<()> {
        self.open_attempt(Seat::Practice)?
            .map_or(Ok(()), |practice| self.conclude(practice, Ending::Abandoned).map(drop))
    }
}
