//! Finds the runs of options, on which the search for questions is anchored.

use super::{Block, Kind};
use std::ops::Range;

/// Where the list that ends `blocks` begins, if it holds the options for `key`: lines numbered from 1, or
/// bullets of which the key names one.
fn list_before(key: &Block, blocks: &[Block]) -> Option<usize> {
    if let Some(count @ 2..=26) = blocks.last()?.number {
        let from = blocks.len().checked_sub(count as usize)?;
        let is_point = |(line, number): (&Block, _)| {
            (line.kind, line.number) == (Kind::Number, Some(number)) && !line.body.ends_with('?')
        };
        return (blocks[from..].iter().zip(1..).all(is_point) && !blocks[..from].last()?.is_answer())
            .then_some(from);
    }
    let from = blocks.iter().rposition(|line| line.kind != Kind::Text || !line.body.starts_with("- "))? + 1;
    let is_named = blocks[from..].iter().any(|line| line.body[2..].to_lowercase() == key.body.to_lowercase());
    (blocks.len() > from + 1 && is_named).then_some(from)
}

/// A plain list directly before a key holds the options, unless its question has others.
pub fn mark_lists(blocks: &mut [Block]) {
    let mut has_options = false;
    for at in 0..blocks.len() {
        let block = blocks[at];
        let lacks_options = matches!(block.kind, Kind::Key | Kind::Answers) && !has_options;
        let from = lacks_options.then(|| list_before(&block, &blocks[..at])).flatten();
        for line in &mut blocks[from.unwrap_or(at)..at] {
            (line.kind, line.number, line.body) = (Kind::Choice, None, line.body.trim_start_matches("- "));
        }
        let starts_anew =
            matches!(block.kind, Kind::Question | Kind::Rule) || block.level > 0 || block.body.ends_with('?');
        has_options = block.is_option() || has_options && (block.is_folded || !starts_anew);
    }
}

/// The run of options that starts at `from`, with the text and code between them.
fn run(blocks: &[Block], from: usize) -> Option<Range<usize>> {
    let (mut last, mut is_parted) = (from, false);
    for (block, at) in blocks[from + 1..].iter().zip(from + 1..) {
        let is_inside = block.indent() > blocks[last].indent();
        match (blocks[last].letter, block.letter, block.kind) {
            (_, Some(b'A' | b'a'), _) => break,
            (Some(before), Some(letter), _) if at == last + 1 || letter == before + 1 => last = at,
            (None, None, kind) if kind == blocks[last].kind && !is_parted => last = at,
            (_, _, Kind::Code | Kind::Row) => {}
            (_, _, Kind::Number) if is_inside => {}
            (_, _, Kind::Text) => is_parted |= !is_inside && (block.follows_gap || block.body.ends_with('?')),
            _ => break,
        }
    }
    let is_run = match blocks[from].letter.map(|letter| letter.to_ascii_uppercase()) {
        Some(b'A') => last > from || from == 0 || blocks[from - 1].kind != Kind::Answers,
        letter => letter.is_none_or(|letter| last > from && letter <= b'H'),
    };
    is_run.then_some(from..last + 1)
}

pub fn find(blocks: &[Block]) -> impl Iterator<Item = Range<usize>> {
    let starts = |from| (from..blocks.len()).filter(|&at| blocks[at].is_option());
    let next = move |from| starts(from).find_map(|at| run(blocks, at));
    std::iter::successors(next(0), move |run| next(run.end))
}
