//! The databases that earlier releases wrote.

use mcpa_tests::*;
use serde_json::Value;
use std::{
    fs,
    path::{Path, PathBuf},
};

pub fn assert_sound(user: &Candidate) {
    let database = rusqlite::Connection::open(user.path("data/mcpa.db")).unwrap();
    let verdict: String = database.query_row("SELECT (SELECT * FROM pragma_integrity_check) || (SELECT count(*) FROM pragma_foreign_key_check)", [], |row| row.get(0)).unwrap();
    assert_eq!(verdict, "ok0");
}

/// Whether `actual` has everything in `expected`; later releases may add fields.
fn holds(actual: &Value, expected: &Value) -> bool {
    match (actual, expected) {
        (Value::Object(actual), Value::Object(expected)) => {
            expected.iter().all(|(name, value)| actual.get(name).is_some_and(|own| holds(own, value)))
        }
        (Value::Array(actual), Value::Array(expected)) => {
            actual.len() == expected.len()
                && actual.iter().zip(expected).all(|(own, value)| holds(own, value))
        }
        _ => actual == expected,
    }
}

pub fn first_release() -> PathBuf {
    root().join("tests/fixtures/releases/0.1.0")
}

pub fn user_of(release: &Path) -> Candidate {
    let user = Candidate::default();
    fs::create_dir(user.path("data")).unwrap();
    fs::copy(release.join("mcpa.db"), user.path("data/mcpa.db")).unwrap();
    user
}

pub fn assert_whole(user: &Candidate, release: &Path) {
    let expected: Value = serde_json::from_slice(&fs::read(release.join("expected.json")).unwrap()).unwrap();
    for (command, output) in expected.as_object().unwrap() {
        let actual = user.json(&command.split(' ').collect::<Vec<_>>());
        assert!(holds(&actual, output), "{}: `{command}` gives {actual}", release.display());
    }
    assert_sound(user);
}

#[test]
fn every_released_database_opens_and_restores_whole() {
    let folder = fs::read_dir(root().join("tests/fixtures/releases")).unwrap();
    let releases: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    assert!(!releases.is_empty());
    for release in releases {
        assert_whole(&user_of(&release), &release);
        let restored = Candidate::default();
        restored.json(&["restore", &restored.file("backup.db", fs::read(release.join("mcpa.db")).unwrap())]);
        assert_whole(&restored, &release);
    }
}
