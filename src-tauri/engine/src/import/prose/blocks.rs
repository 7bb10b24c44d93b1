//! Stage one: a flat list of blocks. Code is one block; other text gives one a line, since people do not
//! leave the empty lines that Markdown needs to tell an option from a key.

use super::{Kind, Result, labels::classify};
use crate::import::{key_syntax::has_letter, limits, pattern};
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag};
use std::collections::HashMap;

#[derive(Debug, Default, Clone, Copy)]
pub struct Block<'a> {
    pub kind: Kind,
    /// As typed, and what follows its label.
    pub text: &'a str,
    pub body: &'a str,
    pub number: Option<u32>,
    pub letter: Option<u8>,
    pub line: u32,
    /// Of a heading; otherwise 0.
    pub level: u8,
    pub follows_gap: bool,
    /// Inside a collapsed block.
    pub is_folded: bool,
}

impl<'a> Block<'a> {
    pub fn new(kind: Kind, text: &'a str, line: u32) -> Self {
        Self { kind, text, body: text.trim(), line, ..Self::default() }
    }

    pub fn indent(&self) -> usize {
        self.text.len() - self.text.trim_start().len()
    }

    pub fn is_option(&self) -> bool {
        matches!(self.kind, Kind::Letter | Kind::Checkbox | Kind::Choice)
    }

    pub fn is_answer(&self) -> bool {
        matches!(self.kind, Kind::Key | Kind::Answers | Kind::Explanation)
    }

    /// Whether it is a key that names an option by its letter.
    pub fn is_lettered_key(&self) -> bool {
        self.kind == Kind::Key && has_letter(self.body)
    }

    pub fn is_border(&self) -> bool {
        self.kind == Kind::Rule || self.level > 0 && !self.is_answer()
    }

    pub fn starts_paragraph(&self) -> bool {
        self.kind == Kind::Text && self.follows_gap && !self.body.starts_with("- ")
    }

    /// Whether it is a heading or says "Question", which no point of a list does.
    pub fn is_set_off(&self) -> bool {
        self.kind == Kind::Question || self.level > 0
    }
}

pattern!(FOLD, r"(?i)`[^`]*`|<(/?(?:details|summary))\b[^>]*>");
pattern!(LAYOUT_TAGS, r"(?i)^(?:</?(?:p|div|br|ul|ol|li|blockquote|a\s(?:id|name)=|/a)\b[^>]*>\s*)+$");
pattern!(ADMONITION, r"^\s*(?:\?\?\?\+?|!!!) \w+");
pattern!(BARE_KEY, r"^[A-H](?:\s*[-–,&/+]?\s*(?:and )?[A-H])*$");
pattern!(NEXT_OPTION, r"(?:  |\t)\(?([A-Za-z])[.)] ");
pattern!(FENCE, r"^[ \t]*([`~]{3,})[^`\n]*\n");
pattern!(OVERRUN, r"(?mi)^(?:#{3,} |\W*(?:correct )?answer\W*:.*\n+\W*)(?:Q|Question )?[0-9]+\. ");

/// The table rows, underlined titles and comments from `from` on, by where their line starts and each with
/// its end. The parser's tree is large, so it is given a piece at a time.
fn structure(text: &str, from: usize) -> HashMap<usize, (Kind, usize)> {
    let piece = &text[from..text.floor_char_boundary(from + limits::MAX_ITEM_BYTES)];
    let block = |(event, range): (Event, std::ops::Range<usize>)| {
        let (Event::Start(tag), typed) = (event, piece[range.clone()].trim_end()) else { return None };
        let kind = match tag {
            Tag::TableHead | Tag::TableRow => Kind::Row,
            Tag::Heading { level: HeadingLevel::H1, .. } if typed.lines().count() == 2 => Kind::Heading,
            Tag::HtmlBlock if typed.starts_with("<!--") && typed.ends_with("-->") => Kind::Furniture,
            _ => return None,
        };
        Some((from + piece[..range.start].trim_end_matches([' ', '\t']).len(), (kind, from + range.end)))
    };
    Parser::new_ext(piece, Options::ENABLE_TABLES).into_offset_iter().filter_map(block).collect()
}

/// The fenced code that `rest` starts with. Markdown would let a fence that is never closed swallow questions.
fn fenced(rest: &str) -> Option<&str> {
    let (opening, [fence]) = FENCE.captures(rest)?.extract();
    let (code, after) = rest.split_at(opening.len() + rest[opening.len()..].find(fence)? + fence.len());
    let ends_line = after.lines().next().is_none_or(|end| !end.contains(char::is_alphanumeric));
    (ends_line && !OVERRUN.is_match(code)).then_some(code)
}

#[derive(Default)]
struct Reader<'a> {
    blocks: Vec<Block<'a>>,
    is_markdown: bool,
    line: u32,
    follows_gap: bool,
    in_summary: bool,
    /// The first block in the open `<details>`. One that is not closed, or that wraps others, hides nothing.
    details: Option<usize>,
    /// The indent of the `???` line whose text this is.
    admonition: Option<usize>,
}

impl<'a> Reader<'a> {
    fn push(&mut self, block: Block<'a>) {
        self.admonition.take_if(|margin| block.indent() <= *margin);
        let (follows_gap, is_folded) = (std::mem::take(&mut self.follows_gap), self.admonition.is_some());
        self.blocks.push(Block { line: self.line, follows_gap, is_folded, ..block });
        self.admonition = ADMONITION.is_match(block.text).then(|| block.indent()).or(self.admonition);
    }

