//! Reads the key in the words after the options, whole or not at all.

use super::{Block, Kind, blocks::joined};
use crate::bank::{MAX_OPTIONS, Question, letter, letter_position};
use crate::import::{keys, pattern};

pattern!(DRESSING, r"(?i)\*\*|</?(?:b|strong|em|i|p)>|[✅✔✓👉\u{fe0f}]|^[-*+>\s]+\s");
pattern!(
    LABEL,
    r"^(?i:both\s+|options?\s+)?[(\[`*_]*([A-Za-z]|[0-9]{1,2})[`*_]*(?:\s*$|[.):\]]+(?:\s+|$)|(\s*[,;&+/(—]|\s*[-–](?:\s|[A-Za-z]\b)|\)|\s+(?:and|or|to|through|because|since|is|are|Explanation)\b|(?: [A-H])+$))"
);
pattern!(JOINER, r"^[.)\s]*(?:,\s*and\b|[,;&+/]|and\b)?\s*");
pattern!(RANGE, r"^\s*(?:[-–]|to\b|through\b)\s*([A-Za-z])(?:\s*$|[.,;:)]|\s+and\b)");
pattern!(RUN_TOGETHER, r"^[A-H]{2,5}(?:\s*$|\s*[-–—.:]\s)");
pattern!(
    MORE,
    r"^\s*[&+/]|^[-–][A-H]\b|\b(?:so is|as is|also|plus|as well as) \(?[B-H]\b|^\W*(?i:and|or|also|plus|maybe|as well|along with|together with)\b|\b[A-H]\)? (?:is|are) also (?:correct|right|true)|^\W*[B-H]\W*$"
);
pattern!(LATER_LABEL, r"(?:[,;&+.]|\band)\s+\(?[A-H](?:[.),]\s|\s[(–—-])");
pattern!(CONTRAST, r"(?i)\b(?:wrong|incorrect|false|not|distractors?|unlike|whereas|while)\b");
pattern!(DENIAL, r"(?i)^\W*(?:is\s+|are\s+)?(?:wrong|incorrect|false|not\b|no\b)|❌");
pattern!(ASSENT, r"(?i)^\W*(?:(?:is\s+)?(?:also\s+)?(?:correct|right)\b|$)");

