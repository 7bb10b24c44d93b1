//! An item's options, with the ticks, crosses and bold that mark them taken off.

use super::{Block, Kind, blocks::joined};
use crate::import::{limits, pattern};

pattern!(
    MARK,
    r"(?i)^(?<before>(?:[^`]|`[^`]*`)*?)[*_]*(?:(?<tick>[✅✔✓☑]\u{fe0f}?(?:\s*\**correct(?: answer)?\**$)?|[(\[](?:correct|right)(?: answer)?[)\]]|(?:<-+|←|\s[-–—])\s*\**correct(?: answer)?\**$)|[❌✗✘]|[(\[](?:incorrect|wrong)[)\]])(?:[*_]+$)?(?<after>.*)"
);
pattern!(TICKED_LABEL, r"\[[xX✓]\]|✅|^\s*\*[A-Za-z]");

pub struct Marked {
    pub text: String,
    /// What follows a tick or a cross.
    pub reason: String,
    pub is_ticked: bool,
    pub is_bold: bool,
}

fn mark(option: &Block) -> Marked {
    let (label, body) = option.text.split_at(option.text.len() - option.body.len());
    // A backslash at the end is Markdown's line break, except in a path.
    let is_text = |rest: &&str| !rest.ends_with(':') && !rest.contains('\\') && !rest.is_empty();
    let body = body.strip_suffix('\\').filter(is_text).unwrap_or(body);
    let found = MARK.captures(body);
    let part =
        |name| found.as_ref().and_then(|found| found.name(name)).map_or("", |part| part.as_str().trim());
    let (text, reason) = match (part("before"), part("after")) {
        ("", "") => (body.trim(), ""),
        ("", after) => (after, ""),
        parts => parts,
    };
    // Bold may open in the label, and close after the mark.
    let unpaired = label.matches("**").count() == 1;
    let inner = if unpaired { Some(text) } else { text.strip_prefix("**") };
    let inner = inner.and_then(|inner| inner.strip_suffix("**").or(found.as_ref().map(|_| inner)));
    let inner = inner.filter(|inner| !inner.is_empty() && !inner.contains("**"));
    Marked {
        text: inner.map_or_else(|| text.replacen("**", "", unpaired.into()), str::to_owned),
        reason: reason.trim_start_matches([' ', '-', '–', '—', ':']).to_owned(),
        is_ticked: TICKED_LABEL.is_match(label) || text != body && !part("tick").is_empty(),
        is_bold: inner.is_some(),
    }
}

pub fn is_ticked(run: &[Block]) -> bool {
    run.iter().take(limits::MAX_COLUMNS).any(|block| block.is_option() && mark(block).is_ticked)
}

/// How many blocks of the tail go on with the last option, which may hold whatever the others hold.
pub fn overhang(options: &[Block], tail: &[Block]) -> usize {
    let Some(last) = options.last() else { return 0 };
    let has = |kind, gap| options.iter().any(|other| (other.kind, other.follows_gap) == (kind, gap));
    let (has_code, has_lists) = (has(Kind::Code, true), options.iter().any(|other| other.number.is_some()));
    let key_follows =
        tail.iter().find(|block| block.kind != Kind::Text || block.follows_gap).is_some_and(Block::is_answer);
    let (is_label, wraps) = (last.body.len() < 4, key_follows || has(Kind::Text, false));
    let has_paragraphs = is_label && has(Kind::Text, true);
    let goes_on = |block: &&Block| match block.kind {
        Kind::Code => has_code || is_label || !block.follows_gap,
        Kind::Number => has_lists,
        Kind::Text if block.follows_gap => has_paragraphs,
        Kind::Text => {
            block.indent() > last.indent() || last.body.is_empty() || wraps && !block.body.contains(':')
        }
        _ => false,
    };
    tail.iter().take_while(goes_on).count()
}

pub fn read(blocks: &[Block]) -> Vec<Marked> {
    let option = |blocks: &[Block]| {
        let (mut marked, more) = (mark(&blocks[0]), joined(&blocks[1..], |_| None));
        // "- [ ] A" above a code block, or "- [ ] :" above anything, is only a label.
        let label = marked.text.trim_matches(['`', '.', ':']).len();
        if !more.is_empty() && label <= usize::from(more.starts_with("```")) {
            marked.text.clear();
        }
        let is_wrapped = blocks.get(1).is_some_and(|next| next.kind == Kind::Text && !next.follows_gap);
        marked.text = [marked.text, more].join(if is_wrapped { " " } else { "\n" }).trim().to_owned();
        marked
    };
    blocks.chunk_by(|_, next| !next.is_option()).map(option).collect()
}
