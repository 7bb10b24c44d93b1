use mcpa_tests::*;
use serde_json::json;

#[test]
fn a_whole_exam_by_mouse_and_keyboard_through_a_kill_to_the_pdf() {
    let user = Candidate::default();
    let mut window = Window::open(&user);
    window.click_in("nav a", "Exam");
    window.fill("Name on the report", "Zoe Test");
    window.click("Start exam");
    window.expect("Question 1 of 60");
    let keys = user.keys(NEW);
    for (key, number) in keys[..10].iter().zip(1..) {
        window.expect(&format!("Question {number} of 60"));
        key.chars().for_each(|letter| window.click_in("label.option", &letter.to_string()));
        window.click("Next");
    }
    keys[10..30].iter().for_each(|key| window.keys(&format!("{}n", key.to_lowercase())));
    window.click("Flag");
    window.chord(&format!("{SHIFT}B"));
    window.keys(&format!("smy note{ESCAPE}"));
    let before = window.script("return document.querySelector('main').innerText", json!(null));
    let left = user.json(&["exam", "show"])["remainingMs"].as_i64().unwrap();
    window.until_saved();

    window.kill();
    window.launch();
    window.expect("Question 31 of 60");
    window.expect("Flagged");
    assert_eq!(window.script("return [document.querySelector('main').innerText, document.querySelector('.is-struck .letter').innerText, document.querySelector('textarea').value]", json!(null)), json!([before, "B", "my note"]));
    assert!((left - 60_000..left).contains(&user.json(&["exam", "show"])["remainingMs"].as_i64().unwrap()));

    window.keys("n");
    keys[31..50].iter().for_each(|key| window.keys(&format!("{}n", key.to_lowercase())));
    window.click("Review Exam");
    window.click("Flagged (1)");
    window.until("document.querySelectorAll('.tile').length === 1");
    window.click("Finish Exam");
    window.expect("11 questions are unanswered 1 question is flagged");
    window.click("Finish Exam");
    window.expect("Pass 49 of 60");
    window.expect("while the app was closed");
    window.expect("Missed (11)");
    window.expect("Question 31 Blank Flagged");

    window.click("Score report");
    window.click("Save PDF");
    window.desktop.pick_file("Save", &user.path("report.pdf"));
    window.expect("report.pdf. Open");
    let text = pdf_text(&user.path("report.pdf"));
    assert!(
        ["Zoe Test", "49 of 60", "Pass", "Time per question"].iter().all(|expected| text.contains(expected)),
        "{text}"
    );
}

#[test]
fn calls_sent_together_take_effect_in_order() {
    let user = Candidate::default();
    let window = Window::open(&user);
    let burst = "const { call } = await import('/api.js');
        const pairs = Array.from({ length: 100 }, (_, at) => (call('change_settings', { changes: { name: `N${at}` } }), call('overview', {})));
        return (await Promise.all(pairs)).map(({ settings }) => settings.name)";
    let expected: Vec<String> = (0..100).map(|at| format!("N{at}")).collect();
    assert_eq!(window.script(burst, json!(null)), json!(expected));
}

#[test]
fn the_clock_runs_out_with_no_input() {
    let user = Candidate::default();
    let window = Window::open(&user);
    window.go("#/exam?kind=custom&questions=5&minutes=0.05");
    window.click("Start exam");
    window.expect("Time ran out.");
    window.expect("0 of 5");
    assert_eq!(user.json(&["result"])["usedMs"], 3000);
}

#[test]
fn alerts_are_said_once_and_ticks_never() {
    let user = Candidate::default();
    let window = Window::open(&user);
    window.go("#/exam?kind=custom&questions=5&minutes=5.1");
    window.click("Start exam");
    window.expect("Question 1 of 5");
    let watch = "window.said = [];
        const live = (node) => (node instanceof Element ? node : node.parentElement)?.closest('[aria-live], [role=alert], [role=status]');
        new MutationObserver((changes) => said.push(...changes.filter(({ target }) => live(target)).map(({ target }) => target.textContent))).observe(document.body, { subtree: true, childList: true, characterData: true })";
    window.script(watch, json!(null));
    window.until("/^4:5[0-6]$/.test(document.querySelector('.digits').textContent)");
    assert_eq!(window.script("return said", json!(null)), json!(["5 minutes left.Dismiss"]));
    window.keys("t");
    window.until("/^4 minutes and \\d+ seconds left/.test(said[1])");
}

