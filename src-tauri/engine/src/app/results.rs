//! Results, the history, and regrading.

use super::{Reading, Writing, questions::QuestionView};
use crate::{
    AttemptId, Error, Result,
    bank::correction::set_answer,
    content::{
        changes::Change,
        syllabus::{Titled, Topic},
    },
    exam::{
        form::Mode,
        grade::{Outcome, Tally},
        regrade::{Present, regrade},
        result::{Answered, Diagnosis, Listed, Part, Summary, Totals},
    },
    report::model::{self, Finding, ResultView},
    store::{
        pools::Scope,
        results::{Listing, LoggedAnswer},
    },
    study::weakness,
    text::words::revision_label,
};
use serde::Serialize;
use std::collections::BTreeSet;

/// What regrading would do, or did, to one attempt.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct RegradeOffer {
    pub attempt: AttemptId,
    pub title: String,
    pub original: Tally,
    pub correct: usize,
    pub conflicts: Vec<String>,
}

impl Reading<'_> {
    /// Newest first.
    pub(super) fn history(&self, skip: usize, limit: Option<usize>) -> Result<Vec<Listed>> {
        self.store.history(Listing { skip, limit, ..Listing::default() })
    }

    /// The history without its practice sets.
    pub(super) fn exam_history(&self, skip: usize, limit: Option<usize>) -> Result<Vec<Listed>> {
        self.store.history(Listing { skip, limit, exams_only: true, ..Listing::default() })
    }

    pub(super) fn latest_attempt(&self) -> Result<AttemptId> {
        Ok(self
            .history(0, Some(1))?
            .first()
            .ok_or_else(|| Error::refused("No attempt has been finished yet."))?
            .attempt)
    }

    pub(super) fn result(&self, attempt: AttemptId) -> Result<ResultView> {
        let (Listed { terms, finished_at, regraded, excluded, .. }, blueprint) =
            (self.store.finished(attempt)?, &self.content.blueprint);
        let (conduct, mut answers) = (self.store.conduct(attempt)?, self.store.answers(attempt)?);

        let is_mixed = terms.revision.is_none()
            && terms.mode != Mode::Exam
            && answers.iter().any(|logged| logged.slot.revision.is_some());
        let questions: Vec<Answered> = answers.iter().map(|logged| logged.answered.clone()).collect();
        let summarise = |outcomes: Vec<Outcome>| Summary::new(&outcomes, &terms, blueprint);
        let standing = || questions.iter().map(Answered::standing);
        let (summary, scores) = (
            summarise(questions.iter().map(|answered| answered.outcome.clone()).collect()),
            summarise(standing().collect()),
        );
        let finding = |diagnosis: &Diagnosis| {
            Ok(Finding::new(diagnosis, &terms, scores.score, self.titled_changes(&diagnosis.changes)?))
        };
        let study_next = weakness::study_next(
            &summarise(standing().filter(|outcome| outcome.informs_study).collect()),
            blueprint,
        );
        let lessons = self.lessons_for(&answers, &study_next)?;
        let findings = if is_mixed {
            vec![self.drill_finding(&answers)?]
        } else {
            scores.diagnoses.iter().map(finding).collect::<Result<_>>()?
        };
        Ok(ResultView {
            attempt,
            is_pass_or_fail: terms.is_pass_or_fail(),
            lessons,
            finished_at,
            excluded,
            revision_label: if is_mixed {
                "both revisions".to_owned()
            } else {
                revision_label(terms.revision.as_deref())
            },
            mode_label: model::mode_label(&terms),
            verdict: model::verdict(&terms, &scores),
            notes: model::notes(&terms, &summary, &conduct),
            study_next,
            findings,
            regraded: regraded.map(|_| scores),
            can_regrade: !self.grade_again(attempt, &mut answers)?.is_empty(),
            questions,
            terms,
            summary,
            conduct,
        })
    }

    /// The topics with the most misses, those of the `weakest` competencies first.
    fn lessons_for(&self, answers: &[LoggedAnswer], weakest: &[Part]) -> Result<Vec<Titled>> {
        const LESSONS: usize = 3;
        let is_miss = |logged: &&LoggedAnswer| {
            logged.answered.outcome.informs_study && !logged.answered.standing().right
        };
        let missed = self.store.studied(
            &Scope::Keys(answers.iter().filter(is_miss).map(|logged| logged.slot.question).collect()),
            "",
        )?;
        let misses = |topic: &Topic| {
            missed.iter().filter(|question| question.traits.topic.as_ref() == Some(&topic.id)).count()
        };
        let mut topics: Vec<&Topic> =
            self.content.syllabus.topics().filter(|topic| misses(topic) > 0).collect();
        topics.sort_by_key(|topic| {
            (weakest.iter().all(|part| part.id != topic.competency), std::cmp::Reverse(misses(topic)))
        });
        Ok(topics.into_iter().take(LESSONS).map(Topic::titled).collect())
    }

    fn drill_finding(&self, answers: &[LoggedAnswer]) -> Result<Finding> {
        let score = |revision: String| {
            let asked = answers.iter().filter(|logged| logged.slot.revision.as_ref() == Some(&revision));
            let tally: Tally = asked.map(|logged| logged.answered.standing().right).collect();
            (tally.total > 0).then_some((revision, tally))
        };
        let scores: Vec<_> = self.content.revisions.ids().into_iter().rev().filter_map(score).collect();
        let mix_ups: Vec<Outcome> =
            answers.iter().map(|logged| logged.answered.standing()).filter(Outcome::is_confusion).collect();
        let changes: BTreeSet<&String> =
            mix_ups.iter().filter_map(|outcome| outcome.change.as_ref()).collect();
        Ok(Finding::of_drill(&scores, mix_ups.len(), self.titled_changes(changes)?))
    }

    fn titled_changes<'a>(&self, ids: impl IntoIterator<Item = &'a String>) -> Result<Vec<Titled>> {
        let titled = |id: &String| {
            self.content.catalogue().map(|catalogue| catalogue.get(id).map(Change::titled)).transpose()
        };
        ids.into_iter().filter_map(titled).collect()
    }

    /// Gives each answer the regrade that it would get now, and tells which of them that changes.
    fn grade_again(&self, attempt: AttemptId, answers: &mut [LoggedAnswer]) -> Result<Vec<usize>> {
        let (changed, mut differing) = (self.store.changed_slots(attempt)?, Vec::new());
        for (at, LoggedAnswer { slot, answered, .. }) in answers.iter_mut().enumerate() {
            let fresh = match changed.iter().find(|(number, _)| *number == answered.outcome.number) {
                Some(&(_, now)) => {
                    let row = self.store.question(slot.question)?;
                    let present = Present {
                        source: self.store.version(row.source)?,
                        correction: row.correction,
                        in_use: self.store.version(now)?,
                    };
                    regrade(slot, answered, &self.store.version(slot.version)?, &present)
                }
                None => None,
            };
            let is_same = match (&answered.regrade, &fresh) {
                (Some(stored), Some(fresh)) => stored.is_same_as(fresh),
                (stored, fresh) => stored == fresh,
            };
            if !is_same {
                answered.regrade = fresh;
                differing.push(at);
            }
        }
        Ok(differing)
    }

    /// The question as it was shown, with the key that counts.
    fn reviewed(&self, LoggedAnswer { slot, answered, .. }: &LoggedAnswer) -> Result<QuestionView> {
        let (mut question, key) = (self.store.version(slot.version)?, answered.standing().key);
        if key != answered.outcome.key {
            let now = self.store.version(self.store.question(slot.question)?.version)?;
            let explanation = now.under(slot.revision.as_deref()).explanation.to_owned();
            let scope = if now.flips() { slot.card_revision() } else { "" };
            set_answer(&mut question, scope, Some(slot.order.positions(&key)), Some(&explanation));
        }
        self.slot_view(slot, &question, &answered.outcome.selected)
    }
}

