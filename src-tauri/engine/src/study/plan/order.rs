//! The order in which to learn topics.

use crate::study::mastery::Mastery;
use std::collections::HashMap;

const PROMINENCE: f64 = 2.0;

/// For each topic, the wanted ones that it rests on, directly or not, and last itself.
fn foundations(topics: &[Mastery], is_wanted: &[bool]) -> Vec<Vec<usize>> {
    let places: HashMap<&String, usize> =
        topics.iter().enumerate().map(|(at, each)| (&each.topic.id, at)).collect();
    let mut chains: Vec<Vec<usize>> = Vec::new();
    for (at, mastery) in topics.iter().enumerate() {
        let needed = mastery.topic.needs.iter().filter_map(|need| chains.get(*places.get(need)?));
        let mut chain: Vec<usize> = needed.flatten().copied().chain(is_wanted[at].then_some(at)).collect();
        chain.sort_unstable();
        chain.dedup();
        chains.push(chain);
    }
    chains
}

/// The places of the wanted topics. Each round takes the topic that, with all that it still needs, gains most per topic.
pub fn best_first(topics: &[Mastery], wanted: impl Fn(&Mastery) -> bool) -> Vec<usize> {
    let mut is_left: Vec<bool> = topics.iter().map(wanted).collect();
    let (mut chains, mut order) = (foundations(topics, &is_left), Vec::new());
    let worth: Vec<f64> =
        topics.iter().map(|each| each.cost() * if each.topic.prominent { PROMINENCE } else { 1.0 }).collect();
    let gain = |chain: &&Vec<usize>| chain.iter().map(|&at| worth[at]).sum::<f64>() / chain.len() as f64;
    loop {
        chains.iter_mut().for_each(|chain| chain.retain(|&at| is_left[at]));
        let open = chains.iter().filter(|chain| !chain.is_empty());
        let Some((_, best)) = open.map(|chain| (gain(&chain), chain)).min_by(|a, b| b.0.total_cmp(&a.0))
        else {
            return order;
        };
        best.iter().for_each(|&at| is_left[at] = false);
        order.extend(best);
    }
}
