//! Ranks what to study by the exam points that it costs.

use crate::{
    content::blueprint::Blueprint,
    exam::result::{Part, Summary},
};
use serde::Serialize;

/// Fewer answers than this say too little to judge a competency by.
pub const FEWEST_TO_JUDGE: usize = 5;

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Weakness {
    #[serde(flatten)]
    pub part: Part,
    /// Questions that it would lose on a full exam.
    pub points: f64,
}

/// The competencies with a miss, the costliest first.
pub fn rank(competencies: &[Part], blueprint: &Blueprint) -> Vec<Weakness> {
    let missed = |part: &Part| (part.tally.total - part.tally.correct) as f64;
    let overall = competencies.iter().map(missed).sum::<f64>()
        / competencies.iter().map(|part| part.tally.total).sum::<usize>().max(1) as f64;
    let mut ranked: Vec<Weakness> = blueprint
        .competencies()
        .filter_map(|(domain, competency)| {
            let part = competencies.iter().find(|part| part.id == competency.id && missed(part) > 0.0)?;
            // Two imagined answers at the overall rate keep "0 of 1" from outranking "5 of 20".
            let miss_rate = (missed(part) + 2.0 * overall) / (part.tally.total as f64 + 2.0);
            Some(Weakness {
                part: part.clone(),
                points: miss_rate * domain.competency_weight() / 100.0 * blueprint.questions as f64,
            })
        })
        .collect();
    ranked.sort_by(|a, b| b.points.total_cmp(&a.points));
    ranked
}

/// The three things to study after one attempt: competencies, or the bank's topics where it names none.
pub fn study_next(summary: &Summary, blueprint: &Blueprint) -> Vec<Part> {
    let mut parts: Vec<Part> =
        rank(&summary.competencies, blueprint).into_iter().map(|weak| weak.part).collect();
    if parts.is_empty() {
        parts =
            summary.domains.iter().filter(|part| part.tally.correct < part.tally.total).cloned().collect();
        parts.sort_by_key(|part| std::cmp::Reverse(part.tally.total - part.tally.correct));
    }
    parts.truncate(3);
    parts
}
