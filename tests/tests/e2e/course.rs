//! Learning in the window: lessons, walkthroughs, flashcards and the search.

use mcpa_tests::*;
use serde_json::{Value, json};

/// Defines `faults(element)`: what sticks out, overlaps or is broken in the middle of a word there.
const LAYOUT: &str = r"
    const rects = (node, from, to) => {
        const range = new Range();
        range.setStart(node, from);
        range.setEnd(node, to);
        return [...range.getClientRects()].filter(({ width }) => width > 1);
    };
    const texts = (element) => [...element.querySelectorAll('*')].filter((each) => !each.closest('.unseen'))
        .flatMap((each) => [...each.childNodes]).filter((node) => node instanceof Text && node.data.trim());
    const brokenWords = (element) => texts(element).filter((node) => rects(node, 0, node.length).length > 1)
        .flatMap((node) => [...node.data.matchAll(/(?<![a-z\d])[a-z]{2,}(?![a-z\d])/gi)]
            .filter((word) => new Set(rects(node, word.index, word.index + word[0].length).map(({ top }) => Math.round(top))).size > 1)
            .map(([word]) => `breaks ${word}`));
    const misplaced = (diagram) => {
        const frame = diagram.parentElement.getBoundingClientRect();
        const lines = texts(diagram).flatMap((node) => rects(node, 0, node.length).map((rect) => ({ node, rect })));
        const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
        return lines.filter(({ node, rect }) => rect.left < frame.left - 1 || rect.right > frame.right + 1
            || lines.some((other) => other.node !== node && overlap(rect, other.rect))).map(({ node }) => `misplaces ${node.data}`);
    };
    const faults = (element) => [
        ...[...element.querySelectorAll('.diagram')].flatMap(misplaced),
        ...[...element.querySelectorAll('.diagram, pre, .step-list')].flatMap(brokenWords),
        ...[...element.querySelectorAll('pre')].filter((each) => each.scrollWidth > each.clientWidth).map(() => 'clips code'),
        ...(document.documentElement.scrollWidth > innerWidth ? ['scrolls sideways'] : []),
    ];
    const { call } = await import('/api.js');
    const { go } = await import('/router.js');";

fn small_window(user: &Candidate) -> Window {
    let window = Window::open(user);
    window.resize(900, 600);
    window
}

fn change(window: &Window, changes: Value) {
    window.call("change_settings", json!({ "changes": changes }));
}

#[track_caller]
fn title_is(window: &Window, title: &str) {
    window.until(&format!(
        "document.querySelector('#app:not([aria-busy]) h1').textContent === {}",
        json!(title)
    ));
}

fn value(window: &Window, expression: &str) -> Value {
    window.script(&format!("return {expression}"), json!(null))
}

#[test]
fn no_diagram_or_message_of_any_lesson_is_clipped_overlaps_or_breaks_a_word() {
    let user = Candidate::default();
    let window = small_window(&user);
    let survey = format!(
        "{LAYOUT}
        const found = {{ diagrams: 0, faults: [] }};
        const topics = (await call('outline', {{}})).chapters.flatMap(({{ topics }}) => topics);
        for (const address of ['#/page/exam-day', ...topics.map(({{ id }}) => `#/lesson/${{id}}`)]) {{
            await go(address);
            found.diagrams += document.querySelectorAll('.diagram').length;
            found.faults.push(...faults(document.querySelector('.reading')).map((fault) => `${{address}} ${{fault}}`));
        }}
        return found"
    );
    for (revision, text) in [(NEW, 100), (OLD, 100), (NEW, 200), (OLD, 200)] {
        change(&window, json!({ "revision": revision, "textPercent": text }));
        let found = window.script(&survey, json!(null));
        assert_eq!(found["faults"], json!([]), "under {revision} at {text}%");
        assert!(found["diagrams"].as_u64().unwrap() > 50, "{found}");
    }
    window.go("#/lesson/rug-pulls");
    let spoilt = format!(
        "{LAYOUT} document.querySelector('.sequence').style.width = '200%'; return faults(document.body).length"
    );
    assert_ne!(window.script(&spoilt, json!(null)), 0, "the survey can fail");
}

#[test]
fn no_message_in_compare_breaks_a_word() {
    let user = Candidate::default();
    let window = small_window(&user);
    let survey = format!(
        "{LAYOUT}
        const found = {{ messages: 0, faults: [] }};
        for (const {{ id }} of (await call('compare', {{ query: {{}} }})).changes) {{
            await go(`#/change/${{id}}`);
            found.messages += document.querySelectorAll('.wire').length;
            found.faults.push(...faults(document.body).map((fault) => `${{id}} ${{fault}}`));
        }}
        return found"
    );
    let found = window.script(&survey, json!(null));
    assert_eq!(found["faults"], json!([]));
    assert!(found["messages"].as_u64().unwrap() > 10, "{found}");
}

