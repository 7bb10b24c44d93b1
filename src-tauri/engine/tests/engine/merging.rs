//! Two machines as one.

use crate::support::*;
use mcpa_engine::{
    App,
    app::practice::Pick,
    bank::{Annotations, correction::Edit},
    exam::attempt::Step,
    study::{filter::Filter, review::Recall},
};
use proptest::prelude::*;
use serde_json::{Value, json};
use std::fs;

#[derive(Debug, Clone)]
enum Event {
    Exam { seed: u64, correct: usize },
    Practise,
    Review,
    Rate(usize, bool),
    Note(usize, char),
    Exclude,
    Import(usize),
    Wait(i64),
}

fn event() -> impl Strategy<Value = Event> {
    prop_oneof![
        // Few seeds, so that both machines meet the same questions as new.
        3 => (0..2u64, 0..=20usize).prop_map(|(seed, correct)| Event::Exam { seed, correct }),
        1 => Just(Event::Practise),
        1 => Just(Event::Review),
        2 => (0..3usize, any::<bool>()).prop_map(|(card, known)| Event::Rate(card, known)),
        2 => (0..3usize, prop::char::range('a', 'c')).prop_map(|(question, text)| Event::Note(question, text)),
        1 => Just(Event::Exclude),
        1 => (0..2usize).prop_map(Event::Import),
        2 => (0..3 * DAY).prop_map(Event::Wait),
    ]
}

fn live(user: &User, events: &[Event]) {
    for event in events {
        user.sleep(MINUTE);
        match *event {
            Event::Exam { seed, correct } => {
                drop(user.sit(json!({ "questions": 20, "seed": seed }), correct))
            }
            Event::Practise => {
                let set =
                    user.app.start_practice(Pick::Filtered { filter: Filter::default() }, 3, false).unwrap();
                user.answer(set, wrong);
                user.step(set, Step::Check { number: 2 });
                user.finish(set);
            }
            Event::Review => {
                if let Ok(set) = user.app.start_practice(Pick::Due, 4, false) {
                    user.step(set, Step::Check { number: 1 });
                    user.finish(set);
                }
            }
            Event::Rate(card, known) => {
                let id = ["server-discover", "tools-call", "tools-list"][card];
                user.app
                    .rate_flashcard(id.into(), NEW.into(), if known { Recall::Known } else { Recall::Missed })
                    .unwrap();
            }
            Event::Note(at, text) => {
                let note =
                    Annotations { note: format!("note {text}"), bookmarked: text == 'a', reported: false };
                user.app.annotate(user.find(json!({}), "").entries[at].question, note).unwrap();
            }
            Event::Exclude => user
                .app
                .latest_attempt()
                .into_iter()
                .for_each(|attempt| user.app.set_excluded(attempt, true).unwrap()),
            Event::Import(number) => {
                let id = format!("own-{number}");
                user.import_paper(&id, json!([{ "prompt": id, "options": ["a", "b"], "correct": [0] }]));
                let exam = user.start(json!({ "bank": id }));
                user.choose(exam, 1, &["b"]);
                user.finish(exam);
            }
            Event::Wait(ms) => user.sleep(ms),
        }
    }
}

/// All that a user can see of their studies, without the numbers that are local to a machine.
fn state(user: &User) -> Value {
    let history = user.app.history(0, None).unwrap();
    let result = |attempt| {
        let mut result = json!(user.app.result(attempt).unwrap());
        result["attempt"].take();
        result
    };
    let rows = |sql: &str| {
        let database = user.database();
        database
            .prepare(sql)
            .unwrap()
            .query_map([], |row| row.get(0))
            .unwrap()
            .collect::<Result<Vec<String>, _>>()
            .unwrap()
    };
    let progress = user.app.progress(None).unwrap();
    json!({
        "results": history.iter().map(|listed| result(listed.attempt)).collect::<Vec<_>>(),
        "standing": progress.standing,
        "domains": progress.domains,
        "cards": rows("SELECT concat_ws(' ', coalesce(id, item), revision, stability, due_at, askable) FROM card LEFT JOIN question ON key = item ORDER BY 1"),
        "questions": rows("SELECT concat_ws(' ', id, seen_at, bookmarked, note) FROM question WHERE seen_at OR note <> '' ORDER BY 1"),
        "milestones": rows("SELECT name FROM milestone ORDER BY 1"),
    })
}

/// A machine that starts from a copy of the database, at the same time as the others.
fn machine(database: &std::path::Path, number: i64) -> User {
    let mut user = User::new();
    App::restore_into(user.folder.path(), database).unwrap();
    user.sleep(30 * DAY + number);
    user.restart();
    user
}

fn meet_later(users: [&User; 2]) {
    for user in users {
        user.machine.0.lock().unwrap().wall_ms = 1_799_064_000_000 + 60 * DAY;
    }
}

