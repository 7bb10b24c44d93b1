use mcpa_tests::*;
use serde_json::json;

struct Auditor<'a> {
    window: &'a Window,
    findings: Vec<String>,
}

impl<'a> Auditor<'a> {
    fn new(window: &'a Window) -> Self {
        let axe = std::fs::read_to_string(root().join("node_modules/axe-core/axe.min.js"))
            .expect("run npm ci first");
        window.script(&axe, json!(null));
        Self { window, findings: Vec::new() }
    }

    /// Runs axe in light and in dark, with its WCAG 2.2 rule for target size switched on.
    fn audit(&mut self, screen: &str) {
        let script = "const found = [];
            for (const theme of ['light', 'dark']) {
                document.documentElement.dataset.theme = theme;
                const { violations } = await axe.run({ resultTypes: ['violations'], rules: { 'target-size': { enabled: true } } });
                found.push(...violations.map(({ id, nodes }) => `${args} (${theme}): ${id} at ${nodes[0].html.slice(0, 120)} ${nodes[0].failureSummary}`));
            }
            return found";
        self.findings.extend(
            self.window.script(script, json!(screen)).as_array().unwrap().iter().map(ToString::to_string),
        );
    }

    fn visit(&mut self, addresses: &str) {
        for address in addresses.split(' ') {
            self.window.go(address);
            self.audit(address);
        }
    }

    fn after(&mut self, act: impl FnOnce(&Window), sight: &str) {
        act(self.window);
        self.window.expect(sight);
        self.audit(sight);
    }
}

const SCREENS: &str = "#/home #/exam?kind=custom #/check-in #/practice #/questions #/compare #/change/initialize-handshake #/guide #/lesson/tool-call-flow #/lesson/trust-boundaries #/lesson/calling-tools #/walkthroughs #/walkthrough/calling-a-tool?at=6 #/walkthrough/first-contact?view=both&at=4 #/page/methods #/page/exam-day #/flashcards #/checklist #/progress #/history #/banks #/settings";

#[test]
fn axe_finds_nothing_on_any_screen_in_light_or_dark() {
    let user = Candidate::default();
    let window = Window::open(&user);
    let mut auditor = Auditor::new(&window);
    auditor.visit(SCREENS);
    user.sit(&["--bank", "mcpa-diagnostic"], OLD, |at| at % 5 == 0);
    user.sit(&[], NEW, |at| at % 5 == 0);
    user.json(&["bank", "import", &input("markup.json")]);
    auditor.visit("#/home #/progress #/history #/questions #/banks #/result/2 #/result/99");
    auditor.after(
        |window| {
            window.go("#/result/1");
            window.until("(scrollTo(0, 1e6), document.querySelector('.diagnosis'))");
        },
        "Your answer is right under",
    );
    auditor.after(|window| window.click("Edit this question"), "Save changes");
    auditor.after(
        |window| {
            window.click("Cancel");
            window.go("#/change/resource-not-found");
            window.click_in("a[href^='#/question/']", "")
        },
        "Bookmark",
    );
    auditor.after(
        |window| {
            window.go("#/flashcards/mcp-fundamentals");
            window.click("Turn over")
        },
        "Knew it",
    );
    auditor.after(|window| window.click("Lesson:"), "Usual trap");
    auditor.after(|window| window.click_in(".term", ""), "Usual trap");
    auditor.after(
        |window| {
            window.click("Close");
            window.click("Search");
            window.expect("Finds lessons");
            window.keys("token")
        },
        "Enter opens",
    );
    window.keys(ESCAPE);
    for (file, sight) in [
        ("bad-keys.csv", "will be skipped"),
        ("ambiguous-keys.csv", "How are the correct answers written"),
        ("cut-off.json", "Nothing was imported"),
    ] {
        auditor.after(|window| window.go(&format!("#/import?path={}", input(file))), sight);
    }
    auditor.after(
        |window| window.go(&format!("#/import?path={}", user.file("odd.csv", "x,y,z,w\nq,a,b,A\n"))),
        "What do the columns hold",
    );

    auditor.after(
        |window| {
            window.go("#/practice");
            window.click("Start practice")
        },
        "Question 1 of 10",
    );
    auditor.after(|window| window.keys(&format!("abc{ENTER}")), "Lesson:");
    auditor.after(
        |window| {
            window.go("#/exam");
            window.click("Start exam");
            window.expect("of 60");
            window.keys("af");
            window.chord(&format!("{SHIFT}C"));
            window.keys(&format!("s{ESCAPE}"))
        },
        "Esc to leave",
    );
    auditor.after(|window| window.click("Shortcuts"), "This list");
    auditor.after(
        |window| {
            window.click("Close");
            window.keys("z")
        },
        "The question is hidden",
    );
    auditor.after(|window| window.keys("zr"), "Unanswered (59)");
    auditor.after(|window| window.keys("x"), "Keep working");
    assert!(auditor.findings.is_empty(), "{:#?}", auditor.findings);

    window.script("document.querySelector('dialog').append(document.createElement('input'))", json!(null));
    auditor.audit("an unlabelled field");
    assert!(!auditor.findings.is_empty(), "the audit can fail");
}

