//! The content that ships with the app: the `banks/` folder, embedded at build.

pub mod blueprint;
pub mod changes;
pub mod course;
pub mod diagram;
pub mod glossary;
pub mod page;
pub mod sources;
mod standards;
pub mod syllabus;
pub mod walkthrough;

use crate::{Error, Result};
use blueprint::Blueprint;
use changes::Catalogue;
use glossary::Term;
use include_dir::{Dir, DirEntry, include_dir};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use sources::Sources;
use std::{borrow::Cow, collections::BTreeMap, fs, path::Path, sync::OnceLock};
use syllabus::Syllabus;
use walkthrough::Walkthrough;

static EMBEDDED: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../banks");

pub const POOL_ID: &str = "mcpa-bank";
pub const DIAGNOSTIC_ID: &str = "mcpa-diagnostic";
pub const BANK_PATHS: [&str; 2] = ["questions/", "diagnostic.json"];

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Revisions {
    /// The one that the real exam is reported to target.
    pub default: String,
    pub note: String,
    /// Oldest first.
    pub revisions: Vec<Revision>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Revision {
    pub id: String,
    pub summary: String,
}

impl Revisions {
    pub fn ids(&self) -> Vec<String> {
        self.revisions.iter().map(|revision| revision.id.clone()).collect()
    }

    pub fn require(&self, id: &str) -> Result<()> {
        if self.revisions.iter().any(|revision| revision.id == id) {
            return Ok(());
        }
        Err(Error::refused(format!(
            "Revision \"{id}\" is unknown. The revisions are {}.",
            self.ids().join(", ")
        )))
    }
}

type Files = BTreeMap<String, Cow<'static, [u8]>>;

pub struct Content {
    files: Files,
    /// Changes whenever a built-in question does, so that a launch rarely has to read them.
    pub fingerprint: String,
    pub blueprint: Blueprint,
    pub revisions: Revisions,
    pub syllabus: Syllabus,
    // A launch needs none of these, so each is read when first used.
    catalogue: OnceLock<Result<Catalogue>>,
    glossary: OnceLock<Result<Vec<Term>>>,
    sources: OnceLock<Result<Sources>>,
    walkthroughs: OnceLock<Result<Vec<Walkthrough>>>,
}

impl Content {
    pub fn embedded() -> Result<Self> {
        fn collect(folder: &'static Dir, files: &mut Files) {
            for entry in folder.entries() {
                match entry {
                    DirEntry::Dir(inner) => collect(inner, files),
                    DirEntry::File(file) => drop(files.insert(portable(file.path()), file.contents().into())),
                }
            }
        }
        let mut files = Files::new();
        collect(&EMBEDDED, &mut files);
        Self::new(files, env!("QUESTIONS_FINGERPRINT").to_owned())
    }

    /// A folder laid out like `banks/`, so that authors see their edits without a build.
    pub fn from_folder(root: &Path) -> Result<Self> {
        let files = walkdir::WalkDir::new(root)
            .into_iter()
            .filter(|entry| !entry.as_ref().is_ok_and(|entry| entry.file_type().is_dir()))
            .map(|entry| {
                let path = entry?.into_path();
                Ok((portable(path.strip_prefix(root).unwrap_or(&path)), fs::read(&path)?.into()))
            });
        let files: Files = files
            .collect::<std::io::Result<_>>()
            .map_err(|cause| Error::unreadable(cause.to_string()).at(root.display()))?;
        let mut hasher = blake3::Hasher::new();
        for bytes in files.values() {
            hasher.update(bytes);
        }
        Self::new(files, hasher.finalize().to_string())
    }

    /// The folder named by `MCPA_CONTENT_DIR`, else the embedded content.
    pub fn load() -> Result<Self> {
        std::env::var_os("MCPA_CONTENT_DIR")
            .map_or_else(Self::embedded, |folder| Self::from_folder(Path::new(&folder)))
    }

    fn new(files: Files, fingerprint: String) -> Result<Self> {
        Ok(Self {
            blueprint: json(&files, "blueprint.json")?,
            revisions: json(&files, "revisions.json")?,
            syllabus: json(&files, "syllabus.json")?,
            catalogue: OnceLock::new(),
            glossary: OnceLock::new(),
            sources: OnceLock::new(),
            walkthroughs: OnceLock::new(),
            fingerprint,
            files,
        })
    }

    pub fn catalogue(&self) -> Result<&Catalogue> {
        self.catalogue.get_or_init(|| json(&self.files, "changes.json")).as_ref().map_err(Error::clone)
    }

    pub fn glossary(&self) -> Result<&Vec<Term>> {
        self.glossary.get_or_init(|| json(&self.files, "glossary.json")).as_ref().map_err(Error::clone)
    }

    pub fn sources(&self) -> Result<&Sources> {
        self.sources.get_or_init(|| json(&self.files, "sources.json")).as_ref().map_err(Error::clone)
    }

    pub fn walkthroughs(&self) -> Result<&Vec<Walkthrough>> {
        let read = || self.texts("walkthroughs/").map(|(path, _)| json(&self.files, path)).collect();
        self.walkthroughs.get_or_init(read).as_ref().map_err(Error::clone)
    }

    /// The text files whose path starts so, in the order of their paths.
    pub fn texts<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
        let matching = self.files.iter().filter(move |(path, _)| path.starts_with(prefix));
        matching.filter_map(|(path, bytes)| Some((path.as_str(), str::from_utf8(bytes).ok()?)))
    }
}

fn portable(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

fn json<T: DeserializeOwned>(files: &Files, path: &str) -> Result<T> {
    let bytes = files.get(path).ok_or_else(|| Error::unreadable("the file is missing.").at(path))?;
    serde_json::from_slice(bytes).map_err(|cause| Error::unreadable(cause.to_string()).at(path))
}
