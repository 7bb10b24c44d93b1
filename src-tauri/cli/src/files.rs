//! The commands that write a file or replace the data.

use crate::{
    args::{Export, FileCommand, Sheet},
    output::{Output, PLAIN, warn},
};
use mcpa_engine::{
    App, AttemptId, Result,
    app::documents::{Detail, Document},
    report::output::Destination,
    study::changes::ChangeQuery,
};
use std::path::Path;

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
            (
                Document::Report { attempt: app.finished_attempt(attempt.map(AttemptId))?, detail },
                to.file,
                to.paper,
            )
        }
        FileCommand::Paper { form, to } => (Document::Paper { request: form.into() }, to.file, to.paper),
        FileCommand::Sheet { sheet: Sheet::Revisions, to, .. } => {
            (Document::Revisions { query }, to.file, to.paper)
        }
        FileCommand::Sheet { sheet: Sheet::Reference, revision, to } => {
            (Document::Reference { revision }, to.file, to.paper)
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
        FileCommand::Backup { to } => (Document::Backup, to, None),
    };
    let saved = app.save(document, Destination { path: to.output, overwrite: to.force }, size)?;
    saved.warning.iter().for_each(|warning| warn(&format!("warning: {warning}")));
    out.either(&saved, |out| out.line(PLAIN, &format!("Saved {}", saved.path)))
}

pub fn replaced(message: &str, kept: &Path, out: &mut Output) -> Result<()> {
    let kept = kept.display().to_string();
    out.either(&serde_json::json!({ "kept": kept }), |out| {
        out.line(PLAIN, &format!("{message} The data from before is kept in {kept}"))
    })
}