#[test]
fn reading_a_lesson_checks_it_marks_it_and_leads_to_the_next() {
    let user = Candidate::default();
    let window = Window::open(&user);
    window.resize(1200, 780);
    window.click_in("nav a", "Learn");
    window.click("Start the course");
    title_is(&window, "LLMs, prompts and the context window");
    window.expect("Lesson 1 of 3");
    assert_eq!(value(&window, "document.querySelector('[data-key=flip-lesson]')"), Value::Null);

    let check = &window.call("lesson_checks", json!({ "topic": "llms-and-context" }))[0];
    let key = window.call("question", json!({ "question": check["question"] }))["teachings"][0]["key"].take();
    for letter in key.as_array().unwrap() {
        window.click_in(".lesson-check label", letter.as_str().unwrap());
    }
    window.click("Check my answer");
    window.until("document.activeElement.textContent === 'Right.' && document.querySelector('.explanation')");
    assert_eq!(value(&window, "document.querySelector('.flip')"), Value::Null, "nothing differs");

    window.click("Mark as read and continue");
    title_is(&window, "Tool use: how an LLM asks for an action");
    assert_eq!(
        value(
            &window,
            "[...document.querySelectorAll('.lesson-margin :is(.is-done, [aria-current])')].map((row) => row.textContent)"
        ),
        json!(["LLMs, prompts and the context window (read)", "Tool use: how an LLM asks for an action"])
    );
    window.click("Previous");
    window.click("I have read this lesson");
    window.expect("Mark as read and continue");
    window.until("!document.querySelector('.lesson-margin .is-done')");

    window.go("#/lesson/calling-tools");
    window.expect("A finished result requires content and resultType");
    window.click("See it under 2025-11-25 (previous)");
    window.expect("A result requires only content");
    window.expect("Specification 2025-11-25: Tools › Calling Tools");
    assert_eq!(user.json(&["settings"])["revision"], NEW);
    window.click_in(".way", "");
    window.until("document.querySelector('.side-title')?.textContent === '2025-11-25 (previous)'");
}

#[test]
fn a_lesson_of_the_plan_is_under_the_exams_revision_and_leads_to_the_next_step() {
    let user = Candidate::default();
    user.sit(&["--bank", "mcpa-diagnostic"], NEW, |_| false);
    let window = Window::open(&user);
    change(&window, json!({ "revision": OLD }));
    window.go("#/lesson/calling-tools?plan=1");
    window.expect("A finished result requires content and resultType");

    let next = window.call("plan", json!({}))["next"].take();
    assert_eq!(next["kind"], "lesson", "{next}");
    window.go(&format!("#/lesson/{}?plan=1", next["topic"].as_str().unwrap()));
    window.click("Mark as read and continue");
    window.expect("Question 1 of");
    assert_eq!(window.call("lesson", json!({ "topic": next["topic"] }))["read"], true);
}

#[test]
fn a_term_is_explained_by_keyboard_and_by_pointer() {
    let user = Candidate::default();
    let window = small_window(&user);
    window.go("#/lesson/rug-pulls");
    let tip = "document.querySelector('.term-tip:not([hidden])')";
    let reached = (0..20).any(|_| {
        window.keys(TAB);
        value(&window, "document.activeElement.matches('.term')") == true
    });
    assert!(reached, "Tab reaches no term");
    let id = value(&window, "document.activeElement.dataset.term");
    let terms = window.call("lesson", json!({ "topic": "rug-pulls" }))["terms"].take();
    let term = terms.as_array().unwrap().iter().find(|term| term["id"] == id).unwrap();
    window.until(&format!("{tip}.textContent.includes({})", term["meaning"][0]["text"]));
    window.until(&format!("{tip}.id === document.activeElement.getAttribute('aria-describedby')"));
    window.keys(ESCAPE);
    window.until(&format!("!{tip} && document.activeElement.matches('.term')"));
    window.keys(ENTER);
    window.until(tip);

    for _ in 1..terms.as_array().unwrap().len() {
        window.keys(TAB);
        window.until(&format!(
            "{tip}.id === document.activeElement.getAttribute('aria-describedby') && (({{ top, right, bottom }}) => top >= 0 && right <= innerWidth && bottom <= innerHeight)({tip}.getBoundingClientRect())"
        ));
    }
    window.keys(ESCAPE);
    window.hover(".term", "tools/list");
    window.until(&format!("{tip}.textContent.startsWith('tools/list')"));
    window.hover("h2", "Pin the definition");
    window.until(&format!("!{tip}"));
}

