/** What a candidate should be able to do, beside what their answers show. */
import { call } from "../api.js";
import { button, checkbox, tag } from "../components/controls.js";
import { guideTabs } from "../components/frame.js";
import { icon } from "../components/icons.js";
import { openLesson } from "../components/lesson-sheet.js";
import { h, setText } from "../dom.js";
import { session } from "../session.js";

/** @type {Record<E.TopicState, [string, string]>} */
const STATES = { new: ["New", ""], learning: ["Learning", "warn"], solid: ["Solid", "good"] };

/** @param {E.Skill} skill */
const skillRow = ({ topic, text, state, ticked }) =>
  h(
    "li",
    "skill",
    checkbox(text, ticked, (on) => call("set_milestone", { milestone: { kind: "ticked", topic }, on })),
    tag(...STATES[state]),
    button([icon("guide"), "Lesson"], () => openLesson(topic, null), {
      class: "quiet",
      "aria-label": `Lesson: ${text}`,
      "data-key": `lesson-${topic}`,
    }),
  );

/** @param {E.ChecklistGroup} group */
const competency = ({ part: { title, correct, total, percent }, skills }) =>
  h(
    "div",
    "",
    h(
      "div",
      "row spread",
      h("h3", "", title),
      total > 0 && h("span", "muted small", `${correct} of ${total} answers right (${percent}%)`),
    ),
    h("ul", "list", skills.map(skillRow)),
  );

/** @param {E.Domain} domain @param {E.ChecklistGroup[]} groups */
function domainCard({ title, competencies }, groups) {
  const own = groups.filter(({ part }) => competencies.some(({ id }) => id === part.id));
  const tally = h("span", "muted");
  const element = h(
    "section",
    "card stack",
    h("div", "row spread", h("h2", "", title), tally),
    own.map(competency),
  );
  const recount = () => {
    const boxes = [...element.querySelectorAll("input")];
    setText(tally, `${boxes.filter(({ checked }) => checked).length} of ${boxes.length} ticked`);
  };
  element.addEventListener("change", recount);
  recount();
  return element;
}

/** @returns {Promise<import("../router.js").Screen>} */
export async function screen() {
  const groups = await call("checklist", {});
  return {
    title: "Checklist",
    lead: "Tick what you can do. New, learning or solid is what your answers show.",
    body: [
      guideTabs("#/checklist"),
      h(
        "div",
        "stack",
        session.blueprint.domains.map((domain) => domainCard(domain, groups)),
      ),
    ],
  };
}
