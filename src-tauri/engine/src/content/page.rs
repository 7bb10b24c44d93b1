//! A lesson or a reference page, as it reads under one revision.

use super::diagram::Diagram;
use crate::text::{self, Block, Doc, Line, Span};
use serde::Serialize;

const CARD_MARKER: &str = "<!-- card ";
pub const SOURCES_HEADING: &str = "Sources";

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Piece {
    Text { blocks: Doc },
    Diagram { diagram: Diagram },
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Flashcard {
    pub id: String,
    pub topic: String,
    pub front: Line,
    /// Each part with its heading.
    pub back: Vec<(String, Line)>,
}

pub struct Page {
    pub id: String,
    pub title: String,
    pub markdown: String,
    /// The id and topic of each table row, on a page whose rows are flashcards.
    pub(super) cards: Vec<(String, String)>,
}

/// Lines between `<!-- only REVISION -->` and `<!-- end -->` show under that revision alone.
fn lines_under<'a>(source: &'a str, revision: &'a str) -> impl Iterator<Item = &'a str> {
    let mut is_shown = true;
    source.lines().filter(move |line| {
        let Some(marker) = line.trim().strip_prefix("<!-- ").and_then(|marker| marker.strip_suffix(" -->"))
        else {
            return is_shown;
        };
        is_shown =
            marker.strip_prefix("only ").is_none_or(|only| only.split(' ').any(|listed| listed == revision));
        false
    })
}

impl Page {
    /// Without a title, the source's first line gives it.
    pub(super) fn new(id: &str, title: Option<&str>, source: &str, revision: &str) -> Self {
        let (mut lines, mut cards, mut markdown) = (lines_under(source, revision), Vec::new(), String::new());
        let title = title.or_else(|| lines.next()?.strip_prefix("# ")).unwrap_or_default().to_owned();
        for line in lines {
            let (shown, marker) = line.split_once(CARD_MARKER).unwrap_or((line, ""));
            let card = marker.strip_suffix(" -->").and_then(|names| names.split_once(' '));
            cards.extend(card.map(|(id, topic)| (id.to_owned(), topic.to_owned())));
            markdown.extend([shown.trim_end(), "\n"]);
        }
        Self {
            id: id.to_owned(),
            title,
            markdown: markdown.trim_start().replace("{revision}", revision),
            cards,
        }
    }

    pub fn doc(&self) -> Doc {
        text::parse(&self.markdown)
    }

    /// What stands under a `##` heading.
    pub fn part(&self, heading: &str) -> Doc {
        let after = self.markdown.split_once(&format!("## {heading}\n")).unwrap_or_default().1;
        text::parse(after.split("\n## ").next().unwrap_or_default())
    }

    pub fn sources(&self) -> Vec<Span> {
        let links = |block: Block| match block {
            Block::List { items, .. } => items.into_iter().flatten().collect(),
            _ => Vec::new(),
        };
        let spans = |block: Block| if let Block::Paragraph { spans } = block { spans } else { Vec::new() };
        self.part(SOURCES_HEADING).into_iter().flat_map(links).flat_map(spans).collect()
    }

    /// Everything but the sources.
    pub fn body(&self) -> &str {
        self.markdown.split(&format!("\n## {SOURCES_HEADING}\n")).next().unwrap_or_default()
    }

    pub fn pieces(&self) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for mut block in text::parse(self.body()) {
            if let Block::Paragraph { spans } = &mut block {
                // A sentence for one revision has a line of its own in the source, and runs on in its paragraph.
                spans.iter_mut().for_each(|span| span.text = span.text.replace('\n', " "));
            }
            let diagram = match &block {
                Block::Code { language, .. } => {
                    Diagram::parse(language, &text::plain(std::slice::from_ref(&block)))
                }
                _ => None,
            };
            match (diagram, pieces.last_mut()) {
                (Some(diagram), _) => pieces.push(Piece::Diagram { diagram }),
                (None, Some(Piece::Text { blocks })) => blocks.push(block),
                (None, _) => pieces.push(Piece::Text { blocks: vec![block] }),
            }
        }
        pieces
    }

    /// The words that a reader sees, a passage to a line.
    pub fn plain(&self) -> String {
        let plain = |piece: &Piece| match piece {
            Piece::Text { blocks } => text::plain(blocks),
            Piece::Diagram { diagram } => diagram.labels().join("\n"),
        };
        self.pieces().iter().map(plain).collect::<Vec<_>>().join("\n")
    }

    pub fn flashcards(&self) -> Vec<Flashcard> {
        let rows = self.doc().into_iter().flat_map(|block| {
            let Block::Table { head, rows } = block else { return Vec::new() };
            let headings: Vec<String> = head.iter().skip(1).map(|heading| text::line_text(heading)).collect();
            let sides = |mut cells: std::vec::IntoIter<Line>| {
                (cells.next().unwrap_or_default(), headings.iter().cloned().zip(cells).collect())
            };
            rows.into_iter().map(Vec::into_iter).map(sides).collect()
        });
        self.cards
            .iter()
            .cloned()
            .zip(rows)
            .map(|((id, topic), (front, back))| Flashcard { id, topic, front, back })
            .collect()
    }
}
