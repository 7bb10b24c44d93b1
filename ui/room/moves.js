/** The buttons at the foot of the room, each in a fixed place. */
import { button } from "../components/controls.js";
import { icon } from "../components/icons.js";
import { fill, h, keepingFocus } from "../dom.js";
import { confidence } from "./feedback.js";

/** @typedef {Record<"previous" | "next" | "flag" | "check" | "finish" | "discard", () => unknown>} Actions */

/** All that the buttons depend on. @param {import("./sitting.js").Sitting} sitting */
function stateOf({ view: { mode, current, questions, paused, reviewing }, question }) {
  const { flagged, checked, sure, selected, choose } = question;
  return {
    isFirst: current === 1,
    isLast: current === questions.length,
    canCheck: mode === "practice" && selected.length === choose,
    mode,
    paused,
    reviewing,
    flagged,
    checked,
    sure,
  };
}

/** @param {ReturnType<typeof stateOf>} state @param {import("./sitting.js").Sitting} sitting @param {Actions} actions */
function onward({ mode, reviewing, checked, canCheck, isLast }, sitting, actions) {
  const [review, finish] = mode === "exam" ? ["Review Exam", "Finish Exam"] : ["Review", "Finish"];
  /** @param {import("../dom.js").Child} label @param {() => unknown} run */
  const forward = (label, run, disabled = false) =>
    button(label, run, {
      class: "primary",
      "data-key": "forward",
      "data-repeats": run === actions.next && !isLast,
      disabled,
    });
  if (reviewing)
    return [
      mode === "exam" && button("Discard this exam", actions.discard, "quiet"),
      forward(finish, actions.finish),
    ];
  const [end, toEnd] =
    mode === "practice" ? [finish, actions.finish] : [review, () => void sitting.take({ kind: "review" })];
  if (mode === "practice" && !checked)
    return [
      button(end, toEnd, "quiet"),
      !isLast && button("Skip", actions.next, "quiet"),
      forward("Check", actions.check, !canCheck),
    ];
  return [
    !isLast && button(end, toEnd, "quiet"),
    forward(isLast ? end : ["Next", icon("next")], actions.next),
  ];
}

/** @param {import("./sitting.js").Sitting} sitting @param {Actions} actions */
export function moves(sitting, actions) {
  const element = h("div", "moves");
  let drawn = "";
  const draw = () => {
    const state = stateOf(sitting);
    // Most questions have the same buttons, and redrawing them would repaint most of the window.
    if (drawn === JSON.stringify(state)) return;
    drawn = JSON.stringify(state);
    const { mode, isFirst, paused, reviewing, flagged, checked } = state;
    const previous = button([icon("back"), "Previous"], actions.previous, {
      disabled: isFirst && !reviewing,
      "data-repeats": true,
    });
    const flag = button([icon("flag"), flagged ? "Flagged" : "Flag"], actions.flag, {
      class: "flag",
      "aria-pressed": flagged,
      "data-key": "flag",
    });
    const middle = !reviewing && [flag, mode !== "exam" && !checked && confidence(sitting)];
    const rows = [
      h("div", "row", previous),
      h("div", "row", middle),
      h("div", "row end", onward(state, sitting, actions)),
    ];
    keepingFocus(() => fill(element, !paused && rows));
  };
  return { element, draw };
}
