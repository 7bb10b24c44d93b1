//! All SQL. One SQLite file, shared by the window and any number of commands.
//! It saves and loads what the rules decided, and only through a transaction: a [`Reader`] or a [`Writer`].

pub mod attempts;
pub mod backup;
pub mod banks;
mod open;
pub mod pools;
pub mod questions;
pub mod results;
mod review;
mod search;
mod traits;
mod values;

use crate::Result;
use crate::study::milestone::Milestone;
pub use open::{FILE_NAME, FolderLock};
use rusqlite::{Connection, OptionalExtension, Params, Row, Transaction, TransactionBehavior};
use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    ops::Deref,
    path::PathBuf,
    time::Duration,
};
pub use values::BankKey;

pub struct Store {
    connection: Connection,
    pub folder: PathBuf,
    rollbacks: Cell<u64>,
    known_traits: RefCell<traits::KnownTraits>,
}

/// One state of the data.
pub struct Reader<'a> {
    transaction: Transaction<'a>,
    store: &'a Store,
}

/// It took the write lock first, so what it reads stays true.
pub struct Writer<'a>(Reader<'a>);

impl<'a> Deref for Writer<'a> {
    type Target = Reader<'a>;

    fn deref(&self) -> &Reader<'a> {
        &self.0
    }
}

/// Changes whenever the data may have.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Stamp {
    pub outside_writes: i64,
    own_writes: u64,
    rollbacks: u64,
}

impl Store {
    fn begin(&self, behavior: TransactionBehavior) -> Result<Reader<'_>> {
        Ok(Reader { transaction: Transaction::new_unchecked(&self.connection, behavior)?, store: self })
    }

    pub fn read<T>(&self, action: impl FnOnce(&Reader) -> Result<T>) -> Result<T> {
        action(&self.begin(TransactionBehavior::Deferred)?)
    }

    pub fn write<T>(&self, action: impl FnOnce(&Writer) -> Result<T>) -> Result<T> {
        let writer = Writer(self.begin(TransactionBehavior::Immediate)?);
        let outcome = action(&writer).and_then(|value| Ok(writer.0.transaction.commit().map(|()| value)?));
        outcome.inspect_err(|_| self.rollbacks.update(|count| count + 1))
    }

    /// Runs a write and takes it back, to tell what it would do.
    pub fn rehearse<T>(&self, action: impl FnOnce(&Writer) -> Result<T>) -> Result<T> {
        let outcome = action(&Writer(self.begin(TransactionBehavior::Immediate)?));
        self.rollbacks.update(|count| count + 1);
        outcome
    }

    /// How long a write waits for another program to finish its own.
    pub fn set_patience(&self, patience: Duration) -> Result<()> {
        Ok(self.connection.busy_timeout(patience)?)
    }
}

impl Reader<'_> {
    pub fn stamp(&self) -> Result<Stamp> {
        let outside_writes = self.value("PRAGMA data_version", [])?;
        Ok(Stamp {
            outside_writes,
            own_writes: self.transaction.total_changes(),
            rollbacks: self.store.rollbacks.get(),
        })
    }

    fn all<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self.transaction.prepare_cached(sql)?.query_map(params, read)?.collect::<rusqlite::Result<_>>()?)
    }

    fn first<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnOnce(&Row) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        Ok(self.transaction.prepare_cached(sql)?.query_row(params, read).optional()?)
    }

    fn value<T: rusqlite::types::FromSql>(&self, sql: &str, params: impl Params) -> Result<T> {
        Ok(self.transaction.prepare_cached(sql)?.query_row(params, |row| row.get(0))?)
    }

    /// As it is stored, which may be damaged.
    pub fn setting(&self, name: &str) -> Result<Option<Vec<u8>>> {
        self.first("SELECT CAST(value AS BLOB) FROM setting WHERE name = ?", [name], |row| row.get(0))
    }

    pub fn milestones(&self) -> Result<HashMap<Milestone, i64>> {
        Ok(self.all("SELECT name, at FROM milestone", [], |row| row.try_into())?.into_iter().collect())
    }
}

impl Writer<'_> {
    fn run(&self, sql: &str, params: impl Params) -> Result<()> {
        self.transaction.prepare_cached(sql)?.execute(params)?;
        Ok(())
    }

    fn insert(&self, sql: &str, params: impl Params) -> Result<i64> {
        self.run(sql, params)?;
        Ok(self.transaction.last_insert_rowid())
    }

    /// A connection that was opened read-only stays so, and nothing but a write reveals it.
    pub fn require_writable(&self) -> Result<()> {
        self.run("DELETE FROM setting WHERE false", [])
    }

    pub fn save_setting(&self, name: &str, value: &str) -> Result<()> {
        self.run("REPLACE INTO setting VALUES (?, ?)", (name, value))
    }

    /// `at` of None clears it.
    pub fn set_milestone(&self, name: &Milestone, at: Option<i64>) -> Result<()> {
        match at {
            Some(at) => self.run("REPLACE INTO milestone VALUES (?, ?)", (name, at)),
            None => self.run("DELETE FROM milestone WHERE name = ?", [name]),
        }
    }

    /// Banks, settings, notes, bookmarks and corrections stay.
    pub fn clear_progress(&self) -> Result<()> {
        Ok(self.transaction.execute_batch(
            "DELETE FROM attempt; DELETE FROM card; DELETE FROM rating; DELETE FROM milestone;
             UPDATE question SET seen_at = NULL WHERE seen_at IS NOT NULL",
        )?)
    }
}
