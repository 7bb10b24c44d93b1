//! Reads keys written as letters, numbers or text. The whole file is the evidence, and nothing is guessed.

use super::{Draft, Drafts, ImportOptions, Need, key_syntax, pattern};
use crate::error::KeyReading;
pub use crate::error::KeyStyle;
use crate::{
    Error, Result,
    bank::{
        MAX_OPTIONS, Question,
        check::{self, Fault},
        letter, letter_list, letter_position,
    },
    text::{
        self,
        words::{count, excerpt},
    },
};

use rayon::prelude::*;

use KeyStyle::{FromOne, FromZero, Letter, Text};

const STYLES: [KeyStyle; 4] = [Letter, FromZero, FromOne, Text];
/// A style outvotes another only when the few items that speak against it can pass for slips.
const SLIPS_OUTVOTED_BY: usize = 8;

impl KeyStyle {
    fn label(self) -> &'static str {
        match self {
            Letter => "a letter",
            FromZero => "a position counted from 0",
            FromOne => "a position counted from 1",
            Text => "the option's text",
        }
    }

    fn read(self, key: &str, options: &[String], dashes_part: bool) -> Option<Vec<usize>> {
        let mut positions = match self {
            Letter => letters(key, options, dashes_part),
            FromZero => numbers(key),
            FromOne => numbers(key)?.into_iter().map(|number| number.checked_sub(1)).collect(),
            Text => texts(key, options),
        }?;
        positions.sort_unstable();
        let distinct = positions.windows(2).all(|pair| pair[0] != pair[1]);
        let filled = positions.iter().all(|&at| options.get(at).is_some_and(|option| !option.is_empty()));
        (distinct && filled && !positions.is_empty()).then_some(positions)
    }
}

fn tokens(key: &str) -> impl Iterator<Item = &str> {
    const FILLER: [&str; 5] = ["and", "option", "options", "answer", "choice"];
    key.split(|c: char| c.is_whitespace() || ",;|/&+()[].*`'\"_#".contains(c))
        .filter(|token| !token.is_empty() && !FILLER.iter().any(|filler| token.eq_ignore_ascii_case(filler)))
}

fn numbers(key: &str) -> Option<Vec<usize>> {
    // A spreadsheet may have stored 2 as 2.0.
    let key = key.trim_end_matches('0').strip_suffix('.').unwrap_or(key);
    key.contains(|c: char| c.is_ascii_digit()).then_some(())?;
    tokens(key).map(|token| token.to_lowercase().trim_start_matches("option").parse().ok()).collect()
}

/// Letters with nothing but separators between them.
fn bare_letters(key: &str) -> Option<Vec<usize>> {
    let letters: Vec<usize> = tokens(key).flat_map(str::chars).map(letter_position).collect::<Option<_>>()?;
    // Letters run together in order, as in "AC"; "Bad" is a word.
    (letters.is_sorted() || tokens(key).all(|token| token.len() == 1)).then_some(letters)
}

/// Ranges, and letters with their option's text, if the key holds nothing else.
fn labelled_letters(key: &str, options: &[String]) -> Option<Vec<usize>> {
    // One quick look spares most keys the parsing of their options.
    pattern!(LETTER_AND_MORE, r"(?i)^\W*(?:both |options? )?[a-z]\W.");
    LETTER_AND_MORE.is_match(key).then_some(())?;
    let shown: Vec<String> =
        options.iter().map(|option| loose(&text::plain(&text::parse_short(option)))).collect();
    let options = key_syntax::Options::new(&shown, false);
    let whole = |line: &str| {
        let line = loose(&key_syntax::undressed(line));
        let (positions, rest) = options.labels(&line)?;
        rest.trim_matches(['.', ',', ';', ')', ']']).is_empty().then_some(positions)
    };
    Some(key.lines().map(whole).collect::<Option<Vec<_>>>()?.concat())
}

