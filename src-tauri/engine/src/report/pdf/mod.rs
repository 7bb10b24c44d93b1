//! PDF documents. `layout` sets each as a column of strips, `pages` cuts that, and `file` writes it.

mod blocks;
pub mod book;
mod charts;
mod diagrams;
mod file;
mod fonts;
mod layout;
pub mod own_sheet;
mod pages;
pub mod paper;
mod question;
pub mod score;
mod shapes;
mod shaping;
pub mod sheets;
mod tables;
mod wrap;

use crate::text::words::revision_label;
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum PaperSize {
    A4,
    Letter,
}

impl PaperSize {
    /// Letter in the regions that use it. The locale is a tag such as "en-US" or "en_US.UTF-8".
    pub fn of_locale(locale: &str) -> Self {
        const LETTER_REGIONS: [&str; 13] =
            ["US", "CA", "MX", "PH", "CL", "CO", "VE", "CR", "GT", "PA", "PR", "DO", "SV"];
        if locale.split(['-', '_', '.']).any(|part| LETTER_REGIONS.contains(&part)) {
            Self::Letter
        } else {
            Self::A4
        }
    }

    pub fn of_this_machine() -> Self {
        let paper = ["LC_ALL", "LC_PAPER"]
            .into_iter()
            .find_map(|name| std::env::var(name).ok().filter(|locale| !locale.is_empty()));
        Self::of_locale(&paper.or_else(sys_locale::get_locale).unwrap_or_default())
    }

    fn points(self) -> (f32, f32) {
        match self {
            Self::A4 => (595.28, 841.89),
            Self::Letter => (612.0, 792.0),
        }
    }
}

/// What every document needs to know of its reader.
#[derive(Debug, Clone)]
pub struct Reader {
    pub size: PaperSize,
    pub exam_revision: String,
    pub now_ms: i64,
}

impl Reader {
    /// "MCP 2026-07-28 (your exam)".
    fn revision(&self, revision: Option<&str>) -> String {
        let standing = match revision.map(|revision| revision.cmp(&self.exam_revision)) {
            None => "",
            Some(Ordering::Less) => " (previous)",
            Some(Ordering::Equal) => " (your exam)",
            Some(Ordering::Greater) => " (newer)",
        };
        revision_label(revision) + standing
    }
}

pub struct Pdf {
    pub bytes: Vec<u8>,
    /// Characters that neither our fonts nor the system's have.
    pub undrawn: Vec<char>,
}
