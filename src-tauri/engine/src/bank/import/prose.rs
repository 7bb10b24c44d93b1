//! Markdown and plain text: a prompt, options with checkboxes or letters, and a key nearby or at the end.

use super::{
    Draft, Drafts, MAX_QUESTIONS, html,
    prose_lines::{self as lines, Kind},
    too_many,
};
use crate::{Result, bank::Question, text};
use std::collections::HashMap;

#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    Markdown,
    Plain,
}

#[derive(Default)]
struct Item {
    line: usize,
    number: Option<usize>,
    /// Its prompt began with "### 3." or "Q3", so a plain "1." below is a list inside it.
    is_headed: bool,
    topic: Option<String>,
    prompt: Vec<String>,
    options: Vec<String>,
    ticks: Option<Vec<usize>>,
    keys: Vec<String>,
    /// What follows the options: an explanation, or the prompt of a next question that has no number.
    after: Vec<(usize, String)>,
    is_translated: bool,
}

#[derive(Default)]
struct Reader {
    items: Vec<Item>,
    current: Item,
    title: Option<String>,
    topic: Option<String>,
    in_details: bool,
    in_key_list: bool,
    /// Where the items that the next key list speaks of begin.
    unlisted_from: usize,
    listed: HashMap<usize, Vec<usize>>,
    follows_option: bool,
    awaits_key: bool,
}

pub fn read(text: &str, syntax: Syntax) -> Result<Drafts> {
    let (front, skipped_lines) = front_matter(text);
    let mut reader = Reader { title: front.get("title").cloned(), ..Reader::default() };
    reader.current.prompt.extend(front.get("question").cloned());
    let mut fence: Option<usize> = None;
    let all: Vec<&str> = text.lines().collect();
    for (at, line) in all.iter().enumerate().skip(skipped_lines) {
        let indent = line.len() - line.trim_start_matches(' ').len();
        let is_fence = line.trim_start().starts_with("~~~")
            || (line.trim_start().starts_with("```") && line.matches("```").count() == 1);
        // A fence that is never closed must not swallow the questions after it.
        if fence.is_some()
            && line.starts_with("###")
            && matches!(lines::classify(line), Kind::Numbered { .. })
        {
            fence = None;
        }
        if let Some(margin) = fence.or(is_fence.then_some(indent)) {
            reader.code(at + 1, &line[margin.min(indent)..]);
            fence = if is_fence == fence.is_some() { None } else { Some(margin) };
        } else {
            reader.line(at + 1, line, &all[at + 1..]);
        }
        if reader.items.len() > MAX_QUESTIONS {
            return Err(too_many());
        }
    }
    reader.close();
    let mut drafts = Drafts::default();
    drafts.header.title = reader.title.unwrap_or_default();
    drafts.items =
        reader.items.into_iter().map(|item| item.into_draft(syntax, front.get("documentation"))).collect();
    Ok(drafts)
}

/// The one-line fields between the opening `---` lines, and how many lines that block takes.
fn front_matter(text: &str) -> (HashMap<String, String>, usize) {
    let block = text
        .trim_start()
        .strip_prefix("---\n")
        .and_then(|rest| rest.split_once("\n---"))
        .map(|(block, _)| block);
    let Some(block) = block.filter(|block| {
        block
            .lines()
            .next()
            .is_some_and(|line| line.split_once(':').is_some_and(|(name, _)| !name.contains(' ')))
    }) else {
        return (HashMap::new(), 0);
    };
    let unquote = |value: &str| {
        serde_json::from_str(value).unwrap_or_else(|_| value.trim_matches(['\'', '"']).to_owned())
    };
    let fields = block
        .lines()
        .filter_map(|line| line.split_once(':'))
        .map(|(name, value)| (name.to_lowercase(), unquote(value.trim())));
    let blank_lines = text[..text.len() - text.trim_start().len()].matches('\n').count();
    (fields.collect(), blank_lines + block.lines().count() + 2)
}