#[test]
fn a_lesson_opens_over_a_missed_question_and_closing_it_returns_there() {
    let user = Candidate::default();
    user.sit(&["--seed", "2"], NEW, |at| at % 6 == 0);
    let window = Window::open(&user);
    window.go("#/result/1");
    window.until("(scrollTo(0, 1e6), document.querySelectorAll('.reviewed article').length === 10)");
    let opener = ".reviewed article:nth-child(4) .related button";
    window.place(opener, "Lesson:");
    let before = value(&window, "scrollY");
    let seen = window.call("progress", json!({}))["seen"].take();
    window.click_in(opener, "Lesson:");
    window.until(&format!(
        "`Lesson: ${{document.querySelector('.sheet h2').textContent}}` === document.querySelector('{opener}').textContent"
    ));
    window.expect("Usual trap");

    window.click_in(".term", "");
    window.until("document.querySelector('.term-tip:not([hidden])')");
    window.keys(ESCAPE);
    window.until(
        "!document.querySelector('.term-tip:not([hidden])') && document.querySelector('.sheet[open]')",
    );
    window.keys(ESCAPE);
    window.until(&format!("!document.querySelector('dialog') && document.activeElement.matches('{opener}')"));
    assert_eq!(value(&window, "scrollY"), before);
    assert_eq!(window.call("progress", json!({}))["seen"], seen, "it uses up no check question");

    window.keys(ENTER);
    window.click("Open this lesson in the course");
    window.until("!document.querySelector('dialog') && document.querySelector('.lesson')");
    window.click("Back");
    window.until("Math.abs(document.querySelector('.reviewed article:nth-child(4)').getBoundingClientRect().top) < 200");
}

#[test]
fn a_lesson_opens_in_practice_and_a_deep_question_says_so() {
    let user = Candidate::default();
    let window = Window::open(&user);
    let pick = json!({ "kind": "filtered", "filter": { "level": "deep" } });
    let attempt = window.call("start_practice", json!({ "pick": pick, "length": 2, "timed": false }));
    let choose = window.call("sitting", json!({ "attempt": attempt }))["questions"][0]["choose"].as_u64();
    window.go(&format!("#/room/{attempt}"));
    window.expect("Question 1 of 2");
    window.keys(&format!("{}{ENTER}", &"abcde"[..choose.unwrap() as usize]));
    window.expect("Deep question");
    window.click("Lesson:");
    window.expect("Usual trap");
    window.keys("n");
    window.click("Close");
    window.until("!document.querySelector('dialog')");
    title_is(&window, "Question 1 of 2");
    window.keys(ENTER);
    title_is(&window, "Question 2 of 2");
}

#[test]
fn every_walkthrough_is_stepped_to_its_end_in_every_view() {
    let user = Candidate::default();
    let window = small_window(&user);
    let entries = window.call("walkthroughs", json!({}));
    assert!(entries.as_array().unwrap().len() >= 14);
    let sight = format!(
        "{LAYOUT}
        const side = (each) => [each.querySelector('.tag').textContent, each.querySelector('.message-label > :last-child')?.textContent, each.querySelectorAll('mark').length];
        return {{ faults: faults(document.body), sides: [...document.querySelectorAll('.exchange')].map(side) }}"
    );
    for entry in entries.as_array().unwrap() {
        let sides = window.call("walkthrough", json!({ "id": entry["id"] }))["sides"].take();
        let expected = |side: usize| -> Vec<Value> {
            let origin = if sides[side]["recorded"] == true { "Recorded" } else { "Written" };
            let marked = |step: &Value| {
                step["wire"].as_array().unwrap().iter().filter(|line| line["marked"] == true).count()
            };
            let steps = sides[side]["steps"].as_array().unwrap();
            steps.iter().map(|step| json!([origin, step["label"], marked(step)])).collect()
        };
        for (view, columns) in [(OLD, vec![0]), (NEW, vec![1]), ("both", vec![0, 1])] {
            let address = format!("#/walkthrough/{}?view={view}", entry["id"].as_str().unwrap());
            window.go(&address);
            let steps = value(&window, "document.querySelectorAll('.step-list li').length");
            let mut seen = vec![Vec::new(); columns.len()];
            for step in 1..=steps.as_u64().unwrap() {
                window.expect(&format!("Step {step} of {steps}"));
                let now = window.script(&sight, json!(null));
                assert_eq!(now["faults"], json!([]), "{address}, step {step}");
                for (column, side) in seen.iter_mut().zip(now["sides"].as_array().unwrap()) {
                    column.extend(side[1].is_string().then(|| side.clone()));
                }
                window.keys(RIGHT);
            }
            window.expect("That is the whole exchange");
            assert_eq!(seen, columns.into_iter().map(expected).collect::<Vec<_>>(), "{address}");
        }
    }
}

