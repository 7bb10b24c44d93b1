//! The programs among other programs: locks, windows, files and the calendar.

use mcpa_tests::*;
use serde_json::json;
use std::{
    fs,
    os::unix::fs::{PermissionsExt, symlink},
    process::Stdio,
    time::{Duration, Instant},
};

#[test]
fn answers_given_under_a_lock_count_and_closing_asks_first() {
    let user = Candidate::default();
    let window = Window::open_on(Desktop::managed(user.home.path()), &user, "");
    user.json(&["exam", "start", "--questions", "4", "--time", "20s"]);
    let keys: Vec<String> = user.keys(NEW).iter().map(|key| format!("{}n", key.to_lowercase())).collect();
    window.expect("Question 1 of 4");
    window.keys(&keys[0]);
    window.until_saved();

    let lock = rusqlite::Connection::open(user.path("data/mcpa.db")).unwrap();
    lock.execute_batch("BEGIN IMMEDIATE").unwrap();
    let locked = Instant::now();
    window.keys(&keys[1]);
    window.expect("another program is holding the database");
    assert!(locked.elapsed() < Duration::from_secs(2), "the warning took {:?}", locked.elapsed());
    window.keys(&keys[2..].concat());
    window.by_hand("key alt+F4");
    window.expect("Close without saving?");
    window.click("Keep it open");
    window.expect("Time is up");
    drop(lock);
    window.expect("Pass 4 of 4");
    assert!(!window.text().contains("closed"));
    window.by_hand("key alt+F4");
    eventually(|| window.desktop.find("MCPA Simulator").is_none().then_some(())).expect("now it closes");
}

#[test]
fn each_data_folder_has_a_window_of_its_own() {
    let user = Candidate::default();
    let mut window = Window::open(&user);
    let program = binary("mcpa-sim").display().to_string();
    window.desktop.start(&program, &["--data-dir", &user.path("other")]);
    let count = |desktop: &Desktop| {
        desktop.xdotool(&["search", "--onlyvisible", "--name", "^MCPA Simulator$"]).lines().count()
    };
    eventually(|| (count(&window.desktop) == 2).then_some(())).expect("a second window");
    symlink(user.path("other"), user.path("link")).unwrap();
    assert!(
        window.desktop.command(&program).args(["--data-dir", &user.path("link")]).status().unwrap().success()
    );
    assert_eq!(count(&window.desktop), 2);
}

#[test]
fn home_follows_the_day() {
    let user = Candidate::default();
    // A zone in which midnight is a few seconds away.
    let ahead = (2 * 86_400 - 12 - jiff::Timestamp::now().as_second() % 86_400) % 86_400;
    let zone = format!("XXX-{}:{:02}:{:02}", ahead / 3600, ahead / 60 % 60, ahead % 60);
    let today = (jiff::Timestamp::now() + jiff::SignedDuration::from_secs(ahead)).to_string()[..10]
        .parse::<jiff::civil::Date>()
        .unwrap();
    user.json(&["settings", &format!("examDate={}", today + jiff::Span::new().days(9))]);
    let window = Window::open_on(Desktop::new(user.home.path(), &[("TZ", &zone)]), &user, "");
    window.expect("9 days to your exam");
    window.expect("8 days to your exam");
}

#[test]
fn dropped_files_open_their_preview_and_all_import() {
    let user = Candidate::default();
    let mut window = Window::open(&user);
    let file = user.file("seas.csv", "Question,A,B,Answer\nLargest ocean?,Atlantic,Pacific,B\n");
    let (broken, other) =
        (input("cut-off.json"), user.file("ores.txt", "Metal?\nA. Tin\nB. Wool\nAnswer: A\n"));
    let source = root().join("tests/drag_source.py").display().to_string();
    window.desktop.start("/usr/bin/python3", &[&source, &file, &broken, &other]);
    let id = eventually(|| window.desktop.find("Files")).unwrap();
    let drag = format!(
        "windowmove --sync {id} 1250 850 mousemove 1290 880 mousedown 1 mousemove 1260 860 sleep 0.3 mousemove 700 400 sleep 0.3 mousemove 690 390 sleep 0.5 mouseup 1"
    );
    window.desktop.xdotool(&drag.split(' ').collect::<Vec<_>>());
    window.expect("seas: 1 question");
    window.click("ores.txt");
    window.expect("ores: 1 question");
    window.click("Import all 3 files");
    window.expect("Not imported yet: cut-off.json");
    window.expect("Nothing was imported");
    assert_eq!(user.json(&["bank", "list"]).as_array().unwrap().len(), 4);
}

