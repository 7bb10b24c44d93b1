//! From files to a bank. A reader only parses; `normalise` settles keys and checks, for all of them.

mod columns;
mod files;
mod folder;
mod html;
mod json;
mod key_syntax;
mod keys;
mod limits;
mod monitor;
mod names;
mod normalise;
mod parts;
mod prose;
mod sheet;
mod table;
mod workbook;
mod yaml;

pub use crate::error::Need;
use crate::{
    Error, Result,
    bank::{
        Bank, Header, MAX_OPTIONS, Question,
        check::{Fault, Problem, Severity},
    },
    content::{BANK_PATHS, Content},
    text::words::slug,
};
pub use columns::Role;
use files::{FORMATS, decode, extension, read_limited, unsupported};
pub use keys::KeyStyle;
pub use limits::{MAX_BYTES, MAX_QUESTIONS};
pub use monitor::Monitor;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, path::Path, sync::Arc};

macro_rules! pattern {
    ($name:ident, $source:expr) => {
        static $name: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| $crate::text::pattern($source));
    };
}
use pattern;

const NO_OPTIONS: &str = "it has no options to choose from, such as columns of them or lines that start with \"A.\". Cards with a front and a back cannot be imported.";
pub const TEMPLATE: &str = include_str!("template.csv");

/// What the user states about a file.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", default)]
#[cfg_attr(test, ts(optional_fields))]
pub struct ImportOptions {
    pub id: Option<String>,
    /// For the questions that state none. Empty withdraws the one stated before.
    pub revision: Option<String>,
    /// For the keys that are in doubt.
    pub keys: Option<KeyStyle>,
    /// For one sheet or file each, by the name that it was asked about under.
    pub keys_in: Option<BTreeMap<String, KeyStyle>>,
    /// Roles by column heading, or by column number counted from 1.
    pub columns: Option<BTreeMap<String, Role>>,
    pub no_header: Option<bool>,
    /// From the file's topics to the exam's domains. Empty withdraws the one stated before.
    pub domains: Option<BTreeMap<String, String>>,
    pub join: Option<bool>,
    pub replace: Option<bool>,
    /// Forgets how the keys and columns were read before.
    pub ask_again: Option<bool>,
    /// `keys` was stated for an earlier edition, so it yields to what this one shows.
    #[serde(skip)]
    pub keys_are_recalled: bool,
}

impl ImportOptions {
    /// These, and for whatever they leave open, what was stated for an earlier edition.
    pub fn over(&self, mut earlier: Self) -> Self {
        if self.ask_again == Some(true) {
            earlier = Self { revision: earlier.revision, domains: earlier.domains, ..Self::default() };
        }
        let mut domains = earlier.domains.unwrap_or_default();
        domains.extend(self.domains.clone().unwrap_or_default());
        domains.retain(|_, domain| !domain.is_empty());
        let keys_in = earlier.keys_in.filter(|_| self.keys.is_none()).into_iter().flatten();
        let keys_in: BTreeMap<_, _> = keys_in.chain(self.keys_in.clone().into_iter().flatten()).collect();
        let states_columns = self.columns.as_ref().is_some_and(|columns| !columns.is_empty());
        Self {
            revision: self.revision.clone().or(earlier.revision).filter(|revision| !revision.is_empty()),
            domains: Some(domains),
            keys: self.keys.or(earlier.keys),
            keys_are_recalled: self.keys.is_none(),
            keys_in: Some(keys_in),
            columns: if states_columns { self.columns.clone() } else { earlier.columns },
            no_header: if states_columns { self.no_header } else { self.no_header.max(earlier.no_header) },
            ..self.clone()
        }
    }
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Skipped {
    pub place: String,
    pub reason: String,
    /// None for what is left out on purpose, such as a hidden sheet.
    #[serde(skip)]
    pub faults: Vec<Fault>,
    #[serde(skip)]
    pub id: Option<String>,
    #[serde(skip)]
    pub file: Option<Arc<str>>,
}

impl Skipped {
    fn new(place: String, faults: Vec<Fault>) -> Self {
        let reason = faults.iter().map(|(_, why)| why.as_str()).collect::<Vec<_>>().join("; ");
        Self { faults, ..Self::left_out(place, reason) }
    }

