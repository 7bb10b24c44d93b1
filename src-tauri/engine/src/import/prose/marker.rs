//! Which blocks start a question, among those between two runs of options. An empty block stands for a
//! marker that is not there.

use super::{Block, Kind, runs};
use crate::import::{key_syntax::has_letter, pattern};

pattern!(QUIZ, r"(?i)^(?:\w+ )?(?:quiz|questions|exercises)$");

/// Whether it only sets a section apart: a rule, or a heading that asks nothing.
pub fn is_title(block: &Block) -> bool {
    let is_sentence = block.body.ends_with([':', '.']) || block.body.split(' ').nth(7).is_some();
    block.is_border() && !is_sentence && !block.body.contains('?')
}

fn is_like(one: &Block, other: &Block) -> bool {
    (one.kind, one.level, one.number.is_some()) == (other.kind, other.level, other.number.is_some())
}

fn follows(first: &Block, second: &Block) -> bool {
    first.number.is_some_and(|first| second.number == Some(first + 1))
}

/// The last block that passes the test, and those after it, which are all if none passes.
fn last<'a>(blocks: &'a [Block], is: impl Fn(&Block) -> bool) -> (Option<&'a Block<'a>>, &'a [Block<'a>]) {
    blocks.iter().rposition(is).map_or((None, blocks), |at| (Some(&blocks[at]), &blocks[at + 1..]))
}

/// The plain number that is no point of a list in the prompt or the explanation.
fn plain<'a>(blocks: &'a [Block], fits: impl Fn(&Block) -> bool) -> Option<&'a Block<'a>> {
    let numbers = blocks.iter().filter(|block| block.kind == Kind::Number && block.level == 0);
    let margin = numbers.clone().map(Block::indent).min()?;
    let numbers: Vec<_> = numbers.filter(|block| block.indent() < margin + 2).collect();
    let mut lists = numbers.chunk_by(|a, b| follows(a, b));
    let alone = lists.clone().rfind(|list| list.len() == 1 || list[0].number != Some(1));
    alone.or_else(|| lists.find(|list| fits(list[list.len() - 1])))?.last().copied()
}

/// "Q3" or "## 3.", unless a new section has begun since.
fn strong<'a>(gap: &'a [Block], previous: &Block, has_number_below: bool) -> Option<&'a Block<'a>> {
    let (Some(marker), below) = last(gap, |it| it.number.is_some() && it.is_set_off()) else { return None };
    let outranks = |later: &Block| later.kind == Kind::Heading && later.level <= marker.level.max(1);
    // A lesson's "## 3. Quiz" is the title of the questions below it.
    let has_questions = has_number_below || QUIZ.is_match(marker.body);
    let is_lesson = marker.kind == Kind::Number && is_title(marker) && has_questions;
    let is_next = previous.is_set_off() && follows(previous, marker);
    (is_next || !is_lesson && !below.iter().skip(1).any(outranks)).then_some(marker)
}

/// `previous` is the marker of the question before, and `next` the first number after the options.
pub fn find<'a>(gap: &'a [Block], previous: &Block, next: &Block) -> Option<&'a Block<'a>> {
    let is_label = |block: &Block| block.kind == Kind::Question && block.number.is_none();
    let label_line = last(gap, is_label).0.map_or(0, |label| label.line);
    let ends_item = |it: &Block| it.line < label_line && (it.is_answer() || it.kind == Kind::Rule);
    let (_, gap) = last(gap, |block| block.is_lettered_key() || ends_item(block));
    let (border, section) = last(gap, |block| block.is_border());
    let label = last(gap, |block| block.is_set_off()).0.filter(|block| is_label(block));
    let heading = border.filter(|border| border.kind == Kind::Heading);
    let has_text = section.iter().any(|block| block.kind == Kind::Text);

    let fits = |block: &Block| follows(previous, block) || follows(block, next);
    let lead_in = section.iter().take_while(|block| block.kind != Kind::Number).last().or(border);
    let is_quiz_title = |it: &Block| is_title(it) && (it.number.is_none() || QUIZ.is_match(it.body));
    let starts_file = previous.kind == Kind::Text && lead_in.is_none_or(is_quiz_title);
    let number = plain(section, |block| starts_file || fits(block));
    // Below "Question:", or among questions with headings, a plain number is likely a point of a list.
    let is_new_style = border.is_none() && previous.is_set_off() && previous.number.is_some();
    let is_point = |block: &Block| is_new_style || label.is_some_and(|label| label.line < block.line);
    strong(gap, previous, number.is_some())
        .or(label.or(heading).filter(|marker| is_like(marker, previous)))
        .or(number.filter(|number| fits(number) || !is_point(number)))
        .or(plain(gap, fits).filter(|number| follows(previous, number)))
        .or(label)
        .or(heading.filter(|heading| !is_title(heading) || !has_text))
}

