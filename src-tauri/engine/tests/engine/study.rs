use crate::support::*;
use mcpa_engine::{
    app::{banks::BankChange, documents::Document, flashcards::DeckPick, practice::Pick},
    bank::Annotations,
    exam::attempt::Step,
    output::Destination,
    study::{filter::Filter, mastery::State, milestone::Milestone, review::Recall},
};
use serde_json::json;

fn everything() -> Pick {
    Pick::Filtered { filter: Filter::default() }
}

#[test]
fn memorising_cannot_move_readiness() {
    let user = User::new();
    user.sit(json!({ "questions": 29 }), 29);
    assert_eq!(user.readiness(), None);
    user.sit(json!({ "bank": "mcpa-diagnostic" }), 10);
    assert_eq!(user.readiness(), Some((39, 59)));
    user.sit(json!({ "bank": "mcpa-diagnostic" }), 30);
    let practice = user.app.start_practice(everything(), 20, true).unwrap();
    user.answer(practice, right);
    user.finish(practice);
    assert_eq!(user.readiness(), Some((39, 59)));
    assert_eq!(
        [user.app.history(0, None), user.app.exam_history(0, None)].map(|listed| listed.unwrap().len()),
        [4, 3]
    );
}

#[test]
fn blanks_count_as_wrong_unless_the_exam_expired_unseen() {
    let user = User::new();
    let half_answered = || {
        let exam = user.start(json!({}));
        user.answer(
            exam,
            |number, question, revision| {
                if number <= 30 { right(number, question, revision) } else { vec![] }
            },
        );
    };
    half_answered();
    user.sleep(DAY);
    assert_eq!(user.readiness(), Some((30, 30)));
    half_answered();
    user.wait(90 * MINUTE);
    assert_eq!(user.readiness(), Some((60, 90)));
}

#[test]
fn leaving_an_attempt_out_is_reversible() {
    let user = User::new();
    let attempt = user.sit(json!({}), 45).attempt;
    user.sleep(2 * DAY);
    let state = || {
        let progress = user.app.progress(None).unwrap();
        (user.readiness(), progress.trend.len(), progress.answers, progress.standing.due)
    };
    assert_eq!(state(), (Some((45, 60)), 1, 60, 15));
    user.app.set_excluded(attempt, true).unwrap();
    assert_eq!(state(), (None, 0, 0, 0));
    user.app.set_excluded(attempt, false).unwrap();
    assert_eq!(state(), (Some((45, 60)), 1, 60, 15));
}

#[test]
fn studying_everything_leaves_three_unseen_exams_in_the_banks_mix() {
    let user = User::new();
    let before = user.app.practice_counts(Filter::default()).unwrap();
    assert_eq!(before.reserved, 180 + 30);
    let destination = || Destination { path: user.folder.path().join("out"), overwrite: true };
    user.sit(json!({ "questions": 59 }), 0);
    let drill = user.app.start_practice(Pick::Migration { change: None }, 500, false).unwrap();
    user.app.show(drill, None).unwrap();
    user.app
        .save(
            Document::AnkiQuestions { filter: Filter::default(), words: String::new() },
            destination(),
            None,
        )
        .unwrap();
    assert_eq!(user.app.browse(Filter::default(), String::new(), 0).unwrap().unseen, 0);

    let mut flips = 0;
    for _ in 0..3 {
        flips += user
            .sit(json!({}), 60)
            .questions
            .iter()
            .filter(|answered| BUILT_IN[&answered.outcome.id].flips())
            .count();
    }
    assert!((20..=34).contains(&flips), "{flips} of 180 flip");
    let left = user.app.practice_counts(Filter::default()).unwrap().reserved - 30;
    assert_eq!(left, 0, "the three mocks used the whole reserve");
}