/// `dashes_part` tells that the file has keys such as "A-C-D", so that "A-C" is no range.
fn letters(key: &str, options: &[String], dashes_part: bool) -> Option<Vec<usize>> {
    // "A C" names two options, even if the first one's text is "C".
    if key.split([' ', ',']).all(|part| part.len() < 2 && part != "-") {
        return bare_letters(key);
    }
    let parted = (dashes_part && key.contains(['-', '–']))
        .then(|| bare_letters(&key.replace(['-', '–'], ",")))
        .flatten();
    // A range may stand among any separators, as in "'A-C' E".
    let among_separators = || labelled_letters(&tokens(key).collect::<Vec<_>>().join(","), options);
    parted.or_else(|| labelled_letters(key, options)).or_else(|| bare_letters(key)).or_else(among_separators)
}

fn loose(text: &str) -> String {
    text.trim_end_matches('.').split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

fn find_text(wanted: &str, options: &[String]) -> Option<usize> {
    let wanted = wanted.trim();
    let only = |same: &dyn Fn(&str) -> bool| {
        let mut matches = options.iter().enumerate().filter(|(_, option)| same(option));
        matches.next().filter(|_| matches.next().is_none()).map(|(at, _)| at)
    };
    // Most keys are a letter or a digit, and most options far longer; those need no closer look.
    let near = |option: &str| option.len() <= 2 * wanted.len() + 6;
    only(&|option| option == wanted).or_else(|| {
        only(&|option| near(option) && loose(&text::plain(&text::parse_short(option))) == loose(wanted))
    })
}

fn texts(key: &str, options: &[String]) -> Option<Vec<usize>> {
    let split = |separator: char| {
        key.split(separator).take(MAX_OPTIONS + 1).map(|part| find_text(part, options)).collect()
    };
    find_text(key, options)
        .map(|at| vec![at])
        .or_else(|| ['\n', '|', ';', ','].into_iter().filter(|&c| key.contains(c)).find_map(split))
}

type Readings = [Option<Vec<usize>>; 4];

/// The styles that the file as a whole leaves possible.
fn possible(all: &[Readings], numbering: Option<KeyStyle>) -> Vec<KeyStyle> {
    let alone = |a: KeyStyle, b: KeyStyle| {
        all.iter().filter(|item| item[a as usize].is_some() && item[b as usize].is_none()).count()
    };
    let beats = |a: KeyStyle, b: KeyStyle| {
        let (votes, against) = (alone(a, b), alone(b, a));
        let outvotes = votes > 0 && votes >= SLIPS_OUTVOTED_BY * against;
        match (a, b) {
            (FromZero, FromOne) | (FromOne, FromZero) if numbering == Some(a) => votes >= against,
            (FromZero, FromOne) | (FromOne, FromZero) if numbering == Some(b) => {
                outvotes && votes >= 3 && against == 0
            }
            (FromZero, FromOne) | (FromOne, FromZero) | (Text, _) | (_, Text) => outvotes,
            _ => false,
        }
    };
    STYLES.into_iter().filter(|&style| !STYLES.into_iter().any(|other| beats(other, style))).collect()
}

/// One statement of a key, read in every style.
struct Written {
    /// The item that it belongs to.
    at: usize,
    text: String,
    is_number: bool,
}

/// The keys of one sheet, block or file, which one hand wrote.
struct Part<'d> {
    name: String,
    drafts: &'d mut [Draft],
    keys: Vec<Written>,
    readings: Vec<Readings>,
    /// What its keys and headings leave possible.
    styles: Vec<KeyStyle>,
}

