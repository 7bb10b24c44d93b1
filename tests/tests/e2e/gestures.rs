//! A hurried candidate: double clicks, held keys and scrolling.

use mcpa_tests::*;
use rand::prelude::*;
use serde_json::{Value, json};

fn selected(user: &Candidate) -> Vec<String> {
    let letters = |question: &Value| {
        question["selected"].as_array().unwrap().iter().map(|letter| letter.as_str().unwrap()).collect()
    };
    user.json(&["exam", "show"])["questions"].as_array().unwrap().iter().map(letters).collect()
}

fn own_exam(user: &Candidate, prompts: &[String]) -> Window {
    let question = |(id, prompt)| json!({ "id": id, "prompt": prompt, "options": ["w", "x", "y", "z"], "correct": [0], "shuffle": false });
    let bank = json!({ "id": "own", "kind": "diagnostic", "questions": prompts.iter().enumerate().map(question).collect::<Vec<_>>() });
    user.json(&["bank", "import", &user.file("own.json", bank.to_string())]);
    user.json(&["exam", "start", "--bank", "own"]);
    Window::open(user)
}

fn with_exhibit(lines: usize) -> String {
    format!("Which?\n\n```text\n{}```", "a line\n".repeat(lines))
}

#[test]
fn a_hurried_candidate_gets_exactly_the_score_that_they_earned() {
    let user = Candidate::default();
    user.json(&["exam", "start", "--seed", "1"]);
    let (window, mut rng) = (Window::open(&user), StdRng::seed_from_u64(12));
    let mut intended = user.keys(NEW);
    intended.iter_mut().step_by(6).for_each(String::clear);
    for (key, number) in intended.iter().zip(1..) {
        window.expect(&format!("Question {number} of 60"));
        for letter in key.to_lowercase().chars() {
            match rng.random_range(0..4) {
                0 => window.by_hand(&format!("keydown {letter} sleep 0.8 keyup {letter}")),
                clicks => window.click_repeatedly("label.option", &letter.to_uppercase().to_string(), clicks),
            }
        }
        window
            .by_hand(["key Down Down Up", "click 5 click 5 sleep 0.3", "key Next"].choose(&mut rng).unwrap());
        match rng.random_range(0..8) {
            0 => window.by_hand("keydown n sleep 0.8 keyup n"),
            1..=3 => window.click_repeatedly(".moves .primary", "", 2),
            _ => window.by_hand("key n"),
        }
    }
    // Each of these puts an option under the pointer between the two clicks.
    for number in (1..=60).step_by(4) {
        window.click_repeatedly(".tile", &number.to_string(), 2);
        window.expect(&format!("Question {number} of 60"));
        window.by_hand("key r");
    }
    window.by_hand("key Escape z");
    window.click_repeatedly("button", "Resume", 2);
    window.by_hand("key x");
    window.click_repeatedly("dialog button", "Keep working", 3);
    window.until_saved();
    assert_eq!(selected(&user), intended);
    window.by_hand("key x");
    window.click_repeatedly("dialog button", "Finish Exam", 2);
    window.expect("Pass 50 of 60");
}

#[test]
fn an_arrow_after_a_click_scrolls_and_the_mouse_can_clear_an_answer() {
    let user = Candidate::default();
    let window = own_exam(&user, &[with_exhibit(60)]);
    window.click_repeatedly(".option-text", "y", 1);
    window.until_saved();
    window.by_hand("key Down Down Down");
    window.until("scrollY > 0");
    assert_eq!(selected(&user), ["C"]);
    window.click("Clear answer");
    window.until("!document.querySelector('.is-chosen')");
    window.until_saved();
    assert_eq!(selected(&user), [""]);
}

#[test]
fn next_goes_to_the_next_number_whatever_review_showed() {
    let user = Candidate::default();
    let window = own_exam(&user, &["One?", "Two?", "Three?", "Four?", "Five?", "Six?"].map(String::from));
    window.keys("anr");
    window.click("Flagged");
    window.click("Previous");
    window.click("Next");
    window.expect("Question 3 of 6");
    window.click_repeatedly("button", "Next", 4);
    window.expect("Question 6 of 6");
}

#[test]
fn no_option_can_be_overlooked_at_any_size() {
    let user = Candidate::default();
    let window = own_exam(&user, &[with_exhibit(22)]);
    let in_view = "[...document.querySelectorAll('.option')].filter((option) => { const { left, bottom } = option.getBoundingClientRect(); return option.contains(document.elementFromPoint(left + 20, bottom - 4)); }).length";
    window.until(&format!("{in_view} === 4 && !document.body.innerText.includes('below')"));
    for size in [100, 200] {
        window.script(
            "await (await import('/session.js')).changeSettings({ textPercent: args }); scrollTo(0, 0)",
            json!(size),
        );
        window.resize(900, 600);
        window.until("document.elementFromPoint(450, document.querySelector('.more').getBoundingClientRect().bottom - 5).textContent.includes('4 options below')");
        window.click("4 options below");
        window.until(&format!("{in_view} > 1 && !document.body.innerText.includes('below')"));
    }
}

#[test]
fn a_redraw_waits_for_the_click_that_is_under_way() {
    let user = Candidate::default();
    let window = Window::open(&user);
    window.go("#/exam?kind=custom");
    // A changed length redraws the bar that holds the button.
    window.click_slowly(CONTROLS, "Start exam", || {
        window.script("const field = document.querySelector('[type=number]'); field.value = 7; field.dispatchEvent(new Event('input')); await new Promise((resolve) => setTimeout(resolve, 500))", json!(null));
    });
    window.expect("Question 1 of 7");
}

#[test]
fn a_message_does_not_follow_into_the_room() {
    let user = Candidate::default();
    let window = Window::open(&user);
    window.go("#/exam?kind=custom");
    window.click("Print");
    window.click("Save PDF");
    window.desktop.pick_file("Save", &user.path("paper.pdf"));
    window.expect("paper.pdf");
    window.click("Start exam");
    window.expect("Question 1 of 20");
    assert!(!window.text().contains("paper.pdf"));
}

#[test]
fn keys_held_with_alt_stay_in_the_scratch_pad() {
    let user = Candidate::default();
    let window = own_exam(&user, &["First?".to_owned(), "Second?".to_owned()]);
    window.by_hand("key n s b alt+Left alt+p a");
    window.until("document.activeElement.matches('textarea') && document.activeElement.value.includes('a')");
    window.expect("Question 2 of 2");
    window.until_saved();
    assert_eq!(selected(&user), ["", ""]);
}

#[test]
fn repeated_clicks_go_on_although_each_redraws_its_button() {
    let user = Candidate::default();
    let window = Window::open(&user);
    window.go("#/walkthrough/calling-a-tool");
    // The first two are a double click.
    window.click_repeatedly("button.primary", "Next", 4);
    window.expect("Step 4 of");
}

#[test]
fn a_dialog_cannot_be_called_off_once_its_work_has_begun() {
    let user = Candidate::default();
    let window = Window::open(&user);
    window.script(
        "const run = () => new Promise((resolve) => Object.assign(window, { endWork: resolve }));
         (await import('/components/dialog.js')).dialog('Slow?', '', { label: 'Go ahead', run }).then((taken) => Object.assign(window, { taken }))",
        json!(null),
    );
    window.click("Go ahead");
    window.by_hand("key Escape Escape sleep 0.2");
    window.script("document.querySelector('dialog button').click(); endWork()", json!(null));
    window.until("window.taken === true");
}
