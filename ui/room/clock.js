/** Draws the time that the engine last gave, counting down between readings. It decides nothing. */
import { announce, h, setText } from "../dom.js";
import { clockTime, count } from "../format.js";

/**
 * @param {import("./sitting.js").Sitting} sitting
 * @param {(message: string) => void} alert
 * @param {AbortSignal} left
 */
export function clock(sitting, alert, left) {
  const { view } = sitting;
  const digits = h("strong", "digits");
  // A timer role is not live, so the ticking is never spoken.
  const element = h("span", { class: "clock", role: "timer", "aria-label": "Time left" }, digits);
  let readAt = performance.now();
  let isHidden = false;
  let timer = 0;
  let alerts = view.alertsMs.filter((at) => at < (view.remainingMs ?? 0));

  const remaining = () => {
    const isStopped = view.paused && view.mode !== "exam";
    return Math.max(0, (view.remainingMs ?? 0) - (isStopped ? 0 : performance.now() - readAt));
  };
  const draw = () => {
    clearTimeout(timer);
    const ms = remaining();
    setText(digits, isHidden ? "hidden" : clockTime(ms));
    if (alerts.some((at) => ms <= at)) {
      alerts = alerts.filter((at) => at < ms);
      alert(`${count(Math.ceil(ms / 60000), "minute")} left.`);
    }
    if (ms > 0) timer = setTimeout(draw, (ms % 1000) + 5);
  };
  sitting.addEventListener("pulse", () => {
    readAt = performance.now();
    draw();
  });
  left.addEventListener("abort", () => clearTimeout(timer));
  draw();

  return {
    element,
    toggle() {
      isHidden = !isHidden;
      draw();
      return isHidden;
    },
    speak() {
      const seconds = Math.ceil(remaining() / 1000);
      announce(`${count(Math.floor(seconds / 60), "minute")} and ${count(seconds % 60, "second")} left.`);
    },
  };
}
