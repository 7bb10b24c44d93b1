/** Offers to grade past attempts by keys that have changed. */
import { call } from "../api.js";
import { h } from "../dom.js";
import { count } from "../format.js";
import { table } from "./controls.js";
import { dialog } from "./dialog.js";

const MOST_LISTED = 20;

/** @param {E.AttemptId | null} [only] */
export async function offerRegrade(only = null) {
  const offers = await call("regrade", { only, apply: false });
  if (offers.length === 0) return;
  const row = (/** @type {E.RegradeOffer} */ { attempt, title, original, correct, conflicts }) => [
    [`${title} (attempt ${attempt})`, conflicts.map((conflict) => h("p", "hint", conflict))],
    `${original.correct} of ${original.total}`,
    `${correct} of ${original.total}`,
  ];
  const body = [
    h("p", "", "The original scores are kept, and the new ones are shown beside them."),
    table("Attempts", ["Attempt", "Original", "Regraded"], offers.slice(0, MOST_LISTED).map(row)),
  ];
  await dialog(`Regrade ${count(offers.length, "attempt")}?`, body, {
    label: "Regrade",
    cancel: "Not now",
    run: () => call("regrade", { only, apply: true }),
  });
}
