//! Each stage alone. Whole files are in `tests/fixtures/dialects`.

use super::{Block, Kind, blocks, items, labels::classify, statement};
use crate::bank::Question;

fn blocks(text: &str) -> Vec<Block<'_>> {
    blocks::read(text, 0, true).unwrap()
}

#[test]
fn a_label_tells_what_a_line_is() {
    for (line, kind, number, body) in [
        ("**Question 12:** Why?", Kind::Question, Some(12), "Why?"),
        ("3.) Why?", Kind::Number, Some(3), "Why?"),
        ("- (b) stdio", Kind::Letter, None, "stdio"),
        ("* [X] stdio", Kind::Checkbox, None, "stdio"),
        ("> **Correct answer:** B", Kind::Key, None, "B"),
        ("**Answer key**", Kind::Answers, None, ""),
        ("2.0 is the version", Kind::Text, None, "2.0 is the version"),
        ("e.g. a proxy", Kind::Text, None, "e.g. a proxy"),
        ("Incorrect answers: A", Kind::Text, None, "Incorrect answers: A"),
    ] {
        let block = classify(line);
        assert_eq!((block.kind, block.number, block.body), (kind, number, body), "{line}");
    }
}

#[test]
fn code_and_comments_hold_no_labels() {
    let text = "## Title\n````md\n```\nA. code\n```\n````\n<!--\nA. comment\n-->\n<details>B</details>\n```\nA. never closed\n";
    let found: Vec<_> = blocks(text).iter().map(|block| (block.line, block.kind, block.is_folded)).collect();
    let expected = [
        (1, Kind::Heading, false),
        (2, Kind::Code, false),
        (10, Kind::Answers, false),
        (10, Kind::Text, true),
        (11, Kind::Text, false),
        (12, Kind::Letter, false),
    ];
    assert_eq!(found, expected);
}

#[test]
fn lists_stay_with_their_item() {
    let blocks = blocks(
        "1. First?\nA. x\nB. y\nAnswer: A\n1. why\n2. why\n\n2. Order:\n1. one\n2. two\n3. three\nA. x\nB. y\n",
    );
    let quiz = items::read(&blocks).unwrap();
    let sizes: Vec<_> = quiz
        .items
        .iter()
        .map(|item| (item.marker.line, item.prompt.len(), item.options.len(), item.tail.len()))
        .collect();
    assert_eq!(sizes, [(1, 1, 2, 3), (8, 4, 2, 0)]);
}

#[test]
fn a_key_is_read_whole_or_not_at_all() {
    let texts = ["Tools", "Roots", "Prompts", "Sampling"].map(String::from);
    for (text, wants_several, expected) in [
        ("Answer: A, B and D", false, Some("ABD")),
        ("Answer: a/c", false, Some("AC")),
        ("Answer: B + D", false, Some("BD")),
        ("Answer: B D", false, Some("BD")),
        ("Answer: B–D", false, Some("BCD")),
        ("Answer: A to C.", false, Some("ABC")),
        ("Answer: Both A and C", false, Some("AC")),
        ("Answer: **A) Tools** and **C) Prompts**, as listed", false, Some("AC")),
        ("Answer: A (Tools), C (Prompts)", false, Some("AC")),
        ("Answer: B\nD", false, Some("BD")),
        ("Answer: A,\nC", false, Some("AC")),
        ("Answer: A and\nC", false, Some("AC")),
        ("Answer: A\nand C", false, Some("AC")),
        ("Correct answers:\n\n- Roots\n\n- Sampling", false, Some("BD")),
        ("Answer:\nA - it acts\nC - it guides", true, Some("AC")),
        ("Answer:\nA - wrong\nB - correct\nC - wrong\nD - correct", true, Some("BD")),
        ("Answer: B\n- A: acts\n- C: guides\n- D: asks", false, Some("B")),
        ("Answer: B\nA is wrong.", false, Some("B")),
        ("Answer: B - A client lists them", false, Some("B")),
        ("Answer:\nA - it acts\nC - it guides", false, None),
        ("Answer:\nA - acts\nB - lists\nC - guides\nD - asks", true, None),
        ("Answers:\nA - it acts\n\nC - it guides", false, None),
        ("Answer: A-B-D", false, None),
        ("Answer: A - it is one, and so is C.", false, None),
        ("Answer: A or C", false, None),
        ("Answer: A; C is also correct", false, None),
        ("Answer: A, because it acts, and C, because it guides", false, None),
        ("Answer: A. It acts. C. It guides.", false, None),
        ("Answer: C++ has them", false, None),
        ("Answer: A) Roots", false, None),
    ] {
        let prompt = if wants_several { "Select all that apply." } else { "Which?" }.to_owned();
        let mut question = Question { prompt, options: texts.to_vec(), ..Question::default() };
        let keys = statement::read(&blocks(text), false, &mut question).unwrap_or_default();
        let letters = keys.concat().replace(['#', ','], "");
        assert_eq!(Some(letters.as_str()).filter(|key| !key.is_empty()), expected, "{text}");
    }
}
