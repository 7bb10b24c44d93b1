/** The side bar and page header around every screen but the exam room. */
import { h } from "../dom.js";
import { capital } from "../format.js";
import { address } from "../places.js";
import { button } from "./controls.js";
import { icon } from "./icons.js";
import { revisionControl, revisionNotice } from "./revision.js";
import { searchButton } from "./search-button.js";

const SECTIONS = /** @type {const} */ ([
  "home",
  "exam",
  "practice",
  "compare",
  "guide",
  "progress",
  "banks",
  "settings",
]);
const LABELS = new Map([
  ["guide", "Learn"],
  ["banks", "Question banks"],
]);

/**
 * @param {import("../router.js").Screen} screen
 * @param {string} current
 * @param {{go: (to: string) => unknown, goBack: (otherwise: string) => unknown, refresh: () => unknown}} router
 */
export function frame({ title, lead, actions, back, body }, current, { go, goBack, refresh }) {
  const entry = (/** @type {typeof SECTIONS[number]} */ name) =>
    h(
      "a",
      { href: address(name), "aria-current": name === current ? "page" : null },
      icon(name),
      LABELS.get(name) ?? capital(name),
    );
  return h(
    "div",
    "frame",
    h(
      "header",
      "side",
      h("div", "brand", h("img", { src: "icon.svg", alt: "" }), "MCPA Simulator"),
      searchButton(go),
      h("nav", { "aria-label": "Main" }, SECTIONS.map(entry)),
      revisionControl(refresh),
    ),
    h(
      "main",
      "stack",
      revisionNotice(refresh),
      h(
        "div",
        "page-head",
        h(
          "div",
          "",
          back && button([icon("back"), "Back"], () => goBack(back), "plain back"),
          h("h1", { tabindex: -1 }, title),
          lead && h("p", "muted", lead),
        ),
        actions && h("div", "row", actions),
      ),
      body,
    ),
  );
}

/** The screens of one section. @param {[string, string][]} entries Labels and addresses. @param {string} current */
export const tabs = (entries, current) =>
  h(
    "nav",
    { class: "tabs", "aria-label": "Section" },
    entries.map(([label, href]) => h("a", { href, "aria-current": href === current ? "page" : null }, label)),
  );

/** @param {string} current */
export const practiceTabs = (current) =>
  tabs(
    [
      ["Start a set", "#/practice"],
      ["Browse questions", "#/questions"],
    ],
    current,
  );

/** @param {string} current */
export const guideTabs = (current) =>
  tabs(
    [
      ["Course", "#/guide"],
      ["Walkthroughs", "#/walkthroughs"],
      ["Flashcards", "#/flashcards"],
      ["Checklist", "#/checklist"],
    ],
    current,
  );

/** @param {string} current */
export const progressTabs = (current) =>
  tabs(
    [
      ["Overview", "#/progress"],
      ["History", "#/history"],
    ],
    current,
  );
