//! An attempt is its form and a list of steps. Its state is what the steps add up to.

use super::{
    clock::{Charge, Clock, Moment},
    form::{Mode, Slot, Terms},
};
use crate::{AttemptId, Error, Result, bank::letter, text::words::count};
use serde::{Deserialize, Serialize};

const MAX_SCRATCH_CHARS: usize = 20_000;

/// Every step states a value, never a toggle, so that sending one again is harmless.
/// Questions count from 1, and letters are as displayed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Step {
    Visit {
        number: usize,
    },
    Review,
    Select {
        number: usize,
        letters: Vec<char>,
    },
    Strike {
        number: usize,
        letters: Vec<char>,
    },
    Flag {
        number: usize,
        on: bool,
    },
    Confidence {
        number: usize,
        sure: Option<bool>,
    },
    /// Locks a practice answer, so that its feedback may be shown.
    Check {
        number: usize,
    },
    Scratch {
        text: String,
    },
    Pause {
        on: bool,
    },
    FocusLost,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, ts(rename = "Reply"))]
pub struct Response {
    pub selected: Vec<char>,
    pub struck: Vec<char>,
    pub flagged: bool,
    pub sure: Option<bool>,
    pub checked: bool,
    #[serde(skip)]
    pub visited: bool,
    #[serde(skip)]
    pub spent_ms: i64,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum State {
    Open,
    /// An exam on paper, whose answers have not been entered yet.
    Printed,
    Finished,
}

/// One exam and one practice set can be open at a time.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Seat {
    Exam,
    Practice,
}

/// A step with the times at which it was taken.
#[derive(Debug, Clone)]
pub struct Taken {
    pub step: Step,
    pub elapsed_ms: i64,
    pub watched_ms: i64,
    pub wall_ms: i64,
}

#[derive(Debug, Clone)]
pub struct Attempt {
    pub id: AttemptId,
    pub state: State,
    pub terms: Terms,
    pub slots: Vec<Slot>,
    pub clock: Clock,
    pub responses: Vec<Response>,
    pub current: usize,
    pub reviewing: bool,
    pub paused: bool,
    pub scratch: String,
    /// When the time ran out, by the wall clock.
    pub expired_at: Option<i64>,
    charged_ms: i64,
}

impl Attempt {
    pub fn new(id: AttemptId, state: State, terms: Terms, slots: Vec<Slot>, clock: Clock) -> Self {
        let responses = vec![Response::default(); slots.len()];
        Self {
            id,
            state,
            terms,
            slots,
            clock,
            responses,
            current: 1,
            reviewing: false,
            paused: false,
            scratch: String::new(),
            expired_at: None,
            charged_ms: 0,
        }
    }

    pub fn remaining_ms(&self) -> Option<i64> {
        self.terms.limit_ms.map(|limit| limit - self.clock.elapsed_ms)
    }

    pub fn advance(&mut self, now: Moment, in_window: bool) {
        if self.expired_at.is_some() {
            return;
        }
        let overdue = self.remaining_ms().map_or(0, |left| now.since(&self.clock.read_at) - left).max(0);
        let charge = match self.terms.mode {
            Mode::Exam => Charge::Always,
            _ if self.paused => Charge::Nothing,
            _ => Charge::WhilePresent,
        };
        self.clock.advance(now, self.terms.limit_ms, charge);
        self.clock.attended |= in_window;
        self.expired_at = (self.remaining_ms() == Some(0)).then(|| self.clock.read_at.wall_ms - overdue);
    }

    pub fn slot(&self, number: usize) -> Result<&Slot> {
        let slot = number.checked_sub(1).and_then(|at| self.slots.get(at));
        slot.ok_or_else(|| {
            Error::refused(format!(
                "There is no question {number}; the questions run from 1 to {}.",
                self.slots.len()
            ))
        })
    }

    /// Takes the steps at the clock's present reading, and gives those that changed anything.
    pub fn take(&mut self, steps: &[Step]) -> Result<Vec<Taken>> {
        let Clock { elapsed_ms, watched_ms, read_at: Moment { wall_ms, .. }, .. } = self.clock;
        let mut changes = Vec::new();
        for step in steps {
            let taken = Taken { step: self.admit(step.clone())?, elapsed_ms, watched_ms, wall_ms };
            if self.apply(&taken) {
                changes.push(taken);
            }
        }
        Ok(changes)
    }

