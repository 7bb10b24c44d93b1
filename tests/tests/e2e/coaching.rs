//! The plan, and everything that leads from one step of it to the next.

use mcpa_tests::*;
use serde_json::{Value, json};

fn count(window: &Window, selector: &str) -> Value {
    window.script("return document.querySelectorAll(args).length", json!(selector))
}

/// A native menu is outside WebDriver's reach.
fn choose(window: &Window, label: &str, option: &str) {
    window.place("label", label);
    let script = "const list = [...document.querySelectorAll('label')].find((each) => each.textContent.startsWith(args[0])).control;
        list.selectedIndex = [...list.options].find((each) => each.text.startsWith(args[1])).index;
        list.dispatchEvent(new Event('change'))";
    window.script(script, json!([label, option]));
}

/// The keys that answer a question of the open practice set and check it.
fn strokes(window: &Window, number: usize, is_right: bool) -> String {
    let sitting =
        window.call("sitting", json!({ "attempt": window.call("overview", json!({}))["practice"] }));
    let (asked, key) = (&sitting["questions"][number - 1], key_of(&sitting["questions"][number - 1]));
    let letters = ('A'..).take(asked["options"].as_array().unwrap().len());
    let (right, wrong): (String, String) = letters.partition(|&letter| key.contains(letter));
    let given = if is_right { right } else { (wrong + &right)[..key.len()].to_owned() };
    format!("{}{ENTER}", given.to_lowercase())
}

#[test]
fn a_mistyped_date_keeps_the_form_open_and_a_picked_one_fits_the_plan() {
    let user = Candidate::default();
    let window = Window::open(&user);
    window.expect("The next 7 days");
    for (typed, reason) in [("15/3", "Write the exam date as year-month-day"), ("2020-01-01", "from today")] {
        window.fill("Exam date", typed);
        window.click("Make my plan");
        window.expect(reason);
        assert_eq!(user.json(&["settings"])["planAsked"], false);
    }
    window.click_in("[aria-label='Pick a date']", "");
    window.click_in("[aria-label='Next month']", "");
    window.click_in(".month button", "15");
    window.click("Make my plan");
    window.expect("From here to your exam");
    let picked = in_days(0).last_of_month() + jiff::Span::new().days(15);
    assert_eq!(user.json(&["settings"])["examDate"], picked.to_string());

    window.click("Change");
    choose(&window, "Time each day", "30");
    window.fill("Exam date", &format!("soon{ENTER}"));
    window.expect("Write the exam date as year-month-day");
    window.fill("Exam date", &format!("{}{ENTER}", in_days(90).strftime("%Y%m%d")));
    window.expect(&format!("90 days to your exam, on {}", in_days(90).strftime("%a %-d %b")));
    window.expect("30 minutes a day");
    window.click("Show all 91 days");
    window.until("document.querySelector('.days > :nth-child(91)').textContent.endsWith('Your exam')");
    assert_eq!(count(&window, ".day.is-test"), 8, "the diagnostic and seven mocks");
    window.click_in(".days > :not(:first-child) .is-test", "");
    window.expect("A long day: more than your 30 minutes, because the mock exam");
}

#[test]
fn a_short_plan_names_what_it_leaves_out_and_ends_with_the_sheet() {
    let user = Candidate::default();
    user.sit(&["--bank", "mcpa-diagnostic"], NEW, |at| at % 2 == 0);
    user.json(&["settings", &format!("examDate={}", in_days(1)), "minutesPerDay=45"]);
    let window = Window::open(&user);
    let left_out = user.json(&["plan"])["leftOut"].as_array().unwrap().len();
    window.click(&format!("No time for {left_out} topics before your exam"));
    window.until(&format!("document.querySelectorAll('.left-out a').length === {left_out}"));
    window.click("Last-evening sheet");
    window.desktop.pick_file("Save", &user.path("sheet.pdf"));
    window.expect("Done: Print and read your last-evening sheet");
    assert!(pdf_text(&user.path("sheet.pdf")).len() > 500);

    user.json(&["settings", &format!("examDate={}", in_days(0))]);
    window.expect("It is exam day");
}

#[test]
fn a_day_leads_from_lesson_to_practice_to_the_next_step_and_then_stops() {
    let user = Candidate::default();
    user.json(&["settings", "minutesPerDay=37", "planAsked=true"]);
    user.sit(&["--bank", "mcpa-diagnostic"], NEW, |_| false);
    let window = Window::open(&user);
    window.click_in(".revision label", OLD);
    window.click("Read the lesson");
    window.until("document.querySelector('.lesson-end strong').textContent.startsWith('Practise:')");
    window.click("Mark as read and continue");
    for number in 1..=3 {
        window.expect(&format!("Question {number} of 3"));
        window.keys(&strokes(&window, number, true));
        window.expect("Right.");
        window.keys(ENTER);
    }
    window.expect("MCP 2026-07-28 (your exam) · Untimed practice");
    window.expect("Your practice score 3 of 3");
    window.expect("That is all for today");
    window.click("Do more today");
    window.expect("Mark as read and continue");
}

