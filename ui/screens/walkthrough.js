/** An exchange, one message at a time, under one revision or under two side by side. */
import { call } from "../api.js";
import { button, link, segmented } from "../components/controls.js";
import { exchangeStep, origin, route } from "../components/exchange.js";
import { icon } from "../components/icons.js";
import { lessonButton } from "../components/lesson-sheet.js";
import { rich, withWholeWords } from "../components/rich.js";
import { fill, h, keepingFocus } from "../dom.js";
import { usesPointer } from "../gestures.js";
import { address } from "../places.js";
import { remember } from "../router.js";
import { revisionName, session } from "../session.js";

const BOTH = "both";
const MOVES = new Map([
  ["ArrowRight", 1],
  ["n", 1],
  ["ArrowLeft", -1],
  ["p", -1],
]);

/** @param {(by: number) => unknown} move @param {AbortSignal} left */
function bindKeys(move, left) {
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const by = MOVES.get(event.key);
    const isTaken =
      event.key.startsWith("Arrow") && /** @type {Element} */ (event.target).closest(".segmented");
    if (
      !by ||
      isTaken ||
      event.altKey ||
      event.ctrlKey ||
      event.metaKey ||
      document.querySelector("dialog[open]")
    )
      return;
    event.preventDefault();
    move(by);
  };
  document.addEventListener("keydown", onKey, { signal: left });
}

/** @param {import("../router.js").Route} route @returns {Promise<import("../router.js").Screen>} */
export async function screen({ id, query, left }) {
  const { title, summary, sides, pairs, lessons, next } = await call("walkthrough", { id });
  const compared = [sides[0], sides[sides.length - 1]];
  /** @type {[string, string][]} */
  const views = compared.map(({ revision }) => [revision, revisionName(revision)]);
  views.push([BOTH, "Side by side"]);
  const offered = (/** @type {string | null} */ name) => views.find(([each]) => each === name)?.[0];
  const usual = offered(session.settings.revision) ?? compared[1].revision;
  let view = offered(query.get("view")) ?? usual;
  /** Its place among the pairs, which holds in every view. */
  let place = Number(query.get("at")) || 0;
  const columns = () => [0, 1].filter((column) => view === BOTH || compared[column].revision === view);
  const rows = () => pairs.filter((pair) => columns().some((column) => pair[column] !== null));
  const position = () => {
    const ahead = rows().findIndex((pair) => pairs.indexOf(pair) >= place);
    return ahead < 0 ? rows().length - 1 : ahead;
  };

  const [list, controls, footnotes] = [
    h("ol", "step-list"),
    h("div", "row spread nowrap step-controls"),
    h("div", "stack tight"),
  ];
  const message = h("div", { "aria-live": "polite" });
  const player = h(
    "section",
    { class: "card stack player", "aria-label": "The current step" },
    controls,
    message,
  );
  const layout = h(
    "div",
    "walkthrough",
    h("div", "stack", player, footnotes),
    h("nav", { "aria-label": "Steps" }, list),
  );

  /** @param {number} at */
  const visit = (at) => {
    if (!rows()[at]) return;
    place = pairs.indexOf(rows()[at]);
    redraw();
    // Under a pointer, the buttons stay where they are.
    const { top, bottom } = player.getBoundingClientRect();
    if (top < 0 || (bottom > innerHeight && !usesPointer())) player.scrollIntoView();
  };
  const redraw = () => {
    remember(
      address("walkthrough", id, { view: view === usual ? "" : view, at: place ? String(place) : "" }),
    );
    keepingFocus(draw);
  };
  const entry = (/** @type {(number | null)[]} */ pair, /** @type {number} */ at) => {
    const [step] = columns()
      .reverse()
      .flatMap((column) => compared[column].steps[pair[column] ?? -1] ?? []);
    return h(
      "li",
      "",
      button(
        [
          h("span", "chapter-number", at + 1),
          h("span", "", withWholeWords(step.label), h("span", "hint", route(step))),
        ],
        () => visit(at),
        {
          class: "plain",
          "aria-current": at === position() ? "step" : null,
          "data-key": `step-${at}`,
        },
      ),
    );
  };
  const draw = () => {
    const [all, at] = [rows(), position()];
    const isLast = at === all.length - 1;
    const shown = columns().map((column) => compared[column]);
    layout.classList.toggle("is-both", view === BOTH);
    fill(list, all.map(entry));
    fill(
      controls,
      button([icon("back"), "Previous"], () => visit(position() - 1), {
        disabled: at === 0,
        "data-repeats": true,
      }),
      h("h2", { class: "landing", tabindex: -1 }, `Step ${at + 1} of ${all.length}`),
      button(["Next", icon("next")], () => visit(position() + 1), {
        class: "primary",
        disabled: isLast,
        "data-repeats": true,
      }),
    );
    fill(
      message,
      h(
        "div",
        "exchanges",
        columns().map((column) => exchangeStep(compared[column], all[at][column], view === BOTH)),
      ),
      isLast &&
        h(
          "div",
          "row spread action-bar",
          h("p", "muted", "That is the whole exchange."),
          next
            ? link(
                `Next walkthrough: ${next.title}`,
                address("walkthrough", next.id, { view: view === usual ? "" : view }),
                "button primary",
              )
            : link("All walkthroughs", "#/walkthroughs", "button primary"),
        ),
    );
    const origins = new Set(shown.map(origin));
    fill(
      footnotes,
      h(
        "p",
        "related",
        lessons.map((lesson) => lessonButton(lesson, view === BOTH ? null : view, lesson.id)),
      ),
      h(
        "p",
        "hint",
        "The ← and → keys move between steps. Lines with a bar in the margin are the ones to look at. ",
        origins.size > 1 ? shown.map((side) => `${side.revision}: ${origin(side)} `) : [...origins],
      ),
    );
  };
  const choose = (/** @type {string} */ chosen) => {
    view = chosen;
    redraw();
    // Else the arrow keys would go on to change the revision.
    if (usesPointer()) controls.querySelector("h2")?.focus({ preventScroll: true });
  };
  bindKeys((by) => visit(position() + by), left);
  draw();
  return {
    title,
    back: "#/walkthroughs",
    actions: h("div", "views", segmented("Revision to show", views, view, choose)),
    body: [rich(summary, "muted summary"), layout],
  };
}
