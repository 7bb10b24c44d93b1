//! Stage three: one item's blocks become its prompt, options, key and explanation.

use super::{Block, Item, Kind, blocks::joined, options, statement};
use crate::bank::{check::Fault, letter_list, letter_position};
use crate::import::{Draft, html, keys, parts, pattern};

pattern!(TAG, r#"^\s*(?:<span[^>]*>(?<span>[^<]{1,60})</span>\s*|\[(?<bracket>[\w &-]{2,60})\]\s*(?:\n|$))"#);
pattern!(
    CHORES,
    r"(?i)^\W*(?:\w+ ){0,2}(?:to[- ]?dos?|check ?list|tasks|roadmap|progress|next steps)(?: \w+)?[^\w?]*$"
);
pattern!(ASKS, r"(?i)[?？…]|__|\.\.\.|\b(?:which|what|select|choose|pick|true)\b|\b(?:is|are):?$");

/// Whether it has checkboxes, and something shows that they are options rather than things to do.
pub fn asks(item: &Item) -> bool {
    let is_marker = |it: &Block| it.kind == Kind::Question || it.kind == Kind::Number && it.level == 0;
    let asks = |block: &Block| is_marker(block) || ASKS.is_match(block.body);
    item.options.first().is_some_and(|first| first.kind == Kind::Checkbox)
        && (item.tail.iter().any(Block::is_answer) || item.prompt.iter().any(asks))
}

/// Bold that a label opened, or that covers the whole line, is layout.
fn unbolded(body: &str) -> String {
    let marks = body.matches("**").count();
    let is_whole = marks == 2 && body.starts_with("**") && body.ends_with("**");
    if is_whole || marks == 1 && !body.contains('`') { body.replace("**", "") } else { body.to_owned() }
}

/// The prompt, and the topic that a tag before it names.
fn prompt(item: &Item) -> (String, Option<String>) {
    let own = joined(&item.prompt, |at| {
        let block = &item.prompt[at];
        let is_label = matches!(block.kind, Kind::Question | Kind::Heading | Kind::Answers | Kind::Rule);
        (is_label || at == 0 && item.marker.kind != Kind::Text).then(|| unbolded(block.body))
    });
    let tag = TAG.captures(&own).filter(|tag| !keys::wants_several(&tag[0]));
    let topic = tag.as_ref().and_then(|tag| tag.name("span").or(tag.name("bracket"))).map(|tag| tag.as_str());
    let own = own[tag.as_ref().map_or(0, |tag| tag[0].len())..].trim();
    let prompt = format!("{}\n\n{own}", item.scenario);
    (prompt.trim().to_owned(), topic.or(item.topic).map(str::to_owned))
}

fn fault(item: &Item, prompt: &str, is_quiz: bool) -> Option<Fault> {
    let letters: Vec<char> = item.options.iter().filter_map(|block| block.letter).map(char::from).collect();
    let has_checkboxes = item.options.first().is_some_and(|first| first.kind == Kind::Checkbox);
    if has_checkboxes && (!is_quiz || CHORES.is_match(prompt)) {
        Some(("checklist", "it is a checklist, not a question".to_owned()))
    } else if item.is_unclear {
        let why = "it is unclear where its question begins; number the questions, or put --- before each";
        Some(("unclear-start", why.to_owned()))
    } else {
        let is_disordered = letters.iter().zip(0..).any(|(&letter, at)| letter_position(letter) != Some(at));
        is_disordered
            .then(|| ("option-letters", format!("its options are lettered {}", letter_list(&letters))))
    }
}

/// `is_quiz` tells that some item of the file [`asks`].
pub fn read(item: &Item, is_quiz: bool, is_markdown: bool) -> Draft {
    let mut draft = Draft { place: format!("line {}", item.marker.line), ..Draft::default() };
    if draft.has_too_many(item.options.iter().filter(|block| block.is_option()).count()) {
        return draft;
    }
    let (more, tail) = item.tail.split_at(options::overhang(&item.options, &item.tail));
    let (options, question) = (options::read(&[&item.options, more].concat()), &mut draft.question);
    (question.prompt, question.domain) = prompt(item);
    question.options = options.iter().map(|option| option.text.clone()).collect();
    parts::strip_letters(&mut question.options);
    question.correct = (0..options.len()).filter(|&at| options[at].is_ticked).collect();
    if options.iter().any(|option| !option.reason.is_empty()) {
        question.reasons = options.iter().map(|option| option.reason.clone()).collect();
    }
    let kind = item.options.first().map(|first| first.kind);
    match statement::read(tail, kind == Some(Kind::Choice), question) {
        Ok(keys) => draft.written_keys = keys,
        Err(why) => draft.fault = Some(keys::doubt(why)),
    }
    let bold: Vec<_> = (0..options.len()).filter(|&at| options[at].is_bold).collect();
    if question.correct.is_empty() && draft.written_keys.is_empty() && bold.len() < options.len() {
        question.correct = bold;
    }
    let fault = fault(item, &question.prompt, is_quiz).or(draft.fault);
    let markdown = if is_markdown { html::in_markdown } else { crate::text::escape };
    let texts = question.options.iter_mut().chain(&mut question.reasons).chain(&mut question.explanation);
    texts.chain([&mut question.prompt]).for_each(|text| *text = markdown(text));
    question.explanation.take_if(|text| text.is_empty());
    Draft { fault, has_gaps: kind == Some(Kind::Checkbox), ..draft }
}
