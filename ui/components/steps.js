/** Starting a step of the plan, from wherever it is offered. */
import { address } from "../places.js";
import { go, refresh } from "../router.js";
import { changeSettings, session } from "../session.js";
import { practise } from "./starting.js";

export async function saveSheet() {
  await (await import("./saving.js")).save({ kind: "mine" });
  await refresh();
}

/** Reviews, mocks and the sheet belong to their own day. @param {E.PlanStep} step */
export const isOpenEarly = ({ kind }) => !["review", "flashcards", "mock", "sheet"].includes(kind);

/** @type {Record<E.StepKind, {action: string, why: string, start: (step: E.PlanStep) => unknown}>} */
export const STEPS = {
  changes: {
    action: "See what changed",
    why: "MCP has changed since you learnt it. Start with the answers that are now different.",
    start: () => go("#/compare"),
  },
  review: {
    action: "Start the review",
    why: "Questions that you missed or were unsure of, before you forget them.",
    start: ({ items }) => practise({ kind: "due" }, items),
  },
  flashcards: {
    action: "Start the flashcards",
    why: "A few facts to recall, from your weakest topics first.",
    start: ({ items }) => go(address("flashcards", "daily", { plan: "1", most: String(items) })),
  },
  diagnostic: {
    action: "Set up the diagnostic",
    why: "A short test that finds your starting point. You cannot fail it, and the plan adapts to it.",
    start: () => go(address("exam", "", { bank: "mcpa-diagnostic" })),
  },
  mock: {
    action: "Set up the mock exam",
    why: "New questions against the clock, as on the day.",
    start: () => go("#/exam"),
  },
  lesson: {
    action: "Read the lesson",
    why: "One idea, and the mistakes that people make with it.",
    start: ({ topic }) => go(address("lesson", topic ?? "", { plan: "1" })),
  },
  practice: {
    action: "Start practising",
    why: "A few questions on this topic. Each answer is explained as you go.",
    start: ({ topic, items }) => practise({ kind: "topic", id: topic ?? "" }, items),
  },
  mix: {
    action: "Start practising",
    why: "Reviews, weak topics and new ones. After a miss, you get another question on that topic.",
    start: ({ minutes }) => practise({ kind: "mix" }, minutes),
  },
  sheet: {
    action: "Save the sheet",
    why: "At most two pages of what you still get wrong, to read on the last evening.",
    start: saveSheet,
  },
};

/** The plan is for the user's exam, so a step also returns to that revision. @param {E.PlanStep} step */
export async function startStep(step) {
  const { revision, examRevision } = session.settings;
  // The step may still be called off, and leave this screen showing.
  if (revision !== examRevision) await changeSettings({ revision: examRevision }).then(refresh);
  await STEPS[step.kind].start(step);
}