#[test]
fn a_pause_hides_the_question_and_no_more_options_can_be_chosen_than_asked() {
    let user = Candidate::default();
    let bank = json!({ "id": "two", "questions": [{ "prompt": "Secret?", "options": ["w", "x", "y", "z"], "correct": [0, 2], "shuffle": false }] });
    user.json(&["bank", "import", &user.file("two.json", bank.to_string())]);
    user.json(&["exam", "start", "--bank", "two"]);
    let window = Window::open(&user);
    window.keys("abc");
    window.expect("Only 2 answers can be chosen");
    window.keys("a");
    window.click("Pause Exam");
    window.expect("The clock keeps running");
    assert!(!window.text().contains("Secret"));
    window.click("Resume");
    window.keys("r");
    window.expect("Incomplete (1)");
    assert_eq!(user.json(&["exam", "show"])["questions"][0]["selected"], json!(["B"]));

    user.json(&["exam", "answer", "1=A,C"]);
    window.expect("Incomplete (0)");
    user.json(&["exam", "finish"]);
    window.expect("Pass 1 of 1");
}

#[test]
fn markup_shows_as_typed_and_nothing_runs() {
    let user = Candidate::default();
    user.json(&["bank", "import", &input("markup.json")]);
    user.json(&["exam", "start", "--bank", "markup"]);
    let window = Window::open(&user);
    let typed = [
        "<script>document.title=\"x\"</script>",
        "Bearer <token>",
        "a && b",
        "*/list and */read",
        "<img src=x onerror=alert(1)>",
        "revision not stated",
    ];
    typed.iter().for_each(|text| window.expect(text));
    window.keys("x");
    window.click("Finish Exam");
    typed
        .iter()
        .chain(&["Keys under _meta and _other stay as typed.", "漢字"])
        .for_each(|text| window.expect(text));
    window.until(
        "document.title !== 'x' && !document.querySelector('main img, main script, .references, .reason')",
    );
}

#[test]
fn exam_day_mode_notes_lost_focus_and_a_second_launch_raises_the_window() {
    let user = Candidate::default();
    let window = Window::open_on(Desktop::managed(user.home.path()), &user, "");
    window.go("#/exam");
    window.click("Exam-day mode");
    window.click("Begin check-in");
    window.expect("government photo ID");
    window.click("Start exam");
    window.until("innerWidth === 1400 && document.querySelector('.room')");
    window.until("!document.querySelector('.strike, .scratch, .pace') && !document.dispatchEvent(new Event('copy', { cancelable: true }))");
    window.keys(ESCAPE);
    window.until("innerWidth < 1400");

    let id = window.desktop.find("MCPA Simulator").unwrap();
    window.desktop.xdotool(&["windowminimize", "--sync", &id]);
    assert!(
        window
            .desktop
            .command(binary("mcpa-sim"))
            .args(["--data-dir", &user.path("data")])
            .status()
            .unwrap()
            .success()
    );
    eventually(|| window.desktop.find("MCPA Simulator").filter(|raised| *raised == id))
        .expect("the first window comes back");
    window.keys("x");
    window.click("Finish Exam");
    window.expect("The window lost focus 1 time: at");
}

#[test]
fn a_whole_exam_makes_no_network_connection() {
    let user = Candidate::default();
    let log = user.path("calls.log");
    let tracer = format!(
        "strace -f --seccomp-bpf -e trace=connect,sendto,sendmsg,sendmmsg -e signal=none -s 0 -o {log}"
    );
    let window = Window::open_on(Desktop::new(user.home.path(), &[]), &user, &tracer);
    window.go("#/exam");
    window.click("Start exam");
    window.expect("Question 1 of 60");
    window.keys(&"an".repeat(60));
    window.keys("x");
    window.click("Finish Exam");
    window.until("(scrollTo(0, 1e6), document.querySelector('.references a[href*=modelcontextprotocol]'))");
    window.call("save", json!({ "document": { "kind": "report", "attempt": 1, "detail": "full" }, "destination": { "path": user.path("r.pdf"), "overwrite": false } }));
    let calls = std::fs::read_to_string(log).unwrap();
    assert!(calls.contains("AF_UNIX"), "the trace sees the connection to the display");
    // The only socket that the test itself causes is the one to WebDriver.
    let environment = std::fs::read_to_string(format!("/proc/{}/environ", window.pid())).unwrap();
    let driver = environment
        .split('\0')
        .find_map(|entry| entry.strip_prefix("WEBKIT_INSPECTOR_SERVER=127.0.0.1:"))
        .unwrap();
    let to_driver = format!("htons({driver}), sin_addr=inet_addr(\"127.0.0.1\")");
    assert_eq!(calls.lines().find(|call| call.contains("AF_INET") && !call.contains(&to_driver)), None);
}
