//! All SQL. One SQLite file, shared by the window and any number of commands.

mod attempts;
pub mod backup;
pub mod banks;
mod cards;
mod open;
pub mod pools;
pub mod questions;
pub mod results;
mod search;
mod values;

use crate::Result;
pub use open::FILE_NAME;
use rusqlite::{Connection, OptionalExtension, Params, Row, Transaction, TransactionBehavior};
use serde::{Serialize, de::DeserializeOwned};
use std::{collections::HashMap, path::PathBuf};
use values::{Json, json};

pub struct Store {
    connection: Connection,
    pub folder: PathBuf,
}

impl Store {
    /// One transaction per user action. It takes the write lock first, so what it reads stays true.
    pub fn write<T>(&self, action: impl FnOnce() -> Result<T>) -> Result<T> {
        let transaction = Transaction::new_unchecked(&self.connection, TransactionBehavior::Immediate)?;
        let value = action()?;
        transaction.commit()?;
        Ok(value)
    }

    /// Many reads of one state of the data, which also spares each its own locking.
    pub fn read<T>(&self, action: impl FnOnce() -> Result<T>) -> Result<T> {
        let _snapshot = self.connection.unchecked_transaction()?;
        action()
    }

    /// A connection that was opened read-only stays so, and nothing but a write reveals it.
    pub fn require_writable(&self) -> Result<()> {
        self.run("DELETE FROM setting WHERE false", []).map(drop)
    }

    /// Changes when another program has written.
    pub fn outside_writes(&self) -> Result<i64> {
        self.value("PRAGMA data_version", [])
    }

    /// Changes when anything has written.
    pub fn stamp(&self) -> Result<(i64, u64)> {
        Ok((self.outside_writes()?, self.connection.total_changes()))
    }

    fn run(&self, sql: &str, params: impl Params) -> Result<usize> {
        Ok(self.connection.prepare_cached(sql)?.execute(params)?)
    }

    fn insert(&self, sql: &str, params: impl Params) -> Result<i64> {
        self.run(sql, params)?;
        Ok(self.connection.last_insert_rowid())
    }

    fn all<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self.connection.prepare_cached(sql)?.query_map(params, read)?.collect::<rusqlite::Result<_>>()?)
    }

    fn first<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnOnce(&Row) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        Ok(self.connection.prepare_cached(sql)?.query_row(params, read).optional()?)
    }

    fn value<T: rusqlite::types::FromSql>(&self, sql: &str, params: impl Params) -> Result<T> {
        Ok(self.connection.prepare_cached(sql)?.query_row(params, |row| row.get(0))?)
    }

    pub fn setting<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        self.first("SELECT value FROM setting WHERE name = ?", [name], |row| json(row, 0))
    }

    pub fn save_setting(&self, name: &str, value: &impl Serialize) -> Result<()> {
        self.run("REPLACE INTO setting VALUES (?, ?)", (name, Json(value))).map(drop)
    }

    pub fn marks(&self) -> Result<HashMap<String, i64>> {
        Ok(self.all("SELECT name, at FROM mark", [], |row| row.try_into())?.into_iter().collect())
    }

    /// `at` of None clears the mark.
    pub fn set_mark(&self, name: &str, at: Option<i64>) -> Result<()> {
        match at {
            Some(at) => self.run("REPLACE INTO mark VALUES (?, ?)", (name, at)),
            None => self.run("DELETE FROM mark WHERE name = ?", [name]),
        }
        .map(drop)
    }
}