/// Whether options come before the next numbered line, which tells a question from a list item.
fn options_follow(rest: &[&str]) -> bool {
    let decide = |line: &&str| match lines::classify(line) {
        Kind::Checkbox { .. } | Kind::Lettered { position: 0, .. } => Some(true),
        Kind::Numbered { .. } | Kind::Heading(_) => Some(false),
        _ => None,
    };
    rest.iter().take(200).find_map(decide).unwrap_or(false)
}

impl Reader {
    fn code(&mut self, number: usize, line: &str) {
        let item = &mut self.current;
        match item.options.last_mut() {
            Some(option)
                if item.keys.is_empty()
                    && item.after.iter().all(|(_, text)| text.is_empty())
                    && (self.follows_option || option.len() < 4) =>
            {
                option.extend(["\n", line]);
                self.follows_option = true;
            }
            _ => self.text(number, line),
        }
    }

    fn text(&mut self, number: usize, line: &str) {
        let item = &mut self.current;
        if !item.options.is_empty() {
            item.after.push((number, line.to_owned()));
        } else if !(item.prompt.is_empty() && line.is_empty()) {
            item.line = if item.prompt.is_empty() { number } else { item.line };
            item.prompt.push(line.to_owned());
        }
    }

    fn close(&mut self) {
        let item = std::mem::take(&mut self.current);
        if !item.options.is_empty() || item.number.is_some() || !item.keys.is_empty() {
            self.items.push(item);
        }
        self.current.topic.clone_from(&self.topic);
        self.awaits_key = false;
    }

    fn line(&mut self, number: usize, raw: &str, rest: &[&str]) {
        let opens = raw.to_ascii_lowercase().contains("<details");
        self.in_details |= opens;
        self.awaits_key |= opens;
        let line = lines::without_details(raw);
        let kind = lines::classify(&line);
        if !(self.in_key_list && self.key_list_line(&line, kind, rest)) {
            let is_indented = raw.starts_with([' ', '\t']) && line.len() == raw.len();
            self.question_line(number, line.trim(), kind, is_indented, rest);
        }
        self.in_details &= !raw.to_ascii_lowercase().contains("</details");
    }

    fn question_line(&mut self, number: usize, line: &str, kind: Kind, is_indented: bool, rest: &[&str]) {
        let has_options = !self.current.options.is_empty();
        let continues_option = self.follows_option && is_indented && self.current.after.is_empty();
        let awaited = (self.awaits_key && has_options && self.current.keys.is_empty())
            .then(|| lines::leading_letters(line))
            .flatten();
        match kind {
            Kind::Blank => return self.text(number, ""),
            Kind::Furniture => {}
            _ if awaited.is_some() => self.key(number, line),
            Kind::KeyListTitle if rest.iter().take(8).any(|line| !lines::key_pairs(line).is_empty()) => {
                self.open_key_list()
            }
            Kind::KeyListTitle | Kind::Key("") => self.awaits_key = true,
            Kind::Key(key)
                if self.current.keys.is_empty() && (has_options || !self.current.prompt.is_empty()) =>
            {
                self.key(number, key)
            }
            Kind::Explanation(text) if has_options => self.text(number, text),
            _ if self.in_details && has_options && lines::key_pairs(line).is_empty() => {
                self.text(number, line)
            }
            Kind::Checkbox { ticked, text } => return self.option(None, ticked, text),
            Kind::Lettered { position, text } if self.takes_letter(position) => {
                return self.option(Some(position), false, text);
            }
            _ if has_options
                && self.current.keys.is_empty()
                && self.current.ticks.is_none()
                && self.starts_key_list(line, rest) =>
            {
                self.open_key_list();
                self.key_list_line(line, kind, rest);
            }
            Kind::Numbered { number: label, text, is_heading }
                if is_heading || self.starts_question(label, rest) =>
            {
                self.close();
                (self.current.number, self.current.is_headed, self.current.line) =
                    (Some(label), is_heading, number);
                self.text(number, text);
            }
            Kind::Heading(title) => self.heading(number, title, rest),
            _ if continues_option => {
                return self
                    .current
                    .options
                    .last_mut()
                    .into_iter()
                    .for_each(|option| option.extend([" ", line]));
            }
            _ => self.text(number, line),
        }
        self.follows_option = false;
    }

