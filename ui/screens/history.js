/** Every finished attempt. */
import { call } from "../api.js";
import { empty, link, pager, segmented, table, tag } from "../components/controls.js";
import { progressTabs } from "../components/frame.js";
import { saveButton } from "../components/saving.js";
import { h } from "../dom.js";
import { moment } from "../format.js";
import { address } from "../places.js";
import { go } from "../router.js";
import { revisionRole } from "../session.js";

const PAGE = 15;

/** @param {string[]} lines */
const twoLines = (...[first, second]) => [h("span", "unbroken", first), h("span", "hint", second)];

/** @param {E.Listed} listed */
function row(listed) {
  const { attempt, title, mode, source, finishedAt, revision, regraded, excluded, isPassOrFail } = listed;
  const { correct, total, percent, passed } = regraded ?? listed;
  return [
    link(title, address("result", attempt)),
    twoLines(...moment(finishedAt).split(", ")),
    revision
      ? twoLines(revision, revisionRole(revision))
      : mode === "exam"
        ? "not stated"
        : "both, or not stated",
    [
      h("span", "unbroken", `${correct} of ${total} (${percent}%)`),
      regraded && h("span", "hint", `${listed.correct} before regrading`),
    ],
    [
      isPassOrFail
        ? tag(passed ? "Pass" : "Not a pass", passed ? "good" : "bad")
        : tag(source === "diagnostic" ? "Starting point" : "Practice"),
      " ",
      excluded && tag("Left out", "warn"),
    ],
  ];
}

/** @param {import("../router.js").Route} route @returns {Promise<import("../router.js").Screen>} */
export async function screen({ id, query }) {
  const only = query.get("only") ?? "";
  const skip = Number(id);
  const attempts = await call(only ? "exam_history" : "history", { skip, limit: PAGE + 1 });
  return {
    title: "History",
    actions: attempts.length > 0 && [
      saveButton("Results as CSV", () => ({ kind: "results" })),
      saveButton("Answers as CSV", () => ({ kind: "answers" })),
    ],
    body: [
      progressTabs("#/history"),
      (attempts.length > 0 || only) &&
        segmented(
          "Show",
          [
            ["", "Everything"],
            ["exams", "Exams only"],
          ],
          only,
          (chosen) => go(address("history", "", { only: chosen })),
        ),
      attempts.length
        ? h(
            "div",
            "card",
            table(
              "Attempts",
              ["Attempt", "Finished", "MCP revision", "Score", "Result"],
              attempts.slice(0, PAGE).map(row),
            ),
          )
        : empty(
            only ? "No exams yet" : "No attempts yet",
            "Every exam and practice set that you finish is kept here.",
            link("Set up an exam", "#/exam", "button primary"),
          ),
      pager(skip, PAGE, attempts.length > PAGE, (to) => go(address("history", to, { only }))),
    ],
  };
}
