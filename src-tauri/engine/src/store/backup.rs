//! Backups go through SQLite, since a plain copy of a database in use can be torn.

use super::{
    FILE_NAME, Store,
    open::{LATEST, schema_version},
};
use crate::{Code, Error, Result, report::output::Destination};
use rusqlite::{
    Connection, OpenFlags,
    backup::{Backup, StepResult},
};
use std::{
    fs,
    path::{Path, PathBuf},
};

/// A path in the data folder's `backups` that nothing uses yet.
fn unused_path(folder: &Path, label: &str) -> Result<PathBuf> {
    let folder = folder.join("backups");
    fs::create_dir_all(&folder).map_err(|cause| Error::unwritable(&folder, &cause))?;
    let mut paths = (1..).map(|number| folder.join(format!("{label}-{number}.db")));
    Ok(paths.find(|path| !path.exists()).expect("the numbers never run out"))
}

/// Opens a backup, after reading all of it to see that it is ours and whole.
pub fn checked(path: &Path) -> Result<Connection> {
    let refuse = |why: &str| Error::unreadable(format!("{why} Nothing changed.")).at(path.display());
    if !path.is_file() {
        return Err(refuse("there is no such file."));
    }
    let check = || {
        let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        let is_whole = schema_version(&connection, LATEST)? > 0
            && connection.query_row("PRAGMA integrity_check(1)", [], |row| row.get::<_, String>(0))? == "ok";
        Ok((is_whole && holds_sound_json(&connection)?).then_some(connection))
    };
    match check() {
        Ok(Some(connection)) => Ok(connection),
        Err(Error { code: Code::NewerDatabase, .. }) => {
            Err(refuse("it was made by a newer release of MCPA Simulator."))
        }
        _ => Err(refuse("it is not an MCPA Simulator backup, or it is damaged.")),
    }
}

/// SQLite's own check does not look inside the values. Only columns of the first release are named.
fn holds_sound_json(connection: &Connection) -> Result<bool> {
    const COLUMNS: [(&str, &str); 8] = [
        ("setting", "value"),
        ("bank", "header"),
        ("version", "body"),
        ("attempt", "clock"),
        ("attempt", "terms"),
        ("attempt", "summary"),
        ("slot", "outcome"),
        ("step", "body"),
    ];
    for (table, column) in COLUMNS {
        if connection.prepare(&format!("SELECT 1 FROM {table} WHERE NOT json_valid({column})"))?.exists([])? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Moves a database that cannot be opened out of the way, with its log.
pub fn set_aside(folder: &Path) -> Result<PathBuf> {
    let target = unused_path(folder, "set-aside")?;
    for suffix in ["", "-wal", "-shm"] {
        let from = folder.join(format!("{FILE_NAME}{suffix}"));
        if from.exists() {
            fs::rename(&from, target.with_extension(format!("db{suffix}")))
                .map_err(|cause| Error::unwritable(&from, &cause))?;
        }
    }
    Ok(target)
}

impl Store {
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

    pub fn keep_copy(&self, label: &str) -> Result<PathBuf> {
        let path = unused_path(&self.folder, label)?;
        self.back_up(&Destination { path: path.clone(), overwrite: false })?;
        Ok(path)
    }

    /// Replaces everything in one transaction.
    pub fn restore(&mut self, backup: &Connection) -> Result<()> {
        if !matches!(Backup::new(backup, &mut self.connection)?.step(-1)?, StepResult::Done) {
            return Err(Error::new(
                Code::Storage,
                "Another program is using the database. Close it and try again.",
            ));
        }
        self.migrate_to_latest()
    }

    /// Banks, settings, notes, bookmarks and corrections stay.
    pub fn clear_progress(&self) -> Result<()> {
        Ok(self.connection.execute_batch("DELETE FROM attempt; DELETE FROM card; DELETE FROM mark; UPDATE question SET seen_at = NULL WHERE seen_at IS NOT NULL")?)
    }
}
