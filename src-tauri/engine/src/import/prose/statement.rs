//! Reads the key in the words after the options, whole or not at all.

use super::{Block, Kind, blocks::joined};
use crate::bank::{MAX_OPTIONS, Question, letter};
use crate::import::key_syntax::{Options, has_letter, undressed};
use crate::import::{keys, pattern};

pattern!(
    MORE,
    r"^\s*[&+/]|^[-–][A-H]\b|\b(?:so is|as is|also|plus|as well as) \(?[B-H]\b|^\W*(?i:and|or|also|plus|maybe|as well|along with|together with)\b|\b[A-H]\)? (?:is|are) also (?:correct|right|true)|^\W*[B-H]\W*$"
);
pattern!(LATER_LABEL, r"(?:[,;&+.]|\band)\s+\(?[A-H](?:[.),]\s|\s[(–—-])");
pattern!(CONTRAST, r"(?i)\b(?:wrong|incorrect|false|not|distractors?|unlike|whereas|while)\b");
pattern!(DENIAL, r"(?i)^\W*(?:is\s+|are\s+)?(?:wrong|incorrect|false|not\b|no\b)|❌");
pattern!(ASSENT, r"(?i)^\W*(?:(?:is\s+)?(?:also\s+)?(?:correct|right)\b|$)");

/// The error says why a key cannot be read whole.
type Doubted<T> = Result<T, String>;
/// For each block of the tail that held a key, the words that it has besides.
type Rests = std::collections::HashMap<usize, String>;

/// The options that a line names, and the words after them.
fn read_line(line: &str, options: &Options) -> Option<Doubted<(Vec<usize>, String)>> {
    let text = undressed(line);
    let is_plain = text.chars().count() > 1 && text.parse::<u32>().is_err();
    if let Some(position) = options.named(&text).filter(|_| is_plain) {
        return Some(Ok((vec![position], String::new())));
    }
    let (positions, rest) = options.labels(&text)?;
    let other = options.named(rest.trim_matches([' ', '-', '–', '(', ')']));
    let other = other.or(options.named(&text).filter(|_| options.are_numbered));
    if other.is_some_and(|other| !positions.contains(&other)) {
        return Some(Err(format!("\"{text}\" gives one option's label and another's text")));
    }
    if MORE.is_match(rest) || LATER_LABEL.is_match(rest) && !CONTRAST.is_match(rest) {
        return Some(Err(format!("\"{text}\" may name more options")));
    }
    Some(Ok((positions, rest.trim_start_matches([')', '.', ':', ',', '-', '–', '—', ' ']).to_owned())))
}

/// Reads the key that starts at block `at`, with the lines below it that name options too.
fn read_key(
    tail: &[Block],
    at: usize,
    options: &Options,
    wants_several: bool,
    rests: &mut Rests,
) -> Doubted<Option<String>> {
    let is_labelled = tail[at].kind == Kind::Key;
    let said = |line: usize| {
        let text = if tail[line].kind == Kind::Key { tail[line].body } else { tail[line].text.trim_start() };
        let goes_on = tail.get(line + 1).is_some_and(|next| has_letter(next.text));
        let text = text.strip_suffix(" and").filter(|_| goes_on).unwrap_or(text);
        read_line(text.strip_prefix("and ").unwrap_or(text), options)
    };
    let below = (at + 1..tail.len()).take_while(|&line| !tail[line].is_answer()).take(MAX_OPTIONS);
    let lines: Vec<_> = [at].into_iter().chain(below).map_while(said).collect();
    // Lines that go through every option explain them, rather than list the right ones.
    let is_named = |option| lines.iter().flatten().any(|(named, _)| named.contains(&option));
    let covers_all = (0..options.count()).all(is_named);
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
    if key.len() > 1 && key.len() == options.count() && rests.len() == key.len() && !wants_several {
        return Err("every option is listed as one".to_owned());
    }
    // A lone letter may yet be an option's text; "#" says that these are not.
    let is_lone = key.len() == 1 && undressed(tail[at].body).len() == 1 && !options.are_numbered;
    let mark = if is_lone { "" } else { "#" };
    Ok(key.iter().map(|&at| format!("{mark}{}", letter(at))).reduce(|all, one| all + "," + &one))
}

/// Gives each key as written, for the step that every reader shares. The other words become the explanation.
pub fn read(tail: &[Block], are_numbered: bool, question: &mut Question) -> Doubted<Vec<String>> {
    let options = Options::new(&question.options, are_numbered);
    let wants_several = keys::wants_several(&question.prompt);
    let (mut keys, mut rests) = (Vec::new(), Rests::new());
    let mut labelled = (0..tail.len()).filter(|&at| tail[at].kind == Kind::Key).take(MAX_OPTIONS);
    for at in labelled.clone() {
        keys.extend(read_key(tail, at, &options, wants_several, &mut rests)?);
    }
    let titled = (1..tail.len()).filter(|&at| tail[at - 1].kind == Kind::Answers && !tail[at].is_answer());
    for at in titled.take(MAX_OPTIONS) {
        if keys.is_empty() {
            keys.extend(read_key(tail, at, &options, wants_several, &mut rests)?);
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
