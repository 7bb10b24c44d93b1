/** The choices that narrow down a set of questions, each with its live count. */
import { capital } from "../format.js";
import { session, topicTitle } from "../session.js";
import { field, select } from "./controls.js";

const NAMES = /** @type {const} */ (["bank", "domain", "competency", "difficulty", "status"]);

/** @type {Record<E.Status, string>} */
const STATUSES = {
  unseen: "Unseen",
  seen: "Seen",
  missed: "Missed last time",
  flagged: "Flagged last time",
  bookmarked: "Bookmarked",
  noted: "With a note",
  reported: "Marked as wrong",
};

/** @param {URLSearchParams} query @returns {E.Filter} */
export const filterOf = (query) =>
  Object.fromEntries(NAMES.map((name) => [name, query.get(name) ?? undefined]));

/**
 * @param {E.Filter} filter Changed in place.
 * @param {E.Counts} counts
 * @param {E.BankView[]} banks
 * @param {E.Status[]} statuses
 * @param {() => unknown} changed
 */
export function filterFields(filter, counts, banks, statuses, changed) {
  /** @param {string} label @param {typeof NAMES[number]} name @param {string} all @param {string[][]} choices @param {E.Filter} [cleared] */
  const choice = (label, name, all, choices, cleared) => {
    const options = /** @type {[string | undefined, string][]} */ ([[undefined, all], ...choices]);
    const choose = (/** @type {string | undefined} */ value) =>
      Object.assign(filter, cleared, { [name]: value }) && changed();
    return (choices.length > 0 || filter[name]) && field(label, select(options, filter[name], choose));
  };
  /** Ids in the blueprint's order, then any others. @param {Record<string, number>} counted @param {string[]} order @param {(id: string) => string} title */
  const listed = (counted, order, title) =>
    [...new Set([...order, ...Object.keys(counted)])]
      .filter((id) => id in counted)
      .map((id) => [id, `${title(id)} (${counted[id]})`]);
  const { domains } = session.blueprint;
  const competencies = domains
    .filter(({ id }) => !filter.domain || id === filter.domain)
    .flatMap((domain) => domain.competencies.map(({ id }) => id));
  const imported = banks.filter((bank) => !bank.builtIn && bank.enabled).map(({ id, title }) => [id, title]);
  return [
    choice("Bank", "bank", "Built-in questions", imported, {
      domain: undefined,
      competency: undefined,
      difficulty: undefined,
    }),
    choice(
      "Domain",
      "domain",
      "All domains",
      listed(
        counts.domains,
        domains.map(({ id }) => id),
        topicTitle,
      ),
      { competency: undefined },
    ),
    choice(
      "Competency",
      "competency",
      "All competencies",
      listed(counts.competencies, competencies, topicTitle).filter(
        ([id]) => filter.bank || competencies.includes(id),
      ),
    ),
    choice(
      "Difficulty",
      "difficulty",
      "Any difficulty",
      listed(counts.difficulties, ["recall", "applied", "analysis"], capital),
    ),
    choice(
      "Show",
      "status",
      "Any question",
      statuses.map((status) => [
        status,
        status === "reported" ? STATUSES[status] : `${STATUSES[status]} (${counts.statuses[status] ?? 0})`,
      ]),
    ),
  ];
}