#[test]
fn the_reserve_can_be_released() {
    let user = User::new();
    let held = (1..).map(mcpa_engine::QuestionKey).find(|&key| user.app.question(key).is_err()).unwrap();
    user.set(json!({ "releaseReserve": true }));
    assert!(user.app.question(held).is_ok());
    assert_eq!(user.app.practice_counts(Filter::default()).unwrap().reserved, 0);
}

#[test]
fn confident_mistakes_then_lucky_guesses_come_back_first() {
    let mut user = User::new();
    let practice = user.app.start_practice(everything(), 6, false).unwrap();
    let ids = user.ids(practice);
    user.answer(practice, |number, question, revision| match number {
        1 | 3 => wrong(number, question, revision),
        2 | 4 => right(number, question, revision),
        _ => vec![],
    });
    user.step(practice, Step::Confidence { number: 2, sure: Some(false) });
    user.step(practice, Step::Confidence { number: 3, sure: Some(true) });
    user.restart();
    assert_eq!(user.finish(practice).summary.score.total, 4, "untimed practice counts what was answered");
    assert_eq!(user.app.due().unwrap(), 0);
    user.sleep(3 * DAY);
    let review = user.app.start_practice(Pick::Due, 10, false).unwrap();
    assert_eq!(user.ids(review), [2, 1, 0].map(|at| ids[at].clone()));
}

#[test]
fn only_questions_that_can_be_asked_are_due() {
    let user = User::new();
    let edition = |revisions: &[&str]| {
        let question = |(id, revision)| json!({ "id": id, "prompt": "?", "options": ["a", "b"], "correct": [0], "revisions": [revision] });
        user.import_paper("own", (1..).zip(revisions).map(question).collect());
    };
    let enable =
        |on| user.app.change_bank("own".into(), BankChange { enabled: Some(on), ..BankChange::default() });
    edition(&[NEW; 4]);
    let attempt = user.start(json!({ "bank": "own" }));
    (1..=4).for_each(|number| user.step(attempt, Step::Visit { number }));
    user.finish(attempt);
    let first = user.app.review(attempt, vec![1]).unwrap()[0].question;
    let report = |reported| user.app.annotate(first, Annotations { reported, ..Annotations::default() });
    user.sleep(3 * DAY);
    let changes: [(&dyn Fn(), usize); 7] = [
        (&|| (), 4),
        (&|| report(true).unwrap(), 3),
        (&|| edition(&[NEW, NEW, OLD]), 1),
        (&|| enable(false).unwrap(), 0),
        (&|| edition(&[NEW; 4]), 0),
        (&|| enable(true).unwrap(), 3),
        (&|| report(false).unwrap(), 4),
    ];
    for (at, (change, due)) in changes.into_iter().enumerate() {
        change();
        assert_eq!(user.app.due().unwrap(), due, "after change {at}");
    }
    user.app.remove_bank("own".into()).unwrap();
    assert_eq!(user.app.due().unwrap(), 0);
}

#[test]
fn a_scheduled_question_comes_back_before_the_exam() {
    let user = User::new();
    user.sit(json!({ "questions": 5 }), 4);
    for days in [1, 4, 20] {
        user.sleep(days * DAY);
        let review = user.app.start_practice(Pick::Due, 10, false).unwrap();
        user.answer(review, right);
        assert_eq!(user.finish(review).summary.score.total, 1);
    }
    user.set(json!({ "examDate": "2027-02-03" }));
    user.sleep(2 * DAY);
    assert_eq!(user.app.due().unwrap(), 0);
    user.sleep(DAY);
    assert_eq!(user.app.due().unwrap(), 1);
}

