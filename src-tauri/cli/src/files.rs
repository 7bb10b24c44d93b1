//! The commands that write a file or replace the data.

use crate::{
    args::{Export, FileCommand, Sheet},
    output::{Output, PLAIN, warn},
    results::attempt_or_latest,
};
use mcpa_engine::{
    App, Result,
    app::{
        documents::{Detail, Document, Saved},
        start::ExamRequest,
    },
    content::changes::ChangeQuery,
    text::words::count,
};
use serde_json::json;
use std::path::{Path, PathBuf};

pub fn save(command: FileCommand, app: &App, out: &mut Output) -> Result<()> {
    let query = ChangeQuery::default();
    let (document, to, size) = match command {
        FileCommand::Report { attempt, full, missed, to } => {
            let detail = if missed {
                Detail::Missed
            } else if full {
                Detail::Full
            } else {
                Detail::Summary
            };
            (Document::Report { attempt: attempt_or_latest(app, attempt)?, detail }, to.file, to.paper)
        }
        FileCommand::Paper { form, to } => {
            let request: ExamRequest = form.into();
            let unseen = app.exam_offer(request.clone())?.unseen;
            let saved = app.save(Document::Paper { request }, to.file.into(), to.paper)?;
            if !out.json {
                out.line(
                    PLAIN,
                    &format!("This uses {}, which will count as seen.", count(unseen, "new question")),
                );
            }
            return report(&saved, out);
        }
        FileCommand::Sheet { sheet, revision, to } => {
            let document = match sheet {
                Sheet::Revisions => Document::Revisions { query },
                Sheet::Reference => Document::Reference { revision },
                Sheet::Course => Document::Course { revision },
                Sheet::Mine => Document::Mine,
            };
            (document, to.file, to.paper)
        }
        FileCommand::Export { what, filter, to } => {
            let document = match what {
                Export::Results => Document::Results,
                Export::Answers => Document::Answers,
                Export::Anki => Document::AnkiQuestions { filter: filter.into(), words: String::new() },
                Export::AnkiChanges => Document::AnkiChanges { query },
            };
            (document, to, None)
        }
        FileCommand::Backup { to } => return report(&app.back_up(to.into())?, out),
    };
    report(&app.save(document, to.into(), size)?, out)
}

fn report(saved: &Saved, out: &mut Output) -> Result<()> {
    saved.warning.iter().for_each(|warning| warn(&format!("warning: {warning}")));
    out.either(&saved, |out| {
        out.line(PLAIN, &format!("Saved {}", saved.path));
        saved.code.iter().for_each(|code| {
            out.line(PLAIN, &format!("Score it with `mcpa exam enter {code} 1=B 2=A,C ... --timed`."))
        });
    })
}

fn say_kept(message: &str, kept: &Path, out: &mut Output) {
    out.line(PLAIN, &format!("{message} The data from before is kept in {}", kept.display()));
}

pub fn reset(folder: &Path, out: &mut Output) -> Result<()> {
    let kept = App::reset_in(folder)?;
    out.either(&json!({ "kept": kept.to_string_lossy() }), |out| {
        say_kept("Your progress is reset.", &kept, out)
    })
}

pub fn restore(folder: &Path, file: &Path, dry_run: bool, out: &mut Output) -> Result<()> {
    let (kept, replaced) = if dry_run {
        (None, App::restore_offer(folder, file)?)
    } else {
        App::restore_into(folder, file).map(|restored| (Some(restored.kept), restored.replaced))?
    };
    out.either(&json!({ "kept": kept.as_deref().map(Path::to_string_lossy), "replaced": replaced }), |out| {
        if !replaced.is_empty() {
            out.line(
                PLAIN,
                &format!("The backup lacks {}, which restoring replaces:", count(replaced.len(), "attempt")),
            );
            for listed in &replaced {
                let score = listed.score().tally;
                out.line(
                    PLAIN,
                    &format!(
                        "  Attempt {}: {}, {} of {}",
                        listed.attempt, listed.terms.title, score.correct, score.total
                    ),
                );
            }
        }
        match &kept {
            Some(kept) => say_kept("Restored.", kept, out),
            None => out.line(PLAIN, "The backup is whole. Nothing has changed."),
        }
    })
}

pub fn merge(app: &App, file: PathBuf, dry_run: bool, out: &mut Output) -> Result<()> {
    let merged = if dry_run { app.merge_offer(file) } else { app.merge(file) }?;
    out.either(&merged, |out| {
        let additions = Some(merged.additions.join(", ")).filter(|list| !list.is_empty());
        out.hanging(PLAIN, "", &format!("The backup adds {}.", additions.as_deref().unwrap_or("nothing")));
        merged.remarks.iter().for_each(|remark| out.hanging(PLAIN, "", remark));
        merged.kept.iter().for_each(|kept| say_kept("Merged.", kept, out));
    })
}
