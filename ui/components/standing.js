/** Where the candidate stands and what is waiting for them, as several screens show it. */
import { h } from "../dom.js";
import { count, day } from "../format.js";
import { address } from "../places.js";
import { revisionName, session } from "../session.js";
import { ring } from "./charts.js";
import { button, card, link } from "./controls.js";
import { practise } from "./starting.js";

const REVIEWS_AT_ONCE = 20;
const SPARE_MINUTES = [10, 30];

/** @param {E.Home | E.Progress} standing */
export function readinessCard({ readiness, answersLacking, revision, needed }) {
  const title = "Chance of passing a mock exam in this app";
  if (!readiness) {
    return card(
      title,
      h(
        "p",
        "muted",
        `Not known yet. Answer ${count(answersLacking, "more new question")} in the diagnostic or a `,
        link("timed exam", "#/exam"),
        ` for MCP ${revisionName(revision)}.`,
      ),
    );
  }
  const { percent, low, high, correct, firstSeen, from, to } = readiness;
  const dates = day(from) === day(to) ? `on ${day(to)}` : `${day(from)} to ${day(to)}`;
  return card(
    title,
    h(
      "div",
      "figure-row",
      ring(percent, ""),
      h(
        "div",
        "",
        h(
          "p",
          "",
          h("strong", "", `Likely score: ${low}–${high}.`),
          ` You need ${needed} of ${session.blueprint.questions}.`,
        ),
        h(
          "p",
          "hint",
          `From ${correct} right of ${firstSeen} new questions in timed exams, ${dates}. The real exam may be easier or harder.`,
        ),
      ),
    ),
  );
}

/** @param {number} [due] Offers the reviews by themselves too. */
export const quickStudy = (due = 0) =>
  card(
    "Study for a few minutes",
    h("p", "muted", "Questions that you missed before, weak topics and new ones."),
    h(
      "div",
      "row",
      SPARE_MINUTES.map((minutes) => button(`${minutes} minutes`, () => practise({ kind: "mix" }, minutes))),
      due > 0 &&
        button(`Only reviews (${due} due)`, () => practise({ kind: "due" }, REVIEWS_AT_ONCE), "quiet"),
    ),
  );

export const openPractice = () =>
  session.practice &&
  h(
    "div",
    "notice row spread",
    "You have a practice set open.",
    link("Resume it", address("room", session.practice), "button"),
  );

/** @param {number} papers */
export const waitingPapers = (papers) =>
  papers > 0 &&
  h(
    "div",
    "notice row spread",
    `${count(papers, "printed exam")} ${papers === 1 ? "is" : "are"} waiting for your answers.`,
    link("Enter my answers", "#/paper", "button"),
  );
