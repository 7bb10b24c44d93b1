//! Exams on paper. Each is an attempt that waits, under its code, for its answers.

use super::{Reading, Writing, start::ExamRequest};
use crate::{
    AttemptId, Error, Result,
    error::Kind,
    exam::{
        attempt::{Attempt, State, Step},
        form::Slot,
        grade::Ending,
    },
    report::pdf::{self, Pdf, Reader},
    store::attempts::Identity,
};
use serde::Serialize;

/// A printed exam whose answers have not been entered.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Paper {
    pub code: String,
    pub title: String,
    pub printed_at: i64,
    pub limit_ms: Option<i64>,
    /// Whether keeping to the time makes it count towards readiness.
    pub is_mock: bool,
    pub questions: Vec<Blank>,
}

/// What one question's answer may be.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Blank {
    pub options: usize,
    pub choose: usize,
}

/// "7F3A-9C21". It comes from the attempt's uid, so it holds on every machine.
fn code_of(identity: &Identity) -> String {
    let digits = identity.uid.to_uppercase();
    format!("{}-{}", digits.get(..4).unwrap_or_default(), digits.get(4..8).unwrap_or_default())
}

/// A code as it is compared: whatever a reader may take for a 0 or a 1 is one.
fn bare(code: &str) -> String {
    code.to_uppercase().replace('O', "0").replace(['I', 'L'], "1").replace(|c: char| !c.is_alphanumeric(), "")
}

impl Reading<'_> {
    /// The latest first.
    pub(super) fn papers(&self) -> Result<Vec<Paper>> {
        let mut papers = Vec::new();
        for identity in &self.store.printed()? {
            let Some(Attempt { terms, slots, .. }) = self.store.attempt(identity.id)? else { continue };
            papers.push(Paper {
                code: code_of(identity),
                title: terms.title,
                printed_at: identity.started_at,
                limit_ms: terms.limit_ms,
                is_mock: terms.is_mock,
                questions: slots
                    .iter()
                    .map(|slot| Blank { options: slot.order.0.len(), choose: slot.choose })
                    .collect(),
            });
        }
        Ok(papers)
    }

    fn unscored_paper(&self, code: &str) -> Result<Attempt> {
        let (wanted, missing) = (bare(code), || Error::missing(Kind::Paper, code));
        let identity = self
            .store
            .identities()?
            .into_iter()
            .find(|each| bare(&code_of(each)) == wanted)
            .ok_or_else(missing)?;
        if identity.state != State::Printed {
            return Err(Error::refused(format!(
                "That exam has been scored already, as attempt {}.",
                identity.id
            )));
        }
        let mut attempt = self.store.attempt(identity.id)?.ok_or_else(missing)?;
        for slot in &mut attempt.slots {
            // Study may have asked it since it was printed.
            slot.is_fresh &= self.store.question(slot.question)?.seen_at <= Some(identity.started_at);
        }
        Ok(attempt)
    }
}

impl Writing<'_> {
    /// Gives the code too. The transaction undoes it all if the file cannot be written.
    pub(super) fn print_paper(&self, request: &ExamRequest, reader: &Reader) -> Result<(Pdf, String)> {
        let (terms, slots) = self.draw_exam(request)?;
        self.store.mark_seen(slots.iter().map(|slot| slot.question), self.wall_ms())?;
        let explain = |slot: &Slot| {
            Ok(self.explainer()?.explain(
                &self.store.version(slot.version)?,
                &slot.order,
                slot.revision.as_deref(),
                None,
            ))
        };
        let questions = slots.iter().map(explain).collect::<Result<Vec<_>>>()?;
        let id = self.begin(State::Printed, terms.clone(), slots)?;
        let code = self.store.printed()?.iter().find(|each| each.id == id).map(code_of).unwrap_or_default();
        Ok((pdf::paper::render(&terms, &code, &questions, reader)?, code))
    }

    /// `timed` is the candidate's word that they kept to the time.
    pub(super) fn enter_paper(&self, code: String, answers: Vec<Step>, timed: bool) -> Result<AttemptId> {
        let mut attempt = self.unscored_paper(&code)?;
        (attempt.clock.read_at, attempt.clock.attended) = (self.world.now(), false);
        attempt.terms.is_mock &= timed;
        let (id, taken) = (attempt.id, attempt.take(&answers)?);
        self.store.set_mock(id, attempt.terms.is_mock)?;
        self.record(&attempt, &taken)?;
        self.conclude(attempt, Ending::Entered).map(|_| id)
    }

    /// Its questions stay seen.
    pub(super) fn forget_paper(&self, code: String) -> Result<()> {
        self.store.delete_attempt(self.unscored_paper(&code)?.id)
    }
}
