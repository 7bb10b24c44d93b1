//! The chance of passing, from answers that memorising cannot have helped.

use crate::{
    content::blueprint::Blueprint,
    exam::grade::{Tally, needed_to_pass},
};
use serde::Serialize;
use statrs::function::{beta::ln_beta, factorial::ln_binomial};

pub const LATEST_ANSWERS: usize = 120;
pub const FEWEST_ANSWERS: usize = 30;

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Readiness {
    pub pass_chance: f64,
    /// For display: never 0 or 100, since nothing here is certain.
    pub percent: u32,
    pub first_seen: usize,
    pub correct: usize,
    /// The 90% range of the next full exam's score.
    pub low: usize,
    pub high: usize,
    /// When the oldest and the newest of those answers were given.
    pub from: i64,
    pub to: i64,
}

/// `answers` are (right, when), newest first.
pub fn estimate(answers: &[(bool, i64)], blueprint: &Blueprint) -> Option<Readiness> {
    let answers = &answers[..answers.len().min(LATEST_ANSWERS)];
    if answers.len() < FEWEST_ANSWERS {
        return None;
    }
    let Tally { correct, total } = answers.iter().map(|&(right, _)| right).collect();
    // A Beta(1, 1) prior makes the ability Beta(a, b), and the next score beta-binomial.
    let (a, b, n) = (correct as f64 + 1.0, (total - correct) as f64 + 1.0, blueprint.questions);
    let chance_of = |score: usize| {
        (ln_binomial(n as u64, score as u64) + ln_beta(a + score as f64, b + (n - score) as f64)
            - ln_beta(a, b))
        .exp()
    };
    let up_to: Vec<f64> = (0..=n)
        .scan(0.0, |sum, score| {
            *sum += chance_of(score);
            Some(*sum)
        })
        .collect();
    let quantile = |share: f64| up_to.partition_point(|&sum| sum < share).min(n);
    let pass_chance = (needed_to_pass(n, blueprint.pass_percent)..=n).map(chance_of).sum::<f64>().min(1.0);
    Some(Readiness {
        pass_chance,
        percent: (pass_chance * 100.0).round().clamp(1.0, 99.0) as u32,
        first_seen: total,
        correct,
        low: quantile(0.05),
        high: quantile(0.95),
        from: answers.last()?.1,
        to: answers.first()?.1,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Content;
    use rand::prelude::*;

    #[test]
    fn the_pass_chance_matches_known_values() {
        let blueprint = Content::embedded().unwrap().blueprint;
        let chance = |correct, total| {
            let answers: Vec<_> = (0..total).map(|at| (at < correct, 0)).collect();
            estimate(&answers, &blueprint).map(|readiness| (readiness.pass_chance * 1e4).round())
        };
        assert_eq!(
            [chance(24, 30), chance(45, 60), chance(48, 60), chance(96, 120)],
            [6921.0, 5214.0, 7568.0, 8039.0].map(Some)
        );
        assert_eq!(chance(96, 500), Some(8039.0), "only the latest 120 count");
        assert_eq!(chance(29, 29), None);
    }

    #[test]
    fn the_range_holds_about_nine_in_ten_next_scores() {
        let blueprint = Content::embedded().unwrap().blueprint;
        let mut rng = StdRng::seed_from_u64(7);
        for answered in [30, 60, 120] {
            let inside = (0..3000)
                .filter(|_| {
                    let ability = rng.random_range(0.45..0.95);
                    let answers: Vec<_> = (0..answered).map(|_| (rng.random_bool(ability), 0)).collect();
                    let range = estimate(&answers, &blueprint).unwrap();
                    (range.low..=range.high).contains(&(0..60).filter(|_| rng.random_bool(ability)).count())
                })
                .count();
            // Scores are whole numbers, so the range is a little wider than 90%.
            assert!((2660..=2850).contains(&inside), "{inside} of 3000 after {answered} answers");
        }
    }
}
