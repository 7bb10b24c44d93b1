//! The real window, driven as a person would: by visible text, clicks and keys.

use crate::{Candidate, Desktop, binary, eventually, tool};

use serde_json::{Value, json};
use std::{os::unix::fs::PermissionsExt, path::Path};

pub const TAB: &str = "\u{e004}";
pub const ENTER: &str = "\u{e007}";
pub const SHIFT: &str = "\u{e008}";
pub const RIGHT: &str = "\u{e014}";
pub const ESCAPE: &str = "\u{e00c}";

pub struct Window {
    pub desktop: Desktop,
    agent: ureq::Agent,
    session: String,
    launcher: String,
    pid_file: String,
}

impl Window {
    pub fn open(candidate: &Candidate) -> Self {
        Self::open_on(Desktop::new(candidate.home.path(), &[]), candidate, "")
    }

    /// `wrapper` is a command that the program is run under.
    pub fn open_on(desktop: Desktop, candidate: &Candidate, wrapper: &str) -> Self {
        let pid_file = candidate.path("pid");
        let script = format!(
            "#!/bin/sh\necho $$ > '{pid_file}'\nexec {wrapper} '{}' --data-dir '{}'\n",
            binary("mcpa-sim").display(),
            candidate.path("data")
        );
        let launcher = candidate.file("launch", script);
        std::fs::set_permissions(&launcher, std::fs::Permissions::from_mode(0o755)).unwrap();
        let agent = ureq::Agent::config_builder()
            .proxy(None)
            .http_status_as_error(false)
            .timeout_global(Some(std::time::Duration::from_secs(120)))
            .build()
            .into();
        let mut window = Self { desktop, agent, session: String::new(), launcher, pid_file };
        window.launch();
        window
    }

    pub fn launch(&mut self) {
        self.session.clear();
        let capabilities = json!({ "timeouts": { "script": 100_000 }, "webkitgtk:browserOptions": { "binary": "/bin/sh", "args": [self.launcher] } });
        let reply = eventually(|| {
            self.send("/session", json!({ "capabilities": { "alwaysMatch": capabilities } })).ok()
        })
        .expect("the window did not open");
        self.session = format!("/session/{}", reply["sessionId"].as_str().unwrap());
        self.settle();
    }

    pub fn pid(&self) -> String {
        std::fs::read_to_string(&self.pid_file).unwrap().trim().to_owned()
    }

    pub fn kill(&self) {
        tool("kill", &["-9", &self.pid()]);
        eventually(|| self.desktop.find("MCPA Simulator").is_none().then_some(())).unwrap();
        let _ = self.agent.delete(self.url("")).call();
    }

    fn url(&self, path: &str) -> String {
        format!("http://127.0.0.1:{}{}{path}", self.desktop.port, self.session)
    }

    fn send(&self, path: &str, body: Value) -> Result<Value, Value> {
        let response = self.agent.post(self.url(path)).send_json(body);
        let mut response = response.map_err(|cause| json!(cause.to_string()))?;
        let value = response.body_mut().read_json::<Value>().unwrap()["value"].take();
        if response.status().is_success() { Ok(value) } else { Err(value) }
    }

    fn try_script(&self, body: &str, arguments: Value) -> Result<Value, Value> {
        let script = format!(
            "const [args, reply] = arguments; (async () => {{ {body} }})().then((value) => reply({{ value }}), (error) => reply({{ thrown: String(error?.message ?? error) }}))"
        );
        let mut reply = self.send("/execute/async", json!({ "script": script, "args": [arguments] }))?;
        if reply["thrown"].is_null() { Ok(reply["value"].take()) } else { Err(reply) }
    }

    /// Runs the body of an async function, which gets `args`.
    pub fn script(&self, body: &str, arguments: Value) -> Value {
        self.try_script(body, arguments).unwrap_or_else(|error| panic!("{error}"))
    }

    /// An engine call, as the page makes it.
    pub fn call(&self, name: &str, arguments: Value) -> Value {
        self.script("return (await import('/api.js')).call(...args)", json!([name, arguments]))
    }

    pub fn go(&self, address: &str) {
        self.script("await (await import('/router.js')).go(args)", json!(address));
    }

    pub fn text(&self) -> String {
        self.script("return document.body.innerText", Value::Null)
            .as_str()
            .unwrap()
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    }

    #[track_caller]
    pub fn until(&self, condition: &str) {
        let met = eventually(|| {
            self.try_script(&format!("return Boolean({condition})"), Value::Null)
                .ok()
                .filter(|met| met == true)
        });
        assert!(met.is_some(), "never true: {condition}\n{}", self.text());
    }

    fn settle(&self) {
        self.until("document.querySelector('#app:not([aria-busy]) h1')");
    }

    #[track_caller]
    pub fn expect(&self, text: &str) {
        assert!(
            eventually(|| (self
                .script(r"return document.body.innerText.replace(/\s+/g, ' ').includes(args)", json!(text))
                == true)
                .then_some(()))
            .is_some(),
            "never saw \"{text}\" in: {}",
            self.text()
        );
    }

