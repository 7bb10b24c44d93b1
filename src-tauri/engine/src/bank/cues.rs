//! What a candidate who knows nothing would score on the single-answer questions by following a habit.

use super::{Question, letter};
use crate::text::words::words;
use std::{
    collections::{BTreeSet, HashSet},
    fmt,
};

/// Percentage points over chance that a habit may earn.
pub const TOLERANCE: f64 = 5.0;
/// Dozens of habits are tried, so one must stand well clear of luck before it is reported.
const STANDARD_DEVIATIONS: f64 = 2.8;

const ABSOLUTES: &[&str] = &[
    "always",
    "never",
    "only",
    "all",
    "every",
    "any",
    "none",
    "no",
    "cannot",
    "must",
    "entirely",
    "automatically",
    "regardless",
    "nothing",
];
const HEDGES: &[&str] =
    &["may", "might", "can", "should", "usually", "typically", "some", "often", "unless", "optional"];

#[derive(Debug)]
pub struct Score {
    pub rule: &'static str,
    pub habit: String,
    pub revision: Option<String>,
    pub questions: usize,
    pub percent: f64,
    pub chance: f64,
}

impl Score {
    pub fn is_telling(&self) -> bool {
        let luck = (self.chance * (100.0 - self.chance) / self.questions as f64).sqrt();
        self.percent - self.chance > TOLERANCE.max(STANDARD_DEVIATIONS * luck)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { habit, percent, questions, chance, .. } = self;
        write!(
            f,
            "{habit} scores {percent:.0}% on {questions} single-answer questions, where chance is {chance:.0}%"
        )?;
        self.revision.iter().try_for_each(|revision| write!(f, " (under {revision})"))
    }
}

/// A single-answer question, reduced to what a guesser can see of each option.
struct Sample {
    key: usize,
    place_in_bank: usize,
    options: Vec<Look>,
}

struct Look {
    length: usize,
    absolute: bool,
    hedged: bool,
    code: bool,
    compound: bool,
    echo: usize,
    likeness: usize,
    /// Percent of its words shared with the option most like it.
    twin: usize,
    negative: bool,
}

impl Sample {
    fn new(question: &Question, key: usize, place_in_bank: usize) -> Self {
        let weighty = |text: &str| words(text).filter(|word| word.len() > 3).collect::<HashSet<_>>();
        let prompt = weighty(&question.prompt);
        let sets: Vec<_> = question.options.iter().map(|option| weighty(option)).collect();
        let look = |(option, set): (&String, &HashSet<String>)| {
            let all: Vec<String> = words(option).collect();
            let has = |list: &[&str]| all.iter().any(|word| list.contains(&word.as_str()));
            Look {
                length: option.chars().count(),
                absolute: has(ABSOLUTES),
                hedged: has(HEDGES),
                code: option.contains('`'),
                compound: option.contains(',') || has(&["and"]),
                negative: has(&["not", "no", "nothing", "neither", "none", "without"]),
                twin: sets
                    .iter()
                    .filter(|other| !std::ptr::eq(*other, set))
                    .map(|other| 100 * set.intersection(other).count() / set.union(other).count().max(1))
                    .max()
                    .unwrap_or(0),
                echo: set.intersection(&prompt).count(),
                likeness: sets.iter().map(|other| set.intersection(other).count()).sum::<usize>() - set.len(),
            }
        };
        Self { key, place_in_bank, options: question.options.iter().zip(&sets).map(look).collect() }
    }

    /// The chance of hitting the key when picking the option of this rank; ties are guessed.
    fn credit(&self, measure: fn(&Look) -> usize, highest_first: bool, rank: usize) -> f64 {
        let mut values: Vec<usize> = self.options.iter().map(measure).collect();
        values.sort_by(|a, b| if highest_first { b.cmp(a) } else { a.cmp(b) });
        let wanted = values[rank];
        f64::from(measure(&self.options[self.key]) == wanted)
            / values.iter().filter(|&&value| value == wanted).count() as f64
    }
}

type Habit = (&'static str, &'static str, fn(&Look) -> usize, bool, usize);

