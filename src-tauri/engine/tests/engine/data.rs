//! Backups, damage and upgrades.

use crate::support::*;
use mcpa_engine::{
    App, Code,
    bank::{Annotations, correction::Edit},
    content::Content,
    output::Destination,
};
use serde_json::json;
use std::fs;

fn scores(folder: &std::path::Path) -> Vec<usize> {
    App::open(folder)
        .unwrap()
        .history(0, None)
        .unwrap()
        .iter()
        .map(|listed| listed.score().tally.correct)
        .collect()
}

#[test]
fn a_backup_moves_everything_and_a_restore_keeps_what_it_replaces() {
    let (first, second) = (User::new(), User::new());
    first.import(input("markup.json"));
    first.sit(json!({}), 41);
    let backup = first.folder.path().join("backup.db");
    first.app.back_up(Destination { path: backup.clone(), overwrite: false }).unwrap();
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
            App::restore_into(second.folder.path(), &bad)
                .unwrap_err()
                .to_string()
                .contains("Nothing changed")
        );
    }
    let kept = App::restore_into(second.folder.path(), &backup).unwrap().kept;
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
        assert_eq!(App::open(folder.path()).err().unwrap().code(), code);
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
    user.app.annotate(key, Annotations { note: "kept".into(), ..Annotations::default() }).unwrap();
    user.restart();
    let (then, now) = (user.app.review(attempt, vec![1]).unwrap().remove(0), user.app.question(key).unwrap());
    assert!(
        then.explained.objective.unwrap().starts_with("Earlier")
            && !now.explained.objective.unwrap().starts_with("Earlier")
    );
    assert_eq!(
        (user.app.draft_correction(key, None).unwrap().prompt.as_str(), now.annotations.note.as_str()),
        ("Mine?", "kept")
    );
}

#[test]
fn a_cleared_setting_is_back_at_its_default() {
    let user = User::new();
    let defaults = user.app.settings().unwrap();
    user.set(json!({ "revision": OLD, "extraTime": 150, "releaseReserve": true, "minutesPerDay": 30 }));
    user.set(json!({ "revision": null, "extraTime": null, "releaseReserve": null, "minutesPerDay": null }));
    assert_eq!(user.app.settings().unwrap(), defaults);
}

#[test]
fn damaged_settings_fall_back_to_their_defaults_and_cost_nothing_else() {
    for (stored, name) in
        [("{bad", ""), ("[]", ""), (r#"{"name":"Zoe","extraTime":7,"textPercent":"big"}"#, "Zoe")]
    {
        let user = User::new();
        user.sit(json!({ "questions": 5 }), 4);
        user.database().execute("REPLACE INTO setting VALUES ('settings', ?)", [stored]).unwrap();
        let overview = user.app.overview().unwrap();
        assert!(
            overview.notice.unwrap().contains("damaged")
                && overview.settings.name == name
                && overview.settings.extra_time.0 == 100
        );
        assert_eq!(scores(user.folder.path()), [4]);

        let kept = App::reset_in(user.folder.path()).unwrap();
        assert!(user.app.overview().unwrap().notice.is_none() && scores(user.folder.path()).is_empty());
        App::restore_into(user.folder.path(), &kept).unwrap();
        assert_eq!(scores(user.folder.path()), [4]);
    }
}

#[test]
fn a_reset_ends_in_a_working_app_whatever_is_damaged() {
    for damage in [
        "UPDATE bank SET header = '{bad'",
        "UPDATE version SET body = '{bad' WHERE id = 1",
        "DROP TABLE rating",
    ] {
        let folder = tempfile::tempdir().unwrap();
        drop(App::open(folder.path()).unwrap());
        rusqlite::Connection::open(folder.path().join("mcpa.db")).unwrap().execute(damage, []).unwrap();
        App::reset_in(folder.path()).unwrap();
        use_everything(&App::open(folder.path()).unwrap()).unwrap();
    }
}

fn use_everything(app: &App) -> mcpa_engine::Result<()> {
    app.home()?;
    app.progress(None)?;
    app.regrade(None, false)?;
    for bank in app.banks()? {
        app.export_bank(&bank.id)?;
        app.browse(serde_json::from_value(json!({ "bank": bank.id })).unwrap(), "the".into(), 0)?;
    }
    for listed in app.history(0, None)? {
        app.result(listed.attempt)?;
        app.review(listed.attempt, (1..=60).collect())?;
    }
    app.decks(None)?;
    app.finish(app.start_exam(Default::default())?).map(drop)
}

#[test]
fn a_backup_with_one_bit_flipped_is_refused_or_works() {
    use rand::prelude::*;
    // A few questions, so that most flips land on what a user has stored.
    let content = tempfile::tempdir().unwrap();
    for (path, text) in CONTENT.texts("") {
        let few = json!({ "id": "mcpa-bank", "questions": BANKS[0].bank.questions[..3] }).to_string();
        let (path, text) =
            if path.starts_with("questions/") { ("questions/few.json", few.as_str()) } else { (path, text) };
        fs::create_dir_all(content.path().join(path).parent().unwrap()).unwrap();
        fs::write(content.path().join(path), text).unwrap();
    }
    let user = User::with(Content::from_folder(content.path()).unwrap());
    user.import(input("markup.json"));
    (0..4).for_each(|correct| drop(user.sit(json!({ "bank": "mcpa-diagnostic" }), correct)));
    let sound = fs::read(user.backup()).unwrap();
    let written: Vec<usize> = (0..sound.len()).filter(|&at| sound[at] != 0).collect();
    let (mut rng, mut refused) = (StdRng::seed_from_u64(13), 0);
    let flips = std::env::var("FLIPS").map_or(80, |flips| flips.parse().unwrap());
    for _ in 0..flips {
        let (mut bytes, at) = (sound.clone(), *written.choose(&mut rng).unwrap());
        bytes[at] ^= 1 << rng.random_range(0..8);
        let folder = tempfile::tempdir().unwrap();
        match App::restore_into(folder.path(), &user.file("flipped.db", bytes)) {
            Ok(_) => use_everything(&App::open(folder.path()).unwrap())
                .unwrap_or_else(|error| panic!("byte {at}: {error}")),
            Err(error) => refused += usize::from(error.to_string().contains("Nothing changed")),
        }
    }
    assert!((flips / 2..flips).contains(&refused), "{refused} refused");
}

#[test]
fn a_restore_names_the_attempts_that_it_replaces() {
    let user = User::new();
    user.sit(json!({ "questions": 5 }), 1);
    let backup = user.backup();
    let newer = user.sit(json!({ "questions": 5 }), 2).attempt;
    let numbers = |listed: Vec<mcpa_engine::exam::result::Listed>| {
        listed.iter().map(|listed| listed.attempt).collect::<Vec<_>>()
    };
    assert_eq!(numbers(App::restore_offer(user.folder.path(), &backup).unwrap()), [newer]);
    assert_eq!(scores(user.folder.path()), [2, 1]);
    assert_eq!(numbers(App::restore_into(user.folder.path(), &backup).unwrap().replaced), [newer]);
}
