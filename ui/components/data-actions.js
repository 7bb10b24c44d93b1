/** Merging, restoring and resetting. */
import { call, shell } from "../api.js";
import { h } from "../dom.js";
import { count, moment } from "../format.js";
import { go } from "../router.js";
import { table } from "./controls.js";
import { dialog, toast } from "./dialog.js";

const MOST_LISTED = 20;

/** @param {string} title @param {import("../dom.js").Child} body @param {string} label @param {() => Promise<string>} replace */
async function replaceData(title, body, label, replace) {
  const run = async () => toast(`Done. The data from before is kept in ${await replace()}`);
  if (await dialog(title, body, { label, run, isDanger: true })) await go("#/home");
}

export async function merge() {
  const file = await shell("choose_source", { folder: false });
  if (!file) return;
  const { additions, remarks } = await call("merge_offer", { file });
  const notices = remarks.slice(0, MOST_LISTED).map((remark) => h("p", "notice", remark));
  if (additions.length === 0)
    return void (await dialog("Nothing to merge", [
      h("p", "", "This computer already has everything in that backup."),
      notices,
    ]));
  const body = [
    h(
      "p",
      "",
      "This adds the following. Nothing here is removed, your settings stay, and a copy is kept first.",
    ),
    h(
      "ul",
      "",
      additions.map((addition) => h("li", "", addition)),
    ),
    notices,
  ];
  const run = async () =>
    toast(`Merged. The data from before is kept in ${(await call("merge", { file })).kept}`);
  if (await dialog("Merge this backup?", body, { label: "Merge", run })) await go("#/home");
}

export async function restore() {
  const file = await shell("choose_source", { folder: false });
  if (!file) return;
  const lost = await shell("restore_offer", { file });
  const row = (/** @type {E.Listed} */ { title, finishedAt, correct, total }) => [
    title,
    moment(finishedAt),
    `${correct} of ${total}`,
  ];
  const body = [
    h(
      "p",
      "",
      `${file} is whole. It replaces all results, banks and settings. A copy of what it replaces is kept.`,
    ),
    lost.length > 0 && [
      h(
        "p",
        "notice",
        `The backup lacks ${count(lost.length, "attempt")} that you have here. Merging instead keeps both.`,
      ),
      table(
        "Attempts that are replaced",
        ["Attempt", "Finished", "Score"],
        lost.slice(0, MOST_LISTED).map(row),
      ),
    ],
  ];
  await replaceData("Restore this backup?", body, "Restore", () => shell("restore", { file }));
}

/** @param {string} label @param {string} text */
export const reset = (label, text) =>
  replaceData(`${label}?`, h("p", "", text), label, () => shell("reset", {}));
