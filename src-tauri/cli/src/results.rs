//! `mcpa result`, `history`, `regrade` and `exclude`.

use crate::output::{BAD, BOLD, DIM, GOOD, Output, PLAIN};
use mcpa_engine::{
    App, AttemptId, Result,
    bank::{letter, letter_list},
    exam::{
        grade::EndedBy,
        result::{Answered, Part},
    },
    report::{model::ResultView, question::Explained},
    text::{
        self,
        words::{duration, revision_label},
    },
};

pub fn parts(heading: &str, parts: &[Part], out: &mut Output) {
    if parts.is_empty() {
        return;
    }
    out.gap();
    out.table(
        &[heading, "Right", "", ""],
        parts.iter().map(|part| {
            let bar = "█".repeat(part.percent / 5) + &"·".repeat(20 - part.percent / 5);
            vec![
                part.title.clone(),
                format!("{}/{}", part.tally.correct, part.tally.total),
                format!("{:>3}%", part.percent),
                bar,
            ]
        }),
    );
}

pub fn attempt_or_latest(app: &App, given: Option<i64>) -> Result<AttemptId> {
    given.map_or_else(|| app.latest_attempt(), |number| Ok(AttemptId(number)))
}

pub fn show(app: &App, attempt: Option<i64>, full: bool, out: &mut Output) -> Result<()> {
    let result = app.result(attempt_or_latest(app, attempt)?)?;
    let numbers = result.questions.iter().map(|answered| answered.outcome.number).collect();
    let reviewed = if full && !out.json { app.review(result.attempt, numbers)? } else { Vec::new() };
    let next = if out.json { None } else { app.plan()?.next };
    out.either(&result, |out| {
        summary(&result, out);
        result
            .questions
            .iter()
            .zip(&reviewed)
            .for_each(|(answered, view)| explain(answered, &view.explained, out));
        out.gap();
        result.lessons.iter().for_each(|lesson| {
            out.line(PLAIN, &format!("Worth reading: {} (mcpa lesson {})", lesson.title, lesson.id))
        });
        next.iter().for_each(|step| out.line(BOLD, &format!("Next step: {} (mcpa plan)", step.title)));
    })
}

fn verdict(answered: &Answered) -> String {
    let outcome = answered.standing();
    let verdict = match () {
        _ if outcome.right => "right".to_owned(),
        _ if outcome.is_confusion() => format!("wrong; right under {}", outcome.right_under.join(" and ")),
        _ if outcome.selected.is_empty() => "blank".to_owned(),
        _ => "wrong".to_owned(),
    };
    let Some(regrade) = &answered.regrade else { return verdict };
    let was = (regrade.key != answered.outcome.key)
        .then(|| format!("; regraded, the correct answer was {}", letter_list(&answered.outcome.key)));
    let again = if was.is_some() { " again" } else { "" };
    let conflict = regrade.conflict.as_ref().map(|why| format!("; not regraded{again}. {why}"));
    [verdict].into_iter().chain(was).chain(conflict).collect()
}

fn summary(result: &ResultView, out: &mut Output) {
    let (terms, summary) = (&result.terms, result.standing());
    out.line(BOLD, &format!("{} · {} · attempt {}", terms.title, result.revision_label, result.attempt));
    let score = format!(
        "{}: {} of {} ({}%)",
        result.verdict, summary.score.correct, summary.score.total, summary.percent
    );
    if result.is_pass_or_fail {
        out.line(if summary.passed { GOOD } else { BAD }, &format!("{score}; {} needed", summary.needed));
    } else {
        out.line(BOLD, &score);
    }
    if result.regraded.is_some() {
        let first = &result.summary;
        out.line(
            PLAIN,
            &format!(
                "Before regrading: {} of {} ({}%)",
                first.score.correct, first.score.total, first.percent
            ),
        );
    }
    if result.conduct.ended_by != EndedBy::Paper {
        out.line(PLAIN, &format!("Time used: {}", duration(result.conduct.used_ms)));
    }
    result.notes.iter().for_each(|note| out.hanging(PLAIN, "", note));
    if result.can_regrade {
        out.line(PLAIN, "A correct answer has changed since. `mcpa regrade` grades it again.");
    }
    parts("Domain", &summary.domains, out);
    for finding in &result.findings {
        out.gap();
        out.hanging(PLAIN, "", &format!("{} {}", finding.headline, finding.scores));
        finding.changes.iter().for_each(|change| {
            out.hanging(PLAIN, "  - ", &format!("{} (mcpa compare {})", change.title, change.id))
        });
    }
    out.gap();
    out.table(
        &["No.", "Question", "Answer", "Correct", "Result"],
        result.questions.iter().map(|answered| {
            let outcome = answered.standing();
            vec![
                outcome.number.to_string(),
                outcome.id.clone(),
                letter_list(&outcome.selected),
                letter_list(&outcome.key),
                verdict(answered),
            ]
        }),
    );
}

