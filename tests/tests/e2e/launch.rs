//! The first screen, and how the window follows the command line.

use mcpa_tests::*;
use serde_json::json;
use std::time::Duration;

#[test]
fn the_first_screen_comes_with_the_page_and_its_text_stays_text() {
    let user = Candidate::default();
    let title = "</script><!-- <h1>Own</h1> \u{2028} \"";
    let bank = json!({ "id": "own", "title": title, "questions": [{ "prompt": "?", "options": ["a", "b"], "correct": [0] }] });
    user.json(&["bank", "import", &user.file("own.json", bank.to_string())]);
    user.json(&["exam", "start", "--bank", "own"]);
    user.json(&["exam", "finish"]);
    let window = Window::open(&user);
    window.expect("</script><!-- <h1>Own</h1>");
    let embedded =
        "return JSON.parse(document.getElementById('first-replies').textContent)[1][1].latest.title";
    assert_eq!(window.script(embedded, json!(null)), title);
    window.until("[...document.fonts].some((font) => font.status === 'loaded')");
}

#[test]
fn a_launch_on_one_core_outlasts_a_busy_database() {
    let user = Candidate::default();
    user.json(&["history"]);
    let desktop = Desktop::new(user.home.path(), &[("TOKIO_WORKER_THREADS", "1")]);
    let other_program = rusqlite::Connection::open(user.path("data/mcpa.db")).unwrap();
    other_program.execute_batch("BEGIN IMMEDIATE").unwrap();
    std::thread::spawn(move || {
        std::thread::sleep(Duration::from_secs(3));
        drop(other_program);
    });
    Window::open_on(desktop, &user, "").expect("Take the diagnostic");
}

#[test]
fn an_exam_that_expired_while_the_app_was_closed_opens_on_its_result() {
    let user = Candidate::default();
    user.json(&["exam", "start", "--questions", "5", "--time", "1s"]);
    std::thread::sleep(Duration::from_millis(1100));
    let window = Window::open(&user);
    window.expect("Time ran out.");
    window.click_in("nav a", "Home");
    window.expect("5-question exam: 0 of 5");
}

#[test]
fn a_write_by_the_command_line_does_not_swallow_a_click() {
    let user = Candidate::default();
    let window = Window::open(&user);
    window.script(
        "(await import('/api.js')).listen('outside', () => setTimeout(() => (window.told = true), 300))",
        json!(null),
    );
    window.click_slowly(CONTROLS, "Skip", || {
        user.json(&["settings", "name=Zoe"]);
        window.until("window.told");
    });
    window.until("!document.body.innerText.includes('Fit the plan to you')");
}

#[test]
fn settings_show_the_licences_of_the_fonts_and_crates() {
    let user = Candidate::default();
    let window = Window::open(&user);
    window.go("#/settings");
    window.click("Licences");
    window.click("The Inter font");
    window.expect("SIL OPEN FONT LICENSE Version 1.1");
    window.until("['Bitstream Vera', 'rusqlite', 'webview2-com'].every((name) => document.querySelector('dialog').textContent.includes(name))");
}
