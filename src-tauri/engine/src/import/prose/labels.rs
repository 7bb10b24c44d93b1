//! What a line is, by the label that it starts with.

use super::Block;
use regex::Regex;
use std::sync::LazyLock;

#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub enum Kind {
    #[default]
    Text,
    Code,
    Rule,
    /// Of a table.
    Row,
    Heading,
    /// "3.", which may number a question or a point in a list.
    Number,
    /// "Q3" or "Question:".
    Question,
    Letter,
    Checkbox,
    /// An option that has a number or a bullet.
    Choice,
    /// "Answer: …".
    Key,
    /// "Answer" or "Answer key" alone, or the start of a collapsed block.
    Answers,
    Explanation,
    /// Says nothing, as a comment or "Back to top".
    Furniture,
}

const FURNITURE: &str =
    r"(?i)^(?:[#*\s]*(?:options|choices)[*:\s]*|\W*back to top\W*(?:\(#.*\)\W*)?|<!--.*-->|)$";
const CHECKBOX: &str = r"^(?:[-*+]|[0-9]+[.)])?\s*\[[-xX✓ ]?\](?:(?:\s+|$)(?<body>.*)|(?<glued>[\w`].*))";
const QUESTION: &str = r"(?i)^[*_#]*(?:q|(?:new\s)?question(?:\sno[.:]*)?)(?:\s*#?(?<number>[0-9]{1,6})(?:\.(?<minor>[0-9]{1,3}))?(?:\s(?:of|/)\s[0-9]+)?[*_]*(?:\s*[.):–—-]+|\s|$)|[*_]*[:.])(?:\*\*(?:\s|$))?\s*(?<body>.*)";
const NUMBER: &str = r"^(?:\*\*)?(?<number>[0-9]{1,6})(?:\*\*)?\s?\\?(?:\.\)|[.)])(?:\*\*)?(?:(?:\s+|$)(?<body>.*)|(?<glued>[A-Z][a-z].*))";
const LETTER: &str = r"^(?:>\s*)?(?:[-*+]\s+)?(?:✅\s*|\*)??(?:\*\*)?(?i:option\s)?\(?(?<letter>[A-Za-z])(?:\*\*)?(?:(?:\s?\\?[.):]\)?|\s[-–])(?:\*\*)?(?:\s+|$)(?<body>.*)|(?:\)|\.\b)(?<glued>\S[^.].*|\S))$";
const ANSWERS: &str = r"(?i)^[^\w`]*(?:(?:correct\s+|show\s+)?answers?|answer\(s\)|solutions?|key)(?:\s*(?:key|sheet)s?)?(?:\s+(?:and|&|with)\s+\w+)?[*_:\s]*$";
const KEY: &str = r"(?i)^[^\w`]*(?:<(?:b|strong)>)?(?:the\s+|also\s+)?(?:(?:correct|right|suggested)\s+(?:answers?|answer\(s\)|options?|choices?)|answers?|answer\(s\)|answer\skey|ans\.?|key|correct|solution)[*_]*\s*(?::|\.\s|\s(?:is|are)(?::|\s)|\s[-–—=]\s)[*_]{0,2}\s*(?<body>.*)";
const EXPLANATION: &str = r"(?i)^[^\w`]*(?:explanation|rationale|feedback)[*_]*\s*(?::[*_]*\s*(?<body>.*))?$";

/// The first that fits a line tells its kind.
const LABELS: [(Kind, &str); 10] = [
    (Kind::Furniture, FURNITURE),
    (Kind::Rule, r"^(?:[-=*_] ?){3,}$"),
    (Kind::Checkbox, CHECKBOX),
    (Kind::Question, QUESTION),
    (Kind::Number, NUMBER),
    (Kind::Letter, LETTER),
    (Kind::Answers, ANSWERS),
    (Kind::Key, KEY),
    (Kind::Explanation, EXPLANATION),
    (Kind::Row, r"^(?<body>\|.*)"),
];

pub fn classify(line: &str) -> Block<'_> {
    static PATTERNS: LazyLock<[(Kind, Regex); LABELS.len()]> =
        LazyLock::new(|| LABELS.map(|(kind, source)| (kind, crate::text::pattern(source))));
    let label = PATTERNS.iter().find_map(|(kind, pattern)| Some((*kind, pattern.captures(line)?)));
    let Some((kind, found)) = label else { return Block::new(Kind::Text, line, 0) };
    let part = |name| found.name(name).map(|part| part.as_str());
    let digits = |name| part(name)?.parse::<u32>().ok();
    // "1.2" is kept apart from "1" and "2".
    let number = digits("number").map(|major| digits("minor").map_or(major, |minor| major * 1000 + minor));
    let letter = part("letter").and_then(|letter| letter.bytes().next());
    let body = part("body").or(part("glued")).unwrap_or_default();
    let kind = if kind == Kind::Key && body.is_empty() { Kind::Answers } else { kind };
    Block { body, number, letter, ..Block::new(kind, line, 0) }
}
