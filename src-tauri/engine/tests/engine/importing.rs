//! Updating, checking and correcting banks.

use crate::support::*;
use mcpa_engine::{
    Code,
    app::{banks::BankChange, editions::Changes},
    bank::{Annotations, check::Severity, correction::Edit},
    import::{ImportOptions, KeyStyle, MAX_BYTES},
};
use serde_json::{Value, json};

fn ocean(id: &str, options: [&str; 3], key: usize) -> Value {
    json!({ "id": id, "prompt": format!("Largest ocean, {id}?"), "options": options, "correct": [key] })
}

const OCEANS: [&str; 3] = ["Atlantic", "Pacific", "Indian"];

fn answer_pacific(user: &User, bank: &str) -> mcpa_engine::report::model::ResultView {
    let exam = user.start(json!({ "bank": bank }));
    user.choose(exam, 1, &["Pacific"]);
    user.finish(exam)
}

#[test]
fn a_fixed_key_leaves_the_old_result_and_a_regrade_stands_beside_it() {
    let user = User::new();
    user.import(input("key-fix-1.json"));
    let attempt = answer_pacific(&user, "key-fix").attempt;
    assert_eq!(user.import(input("key-fix-2.json")).changes.updated, 1);
    let before = user.app.result(attempt).unwrap();
    assert!(before.summary.score.correct == 0 && before.can_regrade && before.regraded.is_none());
    user.app.regrade(None, true).unwrap();
    let after = user.app.result(attempt).unwrap();
    assert_eq!(
        (after.summary.score.correct, after.regraded.unwrap().score.correct, after.can_regrade),
        (0, 1, false)
    );
    assert_eq!(answer_pacific(&user, "key-fix").summary.score.correct, 1);
}

fn key_pacific(user: &User, question: mcpa_engine::QuestionKey) {
    let edit = Edit { correct: vec![1], ..user.app.draft_correction(question, None).unwrap() };
    user.app.correct(question, Some(edit)).unwrap();
}

#[test]
fn a_reworded_prompt_neither_undoes_a_regrade_nor_stops_the_users_own() {
    let reworded =
        json!([{ "id": "q", "prompt": "The largest ocean, q?", "options": OCEANS, "correct": [0] }]);
    for is_regraded_first in [true, false] {
        let user = User::new();
        user.import_paper("seas", json!([ocean("q", OCEANS, 0)]));
        let attempt = answer_pacific(&user, "seas").attempt;
        let question = user.app.review(attempt, vec![1]).unwrap()[0].question;
        if is_regraded_first {
            key_pacific(&user, question);
            user.app.regrade(None, true).unwrap();
        }
        user.import_paper("seas", reworded.clone());
        key_pacific(&user, question);
        assert!(user.app.regrade(None, true).unwrap().iter().all(|offer| offer.conflicts.is_empty()));
        assert_eq!(user.app.result(attempt).unwrap().regraded.unwrap().score.correct, 1);
    }
}

#[test]
fn a_conflict_keeps_the_grade_of_the_regrade_before_it() {
    let user = User::new();
    user.import_paper("seas", json!([ocean("q", OCEANS, 0)]));
    let attempt = answer_pacific(&user, "seas").attempt;
    user.import_paper("seas", json!([ocean("q", OCEANS, 1)]));
    user.app.regrade(None, true).unwrap();
    user.import_paper("seas", json!([ocean("q", ["Atlantic", "Southern", "Indian"], 1)]));
    let offer = user.app.regrade(None, true).unwrap().remove(0);
    assert_eq!((offer.correct, offer.conflicts.len()), (1, 1));
    assert_eq!(user.app.result(attempt).unwrap().regraded.unwrap().score.correct, 1);
    assert!(user.app.regrade(None, false).unwrap().is_empty());
}

#[test]
fn a_regrade_follows_text_and_shows_where_it_cannot() {
    let user = User::new();
    user.import_paper("seas", json!([ocean("q", OCEANS, 1)]));
    answer_pacific(&user, "seas");
    user.import_paper("seas", json!([ocean("q", ["Pacific", "Indian", "Atlantic"], 0)]));
    assert!(user.app.regrade(None, false).unwrap().is_empty(), "only the order changed");
    user.import_paper("seas", json!([ocean("q", ["Atlantic", "Southern", "Indian"], 1)]));
    let offer = user.app.regrade(None, true).unwrap().remove(0);
    assert!(offer.correct == 1 && offer.conflicts[0].contains("Southern"));
}

