//! Output files are written under a temporary name and renamed, so a failure leaves the old file whole.

use crate::{Code, Error, Result};
use serde::Deserialize;
use std::{
    fs, io,
    path::{Path, PathBuf},
};
use ts_rs::TS;

#[derive(Debug, Clone, Deserialize, TS)]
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
            io::ErrorKind::AlreadyExists => {
                Error::new(Code::FileExists, format!("{} already exists.", self.path.display()))
            }
            _ => Error::unwritable(&self.path, &cause),
        };
        match fs::metadata(&self.path) {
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
        let folder =
            self.path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        // Created like any other file, so that it ends up with the user's usual permissions.
        let temporary = tempfile::Builder::new()
            .prefix(".mcpa-")
            .make_in(folder, |path| fs::File::create_new(path))
            .map_err(unwritable)?;
        fill(temporary.path())?;
        temporary.as_file().sync_all().map_err(unwritable)?;
        let renamed = if self.overwrite {
            temporary.persist(&self.path)
        } else {
            temporary.persist_noclobber(&self.path)
        };
        renamed.map(drop).map_err(|failure| unwritable(failure.error))
    }
}