    fn heading(&mut self, number: usize, title: &str, rest: &[&str]) {
        self.close();
        let is_prompt = title.ends_with(['?', ':'])
            || rest
                .iter()
                .map(|line| lines::classify(line))
                .find(|kind| *kind != Kind::Blank)
                .is_some_and(|kind| matches!(kind, Kind::Checkbox { .. } | Kind::Lettered { .. }));
        if is_prompt {
            self.current.is_headed = true;
            self.text(number, title);
        } else if self.title.is_none() && self.items.is_empty() {
            self.title = Some(title.to_owned());
        } else {
            self.topic = Some(title.to_owned());
            self.current.topic.clone_from(&self.topic);
        }
    }

    fn starts_question(&self, label: usize, rest: &[&str]) -> bool {
        let item = &self.current;
        let is_next = item.number.is_some_and(|number| number + 1 == label);
        if item.options.is_empty() && item.keys.is_empty() {
            // Inside a prompt, numbers make a list, unless the prompt was an essay question.
            let in_list =
                item.prompt.iter().skip(1).any(|line| matches!(lines::classify(line), Kind::Numbered { .. }));
            let continues_list = in_list && item.prompt.last().is_some_and(|line| !line.is_empty());
            let is_first =
                item.number.is_none() && (item.prompt.is_empty() || options_follow(rest) && !continues_list);
            return !item.is_headed && (is_first || is_next && !in_list);
        }
        !item.is_headed && (is_next || options_follow(rest))
    }

    /// "1. B" with no title above it.
    fn starts_key_list(&self, line: &str, rest: &[&str]) -> bool {
        lines::key_pairs(line).first().is_some_and(|(label, ..)| *label == 1) && !options_follow(rest)
    }

    fn takes_letter(&self, position: usize) -> bool {
        let item = &self.current;
        // After the key, "A) is wrong because…" explains; a new question has a prompt of its own first.
        let explains = !item.keys.is_empty()
            && (item.number.is_some() || item.after.iter().all(|(_, text)| text.is_empty()));
        !explains
            && (position == 0
                || item.is_translated
                || (!item.options.is_empty() && item.keys.is_empty() && item.ticks.is_none()))
    }

    fn option(&mut self, position: Option<usize>, ticked: bool, text: &str) {
        let item = &mut self.current;
        let has_text_after = item.after.iter().any(|(_, text)| !text.is_empty());
        let restarts = !item.options.is_empty()
            && position
                .map_or(has_text_after && item.number.is_none() && !item.is_headed, |position| position == 0);
        if item.is_translated || (restarts && item.number.is_some() && item.keys.is_empty()) {
            // A numbered question given again before its key is the same question in another language.
            item.is_translated = true;
            return item.after.clear();
        }
        if restarts {
            while item.after.pop_if(|(_, text)| text.is_empty()).is_some() {}
            let mut in_code = false;
            let is_gap = |(_, text): &(usize, String)| {
                in_code ^= text.starts_with("```");
                !in_code && text.is_empty()
            };
            let mut start = item.after.iter().rposition(is_gap).map_or(0, |gap| gap + 1);
            // An exhibit belongs with the sentence above it.
            if start > 1 && item.after[start].1.starts_with("```") {
                start = item.after[..start - 1]
                    .iter()
                    .rposition(|(_, text)| text.is_empty())
                    .map_or(0, |gap| gap + 1);
            }
            let prompt = item.after.split_off(start);
            self.close();
            prompt.iter().for_each(|(number, text)| self.text(*number, text));
        }
        let item = &mut self.current;
        if let Some(last) = item.options.last_mut() {
            item.after
                .drain(..)
                .filter(|(_, text)| !text.is_empty())
                .for_each(|(_, text)| last.extend(["\n", &text]));
        }
        match position {
            // A skipped letter leaves a gap, so that the key still finds its option.
            Some(position) if position >= item.options.len() => item.options.resize(position, String::new()),
            Some(_) => item.keys.extend(["two options share a letter".to_owned(), String::new()]),
            None => item.ticks.get_or_insert_default().extend(ticked.then_some(item.options.len())),
        }
        item.options.push(text.to_owned());
        self.follows_option = true;
    }