fn undressed(text: &str) -> String {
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

/// Whether it is a key that names an option by its letter.
pub fn is_lettered_key(block: &Block) -> bool {
    block.kind == Kind::Key && has_letter(block.body)
}

fn position(letter: &str) -> Option<usize> {
    letter.parse().ok().and_then(letter_position)
}

/// The error says why a key cannot be read whole.
type Doubted<T> = Result<T, String>;
/// For each block of the tail that held a key, the words that it has besides.
type Rests = std::collections::HashMap<usize, String>;

/// What a key can name, and whether the prompt asks for several.
struct Options {
    texts: Vec<String>,
    are_numbered: bool,
    wants_several: bool,
}

impl Options {
    fn named(&self, text: &str) -> Option<usize> {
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
    fn labels<'t>(&self, text: &'t str) -> Option<(Vec<usize>, &'t str)> {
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

    /// The options that a line names, and the words after them.
    fn read(&self, line: &str) -> Option<Doubted<(Vec<usize>, String)>> {
        let text = undressed(line);
        let is_plain = text.chars().count() > 1 && text.parse::<u32>().is_err();
        let (label, words) = text.split_once(' ').unwrap_or_default();
        let after_letter = self.named(words).filter(|&at| label.parse() == Ok(letter(at)));
        if let Some(position) = self.named(&text).filter(|_| is_plain).or(after_letter) {
            return Some(Ok((vec![position], String::new())));
        }
        let (positions, rest) = self.labels(&text)?;
        let other = self.named(rest.trim_matches([' ', '-', '–', '(', ')']));
        let other = other.or(self.named(&text).filter(|_| self.are_numbered));
        if other.is_some_and(|other| !positions.contains(&other)) {
            return Some(Err(format!("\"{text}\" gives one option's label and another's text")));
        }
        if MORE.is_match(rest) || LATER_LABEL.is_match(rest) && !CONTRAST.is_match(rest) {
            return Some(Err(format!("\"{text}\" may name more options")));
        }
        Some(Ok((positions, rest.trim_start_matches([')', '.', ':', ',', '-', '–', '—', ' ']).to_owned())))
    }
}

/// Reads the key that starts at block `at`, with the lines below it that name options too.
fn read_key(tail: &[Block], at: usize, options: &Options, rests: &mut Rests) -> Doubted<Option<String>> {
    let (is_labelled, wants_several) = (tail[at].kind == Kind::Key, options.wants_several);
    let said = |line: usize| {
        let text = if tail[line].kind == Kind::Key { tail[line].body } else { tail[line].text.trim_start() };
        let goes_on = tail.get(line + 1).is_some_and(|next| has_letter(next.text));
        let text = text.strip_suffix(" and").filter(|_| goes_on).unwrap_or(text);
        options.read(text.strip_prefix("and ").unwrap_or(text))
    };
    let below = (at + 1..tail.len()).take_while(|&line| !tail[line].is_answer()).take(MAX_OPTIONS);
    let lines: Vec<_> = [at].into_iter().chain(below).map_while(said).collect();
    // Lines that go through every option explain them, rather than list the right ones.
    let is_named = |option| lines.iter().flatten().any(|(named, _)| named.contains(&option));
    let covers_all = (0..options.texts.len()).all(is_named);
    let (mut key, mut is_apart) = (Vec::<usize>::new(), false);
    for (said, line) in lines.into_iter().zip(at..) {
        // An empty line ends the key, unless the next line has the very form of its first.
        let form = |at: usize| undressed(tail[at].text).chars().skip(1).take(2).collect::<String>();
        is_apart |= line > at && tail[line].follows_gap && (is_labelled || form(line) != form(at));
        let (positions, rest) = if is_apart && !wants_several { said.unwrap_or_default() } else { said? };
        let is_denied = DENIAL.is_match(&rest) || tail[line].text.contains('❌');
        if is_denied || positions.iter().all(|position| key.contains(position)) {
            continue;
        }
        let is_assent = ASSENT.is_match(&rest) || tail[line].text.contains('✅');
        // A line that only speaks of an option is part of the key if the prompt asks for more than there is.
        let goes_on = wants_several && !covers_all && (!is_labelled || key.len() < 2);
        let is_first = line == at && (is_labelled || !covers_all || positions != [0]);
        if is_first || is_assent && !(covers_all && is_labelled) || goes_on {
            key.extend(positions);
            rests.insert(line, rest);
        } else if !covers_all && (!is_apart || key.is_empty()) {
            return Err(format!("\"{}\" may be part of it", undressed(tail[line].text)));
        }
    }
    if key.len() > 1 && key.len() == options.texts.len() && rests.len() == key.len() && !wants_several {
        return Err("every option is listed as one".to_owned());
    }
    // A lone letter may yet be an option's text; "#" says that these are not.
    let is_lone = key.len() == 1 && undressed(tail[at].body).len() == 1 && !options.are_numbered;
    let mark = if is_lone { "" } else { "#" };
    Ok(key.iter().map(|&at| format!("{mark}{}", letter(at))).reduce(|all, one| all + "," + &one))
}

/// Gives each key as written, for the step that every reader shares. The other words become the explanation.
pub fn read(tail: &[Block], are_numbered: bool, question: &mut Question) -> Doubted<Vec<String>> {
    let texts = question.options.iter().map(|text| bare(text)).collect();
    let options = Options { texts, are_numbered, wants_several: keys::wants_several(&question.prompt) };
    let (mut keys, mut rests) = (Vec::new(), Rests::new());
    let mut labelled = (0..tail.len()).filter(|&at| tail[at].kind == Kind::Key).take(MAX_OPTIONS);
    for at in labelled.clone() {
        keys.extend(read_key(tail, at, &options, &mut rests)?);
    }
    let titled = (1..tail.len()).filter(|&at| tail[at - 1].kind == Kind::Answers && !tail[at].is_answer());
    for at in titled.take(MAX_OPTIONS) {
        if keys.is_empty() {
            keys.extend(read_key(tail, at, &options, &mut rests)?);
        }
    }
    // Words such as "2" or "Tools, Prompts" are left to the shared step.
    if let Some(at) = labelled.next().filter(|_| keys.is_empty() && question.correct.is_empty()) {
        keys.push(undressed(tail[at].body));
        rests.insert(at, String::new());
    }
    let unlabelled = |at: usize| tail[at].is_answer().then(|| tail[at].body.to_owned());
    question.explanation = Some(joined(tail, |at| rests.get(&at).cloned().or_else(|| unlabelled(at))));
    Ok(keys)
}
