/** Choosing what to practise. */
import { call } from "../api.js";
import { button, card, field, input, link, segmented } from "../components/controls.js";
import { wholeNumber } from "../components/exam-form.js";
import { filterFields, filterOf } from "../components/filters.js";
import { practiceTabs } from "../components/frame.js";
import { noMatch } from "../components/no-match.js";
import { openPractice, quickStudy } from "../components/standing.js";
import { atUsualLevel, practise, practiseTopic, USUAL_LENGTH } from "../components/starting.js";
import { h, liveRegion } from "../dom.js";
import { count } from "../format.js";
import { address } from "../places.js";
import { remember } from "../router.js";

const style = { length: "", timed: false };
/** @type {[boolean, string][]} */
const MODES = [
  [false, "After each question"],
  [true, "At the end, with a clock"],
];
/** @type {E.Status[]} */
const STATUSES = ["unseen", "missed", "flagged", "bookmarked"];

/** @param {E.Filter} filter */
const countsOf = (filter) => call("practice_counts", { filter });

/** Each choice of "Show" is counted at the level that it would have. @param {E.Filter} filter @returns {Promise<E.Counts>} */
async function usualCounts(filter) {
  const [inEffect, forNew, forOwn] = [filter.status, ...STATUSES].map((status) =>
    atUsualLevel({ ...filter, status }),
  );
  const counts = await countsOf(inEffect);
  const statusesFor = async (/** @type {E.Filter} */ other) =>
    (other.level === inEffect.level ? counts : await countsOf(other)).statuses;
  return {
    ...counts,
    statuses: { ...(await statusesFor(forOwn)), unseen: (await statusesFor(forNew)).unseen },
  };
}

const styleFields = () =>
  h(
    "div",
    "fields thirds",
    field(
      "Questions",
      input({ type: "number", min: 1, max: 1000, value: style.length, placeholder: USUAL_LENGTH }, (length) =>
        Object.assign(style, { length }),
      ),
    ),
    segmented("See the answers", MODES, style.timed, (timed) => Object.assign(style, { timed })),
  );

/** @param {import("../router.js").Route} route @returns {Promise<import("../router.js").Screen>} */
export async function screen({ query }) {
  const filter = filterOf(query);
  const [banks, due, outline] = await Promise.all([call("banks", {}), call("due", {}), call("outline", {})]);
  const change = (/** @type {E.Filter} */ changes) => {
    remember(address("practice", "", Object.assign(filter, changes)));
    return form.update();
  };
  const start = () =>
    practiseTopic(filter, style.length ? wholeNumber(style.length) : USUAL_LENGTH, style.timed);
  /** @type {ReturnType<typeof liveRegion>} */
  const form = liveRegion(async () => {
    const [counts, inEffect] = [await usualCounts(filter), atUsualLevel(filter)];
    const offer = h(
      "div",
      "row spread action-bar",
      h(
        "p",
        { role: "status" },
        h("strong", "", `${count(counts.matching, "question")} to choose from`),
        counts.reserved > 0 &&
          h("span", "muted", ` · ${counts.reserved} more `, link("held back for mock exams", "#/settings")),
      ),
      button("Start practice", start, "primary"),
    );
    return [
      h(
        "div",
        "fields thirds",
        filterFields(inEffect, counts, { banks, outline, statuses: STATUSES }, change),
      ),
      styleFields(),
      counts.matching > 0 ? offer : await noMatch(inEffect, countsOf),
    ];
  });
  return {
    title: "Practice",
    body: [
      practiceTabs("#/practice"),
      openPractice(),
      card("Choose your questions", await form.update()),
      h(
        "div",
        "columns even",
        quickStudy(due),
        card(
          "Old versus new",
          h("p", "muted", "Questions whose answer changed. Each is asked twice, once for each revision."),
          h(
            "div",
            "row",
            button("Practise old versus new", () => practise({ kind: "migration", change: null })),
          ),
        ),
      ),
    ],
  };
}
