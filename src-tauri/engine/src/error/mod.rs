//! What can go wrong. A message says what and where; each front end adds its own advice.

mod need;

pub use need::{Column, KeyReading, KeyStyle, Need, Role};
use serde::{Serialize, Serializer};
use std::{
    fmt, io,
    path::{Path, PathBuf},
};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Clone, thiserror::Error)]
pub enum Error {
    /// The request breaks a rule.
    #[error("{0}")]
    Refused(String),
    #[error("There is no {kind} \"{id}\".")]
    Missing { kind: Kind, id: String },
    #[error("An exam is running. Finish it or discard it first.")]
    ExamRunning,
    #[error("No exam is running.")]
    NoExam,
    #[error("Time ran out, and the exam has been graded.")]
    TimeRanOut,
    #[error("That attempt is over: its time ran out, or it was finished or discarded.")]
    AttemptOver,
    #[error("{0}")]
    Unreadable(String),
    #[error("{message}")]
    Needs { need: Box<Need>, message: String },
    #[error("{} already exists.", .0.display())]
    FileExists(PathBuf),
    #[error("Cannot write {}: {cause}.", path.display())]
    Unwritable { path: PathBuf, cause: String },
    #[error("Cannot save: {0}.")]
    CannotSave(Obstacle),
    #[error("The database is damaged ({0}). It has been left as it is.")]
    DamagedDatabase(String),
    #[error("The database was made by a newer release of MCPA Simulator. It has been left as it is.")]
    NewerDatabase,
    #[error("The import was cancelled. Nothing changed.")]
    Cancelled,
    #[error("That did not work, through a fault in the app: {0}.")]
    Internal(String),
    #[error("{place}: {cause}")]
    At { place: String, cause: Box<Error> },
}

/// What an id names.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Kind {
    #[error("bank")]
    Bank,
    #[error("question")]
    Question,
    #[error("finished attempt")]
    Attempt,
    #[error("change")]
    Change,
    #[error("page")]
    Page,
    #[error("topic")]
    Topic,
    #[error("walkthrough")]
    Walkthrough,
    #[error("printed exam with the code")]
    Paper,
}

/// Why a write failed that may succeed later.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Obstacle {
    #[error("the disk is full. Free some space")]
    DiskFull,
    #[error("the data folder or a file in it is read-only. Allow writing to them all")]
    ReadOnly,
    #[error("the disk refused the write; it may be full or read-only. Check it")]
    DiskFault,
    #[error("another program is holding the database. Close that program")]
    Busy,
}

/// The classes of error that a program tells apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Code {
    Refused,
    ExamRunning,
    NotRunning,
    Unreadable,
    NeedsInput,
    FileExists,
    Storage,
    DamagedDatabase,
    NewerDatabase,
    Cancelled,
    Internal,
}

/// An error as the page gets it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Failure {
    code: Code,
    message: String,
    need: Option<Need>,
}

impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Failure { code: self.code(), message: self.to_string(), need: self.need().cloned() }
            .serialize(serializer)
    }
}

impl Error {
    pub fn refused(message: impl Into<String>) -> Self {
        Self::Refused(message.into())
    }

    pub fn missing(kind: Kind, id: impl fmt::Display) -> Self {
        Self::Missing { kind, id: id.to_string() }
    }

    pub fn unreadable(message: impl Into<String>) -> Self {
        Self::Unreadable(message.into())
    }

    pub fn unwritable(path: &Path, cause: &io::Error) -> Self {
        // The kind alone, because the full text may name a temporary file that the user never chose.
        let cause = match cause.kind() {
            io::ErrorKind::NotFound => "its folder does not exist".to_owned(),
            kind => kind.to_string(),
        };
        Self::Unwritable { path: path.to_owned(), cause }
    }

    pub fn needs(need: Need, message: impl Into<String>) -> Self {
        Self::Needs { need: Box::new(need), message: message.into() }
    }

    pub fn damaged(cause: impl fmt::Display) -> Self {
        Self::DamagedDatabase(cause.to_string())
    }

    pub fn internal(cause: impl fmt::Display) -> Self {
        Self::Internal(cause.to_string())
    }

    /// Names the file or record that the error concerns.
    pub fn at(self, place: impl fmt::Display) -> Self {
        Self::At { place: place.to_string(), cause: Box::new(self) }
    }

    /// The error itself, without its place.
    pub fn cause(&self) -> &Self {
        if let Self::At { cause, .. } = self { cause.cause() } else { self }
    }

    pub fn need(&self) -> Option<&Need> {
        if let Self::Needs { need, .. } = self.cause() { Some(need) } else { None }
    }

    pub fn code(&self) -> Code {
        match self {
            Self::Refused(_) | Self::Missing { .. } => Code::Refused,
            Self::ExamRunning => Code::ExamRunning,
            Self::NoExam | Self::TimeRanOut | Self::AttemptOver => Code::NotRunning,
            Self::Unreadable(_) => Code::Unreadable,
            Self::Needs { .. } => Code::NeedsInput,
            Self::FileExists(_) => Code::FileExists,
            Self::Unwritable { .. } | Self::CannotSave(_) => Code::Storage,
            Self::DamagedDatabase(_) => Code::DamagedDatabase,
            Self::NewerDatabase => Code::NewerDatabase,
            Self::Cancelled => Code::Cancelled,
            Self::Internal(_) => Code::Internal,
            Self::At { cause, .. } => cause.code(),
        }
    }
}
