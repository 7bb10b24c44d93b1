//! Finds questions that nearly repeat each other, without comparing every pair.

use super::Question;
use crate::text::words::words;
use std::collections::{BTreeSet, HashMap};

const SHARED_WORDS: f64 = 0.7;
/// Near-duplicates share one of their rarest words, so only those are looked up.
const RARE_WORDS: usize = 4;
const COMPARED_PER_WORD: usize = 20;

/// Pairs of an earlier question and a later one outside its family that repeats it.
pub fn near_duplicates(questions: &[Question]) -> Vec<(&Question, &Question)> {
    let mut numbers = HashMap::new();
    let mut uses: Vec<usize> = Vec::new();
    let mut vocabulary = |question: &Question| {
        let keys = question.correct.iter().map(|&key| &question.options[key]);
        let mut number = |word| {
            let next = numbers.len();
            *numbers.entry(word).or_insert(next)
        };
        let set: BTreeSet<usize> =
            keys.chain([&question.prompt]).flat_map(|text| words(text)).map(&mut number).collect();
        uses.resize(numbers.len(), 0);
        set.iter().for_each(|&word| uses[word] += 1);
        set
    };
    let sets: Vec<BTreeSet<usize>> = questions.iter().map(&mut vocabulary).collect();

    let mut earlier_with: HashMap<usize, Vec<usize>> = HashMap::new();
    let mut pairs = Vec::new();
    for (at, (question, set)) in questions.iter().zip(&sets).enumerate() {
        let mut rare: Vec<usize> = set.iter().copied().filter(|&word| uses[word] > 1).collect();
        rare.sort_by_key(|&word| uses[word]);
        rare.truncate(RARE_WORDS);
        let repeats = |&other: &usize| {
            let shared = set.intersection(&sets[other]).count();
            let same_family = question.family.is_some() && question.family == questions[other].family;
            !same_family && shared as f64 >= SHARED_WORDS * (set.len() + sets[other].len() - shared) as f64
        };
        let mut suspects = rare
            .iter()
            .filter_map(|word| earlier_with.get(word))
            .flat_map(|all| all.iter().rev().take(COMPARED_PER_WORD).copied());
        pairs.extend(suspects.find(repeats).map(|other| (&questions[other], question)));
        rare.into_iter().for_each(|word| earlier_with.entry(word).or_default().push(at));
    }
    pairs
}
