//! The terms that the course introduces, read from `banks/glossary.json`.

use crate::text::{Block, Line, Span, Style};
use serde::Deserialize;
use std::{cmp::Reverse, ops::Range};

#[derive(Debug, Deserialize)]
pub struct Term {
    pub id: String,
    pub name: String,
    #[serde(default)]
    pub spellings: Vec<String>,
    /// The topic that introduces it.
    pub topic: String,
    /// The one revision under which it means this.
    pub only: Option<String>,
    /// Its name is also an ordinary word, so only its other spellings are marked in a text.
    #[serde(default)]
    pub everyday: bool,
    /// It belongs to the course's example, so it is explained but not learnt.
    #[serde(default)]
    pub example: bool,
    pub meaning: String,
}

impl Term {
    pub fn card_id(&self) -> String {
        format!("term-{}", self.id)
    }

    pub fn holds_under(&self, revision: &str) -> bool {
        self.only.as_ref().is_none_or(|only| only == revision)
    }
}

/// Marks the first use of each term in a text.
pub struct TermMarker<'a> {
    /// The longest first, so that "access token" wins over "token".
    spellings: Vec<(Spelling, &'a Term)>,
    pub used: Vec<&'a Term>,
}

/// Words match in any case and in the plural. Acronyms and identifiers match only as written.
struct Spelling {
    text: String,
    is_exact: bool,
}

impl Spelling {
    fn new(written: &str) -> Self {
        let text = written.replace('`', "");
        let is_exact = !text.contains(' ') && text.chars().skip(1).any(|c| c.is_ascii_uppercase());
        Self { text: if is_exact { text } else { text.to_ascii_lowercase() }, is_exact }
    }

    fn find(&self, text: &str, lowered: &str) -> Option<Range<usize>> {
        let in_word = |c: char| c.is_alphanumeric() || "_-/".contains(c);
        let searched = if self.is_exact { text } else { lowered };
        searched.match_indices(&self.text).find_map(|(start, found)| {
            let end = start + found.len() + usize::from(text[start + found.len()..].starts_with('s'));
            (!text[..start].ends_with(in_word) && !text[end..].starts_with(in_word)).then_some(start..end)
        })
    }
}

impl<'a> TermMarker<'a> {
    /// `source` is the whole text, by which most terms are ruled out at once.
    pub fn new(terms: impl Iterator<Item = &'a Term>, source: &str) -> Self {
        let lowered = source.to_ascii_lowercase();
        let mut spellings: Vec<_> = terms
            .flat_map(|term| {
                term.spellings
                    .iter()
                    .chain((!term.everyday).then_some(&term.name))
                    .map(move |written| (Spelling::new(written), term))
            })
            .filter(|(spelling, _)| spelling.find(source, &lowered).is_some())
            .collect();
        spellings.sort_by_key(|(spelling, _)| Reverse(spelling.text.len()));
        Self { spellings, used: Vec::new() }
    }

    pub fn mark(&mut self, blocks: &mut [Block]) {
        for block in blocks {
            match block {
                Block::Paragraph { spans } => self.mark_line(spans),
                Block::List { items, .. } => items.iter_mut().for_each(|item| self.mark(item)),
                Block::Quote { blocks } => self.mark(blocks),
                Block::Table { rows, .. } => rows.iter_mut().flatten().for_each(|cell| self.mark_line(cell)),
                Block::Heading { .. } | Block::Code { .. } => {}
            }
        }
    }

    fn mark_line(&mut self, line: &mut Line) {
        std::mem::take(line).into_iter().for_each(|span| self.split(span, line));
    }

    fn split(&mut self, span: Span, line: &mut Line) {
        let lowered = span.text.to_ascii_lowercase();
        let may_mark = |range: &Range<usize>| {
            span.link.is_none() && (span.style != Some(Style::Code) || range.len() == span.text.len())
        };
        let found = self.spellings.iter().find_map(|(spelling, term)| {
            Some((spelling.find(&span.text, &lowered).filter(may_mark)?, *term))
        });
        let Some((range, term)) = found else {
            return line.extend(Some(span).filter(|span| !span.text.is_empty()));
        };
        let part = |text: &str| Span { text: text.to_owned(), ..span.clone() };
        self.split(part(&span.text[..range.start]), line);
        let is_first = self.used.iter().all(|used| used.id != term.id);
        self.used.extend(is_first.then_some(term));
        line.push(Span { term: is_first.then(|| term.id.clone()), ..part(&span.text[range.clone()]) });
        self.split(part(&span.text[range.end..]), line);
    }
}
