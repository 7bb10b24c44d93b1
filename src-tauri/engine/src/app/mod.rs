//! The one API that both programs call. Each file holds the actions of one area.

pub mod banks;
pub mod compare;
pub mod data;
pub mod documents;
pub mod guide;
pub mod imports;
mod pools;
pub mod practice;
pub mod progress;
pub mod questions;
pub mod results;
pub mod settings;
pub mod sitting;
pub mod start;
pub mod wire;

pub use crate::store::{banks::Changes, questions::Marks};
use crate::{
    Error, Result,
    bank::import::{ImportOptions, Monitor},
    content::Content,
    exam::{clock::Moment, system_clock},
    report::question::Explainer,
    store::Store,
};
use jiff::{Timestamp, civil::Date, tz::TimeZone};
use std::{
    cell::{Cell, RefCell},
    path::{Path, PathBuf},
    sync::Arc,
};

/// Time and chance, which tests replace.
pub trait World: Send {
    fn now(&self) -> Moment;
    fn seed(&self) -> u64;
    fn zone(&self) -> TimeZone;
}

pub struct RealWorld;

impl World for RealWorld {
    fn now(&self) -> Moment {
        system_clock::now()
    }

    fn seed(&self) -> u64 {
        use std::hash::{BuildHasher, RandomState};
        RandomState::new().hash_one(0)
    }

    fn zone(&self) -> TimeZone {
        TimeZone::system()
    }
}

pub struct App {
    store: Store,
    pub content: Content,
    world: Box<dyn World>,
    pub monitor: Arc<Monitor>,
    /// Whether this is the window, which watches the clock without pause.
    attending: Cell<bool>,
    pools: RefCell<pools::Cache>,
}

/// The given folder, else the platform's own for application data.
pub fn data_folder(given: Option<PathBuf>) -> Result<PathBuf> {
    let platform = || {
        directories::ProjectDirs::from("", "", "mcpa-simulator")
            .map(|folders| folders.data_local_dir().to_owned())
    };
    given
        .or_else(platform)
        .ok_or_else(|| Error::refused("No home folder was found. Name a data folder with --data-dir."))
}

impl App {
    pub fn open(folder: &Path) -> Result<Self> {
        Self::open_in(folder, Content::load()?, Box::new(RealWorld))
    }

    pub fn open_in(folder: &Path, content: Content, world: Box<dyn World>) -> Result<Self> {
        let app = Self {
            store: Store::open(folder)?,
            content,
            world,
            monitor: Arc::default(),
            attending: Cell::new(false),
            pools: RefCell::default(),
        };
        app.install_content()?;
        Ok(app)
    }

    /// Whether the folder holds a database yet.
    pub fn exists(folder: &Path) -> bool {
        folder.join(crate::store::FILE_NAME).exists()
    }

    /// Built-in banks live in the database like any other, and are renewed when a release changes them.
    fn install_content(&self) -> Result<()> {
        let fingerprint = self.content.fingerprint();
        let is_current =
            || Ok::<_, Error>(self.store.setting::<String>("content")?.as_ref() == Some(&fingerprint));
        if is_current()? {
            return Ok(());
        }
        self.store.write(|| {
            if !is_current()? {
                for parsed in self.content.banks()? {
                    self.store.save_bank(&parsed, &ImportOptions::default(), true, &Monitor::default())?;
                }
            }
            self.store.save_setting("content", &fingerprint)
        })
    }

    fn wall_ms(&self) -> i64 {
        self.world.now().wall_ms
    }

    fn day_of(&self, ms: i64) -> Date {
        Timestamp::from_millisecond(ms).unwrap_or_default().to_zoned_datetime(self.world.zone()).date()
    }

    /// "2027-01-31 14:05".
    pub fn local_time(&self, ms: i64) -> String {
        crate::report::spreadsheet::local_time(ms, &self.world.zone())
    }

    fn today(&self) -> Date {
        self.day_of(self.wall_ms())
    }

    fn explainer(&self) -> Result<Explainer<'_>> {
        Ok(Explainer { blueprint: &self.content.blueprint, catalogue: self.content.catalogue()? })
    }

    /// Changes when another program has written to the database.
    pub fn outside_writes(&self) -> Result<i64> {
        self.store.outside_writes()
    }
}
