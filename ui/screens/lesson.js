/** One lesson, with its place in the course and its check questions. */
import { call } from "../api.js";
import { button, card, checkbox, disclosure, link } from "../components/controls.js";
import { icon } from "../components/icons.js";
import { lessonCheck } from "../components/lesson-check.js";
import { followPlan, stepAfterLesson } from "../components/onward.js";
import { outline } from "../components/outline.js";
import { pageText, revisionFlip, sources, walkthroughLinks } from "../components/reading.js";
import { practise } from "../components/starting.js";
import { fill, h, setText } from "../dom.js";
import { address } from "../places.js";
import { go, refresh, remember } from "../router.js";
import { session } from "../session.js";

const PRACTICE_LENGTH = 3;

/** @param {string} topic @param {boolean} on */
const markRead = (topic, on) => call("set_milestone", { milestone: { kind: "read", topic }, on });

/** @param {E.Lesson} lesson */
const neighbours = ({ previous, next }) => [
  previous && link([icon("back"), "Previous"], address("lesson", previous.id), "button quiet"),
  next && link(["Next", icon("next")], address("lesson", next.id), "button quiet"),
];

/** @param {E.Lesson} lesson @param {E.ChapterView<E.TopicEntry>[]} chapters */
function unreadNeeds({ needs }, chapters) {
  const topics = chapters.flatMap((chapter) => chapter.topics);
  const unread = needs.filter(({ id }) => topics.some((topic) => topic.id === id && !topic.read));
  return (
    unread.length > 0 &&
    h(
      "p",
      "hint",
      "Builds on: ",
      unread.map(({ id, title }, at) => [at > 0 && " · ", link(title, address("lesson", id))]),
    )
  );
}

/** @param {E.Lesson} lesson @param {boolean} isInPlan @param {() => unknown} marked */
function ending({ id, read, next }, isInPlan, marked) {
  const wording = () => (read ? "Continue" : "Mark as read and continue");
  const label = h("span", "", wording());
  // In place, since a redraw would lose the answers to the check questions.
  const tick = async (/** @type {boolean} */ on) => {
    await markRead(id, on);
    read = on;
    setText(label, wording());
    await marked();
  };
  const goOn = async () => {
    if (!read) await markRead(id, true);
    await (isInPlan ? followPlan() : go(next ? address("lesson", next.id) : "#/guide"));
  };
  const where = h(
    "strong",
    "",
    isInPlan ? "The next step of your plan" : (next?.title ?? "Back to the chapters"),
  );
  if (isInPlan) stepAfterLesson(id).then((title) => setText(where, title));
  return h(
    "section",
    { class: "card stack lesson-end", "aria-label": "Going on" },
    h(
      "div",
      "beside",
      h("p", "", h("span", "hint", "Up next"), where),
      button([label, icon("next")], goOn, { class: "primary", "data-key": "go-on" }),
    ),
    h(
      "div",
      "row spread action-bar",
      checkbox("I have read this lesson", read, tick),
      button("Practise this topic", () => practise({ kind: "topic", id }, PRACTICE_LENGTH), "quiet"),
    ),
  );
}

/** @param {import("../router.js").Route} route @returns {Promise<import("../router.js").Screen>} */
export async function screen({ id, query }) {
  const plan = query.get("plan") ?? "";
  const usual = plan ? session.settings.examRevision : session.settings.revision;
  const revision = query.get("revision") ?? usual;
  const lesson = await call("lesson", { topic: id, revision });
  let { chapters } = await call("outline", {});
  const checks = await call("lesson_checks", { topic: id, revision });
  const chapter = chapters.findIndex(({ topics }) => topics.some((topic) => topic.id === id));
  const { topics } = chapters[chapter];
  const flip = (/** @type {string} */ other) => {
    remember(address("lesson", id, { plan, revision: other === usual ? "" : other }));
    return refresh();
  };
  const margin = h("div", "lesson-margin", outline(chapters, id));
  const renewOutline = async () => {
    chapters = (await call("outline", {})).chapters;
    fill(margin, outline(chapters, id));
  };
  return {
    title: lesson.title,
    lead: `Chapter ${chapter + 1}: ${lesson.chapter} · Lesson ${topics.findIndex((topic) => topic.id === id) + 1} of ${topics.length}`,
    revision,
    back: "#/guide",
    actions: neighbours(lesson),
    body: h(
      "div",
      "lesson",
      h(
        "div",
        "stack",
        disclosure("All chapters and lessons", () => outline(chapters, id), "card lesson-contents"),
        h(
          "article",
          "card stack page",
          revisionFlip(lesson, flip),
          unreadNeeds(lesson, chapters),
          pageText(lesson),
          walkthroughLinks(lesson),
          sources(lesson),
        ),
        checks.length > 0 &&
          card(
            "Check yourself",
            h("p", "hint", "These are only for you. They do not change any score."),
            checks.map((check) => lessonCheck(check, revision)),
          ),
        ending(lesson, Boolean(plan), renewOutline),
      ),
      margin,
    ),
    shown: () => {
      const open = margin.querySelector("details[open]");
      if (open instanceof HTMLElement) margin.scrollTop = open.offsetTop - margin.clientHeight / 6;
    },
  };
}
