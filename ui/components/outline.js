/** The course's chapters, each opening on its lessons. */
import { h } from "../dom.js";
import { address } from "../places.js";
import { disclosure } from "./controls.js";
import { icon } from "./icons.js";

/** @param {E.TopicEntry[]} topics */
export const readCount = (topics) => topics.filter(({ read }) => read).length;

/** @param {E.TopicEntry} topic @param {boolean} isHere */
const lessonRow = ({ id, title, read }, isHere) =>
  h(
    "li",
    read ? "is-done" : "",
    h(
      "a",
      { href: address("lesson", id), "aria-current": isHere ? "step" : null },
      h("span", "dot", read && icon("right")),
      h("span", "", title, read && h("span", "unseen", " (read)")),
    ),
  );

/**
 * @param {E.ChapterView<E.TopicEntry>[]} chapters
 * @param {string | undefined} here The lesson to mark. Its chapter is open, unless others are named.
 * @param {string[]} [opened]
 */
export function outline(chapters, here, opened) {
  const chapter = (
    /** @type {E.ChapterView<E.TopicEntry>} */ { id, title, topics },
    /** @type {number} */ at,
  ) => {
    const read = readCount(topics);
    const summary = [
      h("span", "chapter-number", at + 1),
      h("span", "chapter-title", title),
      h("span", "chapter-count", `${read} of ${topics.length}`, h("span", "", " read")),
      icon("next"),
    ];
    const lessons = () =>
      h(
        "ol",
        "",
        topics.map((topic) => lessonRow(topic, topic.id === here)),
      );
    const isOpen = opened?.includes(id) ?? topics.some((topic) => topic.id === here);
    const element = disclosure(summary, lessons, read === topics.length ? "is-read" : "", isOpen);
    element.dataset.chapter = id;
    return element;
  };
  return h("nav", { class: "outline", "aria-label": "Chapters" }, chapters.map(chapter));
}