#[test]
fn an_update_retires_absent_questions_and_keeps_skipped_ones() {
    let user = User::new();
    user.import_paper(
        "seas",
        json!([
            ocean("same", OCEANS, 1),
            ocean("edited", OCEANS, 0),
            ocean("gone", OCEANS, 1),
            ocean("broken", OCEANS, 1)
        ]),
    );
    let update = user.import_paper(
        "seas",
        json!([
            ocean("same", OCEANS, 1),
            ocean("edited", OCEANS, 1),
            ocean("broken", OCEANS, 7),
            ocean("new", OCEANS, 1)
        ]),
    );
    assert_eq!(
        (update.changes, update.skipped.len()),
        (Changes { added: 1, updated: 1, unchanged: 1, removed: 1 }, 1)
    );
    let kept = user.app.export_bank("seas").unwrap().bank.questions;
    assert!(kept.len() == 4 && kept.iter().all(|question| question.id != "gone" && question.correct == [1]));
}

#[test]
fn files_that_share_a_name_never_replace_each_other_unasked() {
    let user = User::new();
    user.import(user.file("one/quiz.csv", "Question,A,B,Answer\nFirst?,x,y,A\n"));
    let other = user.file("two/quiz.csv", "Question,A,B,Answer\nSecond?,x,y,A\n");
    let import = |options| user.app.import(vec![other.clone()], options);
    assert_eq!(import(ImportOptions::default()).unwrap_err().code(), Code::NeedsInput);
    assert!(import(ImportOptions { id: Some("mcpa-bank".into()), ..ImportOptions::default() }).is_err());
    assert_eq!(user.app.export_bank("quiz").unwrap().bank.questions[0].prompt, "First?");
    assert_eq!(
        import(ImportOptions { replace: Some(true), ..ImportOptions::default() }).unwrap()[0].changes.removed,
        1
    );
}

