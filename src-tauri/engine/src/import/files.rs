//! Reads a file, and turns it into text.

use super::{
    limits::{self, MAX_BYTES},
    pattern,
};
use crate::{Error, Result};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use std::{borrow::Cow, fs, io::Read, path::Path};

pub const FORMATS: &str =
    "JSON, YAML, Markdown, plain text with lettered options (Aiken too), CSV, TSV, xlsx, xls and ods";
const EXTENSIONS: &str = "json jsonl yaml yml md markdown txt aiken csv tsv xlsx xls ods";

// Text saved from a terminal keeps its codes for colours, the cursor and links, which nobody saw.
pattern!(TERMINAL_CODE, r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[()][0-9A-Z])");

pub fn unsupported() -> Error {
    Error::unreadable(format!("this kind of file cannot be read. The formats that can are {FORMATS}."))
}

pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn is_known(extension: &str) -> bool {
    EXTENSIONS.split(' ').any(|known| known == extension)
}

pub fn read_limited(path: &Path) -> Result<Vec<u8>> {
    let unreadable = |cause: std::io::Error| Error::unreadable(format!("cannot be read: {cause}."));
    let file = fs::File::open(path).map_err(unreadable)?;
    let size = file.metadata().map_err(unreadable)?.len();
    limits::check_size(size)?;
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    limits::check_size(bytes.len() as u64).map(|()| bytes)
}

pub fn decode<'a>(bytes: &'a [u8], extension: &str) -> Result<(Cow<'a, str>, &'static Encoding)> {
    // The detector is slow, and learns nothing from plain ASCII.
    let first = Encoding::ascii_valid_up_to(bytes);
    let end = bytes.len().min(first + (64 << 10));
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[first.saturating_sub(64)..end], end == bytes.len());
    let (text, encoding, had_errors) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    if had_errors || text.contains('\0') {
        if !is_known(extension) {
            return Err(unsupported());
        }
        let line = 1 + text.split(['\u{fffd}', '\0']).next().unwrap_or_default().matches('\n').count();
        return Err(Error::unreadable(format!(
            "line {line} is not {} text. Save the file with the UTF-8 encoding (in Excel, \"CSV UTF-8\").",
            encoding.name()
        )));
    }
    let text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text };
    let text =
        if text.contains('\x1b') { TERMINAL_CODE.replace_all(&text, "").into_owned().into() } else { text };
    Ok((text, encoding))
}
