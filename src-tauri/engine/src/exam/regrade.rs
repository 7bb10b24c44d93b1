//! Grades an old answer by a question's present key. Options are matched by text, never by position.

use super::{form::Slot, grade::Outcome};
use crate::{
    bank::{Question, correction::Correction},
    text::words::{count, excerpt},
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Regrade {
    pub right: bool,
    /// The present key, in the letters that the attempt showed.
    pub key: Vec<char>,
    /// Why the old grade stays.
    pub conflict: Option<String>,
}

/// None when the key is what it was.
pub fn regrade(
    slot: &Slot,
    outcome: &Outcome,
    then: &Question,
    now: &Question,
    correction: &Correction,
) -> Option<Regrade> {
    let conflict =
        |why: String| Some(Regrade { right: outcome.right, key: outcome.key.clone(), conflict: Some(why) });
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
    if key != outcome.key && then.gist().is_replaced_by(&now.gist()) && !correction.rewords(&now.prompt) {
        return conflict("The bank has changed both the question and its key.".to_owned());
    }
    if key.len() != slot.choose {
        return conflict(format!(
            "The key now has {}, and the question asked for {}.",
            count(key.len(), "option"),
            slot.choose
        ));
    }
    (key != outcome.key).then(|| Regrade { right: key == outcome.selected, key, conflict: None })
}
