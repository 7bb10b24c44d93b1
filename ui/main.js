/** Starts the page, and handles what belongs to no one screen. */
import { failure, listen, shell } from "./api.js";
import { dropBrowserHabits } from "./browser-habits.js";
import { openSearch } from "./components/search-button.js";
import { watchGestures } from "./gestures.js";
import { address } from "./places.js";
import { go, goBack, refresh, screenName, showTrouble } from "./router.js";
import { session, stepTextSize } from "./session.js";
// Loaded now, so that Home is drawn before the first paint.
import "./screens/home.js";

dropBrowserHabits();
watchGestures();
refresh();

/** Whether a redraw that the user did not ask for would get in their way. */
const isOccupied = () =>
  ["room", "import", "flashcards"].includes(screenName()) ||
  document.querySelector("dialog[open]") ||
  document.activeElement?.matches("textarea, input[type=text], input[type=search]");

document.addEventListener("click", (event) => {
  const target = event.target instanceof Element && event.target.closest("a")?.getAttribute("href");
  if (!target) return;
  event.preventDefault();
  if (target.startsWith("#")) go(target);
  else shell("open_link", { url: target });
});

document.addEventListener("keydown", (event) => {
  if (event.altKey && event.key === "ArrowLeft" && !isOccupied()) goBack("#/home");
  if ((event.ctrlKey || event.metaKey) && ["+", "=", "-"].includes(event.key)) {
    event.preventDefault();
    stepTextSize(event.key === "-" ? -1 : 1);
  }
  if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "k" && screenName() !== "room") {
    event.preventDefault();
    openSearch(go);
  }
});

window.addEventListener("unhandledrejection", async ({ reason }) => {
  const { code, message } = failure(reason);
  if (code === "examRunning" || code === "notRunning") return refresh();
  if (code === "damagedDatabase") return showTrouble(reason);
  (await import("./components/dialog.js")).toast(message, { isError: true });
});

listen("outside", () => isOccupied() || refresh());

listen("closing", async () => (await import("./room/status.js")).confirmClosing());

listen("tick", (tick) => {
  const isElsewhere = screenName() !== "room";
  if (tick.kind === "running" && isElsewhere && tick.pulse.attempt !== session.practice) refresh();
});

listen("tauri://drag-drop", ({ paths }) => {
  const sources = JSON.stringify(paths.map((path) => ({ path, options: {} })));
  if (paths.length && screenName() !== "room") go(address("import", "", { sources }));
});
