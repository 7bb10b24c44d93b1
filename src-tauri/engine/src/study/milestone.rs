//! What the candidate has done that no answer records.

use serde::Deserialize;

#[derive(Debug, Clone, PartialEq, Eq, Hash, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Milestone {
    /// A topic's lesson.
    Read { topic: String },
    /// A topic's item on the checklist.
    Ticked { topic: String },
    /// The main changes between the revisions are learnt.
    Changes,
    /// The sheet for the last evening is printed.
    Sheet,
    /// The day from which the plan spaces its mocks.
    #[serde(skip)]
    PlanStart,
    /// A mark on content that has no successor. It stays stored, and means nothing.
    #[serde(skip)]
    Retired { name: String },
}
