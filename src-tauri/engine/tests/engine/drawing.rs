use crate::support::*;
use mcpa_engine::{
    app::start::ExamRequest,
    bank::Level,
    exam::attempt::Step,
    import::ImportOptions,
    study::filter::{Filter, Status},
};
use serde_json::json;
use std::collections::{HashMap, HashSet};

#[test]
fn a_new_user_meets_no_question_twice_in_fifteen_exams_or_eleven_under_the_old_revision() {
    for (revision, exams) in [(NEW, 15), (OLD, 11)] {
        for run in 0..5 {
            let user = User::new();
            let mut met = HashSet::new();
            for exam in 0..exams {
                let attempt = user.start(json!({ "revision": revision, "seed": run * 100 + exam }));
                let ids = user.ids(attempt);
                let families: Vec<_> = ids.iter().filter_map(|id| BUILT_IN[id].family.as_ref()).collect();
                assert_eq!(families.len(), families.iter().collect::<HashSet<_>>().len(), "one of a family");
                assert!(ids.iter().all(|id| BUILT_IN[id].revisions.contains(&revision.to_owned())));
                assert!(ids.iter().all(|id| BUILT_IN[id].level() == Level::Core));
                met.extend(ids);
                user.finish(attempt);
            }
            assert_eq!(met.len(), 60 * exams, "{revision}, run {run}");
        }
    }
}

#[test]
fn an_exam_keeps_the_banks_mix_and_interleaves_its_domains() {
    let user = User::new();
    let pool: Vec<_> = BANKS[0]
        .bank
        .questions
        .iter()
        .filter(|question| question.level() == Level::Core && question.revisions.contains(&NEW.to_owned()))
        .collect();
    let flips_expected =
        60.0 * pool.iter().filter(|question| question.flips()).count() as f64 / pool.len() as f64;
    for seed in 0..20 {
        let attempt = user.start(json!({ "seed": seed }));
        let drawn: Vec<_> = user.ids(attempt).iter().map(|id| &BUILT_IN[id]).collect();
        user.app.discard(attempt).unwrap();
        assert_eq!(drawn.iter().map(|question| &question.competency).collect::<HashSet<_>>().len(), 17);
        assert!(
            (drawn.iter().filter(|question| question.flips()).count() as f64 - flips_expected).abs() <= 4.0
        );
        assert!(drawn.chunk_by(|a, b| a.domain == b.domain).all(|run| run.len() <= 4));
    }
}

#[test]
fn the_same_seed_draws_the_same_form() {
    let form = |seed: u64| {
        let user = User::new();
        let questions = user.app.sitting(user.start(json!({ "seed": seed }))).unwrap().questions;
        questions.into_iter().map(|asked| asked.source.options).collect::<Vec<_>>()
    };
    assert_eq!(form(1), form(1));
    assert_ne!(form(1), form(2));
}

#[test]
fn options_are_shuffled_evenly_unless_their_position_matters() {
    let user = User::new();
    user.import(input("position-bound.json"));
    user.import(input("key-fix-1.json"));
    let original: Vec<_> = user
        .app
        .export_bank("position-bound")
        .unwrap()
        .bank
        .questions
        .into_iter()
        .map(|question| question.options)
        .collect();
    let shown = |bank: &str, seed: u64| {
        let attempt = user.start(json!({ "bank": bank, "seed": seed }));
        let questions = user.app.sitting(attempt).unwrap().questions;
        user.app.discard(attempt).unwrap();
        questions.into_iter().map(|asked| asked.source.options).collect::<Vec<_>>()
    };
    assert!((0..20).all(|seed| shown("position-bound", seed) == original));
    let mut firsts: HashMap<String, usize> = HashMap::new();
    (0..1000).for_each(|seed| *firsts.entry(shown("key-fix", seed)[0][0].clone()).or_default() += 1);
    assert!(firsts.len() == 4 && firsts.values().all(|count| (195..=305).contains(count)), "{firsts:?}");
}

