//! Stage two: gives every block to one item, to the file's outline, or to a list of keys.

use super::{Block, Kind, Result, blocks::joined, key_list, marker, options::is_ticked, runs};
use crate::import::{limits, pattern};
use std::rc::Rc;

#[derive(Default)]
pub struct Item<'a> {
    /// The number, label or heading that starts it. Where there is none, an empty block on its first line.
    pub marker: Block<'a>,
    /// Its prompt may have begun earlier.
    pub is_unclear: bool,
    /// Nothing but a heading stands before it, so an introduction may.
    opens_section: bool,
    pub topic: Option<&'a str>,
    pub scenario: Rc<str>,
    pub prompt: Vec<Block<'a>>,
    pub options: Vec<Block<'a>>,
    pub tail: Vec<Block<'a>>,
}

#[derive(Default)]
pub struct Quiz<'a> {
    pub title: Option<&'a str>,
    pub items: Vec<Item<'a>>,
    /// The first line of each stretch of text that no item has.
    pub passed_over: Vec<u32>,
    topic: Option<&'a str>,
    /// Shared text, and the last question that it is for.
    scenario: (Rc<str>, Option<u32>),
    /// Where the items that the next key list speaks of begin.
    unlisted: usize,
}

pattern!(
    SCENARIO,
    r"(?i)^\W*(?:scenario|case study)(?: \w{1,3})?[*_]*\s*(?:[:.(–—-]|$)|\bquestions [0-9]+ ?(?:[-–]|to|and|through) ?(?<last>[0-9]+)\b.*(?:refer|based|use|following|:)|following.* questions [0-9]+ ?(?:[-–]|to|and|through) ?(?<end>[0-9]+)"
);
pattern!(NOT_LATIN, r"[\p{Alphabetic}--\x00-\u{24f}]");

pub fn read<'a>(blocks: &[Block<'a>]) -> Result<Quiz<'a>> {
    let (mut quiz, explains) = (Quiz::default(), marker::explains(blocks));
    // The ends of the last item's options, and of the last run, which may be part of its explanation.
    let (mut tail, mut from) = (0, 0);
    for run in runs::find(blocks) {
        let (gap, options) = (&blocks[from..run.start], &blocks[run.clone()]);
        let mut later = blocks[run.end..].iter().take_while(|block| !block.is_option());
        let mut own = later.clone().take_while(|block| block.number.is_none());
        let (is_first, has_key) = (quiz.items.is_empty(), own.any(Block::is_answer) || is_ticked(options));
        // A collapsed block holds no marker, unless the whole question is inside it.
        let is_seen =
            |block: &Block| !block.is_folded || block.is_answer() || options[0].is_folded && has_key;
        let seen: Vec<_> =
            gap.iter().map(|&block| if is_seen(&block) { block } else { Block::default() }).collect();
        let (previous, next) = (quiz.last_marker(), later.find(|block| block.number.is_some()));
        let first_heading = is_first.then(|| marker::first_heading(blocks)).flatten().map(|at| &seen[at]);
        let marker = marker::find(&seen, &previous, &next.copied().unwrap_or_default())
            .filter(|marker| has_key || is_first || !key_list::is_entry(marker));
        let marker = first_heading.or(marker);
        let marked = marker.and_then(|marker| seen.element_offset(marker)).map(|at| (at, false));
        let (start, is_unclear) = marked.unwrap_or_else(|| marker::unmarked(gap, explains && !is_first));
        let is_answered = !is_first && (tail < from || gap.iter().any(Block::is_answer));
        let (prompt, start) = (&gap[start..], from + start);
        from = run.end;
        // A run may explain the item before, as in "A) is wrong because…".
        let is_led_into =
            previous.kind != Kind::Text || gap.last().is_some_and(|block| block.body.ends_with(':'));
        let has_prompt = prompt.iter().any(|block| block.kind == Kind::Text) && !options[0].is_folded;
        if marker.is_none() && is_answered && (!has_prompt || options.len() == 1 || is_led_into && !has_key) {
            continue;
        }
        if marker.is_some() || is_answered || !quiz.absorb(gap, options) {
            let marker = marker.map_or(Block::new(Kind::Text, "", blocks[start].line), |_| blocks[start]);
            quiz.between(&blocks[tail..start], &marker)?;
            let opens_section = blocks[..start].last().is_none_or(|before| before.kind == Kind::Heading);
            let item = Item { is_unclear, opens_section, options: options.to_vec(), ..Item::default() };
            quiz.push(item, marker, prompt)?;
        }
        tail = run.end;
    }
    quiz.between(&blocks[tail..], &Block::default())?;
    doubt_introductions(&mut quiz.items);
    Ok(quiz)
}

/// Among prompts without markers, an opening one with more paragraphs than another may hold an introduction.
fn doubt_introductions(items: &mut [Item]) {
    let is_break = |pair: &&[Block]| pair[0].kind != Kind::Code && pair[1].starts_paragraph();
    let breaks = |item: &Item| item.prompt.windows(2).filter(is_break).count();
    let Some(fewest) = items.iter().filter(|item| item.marker.kind == Kind::Text).map(breaks).min() else {
        return;
    };
    let is_sole_heading = items.iter().filter(|item| item.marker.kind == Kind::Heading).count() == 1;
    for item in items.iter_mut().filter(|item| item.opens_section) {
        let is_unmarked =
            item.marker.kind == Kind::Text || item.marker.kind == Kind::Heading && is_sole_heading;
        item.is_unclear |= is_unmarked && breaks(item) > fewest && !SCENARIO.is_match(item.prompt[0].body);
    }
}

