//! Everything that is saved to a file.

use super::{Context, Reading, Writing, start::ExamRequest};
use crate::{
    AttemptId, Error, Result,
    content::changes::ChangeQuery,
    import::TEMPLATE,
    output::Destination,
    report::{
        anki::Deck,
        pdf::{self, PaperSize, Pdf, Reader, score::ScoreReport},
        spreadsheet::{Table, local_time},
    },
    store::results::Listing,
    study::{filter::Filter, milestone::Milestone},
    text::{self, words::slug},
};
use serde::{Deserialize, Serialize};
use std::collections::{HashMap, hash_map::Entry};

const TREND_EXAMS: usize = 12;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Detail {
    Summary,
    Missed,
    Full,
}

#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
#[cfg_attr(test, ts(rename = "Export"))]
pub enum Document {
    Report { attempt: AttemptId, detail: Detail },
    Paper { request: ExamRequest },
    Revisions { query: ChangeQuery },
    Reference { revision: Option<String> },
    Course { revision: Option<String> },
    Mine,
    Results,
    Answers,
    AnkiQuestions { filter: Filter, words: String },
    AnkiChanges { query: ChangeQuery },
    Bank { id: String },
    Template,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Saved {
    pub path: String,
    pub warning: Option<String>,
    /// The code of a printed exam.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub code: Option<String>,
}

impl Document {
    pub fn file_name(&self) -> String {
        match self {
            Self::Report { attempt, .. } => format!("mcpa-report-{attempt}.pdf"),
            Self::Paper { .. } => "mcpa-paper.pdf".to_owned(),
            Self::Revisions { .. } => "mcp-revisions.pdf".to_owned(),
            Self::Reference { .. } => "mcp-quick-reference.pdf".to_owned(),
            Self::Course { .. } => "mcpa-course.pdf".to_owned(),
            Self::Mine => "mcpa-last-evening.pdf".to_owned(),
            Self::Results => "mcpa-results.csv".to_owned(),
            Self::Answers => "mcpa-answers.csv".to_owned(),
            Self::AnkiQuestions { .. } => "mcpa-questions-for-anki.txt".to_owned(),
            Self::AnkiChanges { .. } => "mcp-changes-for-anki.txt".to_owned(),
            Self::Bank { id } => format!("{}.json", slug(id)),
            Self::Template => "question-template.csv".to_owned(),
        }
    }
}

impl Context {
    pub(super) fn refuse_own_database(&self, destination: &Destination) -> Result<()> {
        let resolved = |path: &std::path::Path| path.canonicalize().ok();
        if resolved(&destination.path)
            .is_some_and(|path| Some(path) == resolved(&self.folder.join(crate::store::FILE_NAME)))
        {
            return Err(Error::refused("That is the app's own database. Choose another file."));
        }
        Ok(())
    }
}

impl Reading<'_> {
    /// The paper size is the setting's, else the locale's, unless one is given.
    pub(super) fn reader(&self, size: Option<PaperSize>) -> Result<Reader> {
        let settings = self.settings()?;
        let size = size.or(settings.paper).unwrap_or_else(PaperSize::of_this_machine);
        Ok(Reader { size, exam_revision: settings.exam_revision, now_ms: self.wall_ms() })
    }

    fn answers_table(&self) -> Result<Table> {
        let (mut table, zone, mut prompts) = (Table::answers(), self.world.zone(), HashMap::new());
        for listed in self.store.history(Listing::default())? {
            let attempt = [listed.attempt.to_string(), local_time(listed.finished_at, &zone)];
            for result in self.store.answers(listed.attempt)? {
                let prompt = match prompts.entry(result.slot.version) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) if self.store.question(result.slot.question)?.seen_at.is_some() => new
                        .insert(text::plain(&text::parse(&self.store.version(result.slot.version)?.prompt))),
                    Entry::Vacant(new) => new.insert(String::new()),
                };
                table.add_answer(&attempt, result.slot.revision.as_deref(), prompt, &result.answered);
            }
        }
        Ok(table)
    }
}

