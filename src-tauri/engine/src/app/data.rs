//! Restoring and resetting. Both keep what they replace, and return where it is.
//! They take a folder rather than an `App`, because they also work where the database will not open.

use super::App;
use crate::{Code, Error, Result, store::backup};
use std::path::{Path, PathBuf};

impl App {
    /// Opens the folder to be overwritten. A damaged or newer database is moved aside; a sound one is copied.
    fn open_to_replace(folder: &Path, label: &str) -> Result<(Self, PathBuf)> {
        let sound = Self::open(folder).and_then(|app| {
            app.refuse_during_exam()?;
            let kept = app.store.keep_copy(label)?;
            Ok((app, kept))
        });
        match sound {
            Err(Error { code: Code::DamagedDatabase | Code::NewerDatabase, .. }) => {
                let kept = backup::set_aside(folder)?;
                Ok((Self::open(folder)?, kept))
            }
            other => other,
        }
    }

    /// Clears results, reviews, the plan and the record of seen questions.
    pub fn reset_in(folder: &Path) -> Result<PathBuf> {
        let (app, kept) = Self::open_to_replace(folder, "before-reset")?;
        app.outside_exam(|| app.store.clear_progress())?;
        Ok(kept)
    }

    pub fn restore_into(folder: &Path, file: &Path) -> Result<PathBuf> {
        let backup = backup::checked(file)?;
        let (mut app, kept) = Self::open_to_replace(folder, "before-restore")?;
        app.store.restore(&backup)?;
        app.install_content()?;
        Ok(kept)
    }
}