/// Where the first question's heading is, if it is a marker because the like headings after it are.
pub fn first_heading(blocks: &[Block]) -> Option<usize> {
    let mut gaps =
        runs::find(blocks).scan(0, |from, run| Some(&blocks[std::mem::replace(from, run.end)..run.start]));
    let heading = |gap| last(gap, |block| block.is_border()).0.filter(|border| border.level > 0);
    let marker = |gap| find(gap, &Block::default(), &Block::default());
    let opening = gaps.next()?;
    let first = heading(opening)?;
    let has_own = marker(opening).is_some_and(|own| own.is_set_off() || own.number == Some(1));
    let mut alike = gaps.take_while(|gap| heading(gap).is_some_and(|later| is_like(later, first)));
    let is_marker = !has_own && alike.any(|gap| marker(gap).is_some_and(|later| is_like(later, first)));
    blocks.element_offset(first).filter(|_| is_marker)
}

/// Whether a block starts a question that has no options. The markers are those of the questions around it.
pub fn is_essay(blocks: &[Block], at: usize, previous: &Block, next: &Block) -> bool {
    let block = &blocks[at];
    if block.kind != Kind::Number {
        let is_peer = is_like(block, if next.kind == Kind::Text { previous } else { next });
        return block.kind == Kind::Question
            || block.kind == Kind::Heading && is_peer && block.body.contains('?');
    }
    let (before, number, after) = (previous.number, block.number, next.number);
    let is_peer = [previous, next].iter().any(|peer| peer.level == block.level && peer.number.is_some());
    let (point, _) = last(&blocks[..at], |point| point.number.is_some());
    let comes_next = follows(previous, block) && !point.is_some_and(|point| follows(point, block));
    let comes_before = number < after && (before < number || before >= after);
    let own = blocks[at + 1..].iter().take(9).take_while(|own| own.kind == Kind::Text || own.is_answer());
    let has_key = block.body.contains(['?', ':']) && own.into_iter().any(|own| own.kind == Kind::Key);
    is_peer && (comes_before || comes_next && number != after) || has_key
}

/// Whether explanations come without a label. The last item shows it, since no prompt can follow it.
pub fn explains(blocks: &[Block]) -> bool {
    let mut tail = last(blocks, |block| block.is_option()).1.iter().take_while(|block| !block.is_border());
    tail.any(|block| block.kind == Kind::Text && !block.is_folded && !has_letter(block.text))
}

/// Where a prompt without a marker begins, and whether that is in doubt.
pub fn unmarked(gap: &[Block], explains: bool) -> (usize, bool) {
    let (end, rest) = last(gap, |block| block.is_answer() || block.is_folded || block.is_border());
    let is_key = |block: &&Block| end.is_some_and(Block::is_answer) && has_letter(block.text);
    let from = gap.len() - rest.len() + rest.iter().take_while(is_key).count();
    // How many paragraphs of explanation may stand before the prompt without leaving it unclear.
    let explained = match gap[..from].last() {
        Some(end) if end.is_folded || end.is_border() => return (from, false),
        Some(end) if matches!(end.kind, Kind::Explanation | Kind::Answers) => end.body.is_empty().into(),
        end if explains || end.is_some_and(|end| end.body.len() > 20) => 1,
        _ => return (from, false),
    };
    let has_gaps = gap[from..].iter().any(|block| block.follows_gap);
    let starts_paragraph = |&at: &usize| {
        let is_led_into = at > from && (gap[at - 1].kind == Kind::Code || gap[at - 1].body.ends_with(':'));
        let is_prose = gap[at].kind == Kind::Text && !gap[at].body.starts_with("- ");
        is_prose && (gap[at].follows_gap || !has_gaps) && !is_led_into
    };
    let paragraphs: Vec<usize> = (from..gap.len()).filter(starts_paragraph).collect();
    (paragraphs.last().copied().unwrap_or(from), paragraphs.len() > explained + 1)
}
