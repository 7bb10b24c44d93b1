/** One question, with the revisions side by side where its answer flips. */
import { call } from "../api.js";
import { sideBySide } from "../components/explained.js";
import { questionTools } from "../components/question-tools.js";
import { h } from "../dom.js";
import { revisionLabel } from "../format.js";

/** @param {import("../router.js").Route} route @returns {Promise<import("../router.js").Screen>} */
export async function screen({ id }) {
  const view = await call("question", { question: Number(id) });
  const validity = view.teachings
    .map(({ revision }) => revisionLabel(revision))
    .sort()
    .join(" and ");
  return {
    title: view.lesson?.title ?? view.domain?.title ?? "Question",
    lead: [view.id, validity].filter(Boolean).join(" · "),
    back: "#questions",
    body: h("div", "card stack tight", sideBySide(view), questionTools(view)),
  };
}