    fn left_out(place: String, reason: String) -> Self {
        Self { place, reason, faults: Vec::new(), id: None, file: None }
    }
}

#[derive(Debug, Default)]
pub struct Parsed {
    pub bank: Bank,
    /// Where each question stands in its file.
    pub places: Vec<String>,
    /// What else the user should know, such as a column that was not read.
    pub notes: Vec<String>,
    /// The stated roles, by heading wherever there is one, so that they still hold when columns move.
    pub columns: BTreeMap<String, Role>,
    /// For a folder, the file that each question came from.
    pub files: Vec<Arc<str>>,
    pub skipped: Vec<Skipped>,
    /// Two unrelated files may share a name, so such an id does not prove that one updates the other.
    pub id_is_file_name: bool,
}

/// A row of a spreadsheet.
#[derive(Default)]
pub struct Row {
    /// As a spreadsheet program numbers it.
    number: usize,
    cells: csv::StringRecord,
    /// The columns that hold an error instead of a value.
    errors: Vec<usize>,
    is_hidden: bool,
}

/// One item as a reader found it.
#[derive(Debug, Default)]
struct Draft {
    place: String,
    question: Question,
    /// Each statement of the key as written. They must agree with each other, and with any marked options.
    written_keys: Vec<String>,
    /// How the format or the headings number the options.
    numbering: Option<KeyStyle>,
    /// Empty options are only unused cells or letters.
    has_gaps: bool,
    /// Sheets and pasted blocks are parts, each with its own way of writing keys and ids.
    part: usize,
    /// In our own format, where `bank check` warns of what would be a misreading in any other.
    is_exact: bool,
    fault: Option<Fault>,
}

impl Draft {
    /// Gives up on an item with far more options than can be asked, before any work is spent on them.
    fn has_too_many(&mut self, options: usize) -> bool {
        let has_too_many = options > limits::MAX_COLUMNS;
        if has_too_many {
            self.fault =
                Some(("option-count", format!("it has {options} options; 2 to {MAX_OPTIONS} are needed")));
            (self.question.options, self.question.reasons) = Default::default();
        }
        has_too_many
    }
}

#[derive(Debug, Default)]
struct Drafts {
    header: Header,
    items: Vec<Draft>,
    /// The name of each part, where there are several.
    parts: Vec<String>,
    left_out: Vec<Skipped>,
    notes: Vec<String>,
    columns: BTreeMap<String, Role>,
}

impl Drafts {
    fn push(&mut self, draft: Draft) -> Result<()> {
        self.items.push(draft);
        limits::check_count(self.items.len())
    }
}

/// The id of a bank whose file states none.
pub fn id_from_name(path: &Path) -> String {
    Some(slug(&path.file_stem().unwrap_or_default().to_string_lossy()))
        .filter(|id| !id.is_empty())
        .unwrap_or_else(|| "bank".to_owned())
}

pub struct Importer<'a> {
    pub content: &'a Content,
    pub options: &'a ImportOptions,
    pub monitor: &'a Monitor,
}

/// The pool and the diagnostic, through the same reader as anyone's bank.
pub fn built_in(content: &Content) -> Result<Vec<Parsed>> {
    let importer = Importer { content, options: &ImportOptions::default(), monitor: &Monitor::default() };
    BANK_PATHS.iter().map(|prefix| importer.read_all(content.texts(prefix))).collect()
}

