//! Plain text to Markdown that shows it as typed.

use super::{Block, Span, parse};

/// Leaves text alone when Markdown would, so that converted banks stay readable.
pub fn escape(text: &str) -> String {
    let text = text.trim();
    let is_special =
        |byte: u8| b"\\`*_[<\n\r".iter().fold(false, |found, &special| found | (byte == special));
    // With no early exit, the compiler checks many bytes at a time.
    let has_special = text.bytes().fold(false, |found, byte| found | is_special(byte));
    let is_prose = text.starts_with(char::is_alphabetic) && !has_special;
    if text.is_empty() || is_prose || parse(text) == [Block::Paragraph { spans: vec![Span::plain(text)] }] {
        return text.to_owned();
    }
    text.lines().map(escape_line).collect::<Vec<_>>().join("\n")
}

fn escape_line(line: &str) -> String {
    let body = line.trim();
    // Markdown drops ordinary spaces at the start of a line, or makes a code block of them.
    let indent = line.trim_end().len() - body.len();
    let mut out = "\u{a0}".repeat(indent);
    let mut at_start = true;
    for c in body.chars() {
        if "\\`*_[]<|".contains(c) || (at_start && "#>-+=~.)".contains(c)) {
            out.push('\\');
        }
        at_start &= c.is_ascii_digit();
        out.push(c);
    }
    out
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::{parse_short, plain};
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), cases: 2000, ..Default::default() })]
        #[test]
        fn escaped_text_shows_as_typed(text in r"[a1*_`#>\-\[\]()<&;!\\|~.=+ ]{1,14}") {
            prop_assert_eq!(plain(&parse(&escape(&text))), text.trim());
            prop_assert_eq!(plain(&parse_short(&escape(&text))), text.trim());
        }
    }
}