impl<'d> Part<'d> {
    fn new(name: String, drafts: &'d mut [Draft]) -> Self {
        pattern!(DASHED_LIST, r"(?i)^[a-z](?:[-–][a-z]){2,}$");
        let mut keys = Vec::new();
        for (at, draft) in drafts.iter_mut().enumerate().filter(|(_, draft)| draft.fault.is_none()) {
            let texts =
                draft.written_keys.drain(..).map(|key| key.trim().to_owned()).filter(|key| !key.is_empty());
            keys.extend(texts.map(|text| Written { at, is_number: numbers(&text).is_some(), text }));
        }
        let dashes_part = keys.iter().any(|key| key.text.len() > 4 && DASHED_LIST.is_match(&key.text));
        let read = |key: &Written| {
            STYLES.map(|style| style.read(&key.text, &drafts[key.at].question.options, dashes_part))
        };
        let readings: Vec<Readings> = keys.par_iter().map(read).collect();
        let mut hints = keys.iter().filter(|key| key.is_number).map(|key| drafts[key.at].numbering);
        let numbering = hints.next().flatten().filter(|first| hints.all(|hint| hint == Some(*first)));
        Self { name, styles: possible(&readings, numbering), drafts, keys, readings }
    }

    fn uses(&self, style: KeyStyle) -> bool {
        self.readings.iter().any(|readings| readings[style as usize].is_some())
    }

    /// The different answers that the styles make of a key. Letters and text may stand among numbers.
    fn answers<'r>(&self, key: &Written, readings: &'r Readings) -> Vec<&'r Vec<usize>> {
        let read = |styles: &[KeyStyle]| {
            styles.iter().filter_map(|&style| readings[style as usize].as_ref()).collect::<Vec<_>>()
        };
        let mut found = read(&self.styles);
        if found.is_empty() && !key.is_number {
            found = read(&[Letter, Text]);
        }
        found.dedup();
        found
    }

    /// The question to put to the user, if the styles disagree on some key.
    fn doubt(&self) -> Option<Error> {
        let base_is_open =
            [FromZero, FromOne].iter().all(|style| self.styles.contains(style) && self.uses(*style));
        let (key, readings) = self.keys.iter().zip(&self.readings).find(|(key, readings)| {
            self.answers(key, readings).len() > usize::from(!(base_is_open && key.is_number))
        })?;
        let draft = &self.drafts[key.at];
        let reading = |&style: &KeyStyle| {
            let answer = match &readings[style as usize] {
                Some(positions) => positions
                    .iter()
                    .map(|&at| excerpt(&draft.question.options[at], 40))
                    .collect::<Vec<_>>()
                    .join(" + "),
                None if key.is_number && matches!(style, FromZero | FromOne) => "no option".to_owned(),
                None => return None,
            };
            Some(KeyReading { style, label: style.label(), answer })
        };
        let styles = if self.styles.len() > 1 { &self.styles[..] } else { &[Letter, Text] };
        let readings: Vec<KeyReading> = styles.iter().filter_map(reading).collect();
        let choices: Vec<String> =
            readings.iter().map(|reading| format!("{} (\"{}\")", reading.label, reading.answer)).collect();
        let message = format!(
            "the correct answers are ambiguous. At {}, for \"{}\", \"{}\" could be {}.",
            draft.place,
            excerpt(&draft.question.prompt, 60),
            key.text,
            choices.join(" or ")
        );
        let part = Some(self.name.clone()).filter(|name| !name.is_empty());
        Some(Error::needs(Need::Keys { readings, part }, message))
    }

    fn write_keys(&mut self) {
        let mut unread = Vec::new();
        for (key, readings) in self.keys.iter().zip(&self.readings) {
            let Some(positions) = self.answers(key, readings).pop() else {
                unread.push(key);
                continue;
            };
            let draft = &mut self.drafts[key.at];
            if draft.question.correct.is_empty() {
                draft.question.correct.clone_from(positions);
            } else if draft.question.correct != *positions {
                let [one, other] = [&draft.question.correct, positions]
                    .map(|key| letter_list(&key.iter().map(|&at| letter(at)).collect::<Vec<_>>()));
                draft.fault = Some(doubt(format!("{one} in one place and {other} in another")));
            }
        }
        for key in unread {
            let draft = &mut self.drafts[key.at];
            // Beside a key that can be read, a long text is some other field with a similar name.
            let is_label = key.text.len() == 1 && key.text.starts_with(char::is_alphabetic);
            if (draft.question.correct.is_empty() || is_label) && draft.question.options.len() > 1 {
                let why =
                    format!("its correct answer \"{}\" names none of its options", excerpt(&key.text, 40));
                draft.fault = Some(("key-out-of-range", why));
            }
        }
    }
}

