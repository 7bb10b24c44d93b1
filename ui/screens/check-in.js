/** A rehearsal of the proctor's check-in. Nothing is recorded, and nothing here blocks the exam. */
import { button, card, checkbox } from "../components/controls.js";
import { startExam } from "../components/starting.js";
import { h } from "../dom.js";
import { goBack } from "../router.js";

/** @type {[string, string[]][]} */
const CHECKS = [
  ["ID", ["I have a physical, unexpired government photo ID.", "Its name matches my registration exactly."]],
  [
    "Desk",
    [
      "No notes, phone or other devices are on my desk.",
      "I have one monitor, a microphone and a webcam that I can move.",
    ],
  ],
  ["Room", ["I am alone in a quiet, private room.", "I could show the whole room on camera."]],
  [
    "Rules",
    [
      "It is closed book, with no AI tools and no reading aloud.",
      "The clock runs through pauses and disconnections.",
    ],
  ],
];

/** @param {import("../router.js").Route} route @returns {import("../router.js").Screen} */
export function screen({ query }) {
  return {
    title: "Check-in rehearsal",
    lead: "On the day, check-in opens 30 minutes early, and a proctor goes through these with you.",
    back: "#/exam",
    body: [
      h(
        "div",
        "columns even",
        CHECKS.map(([title, items]) =>
          card(
            title,
            items.map((item) => checkbox(item, false, () => {})),
          ),
        ),
      ),
      h(
        "div",
        "row spread",
        h("p", "muted", "The exam opens in full screen. Esc leaves full screen, and the exam goes on."),
        h(
          "div",
          "row",
          button("Cancel", () => goBack("#/exam")),
          button("Start exam", () => startExam(JSON.parse(query.get("request") ?? "{}")), "primary"),
        ),
      ),
    ],
  };
}
