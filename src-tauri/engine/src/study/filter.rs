//! Which questions a practice set, a list or an export is about.

use crate::exam::draw::Candidate;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use ts_rs::TS;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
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

    fn holds(self, candidate: &Candidate) -> bool {
        match self {
            Self::Unseen => candidate.seen_at.is_none(),
            Self::Seen => candidate.seen_at.is_some(),
            Self::Missed => candidate.card.is_some_and(|card| card.recall.is_miss()),
            Self::Flagged => candidate.card.is_some_and(|card| card.flagged),
            Self::Bookmarked => candidate.bookmarked,
            Self::Noted => candidate.has_note,
            Self::Reported => candidate.reported,
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase", default)]
#[ts(optional_fields)]
pub struct Filter {
    /// The built-in questions when absent.
    pub bank: Option<String>,
    /// The toggle's when absent.
    pub revision: Option<String>,
    pub domain: Option<String>,
    pub competency: Option<String>,
    pub difficulty: Option<String>,
    pub status: Option<Status>,
    pub change: Option<String>,
}

/// How many questions match, and how many would if one choice were changed.
#[derive(Debug, Clone, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Counts {
    pub matching: usize,
    /// Matching, but held back for mock exams.
    pub reserved: usize,
    pub domains: BTreeMap<String, usize>,
    pub competencies: BTreeMap<String, usize>,
    pub difficulties: BTreeMap<String, usize>,
    pub statuses: BTreeMap<Status, usize>,
}

impl Filter {
    /// Whether the domain, competency, difficulty and status each agree.
    fn agreement(&self, candidate: &Candidate) -> [bool; 4] {
        let agrees = |wanted: &Option<String>, actual| wanted.is_none() || wanted == actual;
        let traits = &candidate.traits;
        let same_change = agrees(&self.change, &traits.change);
        [
            agrees(&self.domain, &traits.domain),
            agrees(&self.competency, &traits.competency),
            agrees(&self.difficulty, &traits.difficulty),
            self.status.is_none_or(|status| status.holds(candidate)),
        ]
        .map(|agrees| agrees && same_change)
    }

    pub fn matches(&self, candidate: &Candidate) -> bool {
        self.agreement(candidate) == [true; 4]
    }

    pub fn counts<'a>(
        &self,
        candidates: impl Iterator<Item = &'a Candidate>,
        is_reserved: impl Fn(&Candidate) -> bool,
    ) -> Counts {
        fn tick(counts: &mut BTreeMap<String, usize>, id: Option<&String>, counted: bool) {
            let Some(id) = id else { return };
            match counts.get_mut(id) {
                Some(count) => *count += usize::from(counted),
                None => drop(counts.insert(id.clone(), counted.into())),
            }
        }
        let mut counts = Counts::default();
        let mut statuses = [0; Status::ALL.len()];
        for candidate in candidates {
            let [domain, competency, difficulty, status] = self.agreement(candidate);
            let all = domain && competency && difficulty && status;
            if is_reserved(candidate) {
                counts.reserved += usize::from(all);
                continue;
            }
            counts.matching += usize::from(all);
            tick(&mut counts.domains, candidate.traits.domain.as_ref(), difficulty && status);
            tick(
                &mut counts.competencies,
                candidate.traits.competency.as_ref(),
                domain && difficulty && status,
            );
            tick(
                &mut counts.difficulties,
                candidate.traits.difficulty.as_ref(),
                domain && competency && status,
            );
            if domain && competency && difficulty {
                Status::ALL
                    .iter()
                    .zip(&mut statuses)
                    .for_each(|(status, count)| *count += usize::from(status.holds(candidate)));
            }
        }
        counts.statuses = Status::ALL.into_iter().zip(statuses).collect();
        counts
    }
}