impl Importer<'_> {
    /// Reads a file, or a folder of files as one bank. The bank may have no usable question.
    pub fn read_path(&self, path: &Path) -> Result<Parsed> {
        self.check_options()?;
        let parsed = if path.is_dir() {
            folder::read(path, self)
        } else {
            let parsed =
                read_limited(path).and_then(|bytes| self.read_bytes(&path.to_string_lossy(), &bytes));
            parsed.map_err(|error| error.at(path.display()))
        };
        Ok(self.named(parsed?, path))
    }

    fn check_options(&self) -> Result<()> {
        self.options.revision.iter().try_for_each(|revision| self.content.revisions.require(revision))?;
        let blueprint = &self.content.blueprint;
        match self
            .options
            .domains
            .iter()
            .flatten()
            .find(|(_, domain)| blueprint.domain(&slug(domain)).is_none())
        {
            Some((_, unknown)) => {
                let known: Vec<&str> = blueprint.domains.iter().map(|domain| domain.id.as_str()).collect();
                Err(Error::refused(format!(
                    "\"{unknown}\" is not a domain of the exam. They are {}.",
                    known.join(", ")
                )))
            }
            None => Ok(()),
        }
    }

    /// Reads the named files of one bank from memory.
    fn read_all<'f>(&self, files: impl Iterator<Item = (&'f str, &'f str)>) -> Result<Parsed> {
        let mut whole = folder::Merger::default();
        for (name, text) in files {
            whole.add(name, self.read_bytes(name, text.as_bytes()).map_err(|error| error.at(name))?)?;
        }
        Ok(whole.finish())
    }

    /// The name only chooses the reader; a bank in JSON opens under any name.
    pub fn read_bytes(&self, name: &str, bytes: &[u8]) -> Result<Parsed> {
        self.read_part(name, bytes, false)
    }

    fn read_part(&self, name: &str, bytes: &[u8], is_in_folder: bool) -> Result<Parsed> {
        let extension = extension(Path::new(name));
        let is_workbook = ["xlsx", "xls", "ods"].contains(&extension.as_str());
        let drafts = match is_workbook.then(|| workbook::read(bytes)).flatten() {
            Some(sheets) => table::read(sheets?, self.options, is_in_folder)?,
            None => {
                let (text, encoding) = decode(bytes, &extension)?;
                let mut drafts = self.read_text(&text, &extension, is_in_folder)?;
                drafts.notes.extend((!encoding.name().starts_with("UTF")).then(|| {
                    format!(
                        "It was read as {} text. If letters look wrong, save it as UTF-8.",
                        encoding.name()
                    )
                }));
                drafts
            }
        };
        normalise::normalise(drafts, self, is_in_folder.then_some(name))
    }

    fn read_text(&self, text: &str, extension: &str, is_in_folder: bool) -> Result<Drafts> {
        let table = || table::read(vec![sheet::delimited(text)?], self.options, is_in_folder);
        match extension {
            _ if text.trim().is_empty() => Err(Error::unreadable("the file is empty.")),
            "yaml" | "yml" => json::read(&yaml::to_json(text)?, self.options),
            _ if extension.starts_with("json") || json::looks_like(text) => json::read(text, self.options),
            "csv" | "tsv" => table(),
            "txt" | "aiken" | "" | "xls" if sheet::has_header(text) => table(),
            "txt" | "aiken" | "" | "md" | "markdown" => {
                prose::read(text, matches!(extension, "md" | "markdown"))
            }
            "xlsx" | "xls" | "ods" => Err(workbook::damaged("it is text")),
            _ => Err(unsupported()),
        }
    }

    fn named(&self, mut parsed: Parsed, path: &Path) -> Parsed {
        let (header, file_name) =
            (&mut parsed.bank.header, path.file_stem().unwrap_or_default().to_string_lossy());
        header.id = self.options.id.as_deref().unwrap_or(&header.id).trim().to_owned();
        if header.id.is_empty() {
            header.id = id_from_name(path);
            parsed.id_is_file_name = true;
        }
        if header.title.trim().is_empty() {
            header.title = if file_name.is_empty() { header.id.clone() } else { file_name.into_owned() };
        }
        parsed
    }
}

impl Parsed {
    fn lacks_options(&self) -> bool {
        let lacks = |item: &Skipped| {
            item.reason.contains("it has 0 options") || item.reason.contains("it has 1 option;")
        };
        self.bank.questions.is_empty() && !self.skipped.is_empty() && self.skipped.iter().all(lacks)
    }

    /// Every problem of a file: the faults of the items that an import would skip, then the rest.
    pub fn problems(self, path: &Path, content: &Content) -> Result<Vec<Problem>> {
        let has_faults = self.skipped.iter().any(|item| !item.faults.is_empty());
        let parsed = if has_faults { self } else { self.usable(path)? };
        let mut problems = Vec::new();
        for Skipped { place, faults, id, reason, .. } in parsed.skipped {
            let left_out = faults.is_empty().then(|| ("left-out", format!("{place}: {reason}")));
            problems.extend(left_out.map(|warning| Problem::new(Severity::Warning, None, warning)));
            problems.extend(faults.into_iter().map(|(rule, why)| {
                Problem::new(Severity::Error, id.as_deref(), (rule, format!("{place}: {why}")))
            }));
        }
        problems.extend(content.review(&parsed.bank));
        Ok(problems)
    }

    pub fn usable(self, path: &Path) -> Result<Self> {
        if !self.bank.questions.is_empty() {
            return Ok(self);
        }
        let mut message =
            if self.lacks_options() { NO_OPTIONS } else { "no usable question was found." }.to_owned();
        if self.skipped.is_empty() {
            message.push_str(&format!(" The formats that can be read are {FORMATS}."));
        }
        message.extend(
            self.skipped
                .iter()
                .take(if self.lacks_options() { 3 } else { 50 })
                .map(|item| format!("\n  {}: {}", item.place, item.reason)),
        );
        Err(Error::unreadable(message).at(path.display()))
    }
}
