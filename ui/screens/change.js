/** One change in full: both answers, the messages, and its questions. */
import { call } from "../api.js";
import { button, card, link } from "../components/controls.js";
import { lessonButton } from "../components/lesson-sheet.js";
import { questionList } from "../components/question-list.js";
import { rich } from "../components/rich.js";
import { changeTags, sides } from "../components/sides.js";
import { practise } from "../components/starting.js";
import { h } from "../dom.js";
import { address } from "../places.js";

/** @param {import("../router.js").Route} route @returns {Promise<import("../router.js").Screen>} */
export async function screen({ id }) {
  const change = await call("change", { id });
  const { questions, lesson, walkthroughs } = change;
  return {
    title: change.title,
    lead: h("span", "row small", changeTags(change)),
    back: "#/compare",
    actions:
      questions.total > 0 &&
      button("Practise old versus new", () => practise({ kind: "migration", change: id }), "primary"),
    body: [
      card(
        "Why it matters",
        rich(change.why),
        h(
          "p",
          "related",
          lesson && lessonButton(lesson, null, id),
          walkthroughs.map((each) =>
            link(
              `Walkthrough: ${each.title}, message by message`,
              address("walkthrough", each.id, { view: "both" }),
            ),
          ),
        ),
      ),
      h(
        "div",
        "card stack tight",
        sides(change, true),
        change.sides.some(({ wire }) => wire.length > 0) &&
          h("p", "hint", "Lines with a bar in the margin differ between the revisions."),
      ),
      questions.total + questions.reserved > 0 &&
        card("Questions about this change", questionList(questions)),
    ],
  };
}
