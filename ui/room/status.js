/** Says whether the candidate's work is on disk, and keeps the room in step with the engine. */
import { listen } from "../api.js";
import { button } from "../components/controls.js";
import { toast } from "../components/dialog.js";
import { fill, h } from "../dom.js";
import { address, go, refresh } from "../router.js";

/** @param {import("./sitting.js").Sitting} sitting @param {AbortSignal} left */
export function status(sitting, left) {
  const { view } = sitting;
  const saved = h("span", "saved");
  const banner = h("div", { role: "alert" });
  let shownTrouble = sitting.trouble;
  sitting.addEventListener("status", () => {
    saved.textContent = sitting.trouble ? "Not saved" : sitting.isSaved ? "Saved" : "Saving";
    if (shownTrouble === sitting.trouble) return;
    shownTrouble = sitting.trouble;
    const text = `${sitting.trouble} You can go on: your answers wait in this window, so keep it open.`;
    fill(
      banner,
      sitting.trouble &&
        h(
          "div",
          "notice bad row spread",
          text,
          button("Try again", () => sitting.save()),
        ),
    );
  });

  sitting.addEventListener("stale", (event) => {
    if (left.aborted) return;
    const refusal = /** @type {CustomEvent<string | false>} */ (event).detail;
    if (refusal) toast(refusal, { isError: true });
    refresh();
  });
  listen("trouble", ({ message }) => sitting.fail(message), left);
  listen(
    "tick",
    (tick) => {
      if (tick.kind === "expired" && tick.attempt === view.attempt) go(address("result", view.attempt));
      if (tick.kind !== "running") return;
      if (tick.pulse.attempt !== view.attempt) return refresh();
      if (sitting.trouble) sitting.save();
      Object.assign(view, { remainingMs: tick.pulse.remainingMs, onPace: tick.pulse.onPace });
      sitting.dispatchEvent(new Event("pulse"));
    },
    left,
  );
  // The command line may have answered, finished or discarded.
  listen("outside", () => sitting.catchUp(), left);
  return { saved, banner };
}
