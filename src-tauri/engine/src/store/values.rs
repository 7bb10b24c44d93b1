//! How the engine's values and SQLite's errors cross the boundary.

use crate::{AttemptId, Code, Error, QuestionKey, VersionId};
use rusqlite::{
    ErrorCode, Row, ToSql,
    types::{FromSql, FromSqlResult, ToSqlOutput, Type, ValueRef},
};
use serde::{Serialize, de::DeserializeOwned};

pub struct Json<T>(pub T);

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        Ok(serde_json::to_string(&self.0)
            .map_err(|cause| rusqlite::Error::ToSqlConversionFailure(cause.into()))?
            .into())
    }
}

/// A JSON column. SQL's NULL reads as JSON's, so it suits an `Option`.
pub fn json<T: DeserializeOwned>(row: &Row, column: usize) -> rusqlite::Result<T> {
    let text = row.get_ref(column)?.as_str_or_null()?.unwrap_or("null");
    serde_json::from_str(text)
        .map_err(|cause| rusqlite::Error::FromSqlConversionFailure(column, Type::Text, cause.into()))
}

macro_rules! row_numbers {
    ($($name:ident),*) => {$(
        impl ToSql for $name {
            fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> { self.0.to_sql() }
        }

        impl FromSql for $name {
            fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> { value.as_i64().map(Self) }
        }
    )*};
}
row_numbers!(AttemptId, QuestionKey, VersionId);

pub fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(
        Code::DamagedDatabase,
        format!(
            "The database is damaged ({cause}). It has been left as it is. Restore a backup, or start fresh."
        ),
    )
}

impl From<rusqlite::Error> for Error {
    fn from(cause: rusqlite::Error) -> Self {
        let why = match cause.sqlite_error_code() {
            None if matches!(
                cause,
                rusqlite::Error::FromSqlConversionFailure(..)
                    | rusqlite::Error::Utf8Error(..)
                    | rusqlite::Error::InvalidColumnType(..)
            ) =>
            {
                return damaged(cause);
            }
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => return damaged(cause),
            Some(ErrorCode::DiskFull) => "the disk is full. Free some space".to_owned(),
            Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied) => {
                "the data folder or a file in it is read-only. Allow writing to them all".to_owned()
            }
            Some(ErrorCode::SystemIoFailure) => {
                "the disk refused the write; it may be full or read-only. Check it".to_owned()
            }
            Some(ErrorCode::DatabaseBusy) => {
                "another program has been holding the database. Close it".to_owned()
            }
            _ => return Self::new(Code::Storage, format!("The database could not be used: {cause}.")),
        };
        Self::new(Code::Storage, format!("Cannot save: {why} and try again."))
    }
}
