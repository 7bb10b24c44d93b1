//! Output files are written under a temporary name and renamed, so a failure leaves the old file whole.

use crate::{Error, Result};
use serde::Deserialize;
use std::{
    fs, io,
    path::{Path, PathBuf},
};

pub const TEMPORARY_PREFIX: &str = ".mcpa-";

/// Unlike `canonicalize`, it also follows a link to a file that does not exist yet.
fn link_target(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).last().unwrap_or_default()
}

#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Destination {
    pub path: PathBuf,
    pub overwrite: bool,
}

impl Destination {
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        self.write_with(|temporary| {
            fs::write(temporary, bytes).map_err(|cause| Error::unwritable(&self.path, &cause))
        })
    }

    /// `fill` is given the path of an empty file.
    pub fn write_with(&self, fill: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
        let unwritable = |cause: io::Error| match cause.kind() {
            io::ErrorKind::AlreadyExists => Error::FileExists(self.path.clone()),
            _ => Error::unwritable(&self.path, &cause),
        };
        let existing = fs::metadata(&self.path);
        match &existing {
            Ok(existing) if !existing.is_file() => {
                return Err(Error::refused(format!(
                    "{} is a folder or a device, not a file.",
                    self.path.display()
                )));
            }
            Ok(_) if !self.overwrite => return Err(unwritable(io::ErrorKind::AlreadyExists.into())),
            Ok(existing) if existing.permissions().readonly() => {
                return Err(unwritable(io::ErrorKind::PermissionDenied.into()));
            }
            _ => {}
        }
        // A link stays a link: the file that it leads to is the one replaced.
        let target = link_target(&self.path);
        let folder =
            target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        // Created like any other file, so that it ends up with the user's usual permissions.
        let temporary = tempfile::Builder::new()
            .prefix(TEMPORARY_PREFIX)
            .make_in(folder, |path| fs::File::create_new(path))
            .map_err(unwritable)?;
        if let Ok(existing) = existing {
            temporary.as_file().set_permissions(existing.permissions()).map_err(unwritable)?;
        }
        fill(temporary.path())?;
        temporary.as_file().sync_all().map_err(unwritable)?;
        let renamed =
            if self.overwrite { temporary.persist(&target) } else { temporary.persist_noclobber(&target) };
        renamed.map(drop).map_err(|failure| unwritable(failure.error))
    }
}
