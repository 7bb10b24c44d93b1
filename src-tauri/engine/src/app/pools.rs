//! Which questions are on offer: pools, and the reserve that study may not touch.

use super::App;
use crate::{
    QuestionKey, Result,
    exam::draw::{self, Candidate},
    store::pools::Scope,
    study::filter::Filter,
};
use std::{collections::HashSet, sync::Arc};

/// What was read since the last write, so that changing a filter reads nothing again.
#[derive(Default)]
pub struct Cache {
    stamp: (i64, u64),
    pools: Vec<(Scope, String, Arc<[Candidate]>)>,
    reserve: Option<Reserve>,
}

#[derive(Clone)]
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
    pool: Arc<[Candidate]>,
}

impl Selection {
    /// Those valid under the revision.
    pub fn valid(&self) -> impl Iterator<Item = &Candidate> {
        self.pool.iter().filter(|candidate| candidate.traits.fits(&self.revision))
    }
}

impl App {
    fn cache(&self) -> Result<std::cell::RefMut<'_, Cache>> {
        let (stamp, mut cache) = (self.store.stamp()?, self.pools.borrow_mut());
        if cache.stamp != stamp {
            *cache = Cache { stamp, ..Cache::default() };
        }
        Ok(cache)
    }

    pub(super) fn pool(&self, scope: Scope, revision: &str) -> Result<Arc<[Candidate]>> {
        let mut cache = self.cache()?;
        if let Some((.., pool)) =
            cache.pools.iter().find(|(known, under, _)| *known == scope && under == revision)
        {
            return Ok(pool.clone());
        }
        let pool: Arc<[Candidate]> = self.store.candidates(&scope, revision)?.into();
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
            .filter(|candidate| !candidate.on_paper && candidate.traits.fits(&settings.exam_revision))
            .collect();
        let reserve = Reserve(
            (!settings.release_reserve).then(|| Arc::new(draw::reserve(&self.content.blueprint, &drawable))),
        );
        self.cache()?.reserve = Some(reserve.clone());
        Ok(reserve)
    }

    pub(super) fn selection(&self, filter: &Filter) -> Result<Selection> {
        let revision = self.revision(filter.revision.as_deref())?;
        let bank =
            filter.bank.as_deref().map(|id| self.store.bank(id)).transpose()?.filter(|bank| !bank.built_in);
        let (scope, reserve) = match bank {
            Some(bank) => (Scope::Bank(bank.key), Reserve(None)),
            None => (Scope::BuiltIn, self.reserve()?),
        };
        Ok(Selection { pool: self.pool(scope, &revision)?, reserve, revision })
    }
}