impl Writing<'_> {
    pub(super) fn save(
        &self,
        document: Document,
        destination: Destination,
        size: Option<PaperSize>,
    ) -> Result<Saved> {
        self.refuse_own_database(&destination)?;
        let reader = &self.reader(size)?;
        let (mut spoiler, mut code) = (None, None);
        let mut undrawn = Vec::new();
        let mut pdf = |pdf: Pdf| {
            undrawn = pdf.undrawn;
            destination.write(&pdf.bytes)
        };
        match document {
            Document::Report { attempt, detail } => pdf(self.score_report(attempt, detail, reader)?)?,
            Document::Paper { request } => {
                let (paper, printed) = self.print_paper(&request, reader)?;
                code = Some(printed);
                pdf(paper)?;
            }
            Document::Revisions { query } => {
                let (comparison, mut revisions) = (self.compare(query)?, self.content.revisions.ids());
                revisions.retain(|revision| {
                    comparison.changes.is_empty()
                        || comparison
                            .changes
                            .iter()
                            .flat_map(|change| &change.sides)
                            .any(|side| side.revision == *revision)
                });
                pdf(pdf::sheets::revisions(&comparison.changes, &comparison.myths, &revisions, reader)?)?;
            }
            Document::Reference { revision } => {
                let revision = self.revision(revision.as_deref())?;
                pdf(pdf::sheets::reference(&self.content.reference(&revision)?, &revision, reader)?)?;
            }
            Document::Course { revision } => {
                pdf(pdf::book::render(&self.content, &self.revision(revision.as_deref())?, reader)?)?
            }
            Document::Mine => {
                pdf(pdf::own_sheet::render(&self.own_sheet()?, reader)?)?;
                self.set_milestone(Milestone::Sheet, true)?;
            }
            Document::Results => destination
                .write(&Table::results(&self.history(0, None)?, &self.world.zone()).into_bytes())?,
            Document::Answers => destination.write(&self.answers_table()?.into_bytes())?,
            Document::AnkiQuestions { filter, words } => self.save_deck(&filter, &words, &destination)?,
            Document::AnkiChanges { query } => {
                let mut deck = Deck::default();
                self.compare(query)?.changes.iter().for_each(|change| deck.add_change(change));
                destination.write(&deck.into_bytes())?;
            }
            Document::Bank { id } => {
                let export = self.export_bank(&id)?;
                spoiler = export.warning;
                destination.write(&export.bank.to_json())?;
            }
            Document::Template => destination.write(TEMPLATE.as_bytes())?,
        }
        Ok(Saved {
            path: destination.path.display().to_string(),
            warning: undrawn_warning(&undrawn).or(spoiler),
            code,
        })
    }

    fn score_report(&self, attempt: AttemptId, detail: Detail, reader: &Reader) -> Result<Pdf> {
        let mut result = self.result(attempt)?;
        if result.terms.name.is_empty() {
            result.terms.name = self.settings()?.name;
        }
        let is_printed = |right: bool| detail == Detail::Full || (detail == Detail::Missed && !right);
        let printed: Vec<_> =
            result.questions.iter().filter(|answered| is_printed(answered.standing().right)).collect();
        let numbers: Vec<usize> = printed.iter().map(|answered| answered.outcome.number).collect();
        let views = if numbers.is_empty() { Vec::new() } else { self.review(attempt, numbers)? };
        let listing = |revision| Listing {
            trend: Some(revision),
            until: Some(attempt),
            limit: Some(TREND_EXAMS),
            ..Listing::default()
        };
        let mut trend = result
            .terms
            .revision
            .as_deref()
            .map_or(Ok(Vec::new()), |revision| self.store.history(listing(revision)))?;
        trend.reverse();
        let report = ScoreReport {
            result: &result,
            blueprint: &self.content.blueprint,
            trend: &trend,
            questions: &printed
                .into_iter()
                .zip(views.into_iter().map(|view| view.explained))
                .collect::<Vec<_>>(),
            questions_title: if detail == Detail::Missed { "Missed questions" } else { "Questions" },
            zone: &self.world.zone(),
        };
        report.render(reader)
    }

    fn save_deck(&self, filter: &Filter, words: &str, destination: &Destination) -> Result<()> {
        let (selection, mut deck) = (self.searched(filter, words)?, Deck::default());
        let mut chosen: Vec<_> = selection.matching(filter).collect();
        chosen.retain(|candidate| !selection.reserve.holds(candidate));
        if chosen.is_empty() {
            return Err(Error::refused("No question matches, so there is nothing to export."));
        }
        for candidate in &chosen {
            deck.add_question(
                &self.store.question(candidate.key)?.bank,
                &self.explain(&self.store.version(candidate.version)?, &selection.revision)?,
            );
        }
        destination.write(&deck.into_bytes())?;
        self.store.mark_first_seen(chosen.iter().map(|candidate| candidate.key), self.wall_ms())
    }
}

fn undrawn_warning(undrawn: &[char]) -> Option<String> {
    const NAMED: usize = 40;
    let named: Vec<String> =
        undrawn.iter().take(NAMED).map(|&c| format!("{c} (U+{:04X})", u32::from(c))).collect();
    let more =
        if undrawn.len() > NAMED { format!(" and {} more", undrawn.len() - NAMED) } else { String::new() };
    (!named.is_empty()).then(|| {
        format!("No font on this computer has {}{more}. Each is printed as \u{fffd}.", named.join(", "))
    })
}