#[test]
fn flipping_a_walkthrough_keeps_the_step_that_does_the_same_job() {
    let user = Candidate::default();
    let window = Window::open(&user);
    window.go("#/change/initialize-handshake");
    window.click("Walkthrough: First contact");
    window.click_in(".step-list button", "5notifications/initialized");
    window.expect("There is no such step under 2026-07-28");
    window.click("Next");
    window.click_in(".views label", NEW);
    window.expect("Step 5 of 6");
    window.until("document.querySelector('.stage').textContent.includes('Client to Server: resources/list')");
    window.keys(LEFT);
    window.expect("Step 4 of 6");
}

#[test]
fn the_search_finds_lessons_by_their_usual_names_and_ones_own_notes_but_not_in_an_exam() {
    let user = Candidate::default();
    let window = Window::open(&user);
    let search = |words: &str| {
        window.chord(&format!("{CTRL}k"));
        window.until("document.activeElement.matches('.finder input')");
        window.keys(words);
    };
    search(&format!("CIMD{ENTER}"));
    title_is(&window, "Client registration: CIMD and DCR");

    window.click("Search");
    window.until("document.activeElement.matches('.finder input')");
    window.keys("rug pull");
    window.click_in(".hit", "Rug pulls");
    title_is(&window, "Rug pulls");

    search(&format!("CIMD{DOWN}"));
    window.until("document.querySelector('.hit[aria-selected=true]').textContent.startsWith('Client ID Metadata Document')");
    window.keys("zz");
    window.expect("Nothing has these words in MCP 2026-07-28 (your exam)");
    window.keys(ESCAPE);
    window.until("!document.querySelector('dialog')");
    title_is(&window, "Rug pulls");

    let question = window.call("lesson_checks", json!({ "topic": "rug-pulls" }))[0]["question"].take();
    let annotations = json!({ "bookmarked": false, "reported": false, "note": "like a chameleon" });
    window.call("annotate", json!({ "question": question, "annotations": annotations }));
    search(&format!("chameleons{ENTER}"));
    window.expect("Your note: like a chameleon");

    search("token");
    window.expect("Glossary");
    user.json(&["exam", "start"]);
    window.expect("Question 1 of 60");
    window.chord(&format!("{CTRL}k"));
    window.keys("n");
    window.expect("Question 2 of 60");
    assert_eq!(value(&window, "document.querySelectorAll('dialog, .search-button').length"), 0);
}

#[test]
fn flashcards_come_by_the_day_and_by_the_deck_and_a_known_deck_can_be_gone_through_again() {
    let user = Candidate::default();
    let window = Window::open(&user);
    window.go("#/flashcards");
    window.expect("No cards are waiting today");
    window.call(
        "set_milestone",
        json!({ "milestone": { "kind": "read", "topic": "llms-and-context" }, "on": true }),
    );
    let a_day_earlier = "UPDATE milestone SET at = at - 86400000";
    rusqlite::Connection::open(user.path("data/mcpa.db")).unwrap().execute(a_day_earlier, []).unwrap();
    let daily = window.call("decks", json!({}))["daily"].as_u64().unwrap();

    change(&window, json!({ "revision": OLD }));
    window.go("#/flashcards/daily?plan=1&most=2");
    window.expect("Under MCP 2026-07-28 (your exam)");
    for (card, rating) in [(1, "3"), (2, "1")] {
        window.expect(&format!("Card {card} of 2"));
        window.keys(&format!("{ENTER}{rating}"));
    }
    window.expect("You knew 1 of 2");
    window.expect(&format!("Next: {}", window.call("plan", json!({}))["next"]["title"].as_str().unwrap()));

    change(&window, json!({ "revision": NEW }));
    window.go("#/flashcards");
    window.expect(&format!("{} cards for today", daily - 2));
    let deck = window.call("decks", json!({}))["decks"][0].take();
    for card in window
        .call("flashcards", json!({ "pick": { "kind": "domain", "id": deck["id"] } }))
        .as_array()
        .unwrap()
    {
        window.call("rate_flashcard", json!({ "id": card["id"], "revision": NEW, "recall": "known" }));
    }
    window.go("#/flashcards");
    window.click(&format!("Go through all {} again", deck["total"]));
    window.expect(&format!("Card 1 of {}", deck["total"]));
}

#[test]
fn ticks_on_the_checklist_and_in_compare_are_kept() {
    let user = Candidate::default();
    let window = Window::open(&user);
    window.go("#/checklist");
    window.click("Say what MCP is");
    window.expect("1 of 22 ticked");
    window.go("#/compare");
    window.click("I know these");
    window.expect("Go on with my plan");
    assert_eq!(window.call("compare", json!({ "query": {} }))["learnt"], true);
    window.go("#/checklist");
    window.until("document.querySelectorAll('main input:checked').length === 1");
}
