//! How well each topic is known, from the latest answer to each of its core questions.

use super::{
    filter::Studied,
    review::{Card, DAY_MS, Recall},
};
use crate::{
    bank::Level,
    content::{
        Content,
        blueprint::{Blueprint, Competency, Domain},
        syllabus::Topic,
    },
    exam::result::Part,
};
use foldhash::{HashMap, HashMapExt};
use serde::Serialize;

/// An answer counts in full for this long, or for as long as its card says that it is remembered.
const FRESH_DAYS: f64 = 14.0;
const HALF_LIFE_DAYS: f64 = 30.0;
/// More than two right answers' worth, which luck seldom gives.
const SOLID_EVIDENCE: f64 = 2.5;
const SOLID_SHARE: f64 = 0.8;
const IMAGINED_ANSWERS: f64 = 4.0;

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, ts(rename = "TopicState"))]
pub enum State {
    New,
    Learning,
    Solid,
}

#[derive(Debug, Clone)]
pub struct Mastery<'a> {
    pub topic: &'a Topic,
    pub state: State,
    /// How many of its questions have been answered, and when the latest was.
    pub answered: usize,
    pub answered_at: Option<i64>,
    /// How many of them were missed when last asked.
    pub missed: usize,
    /// The chance of getting its next question right.
    pub chance: f64,
    /// How many of its questions a full exam has, on average.
    pub marks: f64,
}

impl Mastery<'_> {
    /// The marks that it is likely to cost.
    pub fn cost(&self) -> f64 {
        (1.0 - self.chance) * self.marks
    }
}

/// What an answer is worth now, as (right, in all).
fn evidence(card: &Card, now: i64) -> (f64, f64) {
    let overdue = (now - card.answered_at) as f64 / DAY_MS as f64 - FRESH_DAYS.max(card.stability.into());
    let (right, weight) = match card.recall {
        Recall::Known => (1.0, 1.0),
        Recall::LuckyGuess => (0.5, 1.0),
        Recall::Missed => (0.0, 1.0),
        Recall::ConfidentMistake => (0.0, 1.5),
    };
    let left = 0.5_f64.powf(overdue.max(0.0) / HALF_LIFE_DAYS);
    (right * left, weight * left)
}

/// Each competency's score, drawn towards its domain's, and that towards the overall one: the diagnostic asks
/// only a question or two of each.
fn expected<'a>(blueprint: &'a Blueprint, scores: &[Part]) -> HashMap<&'a str, f64> {
    let rate = |counts: &dyn Fn(&str) -> bool, prior: f64| {
        let sum = |of: fn(&Part) -> usize| {
            scores.iter().filter(|part| counts(&part.id)).map(of).sum::<usize>() as f64
        };
        (sum(|part| part.tally.correct) + IMAGINED_ANSWERS * prior)
            / (sum(|part| part.tally.total) + IMAGINED_ANSWERS)
    };
    let overall = rate(&|_| true, 0.5);
    let own = |(domain, competency): (&Domain, &'a Competency)| {
        let in_domain = rate(&|id| domain.competencies.iter().any(|each| each.id == id), overall);
        (competency.id.as_str(), rate(&|id| id == competency.id, in_domain))
    };
    blueprint.competencies().map(own).collect()
}

/// Every topic, in teaching order. `pool` holds the built-in questions, and `scores` the competencies' scores.
pub fn assess<'a>(
    content: &'a Content,
    pool: &[Studied],
    revision: &str,
    scores: &[Part],
    now: i64,
) -> Vec<Mastery<'a>> {
    let (mut by_topic, mut per_domain) =
        (HashMap::<&str, Vec<&Studied>>::new(), HashMap::<&str, usize>::new());
    for question in
        pool.iter().filter(|question| question.traits.level == Level::Core && question.can_be_asked(revision))
    {
        by_topic.entry(question.traits.topic.as_deref().unwrap_or_default()).or_default().push(question);
        *per_domain.entry(question.traits.domain.as_deref().unwrap_or_default()).or_default() += 1;
    }
    let marks = |question: &&Studied| {
        let domain = content.blueprint.domain(question.traits.domain.as_deref()?)?;
        Some(
            (domain.weight * content.blueprint.questions) as f64
                / 100.0
                / per_domain[domain.id.as_str()] as f64,
        )
    };
    let expected = expected(&content.blueprint, scores);
    let mastery = |topic: &'a Topic| {
        let questions = by_topic.get(topic.id.as_str()).map_or(&[][..], Vec::as_slice);
        let cards: Vec<Card> = questions.iter().filter_map(|question| question.card).collect();
        let (right, all) =
            cards.iter().map(|card| evidence(card, now)).fold((0.0, 0.0), |a, b| (a.0 + b.0, a.1 + b.1));
        let state = match () {
            _ if cards.is_empty() => State::New,
            _ if right >= SOLID_EVIDENCE && right >= SOLID_SHARE * all => State::Solid,
            _ => State::Learning,
        };
        Mastery {
            topic,
            state,
            answered: cards.len(),
            answered_at: cards.iter().map(|card| card.answered_at).max(),
            missed: cards.iter().filter(|card| card.recall.is_miss()).count(),
            chance: (right + expected.get(topic.competency.as_str()).unwrap_or(&0.5)) / (all + 1.0),
            marks: questions.iter().filter_map(marks).sum(),
        }
    };
    content.syllabus.topics().map(mastery).collect()
}

/// The topics that have been tried and are not solid, the costliest first.
pub fn weakest<'m, 'a>(topics: &'m [Mastery<'a>]) -> Vec<&'m Mastery<'a>> {
    let mut weak: Vec<&Mastery> = topics.iter().filter(|topic| topic.state == State::Learning).collect();
    weak.sort_by(|a, b| b.cost().total_cmp(&a.cost()));
    weak
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_counts_by_its_confidence_and_fades() {
        let worth =
            |recall, days| evidence(&Card::after(None, recall, 0, &jiff::tz::TimeZone::UTC), days * DAY_MS);
        assert_eq!([14, 44].map(|days| worth(Recall::Known, days)), [(1.0, 1.0), (0.5, 0.5)]);
        assert_eq!(
            [Recall::LuckyGuess, Recall::ConfidentMistake].map(|recall| worth(recall, 0)),
            [(0.5, 1.0), (0.0, 1.5)]
        );
    }
}
