/** Shown in place of a screen that could not be loaded. */
import { button, link } from "../components/controls.js";
import { reset, restore } from "../components/data-actions.js";
import { h } from "../dom.js";
import { refresh } from "../router.js";

/** @param {E.Failure} failure @returns {import("../router.js").Screen} */
export function screen({ code, message }) {
  const isUnusable = code === "damagedDatabase" || code === "newerDatabase";
  const title = isUnusable ? "Your data cannot be opened" : "That could not be shown";
  const startFresh = () =>
    reset(
      "Start fresh",
      "The database is moved into the backups folder, not deleted, and a new one is made.",
    );
  return {
    title,
    bare: true,
    body: h(
      "main",
      "card stack trouble",
      h("h1", { tabindex: -1 }, title),
      h("p", "", message, code === "newerDatabase" && " Update the app to open it."),
      h(
        "div",
        "row",
        button("Try again", refresh, "primary"),
        isUnusable
          ? [button("Restore a backup…", restore), button("Start fresh…", startFresh)]
          : link("Home", "#/home", "button"),
      ),
    ),
  };
}
