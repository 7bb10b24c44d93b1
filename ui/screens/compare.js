/** What changed between the revisions. */
import { call } from "../api.js";
import { button, checkbox, empty, field, link, searchField, select } from "../components/controls.js";
import { followPlan } from "../components/onward.js";
import { references, rich } from "../components/rich.js";
import { saveButton } from "../components/saving.js";
import { changeTags, sides } from "../components/sides.js";
import { practise } from "../components/starting.js";
import { h, liveRegion } from "../dom.js";
import { capital, count } from "../format.js";
import { address } from "../places.js";
import { remember } from "../router.js";
import { session } from "../session.js";

const AT_FIRST = 6;
const MORE = 20;

/** @param {E.ChangeView} change */
const changeCard = (change) =>
  h(
    "article",
    "card stack tight",
    h(
      "div",
      "row spread",
      h(
        "h3",
        "",
        change.learnFirst && h("span", "rank", change.learnFirst),
        link(change.title, address("change", change.id)),
      ),
      h("div", "row small", changeTags(change)),
    ),
    sides(change, false),
  );

/** @param {E.MythView} myth */
const mythCard = ({ belief, truth, references: sources }) =>
  h(
    "article",
    "card stack tight",
    h("div", "myth", h("span", "tag bad", "Myth"), rich(belief)),
    rich(truth),
    references(sources),
  );

/** The plan's step is done once this is ticked. @param {boolean} isKnown */
function knowing(isKnown) {
  const onward = h("div", { hidden: true }, button("Go on with my plan", followPlan, "primary"));
  const tick = async (/** @type {boolean} */ on) => {
    await call("set_milestone", { milestone: { kind: "changes" }, on });
    onward.hidden = !on;
  };
  return h("div", "row spread knowing", checkbox("I know these ten changes", isKnown, tick), onward);
}

/** A list that draws only its start until more is asked for. @template T @param {T[]} items @param {(item: T) => HTMLElement} draw @param {number} first */
function growing(items, draw, first) {
  const list = h("div", "stack tight long-list", items.slice(0, first).map(draw));
  const label = () => `Show more (${items.length - list.children.length} left)`;
  const more = button(
    label(),
    () => {
      list.append(...items.slice(list.children.length, list.children.length + MORE).map(draw));
      more.textContent = label();
      more.hidden = list.children.length === items.length;
    },
    { hidden: items.length <= first },
  );
  return [list, h("div", "row", more)];
}

/** @param {import("../router.js").Route} route @returns {Promise<import("../router.js").Screen>} */
export async function screen({ query: given }) {
  /** @type {E.ChangeQuery} */
  const query = Object.fromEntries(given);
  /** @type {string[]} */
  let areas = [];
  const results = liveRegion(async () => {
    const comparison = await call("compare", { query });
    const { changes, myths, total, learnt } = comparison;
    areas = comparison.areas;
    const isFiltered = changes.length < total;
    const first = isFiltered ? [] : changes.filter(({ learnFirst }) => learnFirst);
    const rest = changes.slice(first.length);
    return [
      first.length > 0 && [
        h("h2", "", "The ten changes to learn first"),
        growing(first, changeCard, first.length),
        knowing(learnt),
      ],
      rest.length > 0 && [
        h(
          "h2",
          "",
          isFiltered
            ? `${count(rest.length, "change")} of ${total}`
            : `The other ${count(rest.length, "change")}`,
        ),
        growing(rest, changeCard, isFiltered ? AT_FIRST : 2),
      ],
      myths.length > 0 && [h("h2", "", "Often believed to have changed"), growing(myths, mythCard, 2)],
      changes.length + myths.length === 0 &&
        empty(
          "No change matches",
          "Try fewer words, or clear the search and the filters.",
          link("Show all changes", "#/compare", "button"),
        ),
    ];
  });
  /** @param {keyof E.ChangeQuery} name */
  const change = (name) => (/** @type {string} */ value) => {
    remember(address("compare", "", Object.assign(query, { [name]: value || undefined })));
    return results.update();
  };
  /** @param {keyof E.ChangeQuery} name @param {string[][]} choices */
  const choice = (name, choices, label = capital(name)) =>
    field(
      label,
      select(/** @type {[string, string][]} */ ([["", "Any"], ...choices]), query[name] ?? "", change(name)),
    );

  await results.update();
  return {
    title: "Compare the revisions",
    lead: "Older guides teach answers that have since changed.",
    actions: [
      saveButton("PDF", () => ({ kind: "revisions", query })),
      saveButton("Flashcards for the Anki app", () => ({ kind: "ankiChanges", query })),
      button("Practise old versus new", () => practise({ kind: "migration", change: null }), "primary"),
    ],
    body: [
      h(
        "div",
        "fields",
        searchField("Search", query.words ?? "", change("words")),
        choice(
          "area",
          areas.map((area) => [area, area]),
          "Part of MCP",
        ),
        choice(
          "domain",
          session.blueprint.domains.map(({ id, title }) => [id, title]),
          "Domain of the exam",
        ),
        choice(
          "relevance",
          ["high", "medium", "low"].map((level) => [level, capital(level)]),
          "Exam relevance",
        ),
      ),
      results.element,
    ],
  };
}