    /// The first control, in the open dialog or else on the page, whose text starts so.
    #[track_caller]
    fn control(&self, selector: &str, text: &str) -> String {
        let find = "const scope = document.querySelector('dialog[open]') ?? document.querySelector('body:has(#app:not([aria-busy]))');
            const all = [...scope.querySelectorAll(args[0])].filter((each) => !each.disabled && each.textContent.trim().startsWith(args[1]));
            const found = all.find((each) => !each.closest('.side')) ?? all[0];
            found.scrollIntoView({ block: 'center' });
            await new Promise(requestAnimationFrame);
            const label = found.textContent;
            window.reached = new Promise((resolve) => document.addEventListener('click', ({ target }) => resolve(target.closest(args[0])?.textContent === label), { capture: true, once: true }));
            return found";
        let found = eventually(|| self.try_script(find, json!([selector, text])).ok());
        let Some(found) = found else { panic!("no {selector} \"{text}\" in: {}", self.text()) };
        format!("/element/{}", found.as_object().unwrap().values().next().unwrap().as_str().unwrap())
    }

    #[track_caller]
    pub fn click_in(&self, selector: &str, text: &str) {
        let mut error = Value::Null;
        let reached = "return Promise.race([window.reached, new Promise((resolve) => setTimeout(resolve, 3000, false))])";
        // The control may be redrawn or move between finding and clicking it, and WebDriver does not report a miss.
        let clicked = eventually(|| {
            self.send(&format!("{}/click", self.control(selector, text)), json!({}))
                .map_err(|cause| error = cause)
                .ok()?;
            (self.try_script(reached, Value::Null) != Ok(json!(false))).then_some(())
        });
        assert!(clicked.is_some(), "cannot click \"{text}\": {error}");
    }

    #[track_caller]
    pub fn click(&self, text: &str) {
        self.click_in("button, a, label, summary", text);
    }

    /// Holds the mouse button down on a control while `meanwhile` runs.
    pub fn click_slowly(&self, text: &str, meanwhile: impl FnOnce()) {
        let id = self.control("button, a", text).replace("/element/", "");
        let mouse = |actions: Value| {
            self.send(
                "/actions",
                json!({ "actions": [{ "type": "pointer", "id": "mouse", "actions": actions }] }),
            )
            .unwrap()
        };
        let origin = json!({ "element-6066-11e4-a52e-4f735466cecf": id });
        mouse(
            json!([{ "type": "pointerMove", "origin": origin, "x": 0, "y": 0 }, { "type": "pointerDown", "button": 0 }]),
        );
        meanwhile();
        mouse(json!([{ "type": "pointerUp", "button": 0 }]));
    }

    /// Replaces the text of the field with this label.
    #[track_caller]
    pub fn fill(&self, label: &str, text: &str) {
        self.control("label", label);
        self.script("[...document.querySelectorAll('label')].find((each) => each.textContent.startsWith(args)).control.select()", json!(label));
        self.keys(text);
    }

    pub fn keys(&self, keys: &str) {
        self.act(keys.chars().flat_map(|key| [("keyDown", key), ("keyUp", key)]));
    }

    /// Holds the keys down together.
    pub fn chord(&self, keys: &str) {
        self.act(
            keys.chars().map(|key| ("keyDown", key)).chain(keys.chars().rev().map(|key| ("keyUp", key))),
        );
    }

    fn act(&self, strokes: impl Iterator<Item = (&'static str, char)>) {
        let actions: Vec<Value> = strokes.map(|(kind, key)| json!({ "type": kind, "value": key })).collect();
        self.send(
            "/actions",
            json!({ "actions": [{ "type": "key", "id": "keyboard", "actions": actions }] }),
        )
        .unwrap();
    }

    /// Tabs to the control whose text starts so, and presses Enter.
    #[track_caller]
    pub fn tab_to(&self, text: &str) {
        self.control("button, a", text);
        let is_there = || {
            self.script("return document.activeElement.matches('button, a') && document.activeElement.textContent.trim().startsWith(args)", json!(text)) == true
        };
        assert!(
            (0..200).any(|_| is_there() || {
                self.keys(TAB);
                false
            }),
            "Tab never reaches \"{text}\""
        );
        self.keys(ENTER);
    }

    pub fn resize(&self, width: u32, height: u32) {
        let id = eventually(|| self.desktop.find("MCPA Simulator")).unwrap();
        self.desktop.xdotool(&[
            "windowsize",
            &id,
            &width.to_string(),
            &height.to_string(),
            "windowfocus",
            &id,
        ]);
        self.until(&format!("innerWidth === {width} && innerHeight === {height}"));
    }

    pub fn screenshot(&self, path: &Path) {
        // From the display, because WebDriver sometimes stalls on a reply as large as a picture.
        let id = self.desktop.find("MCPA Simulator").unwrap();
        assert!(
            self.desktop
                .command("import")
                .args(["-window", &id, "-strip"])
                .arg(path)
                .status()
                .unwrap()
                .success()
        );
    }
}
