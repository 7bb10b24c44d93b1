//! Exams that are printed, and scored afterwards.

use crate::support::*;
use mcpa_engine::{
    Result,
    app::{documents::Document, practice::Pick},
    exam::attempt::Step,
    output::Destination,
};
use serde_json::json;

fn print(user: &User, file: &str) -> Result<String> {
    user.sleep(1);
    let request = serde_json::from_value(json!({ "seed": 5 })).unwrap();
    let destination = Destination { path: user.folder.path().join(file), overwrite: true };
    Ok(user.app.save(Document::Paper { request }, destination, None)?.code.unwrap())
}

/// The correct answers of the first paper that a new user prints, from the same exam on another machine.
fn correct_answers() -> Vec<Step> {
    let result = User::new().sit(json!({ "seed": 5 }), 0);
    result
        .questions
        .into_iter()
        .map(|answered| Step::Select { number: answered.outcome.number, letters: answered.outcome.key })
        .collect()
}

#[test]
fn a_paper_is_scored_once_and_counts_only_if_it_was_timed() {
    for (timed, readiness) in [(true, Some((50, 60))), (false, None)] {
        let user = User::new();
        let code = print(&user, "paper.pdf").unwrap();
        assert_eq!((user.app.papers().unwrap().len(), user.app.history(0, None).unwrap().len()), (1, 0));
        user.sleep(3 * DAY);
        let enter = |code: &str, answers: &[Step]| user.app.enter_paper(code.into(), answers.to_vec(), timed);
        let slip = enter(&code, &[Step::Select { number: 3, letters: vec!['H'] }]).unwrap_err();
        assert!(slip.to_string().contains("Question 3 has no option H"));
        let attempt = enter(&code.to_lowercase().replace('-', " "), &correct_answers()[..50]).unwrap();
        let result = user.app.result(attempt).unwrap();
        assert_eq!(
            (result.summary.score.correct, result.summary.blank, user.readiness()),
            (50, 10, readiness)
        );
        assert!(enter(&code, &[]).unwrap_err().to_string().contains("scored already"));
        assert!(enter("0000-0000", &[]).unwrap_err().to_string().contains("no printed exam"));
        assert!(user.app.papers().unwrap().is_empty());
    }
}

#[test]
fn a_question_practised_since_printing_does_not_count_as_new() {
    let user = User::new();
    let code = print(&user, "paper.pdf").unwrap();
    user.sleep(DAY);
    user.database()
        .execute("UPDATE question SET bookmarked = key IN (SELECT question FROM slot WHERE number <= 5)", [])
        .unwrap();
    let filter = serde_json::from_value(json!({ "status": "bookmarked" })).unwrap();
    let set = user.app.start_practice(Pick::Filtered { filter }, 5, true).unwrap();
    user.answer(set, right);
    user.finish(set);
    user.app.enter_paper(code, correct_answers(), true).unwrap();
    assert_eq!(user.readiness(), Some((55, 55)));
}

#[test]
fn a_paper_that_cannot_be_saved_uses_nothing() {
    let user = User::new();
    assert!(print(&user, "missing/paper.pdf").is_err());
    assert_eq!((user.app.papers().unwrap().len(), user.app.progress(None).unwrap().seen), (0, 0));
}

#[test]
fn a_paper_printed_on_one_machine_is_scored_on_the_other() {
    let (work, home) = (User::new(), User::new());
    let code = print(&work, "paper.pdf").unwrap();
    home.app.merge(work.backup()).unwrap();
    home.app.enter_paper(code, correct_answers(), true).unwrap();
    assert_eq!(work.app.merge(home.backup()).unwrap().attempts, 1);
    assert_eq!((work.readiness(), work.app.papers().unwrap().len()), (Some((60, 60)), 0));
}
