//! Results, the history, and regrading.

use super::{App, questions::QuestionView};
use crate::{
    AttemptId, Error, Result,
    exam::{
        form::Mode,
        grade::Tally,
        regrade::{Regrade, regrade},
    },
    report::model::{self, Finding, Listed, Regraded, ResultView},
    store::results::{Listing, SlotResult},
    study::weakness,
    text::words::revision_label,
};
use serde::Serialize;
use ts_rs::TS;

/// What regrading would do, or did, to one attempt.
#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct RegradeOffer {
    pub attempt: AttemptId,
    pub title: String,
    pub original: Tally,
    pub correct: usize,
    pub conflicts: Vec<String>,
}

fn regraded_score(results: &[SlotResult], regrades: &[Option<Regrade>]) -> usize {
    results
        .iter()
        .zip(regrades)
        .filter(|(result, regrade)| {
            regrade.as_ref().map_or(result.answered.outcome.right, |regrade| regrade.right)
        })
        .count()
}

impl App {
    /// Newest first.
    pub fn history(&self, skip: usize, limit: Option<usize>) -> Result<Vec<Listed>> {
        self.settle()?;
        self.store.history(Listing { skip, limit, ..Listing::default() })
    }

    /// The given attempt, else the latest.
    pub fn finished_attempt(&self, given: Option<AttemptId>) -> Result<AttemptId> {
        let latest = || {
            self.history(0, Some(1))?
                .first()
                .map(|listed| listed.attempt)
                .ok_or_else(|| Error::refused("No attempt has been finished yet."))
        };
        self.refuse_during_exam()?;
        given.map_or_else(latest, Ok)
    }

    pub fn result(&self, attempt: AttemptId) -> Result<ResultView> {
        self.refuse_during_exam()?;
        let (Listed { terms, finished_at, regraded_correct, excluded, .. }, summary) =
            self.store.finished(attempt)?;
        let results = self.store.slot_results(attempt)?;
        let finding = |diagnosis: &crate::exam::grade::Diagnosis| {
            let changes = diagnosis
                .changes
                .iter()
                .map(|id| Ok(self.explainer()?.change(id)))
                .filter_map(Result::transpose)
                .collect::<Result<_>>()?;
            Ok(Finding::new(diagnosis, &terms, summary.score, changes))
        };
        let regraded = regraded_correct.map(|correct| Tally { correct, ..summary.score });
        let is_mixed = terms.revision.is_none()
            && terms.mode != Mode::Exam
            && results.iter().any(|result| result.slot.revision.is_some());
        Ok(ResultView {
            attempt,
            finished_at,
            excluded,
            revision_label: if is_mixed {
                "mixed revisions".to_owned()
            } else {
                revision_label(terms.revision.as_deref())
            },
            mode_label: model::mode_label(&terms),
            verdict: model::verdict(&terms, &summary),
            notes: model::notes(&terms, &summary),
            study_next: weakness::study_next(&summary, &self.content.blueprint),
            findings: summary.diagnoses.iter().map(finding).collect::<Result<_>>()?,
            regraded: regraded.map(|score| Regraded {
                score,
                percent: score.percent(),
                passed: score.passes(terms.pass_percent),
            }),
            can_regrade: self.pending_regrades(attempt, &results)?.is_some(),
            questions: results.into_iter().map(|result| result.answered).collect(),
            terms,
            summary,
        })
    }

    /// Questions of a finished attempt as they were shown, with their keys.
    pub fn review(&self, attempt: AttemptId, numbers: Vec<usize>) -> Result<Vec<QuestionView>> {
        self.refuse_during_exam()?;
        let mut results = self.store.slot_results(attempt)?;
        results.retain(|result| numbers.contains(&result.answered.outcome.number));
        self.see(results.iter().map(|result| result.slot.question))?;
        results.iter().map(|result| self.slot_view(&result.slot, &result.answered.outcome.selected)).collect()
    }

    /// Leaves an attempt out of readiness, trends and review, or takes it back in.
    pub fn set_excluded(&self, attempt: AttemptId, excluded: bool) -> Result<()> {
        self.outside_exam(|| {
            self.store.finished(attempt)?;
            self.store.set_excluded(attempt, excluded)?;
            self.store.slot_results(attempt)?.iter().try_for_each(|result| {
                self.store.rebuild_card(result.slot.question, result.slot.revision.as_deref())
            })
        })
    }

    /// What each question's regrade would be now, if that differs from what is stored.
    fn pending_regrades(
        &self,
        attempt: AttemptId,
        results: &[SlotResult],
    ) -> Result<Option<Vec<Option<Regrade>>>> {
        let changed = self.store.changed_slots(attempt)?;
        let regrades = results
            .iter()
            .map(|SlotResult { slot, answered }| {
                let Some(&(_, now)) = changed.iter().find(|(number, _)| *number == answered.outcome.number)
                else {
                    return Ok(None);
                };
                Ok(regrade(
                    slot,
                    &answered.outcome,
                    &self.store.version(slot.version)?,
                    &self.store.version(now)?,
                    &self.store.correction(slot.question)?,
                ))
            })
            .collect::<Result<Vec<_>>>()?;
        Ok(results
            .iter()
            .zip(&regrades)
            .any(|(result, regrade)| result.answered.regrade != *regrade)
            .then_some(regrades))
    }

    /// The attempts whose grade a changed key touches. With `apply`, they are regraded beside the original score.
    pub fn regrade(&self, only: Option<AttemptId>, apply: bool) -> Result<Vec<RegradeOffer>> {
        self.outside_exam(|| {
            let mut offers = Vec::new();
            for attempt in only.map_or_else(
                || self.store.attempts_with_changes(),
                |attempt| self.store.finished(attempt).map(|_| vec![attempt]),
            )? {
                let results = self.store.slot_results(attempt)?;
                let Some(regrades) = self.pending_regrades(attempt, &results)? else { continue };
                let correct = regraded_score(&results, &regrades);
                let mut conflicts = Vec::new();
                for (SlotResult { slot, answered }, regrade) in results.iter().zip(&regrades) {
                    let number = answered.outcome.number;
                    conflicts.extend(
                        regrade
                            .iter()
                            .filter_map(|regrade| regrade.conflict.as_ref())
                            .map(|why| format!("Question {number} keeps its grade. {why}")),
                    );
                    if apply && answered.regrade != *regrade {
                        self.store.save_regrade(attempt, number, regrade.as_ref())?;
                        self.store.rebuild_card(slot.question, slot.revision.as_deref())?;
                    }
                }
                if apply {
                    self.store.save_regraded_score(
                        attempt,
                        regrades.iter().any(Option::is_some).then_some(correct),
                    )?;
                }
                let (listed, _) = self.store.finished(attempt)?;
                offers.push(RegradeOffer {
                    attempt,
                    title: listed.terms.title,
                    original: listed.score,
                    correct,
                    conflicts,
                });
            }
            Ok(offers)
        })
    }
}
