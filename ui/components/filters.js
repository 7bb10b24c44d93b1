/** The choices that narrow down a set of questions, each with its live count. */
import { capital } from "../format.js";
import { session, topicTitle } from "../session.js";
import { field, select } from "./controls.js";

const KINDS = new Map([
  ["recall", "Concept"],
  ["applied", "Scenario"],
  ["analysis", "Reading a message"],
]);

const NAMES = /** @type {const} */ ([
  "bank",
  "revision",
  "domain",
  "competency",
  "topic",
  "level",
  "difficulty",
  "status",
]);

/** @type {Record<E.Status, string>} */
const STATUSES = {
  unseen: "New to me",
  seen: "Seen",
  missed: "Missed last time",
  flagged: "Flagged last time",
  bookmarked: "Bookmarked",
  noted: "With a note",
  reported: "Marked as looking wrong",
};

/** @type {[E.Levels, string][]} */
export const LEVELS = [
  ["core", "Core: the exam's level"],
  ["deep", "Deep: beyond the exam"],
  ["all", "Core and deep"],
];

/** @param {URLSearchParams} query @returns {E.Filter} */
export const filterOf = (query) =>
  Object.fromEntries(NAMES.map((name) => [name, query.get(name) ?? undefined]));

/** @typedef {[E.Filter, string]} Choice What it sets, and its label. */

/** Ids in the given order, then any others. @param {Record<string, number>} counted @param {string[]} order */
const listed = (counted, order) =>
  [...new Set([...order, ...Object.keys(counted)])].filter((id) => id in counted);

/**
 * Each competency. Its topics follow once it or its domain is chosen, since all of them make too long a list.
 * @param {E.Filter} filter @param {E.Counts} counts @param {E.TopicEntry[]} topics @returns {Choice[]}
 */
function subjects(filter, counts, topics) {
  const known = session.blueprint.domains
    .filter(({ id }) => !filter.domain || id === filter.domain)
    .flatMap((domain) => domain.competencies.map(({ id }) => id));
  const opened = filter.competency ?? topics.find(({ id }) => id === filter.topic)?.competency;
  const within = (/** @type {string} */ competency) =>
    topics
      .filter((topic) => topic.competency === competency && topic.id in counts.topics)
      .map(
        ({ id, title }) =>
          /** @type {Choice} */ ([
            { competency: undefined, topic: id },
            `\u2003${title} (${counts.topics[id]})`,
          ]),
      );
  return listed(counts.competencies, known)
    .filter((id) => filter.bank || known.includes(id))
    .flatMap((id) => [
      /** @type {Choice} */ ([
        { competency: id, topic: undefined },
        `${topicTitle(id)} (${counts.competencies[id]})`,
      ]),
      ...(filter.domain || id === opened ? within(id) : []),
    ]);
}

/**
 * @param {E.Filter} filter As it is in effect.
 * @param {E.Counts} counts
 * @param {{banks: E.BankView[], outline: E.Outline, statuses: E.Status[]}} offered
 * @param {(changes: E.Filter) => unknown} change
 */
export function filterFields(filter, counts, { banks, outline, statuses }, change) {
  const isChosen = (/** @type {Choice} */ [sets]) =>
    NAMES.every((name) => !(name in sets) || sets[name] === filter[name]);
  /** @param {string} label @param {Choice[]} choices @param {E.Filter} [cleared] */
  const choice = (label, choices, cleared) =>
    choices.length > 1 &&
    field(
      label,
      select(
        choices.map(([, text], at) => [at, text]),
        choices.findIndex(isChosen),
        (at) => change({ ...cleared, ...choices[at][0] }),
      ),
    );
  /** @param {typeof NAMES[number]} name @param {string} all @param {string[][]} entries @returns {Choice[]} */
  const named = (name, all, entries) => [
    [{ [name]: undefined }, all],
    ...entries.map(([id, text]) => /** @type {Choice} */ ([{ [name]: id }, text])),
  ];
  const anySubject = { competency: undefined, topic: undefined };
  const imported = banks
    .filter((bank) => (!bank.builtIn && bank.enabled) || bank.id === filter.bank)
    .map(({ id, title }) => [id, title]);
  const domains = listed(
    counts.domains,
    session.blueprint.domains.map(({ id }) => id),
  ).map((id) => [id, `${topicTitle(id)} (${counts.domains[id]})`]);
  const difficulties = listed(counts.difficulties, ["recall", "applied", "analysis"]).map((id) => [
    id,
    `${KINDS.get(id) ?? capital(id)} (${counts.difficulties[id]})`,
  ]);
  const shown = statuses.map((status) => [status, `${STATUSES[status]} (${counts.statuses[status] ?? 0})`]);
  const topics = outline.chapters.flatMap((chapter) => chapter.topics);
  return [
    choice("Bank", named("bank", "Built-in questions", imported), {
      ...anySubject,
      revision: undefined,
      domain: undefined,
      difficulty: undefined,
    }),
    choice("Domain", named("domain", "All domains", domains), anySubject),
    choice("Topic", [[anySubject, "All topics"], ...subjects(filter, counts, topics)]),
    choice("Show", named("status", "Any question", shown)),
    choice(
      "Level",
      LEVELS.map(([level, text]) => [{ level }, text]),
    ),
    choice("Kind of question", named("difficulty", "Any kind", difficulties)),
  ];
}
