//! Opens the database, and migrates it if it is older. One that is newer or damaged is not touched.

use super::{Store, values::damaged};
use crate::{Code, Error, Result};
use rusqlite::{Connection, config::DbConfig};
use rusqlite_migration::{M, Migrations};
use std::{fs, path::Path, time::Duration};

pub const FILE_NAME: &str = "mcpa.db";
/// "MCPA", which tells our files from other SQLite databases.
const APPLICATION_ID: i32 = 0x4d43_5041;
/// Released files are never edited; a change is a new file.
const MIGRATIONS: &[&str] = &[include_str!("migrations/001.sql"), include_str!("migrations/002.sql")];

/// The schema version of one of our databases; 0 for an empty one.
pub fn schema_version(connection: &Connection, latest: usize) -> Result<usize> {
    let sql = "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema) FROM pragma_user_version, pragma_application_id";
    let (version, application, tables): (usize, i32, usize) =
        connection.query_row(sql, [], |row| row.try_into())?;
    if tables > 0 && application != APPLICATION_ID {
        return Err(damaged("it is not MCPA Simulator's"));
    }
    if version > latest {
        return Err(Error::new(
            Code::NewerDatabase,
            "The database was made by a newer release of MCPA Simulator. It has been left as it is. Update the app to open it.",
        ));
    }
    Ok(version)
}

pub const LATEST: usize = MIGRATIONS.len();

impl Store {
    pub fn open(folder: &Path) -> Result<Self> {
        Self::open_with(folder, MIGRATIONS)
    }

    fn open_with(folder: &Path, migrations: &[&str]) -> Result<Self> {
        fs::create_dir_all(folder).map_err(|cause| Error::unwritable(folder, &cause))?;
        let path = folder.join(FILE_NAME);
        let open = || {
            let connection = Connection::open(&path)?;
            // Until the file is known to be ours, closing must not write to it.
            connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
            connection.busy_timeout(Duration::from_secs(30))?;
            connection.set_prepared_statement_cache_capacity(96);
            let mut store = Self { connection, folder: folder.to_owned() };
            store.migrate(migrations)?;
            store.connection.execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON; PRAGMA journal_size_limit = 8388608")?;
            store.connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
            Ok(store)
        };
        open().map_err(|error: Error| error.at(path.display()))
    }

    pub(super) fn migrate_to_latest(&mut self) -> Result<()> {
        self.migrate(MIGRATIONS)
    }

    fn migrate(&mut self, migrations: &[&str]) -> Result<()> {
        if schema_version(&self.connection, migrations.len())? == migrations.len() {
            return Ok(());
        }
        // Several programs may start at once, and SQLite does not wait its turn to switch to WAL.
        let lock_path = self.folder.join("migration.lock");
        let lock = fs::File::create(&lock_path).and_then(|file| file.lock().map(|()| file));
        let _held = lock.map_err(|cause| Error::unwritable(&lock_path, &cause))?;
        match schema_version(&self.connection, migrations.len())? {
            // Questions fill larger pages better, which halves the writes of an import.
            0 => self.connection.execute_batch(&format!(
                "PRAGMA page_size = 8192; PRAGMA application_id = {APPLICATION_ID}"
            ))?,
            version if version == migrations.len() => return Ok(()),
            _ => drop(self.keep_copy("before-upgrade")?),
        }
        self.connection.pragma_update(None, "journal_mode", "WAL")?;
        Migrations::new(migrations.iter().map(|sql| M::up(sql)).collect())
            .to_latest(&mut self.connection)
            .map_err(|cause| match cause {
                rusqlite_migration::Error::RusqliteError { err, .. } => err.into(),
                other => Error::new(Code::Storage, format!("The database could not be upgraded: {other}.")),
            })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_upgrade_is_backed_up_first_and_a_failed_one_leaves_nothing_behind() {
        let folder = tempfile::tempdir().unwrap();
        Store::open(folder.path()).unwrap().save_setting("kept", &7).unwrap();
        let with = |sql| Store::open_with(folder.path(), &[MIGRATIONS, &[sql]].concat());

        assert!(with("DELETE FROM setting; SELECT * FROM missing").is_err());
        assert_eq!(Store::open(folder.path()).unwrap().setting("kept").unwrap(), Some(7));

        with("CREATE TABLE added (x)").unwrap();
        assert_eq!(with("CREATE TABLE added (x)").unwrap().setting("kept").unwrap(), Some(7));
        assert_eq!(
            fs::read_dir(folder.path().join("backups")).unwrap().count(),
            2,
            "one per attempted upgrade"
        );
        assert_eq!(Store::open(folder.path()).err().unwrap().code, Code::NewerDatabase);
    }
}
