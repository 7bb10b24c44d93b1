//! What an import may have to ask the user.

use serde::{Deserialize, Serialize};

/// What an import must be told before it can go on.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Need {
    /// `part` names the sheet or file in doubt, where there are several.
    Keys {
        readings: Vec<KeyReading>,
        part: Option<String>,
    },
    Columns {
        columns: Vec<Column>,
    },
    Replace {
        id: String,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum KeyStyle {
    Letter,
    FromZero,
    FromOne,
    Text,
}

/// What one way of reading would make of the example.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct KeyReading {
    pub style: KeyStyle,
    pub label: &'static str,
    pub answer: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Role {
    Prompt,
    /// Text that comes before the prompt.
    Scenario,
    /// An exhibit that comes after it.
    Code,
    /// One option.
    Option,
    /// All the options, in one cell.
    Options,
    Key,
    /// Ticks the option of the same rank.
    Mark,
    /// A wrong option, where the key column holds the text of the right one.
    Wrong,
    /// Explains the option of the same rank.
    Reason,
    Explanation,
    Domain,
    Competency,
    Objective,
    Difficulty,
    Reference,
    Id,
    Kind,
    Picture,
    Ignore,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Column {
    pub heading: String,
    pub example: String,
    pub role: Role,
}