#[test]
fn axe_finds_nothing_in_the_plan_the_map_or_a_printed_exam() {
    let user = Candidate::default();
    user.json(&["paper", "-o", "paper.pdf"]);
    let window = Window::open(&user);
    let mut auditor = Auditor::new(&window);
    let mistype = |window: &Window| {
        window.click_in("[aria-label='Pick a date']", "");
        window.fill("Exam date", &format!("soon{ENTER}"))
    };
    auditor.after(mistype, "year-month-day");
    user.sit(&[], NEW, |at| at % 4 == 0);
    user.json(&["settings", &format!("examDate={}", in_days(10))]);
    window.go("#/home");
    auditor.after(|window| window.click("No time for"), "Find more time");
    auditor.after(|window| window.click_in(".day.is-test", ""), "this may change");
    window.click("Close");
    auditor.after(|window| window.click("Enter my answers"), "0 of 60 entered");
    auditor.after(|window| window.keys("z"), "has no option Z");
    window.go("#/progress");
    auditor.after(|window| window.click("Authorization with OAuth"), "Your topics");
    auditor.after(|window| window.click_in(".revision label", OLD), "You are looking at");
    auditor.visit("#/practice?status=bookmarked #/questions?level=deep #/exam?level=all #/practice");
    auditor.after(|window| window.click("Start practice"), "This question asks about");
    assert!(auditor.findings.is_empty(), "{:#?}", auditor.findings);
}

#[test]
fn a_whole_exam_by_keyboard_alone_at_double_text_size_in_a_small_window() {
    let user = Candidate::default();
    user.json(&["settings", "textPercent=200"]);
    user.sit(&["--bank", "mcpa-diagnostic"], NEW, |at| at % 3 == 0);
    user.json(&["paper", "-o", "paper.pdf"]);
    let window = Window::open(&user);
    window.resize(900, 600);
    let fits = "document.documentElement.scrollWidth <= innerWidth";
    for address in ["#/paper", "#/result/1"].into_iter().chain(SCREENS.split(' ').rev()) {
        window.go(address);
        assert_eq!(window.script(&format!("return {fits}"), json!(null)), true, "{address} scrolls sideways");
    }
    window.tab_to("Exam");
    window.tab_to("Start exam");
    window.expect("Question 1 of 60");
    for key in user.keys(NEW) {
        window.keys(&key.to_lowercase());
        window.until(&format!("{fits} && [...document.querySelectorAll('.is-chosen, .clock')].filter((each) => each.getBoundingClientRect().bottom > 0 && each.getBoundingClientRect().top < innerHeight).length > 1"));
        window.keys("n");
    }
    window.tab_to("Finish Exam");
    window.expect("Every question is answered");
    window.tab_to("Finish Exam");
    window.expect("Pass 60 of 60");
    window.until(fits);
}
