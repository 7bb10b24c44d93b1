//! Chooses questions. In order of priority: domain quotas, one of a family, unseen, the bank's own mix,
//! least recently seen.

use crate::{
    Error, QuestionKey, Result, VersionId,
    bank::{Level, Question},
    content::blueprint::{Blueprint, Domain},
    text::words::count,
};
use foldhash::{HashMap, HashMapExt, HashSet, HashSetExt};
use serde::{Deserialize, Serialize};
use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    sync::Arc,
};

/// Which levels of question to use.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Levels {
    Core,
    Deep,
    All,
}

impl Levels {
    pub fn admit(self, level: Level) -> bool {
        matches!((self, level), (Self::All, _) | (Self::Core, Level::Core) | (Self::Deep, Level::Deep))
    }
}

/// What a question is about, without its text. Many questions share one.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Traits {
    pub domain: Option<String>,
    pub competency: Option<String>,
    pub topic: Option<String>,
    pub level: Level,
    pub difficulty: Option<String>,
    pub flips: bool,
    pub revisions: BTreeSet<String>,
    pub change: Option<String>,
}

impl Traits {
    pub fn of(question: &Question) -> Self {
        let Question { domain, competency, difficulty, revisions, change, .. } = question;
        Self {
            domain: domain.clone(),
            competency: competency.clone(),
            topic: question.topic().map(str::to_owned),
            level: question.level(),
            difficulty: difficulty.clone(),
            flips: question.flips(),
            revisions: revisions.iter().cloned().collect(),
            change: change.clone(),
        }
    }

    pub fn fits(&self, revision: &str) -> bool {
        self.revisions.is_empty() || self.revisions.contains(revision)
    }

    /// The features whose shares in the bank an exam should keep.
    fn mix(&self) -> [&str; 3] {
        let topic = self.competency.as_deref().or(self.domain.as_deref()).unwrap_or_default();
        [topic, self.difficulty.as_deref().unwrap_or_default(), if self.flips { "flips" } else { "" }]
    }
}

#[derive(Debug, Clone)]
pub struct Candidate {
    pub key: QuestionKey,
    pub version: VersionId,
    pub traits: Arc<Traits>,
    pub family: Option<String>,
    pub built_in: bool,
    /// Part of a fixed paper rather than a pool.
    pub on_paper: bool,
    pub seen_at: Option<i64>,
    /// The user has said that it looks wrong.
    pub reported: bool,
}

impl AsRef<Candidate> for Candidate {
    fn as_ref(&self) -> &Self {
        self
    }
}

/// A number that depends only on the seed and the item (SplitMix64), so that taking one question out of
/// the pool does not reorder the others.
pub fn random_rank(seed: u64, item: u64) -> u64 {
    let mut z = seed.wrapping_add(item.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

/// Candidates alike in every feature of the mix.
struct Stratum<'a> {
    features: [usize; 3],
    members: Vec<&'a Candidate>,
}

/// A pool in its strata, from which several draws can be made.
struct Stratified<'a> {
    strata: Vec<Stratum<'a>>,
    /// Each feature's share of the pool.
    shares: Vec<f64>,
    /// Tells this pool from another that is drawn from with the same seed.
    salt: u64,
}

impl<'a> Stratified<'a> {
    fn new(pool: &[&'a Candidate]) -> Self {
        let mut groups: BTreeMap<[&str; 3], Vec<&Candidate>> = BTreeMap::new();
        pool.iter().for_each(|&candidate| groups.entry(candidate.traits.mix()).or_default().push(candidate));
        let (mut numbers, mut shares, mut strata) = (HashMap::new(), Vec::new(), Vec::new());
        for (mix, members) in groups {
            let features = std::array::from_fn(|kind| {
                let next = numbers.len();
                *numbers.entry((kind, mix[kind])).or_insert(next)
            });
            shares.resize(numbers.len(), 0.0);
            features.iter().for_each(|&feature| shares[feature] += members.len() as f64 / pool.len() as f64);
            strata.push(Stratum { features, members });
        }
        Self { strata, shares, salt: pool.first().map_or(0, |first| first.key.0 as u64) }
    }

    /// Draws up to `wanted` of those that are `available`. The mix is that of the whole pool.
    fn draw(
        &self,
        available: impl Fn(&Candidate) -> bool,
        wanted: usize,
        seed: u64,
        families: &mut HashSet<&'a str>,
    ) -> Vec<&'a Candidate> {
        let best_first = |stratum: &Stratum<'a>| {
            let mut queue: Vec<_> = stratum.members.iter().copied().filter(|each| available(each)).collect();
            queue.sort_by_cached_key(|each| (each.seen_at, random_rank(seed, each.key.0 as u64)));
            VecDeque::from(queue)
        };
        let mut queues: Vec<VecDeque<&Candidate>> = self.strata.iter().map(best_first).collect();
        // How far each feature is ahead of its share. The random start gives rare features their turn.
        let salt = random_rank(seed, self.salt);
        let mut lead: Vec<f64> = (0..self.shares.len())
            .map(|feature| random_rank(salt, feature as u64) as f64 / u64::MAX as f64 - 0.5)
            .collect();
        let mut drawn = Vec::new();
        while drawn.len() < wanted {
            lead.iter_mut().zip(&self.shares).for_each(|(lead, share)| *lead -= share);
            let related = |candidate: &Candidate| {
                candidate.family.as_deref().is_some_and(|family| families.contains(family))
            };
            let offers = queues.iter().enumerate().filter_map(|(number, queue)| {
                let at = queue.iter().position(|candidate| !related(candidate)).unwrap_or(0);
                let candidate = queue.get(at)?;
                let excess: f64 = self.strata[number].features.iter().map(|&feature| lead[feature]).sum();
                Some(((related(candidate), candidate.seen_at.is_some(), (excess * 1e6) as i64), number, at))
            });
            let Some((_, number, at)) = offers.min() else { break };
            self.strata[number].features.iter().for_each(|&feature| lead[feature] += 1.0);
            drawn.extend(
                queues[number].remove(at).inspect(|candidate| families.extend(candidate.family.as_deref())),
            );
        }
        drawn
    }
}