    fn text(&mut self, text: &'a str) {
        let (last, line) = (self.blocks.last().copied().unwrap_or_default(), text.trim_start());
        let title = line.trim_start_matches('#');
        let is_heading = title.starts_with(' ') && (self.is_markdown || self.follows_gap);
        let level = if is_heading { (line.len() - title.len()).min(6) as u8 } else { 0 };
        let block = Block { text, level, ..classify(if is_heading { title.trim() } else { line }) };
        let is_next = |next: &regex::Captures| block.letter == Some(next[1].as_bytes()[0] - 1);
        self.push(match (block.kind, line.as_bytes()) {
            (Kind::Furniture, _) => return,
            (Kind::Text, _) if self.is_markdown && LAYOUT_TAGS.is_match(line) => return,
            // "Show the answer" says nothing, but a summary may also hold the question or its key.
            (Kind::Text, _) if self.in_summary && !line.ends_with('?') => return,
            (Kind::Text | Kind::Letter, _) if is_heading => {
                Block { kind: Kind::Heading, body: title.trim(), letter: None, ..block }
            }
            // "A) one   B) two" are two options.
            (Kind::Letter, _) if let Some(next) = NEXT_OPTION.captures_iter(block.body).find(is_next) => {
                let (option, rest) = text.split_at(text.len() - block.body.len() + next.get_match().start());
                self.text(option.trim_end());
                return self.text(rest.trim_start());
            }
            (Kind::Text, _) if ADMONITION.is_match(line) => Block { kind: Kind::Answers, body: "", ..block },
            (Kind::Text, _) if last.is_option() && !last.body.is_empty() && BARE_KEY.is_match(line) => {
                Block { kind: Kind::Key, ..block }
            }
            // "C three" after "B. two" has only lost its full stop.
            (Kind::Text, &[letter @ b'B'..=b'H', b' ', ..])
                if last.letter == Some(letter - 1) && !self.follows_gap =>
            {
                Block { kind: Kind::Letter, letter: Some(letter), body: line[1..].trim(), ..block }
            }
            _ => block,
        });
    }

    fn tagged_line(&mut self, line: &'a str) {
        let mut from = 0;
        for tag in FOLD.captures_iter(line).filter(|tag| tag.get(1).is_some()) {
            self.text(line[from..tag.get_match().start()].trim_end());
            let name = tag[1].to_ascii_lowercase();
            (from, self.in_summary) = (tag.get_match().end(), name == "summary");
            if name == "details" {
                self.push(Block::new(Kind::Answers, "", 0));
                self.details = Some(self.blocks.len());
            } else if let Some(first) = self.details.take_if(|_| name == "/details") {
                self.blocks[first..].iter_mut().for_each(|block| block.is_folded = true);
            }
        }
        self.text(line[from..].trim_end());
    }
}

/// The text before `read_to` is passed over.
pub fn read(text: &str, mut read_to: usize, is_markdown: bool) -> Result<Vec<Block<'_>>> {
    let blocks = Vec::with_capacity(text.lines().count());
    let mut reader = Reader { blocks, is_markdown, follows_gap: true, ..Reader::default() };
    let (mut parsed, mut parsed_to, mut labelled_at, mut at) = (HashMap::new(), 0, read_to, 0);
    for (line, number) in text.split_inclusive('\n').zip(1..) {
        if is_markdown && at >= parsed_to.max(read_to) {
            (parsed, parsed_to) = (structure(text, at), at + limits::MAX_ITEM_BYTES);
        }
        reader.line = number;
        match parsed.get(&at) {
            _ if at < read_to => {}
            _ if let Some(code) = fenced(&text[at..]) => {
                reader.push(Block::new(Kind::Code, code, 0));
                read_to = at + code.len();
            }
            Some(&(Kind::Furniture, end)) => read_to = end,
            Some(&(kind, _)) if matches!(classify(line.trim()).kind, Kind::Text | Kind::Row) => {
                let level = u8::from(kind == Kind::Heading);
                reader.push(Block { level, ..Block::new(kind, line.trim_end(), 0) });
            }
            _ if ["", ">"].contains(&line.trim_end()) => reader.follows_gap = true,
            _ => reader.tagged_line(line),
        }
        if reader.blocks.last().is_some_and(|last| last.line == number && last.kind != Kind::Text) {
            labelled_at = at;
        }
        limits::check_item(at.saturating_sub(labelled_at), || format!("line {number}"))?;
        at += line.len();
    }
    Ok(reader.blocks)
}

/// Puts blocks together again without their common indent. `words` may give a block other words.
pub fn joined(blocks: &[Block], words: impl Fn(usize) -> Option<String>) -> String {
    let typed = (0..blocks.len()).filter(|&at| words(at).is_none());
    let margin = typed.map(|at| blocks[at].indent()).min().unwrap_or(0);
    let mut text = String::new();
    for (at, block) in blocks.iter().enumerate() {
        let is_set_off = block.kind == Kind::Code || block.is_folded && block.indent() > margin + 3;
        let width = if is_set_off { block.indent() } else { margin.min(block.indent()) };
        let indent = block.text.get(..width).unwrap_or_default();
        text += if block.follows_gap { "\n" } else { "" };
        for line in words(at).as_deref().unwrap_or(block.text).lines() {
            text.extend(["\n", line.strip_prefix(indent).unwrap_or(line.trim_start())]);
        }
        text.truncate(text.trim_end().len());
    }
    text.trim().to_owned()
}
