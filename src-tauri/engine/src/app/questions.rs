//! Single questions: browsing, marking and correcting them.

use super::{Reading, Writing, pools::Selection};
use crate::{
    Error, QuestionKey, Result, VersionId,
    bank::{
        Annotations, Level, Question,
        correction::{Correction, Edit},
        letter_list,
    },
    exam::{
        draw::Candidate,
        form::{Order, Slot},
    },
    report::question::Explained,
    store::pools::Scope,
    study::filter::{Counts, Filter, Studied},
    text::{
        self,
        search::{Query, terms},
        words::{excerpt, revision_label},
    },
};
use serde::Serialize;

const PAGE: usize = 25;
const MAX_NOTE_CHARS: usize = 10_000;

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct QuestionView {
    pub question: QuestionKey,
    pub bank: String,
    #[serde(flatten)]
    pub explained: Explained,
    pub annotations: Annotations,
    pub corrected: bool,
    pub conflict: Option<String>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    pub question: QuestionKey,
    /// None while the question is unseen.
    pub excerpt: Option<String>,
    pub topic: Option<String>,
    pub flips: bool,
    pub deep: bool,
    pub retired: bool,
    pub missed: bool,
    pub bookmarked: bool,
    pub reported: bool,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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

impl Reading<'_> {
    pub(super) fn question_view(&self, key: QuestionKey, explained: Explained) -> Result<QuestionView> {
        let row = self.store.question(key)?;
        Ok(QuestionView {
            question: key,
            bank: row.bank,
            explained,
            annotations: row.annotations,
            corrected: !row.correction.is_empty(),
            conflict: row.conflict,
        })
    }

    pub(super) fn slot_view(
        &self,
        slot: &Slot,
        question: &Question,
        selected: &[char],
    ) -> Result<QuestionView> {
        let explainer = self.explainer()?;
        let mut explained =
            explainer.explain(question, &slot.order, slot.revision.as_deref(), Some(selected));
        if slot.built_in && question.topic().is_none() {
            // The attempt is older than the syllabus.
            explained.lesson =
                explainer.lesson(&self.store.version(self.store.question(slot.question)?.version)?);
        }
        self.question_view(slot.question, explained)
    }

    /// A question outside any attempt, in the bank's own order.
    pub(super) fn explain(&self, question: &Question, revision: &str) -> Result<Explained> {
        Ok(self.explainer()?.explain(question, &Order::unchanged(question), question.reading(revision), None))
    }

    /// The title of the narrowest of these that is given.
    pub(super) fn subject(
        &self,
        topic: &Option<String>,
        competency: &Option<String>,
        domain: &Option<String>,
    ) -> Option<String> {
        let topic =
            topic.as_deref().and_then(|id| self.content.syllabus.get(id)).map(|topic| topic.title.as_str());
        topic
            .or_else(|| Some(self.content.blueprint.title(competency.as_ref().or(domain.as_ref())?)))
            .map(str::to_owned)
    }

    pub(super) fn listing<'a>(
        &self,
        matches: impl Iterator<Item = &'a Studied>,
        is_reserved: impl Fn(&Candidate) -> bool,
        skip: usize,
    ) -> Result<Found> {
        let (held, listed): (Vec<&Studied>, Vec<_>) = matches.partition(|candidate| is_reserved(candidate));
        let (seen, unseen): (Vec<&Studied>, Vec<_>) =
            listed.into_iter().partition(|candidate| candidate.seen_at.is_some());
        let entry = |candidate: &&Studied| {
            let prompt = candidate.seen_at.map(|_| self.store.version(candidate.version)).transpose()?;

            Ok(Entry {
                question: candidate.key,
                excerpt: prompt.map(|question| excerpt(&text::plain(&text::parse(&question.prompt)), 170)),
                topic: self.subject(
                    &candidate.traits.topic,
                    &candidate.traits.competency,
                    &candidate.traits.domain,
                ),
                flips: candidate.traits.flips,
                deep: candidate.traits.level == Level::Deep,
                retired: candidate.retired,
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
}

impl Writing<'_> {
    pub(super) fn browse(&self, filter: Filter, words: String, skip: usize) -> Result<Found> {
        let selection = self.searched(&filter, &words)?;
        self.listing(selection.matching(&filter), |each| selection.reserve.holds(each), skip)
    }

    /// How many questions each choice of the filter would list.
    pub(super) fn browse_counts(&self, filter: Filter, words: String) -> Result<Counts> {
        let selection = self.searched(&filter, &words)?;
        Ok(filter.counts(selection.questions(), &selection.revision, |each| selection.reserve.holds(each)))
    }

    pub(super) fn searched(&self, filter: &Filter, words: &str) -> Result<Selection> {
        self.selection_within(filter, |scope| self.with_words(scope, words))
    }

    /// Narrows the scope to the questions that have the words, in their text or their note.
    pub(super) fn with_words(&self, scope: Scope, words: &str) -> Result<Scope> {
        let query = Query::new(words);
        if query.is_empty() {
            return Ok(scope);
        }
        let (first, last) = self.store.version_range(&scope)?;
        while self.index_up_to(last)? {}
        let mut versions = self.store.search(&query, (first, last))?;
        let noted = self.store.notes()?.into_iter().filter(|(_, note)| query.matches(note));
        versions.extend(noted.map(|(version, _)| version));
        Ok(Scope::Among(Box::new(scope), versions))
    }

    /// Indexes some of the versions that lack it, and tells whether more are left.
    fn index_up_to(&self, last: VersionId) -> Result<bool> {
        const BATCH: usize = 400;
        let searchable = |(id, question): (VersionId, Question)| {
            let explanations = question.readings().map(|revision| question.under(revision).explanation);
            let texts = [&question.id, &question.prompt]
                .into_iter()
                .chain(&question.options)
                .chain(&question.objective);
            (
                id,
                terms(&texts.map(String::as_str).chain(explanations).collect::<Vec<_>>().join("\n"))
                    .join(" "),
            )
        };
        let batch: Vec<_> = self.store.unindexed(last, BATCH)?.into_iter().map(searchable).collect();
        self.store.index(&batch).map(|()| batch.len() == BATCH)
    }

    /// Builds part of the search index ahead of need, and tells whether more is left.
    pub(super) fn index_some(&self) -> Result<bool> {
        self.index_up_to(VersionId(i64::MAX))
    }

    /// The present version of a question that the user may look at, which makes it seen.
    pub(super) fn uncover(&self, key: QuestionKey) -> Result<Question> {
        if self.store.question(key)?.seen_at.is_none() {
            let reserve = self.reserve()?;
            if self
                .store
                .studied(&Scope::Keys(vec![key]), "")?
                .iter()
                .any(|candidate| reserve.holds(candidate))
            {
                return Err(Error::refused(
                    "That question is held back for your mock exams. Settings can release it.",
                ));
            }
            self.store.mark_seen([key], self.wall_ms())?;
        }
        self.store.version(self.store.question(key)?.version)
    }

    pub(super) fn question(&self, question: QuestionKey) -> Result<QuestionView> {
        self.question_view(question, self.explain(&self.uncover(question)?, &self.revision(None)?)?)
    }

    pub(super) fn annotate(&self, question: QuestionKey, annotations: Annotations) -> Result<()> {
        // A merge may have joined two long notes.
        let longest = MAX_NOTE_CHARS.max(self.store.question(question)?.annotations.note.chars().count());
        if annotations.note.chars().count() > longest {
            return Err(Error::refused(format!("A note holds {MAX_NOTE_CHARS} characters.")));
        }
        self.store.save_annotations(question, &annotations)
    }

    /// Text to paste into a bug report.
    pub(super) fn bug_report(&self, question: QuestionKey) -> Result<String> {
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
                "Correct answer ({}): {}",
                revision_label(revision),
                letter_list(&order.letters(shown.under(revision).correct))
            )
        }));
        lines.extend(["", "What looks wrong, and the passage that shows it:", ""].map(str::to_owned));
        Ok(lines.join("\n"))
    }

    pub(super) fn draft_correction(&self, question: QuestionKey, revision: Option<String>) -> Result<Edit> {
        let shown = self.uncover(question)?;
        Ok(Edit::of(&shown, shown.reading(&self.revision(revision.as_deref())?)))
    }

    /// Without an edit, returns to the bank's own version. Past results stay as they are until regraded.
    pub(super) fn correct(&self, question: QuestionKey, edit: Option<Edit>) -> Result<()> {
        let row = self.store.question(question)?;
        let source = self.store.version(row.source)?;
        let mut correction = Correction::default();
        if let Some(edit) = edit {
            if edit.options.len() != source.options.len()
                || edit.correct.iter().any(|&key| key >= source.options.len())
            {
                return Err(Error::refused("The question has changed since you opened it. Open it again."));
            }
            if row.conflict.is_none() {
                correction = row.correction;
            }
            correction.record(&source, &edit);
        }
        let conflict = self.reword(question, row.source, &source, correction)?;
        conflict.map_or(Ok(()), |why| Err(Error::refused(format!("The question cannot be saved so: {why}."))))
    }
}
