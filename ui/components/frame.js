/** The side bar and page header around every screen but the exam room. */
import { fill, h } from "../dom.js";
import { capital } from "../format.js";
import { address } from "../places.js";
import { button, link } from "./controls.js";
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

/** @param {(to: string) => unknown} go */
const emptyFrame = (go) =>
  h(
    "div",
    "frame",
    h(
      "header",
      "side",
      h("div", "brand", h("img", { src: "icon.svg", alt: "" }), "MCPA Simulator"),
      searchButton(go),
      h(
        "nav",
        { "aria-label": "Main" },
        SECTIONS.map((name) => link([icon(name), LABELS.get(name) ?? capital(name)], address(name))),
      ),
      h("div", "revision"),
    ),
    h("main"),
  );

/**
 * A side bar that is on screen stays, so that it is not laid out again.
 * @param {Element} root
 * @param {import("../router.js").Screen} screen
 * @param {string} current
 * @param {{go: (to: string) => unknown, goBack: (otherwise: string) => unknown, refresh: () => unknown}} router
 */
export function showFramed(root, screen, current, { go, goBack, refresh }) {
  const { title, lead, actions, back, body, revision } = screen;
  if (!root.querySelector(".frame")) fill(root, emptyFrame(go));
  for (const entry of root.querySelectorAll(".side nav a")) {
    if (entry.getAttribute("href") === address(current)) entry.setAttribute("aria-current", "page");
    else entry.removeAttribute("aria-current");
  }
  root.querySelector(".side .revision")?.replaceWith(revisionControl(refresh));
  const head = h(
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
  );
  root.querySelector("main")?.replaceWith(h("main", "stack", revisionNotice(refresh, revision), head, body));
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
