/** Going on with the plan after a step of the course. */
import { call } from "../api.js";
import { go } from "../router.js";
import { startStep } from "./steps.js";

/** Home says when no step is left for today, and what the sheet is before a file dialog opens for it. */
export async function followPlan() {
  const { next, isTodayDone } = await call("plan", {});
  await (next && !isTodayDone && next.kind !== "sheet" ? startStep(next) : go("#/home"));
}

/** What `followPlan` will lead to once this lesson is read. @param {string} lesson */
export async function stepAfterLesson(lesson) {
  const [today] = (await call("plan", {})).days;
  const next = today.steps.find(({ done, kind, topic }) => !done && !(kind === "lesson" && topic === lesson));
  return next?.title ?? "That is all for today";
}
