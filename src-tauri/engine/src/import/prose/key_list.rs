//! Keys given together after the questions: as a list, in a row, or in a table.

use super::{Block, Item, Kind, labels::classify};
use crate::import::{Role, key_syntax::has_letter, names, pattern};
use std::{collections::BTreeMap, iter::zip, ops::Range};

/// A question's number, and the blocks that go into its tail.
type Entry<'a> = (u32, Vec<Block<'a>>);

pattern!(
    PAIR,
    r"(?i)(?:^|[\s,;*(])(?:q|question\s*)?([0-9]{1,6})[*\s]*[.):=–-]?[*\s]*\(?((?:[a-z]\s*(?:[,&/+–-]|and\b)\s*)*[a-z]|(?-i:[A-H]{2,5}))\b"
);
pattern!(NUMBER, r"(?i)^\**(?:q|question\s*)?([0-9]{1,6})\.?\**$");
pattern!(EXPLAINS, r"(?i)expla|rational|reason|why|answer|solution");
pattern!(SUMMARY, r"(?i)^\W*(?:summary|recap|conclusion|(?:key )?takeaways)\W*$");
pattern!(CELL, r"(?:\\\||[^|])*");

/// "Answer: B" and "B" are the same key.
fn key_in(text: &str) -> &str {
    Some(classify(text)).filter(|block| block.kind == Kind::Key).map_or(text, |key| key.body)
}

/// The entries of a line that holds nothing else, as in "1-B 2-C".
fn pairs<'a>(block: &Block<'a>) -> Vec<Entry<'a>> {
    let text = key_in(block.text.trim());
    let has_more = PAIR.replace_all(text, "").contains(char::is_alphanumeric);
    let notes = |key| vec![Block::new(Kind::Key, key, block.line)];
    let pairs = PAIR.captures_iter(if has_more { "" } else { text }).map(|pair| pair.extract());
    pairs.filter_map(|(_, [number, key])| Some((number.parse().ok()?, notes(key)))).collect()
}

pub fn is_entry(block: &Block) -> bool {
    block.number.is_some() && has_letter(key_in(block.body)) && !block.body.contains('?')
        || !pairs(block).is_empty()
}

/// The entries of the table that `blocks` start with.
fn table<'a>(blocks: &[Block<'a>]) -> Vec<Entry<'a>> {
    let number = |cell: &str| NUMBER.captures(cell)?[1].parse::<u32>().ok();
    let cells = |row: &Block<'a>| {
        let row = row.body.strip_prefix('|').unwrap_or(row.body);
        CELL.find_iter(row.strip_suffix('|').unwrap_or(row)).map(|cell| cell.as_str().trim()).collect()
    };
    let rows = blocks.iter().take_while(|block| block.kind == Kind::Row);
    let mut rows: Vec<Vec<_>> =
        rows.filter(|row| row.body.contains(char::is_alphanumeric)).map(cells).collect();
    // Numbers along the top: each pair of rows is a table on its side.
    if rows.first().is_some_and(|top| top.len() > 2 && top[1..].iter().all(|cell| number(cell).is_some())) {
        let pairs = rows.chunks_exact(2).flat_map(|pair| pair[0].iter().zip(&pair[1]));
        rows = pairs.map(|(number, key)| vec![*number, *key]).collect();
    }
    let Some(head) = rows.first() else { return Vec::new() };
    // Questions may stand side by side, each under the same headings.
    let width = (1..head.len()).find(|&at| head[at] == head[0]).unwrap_or(head.len());
    let roles: Vec<_> = head.iter().map(|name| Some(names::role(&names::fold(name))?.0)).collect();
    let entry = |cells: &[&'a str]| {
        let named = |role| (1..cells.len()).filter(|&at| roles[at] == Some(role)).collect::<Vec<_>>();
        let note = |kind, at: usize| Block::new(kind, cells[at], blocks[0].line);
        let mut keys = named(Role::Key);
        keys.extend((1..cells.len()).filter(|&at| named(Role::Key).is_empty() && has_letter(cells[at])));
        let mut notes: Vec<_> = keys.iter().map(|&at| note(Kind::Key, at)).collect();
        notes.extend(named(Role::Explanation).into_iter().map(|at| note(Kind::Text, at)));
        Some((number(cells[0]).filter(|_| !keys.is_empty())?, notes))
    };
    rows.iter().flat_map(|row| row.chunks(width)).filter_map(entry).collect()
}

/// Where a list of keys for the `pending` items lies, among the blocks after the last of them.
pub fn find(blocks: &[Block], pending: &[Item]) -> Option<Range<usize>> {
    let (last, earlier) = pending.split_last()?;
    let (first, last) = (pending[0].marker.number, last.marker.number.unwrap_or(1));
    // Where keys come with their questions, numbers above this one's key are points of its explanation.
    let is_inline = earlier.last().is_some_and(|item| item.tail.iter().any(Block::is_answer));
    let (mut is_answered, mut is_titled) = (false, false);
    let found = blocks.iter().enumerate().position(|(at, block)| {
        let before = blocks[..at].last().map(|before| before.kind);
        let mut own = blocks[at + 1..].iter().take_while(|later| later.number.is_none());
        let starts = match block.number {
            Some(number) if number > last => false,
            Some(_) if block.number < first || is_inline && !is_answered => is_entry(block),
            Some(_) if before == Some(Kind::Answers) && !earlier.is_empty() => true,
            Some(_) => is_entry(block) || own.any(Block::is_lettered_key),
            None if block.kind == Kind::Row => before != Some(Kind::Row) && !table(&blocks[at..]).is_empty(),
            None => !pairs(block).is_empty(),
        };
        let starts = starts && (is_titled || !is_answered);
        // What follows one question's key explains it, until something sets it apart.
        is_titled |= block.level > 0 || matches!(block.kind, Kind::Answers | Kind::Rule);
        is_titled &= block.kind != Kind::Key && !(before == Some(Kind::Answers) && has_letter(block.text));
        is_answered |= block.is_answer() && !is_titled || has_letter(block.text);
        starts
    })?;
    // A title takes the words below it along.
    let title = blocks[..found].iter().rposition(|block| block.is_answer() || has_letter(block.text));
    let start = title.filter(|&at| blocks[at].kind == Kind::Answers).unwrap_or(found);
    Some(start..found + length(&blocks[found..], pending))
}

