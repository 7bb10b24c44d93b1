//! Markdown and plain text, in stages: `blocks`, then `items`, then each item's parts in `question`.
//! The grammar is in `docs/banks.md`.

mod blocks;
mod items;
mod key_list;
mod labels;
mod marker;
mod options;
mod question;
mod runs;
mod statement;
#[cfg(test)]
mod tests;

use super::{Drafts, json::repeats, limits, yaml};
use crate::{Error, Result};
use blocks::Block;
use items::Item;
use labels::Kind;
use serde_json::Value;
use std::borrow::Cow;

pub fn read(text: &str, is_markdown: bool) -> Result<Drafts> {
    limits::check_lines(text)?;
    // Text copied from a web page has these where its labels need spaces.
    let text = &*if text.contains('\u{a0}') { Cow::Owned(text.replace('\u{a0}', " ")) } else { text.into() };
    let (front, repeat, length) = front_matter(text).unwrap_or_default();
    repeat.map_or(Ok(()), |why| Err(Error::unreadable(format!("front matter: {why}."))))?;
    let field = |name| front[name].as_str().map(str::trim);
    let mut blocks = blocks::read(text, length, is_markdown)?;
    runs::mark_lists(&mut blocks);
    if let Some(prompt) = field("question") {
        // Its prompt runs down to the options, so no heading before them starts anything.
        blocks.iter_mut().take_while(|block| !block.is_option()).for_each(|block| block.level = 0);
        blocks.insert(0, Block::new(Kind::Question, prompt, blocks.first().map_or(1, |first| first.line)));
    }
    let quiz = items::read(&blocks)?;
    drop(blocks);
    // Each question gets its own copy of a scenario, a topic and the front matter.
    let copied = |item: &Item| item.scenario.len() + item.topic.map_or(0, str::len) + length;
    limits::check_expanded(quiz.items.iter().map(copied).sum())?;
    let mut drafts = Drafts { items: Vec::with_capacity(quiz.items.len()), ..Drafts::default() };
    drafts.header.title = field("title").or(quiz.title).unwrap_or_default().to_owned();
    if let Some(lines) = limits::listed(quiz.passed_over.iter().map(u32::to_string)) {
        drafts.notes.push(format!("Text that is part of no question is left out, from line {lines}."));
    }
    let is_quiz = quiz.items.iter().any(question::asks);
    for item in quiz.items {
        let mut draft = question::read(&item, is_quiz, is_markdown);
        draft.question.references.extend(field("documentation").map(str::to_owned));
        drafts.push(draft)?;
    }
    Ok(drafts)
}

/// The fields between the opening `---` lines, any that contradicts itself, and where they end.
fn front_matter(text: &str) -> Option<(Value, Option<String>, usize)> {
    let (block, rest) = text.trim_start().strip_prefix("---")?.split_once("\n---")?;
    let block = block.trim_start_matches(' ').strip_prefix('\n')?;
    let json = yaml::to_json(Some(block).filter(|block| block.len() < limits::MAX_ITEM_BYTES)?).ok()?;
    let (fields, repeat) = repeats::parse(&json).ok()?;
    (fields.is_object() && fields.get("A").is_none()).then_some((fields, repeat, text.len() - rest.len()))
}
