/** One gesture, one action, on the screen where it began. */

const CONTROLS = "a, button, label, summary, input";
/** Holding these scrolls or moves the focus, which changes nothing. */
const REPEATING_KEYS = ["Tab", "ArrowUp", "ArrowDown", "PageUp", "PageDown"];

/** The clicks that the system counts as one gesture, and what the first of them was on. */
const run = { clicks: 0, target: /** @type {EventTarget | null} */ (null) };
let keyTarget = /** @type {EventTarget | null} */ (null);
let isPointing = false;
let pressed = Promise.resolve();
let release = () => {};

/** Whether the latest input came from the mouse rather than the keyboard. */
export const usesPointer = () => isPointing;

/** A redraw waits for this, because a control that is replaced while it is pressed never gets its click. */
export const untilReleased = () => pressed;

/** @param {EventTarget | null} target */
const controlOf = (target) => (target instanceof Element ? target.closest(CONTROLS) : null);

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {MouseEvent} event */
function onPress(event) {
  isPointing = true;
  run.clicks = event.detail > 1 ? run.clicks + 1 : 1;
  if (run.clicks === 1) run.target = event.target;
  else if (event.target !== run.target) return swallow(event);
  const isMenu = event.target instanceof HTMLSelectElement;
  if (event.button !== 0 || isMenu || !controlOf(event.target)) return;
  release();
  pressed = new Promise((resolve) => {
    // After the click, which follows the release.
    release = () => void setTimeout(resolve);
  });
}

/** A double click is one click. From the third on, the user is pressing one button repeatedly. @param {MouseEvent} event */
function onClick(event) {
  if (event.detail === 0 || run.clicks <= 1) return;
  // By key, since a click may redraw its own button.
  const [first, latest] = [run.target, event.target].map((target) =>
    controlOf(target)?.closest("[data-repeats]")?.getAttribute("data-key"),
  );
  if (run.clicks === 2 || !first || first !== latest) swallow(event);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  isPointing = false;
  run.clicks = 0;
  if (!event.repeat) keyTarget = event.target;
  else if (!REPEATING_KEYS.includes(event.key)) {
    const isTyping =
      event.target === keyTarget &&
      event.target instanceof Element &&
      event.target.matches("textarea, input:not([type=radio], [type=checkbox])");
    if (!isTyping) swallow(event);
  }
}

export function watchGestures() {
  window.addEventListener("mousedown", onPress, true);
  window.addEventListener("click", onClick, true);
  window.addEventListener("keydown", onKey, true);
  for (const name of ["mouseup", "dragend"]) window.addEventListener(name, () => release(), true);
  window.addEventListener("blur", () => release());
  window.addEventListener("mousemove", ({ buttons }) => buttons || release(), { passive: true });
}
