//! Drawing forms, and starting exams and practice.

use super::{App, settings::check_name};
use crate::{
    AttemptId, Error, Result,
    bank::BankKind,
    content::{DIAGNOSTIC_ID, POOL_ID},
    exam::{
        clock::Clock,
        draw::{self, Candidate},
        form::{ExtraTime, MAX_QUESTIONS, MAX_TIME_MS, Mode, Slot, Source, Terms},
    },
    store::{banks::BankRow, questions::Scope},
    study::{
        filter::{Counts, Filter, Status},
        review::Recall,
    },
    text::words::count,
};
use serde::{Deserialize, Serialize};
use std::collections::HashSet;
use ts_rs::TS;

/// Whatever is absent comes from the bank, the blueprint or the settings.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase", default)]
#[ts(optional_fields)]
pub struct ExamRequest {
    /// A blueprint exam when absent.
    pub bank: Option<String>,
    pub revision: Option<String>,
    pub questions: Option<usize>,
    pub time_ms: Option<i64>,
    pub extra_time: Option<ExtraTime>,
    pub exam_day: Option<bool>,
    pub name: Option<String>,
    pub seed: Option<u64>,
}

#[derive(Debug, Clone, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[ts(rename = "PracticePick")]
pub enum Pick {
    Filtered {
        filter: Filter,
    },
    Due,
    Misses {
        attempt: AttemptId,
    },
    /// Questions whose answer flips, once under each revision; or all the questions of one change.
    Migration {
        change: Option<String>,
    },
}

/// What an exam would be, before it is started.
#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ExamOffer {
    pub questions: usize,
    pub limit_ms: Option<i64>,
    pub unseen: usize,
    pub revision: Option<String>,
}

fn check_length(questions: usize) -> Result<usize> {
    if (1..=MAX_QUESTIONS).contains(&questions) {
        return Ok(questions);
    }
    Err(Error::refused(format!("Choose from 1 to {MAX_QUESTIONS} questions, not {questions}.")))
}

/// The one revision of all the slots that state any, if they share one.
fn common_revision(slots: &[Slot]) -> Option<String> {
    let mut stated = slots.iter().filter_map(|slot| slot.revision.as_ref());
    stated.next().filter(|first| stated.all(|other| other == *first)).cloned()
}

fn draw_from_bank<'a>(
    bank: &BankRow,
    pool: &[&'a Candidate],
    asked: Option<usize>,
    usual: usize,
    seed: u64,
) -> Result<Vec<&'a Candidate>> {
    let is_paper = bank.header.kind == BankKind::Diagnostic;
    let usable: Vec<&Candidate> = pool.iter().copied().filter(|candidate| !candidate.reported).collect();
    let wanted = check_length(
        asked
            .unwrap_or(if is_paper { usable.len() } else { usual.min(usable.len()) })
            .max(usize::from(asked.is_none())),
    )?;
    if wanted > usable.len() {
        return Err(Error::refused(format!(
            "\"{}\" has {} to ask under this revision, {} short of {wanted}.",
            bank.title(),
            count(usable.len(), "question"),
            wanted - usable.len()
        )));
    }
    if is_paper && wanted == usable.len() {
        return Ok(usable);
    }
    Ok(draw::shuffled(draw::from_pool(&usable, |_| true, wanted, seed, &mut HashSet::new()), seed))
}

