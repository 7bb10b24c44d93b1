//! Single questions: browsing, marking and correcting them.

use super::{App, Marks, pools::Selection};
use crate::{
    Error, QuestionKey, Result,
    bank::{
        Question,
        correction::{Correction, Edit},
        letter_list,
    },
    exam::{
        draw::Candidate,
        form::{Order, Slot},
    },
    report::question::Explained,
    store::pools::Scope,
    study::filter::Filter,
    text::{
        self,
        words::{excerpt, revision_label},
    },
};
use serde::Serialize;
use ts_rs::TS;

const PAGE: usize = 25;
const MAX_NOTE_CHARS: usize = 10_000;

#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct QuestionView {
    pub question: QuestionKey,
    pub bank: String,
    #[serde(flatten)]
    pub explained: Explained,
    pub marks: Marks,
    pub corrected: bool,
    pub conflict: Option<String>,
}

#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    pub question: QuestionKey,
    /// None while the question is unseen.
    pub excerpt: Option<String>,
    pub topic: Option<String>,
    pub flips: bool,
    pub missed: bool,
    pub bookmarked: bool,
    pub reported: bool,
}

#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Found {
    /// Seen questions first.
    pub entries: Vec<Entry>,
    pub total: usize,
    pub unseen: usize,
    /// Matches that are held back for mock exams, and not listed.
    pub reserved: usize,
    pub page_size: usize,
}

impl App {
    fn question_view(&self, key: QuestionKey, explained: Explained) -> Result<QuestionView> {
        let row = self.store.question(key)?;
        Ok(QuestionView {
            question: key,
            bank: row.bank,
            explained,
            marks: row.marks,
            corrected: row.corrected,
            conflict: row.conflict,
        })
    }

    pub(super) fn slot_view(&self, slot: &Slot, selected: &[char]) -> Result<QuestionView> {
        let question = self.store.version(slot.version)?;
        self.question_view(
            slot.question,
            self.explainer()?.explain(&question, &slot.order, slot.revision.as_deref(), Some(selected)),
        )
    }

    /// A question outside any attempt, in the bank's own order.
    pub(super) fn explain(&self, question: &Question, revision: &str) -> Result<Explained> {
        Ok(self.explainer()?.explain(question, &Order::unchanged(question), question.reading(revision), None))
    }

    /// Records that questions were shown. It writes only if one of them is new.
    pub(super) fn see(&self, keys: impl Iterator<Item = QuestionKey>) -> Result<()> {
        let unseen = keys
            .filter_map(|key| self.store.is_seen(key).map(|seen| (!seen).then_some(key)).transpose())
            .collect::<Result<Vec<_>>>()?;
        if unseen.is_empty() {
            Ok(())
        } else {
            self.store.write(|| self.store.mark_seen(unseen, self.wall_ms()))
        }
    }

