//! Flashcards: a daily portion, and a deck for each domain.

use super::{Reading, Writing};
use crate::{
    Result,
    content::{blueprint::Domain, page::Flashcard, syllabus::Titled},
    study::{
        mastery::{Mastery, State},
        milestone::Milestone,
        plan::DAILY_FLASHCARDS,
        review::{Card, Rating, Recall},
    },
};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum DeckPick {
    /// What is left of today's portion, or fewer.
    Daily { most: Option<usize> },
    /// A domain's cards that are due or new.
    Domain { id: String },
    /// All of a domain's cards, however well known.
    Again { id: String },
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Deck {
    pub id: String,
    pub title: String,
    pub total: usize,
    pub due: usize,
    pub new: usize,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Decks {
    /// How many cards are left of today's portion.
    pub daily: usize,
    /// The weakest domain first.
    pub decks: Vec<Deck>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FlashcardView {
    #[serde(flatten)]
    pub card: Flashcard,
    pub lesson: Titled,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    Due,
    New,
    Known,
}

struct Sorted<'a> {
    id: String,
    mastery: &'a Mastery<'a>,
    card: Option<Card>,
    need: Need,
}

fn is_in(domain: &Domain, mastery: &Mastery) -> bool {
    domain.competencies.iter().any(|competency| competency.id == mastery.topic.competency)
}

impl Reading<'_> {
    /// Due cards first, then new ones; within each, the weakest topic's first.
    fn sorted_flashcards<'a>(&self, topics: &'a [Mastery<'a>], revision: &str) -> Result<Vec<Sorted<'a>>> {
        let (cards, horizon) = (self.store.flashcard_cards(revision)?, self.horizon(&self.settings()?));
        let by_id: HashMap<&String, &Mastery> =
            topics.iter().map(|mastery| (&mastery.topic.id, mastery)).collect();
        let place = |(id, topic): (String, String)| {
            let card = cards.get(&id).copied();
            let need =
                card.map_or(Need::New, |card| if horizon.is_due(&card) { Need::Due } else { Need::Known });
            Some(Sorted { mastery: by_id.get(&topic)?, id, card, need })
        };
        let mut sorted: Vec<Sorted> =
            self.content.flashcard_topics(revision)?.into_iter().filter_map(place).collect();
        sorted.sort_by(|a, b| a.need.cmp(&b.need).then(a.mastery.chance.total_cmp(&b.mastery.chance)));
        Ok(sorted)
    }

    /// How many cards were turned over today, and the rest of the portion. New cards come the day after their topic is studied.
    fn portion<'a>(&self, mut sorted: Vec<Sorted<'a>>) -> Result<(usize, Vec<Sorted<'a>>)> {
        let (milestones, since) = (self.store.milestones()?, self.start_of_today());
        let is_done = |each: &Sorted| each.card.is_some_and(|card| card.answered_at >= since);
        let done = sorted.iter().filter(|each| is_done(each)).count();
        sorted.retain(|each| match each.need {
            Need::Due => !is_done(each),
            Need::New => {
                let read_at =
                    milestones.get(&Milestone::Read { topic: each.mastery.topic.id.clone() }).copied();
                read_at
                    .or(each.mastery.answered_at.filter(|_| each.mastery.state == State::Solid))
                    .is_some_and(|at| at < since)
            }
            Need::Known => false,
        });
        sorted.truncate(DAILY_FLASHCARDS.saturating_sub(done));
        Ok((done, sorted))
    }

    /// Today's flashcards, as (done, left).
    pub(super) fn flashcards_today(&self, topics: &[Mastery], revision: &str) -> Result<(usize, usize)> {
        self.portion(self.sorted_flashcards(topics, revision)?).map(|(done, left)| (done, left.len()))
    }

    pub(super) fn decks(&self, revision: Option<String>) -> Result<Decks> {
        let revision = self.revision(revision.as_deref())?;
        let topics = self.mastery(&revision)?;
        let sorted = self.sorted_flashcards(&topics, &revision)?;
        let strength = |domain: &Domain| {
            let own: Vec<f64> = topics
                .iter()
                .filter(|mastery| is_in(domain, mastery))
                .map(|mastery| mastery.chance)
                .collect();
            (own.iter().sum::<f64>() * 100.0 / own.len() as f64).round() as i64
        };
        let mut domains: Vec<&Domain> = self.content.blueprint.domains.iter().collect();
        domains.sort_by_key(|domain| strength(domain));
        let deck = |domain: &Domain| {
            let own = || sorted.iter().filter(|each| is_in(domain, each.mastery));
            let needing = |need| own().filter(|each| each.need == need).count();
            Deck {
                id: domain.id.clone(),
                title: domain.title.clone(),
                total: own().count(),
                due: needing(Need::Due),
                new: needing(Need::New),
            }
        };
        let decks = domains.into_iter().map(deck).collect();
        Ok(Decks { daily: self.portion(sorted)?.1.len(), decks })
    }

    /// Under the revision that is being looked at, unless one is given.
    pub(super) fn flashcards(&self, pick: DeckPick, revision: Option<String>) -> Result<Vec<FlashcardView>> {
        let revision = self.revision(revision.as_deref())?;
        let topics = self.mastery(&revision)?;
        let mut sorted = self.sorted_flashcards(&topics, &revision)?;
        let belongs = |each: &Sorted, id: &str| {
            self.content.blueprint.domain(id).is_some_and(|domain| is_in(domain, each.mastery))
        };
        match pick {
            DeckPick::Daily { most } => {
                sorted = self.portion(sorted)?.1;
                sorted.truncate(most.unwrap_or(DAILY_FLASHCARDS));
            }
            DeckPick::Domain { id } => sorted.retain(|each| belongs(each, &id) && each.need != Need::Known),
            DeckPick::Again { id } => sorted.retain(|each| belongs(each, &id)),
        }
        let mut texts: HashMap<String, Flashcard> =
            self.content.flashcards(&revision)?.into_iter().map(|card| (card.id.clone(), card)).collect();
        let view = |each: Sorted| {
            Some(FlashcardView { lesson: each.mastery.topic.titled(), card: texts.remove(&each.id)? })
        };
        Ok(sorted.into_iter().filter_map(view).collect())
    }
}

impl Writing<'_> {
    pub(super) fn rate_flashcard(&self, id: String, revision: String, recall: Recall) -> Result<()> {
        let rating = Rating::Given { recall, at: self.wall_ms() };
        self.store.log_rating(&id, &revision, rating)?;
        self.store.save_card(
            &id,
            &revision,
            Some(rating.apply(self.store.card(&id, &revision)?, &self.world.zone())),
        )
    }
}
