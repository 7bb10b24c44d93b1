/** The syllabus as a map. Each state has a shape of its own, so none depends on colour. */
import { h } from "../dom.js";
import { capital } from "../format.js";
import { address } from "../places.js";
import { session } from "../session.js";
import { button, card, disclosure, link } from "./controls.js";
import { icon } from "./icons.js";
import { practiseTopic } from "./starting.js";

/** @type {E.TopicState[]} */
const STATES = ["solid", "learning", "new"];
const TOPIC_QUESTIONS = 5;
/** The chapters that are open, so that Back from a lesson finds the map as it was left. */
const opened = new Set();

/** @param {E.TopicState} state @param {string} [title] */
const mark = (state, title) =>
  h("span", { class: `dot is-${state}`, title, "aria-hidden": true }, state === "solid" && icon("right"));

/** @param {E.TopicView[]} topics @param {E.TopicState} state */
const howMany = (topics, state) => topics.filter((topic) => topic.state === state).length;

/** @param {E.TopicView} topic */
export const costOf = ({ cost }) =>
  `Likely to cost ${cost < 0.1 ? "under 0.1" : cost.toFixed(1)} of the ${session.blueprint.questions} marks in an exam`;

/** A topic, with the ways to learn it. @param {E.TopicView} topic @param {string} note */
export function topicRow({ id, title, state }, note) {
  const read = link("Read", address("lesson", id), "button quiet");
  read.setAttribute("aria-label", `Read ${title}`);
  return h(
    "li",
    "topic",
    mark(state),
    h("div", "", title, h("span", "hint", note)),
    read,
    button("Practise", () => practiseTopic({ topic: id }, TOPIC_QUESTIONS), {
      class: "quiet",
      "aria-label": `Practise ${title}`,
      "data-key": `practise-${id}`,
    }),
  );
}

/** @param {E.ChapterView<E.TopicView>} chapter */
function chapterRow({ id, title, topics }) {
  const summary = h(
    "span",
    "chapter-line",
    h("span", "", title),
    h(
      "span",
      "marks",
      topics.map((topic) => mark(topic.state, `${topic.title}: ${topic.state}`)),
    ),
    h("span", "hint", `${howMany(topics, "solid")} of ${topics.length} solid`),
  );
  const note = (/** @type {E.TopicView} */ topic) =>
    topic.state === "learning" ? `Learning · ${costOf(topic)}` : capital(topic.state);
  const list = () =>
    h(
      "ul",
      "list",
      topics.map((topic) => topicRow(topic, note(topic))),
    );
  const element = disclosure(summary, list, "map-chapter", opened.has(id));
  element.addEventListener("toggle", () => (element.open ? opened.add(id) : opened.delete(id)));
  return element;
}

/** @param {E.ChapterView<E.TopicView>[]} chapters */
export function topicMap(chapters) {
  const topics = chapters.flatMap((chapter) => chapter.topics);
  return card(
    "Your topics",
    h(
      "div",
      "row wide",
      STATES.map((state) => h("span", "row", mark(state), `${howMany(topics, state)} ${state}`)),
      h(
        "span",
        "hint",
        "Solid means about three recent right answers. After some weeks without practice, a topic goes back to learning.",
      ),
    ),
    h("div", "", chapters.map(chapterRow)),
  );
}
