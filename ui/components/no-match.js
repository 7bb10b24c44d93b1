/** Why a choice of questions is empty, and the way on. */
import { h } from "../dom.js";
import { count } from "../format.js";
import { address } from "../places.js";
import { go, refresh, screenName } from "../router.js";
import { changeSettings, revisionName, session } from "../session.js";
import { button, link } from "./controls.js";

/** @type {Partial<Record<E.Status, string>>} */
const NONE_WITH_STATUS = {
  unseen: "You have seen all of these questions.",
  seen: "You have not seen any of these questions yet.",
  missed: "You have no missed questions here.",
  flagged: "You have no flagged questions here.",
  bookmarked: "You have no bookmarks here. Bookmark a question below its explanation.",
  noted: "You have no notes here. Add a note to a question below its explanation.",
  reported: "You have not marked any of these questions as looking wrong.",
};

/** @param {string} text @param {import("../dom.js").Child} wayOn */
const explanation = (text, wayOn) =>
  h("div", { class: "notice row spread", role: "status" }, h("p", "", text), wayOn);

/** @param {string} revision */
export const switchButton = (revision) =>
  button(`Switch to ${revision}`, () => changeSettings({ revision }).then(refresh));

/** @param {E.Filter} filter @param {(filter: E.Filter) => Promise<E.Counts>} countsOf @param {string} [words] */
export async function noMatch(filter, countsOf, words = "") {
  const { reserved, deep } = await countsOf(filter);
  /** @param {string} label @param {E.Filter} wider */
  const widen = (label, wider) => button(label, () => go(address(screenName(), "", wider)));
  if (reserved > 0)
    return explanation(
      `The only matches are ${count(reserved, "new question")} held back for your mock exams.`,
      link("Release them in Settings", "#/settings", "button"),
    );
  if (deep > 0)
    return explanation(
      `No core question matches, but there ${deep === 1 ? "is" : "are"} ${count(deep, "deep question")}.`,
      widen("Include deep questions", { ...filter, level: "all" }),
    );
  for (const { id } of session.revisions.revisions) {
    const { matching } = await countsOf({ ...filter, revision: id });
    if (matching > 0)
      return explanation(`These questions are only for MCP ${revisionName(id)}.`, switchButton(id));
  }
  const cause = words
    ? `No question here has the words “${words}”.`
    : ((filter.status && NONE_WITH_STATUS[filter.status]) ?? "No question fits all of these choices.");
  return explanation(cause, widen("Show all questions", { bank: filter.bank }));
}
