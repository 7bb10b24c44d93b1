/** Shows the screen that the address names: `#screen/id?name=value`. Screens load when first needed. */
import { failure } from "./api.js";
import { frame } from "./components/frame.js";
import { fill, h, keepingFocus } from "./dom.js";
import { loadSession, session } from "./session.js";

/**
 * @typedef {object} Route
 * @property {string} id
 * @property {URLSearchParams} query
 * @property {AbortSignal} left Fires when the screen is replaced.
 */

/**
 * @typedef {object} Screen
 * @property {string} title
 * @property {import("./dom.js").Child} body
 * @property {import("./dom.js").Child} [lead]
 * @property {import("./dom.js").Child} [actions]
 * @property {string} [back] Gives it a Back button, which leads here if no screen came before.
 * @property {boolean} [bare] Without the side bar.
 * @property {() => unknown} [shown]
 */

/** Each screen, and the entry of the side bar that it belongs to. @type {Record<string, string>} */
const SECTIONS = {
  home: "home",
  exam: "exam",
  "check-in": "exam",
  room: "exam",
  practice: "practice",
  questions: "practice",
  question: "practice",
  compare: "compare",
  change: "compare",
  guide: "guide",
  page: "guide",
  flashcards: "guide",
  checklist: "guide",
  progress: "progress",
  history: "progress",
  result: "progress",
  banks: "banks",
  import: "banks",
  settings: "settings",
};

const root = /** @type {HTMLElement} */ (document.getElementById("app"));
let leaving = new AbortController();
let latest = 0;
// Kept here, because WebKit's history allows too few changes a second for a search box.
let here = "#home";
/** @type {string[]} */
const trail = [];
let shownAddress = "";

/** @param {string} screen @param {string | number} [id] @param {Record<string, string | undefined>} [query] */
export function address(screen, id = "", query = {}) {
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return `#${screen}${id === "" ? "" : `/${encodeURIComponent(id)}`}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
}

/** @param {string} to */
export function go(to) {
  if (to !== here) trail.push(here);
  here = to;
  return refresh();
}

/** Records a screen's filters in the address, so that a redraw or Back finds them again. @param {string} to */
export function remember(to) {
  here = to;
  shownAddress = to;
}

/** Returns to the screen before, as it was left. @param {string} otherwise */
export function goBack(otherwise) {
  here = trail.pop() ?? otherwise;
  return refresh();
}

export const screenName = () => parse().name;

function parse() {
  const [path, query] = here.slice(1).split("?");
  const [name, id = ""] = path.split("/");
  return {
    name: Object.hasOwn(SECTIONS, name) ? name : "home",
    id: decodeURIComponent(id),
    query: new URLSearchParams(query),
  };
}

/** @param {AbortSignal} left @returns {Promise<Screen>} */
async function load(left) {
  await loadSession();
  // A running exam allows no other screen.
  if (session.exam) here = address("room", session.exam);
  else if (session.justExpired) here = address("result", session.justExpired);
  const { name, id, query } = parse();
  return (await import(`./screens/${name}.js`)).screen({ id, query, left });
}

/** @param {unknown} thrown */
const trouble = async (thrown) => (await import("./screens/trouble.js")).screen(failure(thrown));

export const refresh = () => show((left) => load(left).catch(trouble));

/** @param {unknown} thrown */
export const showTrouble = (thrown) => show(() => trouble(thrown));

/** @param {(left: AbortSignal) => Promise<Screen>} make */
async function show(make) {
  const ticket = ++latest;
  const controller = new AbortController();
  root.setAttribute("aria-busy", "true");
  const screen = await make(controller.signal);
  if (ticket !== latest) return controller.abort();
  leaving.abort();
  leaving = controller;

  const isNew = shownAddress !== here;
  const scrolled = window.scrollY;
  shownAddress = here;
  document.title = `${screen.title} · MCPA Simulator`;
  keepingFocus(() =>
    fill(root, screen.bare ? h("div", "bare", screen.body) : frame(screen, SECTIONS[parse().name])),
  );
  if (isNew) {
    root.querySelector("h1")?.focus({ preventScroll: true });
    document.querySelector(".toast.bad")?.remove();
  }
  window.scrollTo(0, isNew ? 0 : scrolled);
  screen.shown?.();
  root.removeAttribute("aria-busy");
}
