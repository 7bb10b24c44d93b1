//! Banks and data, in the window.

use mcpa_tests::*;
use serde_json::json;

fn open_import(window: &Window, path: &str) {
    window.script(
        "const { address } = await import('/places.js'); await (await import('/router.js')).go(address('import', '', { path: args }))",
        json!(path),
    );
}

#[test]
fn a_spreadsheet_is_imported_sat_corrected_and_regraded() {
    let user = Candidate::default();
    let sheet = user
        .file("seas.csv", "Question;A;B;Answer\nLargest ocean?;Atlantic;Pacific;A\nDeepest?;here;there;\n");
    let window = Window::open(&user);
    window.click_in("nav a", "Question banks");
    window.click("Choose a file");
    window.desktop.pick_file("Open", &sheet);
    window.expect("seas: 1 question");
    window.expect("Row 3 (Deepest?) It has no correct answer");
    window.click("Check the bank");
    window.expect("It has no explanation");
    window.click("Close");
    window.click_in("button", "Import");
    window.expect("1 added");

    window.click_in("main section:last-of-type a", "Start an exam");
    window.click("Start exam");
    window.click_in(".option-text", "Pacific");
    window.click("Review Exam");
    window.click("Finish Exam");
    window.click_in("dialog button", "Finish Exam");
    window.expect("Not a pass 0 of 1");

    window.click("Edit this question");
    window.click_in(".edit-option:nth-of-type(2) label", "");
    window.click("Save changes");
    window.expect("it has no correct answer");
    window.click_in(".edit-option:nth-of-type(3) label", "");
    window.click("Save changes");
    window.click_in("dialog button", "Regrade");
    window.expect("Pass 1 of 1");
    window.expect("Before regrading 0 of 1 (0%)");
    window.expect("Missed (0)");
    window.go("#/history");
    window.expect("1 of 1 (100%) 0 before regrading Pass");
    user.json(&["report", "--missed", "-o", "report.pdf"]);
    let text = pdf_text(&user.path("report.pdf"));
    assert!(
        text.contains("1 of 1 Pass")
            && text.contains("Before regrading: 0 of 1")
            && !text.contains("Study next"),
        "{text}"
    );
}

#[test]
fn the_window_asks_about_keys_columns_and_shared_names() {
    let user = Candidate::default();
    let window = Window::open(&user);
    for (choice, key) in [("The option's text", 2), ("A position counted from 1", 1)] {
        open_import(&window, &input("ambiguous-keys.csv"));
        if key == 1 {
            window.expect("As you stated: correct answers are the option's text");
            window.click("Choose again");
        }
        window.click(choice);
        if key == 1 {
            window.click("Update it");
            window.until("!document.querySelector('[aria-busy]')");
        }
        window.click_in("button", "Import");
        window.expect("Bring your own questions");
        assert_eq!(user.json(&["bank", "export", "ambiguous-keys"])["questions"][0]["correct"], json!([key]));
    }
    open_import(&window, &user.file("odd.csv", "Kysymys,Eka,Toka,Oikea\nWhich?,left,right,B\n"));
    window.expect("What do the columns hold?");
    window.script("document.querySelectorAll('main select').forEach((list, at) => { list.value = args[at]; list.dispatchEvent(new Event('change')); })", json!(["prompt", "option", "option", "key"]));
    window.click("Continue");
    window.until("document.querySelector('.is-key')?.textContent.includes('right')");
    open_import(&window, &input("trailing-comma.json"));
    window.expect("line 18, column 4");
}

#[test]
fn the_preview_reaches_every_question_and_browse_shows_the_bank_that_was_clicked() {
    let user = Candidate::default();
    let rows: String = (1..=60).map(|at| format!("Number {at}?,x,y,A,Auth\n")).collect();
    let window = Window::open(&user);
    open_import(&window, &user.file("own.csv", format!("Question,A,B,Answer,Topic\n{rows}")));
    window.click("Next page");
    window.expect("60 of 60 · Row 61 Number 60?");
    let choose = |label: &str, value: &str| {
        let script = "const list = document.querySelector(`main select[data-key^='${args[0]}']`); list.value = args[1]; list.dispatchEvent(new Event('change'))";
        window.script(script, json!([label, value]));
    };
    window.expect("It states no revision");
    choose("The MCP revision", OLD);
    window.expect("None of its questions is in a domain of the exam");
    window.click("Map its topics");
    window.until("document.querySelector('[data-key=Auth]')");
    choose("Auth", "security-and-governance");
    window.click("Let it join full exams");
    window.click_in("button", "Import");
    window.expect("60 added");
    assert_eq!(user.json(&["bank", "list"])[2]["joined"], true);

    window.click("Enabled");
    window.expect("Disabled");
    let chosen = "document.querySelector('[data-key=Bank]')?.selectedOptions[0].text";
    window.click_in("main section:last-of-type a", "Browse");
    window.expect("60 questions");
    window.until(&format!("{chosen} === 'own'"));
    window.go("#/banks");
    window.click_in("a[href*='questions?bank=mcpa-diagnostic']", "Browse");
    window.until(&format!("/diagnostic/i.test({chosen})"));
}

#[test]
fn a_long_import_shows_progress_and_can_be_cancelled() {
    let user = Candidate::default();
    let rows: String = (0..190_000).map(|at| format!("Question {at}?,x,y,A\n")).collect();
    let window = Window::open(&user);
    open_import(&window, &user.file("big.csv", format!("Question,A,B,Answer\n{rows}")));
    window.click_in("button", "Import");
    window.click("Cancel import");
    window.expect("The import was cancelled");
    assert_eq!(user.json(&["bank", "list"]).as_array().unwrap().len(), 2);
}

#[test]
fn a_damaged_database_is_explained_and_a_backup_restores_it() {
    let user = Candidate::default();
    user.sit(&["--questions", "5"], NEW, |_| false);
    user.json(&["backup", "-o", "backup.db"]);
    user.file("data/mcpa.db", "damaged ".repeat(999));
    let window = Window::open(&user);
    window.expect("The database is damaged");
    window.click("Restore a backup");
    window.desktop.pick_file("Open", &user.path("backup.db"));
    window.click_in("dialog button", "Restore");
    window.expect("5-question exam: 5 of 5");
    assert!(
        std::fs::read_to_string(user.path("data/backups/set-aside-1.db")).unwrap().starts_with("damaged")
    );

    window.click_in("nav a", "Settings");
    window.click("Reset my progress");
    window.click_in("dialog button", "Reset my progress");
    window.expect("before-reset-1.db");
    assert_eq!(user.json(&["history"]), json!([]));
}