    fn key(&mut self, number: usize, written: &str) {
        let (key, rest) =
            lines::leading_letters(written).unwrap_or((written.trim_matches(['*', '_', ' ']), ""));
        // "B. Paris" is checked against the option; anything else after the letters explains them.
        let names_option = self.current.options.iter().any(|option| option.eq_ignore_ascii_case(rest));
        self.current.keys.push(if names_option && key.len() == 1 {
            format!("{key}) {rest}")
        } else {
            key.to_owned()
        });
        if !names_option && !rest.is_empty() {
            self.text(number, rest);
        }
        self.awaits_key = false;
    }

    fn open_key_list(&mut self) {
        self.close();
        self.listed.clear();
        for (at, item) in self.items.iter().enumerate().skip(self.unlisted_from) {
            self.listed.entry(item.number.unwrap_or(at + 1 - self.unlisted_from)).or_default().push(at);
        }
        (self.in_key_list, self.unlisted_from) = (true, self.items.len());
    }

    /// False once the list is over and questions go on.
    fn key_list_line(&mut self, line: &str, kind: Kind, rest: &[&str]) -> bool {
        let pairs = lines::key_pairs(line);
        self.in_key_list =
            !(pairs.is_empty() && matches!(kind, Kind::Numbered { .. }) && options_follow(rest));
        for (label, key, explanation) in pairs {
            // Where numbers repeat, an entry could belong to either question, so neither gets it.
            if let Some(&[at]) = self.listed.get(&label).map(Vec::as_slice) {
                self.items[at].keys.push(key.to_owned());
                self.items[at].after.push((0, explanation.to_owned()));
            }
        }
        self.in_key_list
    }
}

impl Item {
    fn into_draft(self, syntax: Syntax, reference: Option<&String>) -> Draft {
        let markdown = |source: &str| match syntax {
            Syntax::Markdown => html::in_markdown(source.trim()),
            Syntax::Plain => text::escape(source),
        };
        // "- [ ] A" above a code block: the letter is only a label.
        let option = |source: &String| {
            markdown(
                source
                    .split_once("\n```")
                    .filter(|(label, _)| label.trim_matches(['`', ' ']).len() == 1)
                    .map_or(source, |(label, _)| &source[label.len()..]),
            )
        };
        let after: Vec<String> = self.after.into_iter().map(|(_, text)| text).collect();
        let letters = |key: &String| {
            key.split(')')
                .next()
                .unwrap_or(key)
                .replace("and", "")
                .replace(|c: char| !c.is_alphanumeric(), "")
                .to_uppercase()
        };
        let disagree = self.keys.windows(2).any(|pair| letters(&pair[0]) != letters(&pair[1]));
        let ticks = self.ticks.filter(|ticks| !ticks.is_empty());
        Draft {
            place: format!("line {}", self.line.max(1)),
            fault: disagree.then(|| {
                (
                    "conflicting-keys",
                    format!("its key is in doubt: {}", self.keys.join(" / ").trim_end_matches(" / ")),
                )
            }),
            written_key: Some(self.keys.into_iter().next().filter(|_| ticks.is_none()).unwrap_or_default()),
            question: Question {
                prompt: markdown(&self.prompt.join("\n")),
                options: self.options.iter().map(option).collect(),
                correct: ticks.unwrap_or_default(),
                explanation: Some(markdown(&after.join("\n"))).filter(|text| !text.is_empty()),
                domain: self.topic,
                references: reference.into_iter().cloned().collect(),
                ..Question::default()
            },
        }
    }
}