#[test]
fn either_order_gives_the_same_and_merging_twice_changes_nothing() {
    let events = || prop::collection::vec(event(), 0..7);
    proptest!(seeded(16), |(past in events(), work in events(), home in events(), is_upgraded in any::<bool>())| {
        let origin = User::new();
        live(&origin, &past);
        // A 0.2.0 database is upgraded apart, once on each machine.
        let common = if is_upgraded { origin.file("old.db", fs::read(root().join("tests/fixtures/releases/0.2.0/mcpa.db")).unwrap()) } else { origin.backup() };
        let (first, second) = (machine(&common, 7), machine(&common, 20_011));
        let before = first.app.history(0, None).unwrap().len();
        live(&first, &work);
        live(&second, &home);
        meet_later([&first, &second]);
        let sizes = [&first, &second].map(|user| user.app.history(0, None).unwrap().len());
        let (from_first, from_second) = (first.backup(), second.backup());

        let offer = first.app.merge_offer(from_second.clone()).unwrap();
        prop_assert_eq!(first.app.history(0, None).unwrap().len(), sizes[0]);
        let merged = first.app.merge(from_second.clone()).unwrap();
        prop_assert_eq!((merged.attempts, &merged.additions), (sizes[1] - before, &offer.additions));
        second.app.merge(from_first).unwrap();
        let united = state(&first);
        prop_assert_eq!(&united, &state(&second));
        for again in [from_second, second.backup(), common] {
            prop_assert_eq!(first.app.merge(again).unwrap().additions, Vec::<String>::new());
            prop_assert_eq!(&united, &state(&first));
        }
    });
}

#[test]
fn a_question_that_both_machines_met_as_new_counts_once() {
    let (work, home) = (User::new(), User::new());
    work.sit(json!({ "bank": "mcpa-diagnostic" }), 10);
    home.sleep(DAY);
    home.sit(json!({ "bank": "mcpa-diagnostic" }), 30);
    home.app.merge(work.backup()).unwrap();
    assert_eq!(home.readiness(), Some((10, 30)));
}

#[test]
fn a_question_practised_on_one_machine_is_not_new_in_the_others_later_mock() {
    let (work, home) = (User::new(), User::new());
    work.set(json!({ "releaseReserve": true }));
    let filter = Filter { bank: Some("mcpa-diagnostic".into()), ..Filter::default() };
    let set = work.app.start_practice(Pick::Filtered { filter }, 4, true).unwrap();
    work.answer(set, right);
    work.finish(set);
    home.sleep(DAY);
    home.sit(json!({ "bank": "mcpa-diagnostic" }), 30);
    home.app.merge(work.backup()).unwrap();
    assert_eq!(home.app.progress(None).unwrap().standing.answers_lacking, 4);
}

#[test]
fn a_look_alike_does_not_take_the_place_of_a_question_that_both_machines_have() {
    let question =
        |prompt| json!({ "prompt": prompt, "options": ["Atlantic", "Pacific", "Caspian"], "correct": [0] });
    let (shared, twin) =
        (question("Which of these waters is an ocean?"), question("Which of these waters is NOT an ocean?"));
    let (work, home) = (User::new(), User::new());
    home.import_paper("seas", json!([shared]));
    work.import_paper("seas", json!([shared, twin]));
    work.note(work.find(json!({ "bank": "seas" }), "").entries[1].question, "about the twin");
    let own = home.find(json!({ "bank": "seas" }), "").entries[0].question;
    assert_eq!(home.app.merge(work.backup()).unwrap().additions, ["1 note"]);
    assert_eq!(home.app.question(own).unwrap().annotations.note, "");
}

#[test]
fn both_notes_are_kept_and_what_differs_stays_as_it_is_here_and_is_named() {
    let (work, home) = (User::new(), User::new());
    let keys = [(&work, "Work", "c"), (&home, "Home", "d")].map(|(user, text, option)| {
        user.set(json!({ "name": text }));
        let question = |id, last| json!({ "id": id, "prompt": id, "options": ["a", last], "correct": [0] });
        user.import_paper("own", json!([question("shared", "b"), question("varied", option)]));
        let key = user.find(json!({ "bank": "own" }), "shared").entries[0].question;
        user.note(key, text);
        user.app
            .correct(
                key,
                Some(Edit { explanation: text.into(), ..user.app.draft_correction(key, None).unwrap() }),
            )
            .unwrap();
        key
    });
    work.start(json!({}));
    let merged = home.app.merge(work.backup()).unwrap();
    assert_eq!(
        merged.remarks,
        [
            "The bank \"paper\" differs in the backup. This computer's stays.",
            "Your edit of question shared differs in the backup. This computer's stays.",
            "\"Full exam\" is unfinished in the backup, and is left out."
        ]
    );
    assert_eq!(home.app.question(keys[1]).unwrap().annotations.note, "Home\n\n— — —\n\nWork");
    let bank = home.app.export_bank("own").unwrap().bank;
    assert_eq!(
        (bank.questions[0].explanation.as_deref(), bank.questions[1].options[1].as_str()),
        (Some("Home"), "d")
    );
    assert!(home.app.settings().unwrap().name == "Home" && merged.kept.unwrap().exists());
}

#[test]
fn a_backup_of_an_earlier_release_merges_whole() {
    let user = User::new();
    let file = user.file("old.db", fs::read(root().join("tests/fixtures/releases/0.2.0/mcpa.db")).unwrap());
    assert_eq!(user.app.merge(file).unwrap().attempts, 3);
    assert_eq!((user.readiness(), user.app.banks().unwrap().len()), (Some((3, 30)), 4));
    assert_eq!(user.find(json!({ "bank": "markup", "status": "noted" }), "").total, 1);
}