impl<'a> Quiz<'a> {
    fn last_marker(&self) -> Block<'a> {
        self.items.last().map(|item| item.marker).unwrap_or_default()
    }

    fn push(&mut self, item: Item<'a>, marker: Block<'a>, prompt: &[Block<'a>]) -> Result<()> {
        let (shared, last) = self.scenario.clone();
        let scenario = if last.is_none() || marker.number <= last { shared } else { Rc::default() };
        self.items.push(Item { marker, topic: self.topic, scenario, prompt: prompt.to_vec(), ..item });
        limits::check_count(self.items.len())
    }

    /// Takes in a run that follows the last item's options with no marker or key between, if it is theirs.
    fn absorb(&mut self, gap: &[Block<'a>], run: &[Block<'a>]) -> bool {
        let Some(Item { marker, prompt, options, .. }) = self.items.last_mut() else { return false };
        let is_latin = |blocks: &[Block]| !blocks.iter().any(|block| NOT_LATIN.is_match(block.text));
        let is_foreign = !gap.is_empty() && is_latin(gap) != is_latin(&prompt[..prompt.len().min(3)]);
        let is_other_list = options[0].letter != run[0].letter || options.len() == 1;
        let are_checkboxes = options[0].kind == Kind::Checkbox && run[0].kind == Kind::Checkbox;
        if options[0].kind == Kind::Letter && is_other_list && !is_ticked(options) {
            // The earlier letters listed statements in the prompt.
            prompt.extend(std::mem::replace(options, run.to_vec()).iter().chain(gap));
        } else if marker.number.is_some() && is_foreign {
            // A translation, which is left out.
            self.passed_over.push(gap[0].line);
        } else if marker.number.is_some() && are_checkboxes && !(is_ticked(options) && is_ticked(run)) {
            // One option has several paragraphs.
            options.extend(gap.iter().chain(run));
        } else {
            return false;
        }
        true
    }

    /// Shares out the blocks after one item's options and before the next item's marker.
    fn between(&mut self, blocks: &[Block<'a>], next: &Block) -> Result<()> {
        let Some(list) = key_list::find(blocks, &self.items[self.unlisted..]) else {
            return self.share_out(blocks, !self.items.is_empty(), next);
        };
        self.share_out(&blocks[..list.start], true, next)?;
        let pending = std::mem::replace(&mut self.unlisted, self.items.len());
        self.passed_over.extend(key_list::hand_out(&blocks[list.clone()], &mut self.items[pending..]));
        self.share_out(&blocks[list.end..], false, next)
    }

    /// Each stretch runs from a block that starts something up to the next such block.
    fn share_out(&mut self, blocks: &[Block<'a>], mut is_tail: bool, next: &Block) -> Result<()> {
        let mut from = 0;
        for (at, block) in blocks.iter().enumerate().filter(|(_, block)| !block.is_folded) {
            let previous = self.last_marker();
            let is_border = match block.kind {
                Kind::Rule => !blocks.get(at + 1).is_some_and(Block::is_answer),
                Kind::Text => block.follows_gap && SCENARIO.is_match(block.body),
                _ => block.is_border() && !(is_tail && (1..block.level).contains(&previous.level)),
            };
            let is_essay = marker::is_essay(&blocks[from..], at - from, &previous, next);
            if is_essay || is_border {
                self.stretch(&blocks[from..at], is_tail);
                (from, is_tail) = (at + usize::from(is_essay), is_essay);
            }
            if is_essay {
                let length = blocks[from..].iter().take_while(|block| block.kind == Kind::Text).count();
                self.push(Item::default(), *block, &blocks[at..from + length])?;
            }
        }
        self.stretch(&blocks[from..], is_tail);
        Ok(())
    }

    fn stretch(&mut self, blocks: &[Block<'a>], is_tail: bool) {
        if is_tail && let Some(item) = self.items.last_mut() {
            return item.tail.extend(blocks.iter().filter(|block| block.kind != Kind::Rule));
        }
        let Some(first) = blocks.first() else { return };
        let text = &blocks[usize::from(marker::is_title(first))..];
        if let Some(found) = SCENARIO.captures(first.body) {
            let last = found.name("last").or(found.name("end")).and_then(|last| last.as_str().parse().ok());
            self.scenario = (joined(text, |_| None).into(), last);
        } else {
            self.passed_over.extend(text.iter().find(|block| !block.body.is_empty()).map(|block| block.line));
            self.scenario = if first.level > 0 { Default::default() } else { self.scenario.clone() };
        }
        if first.level > 0 && self.scenario.0.is_empty() {
            let is_title = self.title.is_none() && self.items.is_empty();
            *(if is_title { &mut self.title } else { &mut self.topic }) = Some(first.body);
        }
        // A key whose question was not recognised is named, as an item that has nothing else.
        let key = text.iter().find(|block| block.is_lettered_key());
        self.items.extend(key.map(|&marker| Item { marker, ..Item::default() }));
    }
}
