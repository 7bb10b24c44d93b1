/** Exam-day mode: full screen and no copying. Esc always leaves full screen. */
import { shell } from "../api.js";
import { button } from "../components/controls.js";
import { screenName } from "../router.js";

/** @param {AbortSignal} left */
export function examDay(left) {
  let isFull = false;
  const setFull = (/** @type {boolean} */ on) => {
    isFull = on;
    toggle.setAttribute("aria-pressed", String(on));
    return shell("set_fullscreen", { on });
  };
  const toggle = button("Full screen", () => setFull(!isFull), "quiet");
  setFull(true);
  for (const name of ["copy", "cut", "contextmenu", "selectstart", "dragstart"]) {
    document.addEventListener(name, (event) => event.preventDefault(), { signal: left });
  }
  left.addEventListener("abort", () => screenName() === "room" || setFull(false));
  return { toggle, leaveFullScreen: () => setFull(false) };
}
