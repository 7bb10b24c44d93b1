/** One obvious next step, then the rest of the plan. */
import { call } from "../api.js";
import { button, card, link } from "../components/controls.js";
import { icon } from "../components/icons.js";
import { adviceOf, hero } from "../components/next-step.js";
import { daysCard, todayCard } from "../components/plan-days.js";
import { changePlan, planQuestions } from "../components/plan-form.js";
import { openPractice, quickStudy, readinessCard, waitingPapers } from "../components/standing.js";
import { saveSheet } from "../components/steps.js";
import { h } from "../dom.js";
import { count, day, weekday } from "../format.js";
import { address } from "../places.js";
import { session } from "../session.js";

/** @param {E.Plan} plan */
function countdown({ daysToExam, minutesPerDay }) {
  const { examDate } = session.settings;
  if (daysToExam === 0) return "Your exam is today";
  const when =
    examDate && daysToExam
      ? `${count(daysToExam, "day")} to your exam, on ${weekday(examDate)}`
      : "No exam date";
  return `${when} · ${minutesPerDay} minutes a day`;
}

/** @param {E.Listed} latest */
const latestCard = (latest) =>
  card(
    "Latest result",
    h(
      "p",
      "",
      link(
        `${latest.title}: ${(latest.regraded ?? latest).correct} of ${latest.total}`,
        address("result", latest.attempt),
      ),
      h("span", "muted", ` · ${day(latest.finishedAt)}`),
    ),
  );

const sheetCard = () =>
  h(
    "div",
    "card row spread",
    h("p", "muted", "For the last evening: at most two pages of what you still get wrong."),
    button([icon("save"), "Last-evening sheet"], saveSheet),
  );

/** @returns {Promise<import("../router.js").Screen>} */
export async function screen() {
  const home = await call("home", {});
  const { plan, latest } = home;
  const { examDate, planAsked } = session.settings;
  const isFitted = planAsked || Boolean(examDate);
  const change = () => changePlan(plan.minutesPerDay);
  return {
    title: latest || isFitted ? "Home" : "Welcome",
    lead: isFitted
      ? [
          countdown(plan),
          " ",
          button("Change", change, { class: "quiet", "aria-label": "Change the date or minutes" }),
        ]
      : "Offline practice for the Model Context Protocol Associate (MCPA) exam.",
    body: [
      examDate &&
        plan.daysToExam === null &&
        h(
          "div",
          "notice row spread",
          `Your exam date, ${weekday(examDate)}, has passed.`,
          button("Set a new date", change),
        ),
      openPractice(),
      waitingPapers(home.papers),
      hero(adviceOf(plan)),
      !isFitted && planQuestions(plan.minutesPerDay),
      plan.daysToExam !== 0 &&
        h(
          "div",
          "columns",
          h("div", "stack", todayCard(plan), latest && latestCard(latest)),
          h("div", "stack", quickStudy(), readinessCard(home)),
        ),
      daysCard(home, change),
      latest && sheetCard(),
      h(
        "p",
        "hint",
        "Unofficial, and not endorsed by the Linux Foundation. The questions and lessons were written by AI models, and checked by AI models against the specification.",
      ),
    ],
  };
}
