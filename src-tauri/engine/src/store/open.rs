//! Opens the database, and migrates it if it is older. One that is newer or damaged is not touched.

use super::Store;
use crate::{Error, Result, output::TEMPORARY_PREFIX};
use rusqlite::{Connection, config::DbConfig};
use rusqlite_migration::{M, Migrations};
use std::{
    cell::{Cell, RefCell},
    fs, io,
    path::{Path, PathBuf},
    time::Duration,
};

pub const FILE_NAME: &str = "mcpa.db";
pub(super) const BACKUPS: &str = "backups";
/// "MCPA", which tells our files from other SQLite databases.
const APPLICATION_ID: i32 = 0x4d43_5041;
/// Released files are never edited; a change is a new file.
pub(super) const MIGRATIONS: &[&str] = &[
    include_str!("migrations/001.sql"),
    include_str!("migrations/002.sql"),
    concat!(include_str!("migrations/003.sql"), include_str!("migrations/003-successors.sql")),
];

/// The schema version of one of our databases; 0 for an empty one.
pub(super) fn schema_version(connection: &Connection, latest: usize) -> Result<usize> {
    let sql = "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema) FROM pragma_user_version, pragma_application_id";
    let (version, application, tables): (usize, i32, usize) =
        connection.query_row(sql, [], |row| row.try_into())?;
    if tables > 0 && application != APPLICATION_ID {
        return Err(Error::damaged("it is not MCPA Simulator's"));
    }
    if version > latest { Err(Error::NewerDatabase) } else { Ok(version) }
}

pub(super) fn migrate(connection: &mut Connection, migrations: &[&str]) -> Result<()> {
    let outcome = Migrations::new(migrations.iter().map(|sql| M::up(sql)).collect()).to_latest(connection);
    outcome.map_err(|cause| match cause {
        rusqlite_migration::Error::RusqliteError { err, .. } => match Error::from(err) {
            // The statements are fixed, so it is the data that they cannot take.
            Error::Internal(cause) => Error::DamagedDatabase(cause),
            other => other,
        },
        other => Error::internal(other),
    })
}

/// For the user's account alone, where the system has such modes.
pub(super) fn create_private(folder: &Path) -> Result<()> {
    let create = || {
        folder.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(folder)
    };
    create().map_err(|cause| Error::unwritable(folder, &cause))
}

/// For a folder that was there before, which may hold other things and so keeps its own mode.
fn make_files_private(folder: &Path) {
    #[cfg(unix)]
    for (name, mode) in [(FILE_NAME, 0o600), ("mcpa.db-wal", 0o600), ("mcpa.db-shm", 0o600), (BACKUPS, 0o700)]
    {
        // Some may not exist, and some file systems have no modes.
        let _ = fs::set_permissions(folder.join(name), std::os::unix::fs::PermissionsExt::from_mode(mode));
    }
}

/// Held by the one program that may migrate, copy or replace a folder's database.
pub struct FolderLock {
    pub(super) folder: PathBuf,
    _file: fs::File,
}

impl FolderLock {
    pub fn wait_for(folder: &Path) -> Result<Self> {
        create_private(folder)?;
        Self::take(folder, fs::File::lock).map_err(|cause| Error::unwritable(folder, &cause))
    }

    fn take(folder: &Path, lock: impl FnOnce(&fs::File) -> io::Result<()>) -> io::Result<Self> {
        let file = fs::File::create(folder.join("migration.lock"))?;
        lock(&file)?;
        unfinished_copies(folder).try_for_each(fs::remove_file)?;
        Ok(Self { folder: folder.to_owned(), _file: file })
    }
}

/// What a killed program left, unless one that holds the lock is still writing it.
fn unfinished_copies(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(folder.join(BACKUPS)).into_iter().flatten().flatten();
    entries
        .filter(|entry| entry.file_name().to_string_lossy().starts_with(TEMPORARY_PREFIX))
        .map(|entry| entry.path())
}

impl Store {
    pub const PATIENCE: Duration = Duration::from_secs(30);

    pub(super) fn over(connection: Connection, folder: PathBuf) -> Result<Self> {
        connection.set_prepared_statement_cache_capacity(128);
        // Otherwise SQLite prepares a statement again whenever its values change.
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
        Ok(Self { connection, folder, rollbacks: Cell::new(0), known_traits: RefCell::default() })
    }

    /// `lock` is the folder's, if the caller holds it.
    pub fn open(folder: &Path, lock: Option<&FolderLock>) -> Result<Self> {
        Self::open_with(folder, lock, MIGRATIONS)
    }

    fn open_with(folder: &Path, lock: Option<&FolderLock>, migrations: &[&str]) -> Result<Self> {
        create_private(folder)?;
        if unfinished_copies(folder).next().is_some() {
            // Tidying up can wait for another launch.
            let _ = FolderLock::take(folder, |file| Ok(file.try_lock()?));
        }
        let path = folder.join(FILE_NAME);
        let open = || {
            let mut store = Self::over(Connection::open(&path)?, folder.to_owned())?;
            // Until the file is known to be ours, closing must not write to it.
            store.connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
            store.set_patience(Self::PATIENCE)?;
            if schema_version(&store.connection, migrations.len())? < migrations.len() {
                match lock {
                    Some(lock) => store.upgrade(lock, migrations),
                    // Several programs may start at once, and SQLite does not wait its turn to switch to WAL.
                    None => store.upgrade(&FolderLock::wait_for(folder)?, migrations),
                }?;
            }
            store.connection.execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON; PRAGMA journal_size_limit = 8388608")?;
            // A merge would otherwise write each statement's undo log to a file.
            store.connection.pragma_update(None, "temp_store", "MEMORY")?;
            store.connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
            Ok(store)
        };
        open().map_err(|error: Error| error.at(path.display()))
    }

    fn upgrade(&mut self, lock: &FolderLock, migrations: &[&str]) -> Result<()> {
        match schema_version(&self.connection, migrations.len())? {
            // Questions fill larger pages better, which halves the writes of an import.
            0 => self.connection.execute_batch(&format!(
                "PRAGMA page_size = 8192; PRAGMA application_id = {APPLICATION_ID}"
            ))?,
            version if version == migrations.len() => return Ok(()),
            _ => drop(self.keep_copy(lock, "before-upgrade")?),
        }
        make_files_private(&self.folder);
        self.connection.pragma_update(None, "journal_mode", "WAL")?;
        migrate(&mut self.connection, migrations)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_upgrade_is_backed_up_first_and_a_failed_one_leaves_nothing_behind() {
        let folder = tempfile::tempdir().unwrap();
        let open = || Store::open(folder.path(), None);
        let kept = |store: Store| store.read(|store| store.setting("kept")).unwrap().unwrap();
        open().unwrap().write(|store| store.save_setting("kept", "7")).unwrap();
        let with = |sql| Store::open_with(folder.path(), None, &[MIGRATIONS, &[sql]].concat());

        assert!(with("DELETE FROM setting; SELECT * FROM missing").is_err());
        assert_eq!(kept(open().unwrap()), b"7");

        with("CREATE TABLE added (x)").unwrap();
        assert_eq!(kept(with("CREATE TABLE added (x)").unwrap()), b"7");
        assert_eq!(
            fs::read_dir(folder.path().join(BACKUPS)).unwrap().count(),
            2,
            "one per attempted upgrade"
        );
        assert!(matches!(open().err().unwrap().cause(), Error::NewerDatabase));
    }
}
