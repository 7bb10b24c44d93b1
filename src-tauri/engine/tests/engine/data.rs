//! Backups, damage and upgrades.

use crate::support::*;
use mcpa_engine::{
    App, Code,
    app::{Marks, documents::Document},
    bank::correction::Edit,
    content::Content,
    report::output::Destination,
};
use serde_json::json;
use std::fs;

fn scores(folder: &std::path::Path) -> Vec<usize> {
    App::open(folder).unwrap().history(0, None).unwrap().iter().map(|listed| listed.score.correct).collect()
}

#[test]
fn a_backup_moves_everything_and_a_restore_keeps_what_it_replaces() {
    let (first, second) = (User::new(), User::new());
    first.import(input("markup.json"));
    first.sit(json!({}), 41);
    let backup = first.folder.path().join("backup.db");
    first.app.save(Document::Backup, Destination { path: backup.clone(), overwrite: false }, None).unwrap();
    second.sit(json!({}), 7);

    let mut torn = fs::read(&backup).unwrap();
    let middle = torn.len() / 2;
    torn[middle..middle + 20_000].fill(7);
    for bad in [
        second.file("torn.db", torn),
        second.file("empty.db", ""),
        input("markup.json"),
        second.folder.path().join("missing"),
    ] {
        assert!(
            App::restore_into(second.folder.path(), &bad).unwrap_err().message.contains("Nothing changed")
        );
    }
    let kept = App::restore_into(second.folder.path(), &backup).unwrap();
    assert_eq!((scores(second.folder.path()), second.app.banks().unwrap().len()), (vec![41], 3));
    App::restore_into(second.folder.path(), &kept).unwrap();
    assert_eq!(scores(second.folder.path()), [7]);
}

#[test]
fn a_reset_clears_progress_and_keeps_a_copy() {
    let user = User::new();
    user.import(input("markup.json"));
    user.sit(json!({}), 41);
    let kept = App::reset_in(user.folder.path()).unwrap();
    let progress = user.app.progress(None).unwrap();
    assert_eq!((progress.seen, progress.trend.len(), user.app.banks().unwrap().len()), (0, 0, 3));
    App::restore_into(user.folder.path(), &kept).unwrap();
    assert_eq!(scores(user.folder.path()), [41]);
}

#[test]
fn a_damaged_or_newer_database_is_left_untouched_until_it_is_moved_aside() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mcpa.db");
    drop(App::open(folder.path()).unwrap());
    let sound = fs::read(&path).unwrap();
    // Byte 63 ends the header's schema version.
    let newer = [&sound[..63], &[99], &sound[64..]].concat();
    for (bytes, code) in [
        (newer, Code::NewerDatabase),
        (b"not a database, just some text".repeat(99), Code::DamagedDatabase),
        (sound[..sound.len() / 2].to_vec(), Code::DamagedDatabase),
    ] {
        fs::write(&path, &bytes).unwrap();
        assert_eq!(App::open(folder.path()).err().unwrap().code, code);
        assert!(fs::read(&path).unwrap() == bytes);
        assert!(fs::read(App::reset_in(folder.path()).unwrap()).unwrap() == bytes);
        assert!(scores(folder.path()).is_empty());
    }
}

#[test]
fn reviews_scheduled_by_the_first_release_still_fall_due() {
    let mut user = User::new();
    let backup =
        user.file("first.db", fs::read(root().join("tests/fixtures/releases/0.1.0/mcpa.db")).unwrap());
    App::restore_into(user.folder.path(), &backup).unwrap();
    user.sleep(30 * DAY);
    user.restart();
    assert_eq!(user.app.due().unwrap(), 27);
}

#[test]
fn an_app_upgrade_keeps_results_notes_and_corrections() {
    let content = tempfile::tempdir().unwrap();
    for (path, text) in CONTENT.texts("") {
        fs::create_dir_all(content.path().join(path).parent().unwrap()).unwrap();
        fs::write(content.path().join(path), text.replace("\"objective\": \"", "\"objective\": \"Earlier: "))
            .unwrap();
    }
    let mut user = User::with(Content::from_folder(content.path()).unwrap());
    let attempt = user.sit(json!({ "questions": 5 }), 3).attempt;
    let key = user.app.review(attempt, vec![1]).unwrap()[0].question;
    user.app
        .correct(key, Some(Edit { prompt: "Mine?".into(), ..user.app.draft_correction(key, None).unwrap() }))
        .unwrap();
    user.app.set_marks(key, Marks { note: "kept".into(), ..Marks::default() }).unwrap();
    user.restart();
    let (then, now) = (user.app.review(attempt, vec![1]).unwrap().remove(0), user.app.question(key).unwrap());
    assert!(
        then.explained.objective.unwrap().starts_with("Earlier")
            && !now.explained.objective.unwrap().starts_with("Earlier")
    );
    assert_eq!(
        (user.app.draft_correction(key, None).unwrap().prompt.as_str(), now.marks.note.as_str()),
        ("Mine?", "kept")
    );
}
