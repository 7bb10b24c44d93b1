/** The question browser. */
import { call } from "../api.js";
import { pager, searchField } from "../components/controls.js";
import { filterFields, filterOf } from "../components/filters.js";
import { practiceTabs } from "../components/frame.js";
import { noMatch } from "../components/no-match.js";
import { questionList } from "../components/question-list.js";
import { saveButton } from "../components/saving.js";
import { h, liveRegion } from "../dom.js";
import { count, grouped } from "../format.js";
import { address } from "../places.js";
import { remember } from "../router.js";

/** @type {E.Status[]} */
const STATUSES = ["seen", "unseen", "missed", "flagged", "bookmarked", "noted", "reported"];

/** @param {import("../router.js").Route} route @returns {Promise<import("../router.js").Screen>} */
export async function screen({ query }) {
  const filter = filterOf(query);
  filter.level ??= "all";
  const place = { words: query.get("words") ?? "", skip: Number(query.get("skip")) };
  const [banks, outline] = await Promise.all([call("banks", {}), call("outline", {})]);
  const countsOf = (/** @type {E.Filter} */ filter) => call("browse_counts", { filter, words: place.words });

  /** @param {Partial<typeof place>} changes */
  const move = (changes) => {
    Object.assign(place, { skip: 0 }, changes);
    remember(address("questions", "", { ...filter, words: place.words, skip: String(place.skip || "") }));
    return Promise.all([results.update(), filters.update()]);
  };
  /** @type {ReturnType<typeof liveRegion>} */
  const filters = liveRegion(
    async () =>
      filterFields(filter, await countsOf(filter), { banks, outline, statuses: STATUSES }, (changes) => {
        Object.assign(filter, changes);
        return move({});
      }),
    "fields thirds",
  );
  /** @type {ReturnType<typeof liveRegion>} */
  const results = liveRegion(async () => {
    const found = await call("browse", { filter, ...place });
    if (found.total === 0) return noMatch(filter, countsOf, place.words);
    const unseen = found.unseen > 0 && ` · ${grouped(found.unseen)} new to you, hidden until you open them`;
    return [
      h("p", { role: "status" }, h("strong", "", count(found.total, "question")), h("span", "muted", unseen)),
      questionList(found, place.skip),
      pager(place.skip, found.pageSize, place.skip + found.pageSize < found.total, (skip) =>
        move({ skip }).then(() => window.scrollTo(0, 0)),
      ),
    ];
  }, "card stack");

  await Promise.all([filters.update(), results.update()]);
  return {
    title: "Questions",
    actions: saveButton("Export these for Anki", () => ({
      kind: "ankiQuestions",
      filter,
      words: place.words,
    })),
    body: [
      practiceTabs("#/questions"),
      searchField("Search questions, explanations and your notes", place.words, (words) => move({ words })),
      filters.element,
      results.element,
    ],
  };
}
