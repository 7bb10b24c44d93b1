//! Choosing and starting a practice set.

use super::{
    Reading, Writing,
    start::{check_length, common_revision},
};
use crate::{
    AttemptId, Error, Result,
    bank::Level,
    exam::{
        attempt::{Attempt, Response, State, Step, Taken},
        draw::{self, Candidate},
        form::{ExtraTime, Mode, Source, Terms},
    },
    store::pools::Scope,
    study::{
        filter::{Counts, Filter, Status, Studied},
        mix,
        plan::step::PlanStep,
        review::Recall,
    },
};
use serde::Deserialize;
use std::collections::HashSet;

#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
#[cfg_attr(test, ts(rename = "PracticePick"))]
pub enum Pick {
    Filtered {
        filter: Filter,
    },
    Due,
    /// One topic's core questions, under the exam's revision.
    Topic {
        id: String,
    },
    /// Due reviews, weak topics and new ones. The set's length is given in minutes.
    Mix,
    Misses {
        attempt: AttemptId,
    },
    /// Questions whose answer flips, once under each revision; or all the questions of one change.
    Migration {
        change: Option<String>,
    },
}

/// A question, with the revision to ask it in.
type Asking = (Candidate, String);

fn under(questions: Vec<&Studied>, revision: &str, length: usize) -> Vec<Asking> {
    questions
        .into_iter()
        .take(length)
        .map(|question| (question.candidate.clone(), revision.to_owned()))
        .collect()
}

fn most_urgent(questions: Vec<&Studied>, seed: u64) -> Vec<&Studied> {
    let mut questions = draw::shuffled(questions, seed);
    questions.sort_by_key(|question| question.card.map(|card| (card.recall, card.due_at)));
    questions
}

impl Reading<'_> {
    pub(super) fn practice_counts(&self, filter: Filter) -> Result<Counts> {
        let selection = self.selection(&filter)?;
        Ok(filter.counts(
            selection.questions().filter(|question| !question.reported && !question.retired),
            &selection.revision,
            |candidate| selection.reserve.holds(candidate),
        ))
    }

    /// A title, and the questions.
    fn pick(&self, pick: &Pick, length: usize, seed: u64) -> Result<(String, Vec<Asking>)> {
        let settings = self.settings()?;
        let revision = &settings.exam_revision;
        let due = || self.store.studied(&Scope::Due(self.horizon(&settings), length), revision);
        Ok(match pick {
            Pick::Filtered { filter } => {
                let subject = self.subject(&filter.topic, &filter.competency, &filter.domain);
                (subject.unwrap_or_else(|| "Practice".to_owned()), self.filtered(filter, length, seed)?)
            }
            Pick::Due => {
                ("Review".to_owned(), under(most_urgent(due()?.iter().collect(), seed), revision, length))
            }
            Pick::Topic { id } => {
                let (title, pool) =
                    (&self.content.syllabus.require(id)?.title, self.pool(Scope::BuiltIn, revision)?);
                (
                    title.clone(),
                    under(mix::on_topic(&self.offered(&pool, revision)?, id, seed), revision, length),
                )
            }
            Pick::Mix => {
                let (step, due, pool) = (PlanStep::mix(length), due()?, self.pool(Scope::BuiltIn, revision)?);
                let (due, offered) =
                    (most_urgent(due.iter().collect(), seed), self.offered(&pool, revision)?);
                (
                    step.title,
                    under(
                        mix::choose(&due, &offered, &self.mastery(revision)?, step.items, seed),
                        revision,
                        step.items,
                    ),
                )
            }
            Pick::Misses { attempt } => ("Missed questions".to_owned(), self.misses(*attempt, length)?),
            Pick::Migration { change } => {
                ("Old versus new".to_owned(), self.migration(change.as_ref(), length, seed)?)
            }
        })
    }

    fn filtered(&self, filter: &Filter, length: usize, seed: u64) -> Result<Vec<Asking>> {
        let selection = self.selection(filter)?;
        let is_offered = |question: &&Studied| {
            !question.retired && !question.reported && !selection.reserve.holds(question)
        };
        let pool: Vec<&Studied> = selection.matching(filter).filter(is_offered).collect();
        if filter.status == Some(Status::Missed) {
            return Ok(under(most_urgent(pool, seed), &selection.revision, length));
        }
        let pool: Vec<&Candidate> = pool.into_iter().map(|question| &question.candidate).collect();
        let drawn = draw::from_pool(&pool, length, seed);
        Ok(drawn.into_iter().map(|candidate| (candidate.clone(), selection.revision.clone())).collect())
    }

    /// Why a choice gives no question, and the way on.
    fn why_empty(&self, pick: &Pick) -> Result<&'static str> {
        const HELD_BACK: &str = "Those questions are all held back for your mock exams. Choose others, or release them in Settings.";
        Ok(match pick {
            Pick::Filtered { filter } if filter.status == Some(Status::Missed) => {
                "You have no missed questions there. Try some new ones."
            }
            Pick::Filtered { filter } if self.practice_counts(filter.clone())?.reserved > 0 => HELD_BACK,
            Pick::Filtered { .. } | Pick::Topic { .. } | Pick::Mix => {
                "No question fits that choice under this revision. Choose more widely."
            }
            Pick::Due => "Nothing is due for review. A question comes back some time after you miss it.",
            Pick::Misses { .. } => "That attempt has no missed question that is still in use.",
            Pick::Migration { .. } => {
                "No question on that change is free for practice. Its lesson has others."
            }
        })
    }

    fn misses(&self, attempt: AttemptId, length: usize) -> Result<Vec<Asking>> {
        let mut missed = self.store.answers(attempt)?;
        missed.retain(|result| !result.answered.standing().right);
        missed.sort_by_key(|result| Recall::of(false, result.answered.outcome.sure));
        let live = self
            .store
            .studied(&Scope::Keys(missed.iter().map(|result| result.slot.question).collect()), "")?;
        let again = missed.into_iter().filter_map(|result| {
            let candidate = live.iter().find(|candidate| {
                candidate.key == result.slot.question && !candidate.reported && !candidate.retired
            })?;
            Some((candidate.candidate.clone(), result.slot.revision.unwrap_or_default()))
        });
        Ok(again.take(length).collect())
    }

    /// `length` counts questions, each of which may be asked twice.
    fn migration(&self, change: Option<&String>, length: usize, seed: u64) -> Result<Vec<Asking>> {
        let (reserve, exam_revision) = (self.reserve()?, self.settings()?.exam_revision);
        let mut confused = HashSet::new();
        for revision in self.content.revisions.ids() {
            confused.extend(
                self.pool(Scope::BuiltIn, &revision)?
                    .iter()
                    .filter(|candidate| candidate.card.is_some_and(|card| card.confused))
                    .map(|candidate| candidate.key),
            );
        }
        let pool = self.pool(Scope::BuiltIn, &exam_revision)?;
        let fits = |question: &&Studied| match change {
            _ if question.retired => false,
            Some(_) => question.traits.change.as_ref() == change,
            None => question.traits.flips && question.traits.level == Level::Core,
        };
        let mut drawn = draw::shuffled(
            pool.iter()
                .filter(fits)
                .filter(|candidate| !candidate.reported && !reserve.holds(candidate))
                .collect(),
            seed,
        );
        drawn.sort_by_key(|candidate| {
            (!confused.contains(&candidate.key), candidate.card.map(|card| card.answered_at))
        });
        let ask = |candidate: &Candidate| {
            let mut revisions = if candidate.traits.flips {
                candidate.traits.revisions.iter().cloned().collect()
            } else {
                vec![exam_revision.clone()]
            };
            // The exam's answer comes last, so that it is the one that stays in mind.
            revisions.sort_by_key(|revision| *revision == exam_revision);
            revisions.into_iter().map(|revision| (candidate.clone(), revision)).collect::<Vec<_>>()
        };
        Ok(drawn.into_iter().take(length).flat_map(|question| ask(question)).collect())
    }
}