#[test]
fn flashcards_come_by_domain_and_in_a_daily_portion_of_what_was_studied() {
    let user = User::new();
    let deck =
        |pick| user.app.flashcards(pick, None).unwrap().into_iter().map(|view| view.card).collect::<Vec<_>>();
    let daily = || deck(DeckPick::Daily { most: None });

    for topic in CONTENT.syllabus.topics().take(20) {
        user.app.set_milestone(Milestone::Read { topic: topic.id.clone() }, true).unwrap();
    }
    assert!(daily().is_empty(), "new cards come the day after their lesson");
    user.sleep(DAY);
    let cards = daily();
    for (at, card) in cards.iter().enumerate() {
        user.app
            .rate_flashcard(card.id.clone(), NEW.into(), if at == 3 { Recall::Missed } else { Recall::Known })
            .unwrap();
    }
    user.app.rate_flashcard("glossary/Gone".into(), NEW.into(), Recall::Missed).unwrap();
    assert_eq!((cards.len(), daily().len()), (12, 0));
    user.sleep(DAY);
    let due: usize = user.app.decks(None).unwrap().decks.iter().map(|deck| deck.due).sum();
    assert_eq!((&daily()[0].id, due, user.app.due().unwrap()), (&cards[3].id, 1, 0));

    let exam = user.start(json!({}));
    let weak = "security-and-governance";
    user.answer(exam, |number, question, revision| {
        (if question.domain.as_deref() == Some(weak) { wrong } else { right })(number, question, revision)
    });
    user.finish(exam);
    assert_eq!(user.app.decks(None).unwrap().decks[0].id, weak);
    let whole = deck(DeckPick::Domain { id: weak.into() });
    whole
        .iter()
        .for_each(|card| user.app.rate_flashcard(card.id.clone(), NEW.into(), Recall::Known).unwrap());
    assert_eq!(
        [deck(DeckPick::Domain { id: weak.into() }).len(), deck(DeckPick::Again { id: weak.into() }).len()],
        [0, whole.len()]
    );
}

#[test]
fn a_topic_is_solid_after_three_sure_answers_and_fades_with_time() {
    let user = User::new();
    let state = |id: &str| {
        user.app.topics(None).unwrap().into_iter().find(|topic| topic.entry.id == id).unwrap().state
    };
    let practise = |id: &str, questions, sure| {
        let set = user.app.start_practice(Pick::Topic { id: id.into() }, questions, false).unwrap();
        user.answer(set, right);
        (1..=questions).for_each(|number| user.step(set, Step::Confidence { number, sure }));
        user.finish(set);
        state(id)
    };
    assert_eq!(state("pkce"), State::New);
    assert_eq!([practise("pkce", 1, None), practise("pkce", 2, Some(true))], [State::Learning, State::Solid]);
    assert_eq!(practise("stdio", 3, Some(false)), State::Learning, "three lucky guesses");
    let progress = user.app.progress(None).unwrap();
    assert_eq!((progress.when_sure.tally.total, progress.when_unsure.tally.total), (2, 3));
    assert_eq!(progress.weak_topics.iter().map(|topic| &topic.entry.id).collect::<Vec<_>>(), ["stdio"]);
    user.sleep(60 * DAY);
    assert_eq!(state("pkce"), State::Learning);
}

#[test]
fn mixed_practice_has_reviews_weak_and_new_topics_and_follows_a_miss_once() {
    let user = User::new();
    let missed = user.sit(json!({ "questions": 10 }), 0).questions;
    let topic = |id: &String| BUILT_IN[id].topic().unwrap();
    user.sleep(DAY);
    let set = user.app.start_practice(Pick::Mix, 10, false).unwrap();
    let ids = user.ids(set);
    let kind = |id: &String| match () {
        _ if missed.iter().any(|earlier| earlier.outcome.id == *id) => "review",
        _ if missed.iter().any(|earlier| topic(&earlier.outcome.id) == topic(id)) => "weak",
        _ => "new",
    };
    assert_eq!(ids.iter().map(kind).collect::<Vec<_>>(), ["review", "review", "weak", "new", "weak", "new"]);

    let check = |number, pick: fn(usize, &mcpa_engine::bank::Question, Option<&str>) -> Vec<usize>| {
        user.answer(
            set,
            |at, question, revision| if at == number { pick(at, question, revision) } else { vec![] },
        );
        user.app.take_steps(set, vec![Step::Check { number }; 2]).unwrap().length
    };
    assert_eq!([check(1, right), check(4, wrong), check(7, wrong)], [6, 7, 7]);
    let another = &user.ids(set)[6];
    assert!(topic(another) == topic(&ids[3]) && !ids.contains(another));
    assert_eq!(user.finish(set).summary.score.total, 3);
}