#[test]
fn only_viewed_questions_of_a_discarded_exam_are_seen() {
    let user = User::new();
    let exam = user.start(json!({}));
    (1..=10).for_each(|number| user.step(exam, Step::Visit { number }));
    user.app.discard(exam).unwrap();
    assert_eq!(
        user.app
            .practice_counts(Filter { status: Some(Status::Seen), ..Filter::default() })
            .unwrap()
            .matching,
        10
    );
    assert!(user.app.history(0, None).unwrap().is_empty());
}

#[test]
fn a_shortage_names_the_domain_and_the_number() {
    let user = User::new();
    let have = BANKS[0]
        .bank
        .questions
        .iter()
        .filter(|question| {
            question.domain.as_deref() == Some("use-cases-and-ecosystem")
                && question.level() == Level::Core
                && question.revisions.contains(&NEW.to_owned())
        })
        .count();
    let message = user
        .app
        .start_exam(ExamRequest { questions: Some(1000), ..ExamRequest::default() })
        .unwrap_err()
        .to_string();
    assert!(
        message.contains(&format!("Use Cases & Ecosystem is {} questions short", 200 - have)),
        "{message}"
    );
}

#[test]
fn an_imported_bank_joins_blueprint_exams_only_when_asked_and_never_counts_towards_readiness() {
    let user = User::new();
    let rows: String = (0..3000).map(|at| format!("Joined {at}?,yes,no,A,Security & Governance\n")).collect();
    let path = user.file("extra.csv", format!("Question,A,B,Answer,Domain\n{rows}"));
    let imported_in_exam = || {
        let exam = user.start(json!({}));
        user.finish(exam)
            .questions
            .iter()
            .filter(|answered| !BUILT_IN.contains_key(&answered.outcome.id))
            .count()
    };
    assert!(
        user.app
            .import(vec![path.clone()], ImportOptions { join: Some(true), ..ImportOptions::default() })
            .unwrap_err()
            .to_string()
            .contains("states no revision")
    );
    assert_eq!(user.app.banks().unwrap().len(), 2);
    user.app
        .import(vec![path.clone()], ImportOptions { revision: Some(NEW.into()), ..ImportOptions::default() })
        .unwrap();
    assert_eq!(imported_in_exam(), 0);
    user.app
        .import(
            vec![path],
            ImportOptions { join: Some(true), replace: Some(true), ..ImportOptions::default() },
        )
        .unwrap();
    let joined = imported_in_exam();
    assert!(joined > 5);
    assert_eq!(user.app.progress(None).unwrap().standing.readiness.unwrap().first_seen, 120 - joined);
}

#[test]
fn a_large_bank_is_drawn_from_end_to_end_and_its_last_new_questions_are_found() {
    let user = User::new();
    let rows: String =
        (0..4000).map(|at| format!("{at},Is {at} odd?,Yes,No,A,Part {}\n", at / 1000)).collect();
    user.import(user.file("large.csv", format!("Id,Question,Option A,Option B,Answer,Topic\n{rows}")));
    let draw = || {
        let attempt = user.start(json!({ "bank": "large", "seed": 5 }));
        let ids: Vec<usize> = user.ids(attempt).iter().map(|id| id.parse().unwrap()).collect();
        user.app.discard(attempt).unwrap();
        ids
    };
    let drawn = draw();
    assert_eq!(drawn, draw());
    for part in 0..4 {
        assert!((12..=18).contains(&drawn.iter().filter(|id| *id / 1000 == part).count()), "{drawn:?}");
    }
    let see = "UPDATE question SET seen_at = 1 WHERE bank = (SELECT key FROM bank WHERE id = 'large') AND position % 50 > 0";
    user.database().execute(see, []).unwrap();
    assert!(draw().iter().all(|id| id % 50 == 0));
}