    pub(super) fn listing<'a>(
        &self,
        matches: impl Iterator<Item = &'a Candidate>,
        is_reserved: impl Fn(&Candidate) -> bool,
        skip: usize,
    ) -> Result<Found> {
        let (held, listed): (Vec<&Candidate>, Vec<_>) = matches.partition(|candidate| is_reserved(candidate));
        let (seen, unseen): (Vec<&Candidate>, Vec<_>) =
            listed.into_iter().partition(|candidate| candidate.seen_at.is_some());
        let entry = |candidate: &&Candidate| {
            let prompt = candidate.seen_at.map(|_| self.store.version(candidate.version)).transpose()?;
            let topic = candidate.traits.competency.as_ref().or(candidate.traits.domain.as_ref());
            Ok(Entry {
                question: candidate.key,
                excerpt: prompt.map(|question| excerpt(&text::plain(&text::parse(&question.prompt)), 170)),
                topic: topic.map(|id| self.content.blueprint.title(id).to_owned()),
                flips: candidate.traits.flips,
                missed: candidate.card.is_some_and(|card| card.recall.is_miss()),
                bookmarked: candidate.bookmarked,
                reported: candidate.reported,
            })
        };
        let entries = seen.iter().chain(&unseen).skip(skip).take(PAGE).map(entry).collect::<Result<_>>()?;
        Ok(Found {
            entries,
            total: seen.len() + unseen.len(),
            unseen: unseen.len(),
            reserved: held.len(),
            page_size: PAGE,
        })
    }

    pub fn browse(&self, filter: Filter, words: String, skip: usize) -> Result<Found> {
        self.refuse_during_exam()?;
        let selection = self.selection(&filter)?;
        let matches = self.matching(&selection, &filter, &words)?;
        self.listing(matches.into_iter(), |each| selection.reserve.holds(each), skip)
    }

    pub(super) fn matching<'a>(
        &self,
        selection: &'a Selection,
        filter: &Filter,
        words: &str,
    ) -> Result<Vec<&'a Candidate>> {
        let mut matches: Vec<&Candidate> =
            selection.valid().filter(|candidate| filter.matches(candidate)).collect();
        let versions = || matches.iter().map(|candidate| candidate.version);
        if let Some(found) = versions()
            .min()
            .zip(versions().max())
            .map_or(Ok(None), |within| self.store.search(words, within))?
        {
            matches.retain(|candidate| found.contains(&candidate.version));
        }
        Ok(matches)
    }

    /// Builds part of the search index ahead of need, and tells whether more is left.
    pub fn index_some(&self) -> Result<bool> {
        self.store.index_some()
    }

    /// The present version of a question that the user may look at, which makes it seen.
    fn uncover(&self, key: QuestionKey) -> Result<Question> {
        self.refuse_during_exam()?;
        if !self.store.is_seen(key)? {
            let reserve = self.reserve()?;
            if self
                .store
                .candidates(&Scope::Keys(vec![key]), "")?
                .iter()
                .any(|candidate| reserve.holds(candidate))
            {
                return Err(Error::refused(
                    "That question is held back for your mock exams. Settings can release it.",
                ));
            }
            self.see([key].into_iter())?;
        }
        self.store.version(self.store.question(key)?.version)
    }

    pub fn question(&self, question: QuestionKey) -> Result<QuestionView> {
        self.question_view(question, self.explain(&self.uncover(question)?, &self.revision(None)?)?)
    }

    pub fn set_marks(&self, question: QuestionKey, marks: Marks) -> Result<()> {
        if marks.note.chars().count() > MAX_NOTE_CHARS {
            return Err(Error::refused(format!("A note holds {MAX_NOTE_CHARS} characters.")));
        }
        self.store.save_marks(question, &marks)
    }

    /// Text to paste into a bug report.
    pub fn bug_report(&self, question: QuestionKey) -> Result<String> {
        let shown = self.uncover(question)?;
        let order = Order::unchanged(&shown);
        let mut lines = vec![
            format!(
                "Question {} of bank {}, MCPA Simulator {}",
                shown.id,
                self.store.question(question)?.bank,
                env!("CARGO_PKG_VERSION")
            ),
            String::new(),
            shown.prompt.clone(),
            String::new(),
        ];
        lines.extend(
            shown
                .options
                .iter()
                .enumerate()
                .map(|(at, option)| format!("{}. {option}", crate::bank::letter(at))),
        );
        lines.push(String::new());
        lines.extend(shown.readings().map(|revision| {
            format!(
                "Key ({}): {}",
                revision_label(revision),
                letter_list(&order.letters(shown.under(revision).correct))
            )
        }));
        lines.extend(["", "What looks wrong, and the passage that shows it:", ""].map(str::to_owned));
        Ok(lines.join("\n"))
    }

    pub fn draft_correction(&self, question: QuestionKey, revision: Option<String>) -> Result<Edit> {
        let shown = self.uncover(question)?;
        Ok(Edit::of(&shown, shown.reading(&self.revision(revision.as_deref())?)))
    }

    /// Without an edit, returns to the bank's own version. Past results stay as they are until regraded.
    pub fn correct(&self, question: QuestionKey, edit: Option<Edit>) -> Result<()> {
        self.outside_exam(|| {
            let row = self.store.question(question)?;
            let source = self.store.version(row.source)?;
            let mut correction = Correction::default();
            if let Some(edit) = edit {
                if edit.options.len() != source.options.len()
                    || edit.correct.iter().any(|&key| key >= source.options.len())
                {
                    return Err(Error::refused(
                        "The question has changed since you opened it. Open it again.",
                    ));
                }
                if row.conflict.is_none() {
                    correction = self.store.correction(question)?;
                }
                correction.record(&source, &edit);
            }
            let conflict = self.store.use_version(question, row.source, &source, &correction)?;
            conflict
                .map_or(Ok(()), |why| Err(Error::refused(format!("The question cannot be saved so: {why}."))))
        })
    }
}