#[test]
fn the_last_lesson_of_the_eve_leads_home_and_not_into_a_file_dialog() {
    let user = Candidate::default();
    user.json(&["settings", &format!("examDate={}", in_days(1)), "minutesPerDay=40"]);
    user.sit(&["--bank", "mcpa-diagnostic"], NEW, |_| false);
    let window = Window::open(&user);
    window.click("Read the lesson");
    window.click("Mark as read and continue");
    window.expect("Save the sheet");
}

#[test]
fn a_miss_in_mixed_practice_adds_a_question_even_under_a_quick_hand() {
    let user = Candidate::default();
    let window = Window::open(&user);
    window.click("10 minutes");
    window.expect("Question 1 of 6");
    window.keys(&format!("y{}", strokes(&window, 1, false)));
    window.expect("Another question on this topic will follow");
    window.expect("Question 1 of 7");
    window.keys("nnnnn");
    window.expect("Question 6 of 7");
    window.keys(&format!("u{}{ENTER}", strokes(&window, 6, true)));
    window.click("Previous");
    window.click("Continue later");
    window.click("Resume it");
    window.expect("Question 6 of 7");
    window.click("Finish");
    window.click_in("dialog button", "Finish");
    window.expect("1 of 2");
    window.go("#/progress");
    window.expect("When sure 0% right · 0 of 1 When unsure 100% right · 1 of 1");

    // The second Enter comes before the engine has heard of the miss on the last question.
    window.go("#/home");
    window.click("10 minutes");
    window.expect("Question 1 of 6");
    window.keys("nnnnn");
    window.expect("Question 6 of 6");
    let presses = format!("{}{ENTER}", strokes(&window, 6, false)).replace(ENTER, "\n");
    let burst = r"for (const key of args) document.body.dispatchEvent(new KeyboardEvent('keydown', { key: key === '\n' ? 'Enter' : key, bubbles: true }))";
    window.script(burst, json!(presses));
    window.expect("Question 7 of 7");
    assert_eq!(count(&window, "dialog"), 0);
}

#[test]
fn only_a_mock_passes_or_fails_and_a_result_opens_on_its_misses() {
    let user = Candidate::default();
    user.sit(&["--bank", "mcpa-diagnostic"], NEW, |at| at < 20);
    let window = Window::open(&user);
    window.go("#/result/1");
    window.expect("Your starting point 10 of 30");
    window.expect(user.json(&["plan"])["next"]["title"].as_str().unwrap());
    assert!(!window.text().contains("Pass mark") && !window.text().contains("Not a pass"));
    window.until("document.querySelector('.reviewed :checked').value === 'missed'");
    let lesson = user.json(&["result"])["lessons"][0]["title"].as_str().unwrap().to_owned();
    window.click_in("main li a", &lesson);
    window.until(&format!("document.querySelector('h1').textContent === {}", json!(lesson)));

    user.sit(&[], NEW, |at| at < 20);
    window.go("#/history");
    window.expect("40 of 60 (66%) Not a pass");
    window.expect("10 of 30 (33%) Starting point");
    window.click("Full exam");
    window.click_in("article button", "Bookmark");
    window.click("Leave out of my progress");
    window.click("Leave it out");
    window.expect("This attempt is left out");
    window.until("document.querySelector('article') && scrollY < 300");
    assert_eq!(user.json(&["history"])[0]["excluded"], true);
    window.click("Count it again");
    window.expect("Leave out of my progress…");
}

#[test]
fn the_map_shows_each_topic_and_leads_to_its_lesson_and_practice() {
    let user = Candidate::default();
    (0..3).for_each(|_| drop(user.sit(&[], NEW, |at| at % 6 == 0)));
    let window = Window::open(&user);
    window.go("#/progress");
    let progress = user.json(&["progress"]);
    let topics = || {
        progress["chapters"].as_array().unwrap().iter().flat_map(|each| each["topics"].as_array().unwrap())
    };
    for state in ["solid", "learning", "new"] {
        let expected = topics().filter(|topic| topic["state"] == state).count();
        assert!(expected > 0, "{state}");
        window.expect(&format!("{expected} {state}"));
        assert_eq!(count(&window, &format!(".marks .is-{state}")), expected);
    }
    let (weakest, cost) =
        (progress["weakTopics"][0]["title"].as_str().unwrap(), &progress["weakTopics"][0]["cost"]);
    window.expect(&format!("{weakest} Likely to cost {cost} of the 60 marks"));

    window.click("Authorization with OAuth");
    window.click_in("details[open] a", "Read");
    window.click("Back");
    window.until("document.querySelector('details[open] .topic') && scrollY > 0");
    window.click_in("ol .topic button", "Practise");
    window.until(&format!("document.title.startsWith({})", json!(weakest)));
}