fn explain(answered: &Answered, question: &Explained, out: &mut Output) {
    let (outcome, teaching) = (answered.standing(), &question.teachings[0]);
    out.gap();
    out.line(
        if outcome.right { GOOD } else { BAD },
        &format!("Question {}: {}", outcome.number, verdict(answered)),
    );
    out.hanging(PLAIN, "", &text::plain(&question.wording.prompt));
    for (at, option) in question.wording.options.iter().enumerate() {
        let mark = if outcome.key.contains(&letter(at)) {
            '✓'
        } else if outcome.selected.contains(&letter(at)) {
            '✗'
        } else {
            ' '
        };
        out.hanging(PLAIN, &format!("  {mark} {}. ", letter(at)), &text::plain(option));
        teaching.reasons.get(at).iter().for_each(|reason| out.hanging(DIM, "       ", &text::plain(reason)));
    }
    out.hanging(PLAIN, "", &text::plain(&teaching.explanation));
    question
        .lesson
        .iter()
        .for_each(|lesson| out.line(DIM, &format!("Lesson: {} (mcpa lesson {})", lesson.title, lesson.id)));
    teaching
        .references
        .iter()
        .for_each(|reference| out.line(DIM, reference.link.as_ref().unwrap_or(&reference.text)));
}

pub fn history(app: &App, out: &mut Output) -> Result<()> {
    let history = app.history(0, None)?;
    out.either(&history, |out| {
        if history.is_empty() {
            return out.line(
                PLAIN,
                "No attempts yet. `mcpa exam start --bank mcpa-diagnostic` starts the diagnostic.",
            );
        }
        out.table(
            &["Attempt", "Finished", "Title", "Revision", "Score", "Result"],
            history.iter().map(|listed| {
                let score = listed.score();
                let first =
                    listed.regraded.map(|_| format!(", {} before regrading", listed.original.tally.correct));
                let verdict = format!(
                    "{}{}",
                    match (listed.is_pass_or_fail, score.passed) {
                        (false, _) => "done",
                        (true, true) => "pass",
                        (true, false) => "not a pass",
                    },
                    if listed.excluded { ", left out" } else { "" }
                );
                let score = format!(
                    "{}/{} ({}%){}",
                    score.tally.correct,
                    score.tally.total,
                    score.percent,
                    first.unwrap_or_default()
                );
                vec![
                    listed.attempt.to_string(),
                    app.context.local_time(listed.finished_at),
                    listed.terms.title.clone(),
                    revision_label(listed.terms.revision.as_deref()),
                    score,
                    verdict,
                ]
            }),
        );
    })
}

pub fn exclude(app: &App, attempt: i64, excluded: bool, out: &mut Output) -> Result<()> {
    app.set_excluded(AttemptId(attempt), excluded)?;
    out.done(if excluded {
        "It is left out of your chance of passing, trends and review."
    } else {
        "It counts again."
    })
}

pub fn regrade(app: &App, attempt: Option<i64>, out: &mut Output) -> Result<()> {
    let offers = app.regrade(attempt.map(AttemptId), true)?;
    out.either(&offers, |out| {
        if offers.is_empty() {
            out.line(PLAIN, "No correct answer has changed since those attempts were graded.");
        }
        for offer in &offers {
            let total = offer.original.total;
            out.line(
                PLAIN,
                &format!(
                    "Attempt {}: {}/{total}, regraded {}/{total}",
                    offer.attempt, offer.original.correct, offer.correct
                ),
            );
            offer.conflicts.iter().for_each(|conflict| out.hanging(PLAIN, "  ", conflict));
        }
    })
}
