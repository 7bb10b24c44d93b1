//! Chooses questions. In order of priority: domain quotas, one of a family, unseen, the bank's own mix,
//! least recently seen.

use crate::{
    Error, QuestionKey, Result, VersionId,
    bank::{Level, Question},
    content::blueprint::{Blueprint, Domain},
    text::words::count,
};
use serde::{Deserialize, Serialize};
use std::{
    collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque},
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

/// Candidates alike in every feature of the mix, the best to draw first.
struct Stratum<'a> {
    features: [usize; 3],
    queue: VecDeque<&'a Candidate>,
}

/// Draws up to `wanted` of the `pool` that are `available`. The mix is that of the whole pool.
pub fn from_pool<'a>(
    pool: &[&'a Candidate],
    available: impl Fn(&Candidate) -> bool,
    wanted: usize,
    seed: u64,
    families: &mut HashSet<&'a str>,
) -> Vec<&'a Candidate> {
    let mut groups: BTreeMap<[&str; 3], Vec<&Candidate>> = BTreeMap::new();
    pool.iter().for_each(|&candidate| groups.entry(candidate.traits.mix()).or_default().push(candidate));
    let mut numbers = HashMap::new();
    let mut shares: Vec<f64> = Vec::new();
    let mut strata = Vec::new();
    for (mix, mut members) in groups {
        let features = std::array::from_fn(|kind| {
            let next = numbers.len();
            *numbers.entry((kind, mix[kind])).or_insert(next)
        });
        shares.resize(numbers.len(), 0.0);
        features.iter().for_each(|&feature| shares[feature] += members.len() as f64 / pool.len() as f64);
        members.retain(|candidate| available(candidate));
        members
            .sort_by_cached_key(|candidate| (candidate.seen_at, random_rank(seed, candidate.key.0 as u64)));
        strata.push(Stratum { features, queue: members.into() });
    }
    // How far each feature is ahead of its share. The random start gives rare features their turn.
    let salt = random_rank(seed, pool.first().map_or(0, |first| first.key.0 as u64));
    let mut lead: Vec<f64> = (0..shares.len())
        .map(|feature| random_rank(salt, feature as u64) as f64 / u64::MAX as f64 - 0.5)
        .collect();
    let mut drawn = Vec::new();
    while drawn.len() < wanted {
        lead.iter_mut().zip(&shares).for_each(|(lead, share)| *lead -= share);
        let related = |candidate: &Candidate| {
            candidate.family.as_deref().is_some_and(|family| families.contains(family))
        };
        let offers = strata.iter().enumerate().filter_map(|(number, stratum)| {
            let at = stratum.queue.iter().position(|candidate| !related(candidate)).unwrap_or(0);
            let candidate = stratum.queue.get(at)?;
            let excess: f64 = stratum.features.iter().map(|&feature| lead[feature]).sum();
            Some(((related(candidate), candidate.seen_at.is_some(), (excess * 1e6) as i64), number, at))
        });
        let Some((_, number, at)) = offers.min() else { break };
        strata[number].features.iter().for_each(|&feature| lead[feature] += 1.0);
        drawn.extend(
            strata[number].queue.remove(at).inspect(|candidate| families.extend(candidate.family.as_deref())),
        );
    }
    drawn
}

/// Draws each domain's quota, or as much of it as there is.
fn by_domain<'a>(
    blueprint: &Blueprint,
    pool: &[&'a Candidate],
    available: impl Fn(&Candidate) -> bool,
    questions: usize,
    seed: u64,
    families: &mut HashSet<&'a str>,
) -> Vec<(usize, Vec<&'a Candidate>)> {
    let draw = |(domain, quota): (&Domain, usize)| {
        let members: Vec<&Candidate> = pool
            .iter()
            .copied()
            .filter(|candidate| candidate.traits.domain.as_ref() == Some(&domain.id))
            .collect();
        (quota, from_pool(&members, &available, quota, seed, families))
    };
    blueprint.domains.iter().zip(blueprint.quotas(questions)).map(draw).collect()
}

/// An exam in the blueprint's proportions, with its domains interleaved.
pub fn blueprint_exam<'a>(
    blueprint: &Blueprint,
    pool: &[&'a Candidate],
    available: impl Fn(&Candidate) -> bool,
    questions: usize,
    seed: u64,
) -> Result<Vec<&'a Candidate>> {
    let domains = by_domain(blueprint, pool, available, questions, seed, &mut HashSet::new());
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
pub fn reserve(blueprint: &Blueprint, pool: &[&Candidate], exams: usize) -> HashSet<QuestionKey> {
    let mut per_topic: HashMap<_, usize> = HashMap::new();
    let is_free = |candidate: &&&Candidate| {
        let count = per_topic.entry(candidate.traits.topic.clone()).or_default();
        *count += 1;
        *count <= FREE_PER_TOPIC
    };
    let free: HashSet<QuestionKey> = pool.iter().filter(is_free).map(|candidate| candidate.key).collect();
    // No two share a family, so the mocks can use them up in any order.
    let (mut reserved, mut families) = (HashSet::new(), HashSet::new());
    for exam in 0..exams as u64 {
        let available = |candidate: &Candidate| {
            candidate.seen_at.is_none()
                && !candidate.reported
                && !reserved.contains(&candidate.key)
                && !free.contains(&candidate.key)
        };
        let drawn = by_domain(blueprint, pool, available, blueprint.questions, exam, &mut families);
        reserved.extend(drawn.into_iter().flat_map(|(_, drawn)| drawn).map(|candidate| candidate.key));
    }
    reserved
}