impl App {
    /// With `sparing`, the reserve is left alone.
    pub(super) fn draw_exam(&self, request: &ExamRequest, sparing: bool) -> Result<(Terms, Vec<Slot>)> {
        let (settings, blueprint) = (self.settings()?, &self.content.blueprint);
        let revision = self.revision(request.revision.as_deref())?;
        let seed = request.seed.unwrap_or_else(|| self.world.seed());
        let bank =
            request.bank.as_deref().filter(|id| *id != POOL_ID).map(|id| self.store.bank(id)).transpose()?;
        if let Some(bank) = bank.as_ref().filter(|bank| !bank.enabled) {
            return Err(Error::refused(format!("\"{}\" is disabled. Enable it first.", bank.title())));
        }
        let pool =
            self.pool(bank.as_ref().map_or(Scope::Blueprint, |bank| Scope::Bank(bank.key)), &revision)?;
        let pool: Vec<&Candidate> =
            pool.iter().filter(|candidate| candidate.traits.fits(&revision)).collect();
        let drawn = match &bank {
            Some(bank) => draw_from_bank(bank, &pool, request.questions, blueprint.questions, seed)?,
            None => {
                let reserve = sparing.then(|| self.reserve()).transpose()?;
                let available = |candidate: &Candidate| {
                    !candidate.reported && !reserve.as_ref().is_some_and(|reserve| reserve.holds(candidate))
                };
                draw::blueprint_exam(
                    blueprint,
                    &pool,
                    available,
                    check_length(request.questions.unwrap_or(blueprint.questions))?,
                    seed,
                )?
            }
        };
        let slots = self.freeze(drawn.into_iter().map(|candidate| (candidate, revision.as_str())), seed)?;

        // A bank's own limit is for its usual length, and a shorter sitting keeps that pace.
        let own_time = bank.as_ref().and_then(|bank| {
            let usual = if bank.header.kind == BankKind::Diagnostic {
                pool.len()
            } else {
                pool.len().min(blueprint.questions)
            };
            bank.header
                .time_limit_minutes
                .filter(|&minutes| minutes > 0)
                .map(|minutes| i64::from(minutes) * 60_000 * slots.len() as i64 / usual as i64)
        });
        let time = request.time_ms.or(own_time).unwrap_or_else(|| blueprint.time_for(slots.len()));
        if !(1000..=MAX_TIME_MS).contains(&time) {
            return Err(Error::refused(format!(
                "Choose a time from 1 second to {} hours.",
                MAX_TIME_MS / 3_600_000
            )));
        }
        let extra_time = request.extra_time.unwrap_or(settings.extra_time).checked()?;
        let name = request.name.clone().unwrap_or(settings.name);
        check_name(&name)?;
        let (source, title) = match &bank {
            Some(bank) => (
                if bank.header.id == DIAGNOSTIC_ID { Source::Diagnostic } else { Source::Bank },
                bank.title().to_owned(),
            ),
            None if slots.len() == blueprint.questions => (Source::Blueprint, "Full exam".to_owned()),
            None => (Source::Blueprint, format!("{}-question exam", slots.len())),
        };
        let limit_ms = Some(time * i64::from(extra_time.0) / 100);
        let exam_day = request.exam_day == Some(true);
        Ok((
            Terms {
                mode: Mode::Exam,
                source,
                title,
                revision: common_revision(&slots),
                limit_ms,
                extra_time,
                pass_percent: blueprint.pass_percent,
                exam_day,
                name,
                topic: None,
            },
            slots,
        ))
    }

