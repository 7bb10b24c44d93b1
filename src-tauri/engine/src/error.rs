//! Errors carry a code for programs and a sentence for people.

use crate::bank::import::Need;
use serde::{Deserialize, Serialize};
use std::{io, path::Path};
use ts_rs::TS;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Code {
    /// The request breaks a rule or names something that is not there.
    Refused,
    ExamRunning,
    /// The attempt is finished or discarded, or none was started.
    NotRunning,
    Unreadable,
    /// An import cannot go on until the user states something; see [`Error::need`].
    NeedsInput,
    FileExists,
    /// A write failed and may be tried again.
    Storage,
    DamagedDatabase,
    NewerDatabase,
    Cancelled,
}

#[derive(Debug, Clone, Serialize, TS, thiserror::Error)]
#[error("{message}")]
#[ts(rename = "Failure")]
pub struct Error {
    pub code: Code,
    pub message: String,
    pub need: Option<Box<Need>>,
}

impl Error {
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), need: None }
    }

    pub fn refused(message: impl Into<String>) -> Self {
        Self::new(Code::Refused, message)
    }

    pub fn unreadable(message: impl Into<String>) -> Self {
        Self::new(Code::Unreadable, message)
    }

    pub fn unwritable(path: &Path, cause: &io::Error) -> Self {
        // The kind alone, because the full text may name a temporary file that the user never chose.
        let cause = match cause.kind() {
            io::ErrorKind::NotFound => "its folder does not exist".to_owned(),
            kind => kind.to_string(),
        };
        Self::new(Code::Storage, format!("Cannot write {}: {cause}.", path.display()))
    }

    pub fn needs(need: Need, message: impl Into<String>) -> Self {
        Self { need: Some(Box::new(need)), ..Self::new(Code::NeedsInput, message) }
    }

    /// Puts the file or record that the error concerns in front of the message.
    pub fn at(self, place: impl std::fmt::Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }
}
