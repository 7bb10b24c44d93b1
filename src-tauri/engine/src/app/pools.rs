//! Which questions are on offer: pools, and the reserve that study may not touch.

use super::Reading;
use crate::{
    QuestionKey, Result, VersionId,
    bank::Level,
    exam::draw::{self, Candidate},
    store::{Stamp, pools::Scope},
    study::filter::{Filter, Studied},
};
use foldhash::HashSet;
use std::sync::Arc;

pub const SAMPLE_SIZE: usize = 1500;

/// What was read since the last write, so that changing a filter reads nothing again.
#[derive(Default)]
pub struct Cache {
    stamp: Stamp,
    pools: Vec<(Scope, String, Arc<[Studied]>)>,
    reserve: Option<Reserve>,
}

/// By default it holds nothing back.
#[derive(Clone, Default)]
pub struct Reserve(Option<Arc<HashSet<QuestionKey>>>);

impl Reserve {
    /// The diagnostic's unseen questions are held back as well.
    pub fn holds(&self, candidate: &Candidate) -> bool {
        candidate.built_in
            && candidate.seen_at.is_none()
            && self.0.as_ref().is_some_and(|keys| candidate.on_paper || keys.contains(&candidate.key))
    }
}

/// The questions that a filter ranges over.
pub struct Selection {
    pub revision: String,
    pub reserve: Reserve,
    pool: Arc<[Studied]>,
}

impl Selection {
    pub fn questions(&self) -> impl Iterator<Item = &Studied> {
        self.pool.iter()
    }

    pub fn matching(&self, filter: &Filter) -> impl Iterator<Item = &Studied> {
        self.questions().filter(|question| filter.matches(question, &self.revision))
    }
}

impl Reading<'_> {
    fn cache(&self) -> Result<std::cell::RefMut<'_, Cache>> {
        let (stamp, mut cache) = (self.store.stamp()?, self.pools.borrow_mut());
        if cache.stamp != stamp {
            *cache = Cache { stamp, ..Cache::default() };
        }
        Ok(cache)
    }

    pub(super) fn pool(&self, scope: Scope, revision: &str) -> Result<Arc<[Studied]>> {
        let mut cache = self.cache()?;
        if let Some((.., pool)) =
            cache.pools.iter().find(|(known, under, _)| *known == scope && under == revision)
        {
            return Ok(pool.clone());
        }
        let pool: Arc<[Studied]> = self.store.studied(&scope, revision)?.into();
        // Only the latest search is asked for again.
        cache.pools.retain(|(known, ..)| !matches!(known, Scope::Among(..)));
        cache.pools.push((scope, revision.to_owned(), pool.clone()));
        Ok(pool)
    }

    pub(super) fn reserve(&self) -> Result<Reserve> {
        if let Some(reserve) = &self.cache()?.reserve {
            return Ok(reserve.clone());
        }
        let settings = self.settings()?;
        let pool = self.pool(Scope::BuiltIn, &settings.exam_revision)?;
        let drawable: Vec<&Candidate> = pool
            .iter()
            .filter(|question| {
                !question.on_paper
                    && question.traits.level == Level::Core
                    && question.can_be_asked(&settings.exam_revision)
            })
            .map(|question| &question.candidate)
            .collect();
        let exams = self.mocks_left(&settings)?.max(draw::FEWEST_RESERVED_EXAMS);
        let reserve = Reserve(
            (!settings.release_reserve)
                .then(|| Arc::new(draw::reserve(&self.content.blueprint, &drawable, exams))),
        );
        self.cache()?.reserve = Some(reserve.clone());
        Ok(reserve)
    }

    /// The core questions that study may ask.
    pub(super) fn offered<'a>(&self, pool: &'a [Studied], revision: &str) -> Result<Vec<&'a Studied>> {
        let reserve = self.reserve()?;
        let is_offered = |question: &&Studied| {
            question.can_be_asked(revision)
                && question.traits.level == Level::Core
                && !question.reported
                && !reserve.holds(question)
        };
        Ok(pool.iter().filter(is_offered).collect())
    }

    /// A few of a large bank's questions, chosen by chance. A draw from them has about the bank's mix.
    pub(super) fn sample(&self, scope: Scope, revision: &str, seed: u64) -> Result<Vec<Studied>> {
        let (VersionId(first), VersionId(last)) = self.store.version_range(&scope)?;
        let version = |nth| {
            VersionId(first + (draw::random_rank(!seed, nth as u64) % (last - first + 1) as u64) as i64)
        };
        self.store.studied(&Scope::Among(Box::new(scope), (0..SAMPLE_SIZE).map(version).collect()), revision)
    }

    /// `narrow` may make the filter's scope smaller.
    pub(super) fn selection_within(
        &self,
        filter: &Filter,
        narrow: impl FnOnce(Scope) -> Result<Scope>,
    ) -> Result<Selection> {
        let revision = self.revision(filter.revision.as_deref())?;
        let (scope, reserve) = match filter.bank.as_deref().map(|id| self.store.bank(id)).transpose()? {
            Some(bank) if bank.built_in => (Scope::Bank(bank.key), self.reserve()?),
            Some(bank) => (Scope::Bank(bank.key), Reserve(None)),
            None => (Scope::BuiltIn, self.reserve()?),
        };
        Ok(Selection { pool: self.pool(narrow(scope)?, &revision)?, reserve, revision })
    }

    pub(super) fn selection(&self, filter: &Filter) -> Result<Selection> {
        self.selection_within(filter, Ok)
    }
}
