/** The course's contents, and the way to everything else there is to learn from. */
import { call } from "../api.js";
import { card, link } from "../components/controls.js";
import { guideTabs } from "../components/frame.js";
import { outline, readCount } from "../components/outline.js";
import { saveButton } from "../components/saving.js";
import { h } from "../dom.js";
import { count } from "../format.js";
import { address } from "../places.js";
import { remember } from "../router.js";

/** @param {E.Outline} course */
function nextUp({ chapters, next }) {
  const topics = chapters.flatMap((chapter) => chapter.topics);
  const read = readCount(topics);
  if (!next)
    return h(
      "section",
      "hero",
      h("p", "eyebrow", `All ${topics.length} lessons read`),
      h("h2", "", "You have finished the course"),
      h("p", "", "A mock exam will show how much has stayed with you."),
      h("div", "row", link("Set up a mock exam", "#/exam", "button primary")),
    );
  return h(
    "section",
    "hero",
    h("p", "eyebrow", read ? "Your next lesson" : "Start here"),
    h("h2", "", next.title),
    h(
      "div",
      "row wide",
      link(read ? "Continue the course" : "Start the course", address("lesson", next.id), "button primary"),
      h(
        "span",
        "muted",
        read
          ? `${read} of ${topics.length} lessons read`
          : `${count(topics.length, "lesson")} of about three minutes each`,
      ),
    ),
  );
}

/** @param {E.Titled[]} pages */
const pageLinks = (pages) =>
  h(
    "ul",
    "list",
    pages.map(({ id, title }) => h("li", "", link(title, address("page", id), "entry"))),
  );

/** @param {import("../router.js").Route} route @returns {Promise<import("../router.js").Screen>} */
export async function screen({ query, left }) {
  const course = await call("outline", {});
  const chapters = outline(course.chapters, course.next?.id, query.get("open")?.split(" "));
  // Back finds the same chapters open.
  const rememberOpen = () => {
    const open = [...chapters.querySelectorAll("[open]")].map((each) => each.getAttribute("data-chapter"));
    remember(address("guide", "", { open: open.join(" ") }));
  };
  chapters.addEventListener("click", rememberOpen, { signal: left });
  return {
    title: "Learn",
    lead: "A course on MCP that starts from nothing, and works offline.",
    actions: saveButton("Print the course", () => ({ kind: "course", revision: null })),
    body: [
      guideTabs("#/guide"),
      nextUp(course),
      h(
        "div",
        "contents",
        card("Chapters", chapters),
        h(
          "div",
          "stack",
          card(
            "Quick reference",
            pageLinks(course.pages.filter(({ id }) => id !== "exam-day")),
            h(
              "div",
              "row",
              saveButton("Print the reference", () => ({ kind: "reference", revision: null })),
            ),
          ),
          card(
            "Exam day",
            h("p", "muted", "What to expect, and how to use your time."),
            h("div", "row", link("Read about exam day", address("page", "exam-day"), "button")),
          ),
        ),
      ),
    ],
  };
}
