//! Which questions a practice set, a list or an export is about.

use super::review::Card;
use crate::{
    bank::Level,
    exam::draw::{Candidate, Levels},
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A question, with what the user has done with it.
#[derive(Debug, Clone)]
pub struct Studied {
    pub candidate: Candidate,
    pub bookmarked: bool,
    pub has_note: bool,
    /// No longer in its bank. It is still listed for the sake of its note or bookmark.
    pub retired: bool,
    pub card: Option<Card>,
}

impl Studied {
    pub fn can_be_asked(&self, revision: &str) -> bool {
        !self.retired && self.traits.fits(revision)
    }
}

impl std::ops::Deref for Studied {
    type Target = Candidate;

    fn deref(&self) -> &Candidate {
        &self.candidate
    }
}

impl AsRef<Candidate> for Studied {
    fn as_ref(&self) -> &Candidate {
        &self.candidate
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Status {
    Unseen,
    Seen,
    Missed,
    Flagged,
    Bookmarked,
    Noted,
    Reported,
}

impl Status {
    const ALL: [Self; 7] = [
        Self::Unseen,
        Self::Seen,
        Self::Missed,
        Self::Flagged,
        Self::Bookmarked,
        Self::Noted,
        Self::Reported,
    ];

    /// A note or a bookmark is found under either revision, and after its question has left the bank.
    fn holds(self, candidate: &Studied, revision: &str) -> bool {
        match self {
            Self::Bookmarked => candidate.bookmarked,
            Self::Noted => candidate.has_note,
            _ if !candidate.can_be_asked(revision) => false,
            Self::Unseen => candidate.seen_at.is_none(),
            Self::Seen => candidate.seen_at.is_some(),
            Self::Missed => candidate.card.is_some_and(|card| card.recall.is_miss()),
            Self::Flagged => candidate.card.is_some_and(|card| card.flagged),
            Self::Reported => candidate.reported,
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", default)]
#[cfg_attr(test, ts(optional_fields))]
pub struct Filter {
    /// The built-in questions when absent.
    pub bank: Option<String>,
    /// The toggle's when absent.
    pub revision: Option<String>,
    pub domain: Option<String>,
    pub competency: Option<String>,
    pub topic: Option<String>,
    /// All when absent.
    pub level: Option<Levels>,
    pub difficulty: Option<String>,
    pub status: Option<Status>,
    pub change: Option<String>,
}

/// How many questions match, and how many would if one choice were changed.
#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Counts {
    pub matching: usize,
    /// Matching, but held back for mock exams.
    pub reserved: usize,
    pub domains: BTreeMap<String, usize>,
    pub competencies: BTreeMap<String, usize>,
    pub topics: BTreeMap<String, usize>,
    pub difficulties: BTreeMap<String, usize>,
    pub statuses: BTreeMap<Status, usize>,
    /// Deep questions that the other choices match.
    pub deep: usize,
}

/// Which of a filter's choices a question agrees with.
#[derive(Clone, Copy)]
struct Agreement {
    fixed: bool,
    domain: bool,
    /// Its competency and its topic, which are one choice.
    subject: bool,
    difficulty: bool,
    level: bool,
    status: bool,
}

impl Agreement {
    fn is_whole(self) -> bool {
        self.fixed && self.domain && self.subject && self.difficulty && self.level && self.status
    }
}

impl Filter {
    fn agreement(&self, question: &Studied, revision: &str) -> Agreement {
        let agrees = |wanted: &Option<String>, actual| wanted.is_none() || wanted == actual;
        let traits = &question.traits;
        Agreement {
            fixed: agrees(&self.change, &traits.change),
            domain: agrees(&self.domain, &traits.domain),
            subject: agrees(&self.competency, &traits.competency) && agrees(&self.topic, &traits.topic),
            difficulty: agrees(&self.difficulty, &traits.difficulty),
            level: self.level.is_none_or(|levels| levels.admit(traits.level)),
            status: self
                .status
                .map_or_else(|| question.can_be_asked(revision), |status| status.holds(question, revision)),
        }
    }

    pub fn matches(&self, question: &Studied, revision: &str) -> bool {
        self.agreement(question, revision).is_whole()
    }

    pub fn counts<'a>(
        &self,
        questions: impl Iterator<Item = &'a Studied>,
        revision: &str,
        is_reserved: impl Fn(&Candidate) -> bool,
    ) -> Counts {
        fn tick(counts: &mut BTreeMap<String, usize>, id: Option<&String>, agreement: Agreement) {
            let Some(id) = id else { return };
            match counts.get_mut(id) {
                Some(count) => *count += usize::from(agreement.is_whole()),
                None => drop(counts.insert(id.clone(), agreement.is_whole().into())),
            }
        }
        let mut counts = Counts::default();
        let mut statuses = [0; Status::ALL.len()];
        for question in questions {
            let (agreement, traits) = (self.agreement(question, revision), &question.traits);
            if is_reserved(question) {
                counts.reserved += usize::from(agreement.is_whole());
                continue;
            }
            counts.matching += usize::from(agreement.is_whole());
            counts.deep +=
                usize::from(traits.level == Level::Deep && Agreement { level: true, ..agreement }.is_whole());
            tick(
                &mut counts.domains,
                traits.domain.as_ref(),
                Agreement { domain: true, subject: true, ..agreement },
            );
            tick(
                &mut counts.competencies,
                traits.competency.as_ref(),
                Agreement { subject: true, ..agreement },
            );
            tick(&mut counts.topics, traits.topic.as_ref(), Agreement { subject: true, ..agreement });
            tick(
                &mut counts.difficulties,
                traits.difficulty.as_ref(),
                Agreement { difficulty: true, ..agreement },
            );
            if (Agreement { status: true, ..agreement }).is_whole() {
                Status::ALL
                    .iter()
                    .zip(&mut statuses)
                    .for_each(|(status, count)| *count += usize::from(status.holds(question, revision)));
            }
        }
        counts.statuses = Status::ALL.into_iter().zip(statuses).collect();
        counts
    }
}