#[test]
fn a_folder_is_one_bank_and_names_its_stray_files() {
    let user = User::new();
    user.file("set/a.csv", "Id,Question,A,B,Answer\n1,First?,x,y,A\n");
    user.file("set/more/b.json", r#"[{"id":1,"question":"Second?","options":["x","y"],"answer":"y"}]"#);
    user.file("set/README.md", "");
    user.file("set/TODO.md", "# Before the end of the month\n- [x] Book it\n- [ ] Revise\n");
    user.file("set/lesson.md", "# Steps\n1. Connect\n2. List\n");
    user.file("set/logo.png", [0xff, 0]);
    user.file("set/notes.txt", b"Gr\xfc\xdfe");
    user.file("set/scores.csv", "Day,Score,Minutes\n1,40,80\n");
    user.file("set/1/2/3/4/5/6/7/8/9/deep.csv", "Question,A,B,Answer\nDeep?,x,y,A\n");
    let imported = user.import(user.folder.path().join("set"));
    let places: Vec<&str> =
        imported.skipped.iter().map(|item| item.place.split(',').next().unwrap()).collect();
    assert_eq!((imported.id.as_str(), imported.changes.added), ("set", 2));
    assert_eq!(
        places,
        ["1/2/3/4/5/6/7/8/9", "README.md", "TODO.md", "lesson.md", "logo.png", "notes.txt", "scores.csv"]
    );

    user.file("set/more/b.json", "[{");
    let options = ImportOptions { replace: Some(true), ..ImportOptions::default() };
    let update = user.app.import(vec![user.folder.path().join("set")], options).unwrap().remove(0);
    assert_eq!((update.changes.removed, user.app.export_bank("set").unwrap().bank.questions.len()), (0, 2));
}

fn stating(options: Value) -> ImportOptions {
    serde_json::from_value(options).unwrap()
}

#[test]
fn an_update_remembers_what_was_stated_while_it_fits() {
    let user = User::new();
    let update = |text: &str, options| {
        user.app.import(vec![user.file("fi.csv", text)], stating(options))?;
        let question = user.app.export_bank("fi")?.bank.questions.remove(0);
        Ok::<_, mcpa_engine::Error>((question.options[question.correct[0]].clone(), question.revisions))
    };
    let columns = json!({ "1": "prompt", "2": "option", "3": "option", "4": "key" });
    let first = update(
        "Kysymys,Eka,Toka,Oikea\nWhich?,x,y,1\n",
        json!({ "columns": columns, "keys": "fromOne", "revision": OLD }),
    );
    assert_eq!(first.unwrap(), ("x".into(), vec![OLD.into()]));
    let moved = "Oikea,Kysymys,Eka,Toka\n1,Which?,v,w\n";
    let shown = user.app.preview_import(user.file("fi.csv", moved), ImportOptions::default()).unwrap().stated;
    assert_eq!(
        (shown.revision.as_deref(), shown.keys, shown.columns.unwrap().len()),
        (Some(OLD), Some(KeyStyle::FromOne), 4)
    );
    assert_eq!(update(moved, json!({ "replace": true })).unwrap(), ("v".into(), vec![OLD.into()]));
    assert_eq!(
        update(moved, json!({ "replace": true, "askAgain": true })).unwrap_err().code(),
        Code::NeedsInput
    );
    let from_zero = "Question,A,B,Answer\nWhich?,v,w,1\nAnd?,v,w,0\n";
    assert_eq!(update(from_zero, json!({ "replace": true, "revision": "" })).unwrap(), ("w".into(), vec![]));

    let own_id =
        r#"{"id":"own","title":"Own","questions":[{"question":"?","options":["x","y","z"],"answer":1}]}"#;
    user.app.import(vec![user.file("one.json", own_id)], stating(json!({ "keys": "fromOne" }))).unwrap();
    assert_eq!(user.import(user.file("two.json", own_id)).changes.unchanged, 1);
}

#[test]
fn the_preview_shows_every_item_with_its_place_and_the_skipped_first() {
    let user = User::new();
    let rows: String =
        (0..120).map(|at| format!("Q{at}?,x,y,{}\n", if at % 2 == 0 { "A" } else { "" })).collect();
    let path = user.file("many.csv", format!("Question,A,B,Answer\n{rows}"));
    let preview = user.app.preview_import(path.clone(), ImportOptions::default()).unwrap();
    assert_eq!((preview.questions, preview.skipped), (60, 60));
    let later =
        [50, 100].map(|skip| user.app.preview_page(path.clone(), ImportOptions::default(), skip).unwrap());
    let mut places = Vec::new();
    for page in [preview.first_page].into_iter().chain(later) {
        places.extend(
            page.skipped
                .into_iter()
                .map(|item| item.place)
                .chain(page.questions.into_iter().map(|item| item.place)),
        );
    }
    assert_eq!(places.len(), 120);
    assert_eq!([&places[59], &places[60], &places[119]], ["row 121 (Q119?)", "row 2", "row 120"]);
}

#[test]
fn joining_is_refused_when_no_question_could_be_used() {
    let user = User::new();
    let path = user.file("own.csv", "Question,A,B,Answer,Topic\nWhich?,x,y,A,Auth\n");
    let join = |domains| {
        user.app
            .import(vec![path.clone()], stating(json!({ "join": true, "revision": NEW, "domains": domains })))
    };
    assert!(
        join(json!({})).unwrap_err().to_string().contains("none of its questions is in a domain of the exam")
    );
    join(json!({ "Auth": "security-and-governance" })).unwrap();
    assert!(user.app.banks().unwrap()[2].joined);
}

#[test]
fn banks_of_one_title_are_told_apart_and_each_is_browsed_alone() {
    let user = User::new();
    let path = user.file("quiz.csv", "Question,A,B,Answer\nWhich?,x,y,A\n");
    user.import(path.clone());
    user.app.import(vec![path], stating(json!({ "id": "quiz-2" }))).unwrap();
    user.app
        .change_bank("quiz-2".into(), BankChange { enabled: Some(false), ..BankChange::default() })
        .unwrap();
    let banks = user.app.banks().unwrap();
    assert_eq!([&banks[2].title, &banks[3].title], ["quiz", "quiz (quiz-2)"]);
    for bank in banks {
        let found = user.find(json!({ "bank": bank.id }), "");
        assert_eq!(
            found.total + found.reserved,
            *bank.revisions.get(NEW).unwrap_or(&bank.questions),
            "{}",
            bank.id
        );
    }
}

#[test]
fn a_file_that_fails_changes_nothing() {
    let user = User::new();
    let huge = user.file("huge.csv", "");
    std::fs::File::options().write(true).open(&huge).unwrap().set_len(MAX_BYTES + 1).unwrap();
    let cases = [
        (input("trailing-comma.json"), "line 18, column 4"),
        (input("cut-off.json"), "line 12, column 17"),
        (input("empty.json"), "empty"),
        (huge, "larger than 100 MB"),
        (user.file("notes.md", "Hello"), "no usable question"),
    ];
    for (path, cause) in cases {
        let message = user
            .app
            .import(vec![input("markup.json"), path.clone()], ImportOptions::default())
            .unwrap_err()
            .to_string();
        assert!(message.starts_with(path.to_str().unwrap()) && message.contains(cause), "{message}");
    }
    assert_eq!(user.app.banks().unwrap().len(), 2);
}

#[test]
fn a_cancelled_import_changes_nothing() {
    let user = User::new();
    let path = user.file(
        "big.csv",
        format!(
            "Question,A,B,Answer\n{}",
            (0..30_000).map(|at| format!("Q{at}?,x,y,A\n")).collect::<String>()
        ),
    );
    let monitor = user.app.context.monitor.clone();
    let canceller = std::thread::spawn(move || {
        while monitor.progress().0 < 100 {
            std::thread::yield_now();
        }
        monitor.cancel();
    });
    assert_eq!(user.app.import(vec![path], ImportOptions::default()).unwrap_err().code(), Code::Cancelled);
    canceller.join().unwrap();
    assert_eq!(user.app.banks().unwrap().len(), 2);
}

#[test]
fn results_survive_renaming_disabling_and_removing_their_bank() {
    let user = User::new();
    user.import(input("key-fix-2.json"));
    let attempt = answer_pacific(&user, "key-fix").attempt;
    let snapshot = || json!([user.app.result(attempt).unwrap(), user.app.review(attempt, vec![1]).unwrap()]);
    let before = snapshot();
    user.app
        .change_bank(
            "key-fix".into(),
            BankChange { title: Some("Seas".into()), enabled: Some(false), joined: None },
        )
        .unwrap();
    assert!(
        user.app
            .exam_offer(serde_json::from_value(json!({ "bank": "key-fix" })).unwrap())
            .unwrap_err()
            .to_string()
            .contains("\"Seas\" is disabled")
    );
    user.app.remove_bank("key-fix".into()).unwrap();
    assert_eq!((snapshot(), user.app.banks().unwrap().len()), (before, 2));
    assert!(user.app.remove_bank("mcpa-bank".into()).is_err());
}

#[test]
fn corrections_and_notes_outlive_a_re_import_that_reorders_the_options() {
    let user = User::new();
    user.import_paper("seas", json!([ocean("q", OCEANS, 0)]));
    let key = user.app.review(answer_pacific(&user, "seas").attempt, vec![1]).unwrap()[0].question;
    let draft = user.app.draft_correction(key, None).unwrap();
    assert!(user.app.correct(key, Some(Edit { correct: vec![], ..draft.clone() })).is_err());
    user.app
        .correct(
            key,
            Some(Edit {
                correct: vec![1],
                options: ["Atlantic", "The Pacific", "Indian"].map(Into::into).into(),
                ..draft
            }),
        )
        .unwrap();
    user.app.annotate(key, Annotations { note: "mine".into(), ..Annotations::default() }).unwrap();
    assert_eq!(user.app.regrade(None, true).unwrap()[0].correct, 1);

    user.import_paper("seas", json!([ocean("q", ["Indian", "Atlantic", "Pacific"], 1)]));
    let now = user.app.draft_correction(key, None).unwrap();
    assert_eq!(
        (now.options[now.correct[0]].as_str(), user.app.question(key).unwrap().annotations.note.as_str()),
        ("The Pacific", "mine")
    );
    assert_eq!(
        user.import_paper("seas", json!([ocean("q", ["Indian", "Atlantic", "Arctic"], 1)])).conflicts.len(),
        1
    );
    user.app.correct(key, None).unwrap();
    assert!(!user.app.question(key).unwrap().corrected);
}

#[test]
fn another_question_under_an_old_id_takes_neither_its_correction_nor_its_grade() {
    let user = User::new();
    user.import_paper("seas", json!([ocean("q", OCEANS, 1)]));
    let key = user.app.review(answer_pacific(&user, "seas").attempt, vec![1]).unwrap()[0].question;
    user.app
        .correct(
            key,
            Some(Edit { prompt: "The largest?".into(), ..user.app.draft_correction(key, None).unwrap() }),
        )
        .unwrap();
    let update = user.import_paper(
        "seas",
        json!([{ "id": "q", "prompt": "The warmest?", "options": OCEANS, "correct": [2] }]),
    );
    assert_eq!(
        (update.conflicts.len(), user.app.draft_correction(key, None).unwrap().prompt.as_str()),
        (1, "The warmest?")
    );
    let offer = user.app.regrade(None, true).unwrap().remove(0);
    assert_eq!((offer.correct, offer.conflicts.len()), (1, 1));
}

#[test]
fn correcting_one_revision_of_a_flipping_question_leaves_the_other() {
    let user = User::new();
    let mut question = ocean("q", OCEANS, 0);
    question["revisions"] = json!([NEW, OLD]);
    question["byRevision"] = json!({ OLD: { "correct": [2] } });
    user.import_paper("seas", json!([question]));
    let key = user.app.review(answer_pacific(&user, "seas").attempt, vec![1]).unwrap()[0].question;
    user.app
        .correct(
            key,
            Some(Edit { correct: vec![1], ..user.app.draft_correction(key, Some(NEW.into())).unwrap() }),
        )
        .unwrap();
    assert_eq!(
        [NEW, OLD].map(|revision| user.app.draft_correction(key, Some(revision.into())).unwrap().correct),
        [[1], [2]]
    );
}

#[test]
fn the_check_lists_every_problem_in_one_run() {
    let user = User::new();
    let with = |id: &str, changes: Value| {
        let mut question = json!({ "id": id, "prompt": format!("{id} {id}2 {id}3?"), "options": ["x", "y", "z"], "correct": [0], "explanation": "So.", "references": ["book"] });
        question.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        question
    };
    let questions = [
        with("a", json!({ "correct": [] })),
        with("b", json!({ "correct": [3] })),
        with("c", json!({ "type": "multiple" })),
        with("d", json!({ "options": ["x", "x"] })),
        with("e", json!({ "revisions": [NEW, "2030-01-01"] })),
        with("f", json!({ "revisions": [NEW, OLD], "byRevision": { OLD: { "correct": [0, 1] } } })),
        with("g", json!({ "prompt": "Select two." })),
        with("g", json!({})),
        with("h", json!({ "explanation": "", "references": [] })),
        with("i", json!({ "options": ["x", "None of the above"] })),
        with("j", json!({})),
        with("k", json!({ "prompt": "j j2 j3, too?" })),
        with("a", json!({})),
    ];
    let path = user.file("bank.json", json!({ "kind": "pool", "questions": questions }).to_string());
    let problems = user.app.check_file(path, ImportOptions::default()).unwrap();
    let found = |severity| {
        problems
            .iter()
            .filter(|problem| problem.severity == severity)
            .filter_map(|problem| Some(format!("{} {}", problem.question.as_ref()?, problem.rule)))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        found(Severity::Error),
        [
            "a missing-key",
            "b key-out-of-range",
            "c type-mismatch",
            "d duplicate-option",
            "f broken-override",
            "g duplicate-id",
            "a duplicate-id",
            "e unknown-revision"
        ]
    );
    assert_eq!(
        found(Severity::Warning),
        [
            "g select-count",
            "h missing-explanation",
            "h missing-references",
            "i position-bound",
            "k near-duplicate"
        ]
    );
}

#[test]
fn the_check_scores_habits_that_need_no_knowledge() {
    let user = User::new();
    let question = |at: usize| {
        let mut options = ["always one", "never two", "only three"].map(String::from).to_vec();
        options.insert(at % 4, format!("the rather longer topic{at}"));
        json!({ "prompt": format!("About topic{at}?"), "options": options, "correct": [at % 4] })
    };
    user.import_paper("cued", (0..24).map(question).collect());
    let problems = user.app.check_bank("cued".into()).unwrap();
    for rule in ["cue-longest", "cue-absolutes", "cue-echo", "cue-key-cycle"] {
        assert!(
            problems.iter().any(|problem| problem.rule == rule && problem.message.contains("scores 100%")),
            "{rule}"
        );
    }
}
