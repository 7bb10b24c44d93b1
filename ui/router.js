/** Shows the screen that the address names. Screens load when first needed. */
import { failure } from "./api.js";
import { showFramed } from "./components/frame.js";
import { fill, h, keepingFocus } from "./dom.js";
import { untilReleased } from "./gestures.js";
import { address, parse, Trail } from "./places.js";
import { changeSettings, loadSession, session } from "./session.js";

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
 * @property {string} [revision] The one that it shows, where that need not be the side bar's.
 * @property {boolean} [bare] Without the side bar.
 * @property {() => unknown} [shown]
 */

const root = /** @type {HTMLElement} */ (document.getElementById("app"));
let leaving = new AbortController();
let latest = 0;
const trail = new Trail();
let shownAddress = "";

/** @param {string} to */
export function go(to) {
  trail.go(to, window.scrollY);
  return refresh();
}

/** Records a screen's filters in the address, so that a redraw or Back finds them again. @param {string} to */
export function remember(to) {
  trail.here = to;
  shownAddress = to;
}

/** Returns to the screen before, as it was left. @param {string} otherwise */
export const goBack = (otherwise) => show(current, trail.back(otherwise));

export const screenName = () => parse(trail.here).name;

/** The router knows screens only by name, so they may all use it. @param {string} name */
const screenModule = (name) => import(`./screens/${name}.js`);

/** @param {AbortSignal} left @returns {Promise<Screen>} */
async function load(left) {
  await loadSession();
  // A running exam allows no other screen.
  if (session.exam) trail.here = address("room", session.exam);
  else if (session.justExpired) trail.here = address("result", session.justExpired);
  const { name, id, query } = parse(trail.here);
  return (await screenModule(name)).screen({ id, query, left });
}

/** @param {unknown} thrown */
const trouble = async (thrown) => (await screenModule("trouble")).screen(failure(thrown));

/** @param {AbortSignal} left */
const current = (left) => load(left).catch(trouble);

export const refresh = () => show(current);

/** @param {unknown} thrown */
export const showTrouble = (thrown) => show(() => trouble(thrown));

/** @param {(left: AbortSignal) => Promise<Screen>} make @param {number} [scroll] Where a new screen opens. */
async function show(make, scroll = 0) {
  const ticket = ++latest;
  const controller = new AbortController();
  root.setAttribute("aria-busy", "true");
  const screen = await make(controller.signal);
  await untilReleased();
  if (ticket !== latest) return controller.abort();
  leaving.abort();
  leaving = controller;

  const isNew = shownAddress !== trail.here;
  const scrolled = window.scrollY;
  shownAddress = trail.here;
  // What was laid over one screen does not follow to the next.
  if (isNew)
    for (const overlay of document.querySelectorAll("dialog")) overlay.matches(".overlay") && overlay.close();
  document.title = `${screen.title} · MCPA Simulator`;
  keepingFocus(() =>
    screen.bare
      ? fill(root, h("div", "bare", screen.body))
      : showFramed(root, screen, parse(trail.here).section, { go, goBack, refresh }),
  );
  if (isNew) {
    root.querySelector("h1")?.focus({ preventScroll: true });
    // A message belongs to the screen that it came on, and none may follow into the room.
    document.querySelector(screen.bare ? ".toast" : ".toast.stays")?.remove();
  }
  window.scrollTo(0, isNew ? scroll : scrolled);
  screen.shown?.();
  root.removeAttribute("aria-busy");
  if (session.notice) {
    (await import("./components/dialog.js")).toast(session.notice, { isError: true });
    await changeSettings({});
  }
}
