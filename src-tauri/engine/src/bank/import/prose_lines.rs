//! Tells what one line of a Markdown or plain-text quiz is.

use crate::bank::letter_position;
use regex::Regex;
use std::sync::LazyLock;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind<'a> {
    Blank,
    /// A rule, or a `<details>` or `<summary>` line with nothing else on it.
    Furniture,
    Heading(&'a str),
    Numbered {
        number: usize,
        text: &'a str,
        is_heading: bool,
    },
    Checkbox {
        ticked: bool,
        text: &'a str,
    },
    Lettered {
        position: usize,
        text: &'a str,
    },
    Key(&'a str),
    Explanation(&'a str),
    KeyListTitle,
    Text,
}

macro_rules! pattern {
    ($name:ident, $source:expr) => {
        static $name: LazyLock<Regex> =
            LazyLock::new(|| Regex::new($source).expect("the pattern is a constant"));
    };
}

pattern!(DETAILS, r"(?i)</?details[^>]*>|<summary[^>]*>.*?</summary>|</?summary[^>]*>");
pattern!(CHECKBOX, r"^(?:[-*+]|[0-9]+[.)])\s*\[([ xX✓]?)\](?:\s+(.*))?$");
pattern!(LETTERED, r"^(?:[-*+]\s+)?(?:\*\*)?\(?([A-Za-z])(?:\*\*)?\s?[.):](?:\*\*)?(?:\s+(.*))?$");
pattern!(
    NUMBERED,
    r"(?i)^(#+\s*)?(?:\*\*)?(?:(?:q|question)\s*#?([0-9]{1,6})(?:\*\*)?(?:\s*[.):–-]|\s|$)|([0-9]{1,6})\\?[.)](?:\*\*)?(?:\s|$))(?:\*\*)?\s*(.*)$"
);
pattern!(
    KEY,
    r"(?i)^[-*_>#✅\s]*(?:the\s+)?(?:(?:correct|right)\s+)?(?:answers?|answer\(s\)|ans|key|correct|solution|option)[*_]*\s*(?:[:=]|\s(?:is|are):?\s|\s[-–]\s)[*_\s]*(.*)$"
);
pattern!(EXPLANATION, r"(?i)^[-*_>#\s]*(?:explanation|rationale|feedback)[*_]*\s*(?::[*_]*\s*(.*))?$");
pattern!(
    KEY_LIST_TITLE,
    r"(?i)^[#*_\s]*(?:answer\s*(?:key|sheet)s?|answers(?:\s+(?:and|&)\s+explanations)?|solutions|key)[*_:\s]*$"
);
pattern!(
    LEADING_LETTERS,
    r"^[*_(]*((?:[A-Z]\b[*_]*\s*(?:,|&|/|and\b)\s*[*_]*)*[A-Z]|[A-H]{2,5})(?:[*_]*\s*$|[*_]*[.):][*_]*(?:\s+|$)|[*_]+\s+|\s+[-–—]\s+|\s+\()"
);
pattern!(
    KEY_PAIR,
    r"(?i)(?:^|[\s|,;*(])(?:q|question\s*)?([0-9]{1,6})[*\s]*[.):|=–-]?[*\s]*\(?((?:[a-z]\s*(?:,|&|/|and\b)\s*)*[a-z]|(?-i:[A-H]{2,5}))\b"
);

pub fn without_details(line: &str) -> std::borrow::Cow<'_, str> {
    if line.contains('<') && !line.contains('`') { DETAILS.replace_all(line, "") } else { line.into() }
}

pub fn classify(line: &str) -> Kind<'_> {
    let line = line.trim();
    let group = |found: &regex::Captures<'_>, at| found.get(at).map_or("", |part| line[part.range()].trim());
    if line.is_empty() {
        Kind::Blank
    } else if line.len() > 2 && line.bytes().all(|byte| b"-=*_".contains(&byte)) {
        Kind::Furniture
    } else if let Some(found) = CHECKBOX.captures(line) {
        Kind::Checkbox { ticked: !group(&found, 1).is_empty(), text: group(&found, 2) }
    } else if let Some(found) = LETTERED.captures(line) {
        Kind::Lettered {
            position: found[1].chars().next().and_then(letter_position).unwrap_or(0),
            text: group(&found, 2),
        }
    } else if KEY_LIST_TITLE.is_match(line) {
        Kind::KeyListTitle
    } else if let Some(found) = KEY.captures(line) {
        Kind::Key(group(&found, 1))
    } else if let Some(found) = EXPLANATION.captures(line) {
        Kind::Explanation(group(&found, 1))
    } else if let Some(found) = NUMBERED.captures(line) {
        let number =
            found.get(2).or(found.get(3)).and_then(|number| number.as_str().parse().ok()).unwrap_or(0);
        let text = group(&found, 4);
        let text = if text.matches("**").count() == 1 { text.trim_end_matches("**") } else { text };
        Kind::Numbered { number, text, is_heading: found.get(1).is_some() || found.get(2).is_some() }
    } else if let Some(title) =
        line.strip_prefix('#').map(|rest| rest.trim_start_matches('#')).filter(|rest| rest.starts_with(' '))
    {
        Kind::Heading(title.trim())
    } else {
        Kind::Text
    }
}

/// Splits "**B, D** - because" into the letters and what follows them.
pub fn leading_letters(text: &str) -> Option<(&str, &str)> {
    let found = LEADING_LETTERS.captures(text)?;
    let end = found.get_match().end() - usize::from(found[0].ends_with('('));
    Some((found.get(1)?.as_str(), text[end..].trim()))
}

/// The entries on a line of a key list: "1. B because…", "1-B 2-C" or a table row.
pub fn key_pairs(line: &str) -> Vec<(usize, &str, &str)> {
    if let Kind::Numbered { number, text, .. } = classify(line) {
        let text = if let Kind::Key(key) = classify(text) { key } else { text };
        let is_another_entry = |rest: &str| KEY_PAIR.find(rest).is_some_and(|found| found.start() == 0);
        if let Some((key, rest)) = leading_letters(text).filter(|(_, rest)| !is_another_entry(rest)) {
            return vec![(number, key, rest)];
        }
    }
    // Outside a table, a line counts only if it holds entries and nothing else.
    let is_table = line.trim_start().starts_with('|');
    if !is_table && KEY_PAIR.replace_all(line, "").contains(char::is_alphanumeric) {
        return Vec::new();
    }
    let fills_cell = |found: &regex::Captures| {
        !is_table || line[found.get_match().end()..].trim_start_matches(['*', ' ', ')']).starts_with('|')
    };
    KEY_PAIR
        .captures_iter(line)
        .filter(fills_cell)
        .filter_map(|found| Some((found[1].parse().ok()?, found.get(2)?.as_str(), "")))
        .collect()
}
