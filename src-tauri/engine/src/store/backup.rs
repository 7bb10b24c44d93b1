//! Backups go through SQLite, since a plain copy of a database in use can be torn.

use super::{
    FILE_NAME, FolderLock, Reader, Store,
    open::{BACKUPS, MIGRATIONS, create_private, migrate, schema_version},
};
use crate::{Error, Result, error::Obstacle, output::Destination};
use rusqlite::{
    Connection, OpenFlags,
    backup::{Backup, StepResult},
};
use std::{
    fs,
    path::{Path, PathBuf},
};

fn copy(from: &Connection, to: &mut Connection) -> Result<()> {
    match Backup::new(from, to)?.step(-1)? {
        StepResult::Done => Ok(()),
        _ => Err(Error::CannotSave(Obstacle::Busy)),
    }
}

/// Our own tables, indexes and triggers. The search index is left out, since it is made anew.
fn schema(connection: &Connection) -> Result<Vec<String>> {
    let sql = "SELECT name || coalesce(sql, '') FROM sqlite_schema WHERE tbl_name NOT LIKE 'search%' AND name NOT LIKE 'sqlite_stat%' ORDER BY name";
    Ok(connection.prepare(sql)?.query_map([], |row| row.get(0))?.collect::<rusqlite::Result<_>>()?)
}

impl FolderLock {
    /// A path in the data folder's `backups` that nothing uses yet.
    fn unused_path(&self, label: &str) -> Result<PathBuf> {
        let folder = self.folder.join(BACKUPS);
        create_private(&folder)?;
        let mut paths = (1..).map(|number| folder.join(format!("{label}-{number}.db")));
        Ok(paths.find(|path| !path.exists()).expect("the numbers never run out"))
    }

    /// Moves a database that cannot be used out of the way, with its log.
    pub fn set_aside(&self) -> Result<PathBuf> {
        let target = self.unused_path("set-aside")?;
        for suffix in ["", "-wal", "-shm"] {
            let from = self.folder.join(format!("{FILE_NAME}{suffix}"));
            if from.exists() {
                fs::rename(&from, target.with_extension(format!("db{suffix}")))
                    .map_err(|cause| Error::unwritable(&from, &cause))?;
            }
        }
        Ok(target)
    }
}

impl Store {
    /// A backup as a database in memory, brought up to date. The file is only read.
    pub fn load_backup(path: &Path) -> Result<Self> {
        let file = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        if schema_version(&file, MIGRATIONS.len())? == 0 {
            return Err(Error::damaged("it is empty"));
        }
        let mut store = Self::over(Connection::open_in_memory()?, PathBuf::new())?;
        store.connection.pragma_update(None, "page_size", 8192)?;
        copy(&file, &mut store.connection)?;
        store.read(|store| store.check_pages())?;
        migrate(&mut store.connection, MIGRATIONS)?;
        store.write(|store| {
            // Whatever is derived is made anew, so damage there does no harm.
            store.run("DELETE FROM setting WHERE name = 'content'", [])?;
            store.clear_index()
        })?;
        Ok(store)
    }

    pub fn back_up(&self, destination: &Destination) -> Result<()> {
        destination.write_with(|temporary| {
            let name = temporary
                .to_str()
                .ok_or_else(|| Error::refused("The folder's name is not valid Unicode."))?;
            self.connection
                .execute("VACUUM INTO ?", [name])
                .map(drop)
                .map_err(|cause| Error::from(cause).at(destination.path.display()))
        })
    }

    pub fn keep_copy(&self, lock: &FolderLock, label: &str) -> Result<PathBuf> {
        let path = lock.unused_path(label)?;
        self.back_up(&Destination { path: path.clone(), overwrite: false })?;
        Ok(path)
    }

    /// Replaces everything in one transaction.
    pub fn replace_with(&mut self, backup: &Self) -> Result<()> {
        copy(&backup.connection, &mut self.connection)
    }
}

impl Reader<'_> {
    fn check_pages(&self) -> Result<()> {
        let verdict: String = self.value("PRAGMA integrity_check(1)", [])?;
        if verdict == "ok" { Ok(()) } else { Err(Error::damaged(verdict)) }
    }

    /// Whether the tables are ours.
    pub fn check_schema(&self) -> Result<()> {
        let mut blank = Connection::open_in_memory()?;
        migrate(&mut blank, MIGRATIONS)?;
        if schema(&self.transaction)? == schema(&blank)? {
            Ok(())
        } else {
            Err(Error::damaged("its tables have changed"))
        }
    }

    pub fn check_references(&self) -> Result<()> {
        let is_loose = "SELECT EXISTS (SELECT 1 FROM pragma_foreign_key_check) OR EXISTS (
            SELECT 1 FROM question WHERE source NOT IN (SELECT id FROM version) OR traits NOT IN (SELECT id FROM traits)
        ) OR EXISTS (SELECT 1 FROM answer WHERE (attempt, number, question) NOT IN (SELECT attempt, number, question FROM slot))
          OR EXISTS (SELECT 1 FROM bank WHERE id IS NOT iif(json_valid(header), header ->> 'id'))";
        if self.value(is_loose, [])? {
            Err(Error::damaged("a row that another needs is missing"))
        } else {
            Ok(())
        }
    }
}
