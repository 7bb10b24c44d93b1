//! The small tree that the screen, the terminal and the PDF all draw.

mod code;
mod escape;
mod markdown;
pub mod search;
pub mod words;

pub use code::{highlight, json_bodies, json_exhibits};
pub use escape::escape;
pub use markdown::{parse, parse_line, parse_short};
use serde::{Deserialize, Serialize};

pub type Doc = Vec<Block>;
pub type Line = Vec<Span>;

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Block {
    Paragraph { spans: Line },
    Heading { level: u8, spans: Line },
    Code { language: String, lines: Vec<Line> },
    List { start: Option<u64>, items: Vec<Doc> },
    Quote { blocks: Doc },
    Table { head: Vec<Line>, rows: Vec<Vec<Line>> },
}

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(optional_fields))]
pub struct Span {
    pub text: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub style: Option<Style>,
    /// Only ever an http(s) address.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub link: Option<String>,
    /// The id of the glossary term that it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub term: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Style {
    Strong,
    Emphasis,
    Code,
    JsonKey,
    JsonString,
    JsonLiteral,
}

impl Span {
    pub fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub fn styled(text: impl Into<String>, style: Style) -> Self {
        Self { style: Some(style), ..Self::plain(text) }
    }

    /// A reference: a link if it is a web address, otherwise a plain label.
    pub fn reference(target: &str) -> Self {
        match web_address(target) {
            Some(rest) => Self { link: Some(target.to_owned()), ..Self::plain(rest) },
            None => Self::plain(target),
        }
    }
}

/// What follows the scheme, for the only kind of link that the app opens.
pub fn web_address(target: &str) -> Option<&str> {
    let rest = target.strip_prefix("https://").or_else(|| target.strip_prefix("http://"))?;
    (!rest.is_empty() && !rest.contains(char::is_whitespace)).then_some(rest)
}

/// For expressions that are written in the source, and so are known to be valid.
pub(crate) fn pattern(source: &str) -> regex::Regex {
    regex::Regex::new(source).expect("the pattern is a constant")
}

pub fn line_text(line: &[Span]) -> String {
    line.iter().map(|span| span.text.as_str()).collect()
}

/// The text without its styling, with a blank line between blocks.
pub fn plain(doc: &[Block]) -> String {
    let join =
        |lines: &[Line], by: &str| lines.iter().map(|line| line_text(line)).collect::<Vec<_>>().join(by);
    let block_text = |block: &Block| match block {
        Block::Paragraph { spans } | Block::Heading { spans, .. } => line_text(spans),
        Block::Code { lines, .. } => join(lines, "\n"),
        Block::Quote { blocks } => plain(blocks),
        Block::List { start, items } => {
            let item =
                |(index, item): (usize, &Doc)| format!("{} {}", list_marker(*start, index), plain(item));
            items.iter().enumerate().map(item).collect::<Vec<_>>().join("\n")
        }
        Block::Table { head, rows } => {
            std::iter::once(head).chain(rows).map(|row| join(row, " | ")).collect::<Vec<_>>().join("\n")
        }
    };
    doc.iter().map(block_text).collect::<Vec<_>>().join("\n\n")
}

pub fn list_marker(start: Option<u64>, index: usize) -> String {
    start.map_or_else(|| "•".to_owned(), |start| format!("{}.", start + index as u64))
}