#[test]
fn an_empty_choice_names_its_own_cause() {
    let user = User::new();
    let refusal = |pick| user.app.start_practice(pick, 5, false).unwrap_err().to_string();
    assert!(
        refusal(Pick::Filtered { filter: serde_json::from_value(json!({ "status": "missed" })).unwrap() })
            .contains("no missed questions")
    );
    assert!(refusal(Pick::Due).contains("Nothing is due"));
}

#[test]
fn the_last_sheet_holds_what_this_candidate_gets_wrong() {
    let user = User::new();
    let exam = user.start(json!({}));
    let flip = user.ids(exam).iter().rposition(|id| BUILT_IN[id].flips()).unwrap() + 1;
    user.answer(exam, |number, question, revision| match number {
        1 => wrong(number, question, revision),
        _ => right(number, question, if number == flip { Some(OLD) } else { revision }),
    });
    user.step(exam, Step::Confidence { number: 1, sure: Some(true) });
    let lessons = user.finish(exam).lessons;
    user.note(user.app.review(exam, vec![2]).unwrap()[0].question, "*mine*");
    let sheet = user.app.own_sheet().unwrap();
    assert_eq!(
        [sheet.sure_but_wrong.len(), sheet.mix_ups.len(), sheet.weak_topics.len()],
        [1, 1, lessons.len()]
    );
    assert!(sheet.weak_topics.iter().all(|point| !point.text.is_empty()));
    assert_eq!(mcpa_engine::text::plain(&sheet.notes[0].text), "*mine*");
}

#[test]
fn the_browser_covers_unseen_questions_and_takes_queries_as_text() {
    let user = User::new();
    let find = |words: &str| user.app.browse(Filter::default(), words.into(), 0).unwrap();
    let found = find("PKCE");
    assert!(found.total > 2 && found.entries.iter().all(|entry| entry.excerpt.is_none()));
    let key = found.entries[1].question;
    let id = user.app.question(key).unwrap().explained.id;
    assert!(find("pkc").entries[0].excerpt.is_some() && find("pkce").unseen == found.total - 1);
    for query in ["\"", "a OR", "NEAR(", "*", "x'; DROP TABLE question; --", "tools/call"] {
        find(query);
    }
    user.app.annotate(key, Annotations { reported: true, ..Annotations::default() }).unwrap();
    let all = user.app.start_practice(everything(), 1000, false).unwrap();
    assert!(!user.ids(all).contains(&id) && user.app.bug_report(key).unwrap().contains(&id));
}

#[test]
fn a_set_that_was_left_open_does_not_overrule_a_later_miss() {
    let user = User::new();
    user.import_paper("one", json!([{ "prompt": "Which?", "options": ["this", "that"], "correct": [0] }]));
    let pick = || Pick::Filtered { filter: serde_json::from_value(json!({ "bank": "one" })).unwrap() };
    let set = user.app.start_practice(pick(), 1, true).unwrap();
    user.choose(set, 1, &["this"]);
    user.step(set, Step::Pause { on: true });
    user.sleep(2 * DAY);
    let exam = user.start(json!({ "bank": "one" }));
    user.choose(exam, 1, &["that"]);
    user.finish(exam);
    user.app.start_practice(pick(), 1, false).unwrap();
    assert_eq!(user.find(json!({ "bank": "one", "status": "missed" }), "").entries.len(), 1);
}