#[test]
fn a_bank_may_have_the_name_of_a_kind_of_exam() {
    let user = Candidate::default();
    for name in ["full.csv", "custom.csv"] {
        user.json(&["bank", "import", &user.file(name, "Question,A,B,Answer\nOwn?,x,y,B\n")]);
    }
    let window = Window::open(&user);
    window.go("#/exam");
    window.expect("60 questions in 90 min");
    for (paper, size) in
        [("Custom", "20 questions in"), ("full", "1 question in"), ("Full exam", "60 questions in")]
    {
        window.click(paper);
        window.expect(size);
    }
}

#[test]
fn the_window_tells_of_damaged_settings_and_merges_a_backup() {
    let (user, laptop) = (Candidate::default(), Candidate::default());
    user.sit(&["--questions", "5"], NEW, |_| false);
    laptop.sit(&["--questions", "7"], NEW, |_| false);
    laptop.json(&["backup", "-o", "backup.db"]);
    rusqlite::Connection::open(user.path("data/mcpa.db"))
        .unwrap()
        .execute("REPLACE INTO setting VALUES ('settings', '{bad')", [])
        .unwrap();
    let window = Window::open(&user);
    window.expect("Some settings were damaged");
    window.go("#/settings");
    for (action, sight, end) in
        [("Restore", "The backup lacks 1 attempt", "Cancel"), ("Merge", "1 attempt", "Merge")]
    {
        window.click(action);
        window.desktop.pick_file("Open", &laptop.path("backup.db"));
        window.expect(sight);
        window.click_in("dialog button", end);
    }
    window.expect("7-question exam: 7 of 7");
    assert_eq!(
        (
            &user.json(&["merge", &laptop.path("backup.db")])["attempts"],
            user.json(&["history"]).as_array().unwrap().len()
        ),
        (&json!(0), 2)
    );
}

fn mode(path: &str) -> u32 {
    fs::metadata(path).unwrap().permissions().mode() & 0o777
}

#[test]
fn the_data_is_private_and_an_overwritten_file_keeps_its_mode_and_its_link() {
    let user = Candidate::default();
    let target = user.file("private.csv", "old");
    fs::set_permissions(&target, fs::Permissions::from_mode(0o600)).unwrap();
    symlink("private.csv", user.path("link.csv")).unwrap();
    user.json(&["export", "results", "-o", "link.csv", "--force"]);
    assert!(
        fs::read_to_string(&target).unwrap().contains("attempt")
            && fs::read_link(user.path("link.csv")).is_ok()
    );
    assert_eq!([mode(&target), mode(&user.path("data"))], [0o600, 0o700]);

    let upgrader = crate::releases::user_of(&crate::releases::first_release());
    upgrader.json(&["history"]);
    assert_eq!([mode(&upgrader.path("data/mcpa.db")), mode(&upgrader.path("data/backups"))], [0o600, 0o700]);
}

#[test]
fn resets_at_once_each_keep_a_copy_and_a_killed_one_leaves_nothing() {
    let user = Candidate::default();
    user.json(&["history"]);
    let resets: Vec<_> =
        (0..6).map(|_| user.command(&["reset"]).stdout(Stdio::null()).spawn().unwrap()).collect();
    assert!(resets.into_iter().all(|mut reset| reset.wait().unwrap().success()));
    user.file("data/backups/.mcpa-unfinished", "half a copy");
    user.json(&["history"]);
    assert_eq!(fs::read_dir(user.path("data/backups")).unwrap().count(), 6);
}

#[test]
fn a_saved_pdf_and_a_source_open_in_the_desktops_own_programs() {
    let user = Candidate::default();
    let opener = user.file("xdg-open", format!("#!/bin/sh\necho \"$1\" >> '{}'\n", user.path("opened")));
    fs::set_permissions(opener, fs::Permissions::from_mode(0o755)).unwrap();
    let desktop = Desktop::new(user.home.path(), &[]);
    let window = Window::open_on(desktop, &user, &format!("env PATH='{}':\"$PATH\"", user.path("")));
    let expect_opened = |what: &str| {
        let has_it =
            || fs::read_to_string(user.path("opened")).ok()?.lines().any(|line| line == what).then_some(());
        eventually(has_it).unwrap_or_else(|| panic!("{what} was not opened"));
    };
    window.go("#/guide");
    window.click("Print the reference");
    window.desktop.pick_file("Save", &user.path("my reference.pdf"));
    window.click("Open");
    expect_opened(&user.path("my reference.pdf"));
    window.go("#/lesson/tool-errors");
    window.click_in(".sources a", "");
    expect_opened(
        window.script("return document.querySelector('.sources a').href", json!(null)).as_str().unwrap(),
    );
}
