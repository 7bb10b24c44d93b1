/** The one thing to do next, as Home and every result show it. */
import { h } from "../dom.js";
import { count } from "../format.js";
import { button, link } from "./controls.js";
import { isOpenEarly, STEPS, startStep } from "./steps.js";

/** @typedef {{eyebrow: string, title: string, text: string, action: (className: string) => HTMLElement}} Advice */

/** @param {E.Plan} plan @returns {Advice} */
export function adviceOf({ days, daysToExam, next, isTodayDone }) {
  if (daysToExam === 0)
    return {
      eyebrow: "Today",
      title: "It is exam day",
      text: "Study nothing new. Check your ID, your desk and your room. Good luck!",
      action: (className) => link("Exam-day checklist", "#/page/exam-day", `button ${className}`),
    };
  if (!next)
    return {
      eyebrow: "Today is done",
      title: "Your plan is complete",
      text: "Rest now. Sleep will do more for your score than another hour of questions.",
      action: (className) => link("Exam-day checklist", "#/page/exam-day", `button ${className}`),
    };
  if (isTodayDone) {
    const early = days.flatMap(({ steps }) => steps).find((step) => !step.done && isOpenEarly(step));
    return {
      eyebrow: "Today is done",
      title: "That is all for today",
      text: `Come back tomorrow.${early ? ` If you have more time now, the plan goes on with “${early.title}”.` : ""}`,
      action: () =>
        early ? button("Do more today", () => startStep(early)) : link("See the plan", "#/home", "button"),
    };
  }
  const { action, why } = STEPS[next.kind];
  const isCounted = ["diagnostic", "mock", "practice"].includes(next.kind);
  return {
    eyebrow: `Next step · ${isCounted ? `${count(next.items, "question")} · ` : ""}${next.minutes} min`,
    title: next.title,
    text: why,
    action: (className) => button(action, () => startStep(next), className),
  };
}

/** @param {Advice} advice */
export const hero = ({ eyebrow, title, text, action }) =>
  h(
    "section",
    "hero",
    h("p", "eyebrow", eyebrow),
    h("h2", "", title),
    h("p", "", text),
    h("div", "row", action("primary")),
  );