/// Where the sections of a list end: at a heading, a rule, or a paragraph that is unlike an explanation.
fn section_ends(blocks: &[Block], has_several: bool) -> impl Iterator<Item = usize> {
    let is_loose = |at: &usize| blocks[*at].starts_paragraph() && blocks[*at].indent() == 0;
    let mut loose = (1..blocks.len()).filter(is_loose);
    // Were these parts of an explanation, an earlier entry would have had one too.
    let are_lines = has_several && blocks[0].level == 0 || blocks[0].kind == Kind::Row;
    let firsts =
        [loose.clone().next().filter(|_| are_lines), loose.find(|&at| SUMMARY.is_match(blocks[at].body))];
    let starts_section = move |&at: &usize| {
        let starts_list = blocks.get(at + 1).is_some_and(|next| next.number == Some(1) && next.indent() == 0);
        let leads_in = is_loose(&at) && starts_list && !blocks[0].is_set_off();
        leads_in || firsts.contains(&Some(at)) || matches!(blocks[at].kind, Kind::Heading | Kind::Rule)
    };
    (1..blocks.len()).filter(starts_section).chain([blocks.len()])
}

/// The list ends with its last section that gives keys or says that it explains them.
fn length(blocks: &[Block], pending: &[Item]) -> usize {
    let (mut length, mut count, mut from) = (0, 0, 0);
    for end in section_ends(blocks, pending.len() > 1) {
        let (section, entries) = (&blocks[from..end], entries(&blocks[from..end]));
        let awaited = pending.get(count).map(|item| item.marker.number.unwrap_or(count as u32 + 1));
        let goes_on = |(number, _): &Entry| Some(*number) == awaited || EXPLAINS.is_match(section[0].body);
        let has_keys = entries.iter().flat_map(|(_, notes)| notes).any(Block::is_lettered_key);
        let names_question = section.iter().any(|block| block.kind == Kind::Question || is_entry(block));
        if from == 0 || has_keys || names_question || entries.first().is_some_and(goes_on) {
            (length, count) = (end, count + entries.len());
        }
        from = end;
    }
    length
}

fn entries<'a>(blocks: &[Block<'a>]) -> Vec<Entry<'a>> {
    let (mut entries, mut is_open) = (Vec::<Entry>::new(), false);
    let shape = |block: &Block| (block.kind, block.level, block.indent() / 3);
    let first = blocks.iter().find(|block| block.number.is_some()).map(shape);
    for group in blocks.chunk_by(|a, b| a.kind == Kind::Row && b.kind == Kind::Row) {
        let block = &group[0];
        let listed = if block.kind == Kind::Row { table(group) } else { pairs(block) };
        if let Some(number) = block.number.filter(|_| listed.len() < 2 && first == Some(shape(block))) {
            let key = key_in(block.body);
            let is_key = !key.is_empty() && !key.trim_end_matches('*').ends_with('?');
            entries.push((number, Vec::from_iter(is_key.then(|| Block::new(Kind::Key, key, block.line)))));
            is_open = true;
        } else if !listed.is_empty() || matches!(block.kind, Kind::Rule | Kind::Heading) {
            entries.extend(listed);
            is_open = false;
        } else if is_open && let Some((_, notes)) = entries.last_mut() {
            notes.extend(group);
        }
    }
    entries
}

/// Adds its entry of the list to each item's tail. Gives the lines of those that match no item one to one.
pub fn hand_out<'a>(list: &[Block<'a>], items: &mut [Item<'a>]) -> Vec<u32> {
    let (entries, mut unused) = (entries(list), Vec::new());
    let counts_them = entries.iter().map(|(number, _)| *number as usize).max() == Some(items.len());
    let mut by_number = BTreeMap::<_, (Vec<&mut Vec<Block>>, Vec<Vec<Block>>)>::new();
    for (Item { marker, tail, .. }, count) in items.iter_mut().zip(1..) {
        by_number.entry(marker.number.or(counts_them.then_some(count))).or_default().0.push(tail);
    }
    entries.into_iter().for_each(|(number, notes)| by_number.entry(Some(number)).or_default().1.push(notes));
    for (mut tails, entries) in by_number.into_values() {
        match tails.len() {
            1 => tails[0].extend(entries.concat()),
            // Numbers that start again in each section are matched in order.
            all if all == entries.len() => zip(tails, entries).for_each(|(tail, notes)| tail.extend(notes)),
            _ => unused.extend(entries.iter().filter_map(|notes| Some(notes.first()?.line))),
        }
    }
    unused
}