impl Writing<'_> {
    /// An open practice set is finished first, and keeps what was answered.
    pub(super) fn start_practice(&self, pick: Pick, length: usize, timed: bool) -> Result<AttemptId> {
        let (seed, settings) = (self.world.seed(), self.settings()?);
        self.abandon_practice()?;
        let (title, drawn) = self.pick(&pick, check_length(length)?, seed)?;
        if drawn.is_empty() {
            return Err(Error::refused(self.why_empty(&pick)?));
        }
        let slots =
            self.freeze(drawn.iter().map(|(candidate, revision)| (candidate, revision.as_str())), seed)?;
        let extra_time = if timed { settings.extra_time } else { ExtraTime::default() };
        let terms = Terms {
            mode: if timed { Mode::Block } else { Mode::Practice },
            source: match pick {
                Pick::Due => Source::Review,
                Pick::Mix => Source::Mix,
                _ => Source::Study,
            },
            title,
            revision: common_revision(&slots),
            limit_ms: timed.then(|| extra_time.stretch(self.content.blueprint.time_for(slots.len()))),
            extra_time,
            is_mock: false,
            pass_percent: self.content.blueprint.pass_percent,
            exam_day: false,
            name: settings.name,
            topic: match pick {
                Pick::Filtered { filter } => filter.topic,
                Pick::Topic { id } => Some(id),
                _ => None,
            },
        };
        self.begin(State::Open, terms, slots)
    }

    /// In mixed practice, a topic's first miss adds another question on it to the end.
    pub(super) fn follow_up(&self, attempt: &mut Attempt, taken: &[Taken]) -> Result<()> {
        for Taken { step, .. } in taken {
            let (Source::Mix, &Step::Check { number }) = (attempt.terms.source, step) else { continue };
            let (revision, seed) = (self.settings()?.exam_revision, self.world.seed());
            let pool = self.pool(Scope::BuiltIn, &revision)?;
            let topic_of = |key| pool.iter().find(|question| question.key == key)?.traits.topic.as_ref();
            let Some(topic) = topic_of(attempt.slot(number)?.question) else { continue };
            let mut misses = self.store.answers(attempt.id)?;
            misses.retain(|logged| {
                !logged.answered.outcome.right && topic_of(logged.slot.question) == Some(topic)
            });
            if !matches!(&misses[..], [only] if only.answered.outcome.number == number) {
                continue;
            }
            let others = mix::on_topic(&self.offered(&pool, &revision)?, topic, seed);
            let another =
                others.into_iter().find(|other| attempt.slots.iter().all(|slot| slot.question != other.key));
            for slot in
                self.freeze(another.into_iter().map(|other| (&other.candidate, revision.as_str())), seed)?
            {
                self.store.add_slot(attempt.id, attempt.slots.len() + 1, &slot)?;
                attempt.slots.push(slot);
                attempt.responses.push(Response::default());
            }
        }
        Ok(())
    }
}
