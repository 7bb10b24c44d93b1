/** Found questions. An unseen one stays covered until it is asked for, since looking uses it up. */
import { h } from "../dom.js";
import { count } from "../format.js";
import { address } from "../places.js";
import { link, tag } from "./controls.js";

/** @param {E.Found} found @param {number} [skip] How many came before this page. */
export function questionList({ entries, reserved }, skip = 0) {
  const row = (
    /** @type {E.Entry} */ { question, excerpt, topic, flips, deep, retired, missed, bookmarked, reported },
    /** @type {number} */ at,
  ) => {
    const target = address("question", question);
    const tags = [
      topic && h("span", "muted", topic),
      deep && tag("Deep"),
      flips && tag("The answer changed", "warn"),
      retired && tag("No longer asked"),
      missed && tag("Missed", "bad"),
      bookmarked && tag("Bookmarked"),
      reported && tag("Marked as looking wrong"),
    ];
    return excerpt === null
      ? h(
          "li",
          "row spread",
          h("span", "row", `Question ${skip + at + 1}, not seen yet`, tags),
          link("Open it", target, "button quiet"),
        )
      : h("li", "", link(excerpt, target, "entry"), h("div", "row small", tags));
  };
  return [
    entries.length > 0 && h("ul", "list", entries.map(row)),
    reserved > 0 &&
      h(
        "p",
        "hint",
        `${count(reserved, "more new question")} ${reserved === 1 ? "is" : "are"} held back for your mock exams. `,
        link("Settings", "#/settings"),
        " can release them.",
      ),
  ];
}
