//! Drawing forms, and starting exams.

use super::{
    Reading, Writing,
    pools::{Reserve, SAMPLE_SIZE},
    settings::check_name,
};
use crate::{
    AttemptId, Error, Result,
    bank::BankKind,
    content::{DIAGNOSTIC_ID, POOL_ID},
    exam::{
        attempt::{Attempt, State},
        clock::Clock,
        draw::{self, Candidate, Levels},
        form::{ExtraTime, MAX_QUESTIONS, MAX_TIME_MS, Mode, Slot, Source, Terms},
    },
    store::{banks::BankRow, pools::Scope},
    study::filter::Studied,
    text::words::count,
};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Whatever is absent comes from the bank, the blueprint or the settings.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", default)]
#[cfg_attr(test, ts(optional_fields))]
pub struct ExamRequest {
    /// A blueprint exam when absent.
    pub bank: Option<String>,
    pub revision: Option<String>,
    /// Core for a blueprint exam, and all for a bank, when absent.
    pub level: Option<Levels>,
    pub questions: Option<usize>,
    pub time_ms: Option<i64>,
    pub extra_time: Option<ExtraTime>,
    pub exam_day: Option<bool>,
    pub name: Option<String>,
    pub seed: Option<u64>,
}

/// What an exam would be, before it is started.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ExamOffer {
    pub questions: usize,
    pub limit_ms: Option<i64>,
    pub unseen: usize,
    /// Its time or its deep questions keep it from counting towards readiness.
    pub is_uncounted: bool,
    pub revision: Option<String>,
}

pub(super) fn check_length(questions: usize) -> Result<usize> {
    if (1..=MAX_QUESTIONS).contains(&questions) {
        return Ok(questions);
    }
    Err(Error::refused(format!("Choose from 1 to {MAX_QUESTIONS} questions.")))
}

/// The one revision of all the slots that state any, if they share one.
pub(super) fn common_revision(slots: &[Slot]) -> Option<String> {
    let mut stated = slots.iter().filter_map(|slot| slot.revision.as_ref());
    stated.next().filter(|first| stated.all(|other| other == *first)).cloned()
}

fn draw_from_bank<'a>(
    bank: &BankRow,
    pool: &[&'a Candidate],
    revision: &str,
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
    if usable.is_empty() {
        return Err(Error::refused(format!(
            "\"{}\" has no question to ask under MCP {revision}. Its questions are for another revision, or are left out.",
            bank.title()
        )));
    }
    if wanted > usable.len() {
        return Err(Error::refused(format!(
            "\"{}\" has only {} under MCP {revision}. Choose that many or fewer, not {wanted}.",
            bank.title(),
            count(usable.len(), "question")
        )));
    }
    if is_paper && wanted == usable.len() {
        return Ok(usable);
    }
    Ok(draw::from_pool(&usable, wanted, seed))
}

