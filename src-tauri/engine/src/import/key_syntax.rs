//! How a key names options, in a cell, a field or a line of text: "B) Paris", "A and C", "A through C".

use super::pattern;
use crate::bank::{MAX_OPTIONS, letter_position};

pattern!(DRESSING, r"(?i)\*\*|</?(?:b|strong|em|i|p)>|[✅✔✓👉\u{fe0f}]|^[-*+>\s]+\s");
pattern!(
    LABEL,
    r"^(?i:both\s+|options?\s+)?[(\[`*_]*([A-Za-z]|[0-9]{1,2})[`*_]*(?:\s*$|[.):\]]+(?:\s+|$)|(\s*[,;&+/|(—]|\s*[-–](?:\s|[A-Za-z]\b)|\)|\s+(?:and|or|to|through|because|since|is|are|Explanation)\b|(?: [A-H])+$))"
);
pattern!(JOINER, r"^[.)\s]*(?:,\s*and\b|[,;&+/|]|and\b)?\s*");
pattern!(RANGE, r"^\s*(?:[-–]|to\b|through\b)\s*([A-Za-z])(?:\s*$|[.,;:)\]]|\s*[&+/|]|\s+and\b)");
pattern!(RUN_TOGETHER, r"^[A-H]{2,5}(?:\s*$|\s*[-–—.:]\s)");

pub fn undressed(text: &str) -> String {
    DRESSING.replace_all(text.trim(), "").trim().to_owned()
}

fn bare(text: &str) -> String {
    undressed(text).replace('`', "").trim_end_matches('.').to_lowercase()
}

pub fn has_letter(text: &str) -> bool {
    let text = undressed(text);
    let position = LABEL.captures(&text).and_then(|found| position(&found[1]));
    position.is_some_and(|at| at < 8) || RUN_TOGETHER.is_match(&text)
}

fn position(letter: &str) -> Option<usize> {
    letter.parse().ok().and_then(letter_position)
}

/// What a key can name.
pub struct Options {
    texts: Vec<String>,
    pub are_numbered: bool,
}

impl Options {
    pub fn new(texts: &[String], are_numbered: bool) -> Self {
        Self { texts: texts.iter().map(|text| bare(text)).collect(), are_numbered }
    }

    pub fn count(&self) -> usize {
        self.texts.len()
    }

    /// The only option that has this text.
    pub fn named(&self, text: &str) -> Option<usize> {
        let text = bare(text);
        let mut same = (0..self.texts.len()).filter(|&at| !text.is_empty() && self.texts[at] == text);
        same.next().filter(|_| same.next().is_none())
    }

    /// The option whose label starts the text, and what follows the label and the option's own text.
    fn label<'t>(&self, text: &'t str) -> Option<(usize, &'t str)> {
        let found = LABEL.captures(text)?;
        let position = match found[1].parse::<usize>() {
            Ok(number) => number.checked_sub(1).filter(|_| self.are_numbered)?,
            Err(_) => position(&found[1])?,
        };
        let rest = &text[found.get(2).map_or(found.get_match().end(), |joiner| joiner.start())..];
        let quoted = rest.trim_start_matches([' ', '-', '–', '—', '(', ')']);
        let own = self.texts.get(position).filter(|own| !own.is_empty()).and_then(|own| {
            let ends = quoted.char_indices().map(|(at, c)| at + c.len_utf8()).skip(own.chars().count() - 1);
            let ends_word = |&end: &usize| !quoted[end..].starts_with(char::is_alphanumeric);
            ends.take(12).filter(ends_word).filter(|&end| bare(&quoted[..end]) == *own).last()
        });
        Some((position, own.map_or(rest, |end| quoted[end..].trim_start_matches(')'))))
    }

    /// The options that a run of labels and ranges names, and what follows it.
    pub fn labels<'t>(&self, text: &'t str) -> Option<(Vec<usize>, &'t str)> {
        // Before its option's own text, a letter needs no usual label: "B Paris", "B.Paris".
        let (first, words) =
            text.trim_start_matches('(').split_once([' ', ')', '.', ':', '-', '–']).unwrap_or_default();
        if let Some(at) = position(first).filter(|&at| self.named(words.trim_start_matches(')')) == Some(at))
        {
            return Some((vec![at], ""));
        }
        if let Some(run) = RUN_TOGETHER.find(text) {
            return Some((run.as_str().chars().filter_map(letter_position).collect(), &text[run.end()..]));
        }
        let (mut positions, mut rest, mut next) = (Vec::new(), "", Some(self.label(text)?));
        while let Some((first, after)) = next.filter(|_| positions.len() < MAX_OPTIONS) {
            let range = RANGE.captures(after).filter(|_| !after.ends_with('-')).and_then(|to| to.get(1));
            let range = range.and_then(|last| Some((position(last.as_str())?, last.end())));
            let (last, length) = range.filter(|(last, _)| *last > first).unwrap_or((first, 0));
            positions.extend(first..=last);
            rest = &after[length..];
            next = self.label(&rest[JOINER.find(rest).map_or(0, |joiner| joiner.end())..]);
            next.take_if(|(at, after)| *at >= self.texts.len() || after.trim_start().starts_with("is "));
        }
        Some((positions, rest))
    }
}
