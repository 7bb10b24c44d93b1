/** The room's keyboard, and the sheet that explains it. */
import { table } from "../components/controls.js";
import { dialog } from "../components/dialog.js";
import { h } from "../dom.js";
import { letter } from "../format.js";

/** @typedef {{keys: string[], does: string, run: () => unknown}} Shortcut */
/** @typedef {{options: number, pick: (letter: string) => void, strike?: (letter: string) => void}} Answering */

/** @type {Record<string, string>} */
const KEY_NAMES = { ArrowLeft: "←", ArrowRight: "→", Escape: "Esc" };

/**
 * An option's letter comes before a shortcut on the same key; with Alt held, the shortcut does.
 * @param {Shortcut[]} shortcuts
 * @param {() => Answering | null} answering
 * @param {AbortSignal} left
 */
export function bindKeys(shortcuts, answering, left) {
  /** @param {KeyboardEvent} event */
  const actionFor = (event) => {
    const target = /** @type {Element} */ (event.target);
    if (event.ctrlKey || event.metaKey || document.querySelector("dialog[open]")) return null;
    if (target.matches("textarea") && event.key !== "Escape") return null;
    if (event.key === "Enter" && target.closest("button, a, summary")) return null;
    if (event.key.startsWith("Arrow") && target.closest(".segmented, .sideways")) return null;
    const key =
      event.altKey && event.code.startsWith("Key")
        ? event.code.slice(3)
        : event.key.length === 1
          ? event.key.toUpperCase()
          : event.key;
    const options = answering();
    const position = /^[A-Z]$/.test(key) ? key.charCodeAt(0) - 65 : Number.parseInt(key, 10) - 1;
    if (options && !event.altKey && position >= 0 && position < options.options) {
      const act = event.shiftKey && key > "9" && options.strike ? options.strike : options.pick;
      return () => act(letter(position));
    }
    return shortcuts.find(({ keys }) => keys.includes(key))?.run;
  };
  document.addEventListener(
    "keydown",
    (event) => {
      const action = actionFor(event);
      if (!action) return;
      event.preventDefault();
      action();
    },
    { signal: left },
  );
}

/** @param {Shortcut[]} shortcuts @param {boolean} canStrike */
export function showKeys(shortcuts, canStrike) {
  const caps = (/** @type {string[]} */ keys) =>
    keys.map((key) => [h("kbd", "", KEY_NAMES[key] ?? key), " "]);
  const rows = [
    [caps(["A–E", "1–9"]), "Choose an option, or clear it"],
    ...(canStrike ? [[caps(["Shift", "A–E"]), "Strike an option out"]] : []),
    ...shortcuts.map(({ keys, does }) => [caps(keys), does]),
  ];
  return dialog("Keyboard shortcuts", [
    table("Shortcuts", ["Key", "Action"], rows),
    h(
      "p",
      "hint",
      "If a question has an option F, then F chooses it, and Alt+F flags. The same goes for other letters.",
    ),
  ]);
}
