/** The questions of a result. They are fetched a few at a time, as the reader nears them. */
import { call } from "../api.js";
import { fill, h } from "../dom.js";
import { duration } from "../format.js";
import { address } from "../places.js";
import { remember } from "../router.js";
import { field, segmented, select, tag } from "./controls.js";
import { explained } from "./explained.js";
import { icon } from "./icons.js";
import { questionTools } from "./question-tools.js";

const BATCH = 3;

/** @param {string[]} key @param {E.Regrade} regrade */
function regradeNote(key, { key: standing, conflict }) {
  const [before, now] = [key.join(", "), standing.join(", ")];
  if (before === now) return `Not regraded. ${conflict}`;
  const regraded = `Regraded: the correct answer was ${before} when you answered, and is now ${now}.`;
  return conflict ? `${regraded} Not regraded again. ${conflict}` : regraded;
}

/** @param {E.Answered} answered */
const isRight = (answered) => (answered.regrade ?? answered).right;

/** @type {Record<string, [string, (answered: E.Answered) => boolean]>} */
const FILTERS = {
  missed: ["Missed", (answered) => !isRight(answered)],
  flagged: ["Flagged", ({ flagged }) => flagged],
  all: ["All", () => true],
};

/** @param {E.Answered} answered @param {E.QuestionView} view @param {boolean} isTimed */
function article(answered, view, isTimed) {
  const { number, key, selected, flagged, sure, spentMs, regrade } = answered;
  const verdict = isRight(answered)
    ? tag([icon("right"), "Right"], "good")
    : tag([icon("wrong"), selected.length ? "Wrong" : "Blank"], "bad");
  return h(
    "article",
    "card stack tight",
    h(
      "div",
      "row spread",
      h(
        "div",
        "row",
        h("h3", "", `Question ${number}`),
        verdict,
        flagged && tag([icon("flag"), "Flagged"]),
        sure !== null && tag(sure ? "Sure" : "Not sure"),
      ),
      h(
        "span",
        "muted small",
        [view.domain?.title, isTimed && duration(spentMs)].filter(Boolean).join(" · "),
      ),
    ),
    regrade && h("p", "notice", regradeNote(key, regrade)),
    explained(view),
    questionTools(view),
  );
}

/** @param {E.ResultView} result @param {import("../router.js").Route} route */
export function reviewedQuestions({ attempt, questions, domains, attended }, { query, left }) {
  const asked = Object.keys(FILTERS).find((name) => name === query.get("show"));
  const choice = {
    show: asked ?? (questions.every(isRight) ? "all" : "missed"),
    domain: query.get("domain") ?? "",
  };
  const list = h("div", "stack");
  /** The question last used, which a redraw or Back returns to. */
  let place = Number(query.get("at"));
  const end = h("div", "list-end");
  /** @type {E.Answered[]} */
  let waiting = [];
  const watcher = new IntersectionObserver(
    async (entries) => {
      if (!(place || entries.some((entry) => entry.isIntersecting)) || waiting.length === 0) return;
      watcher.disconnect();
      const source = waiting;
      const batch = source.splice(
        0,
        BATCH +
          Math.max(
            0,
            source.findIndex(({ number }) => number === place),
          ),
      );
      const views = await call("review", { attempt, numbers: batch.map(({ number }) => number) });
      if (source !== waiting) return;
      for (const [at, answered] of batch.entries()) {
        const element = list.appendChild(article(answered, views[at], attended));
        element.addEventListener("click", () =>
          remember(address("result", attempt, { ...choice, at: String(answered.number) })),
        );
        if (answered.number === place) element.scrollIntoView();
      }
      place = 0;
      watcher.observe(end);
    },
    { rootMargin: "1200px" },
  );
  left.addEventListener("abort", () => watcher.disconnect());
  // A redraw that is caused further up the screen must not jump down to that question.
  document.addEventListener(
    "click",
    ({ target }) => {
      if (target instanceof Element && target.closest("main") && !list.contains(target))
        remember(address("result", attempt, choice));
    },
    { capture: true, signal: left },
  );

  const show = () => {
    waiting = questions
      .filter(FILTERS[choice.show][1])
      .filter(({ domain }) => !choice.domain || domain === choice.domain);
    fill(
      list,
      waiting.length === 0 &&
        h(
          "p",
          "muted",
          `No question is ${choice.show}${choice.domain ? " in this domain" : ""}. Choose All to see the others.`,
        ),
    );
    watcher.disconnect();
    watcher.observe(end);
  };
  const change = (/** @type {Partial<typeof choice>} */ changes) => {
    remember(address("result", attempt, Object.assign(choice, changes)));
    show();
  };
  show();
  return h(
    "section",
    "stack reviewed",
    h("h2", "", "Questions"),
    h(
      "div",
      "fields",
      segmented(
        "Show",
        Object.entries(FILTERS).map(([name, [label, test]]) => [
          name,
          `${label} (${questions.filter(test).length})`,
        ]),
        choice.show,
        (name) => change({ show: name }),
      ),
      domains.length > 1 &&
        field(
          "Domain",
          select(
            [
              ["", "All domains"],
              ...domains.map(({ id, title }) => /** @type {[string, string]} */ ([id, title])),
            ],
            choice.domain,
            (domain) => change({ domain }),
          ),
        ),
    ),
    list,
    end,
  );
}