impl Reading<'_> {
    /// A sample of a large bank, if that leaves a wide choice of new questions; else the whole bank.
    fn enough_of(
        &self,
        bank: &BankRow,
        revision: &str,
        fits: impl Fn(&&Studied) -> bool,
        wanted: usize,
        seed: u64,
    ) -> Result<Arc<[Studied]>> {
        const CHOICE_PER_QUESTION: usize = 4;
        if bank.questions > 2 * SAMPLE_SIZE && bank.header.kind != BankKind::Diagnostic {
            let sample = self.sample(Scope::Bank(bank.key), revision, seed)?;
            let fresh = sample
                .iter()
                .filter(fits)
                .filter(|question| question.seen_at.is_none() && !question.reported);
            if fresh.count() / CHOICE_PER_QUESTION >= wanted.max(self.content.blueprint.questions) {
                return Ok(sample.into());
            }
        }
        self.pool(Scope::Bank(bank.key), revision)
    }

    pub(super) fn draw_exam(&self, request: &ExamRequest) -> Result<(Terms, Vec<Slot>)> {
        let (settings, blueprint) = (self.settings()?, &self.content.blueprint);
        let revision = self.revision(request.revision.as_deref())?;
        let seed = request.seed.unwrap_or_else(|| self.world.seed());
        let bank =
            request.bank.as_deref().filter(|id| *id != POOL_ID).map(|id| self.store.bank(id)).transpose()?;
        if let Some(bank) = bank.as_ref().filter(|bank| !bank.enabled) {
            return Err(Error::refused(format!("\"{}\" is disabled. Enable it first.", bank.title())));
        }

        let levels = request.level.unwrap_or(if bank.is_some() { Levels::All } else { Levels::Core });
        let fits =
            |question: &&Studied| question.can_be_asked(&revision) && levels.admit(question.traits.level);
        let pool = match &bank {
            Some(bank) => {
                self.enough_of(bank, &revision, fits, request.questions.unwrap_or(blueprint.questions), seed)?
            }
            None => self.pool(Scope::Blueprint, &revision)?,
        };
        let pool: Vec<&Candidate> = pool.iter().filter(fits).map(|question| &question.candidate).collect();
        let drawn = match &bank {
            Some(bank) => {
                draw_from_bank(bank, &pool, &revision, request.questions, blueprint.questions, seed)?
            }
            None => {
                let questions = check_length(request.questions.unwrap_or(blueprint.questions))?;
                // The reserve is for full mocks, so a shorter exam repeats questions before it touches that.
                let spared =
                    if questions < blueprint.questions { self.reserve()? } else { Reserve::default() };
                let available = |candidate: &Candidate| !candidate.reported && !spared.holds(candidate);
                draw::blueprint_exam(blueprint, &pool, available, questions, seed)?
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
        let limit_ms = extra_time.stretch(time);
        let is_on_pace = own_time
            .into_iter()
            .chain([blueprint.time_for(slots.len())])
            .any(|standard| ExtraTime::explains(limit_ms, standard));
        let is_like_real = is_on_pace && (bank.is_some() || levels == Levels::Core);
        let (source, title) = match &bank {
            Some(bank) => (
                if bank.header.id == DIAGNOSTIC_ID { Source::Diagnostic } else { Source::Bank },
                bank.title().to_owned(),
            ),
            None if slots.len() == blueprint.questions && is_like_real => {
                (Source::Blueprint, "Full exam".to_owned())
            }
            None => (Source::Blueprint, format!("{}-question exam", slots.len())),
        };

        let exam_day = request.exam_day == Some(true);
        Ok((
            Terms {
                mode: Mode::Exam,
                source,
                title,
                revision: common_revision(&slots),
                limit_ms: Some(limit_ms),
                extra_time,
                is_mock: is_like_real && source != Source::Bank,
                pass_percent: blueprint.pass_percent,
                exam_day,
                name,
                topic: None,
            },
            slots,
        ))
    }

    pub(super) fn freeze<'a>(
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

    pub(super) fn exam_offer(&self, request: ExamRequest) -> Result<ExamOffer> {
        let (terms, slots) = self.draw_exam(&request)?;
        Ok(ExamOffer {
            is_uncounted: !terms.is_mock && terms.source != Source::Bank,
            questions: slots.len(),
            limit_ms: terms.limit_ms,
            unseen: self
                .store
                .studied(&Scope::Keys(slots.iter().map(|slot| slot.question).collect()), "")?
                .iter()
                .filter(|question| question.seen_at.is_none())
                .count(),
            revision: terms.revision,
        })
    }
}

impl Writing<'_> {
    pub(super) fn begin(&self, state: State, terms: Terms, slots: Vec<Slot>) -> Result<AttemptId> {
        let clock = Clock { read_at: self.world.now(), attended: self.in_window.get(), ..Clock::default() };
        let started_at = clock.read_at.wall_ms;
        let uid = format!("{:016x}", draw::random_rank(self.world.seed(), started_at as u64));
        self.store.add_attempt(&Attempt::new(AttemptId(0), state, terms, slots, clock), &uid, started_at)
    }

    pub(super) fn start_exam(&self, request: ExamRequest) -> Result<AttemptId> {
        let (terms, slots) = self.draw_exam(&request)?;
        self.pause_practice()?;
        self.begin(State::Open, terms, slots)
    }
}