/// Turns every written key into positions, or asks the user how a part writes them.
/// `file` is the file's name within a folder.
pub fn settle(drafts: &mut Drafts, options: &ImportOptions, file: Option<&str>) -> Result<()> {
    let name = |part: usize| {
        let names = file.into_iter().chain(drafts.parts.get(part).map(String::as_str));
        names.filter(|name| !name.is_empty()).collect::<Vec<_>>().join("/")
    };
    let items = drafts.items.chunk_by_mut(|a, b| a.part == b.part);
    let parts: Vec<_> =
        items.map(|items| Part::new(name(items[0].part), items)).map(|part| (part.doubt(), part)).collect();
    let is_overruled = parts.len() == 1 && file.is_none() && !options.keys_are_recalled;
    let has_doubt = parts.iter().any(|(doubt, _)| doubt.is_some());
    for (mut doubt, mut part) in parts {
        // What is stated for the whole goes to the parts in doubt, and never against a part's own keys.
        let fits = |style: &KeyStyle| part.uses(*style) && possible(&part.readings, None).contains(style);
        let own = options.keys_in.as_ref().and_then(|stated| stated.get(&part.name)).copied();
        let general =
            options.keys.filter(|style| is_overruled || (doubt.is_some() || !has_doubt) && fits(style));
        if let Some(style) = own.filter(fits).or(general) {
            part.styles = vec![style];
            doubt = part.doubt();
        }
        doubt.map_or(Ok(()), Err)?;
        part.write_keys();
    }
    Ok(())
}

pub fn doubt(why: String) -> Fault {
    ("conflicting-keys", format!("its correct answer is in doubt: {why}"))
}

fn asks_for_all(prompt: &str) -> bool {
    pattern!(
        ALL,
        r"(?i-u)(?:select|choose|pick|check|mark|tick) all(?: (?:the |of the )?(?:\w+ )?(?:that|which) (?:apply|are)| correct|[.):\]*]|$)"
    );
    ALL.is_match(prompt)
}

pub fn wants_several(prompt: &str) -> bool {
    check::asked_for(prompt).map_or_else(|| asks_for_all(prompt), |asked| asked > 1)
}

/// The prompt's own count is a check that the key was read whole.
pub fn miscount(question: &Question) -> Option<Fault> {
    pattern!(COMBINATION, r"(?i)^(?:\b(?:[a-h1-9]|[ivx]+|and|or|only)\b|\W)+$");
    pattern!(WHICH_SEVERAL, r"Which (?i-u:two|three) ");
    // One quick look spares most prompts the three below.
    pattern!(COUNT_WORD, r"(?:ect|ose|ick|eck|ark|ich|ECT|OSE|ICK|ECK|ARK) ");
    COUNT_WORD.is_match(&question.prompt).then_some(())?;
    let (found, key) = (question.correct.len(), &question.options[*question.correct.first()?]);
    let asked = match check::asked_for(&question.prompt) {
        Some(asked) => (asked != found).then(|| count(asked, "answer"))?,
        None if found > 1 => return None,
        None if asks_for_all(&question.prompt) => "all that apply".to_owned(),
        // The one option may itself name the two.
        None if WHICH_SEVERAL.is_match(&question.prompt)
            && !key.contains(" and ")
            && !key.contains([',', ';', '&', '/', '+']) =>
        {
            "several".to_owned()
        }
        None => return None,
    };
    // One option such as "A, C" stands for several statements of the prompt.
    let combines = found == 1 && key.len() > 2 && COMBINATION.is_match(key);
    (!combines).then(|| doubt(format!("it asks for {asked}, and the file gives {found}")))
}
