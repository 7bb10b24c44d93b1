//! Indents and highlights JSON exhibits. It works on tokens, so numbers and repeated keys stay as written.

use super::{Block, Line, Span, Style, plain};

/// JSON typed on one line is indented once it is longer than this.
const LONGEST_ONE_LINER: usize = 60;

pub fn highlight(language: &str, code: &str) -> Vec<Line> {
    let code = code.trim_end().replace('\t', "    ");
    let is_json =
        code.starts_with(['{', '[']) && serde_json::from_str::<serde::de::IgnoredAny>(&code).is_ok();
    let code =
        if is_json && !code.contains('\n') && code.len() > LONGEST_ONE_LINER { indent(&code) } else { code };
    let mut in_json = is_json || language == "json";
    let spans = |line: &str| {
        in_json |= language == "http" && line.starts_with('{');
        if in_json { json_spans(line) } else { vec![Span::plain(line)] }
    };
    code.lines().map(spans).collect()
}

/// The JSON in a text's exhibits: whole `json` blocks, and the bodies in `http` ones.
pub fn json_exhibits(doc: &[Block]) -> Vec<String> {
    let exhibits = |block: &Block| match block {
        Block::Code { language, .. } if language == "json" => vec![plain(std::slice::from_ref(block))],
        Block::Code { language, .. } if language == "http" => {
            json_bodies(&plain(std::slice::from_ref(block)))
        }
        _ => Vec::new(),
    };
    doc.iter().flat_map(exhibits).collect()
}

/// The bodies in a transcript, each from a brace that opens a line up to the next empty line.
pub fn json_bodies(transcript: &str) -> Vec<String> {
    let body =
        |part: &str| part.lines().skip_while(|line| !line.starts_with('{')).collect::<Vec<_>>().join("\n");
    transcript.split("\n\n").map(body).filter(|body| !body.is_empty()).collect()
}

/// Strings, runs of letters or digits, and single other characters.
fn tokens(mut rest: &str) -> impl Iterator<Item = (&str, &str)> {
    let in_word = |c: char| c.is_alphanumeric() || "+-.".contains(c);
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let length = if first == '"' {
            let mut escaped = false;
            let closes = |c: char| {
                !std::mem::replace(&mut escaped, false) && {
                    escaped = c == '\\';
                    c == '"'
                }
            };
            rest[1..].find(closes).map_or(rest.len(), |end| end + 2)
        } else if in_word(first) {
            rest.find(|c| !in_word(c)).unwrap_or(rest.len())
        } else {
            first.len_utf8()
        };
        let token;
        (token, rest) = rest.split_at(length);
        Some((token, rest))
    })
}

fn json_spans(line: &str) -> Line {
    let mut spans = Line::new();
    for (token, rest) in tokens(line) {
        let style = match token {
            _ if token.starts_with('"') && rest.trim_start().starts_with(':') => Some(Style::JsonKey),
            _ if token.starts_with('"') => Some(Style::JsonString),
            "true" | "false" | "null" => Some(Style::JsonLiteral),
            _ => token.parse::<f64>().is_ok().then_some(Style::JsonLiteral),
        };
        match spans.last_mut() {
            Some(last) if last.style == style => last.text.push_str(token),
            _ => spans.push(Span { style, ..Span::plain(token) }),
        }
    }
    spans
}

fn indent(json: &str) -> String {
    let mut out = String::new();
    let mut depth = 0usize;
    let break_line = |out: &mut String, depth: usize| out.extend(["\n", &"  ".repeat(depth.min(20))]);
    for (token, rest) in tokens(json).filter(|(token, _)| *token != " ") {
        if matches!(token, "}" | "]") && !out.ends_with(['{', '[']) {
            depth -= 1;
            break_line(&mut out, depth);
        }
        out.push_str(token);
        match token {
            "{" | "[" if !rest.trim_start().starts_with(['}', ']']) => {
                depth += 1;
                break_line(&mut out, depth);
            }
            "," => break_line(&mut out, depth),
            ":" => out.push(' '),
            _ => {}
        }
    }
    out
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::line_text;

    #[test]
    fn a_long_line_of_json_is_indented_without_changing_a_token() {
        let lines =
            highlight("", r#"{"id":1.50,"id":1e3,"text":"a \" b, {c}","none":{},"list":[true,null]}"#);
        let text: Vec<String> = lines.iter().map(|line| line_text(line)).collect();
        assert_eq!(
            text[1..5],
            [r#"  "id": 1.50,"#, r#"  "id": 1e3,"#, r#"  "text": "a \" b, {c}","#, r#"  "none": {},"#]
        );
        assert_eq!(lines[1][1], Span::styled("\"id\"", Style::JsonKey));
        assert_eq!(text.len(), 10);
    }
}