#[test]
fn a_printed_exam_is_typed_in_by_keyboard_and_counts_if_it_kept_to_the_time() {
    let user = Candidate::default();
    let window = Window::open(&user);
    window.go("#/exam");
    window.click("Print");
    window.expect("It uses up 60 new questions");
    window.click("Cancel");
    assert_eq!(user.json(&["progress"])["seen"], 0);
    window.click("Print");
    window.click("Save PDF");
    window.desktop.pick_file("Save", &user.path("paper.pdf"));
    window.expect("1 printed exam is waiting");
    window.go("#/home");
    window.tab_to("Enter my answers");
    let paper = &window.call("papers", json!({}))[0];
    window.expect(paper["code"].as_str().unwrap());

    let answer = |(at, blank): (usize, &Value)| {
        let from = at % 2;
        "abcde"[from..from + blank["choose"].as_u64().unwrap() as usize].to_owned()
    };
    let mut answers: Vec<String> =
        paper["questions"].as_array().unwrap().iter().enumerate().map(answer).collect();
    answers[4] = "-".to_owned();
    window.keys("z");
    window.expect("Question 1 has no option Z");
    window.keys(&answers[..30].join(" "));
    window.expect("29 of 60 entered");
    window.go("#/home");
    window.tab_to("Enter my answers");
    window.expect("29 of 60 entered");
    window.keys(&answers[30..].concat());
    window.keys(ENTER);
    window.expect("Say whether you kept to the time");
    window.keys(&format!("y{ENTER}"));
    window.expect("counted as wrong: 5.");
    window.tab_to("Score it");
    window.expect("It was taken on paper");
    assert!(!window.text().contains("Time used"));
    let letters =
        |each: &Value| each["selected"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
    let entered: Vec<String> =
        user.json(&["result"])["questions"].as_array().unwrap().iter().map(letters).collect();
    answers[4].clear();
    assert_eq!(entered.join(" "), answers.join(" ").to_uppercase());
    assert_eq!(user.json(&["progress"])["readiness"]["firstSeen"], 60);

    user.json(&["paper", "--questions", "5", "-o", "short.pdf"]);
    window.go("#/paper");
    window.click("Discard this exam");
    window.click_in("dialog button", "Discard");
    window.expect("Latest result");
    window.go("#/paper");
    window.expect("No printed exam is waiting");
}

#[test]
fn deep_questions_are_a_choice_and_a_topic_narrows_practice_and_the_list() {
    let user = Candidate::default();
    let window = Window::open(&user);
    let matching =
        |filter: Value| window.call("practice_counts", json!({ "filter": filter }))["matching"].clone();
    window.go("#/practice");
    window.expect(&format!("{} questions to choose from", matching(json!({ "level": "core" }))));
    choose(&window, "Level", "Deep");
    window.expect(&format!("{} questions to choose from", matching(json!({ "level": "deep" }))));
    window.go("#/practice?topic=tool-use");
    window.until(
        "[...document.querySelectorAll('option:checked')].some(({ text }) => text.includes('Tool use'))",
    );
    window.expect(&format!("{} questions to", matching(json!({ "level": "core", "topic": "tool-use" }))));
    window.go("#/questions?topic=tool-use");
    window.until("[...document.querySelectorAll('main .list > li')].every((row) => row.textContent.includes('Tool use'))");
    window.go("#/questions?level=deep");
    window.until("[...document.querySelectorAll('main .tag')].filter((tag) => tag.textContent === 'Deep').length === 25");

    window.go("#/exam");
    choose(&window, "Level", "Core and deep");
    window.expect("so it will not count towards your chance of passing");
    window.click("Start exam");
    window.expect("Question 1 of 60");
    user.answer(&user.keys(NEW));
    assert_eq!(user.json(&["exam", "finish"])["isMock"], false);
    assert_eq!(user.json(&["progress"])["readiness"], Value::Null);
}

#[test]
fn one_control_switches_the_revision_and_the_other_one_is_never_silent() {
    let user = Candidate::default();
    let window = Window::open(&user);
    for address in ["#/settings", "#/exam"] {
        window.go(address);
        assert_eq!(count(&window, &format!("input[value='{OLD}']")), 1, "{address}");
    }
    window.click_in(".revision label", OLD);
    for address in ["#/lesson/calling-tools", "#/flashcards/daily"] {
        window.go(address);
        window.expect("You are looking at MCP 2025-11-25");
        window.go(&format!("{address}?plan=1"));
        assert!(!window.text().contains("You are looking at"), "the plan's steps are the exam's: {address}");
    }
    window.go("#/exam");
    window.expect("You are looking at MCP 2025-11-25 (previous). Your exam uses 2026-07-28.");
    window.click("Back to my exam's revision");
    window.expect("90 min · MCP 2026-07-28 (your exam)");

    window.go("#/practice");
    window.click("Practise old versus new");
    for (number, revision) in [(1, "2025-11-25 (previous)"), (2, "2026-07-28 (your exam)")] {
        window.until(&format!(
            "document.querySelector('.asked-under:has(+ .prompt)')?.textContent.includes('{revision}')"
        ));
        window.keys(&format!("{}{ENTER}", strokes(&window, number, true)));
    }
    window.click("Finish");
    window.click_in("dialog button", "Finish");
    window.expect("You did not mix up the revisions. Under 2026-07-28: 1 of 1 correct.");

    window.go("#/settings");
    window.resize(900, 600);
    window.script("document.querySelector('.revision :checked').focus()", json!(null));
    window.keys(DOWN);
    window.expect("You are looking at");
    assert_eq!(window.script("return scrollY", json!(null)), 0, "the notice is in view");
    window.click("My exam uses 2025-11-25");
    window.click("Change my exam");
    window.expect("2026-07-28 newer 2025-11-25 your exam");
    assert_eq!(user.json(&["settings"])["examRevision"], OLD);
}

#[test]
fn a_step_that_is_called_off_leaves_the_switch_telling_the_truth() {
    let user = Candidate::default();
    user.json(&["settings", &format!("revision={OLD}")]);
    let window = Window::open(&user);
    window.call("start_practice", json!({ "pick": { "kind": "mix" }, "length": 10, "timed": false }));
    window.go("#/home");
    window.script(
        "(await import('/components/steps.js')).startStep({ kind: 'mix', minutes: 10 })",
        json!(null),
    );
    window.click("Cancel");
    let shown = window.script("return document.querySelector('.revision :checked').value", json!(null));
    assert_eq!(shown, user.json(&["settings"])["revision"]);
}

#[test]
fn every_empty_choice_names_its_cause_and_offers_a_way_on() {
    let user = Candidate::default();
    let bank = json!({ "id": "old", "kind": "pool", "questions": [{ "prompt": "?", "options": ["a", "b"], "correct": [0], "revisions": [OLD] }] });
    user.json(&["bank", "import", &user.file("old.json", bank.to_string())]);
    let window = Window::open(&user);
    for (address, cause, after) in [
        ("#/exam?bank=old", "has no question to ask under MCP 2026-07-28", "1 question in"),
        ("#/practice?bank=old", "only for MCP 2025-11-25 (previous)", "1 question to choose from"),
    ] {
        window.go(address);
        window.expect(cause);
        window.click("Switch to 2025-11-25");
        window.expect(after);
        window.click("Back to my exam's revision");
    }
    window.go("#/practice?status=missed");
    window.expect("You have no missed questions here.");
    window.click("Show all questions");
    window.fill("Questions", "1e30");
    window.click("Start practice");
    window.expect("Choose from 1 to 1000 questions.");
    window.fill("Questions", "\u{e003}");
    window.click("Start practice");
    window.expect("Question 1 of 10");
    window.click("Continue later");

    let deep = window.call("browse", json!({ "filter": { "level": "deep" }, "words": "", "skip": 0 }));
    let marks = json!({ "bookmarked": true, "reported": false, "note": "zebra" });
    window.call("annotate", json!({ "question": deep["entries"][0]["question"], "annotations": marks }));
    window.go("#/practice");
    choose(&window, "Show", "Bookmarked (1)");
    window.expect("1 question to choose from");
    window.go("#/questions");
    window.fill("Search", "zebra");
    window.until("[...document.querySelectorAll('option')].some(({ text }) => text === 'New to me (1)')");
    window.fill("Search", "zebras gallop");
    window.expect("No question here has the words");
}

#[test]
fn back_returns_to_the_same_place_in_a_list() {
    let user = Candidate::default();
    user.sit(&[], NEW, |_| false);
    let window = Window::open(&user);
    window.go("#/questions");
    window.place("main li:nth-child(20) a", "");
    let before = window.script("return scrollY", json!(null));
    assert!(before.as_f64().unwrap() > 500.0);
    window.click_in("main li:nth-child(20) a", "");
    window.click("Back");
    window.until(&format!("document.querySelector('main .list') && scrollY === {before}"));
}