    /// Checks a step against the rules, and returns it in the form that is stored.
    pub fn admit(&self, mut step: Step) -> Result<Step> {
        let is_aid = matches!(step, Step::Strike { .. } | Step::Scratch { .. });
        if is_aid && self.terms.exam_day {
            return Err(Error::refused("Exam-day mode has no strike-out or scratch pad."));
        }
        if let Step::Select { number, letters } | Step::Strike { number, letters } = &mut step {
            let order = &self.slot(*number)?.order;
            letters.iter_mut().for_each(char::make_ascii_uppercase);
            letters.sort_unstable();
            letters.dedup();
            if let Some(stray) = letters.iter().find(|&&shown| order.position(shown).is_none()) {
                return Err(Error::refused(format!(
                    "Question {number} has no option {stray}; its options run from A to {}.",
                    letter(order.0.len() - 1)
                )));
            }
        }
        if let Some(number) = step.number() {
            let (choose, response) = (self.slot(number)?.choose, &self.responses[number - 1]);
            match &step {
                Step::Select { letters, .. } if letters.len() > choose => {
                    return Err(Error::refused(format!(
                        "Question {number} takes {}, not {}.",
                        count(choose, "answer"),
                        letters.len()
                    )));
                }
                Step::Select { letters, .. } if response.checked && *letters != response.selected => {
                    return Err(Error::refused(format!(
                        "Question {number} is already checked, so its answer stands."
                    )));
                }
                Step::Check { .. } if self.terms.mode != Mode::Practice => {
                    return Err(Error::refused("Answers are shown at the end."));
                }
                _ => {}
            }
        }
        match &step {
            Step::Scratch { text } if text.chars().count() > MAX_SCRATCH_CHARS => {
                Err(Error::refused(format!("The scratch pad holds {MAX_SCRATCH_CHARS} characters.")))
            }
            _ => Ok(step),
        }
    }

    /// Applies an admitted step, and tells whether it changed anything.
    pub fn apply(&mut self, Taken { step, watched_ms, .. }: &Taken) -> bool {
        fn set<T: PartialEq + Clone>(field: &mut T, value: &T) -> bool {
            *field != *value && {
                field.clone_from(value);
                true
            }
        }
        self.charge_current(*watched_ms);
        match step {
            Step::Visit { number } => {
                set(&mut self.current, number)
                    | set(&mut self.reviewing, &false)
                    | set(&mut self.responses[number - 1].visited, &true)
            }
            Step::Review => set(&mut self.reviewing, &true),
            Step::Select { number, letters } => set(&mut self.responses[number - 1].selected, letters),
            Step::Strike { number, letters } => set(&mut self.responses[number - 1].struck, letters),
            Step::Flag { number, on } => set(&mut self.responses[number - 1].flagged, on),
            Step::Confidence { number, sure } => set(&mut self.responses[number - 1].sure, sure),
            Step::Check { number } => set(&mut self.responses[number - 1].checked, &true),
            Step::Scratch { text } => set(&mut self.scratch, text),
            Step::Pause { on } => set(&mut self.paused, on),
            Step::FocusLost => true,
        }
    }

    /// Gives the time since the last step to the question that was on screen.
    pub fn charge_current(&mut self, watched_ms: i64) {
        let since = (watched_ms - self.charged_ms).max(0);
        self.charged_ms += since;
        let response = &mut self.responses[self.current - 1];
        if !(self.reviewing || self.paused || response.checked) {
            response.spent_ms += since;
        }
    }
}

impl Step {
    pub fn number(&self) -> Option<usize> {
        match *self {
            Self::Visit { number }
            | Self::Select { number, .. }
            | Self::Strike { number, .. }
            | Self::Flag { number, .. }
            | Self::Confidence { number, .. }
            | Self::Check { number } => Some(number),
            Self::Review | Self::Scratch { .. } | Self::Pause { .. } | Self::FocusLost => None,
        }
    }
}
