/** Restoring and resetting, which Settings and the trouble screen both offer. */
import { shell } from "../api.js";
import { h } from "../dom.js";
import { go } from "../router.js";
import { dialog, toast } from "./dialog.js";

/** @param {string} title @param {string} text @param {string} label @param {() => Promise<string>} replace */
async function replaceData(title, text, label, replace) {
  const run = async () => toast(`Done. The data from before is kept in ${await replace()}`);
  if (await dialog(title, h("p", "", text), { label, run, isDanger: true })) await go("#home");
}

export async function restore() {
  const file = await shell("choose_source", { folder: false });
  if (file)
    await replaceData(
      "Restore this backup?",
      `${file} is checked first, then replaces all results, banks and settings. What it replaces is kept.`,
      "Restore",
      () => shell("restore", { file }),
    );
}

/** @param {string} label @param {string} text */
export const reset = (label, text) => replaceData(`${label}?`, text, label, () => shell("reset", {}));
