//! Grades an old answer by a question's present key. Options are matched by text, never by position.

use super::{
    form::Slot,
    grade::Outcome,
    result::{Answered, Regrade},
};
use crate::{
    bank::{Question, correction::Correction},
    text::words::{count, excerpt},
};

/// A question as it is now.
pub struct Present {
    /// The bank's own version.
    pub source: Question,
    pub correction: Correction,
    pub in_use: Question,
}

/// None when the key is what it was.
pub fn regrade(slot: &Slot, answered: &Answered, then: &Question, present: &Present) -> Option<Regrade> {
    let Present { source, correction, in_use: now } = present;
    let (outcome, standing) = (&answered.outcome, answered.standing());
    // Our own questions are reworded between releases, which says nothing against an old grade.
    let is_reworded = slot.built_in && correction.is_empty();
    let conflict = |why: String| {
        let Outcome { right, key, right_under, .. } = standing.clone();
        let conflict = (!is_reworded).then_some(why);
        (conflict.is_some() || key != outcome.key).then_some(Regrade { right, key, right_under, conflict })
    };
    if let Some(revision) = slot
        .revision
        .as_ref()
        .filter(|revision| !now.revisions.is_empty() && !now.revisions.contains(revision))
    {
        return conflict(format!("The question is no longer valid under {revision}."));
    }
    let mut key = Vec::new();
    for text in now.under(slot.revision.as_deref()).correct.iter().map(|&position| &now.options[position]) {
        let find = |same: &dyn Fn(&String) -> bool| then.options.iter().position(same);
        match find(&|old| old == text).or_else(|| find(&|old| correction.reworded(old) == text)) {
            Some(position) => key.push(position),
            None => {
                return conflict(format!(
                    "The key is now \"{}\", which was not among the options shown.",
                    excerpt(text, 60)
                ));
            }
        }
    }
    let key = slot.order.letters(&key);
    let is_replaced = [now, source].iter().all(|later| then.gist().is_replaced_by(&later.gist()));
    if key != outcome.key && key != standing.key && is_replaced && !correction.rewords(&now.prompt) {
        return conflict("The bank has changed both the question and its key.".to_owned());
    }
    if key.len() != slot.choose {
        return conflict(format!(
            "The key now has {}, and the question asked for {}.",
            count(key.len(), "option"),
            slot.choose
        ));
    }
    let place_now = |position: usize| {
        let old = &then.options[position];
        now.options.iter().position(|option| option == old || option == correction.reworded(old))
    };
    let chosen: Option<Vec<usize>> =
        slot.order.positions(&outcome.selected).into_iter().map(place_now).collect();
    let right_under = chosen.map(|chosen| now.right_under(&chosen)).unwrap_or_default();
    (key != outcome.key).then(|| Regrade { right: key == outcome.selected, key, right_under, conflict: None })
}
