/** Entering the answers of a printed exam. */
import { call } from "../api.js";
import { answerGrid } from "../components/answer-grid.js";
import { button, empty, link, segmented } from "../components/controls.js";
import { dialog } from "../components/dialog.js";
import { tabs } from "../components/frame.js";
import { fill, h, setText } from "../dom.js";
import { count, duration, moment } from "../format.js";
import { address } from "../places.js";
import { go } from "../router.js";

/** What has been typed, by the exam's code, so that leaving the screen loses nothing. @type {Map<string, string[]>} */
const drafts = new Map();

/** @param {E.Paper} paper */
async function forget({ code }) {
  const body = h(
    "p",
    "",
    "It leaves no result, and cannot be scored later. Its questions still count as seen.",
  );
  const run = () => call("forget_paper", { code });
  if (await dialog(`Discard printed exam ${code}?`, body, { label: "Discard", run, isDanger: true }))
    await go("#/home");
}

/** @param {E.Paper} paper @param {string[]} answers @param {boolean} timed */
async function score({ code, questions }, answers, timed) {
  const open = questions.flatMap(({ choose }, at) => (answers[at].length < choose ? [at + 1] : []));
  const warning = h("p", "", `Blank or incomplete, and so counted as wrong: ${open.join(", ")}.`);
  const action = { label: "Score it", cancel: "Keep typing" };
  if (open.length > 0 && !(await dialog(`${count(open.length, "answer")} missing`, warning, action))) return;
  /** @type {E.Step[]} */
  const steps = answers.map((letters, at) => ({ kind: "select", number: at + 1, letters: [...letters] }));
  await go(address("result", await call("enter_paper", { code, answers: steps, timed })));
  drafts.delete(code);
}

/** @param {E.Paper} paper */
function form(paper) {
  const { code, questions, limitMs, isMock } = paper;
  const answers = drafts.get(code) ?? questions.map(() => "");
  drafts.set(code, answers);
  /** @type {boolean | null} */
  let timed = isMock ? null : false;
  const problem = h("div", { class: "messages in-view", role: "alert" });
  const tally = h("p", "muted");
  const changed = (message = "") => {
    fill(problem, message && h("p", "notice bad", message));
    setText(tally, `${answers.filter(Boolean).length} of ${questions.length} entered`);
  };
  const finish = () => {
    if (timed !== null) return score(paper, answers, timed);
    changed("Say whether you kept to the time.");
    toEnd();
  };
  const submit = button("Score my exam", finish, "primary");
  const timing =
    isMock &&
    segmented(
      `Did you keep to the ${duration(limitMs ?? 0)}, with no help?`,
      [
        [true, "Yes"],
        [false, "No"],
      ],
      /** @type {boolean | null} */ (null),
      (kept) => {
        timed = kept;
        changed();
      },
    );
  const choices = timing ? [...timing.querySelectorAll("input")] : [];
  for (const choice of choices)
    choice.addEventListener("keydown", (event) => {
      const meant = event.key === "Enter" ? submit : choices["yn".indexOf(event.key.toLowerCase())];
      if (!meant) return;
      // Or the same Enter would press a button of the dialog that it opens.
      event.preventDefault();
      meant.focus();
      meant.click();
    });
  const toEnd = () => (choices.find(({ checked }) => checked) ?? choices[0] ?? submit).focus();
  const grid = answerGrid(questions, answers, changed, toEnd);
  changed();
  const element = h(
    "div",
    "card stack",
    h(
      "p",
      "",
      "Type your letters one after another. Type ",
      h("kbd", "", "-"),
      " for a blank, or for a missing second letter.",
    ),
    grid.element,
    timing &&
      h(
        "div",
        "",
        timing,
        h("p", "hint", "Press Y or N, then Enter. If you did, it counts towards your chance of passing."),
      ),
    h("div", "row spread action-bar", tally, submit),
    problem,
  );
  return { element, start: grid.start };
}

/** @param {import("../router.js").Route} route @returns {Promise<import("../router.js").Screen>} */
export async function screen({ id }) {
  const title = "Enter my answers";
  const papers = await call("papers", {});
  const paper = papers.find(({ code }) => code === id) ?? papers[0];
  if (!paper)
    return {
      title,
      body: empty(
        "No printed exam is waiting",
        "Print an exam, take it on paper, and type your answers here to get its result.",
        link("Set up an exam", "#/exam", "button primary"),
      ),
    };
  const { element, start } = form(paper);
  return {
    title,
    lead: `${paper.title} · code ${paper.code} · printed ${moment(paper.printedAt)}`,
    back: "#/exam",
    actions: button("Discard this exam…", () => forget(paper), "quiet"),
    body: [
      papers.length > 1 &&
        tabs(
          papers.map(({ code }) => [`Code ${code}`, address("paper", code)]),
          address("paper", paper.code),
        ),
      element,
    ],
    shown: start,
  };
}
