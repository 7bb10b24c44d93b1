/** Where the candidate stands. Each chart leads to the practice that mends it. */
import { call } from "../api.js";
import { bar, bars, trend } from "../components/charts.js";
import { button, card, disclosure, empty, link } from "../components/controls.js";
import { progressTabs } from "../components/frame.js";
import { readinessCard } from "../components/standing.js";
import { practise, practiseTopic, USUAL_LENGTH } from "../components/starting.js";
import { costOf, topicMap, topicRow } from "../components/topic-map.js";
import { h } from "../dom.js";
import { count, duration } from "../format.js";
import { revisionName, session } from "../session.js";

/** @param {"domain" | "competency"} kind */
const practiseButton =
  (kind) =>
  (/** @type {E.Part} */ { id, title }) =>
    button("Practise", () => practiseTopic({ [kind]: id }), {
      class: "quiet",
      "aria-label": `Practise ${title}`,
    });

const WEAK_TOPICS = 4;

/** @param {E.Progress} progress */
const weakest = ({ weakTopics }) =>
  card(
    "Where you lose most marks",
    weakTopics.length
      ? h(
          "ol",
          "list",
          weakTopics.slice(0, WEAK_TOPICS).map((topic) => topicRow(topic, costOf(topic))),
        )
      : h(
          "p",
          "muted",
          "Every topic that you have tried is solid. ",
          link("Your plan", "#/home"),
          " has the next one.",
        ),
  );

/** @param {E.Progress} progress */
function confidence({ whenSure, whenUnsure }) {
  const figure = (/** @type {E.Part} */ { title, percent, correct, total }) =>
    h(
      "div",
      "",
      h("dt", "", title),
      h(
        "dd",
        "",
        total
          ? [h("strong", "", `${percent}% right`), h("span", "muted", ` · ${correct} of ${total}`)]
          : "No answers",
      ),
    );
  return card(
    "When you are sure, and when you are not",
    whenSure.total + whenUnsure.total > 0
      ? h("dl", "stack tight", figure(whenSure), figure(whenUnsure))
      : h(
          "p",
          "muted",
          "In practice, press Sure or Not sure before you check an answer. This then shows how often each is right.",
        ),
  );
}

/** @param {E.Progress} progress */
const coverage = ({ seen, bankSize }) =>
  card(
    "Questions seen",
    h("p", "", h("strong", "", seen), ` of ${count(bankSize, "question")}`),
    bar((100 * seen) / bankSize),
    h(
      "div",
      "row",
      button("Practise new questions", () => practiseTopic({ status: "unseen" })),
    ),
  );

/** @param {E.Progress} progress */
const pace = ({ paceMs, allowedPaceMs }) =>
  paceMs !== null &&
  card(
    "Pace",
    h(
      "p",
      "",
      h("strong", "", duration(paceMs)),
      ` per question; the exam allows ${duration(allowedPaceMs)}.`,
    ),
    bar(Math.min(100, (100 * paceMs) / allowedPaceMs)),
    h(
      "div",
      "row",
      button("Practise with a clock", () => practiseTopic({}, USUAL_LENGTH, true)),
    ),
  );

/** @param {E.Progress} progress */
function trends({ trend: exams }) {
  const mark = session.blueprint.passPercent;
  const top = 2 * Math.ceil(Math.max(4, ...exams.map(({ confusions }) => confusions)) / 2);
  return (
    exams.length > 0 && [
      card(
        `Exam scores against the ${mark}% pass mark`,
        trend("Score", exams, (exam) => (exam.regraded ?? exam).percent, { top: 100, unit: "%", mark }),
        h(
          "div",
          "row",
          button("Practise missed questions", () => practiseTopic({ status: "missed" })),
        ),
      ),
      exams.some(({ confusions }) => confusions > 0) &&
        card(
          "Wrong answers that are right under the other revision",
          trend("Answers", exams, ({ confusions }) => confusions, { top, unit: "" }),
          h(
            "div",
            "row",
            button("Practise old versus new", () => practise({ kind: "migration", change: null })),
          ),
        ),
    ]
  );
}

/** @returns {Promise<import("../router.js").Screen>} */
export async function screen() {
  const progress = await call("progress", { revision: null });
  const { answers, shownRevision, domains, competencies } = progress;
  const mark = session.blueprint.passPercent;
  const [scores, confusions] = trends(progress) || [];
  return {
    title: "Progress",
    lead:
      answers > 0 && `From your latest ${count(answers, "answer")} under MCP ${revisionName(shownRevision)}.`,
    body: [
      progressTabs("#/progress"),
      answers === 0 && !scores
        ? [
            empty(
              `No answers under MCP ${revisionName(shownRevision)} yet`,
              "The diagnostic finds your starting point, and fills this page.",
              link("Set up the diagnostic", "#/exam?bank=mcpa-diagnostic", "button primary"),
            ),
            progress.readiness && readinessCard(progress),
            topicMap(progress.chapters),
          ]
        : [
            h("div", "columns even", readinessCard(progress), confidence(progress)),
            weakest(progress),
            topicMap(progress.chapters),
            scores,
            card(
              "Domains",
              bars(domains, mark, practiseButton("domain")),
              disclosure("By competency (the parts of each domain)", () =>
                bars(competencies, mark, practiseButton("competency")),
              ),
            ),
            h("div", "columns even", coverage(progress), pace(progress)),
            confusions,
          ],
    ],
  };
}
