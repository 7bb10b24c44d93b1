/** One question, with the revisions side by side where its answer changed. */
import { call } from "../api.js";
import { sideBySide } from "../components/explained.js";
import { questionTools } from "../components/question-tools.js";
import { h } from "../dom.js";
import { revisionName } from "../session.js";

/** @param {import("../router.js").Route} route @returns {Promise<import("../router.js").Screen>} */
export async function screen({ id }) {
  const view = await call("question", { question: Number(id) });
  const validity = view.teachings
    .map(({ revision }) => (revision ? `MCP ${revisionName(revision)}` : "revision not stated"))
    .sort()
    .join(" and ");
  return {
    title: view.lesson?.title ?? view.domain?.title ?? "Question",
    lead: [view.id, view.deep && "Deep: beyond the exam", validity].filter(Boolean).join(" · "),
    back: "#/questions",
    body: h("div", "card stack tight", sideBySide(view), questionTools(view)),
  };
}
