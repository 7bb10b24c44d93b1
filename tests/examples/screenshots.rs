//! Photographs the real window. Run by `scripts/screenshots`.

use mcpa_tests::*;
use serde_json::json;
use std::path::{Path, PathBuf};

const SCREENS: &str = "home exam paper check-in practice questions compare change/resource-not-found guide lesson/tool-call-flow lesson/trust-boundaries walkthroughs walkthrough/calling-a-tool?at=6 walkthrough/first-contact?view=both&at=2 page/methods page/exam-day flashcards flashcards/mcp-fundamentals checklist progress history result/1 banks settings";

fn shoot(window: &Window, folder: &Path, name: &str) {
    window.script(
        "document.activeElement.blur(); await new Promise((drawn) => setTimeout(drawn, 250))",
        json!(null),
    );
    window.screenshot(&folder.join(format!("{}.png", name.replace(['/', '?', '&', '='], "-"))));
}

fn for_the_docs(user: &Candidate, window: &Window) {
    let folder = root().join("docs/images");
    user.json(&["exam", "start", "--seed", "2"]);
    let mut answers = user.keys(OLD);
    answers.iter_mut().step_by(12).for_each(|letters| *letters = "A".to_owned());
    user.answer(&answers);
    // As if it had begun 72 minutes ago.
    let database = rusqlite::Connection::open(user.path("data/mcpa.db")).unwrap();
    database.execute("UPDATE attempt SET elapsed_ms = 4337000", []).unwrap();
    user.json(&["exam", "finish"]);
    for (name, address) in [
        ("result", "#/result/1"),
        ("compare", "#/change/resource-not-found"),
        ("lesson", "#/lesson/rug-pulls"),
        ("walkthrough", "#/walkthrough/first-contact?view=both&at=2"),
    ] {
        window.go(address);
        shoot(window, &folder, name);
    }
    user.json(&["exam", "start", "--bank", "mcpa-diagnostic", "--seed", "1"]);
    window.expect("Question 1 of 30");
    window.keys("nb");
    shoot(window, &folder, "exam");
}

fn everything(user: &Candidate, window: &Window, folder: &Path) {
    let mut sat = 0;
    for attempts in [0, 1, 50] {
        for attempt in sat..attempts {
            user.sit(&[], if attempt < 15 { OLD } else { NEW }, |at| {
                (at * 7 + attempt * 13) % 60 < 24 - attempt / 3 + attempt % 4
            });
        }
        sat = attempts;
        if attempts == 1 {
            user.json(&["settings", &format!("examDate={}", in_days(21))]);
            user.json(&["paper", "-o", "paper.pdf"]);
        }
        for theme in ["light", "dark"] {
            window.call("change_settings", json!({ "changes": { "theme": theme } }));
            for screen in SCREENS.split(' ') {
                window.go(&format!("#/{screen}"));
                shoot(window, folder, &format!("{attempts}-{theme}-{screen}"));
            }
        }
    }
}

fn main() {
    let user = Candidate::default();
    let window = Window::open(&user);
    window.resize(1200, 780);
    match std::env::args_os().nth(1).map(PathBuf::from) {
        Some(folder) => everything(&user, &window, &folder),
        None => for_the_docs(&user, &window),
    }
}
