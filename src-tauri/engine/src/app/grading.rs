//! Writing steps, answers and results, and keeping the review cards in step with the log.

use super::Writing;
use crate::{
    AttemptId, QuestionKey, Result,
    exam::{
        attempt::{Attempt, Step, Taken},
        form::Mode,
        grade::{Ending, grade},
        result::{Answered, Totals},
    },
    store::results::LoggedAnswer,
    study::review::Card,
};

impl Writing<'_> {
    /// Saves the clock and steps that the attempt has taken. A checked answer counts at once.
    pub(super) fn record(&self, attempt: &Attempt, taken: &[Taken]) -> Result<()> {
        self.store.save_clock(attempt.id, &attempt.clock)?;
        self.store.append_steps(attempt.id, taken)?;
        for Taken { step, wall_ms, .. } in taken {
            match *step {
                Step::Visit { number } => self.store.mark_seen([attempt.slot(number)?.question], *wall_ms)?,
                Step::Check { number } => {
                    self.log_first(attempt.id, &self.graded(attempt, number, Ending::Finished, *wall_ms)?)?
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn graded(&self, attempt: &Attempt, number: usize, ending: Ending, at: i64) -> Result<LoggedAnswer> {
        let slot = attempt.slot(number)?.clone();
        let outcome = grade(attempt, number, &self.store.version(slot.version)?, ending);
        Ok(LoggedAnswer { slot, answered: Answered { outcome, regrade: None }, at })
    }

    /// Logs an answer for the first time, so that its card needs only one more step.
    fn log_first(&self, attempt: AttemptId, logged: &LoggedAnswer) -> Result<()> {
        let LoggedAnswer { slot, answered: Answered { outcome, .. }, at } = logged;
        self.store.log_answer(attempt, logged)?;
        if outcome.informs_study || outcome.toward_readiness {
            self.store.mark_seen([slot.question], *at)?;
        }
        if !outcome.informs_study {
            return Ok(());
        }
        let before = self.store.card(&slot.question, slot.card_revision())?;
        // A set that was left open is logged at its own time, which later answers may have passed.
        if before.is_some_and(|card| card.answered_at > *at) {
            return self.rebuild_card(slot.question, slot.card_revision());
        }
        let card = Card::after_question(before, outcome, *at, &self.world.zone());
        self.store.save_card(&slot.question, slot.card_revision(), Some(card))
    }

    pub(super) fn log_again(&self, attempt: AttemptId, logged: &LoggedAnswer) -> Result<()> {
        self.store.log_answer(attempt, logged)?;
        self.rebuild_card(logged.slot.question, logged.slot.card_revision())
    }

    /// Works a card out again from the answers that count.
    pub(super) fn rebuild_card(&self, question: QuestionKey, revision: &str) -> Result<()> {
        let zone = self.world.zone();
        let answers = self.store.answers_to(question, revision)?;
        let card = answers.iter().fold(None, |card, (answered, at)| {
            Some(Card::after_question(card, &answered.standing(), *at, &zone))
        });
        self.store.save_card(&question, revision, card)
    }

    pub(super) fn count_answers(&self, attempt: AttemptId) -> Result<()> {
        let answers = self.store.answers(attempt)?;
        self.store.save_totals(attempt, Totals::of(answers.iter().map(|logged| &logged.answered)))
    }

    /// False for practice in which nothing was answered, which leaves no result.
    pub(super) fn conclude(&self, mut attempt: Attempt, ending: Ending) -> Result<bool> {
        attempt.charge_current(attempt.clock.watched_ms);
        let (id, at) = (attempt.id, attempt.expired_at.unwrap_or(attempt.clock.read_at.wall_ms));
        let counted: Vec<usize> =
            (1..=attempt.slots.len()).filter(|&number| ending.counts(&attempt, number)).collect();
        if counted.is_empty() {
            return self.store.delete_attempt(id).map(|()| false);
        }
        let earlier = self.store.answers(id)?;
        for number in counted {
            let logged = self.graded(&attempt, number, ending, at)?;
            match earlier.iter().find(|first| first.answered.outcome.number == number) {
                None => self.log_first(id, &logged)?,
                Some(first) if first.answered.outcome == logged.answered.outcome => {}
                Some(first) => {
                    self.store.mark_first_seen([logged.slot.question], at)?;
                    self.log_again(id, &LoggedAnswer { at: first.at, ..logged })?;
                }
            }
        }
        let has_blanks = attempt.responses.iter().any(|response| response.selected.is_empty());
        self.store.save_clock(id, &attempt.clock)?;
        self.store.finish_attempt(
            id,
            at,
            ending.ended_by(),
            has_blanks && ending.excuses_blanks(&attempt),
        )?;
        self.count_answers(id)?;
        if ending == Ending::Expired && attempt.terms.mode == Mode::Exam {
            self.just_expired.set(Some(id));
        }
        self.start_plan().map(|()| true)
    }
}
