//! What the command line cannot show of a released database: an open exam, ticks, and review and flashcard state.

use crate::support::*;
use mcpa_engine::{App, app::flashcards::DeckPick, exam::attempt::Response, study::filter::Status};
use serde_json::json;
use std::{fs, path::PathBuf};

/// Written by 0.2.0, with an exam of five questions that had just begun.
fn released() -> PathBuf {
    root().join("tests/fixtures/releases/0.2.0/open-exam.db")
}

fn upgraded(in_place: bool) -> User {
    let mut user = User::new();
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join(if in_place { "mcpa.db" } else { "backup.db" });
    fs::copy(released(), &copy).unwrap();
    let sql = "SELECT clock ->> '$.readAt.wall_ms' FROM attempt WHERE is_exam AND finished_at IS NULL";
    let left_at: i64 =
        rusqlite::Connection::open(&copy).unwrap().query_row(sql, [], |row| row.get(0)).unwrap();
    user.machine.0.lock().unwrap().wall_ms = left_at + MINUTE;
    if !in_place {
        App::restore_into(folder.path(), &copy).unwrap();
    }
    user.folder = folder;
    user.restart();
    user
}

#[test]
fn everything_that_was_stored_opens_in_place_and_from_a_backup() {
    for user in [upgraded(true), upgraded(false)] {
        let overview = user.app.overview().unwrap();
        let exam = user.app.sitting(overview.exam.unwrap()).unwrap();
        let Response { selected, flagged, .. } = &exam.questions[1].response;
        assert_eq!((exam.questions.len(), &selected[..], *flagged), (5, &['B'][..], true));
        assert!((2878 * MINUTE..=2879 * MINUTE).contains(&exam.pulse.remaining_ms.unwrap()));
        let result = user.finish(exam.pulse.attempt);
        let reviewed = user.app.review(result.attempt, vec![1, 2]).unwrap();
        assert!(result.summary.blank == 3 && reviewed.iter().all(|view| view.explained.lesson.is_some()));
        assert!(user.app.sitting(overview.practice.unwrap()).is_ok());

        let skills = user.app.checklist().unwrap().into_iter().flat_map(|group| group.skills);
        assert_eq!(
            skills.filter(|skill| skill.ticked).map(|skill| skill.topic).collect::<Vec<_>>(),
            ["tool-errors"]
        );
        assert!(user.app.compare(Default::default()).unwrap().learnt);
        let sql = "SELECT count(*) FROM milestone WHERE name = 'lesson:primer'";
        assert!(
            user.database().query_row(sql, [], |row| row.get::<_, bool>(0)).unwrap(),
            "it has no successor, and stays stored"
        );
        assert!(user.app.topics(None).unwrap().iter().all(|topic| !topic.entry.read));

        user.sleep(3 * DAY);
        let due = user.app.flashcards(DeckPick::Daily { most: None }, None).unwrap();
        assert_eq!(
            due.iter().map(|view| view.card.id.as_str()).collect::<Vec<_>>(),
            ["method-server-discover"]
        );
        let missed = user.app.practice_counts(Default::default()).unwrap().statuses[&Status::Missed];
        assert!(missed >= 20 && user.app.due().unwrap() >= missed, "{missed}");
        assert_eq!(user.find(json!({ "bank": "markup", "status": "noted" }), "").total, 1);
    }
}