impl Writing<'_> {
    pub(super) fn review(&self, attempt: AttemptId, numbers: Vec<usize>) -> Result<Vec<QuestionView>> {
        let mut answers = self.store.answers(attempt)?;
        answers.retain(|logged| numbers.contains(&logged.answered.outcome.number));
        self.store.mark_first_seen(answers.iter().map(|logged| logged.slot.question), self.wall_ms())?;
        answers.iter().map(|logged| self.reviewed(logged)).collect()
    }

    /// Leaves an attempt out of readiness, trends and review, or takes it back in.
    pub(super) fn set_excluded(&self, attempt: AttemptId, excluded: bool) -> Result<()> {
        self.store.finished(attempt)?;
        self.store.set_excluded(attempt, excluded)?;
        self.store
            .answers(attempt)?
            .iter()
            .try_for_each(|logged| self.rebuild_card(logged.slot.question, logged.slot.card_revision()))
    }

    /// The attempts whose grade a changed key touches. With `apply`, they are regraded beside the original score.
    pub(super) fn regrade(&self, only: Option<AttemptId>, apply: bool) -> Result<Vec<RegradeOffer>> {
        let mut offers = Vec::new();
        for attempt in only.map_or_else(|| self.store.attempts_with_changes(), |attempt| Ok(vec![attempt]))? {
            let (listed, mut answers) = (self.store.finished(attempt)?, self.store.answers(attempt)?);
            let differing = self.grade_again(attempt, &mut answers)?;
            if differing.is_empty() {
                continue;
            }
            if apply {
                differing.iter().try_for_each(|&at| self.log_again(attempt, &answers[at]))?;
                self.count_answers(attempt)?;
            }
            let answers = || answers.iter().map(|logged| &logged.answered);
            let conflict = |Answered { outcome, regrade }: &Answered| {
                Some(format!(
                    "Question {} keeps its grade. {}",
                    outcome.number,
                    regrade.as_ref()?.conflict.as_ref()?
                ))
            };
            let Totals { original, regraded_correct, .. } = Totals::of(answers());
            let (correct, conflicts) =
                (regraded_correct.unwrap_or(original.correct), answers().filter_map(conflict).collect());
            offers.push(RegradeOffer { attempt, title: listed.terms.title, original, correct, conflicts });
        }
        Ok(offers)
    }
}