/// Up to `wanted` of the pool, in its own mix and in a random order.
pub fn from_pool<'a>(pool: &[&'a Candidate], wanted: usize, seed: u64) -> Vec<&'a Candidate> {
    shuffled(Stratified::new(pool).draw(|_| true, wanted, seed, &mut HashSet::new()), seed)
}

/// Each domain's quota, and its part of the pool.
fn by_domain<'a>(
    blueprint: &Blueprint,
    pool: &[&'a Candidate],
    questions: usize,
) -> Vec<(usize, Stratified<'a>)> {
    let part = |domain: &Domain| {
        let is_own = |candidate: &&Candidate| candidate.traits.domain.as_ref() == Some(&domain.id);
        Stratified::new(&pool.iter().copied().filter(is_own).collect::<Vec<_>>())
    };
    blueprint.quotas(questions).into_iter().zip(blueprint.domains.iter().map(part)).collect()
}

/// An exam in the blueprint's proportions, with its domains interleaved.
pub fn blueprint_exam<'a>(
    blueprint: &Blueprint,
    pool: &[&'a Candidate],
    available: impl Fn(&Candidate) -> bool,
    questions: usize,
    seed: u64,
) -> Result<Vec<&'a Candidate>> {
    let mut families = HashSet::new();
    let domains: Vec<(usize, Vec<&Candidate>)> = by_domain(blueprint, pool, questions)
        .into_iter()
        .map(|(quota, part)| (quota, part.draw(&available, quota, seed, &mut families)))
        .collect();
    let short: Vec<String> = blueprint
        .domains
        .iter()
        .zip(&domains)
        .filter(|(_, (quota, drawn))| drawn.len() < *quota)
        .map(|(domain, (quota, drawn))| {
            format!("{} is {} short", domain.title, count(quota - drawn.len(), "question"))
        })
        .collect();
    if !short.is_empty() {
        return Err(Error::refused(format!(
            "There are too few questions for an exam of {questions}: {}. Choose a shorter exam.",
            short.join("; ")
        )));
    }
    // Each domain is spread evenly along the exam, with enough jitter that the order gives no hint.
    let mut placed = Vec::new();
    for (quota, drawn) in domains {
        let place = |(at, candidate): (usize, &'a Candidate)| {
            (
                (at as f64 + random_rank(!seed, candidate.key.0 as u64) as f64 / u64::MAX as f64)
                    / quota as f64,
                candidate,
            )
        };
        placed.extend(shuffled(drawn, seed).into_iter().enumerate().map(place));
    }
    placed.sort_by(|a, b| a.0.total_cmp(&b.0));
    Ok(placed.into_iter().map(|(_, candidate)| candidate).collect())
}

pub fn shuffled<T: AsRef<Candidate>>(mut drawn: Vec<T>, seed: u64) -> Vec<T> {
    drawn.sort_by_key(|item| random_rank(seed.rotate_left(32) ^ 1, item.as_ref().key.0 as u64));
    drawn
}

pub const FEWEST_RESERVED_EXAMS: usize = 3;
/// The first few questions of each topic are never held back, so that every topic can be practised.
const FREE_PER_TOPIC: usize = 3;

/// Unseen questions held back from study, so that the next mocks stay as hard as the bank.
/// Seeing any other question leaves the choice as it is.
pub fn reserve<'a>(blueprint: &Blueprint, pool: &[&'a Candidate], exams: usize) -> HashSet<QuestionKey> {
    let mut per_topic: HashMap<_, usize> = HashMap::new();
    let may_be_held = |candidate: &&&'a Candidate| {
        let count = per_topic.entry(candidate.traits.topic.as_deref()).or_default();
        *count += 1;
        *count > FREE_PER_TOPIC && candidate.seen_at.is_none() && !candidate.reported
    };
    let mut left: HashSet<QuestionKey> = pool.iter().filter(may_be_held).map(|each| each.key).collect();
    let domains = by_domain(blueprint, pool, blueprint.questions);
    // No two share a family, so the mocks can use them up in any order.
    let (mut reserved, mut families) = (HashSet::new(), HashSet::new());
    for exam in 0..exams as u64 {
        for (quota, part) in &domains {
            for candidate in part.draw(|each| left.contains(&each.key), *quota, exam, &mut families) {
                reserved.extend(left.take(&candidate.key));
            }
        }
    }
    reserved
}
