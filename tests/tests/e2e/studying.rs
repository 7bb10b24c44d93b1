use mcpa_tests::*;
use serde_json::json;

fn sit(window: &Window, user: &Candidate, revision: &str, blanks: usize) {
    window.click("Start exam");
    window.expect("Question 1 of");
    let keys = user.keys(revision);
    window.keys(&"n".repeat(blanks));
    keys[blanks..].iter().for_each(|key| window.keys(&format!("{}n", key.to_lowercase())));
    window.click("Finish Exam");
    window.click_in("dialog button", "Finish Exam");
    window.expect("By domain");
}

#[test]
fn a_new_users_path_from_diagnostic_to_readiness() {
    let user = Candidate::default();
    let window = Window::open(&user);
    window.expect("Not known yet");
    window.click("Set up the diagnostic");
    sit(&window, &user, NEW, 6);
    window.expect("24 of 30");

    window.click_in("nav a", "Home");
    window.expect("69% Likely score");
    window.click("Skip");
    window.expect("Done: Take the diagnostic");
    window.click("Practise it");
    window.expect("Question 1 of 3");
    window.keys("u");
    window.until("(document.querySelector('.room .primary').disabled && document.querySelector('input[name=answer]:not(:checked)').click()) || !document.querySelector('.room .primary').disabled");
    window.click("Check");
    window.click("Finish");
    window.click_in("dialog button", "Finish");
    window.expect("Untimed practice");
    window.click_in("nav a", "Home");
    window.expect("Done: Take the diagnostic");
    assert!(!window.text().contains("Done: Practise"), "one answer does not finish a step");

    window.go("#/history");
    window.click("Diagnostic");
    window.click("Practise my misses");
    window.expect("Question 1 of 6");
    window.click("Continue later");
    window.expect("You have a practice set open");

    window.click_in("nav a", "Exam");
    sit(&window, &user, NEW, 12);
    window.click_in("nav a", "Progress");
    window.expect("From 72 right of 90 new questions");
    window.expect("Chance of passing a mock exam in this app");
}

#[test]
fn the_toggle_the_search_the_side_by_side_question_and_the_diagnosis() {
    let user = Candidate::default();
    let window = Window::open(&user);
    window.go("#/page/methods");
    window.expect("server/discover");
    window.click_in(".revision label", OLD);
    window.expect("logging/setLevel");
    window.click_in("nav a", "Exam");
    window.expect("This exam is graded under MCP 2025-11-25 (previous), so it will not count");
    window.click_in(".revision label", NEW);
    window.expect("90 min · MCP 2026-07-28");

    window.go("#/exam?bank=mcpa-diagnostic");
    sit(&window, &user, OLD, 0);
    let misses = 30 - user.json(&["result"])["correct"].as_u64().unwrap();
    window.expect(&format!(
        "{misses} of your {misses} wrong answers would be right in MCP 2025-11-25. Of the 30 questions that apply to both"
    ));
    window.until(&format!("(scrollTo(0, 1e6), document.querySelectorAll('.diagnosis').length === {misses})"));
    window.click("See it under 2025-11-25");
    window.until("document.querySelector('article .is-key').textContent.includes('Your answer')");

    window.click_in("nav a", "Compare");
    window.expect("The ten changes to learn first");
    window.fill("Search", "resource-not-found");
    window.expect("2 changes of");
    window.click_in("main h3 a", "A missing resource");
    window
        .until("[...document.querySelectorAll('mark')].some((line) => line.textContent.includes('-32002'))");
    window.click_in("a[href^='#/question/']", "");
    window.until("new Set([...document.querySelectorAll('.sides .is-key .letter')].map((key) => key.textContent)).size === 2");
}

#[test]
fn a_third_revision_shows_in_the_toggle_and_can_be_sat() {
    let user = Candidate::default();
    let content = user.path("content");
    tool("cp", &["-r", root().join("banks").to_str().unwrap(), &content]);
    let edit = |file: &str, from: &str, to: &str| {
        let path = format!("{content}/{file}");
        std::fs::write(&path, std::fs::read_to_string(&path).unwrap().replace(from, to)).unwrap();
    };
    edit(
        "revisions.json",
        r#""revisions": ["#,
        r#""revisions": [{ "id": "2027-03-01", "summary": "Next" },"#,
    );
    edit("diagnostic.json", r#""revisions": ["#, r#""revisions": ["2027-03-01", "#);
    let window =
        Window::open_on(Desktop::new(user.home.path(), &[("MCPA_CONTENT_DIR", &content)]), &user, "");
    window.click_in(".revision label", "2027-03-01");
    window.expect("You are looking at MCP 2027-03-01 (newer)");
    window.go("#/exam?bank=mcpa-diagnostic");
    window.click("Start exam");
    window.expect("Question 1 of 30");
    window.keys("x");
    window.click("Finish Exam");
    window.expect("MCP 2027-03-01 (newer) · Timed exam");
}

#[test]
fn in_practice_a_question_can_be_skipped_and_enter_goes_on_after_a_mark() {
    let user = Candidate::default();
    let wide = format!("| {} | b |\n|-|-|\n| 1 | 2 |", "w".repeat(200));
    let questions: Vec<_> =
        (0..3).map(|id| json!({ "id": id, "prompt": wide, "options": ["x", "y"], "correct": [0] })).collect();
    user.json(&[
        "bank",
        "import",
        &user.file("own.json", json!({ "id": "own", "kind": "pool", "questions": questions }).to_string()),
    ]);
    let window = Window::open(&user);
    window.go("#/practice?bank=own");
    window.click("Start practice");
    window.click("Skip");
    window.expect("Question 2 of 3");
    window.until("document.querySelector('.sideways[tabindex]')");
    window.keys(&format!("{TAB}{RIGHT}"));
    window.until("document.querySelector('.sideways').scrollLeft > 0");
    window.keys("a");
    window.click("Check");
    window.click("This looks wrong");
    window.click("Leave it out");
    window.until("!document.querySelector('dialog')");
    window.keys(ENTER);
    window.expect("Question 3 of 3");
    assert_eq!(user.json(&["search", "--bank", "own", "--only", "reported"])["total"], 1);
}

#[test]
fn a_topic_is_offered_once_its_domain_or_competency_is_chosen() {
    let user = Candidate::default();
    let window = Window::open(&user);
    let topics = user.json(&["topics"]);
    let topic = topics.as_array().unwrap().iter().find(|topic| topic["id"] == "tool-errors").unwrap();
    let competency = topic["competency"].as_str().unwrap();
    let domain = window.script(
        "const { session } = await import('/session.js');
         return session.blueprint.domains.find((each) => each.competencies.some(({ id }) => id === args)).id",
        json!(competency),
    );
    let is_offered = |query: &str| {
        window.go(&format!("#/practice?{query}"));
        window.script(
            "return [...document.querySelectorAll('option')].some(({ text }) => text.includes(args))",
            topic["title"].clone(),
        )
    };
    assert_eq!(is_offered(""), false);
    assert_eq!(is_offered(&format!("domain={}", domain.as_str().unwrap())), true);
    assert_eq!(is_offered(&format!("competency={competency}")), true);
    assert_eq!(is_offered("topic=tool-errors"), true);
}