    fn freeze<'a>(
        &self,
        drawn: impl Iterator<Item = (&'a Candidate, &'a str)>,
        seed: u64,
    ) -> Result<Vec<Slot>> {
        drawn
            .map(|(candidate, revision)| {
                Ok(Slot::freeze(candidate, &self.store.version(candidate.version)?, revision, seed))
            })
            .collect()
    }

    pub fn exam_offer(&self, request: ExamRequest) -> Result<ExamOffer> {
        let (terms, slots) = self.draw_exam(&request, false)?;
        Ok(ExamOffer {
            questions: slots.len(),
            limit_ms: terms.limit_ms,
            unseen: slots.iter().filter(|slot| slot.first_seen).count(),
            revision: terms.revision,
        })
    }

    fn begin(&self, terms: &Terms, slots: &[Slot]) -> Result<AttemptId> {
        self.store.create_attempt(
            terms,
            slots,
            &Clock { read_at: self.world.now(), attended: self.attending.get(), ..Clock::default() },
        )
    }

    pub fn start_exam(&self, request: ExamRequest) -> Result<AttemptId> {
        self.outside_exam(|| {
            let (terms, slots) = self.draw_exam(&request, false)?;
            self.pause_practice()?;
            self.begin(&terms, &slots)
        })
    }

    pub fn practice_counts(&self, filter: Filter) -> Result<Counts> {
        let selection = self.selection(&filter)?;
        Ok(filter.counts(selection.valid().filter(|candidate| !candidate.reported), |candidate| {
            selection.reserve.holds(candidate)
        }))
    }

    /// An open practice set is finished first, and keeps what was answered.
    pub fn start_practice(&self, pick: Pick, length: usize, timed: bool) -> Result<AttemptId> {
        self.outside_exam(|| {
            let (seed, settings) = (self.world.seed(), self.settings()?);
            self.abandon_practice()?;
            let (title, drawn) = self.pick(&pick, check_length(length)?, seed)?;
            if drawn.is_empty() {
                return Err(Error::refused("No question is on offer for that choice. Widen it, or release the questions held back for mock exams in Settings."));
            }
            let slots = self.freeze(drawn.iter().map(|(candidate, revision)| (candidate, revision.as_str())), seed)?;
            let extra_time = if timed { settings.extra_time } else { ExtraTime::default() };
            let terms = Terms {
                mode: if timed { Mode::Block } else { Mode::Practice },
                source: Source::Study,
                title,
                revision: common_revision(&slots),
                limit_ms: timed.then(|| self.content.blueprint.time_for(slots.len()) * i64::from(extra_time.0) / 100),
                extra_time,
                pass_percent: self.content.blueprint.pass_percent,
                exam_day: false,
                name: settings.name,
                topic: if let Pick::Filtered { filter } = pick { filter.competency } else { None },
            };
            self.begin(&terms, &slots)
        })
    }

    /// A title, and each question with the revision to ask it in.
    fn pick(&self, pick: &Pick, length: usize, seed: u64) -> Result<(String, Vec<(Candidate, String)>)> {
        let most_urgent = |candidates: Vec<&Candidate>, revision: &str| {
            let mut candidates = draw::shuffled(candidates, seed);
            candidates.sort_by_key(|candidate| candidate.card.map(|card| (card.recall, card.due_at)));
            candidates
                .into_iter()
                .take(length)
                .map(|candidate| (candidate.clone(), revision.to_owned()))
                .collect()
        };
        Ok(match pick {
            Pick::Filtered { filter } => {
                let selection = self.selection(filter)?;
                let topic = filter.competency.as_ref().or(filter.domain.as_ref());
                let title = topic.map_or("Mixed practice", |id| self.content.blueprint.title(id)).to_owned();
                let pool: Vec<&Candidate> = selection
                    .valid()
                    .filter(|candidate| {
                        filter.matches(candidate)
                            && !candidate.reported
                            && !selection.reserve.holds(candidate)
                    })
                    .collect();
                if filter.status == Some(Status::Missed) {
                    return Ok((title, most_urgent(pool, &selection.revision)));
                }
                let drawn =
                    draw::shuffled(draw::from_pool(&pool, |_| true, length, seed, &mut HashSet::new()), seed);
                (
                    title,
                    drawn
                        .into_iter()
                        .map(|candidate| (candidate.clone(), selection.revision.clone()))
                        .collect(),
                )
            }
            Pick::Due => {
                let settings = self.settings()?;
                let due =
                    self.store.candidates(&Scope::Due(self.horizon(&settings)), &settings.exam_revision)?;
                ("Review".to_owned(), most_urgent(due.iter().collect(), &settings.exam_revision))
            }
            Pick::Misses { attempt } => {
                (format!("Misses of attempt {attempt}"), self.misses(*attempt, length)?)
            }
            Pick::Migration { change } => {
                ("Migration drill".to_owned(), self.migration(change.as_ref(), length, seed)?)
            }
        })
    }

    fn misses(&self, attempt: AttemptId, length: usize) -> Result<Vec<(Candidate, String)>> {
        let mut missed = self.store.slot_results(attempt)?;
        missed.retain(|result| {
            !result.answered.regrade.as_ref().map_or(result.answered.outcome.right, |regrade| regrade.right)
        });
        missed.sort_by_key(|result| Recall::of(false, result.answered.outcome.sure));
        let live = self
            .store
            .candidates(&Scope::Keys(missed.iter().map(|result| result.slot.question).collect()), "")?;
        let again = missed.into_iter().filter_map(|result| {
            let candidate =
                live.iter().find(|candidate| candidate.key == result.slot.question && !candidate.reported)?;
            Some((candidate.clone(), result.slot.revision.unwrap_or_default()))
        });
        Ok(again.take(length).collect())
    }

    /// `length` counts questions, each of which may be asked twice.
    fn migration(
        &self,
        change: Option<&String>,
        length: usize,
        seed: u64,
    ) -> Result<Vec<(Candidate, String)>> {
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
        let fits = |candidate: &&Candidate| {
            if change.is_some() { candidate.traits.change.as_ref() == change } else { candidate.traits.flips }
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
                candidate.traits.revisions.clone()
            } else {
                vec![exam_revision.clone()]
            };
            // The exam's answer comes last, so that it is the one that stays in mind.
            revisions.sort_by_key(|revision| *revision == exam_revision);
            revisions.into_iter().map(|revision| (candidate.clone(), revision)).collect::<Vec<_>>()
        };
        Ok(drawn.into_iter().take(length).flat_map(ask).collect())
    }
}