const HABITS: &[Habit] = &[
    ("cue-longest", "picking the longest option", |look| look.length, true, 0),
    ("cue-length", "picking the second longest option", |look| look.length, true, 1),
    ("cue-length", "picking the second shortest option", |look| look.length, false, 1),
    ("cue-shortest", "picking the shortest option", |look| look.length, false, 0),
    ("cue-absolutes", "avoiding absolute words", |look| look.absolute.into(), false, 0),
    ("cue-absolutes", "picking absolute words", |look| look.absolute.into(), true, 0),
    ("cue-hedges", "picking hedged options", |look| look.hedged.into(), true, 0),
    ("cue-hedges", "avoiding hedged options", |look| look.hedged.into(), false, 0),
    ("cue-echo", "picking the option that echoes the prompt most", |look| look.echo, true, 0),
    ("cue-echo", "picking the option that echoes the prompt least", |look| look.echo, false, 0),
    ("cue-likeness", "picking the option most like the others", |look| look.likeness, true, 0),
    ("cue-likeness", "picking the odd one out", |look| look.likeness, false, 0),
    ("cue-likeness", "picking one of the two closest options", |look| look.twin, true, 0),
    ("cue-form", "picking negative options", |look| look.negative.into(), true, 0),
    ("cue-form", "avoiding negative options", |look| look.negative.into(), false, 0),
    ("cue-form", "picking options with code", |look| look.code.into(), true, 0),
    ("cue-form", "picking options with several parts", |look| look.compound.into(), true, 0),
];

/// Every habit under every revision that the bank lists, the most rewarding first.
pub fn scores(questions: &[Question]) -> Vec<Score> {
    let revisions: BTreeSet<Option<&str>> = questions.iter().flat_map(Question::readings).collect();
    let mut scores: Vec<Score> =
        revisions.into_iter().flat_map(|revision| scores_under(questions, revision)).collect();
    scores.sort_by(|a, b| (b.percent - b.chance).total_cmp(&(a.percent - a.chance)));
    scores
}

fn scores_under(questions: &[Question], revision: Option<&str>) -> Vec<Score> {
    let valid = questions.iter().filter(|question| question.readings().any(|listed| listed == revision));
    let samples: Vec<Sample> = valid
        .enumerate()
        .filter_map(|(place, question)| match question.under(revision).correct {
            &[key] => Some(Sample::new(question, key, place)),
            _ => None,
        })
        .collect();
    if samples.is_empty() {
        return Vec::new();
    }
    let mean = |credit: &dyn Fn(usize, &Sample) -> f64| {
        100.0 * samples.iter().enumerate().map(|(at, sample)| credit(at, sample)).sum::<f64>()
            / samples.len() as f64
    };
    let chance = mean(&|_, sample| 1.0 / sample.options.len() as f64);
    let mut scores = Vec::new();
    let mut add = |rule, habit: String, percent| {
        scores.push(Score {
            rule,
            habit,
            revision: revision.map(str::to_owned),
            questions: samples.len(),
            percent,
            chance,
        });
    };
    for &(rule, habit, measure, highest_first, rank) in HABITS {
        add(rule, habit.to_owned(), mean(&|_, sample| sample.credit(measure, highest_first, rank)));
    }
    let guessing = |guess: &dyn Fn(usize, &Sample) -> usize| {
        mean(&|at, sample| f64::from(guess(at, sample) % sample.options.len() == sample.key))
    };
    let key_before = |at: usize, back: usize| at.checked_sub(back).map_or(0, |at| samples[at].key);
    for step in 0..samples.iter().map(|sample| sample.options.len()).max().unwrap_or(0).min(6) {
        let start = letter(step);
        add("cue-key-position", format!("always answering {start}"), guessing(&|_, _| step));
        add(
            "cue-key-cycle",
            format!("cycling through the letters from {start}"),
            guessing(&|_, sample| sample.place_in_bank + step),
        );
        add(
            "cue-key-cycle",
            format!("moving {step} on from the previous key"),
            guessing(&|at, _| key_before(at, 1) + step),
        );
        add(
            "cue-key-cycle",
            format!("repeating the key of {} questions before", step + 2),
            guessing(&|at, _| key_before(at, step + 2)),
        );
    }
    scores
}
