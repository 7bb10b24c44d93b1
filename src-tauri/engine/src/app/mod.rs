//! The one API that both programs call. `calls` lists it; each other file holds the actions of one area.

mod audit;
pub mod banks;
#[cfg(test)]
mod bindings;
pub mod calls;
pub mod compare;
pub mod course;
pub mod data;
pub mod documents;
pub mod editions;
pub mod flashcards;
mod grading;
pub mod import_preview;
pub mod imports;
pub mod merge;
mod own_sheet;
pub mod paper;
mod plan;
pub mod play;
mod pools;
pub mod practice;
pub mod progress;
pub mod questions;
pub mod results;
pub mod search;
pub mod settings;
pub mod sitting;
pub mod start;
pub mod walkthroughs;

use crate::{
    AttemptId, Error, Result,
    content::Content,
    exam::{attempt::Seat, clock::Moment, system_clock},
    import::Monitor,
    report::question::Explainer,
    store::{Reader, Store, Writer},
    study::review::day_of,
};
use jiff::{civil::Date, tz::TimeZone};
use std::{
    cell::{Cell, RefCell},
    ops::Deref,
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

/// What a call may do while an exam is running.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Access {
    /// It shows no key, lesson or result, and changes nothing that the exam rests on.
    Anytime,
    OutsideExam,
}

/// What every action has at hand, besides the database.
pub struct Context {
    pub content: Content,
    world: Box<dyn World>,
    pub monitor: Arc<Monitor>,
    folder: PathBuf,
    /// Whether this is the window, which watches the clock without pause.
    in_window: Cell<bool>,
    /// An exam that this program found expired and graded, until the user has been told.
    just_expired: Cell<Option<AttemptId>>,
    pools: RefCell<pools::Cache>,
    searchable: RefCell<search::Cache>,
}

pub struct App {
    store: Store,
    pub context: Context,
    held: RefCell<Option<play::Held>>,
}

/// An action inside a transaction that only reads.
struct Reading<'a> {
    store: &'a Reader<'a>,
    context: &'a Context,
}

/// An action inside a transaction that writes. It can do all that a [`Reading`] can.
struct Writing<'a> {
    store: &'a Writer<'a>,
    reading: Reading<'a>,
}

impl Deref for Reading<'_> {
    type Target = Context;

    fn deref(&self) -> &Context {
        self.context
    }
}

impl<'a> Deref for Writing<'a> {
    type Target = Reading<'a>;

    fn deref(&self) -> &Reading<'a> {
        &self.reading
    }
}

/// The given folder, else the platform's own for application data.
pub fn data_folder(given: Option<PathBuf>) -> Result<PathBuf> {
    let platform = || {
        directories::ProjectDirs::from("", "", "mcpa-simulator")
            .map(|folders| folders.data_local_dir().to_owned())
    };
    given
        .or_else(platform)
        .ok_or_else(|| Error::refused("No home folder was found, so a data folder must be named."))
}

impl App {
    pub fn open(folder: &Path) -> Result<Self> {
        // Finding the time zone walks a folder, which takes as long as opening the database. It is then kept.
        std::thread::spawn(TimeZone::system);
        Self::open_in(folder, Content::load()?, Box::new(RealWorld))
    }

    pub fn open_in(folder: &Path, content: Content, world: Box<dyn World>) -> Result<Self> {
        Self::over(Store::open(folder, None)?, content, world)
    }

    fn over(store: Store, content: Content, world: Box<dyn World>) -> Result<Self> {
        let context = Context::new(content, world, store.folder.clone());
        let app = Self { store, context, held: RefCell::new(None) };
        if !app.store.read(|store| app.context.reading(store).is_content_current())? {
            app.store.write(|store| app.context.writing(store).install_content())?;
        }
        Ok(app)
    }

    /// Whether the folder holds a database yet.
    pub fn exists(folder: &Path) -> bool {
        folder.join(crate::store::FILE_NAME).exists()
    }

    /// One call: it finishes an exam whose time is up, then checks access and acts in one transaction.
    fn read<T>(&self, access: Access, action: impl FnOnce(&Reading) -> Result<T>) -> Result<T> {
        self.settle()?;
        self.store.read(|store| {
            let app = self.context.reading(store);
            app.admit(access).and_then(|()| action(&app))
        })
    }

    fn write<T>(&self, access: Access, action: impl FnOnce(&Writing) -> Result<T>) -> Result<T> {
        self.settle()?;
        self.write_held()?;
        self.store.write(|store| {
            let app = self.context.writing(store);
            app.admit(access).and_then(|()| action(&app))
        })
    }

    /// For what a front end does on its own, such as converting a file.
    pub fn admit(&self, access: Access) -> Result<()> {
        self.read(access, |_| Ok(()))
    }

    /// Changes when what is on screen may be out of date: another program has written, or the day has changed.
    pub fn outside_changes(&self) -> Result<(i64, Date)> {
        Ok((self.store.read(|store| store.stamp())?.outside_writes, self.context.today()))
    }
}

impl Context {
    fn new(content: Content, world: Box<dyn World>, folder: PathBuf) -> Self {
        Self {
            content,
            world,
            monitor: Arc::default(),
            folder,
            in_window: Cell::new(false),
            just_expired: Cell::new(None),
            pools: RefCell::default(),
            searchable: RefCell::default(),
        }
    }

    fn reading<'a>(&'a self, store: &'a Reader<'a>) -> Reading<'a> {
        Reading { store, context: self }
    }

    fn writing<'a>(&'a self, store: &'a Writer<'a>) -> Writing<'a> {
        Writing { store, reading: self.reading(store) }
    }

    fn wall_ms(&self) -> i64 {
        self.world.now().wall_ms
    }

    fn day_of(&self, ms: i64) -> Date {
        day_of(ms, &self.world.zone())
    }

    /// "2027-01-31 14:05".
    pub fn local_time(&self, ms: i64) -> String {
        crate::report::spreadsheet::local_time(ms, &self.world.zone())
    }

    fn today(&self) -> Date {
        self.day_of(self.wall_ms())
    }

    fn explainer(&self) -> Result<Explainer<'_>> {
        Ok(Explainer {
            content: &self.content,
            sources: self.content.sources()?,
            catalogue: self.content.catalogue()?,
        })
    }
}

impl Reading<'_> {
    fn admit(&self, access: Access) -> Result<()> {
        if access == Access::OutsideExam && self.store.open_id(Seat::Exam)?.is_some() {
            Err(Error::ExamRunning)
        } else {
            Ok(())
        }
    }
}
