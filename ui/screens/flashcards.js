/** The rows of the quick reference, turned over one by one. */
import { call } from "../api.js";
import { button, empty, link } from "../components/controls.js";
import { guideTabs } from "../components/frame.js";
import { spans } from "../components/rich.js";
import { fill, h } from "../dom.js";
import { count } from "../format.js";
import { session } from "../session.js";

/** @type {[E.Recall, string][]} */
const RATINGS = [
  ["missed", "Missed it"],
  ["luckyGuess", "Not sure"],
  ["known", "Knew it"],
];

/** @param {import("../router.js").Route} route @returns {Promise<import("../router.js").Screen>} */
export async function screen({ id, query, left }) {
  const revision = query.get("revision") ?? session.settings.revision;
  const { cards, due, total } = await call("flashcards", { page: id || null, revision });
  const table = h("div");

  const rate = async (/** @type {E.Recall} */ recall) => {
    await call("rate_flashcard", { id: cards[0].id, revision, recall });
    cards.shift();
    show(false)?.focus();
  };
  /** @param {boolean} isTurned @returns {HTMLElement | undefined} What to give the focus to. */
  const show = (isTurned) => {
    if (cards.length === 0)
      return void fill(
        table,
        empty(
          "All done for now",
          "Cards that you missed or doubted come back when they are due.",
          link("Home", "#home", "button primary"),
        ),
      );
    const { topic, front, back } = cards[0];
    const buttons = isTurned
      ? RATINGS.map(([recall, label], at) =>
          button([label, h("kbd", "", at + 1)], () => rate(recall), { "data-rating": at + 1 }),
        )
      : [button("Turn over", () => show(true)?.focus(), "primary")];
    const answer =
      isTurned &&
      h(
        "dl",
        { class: "landing", tabindex: -1 },
        back.map(([heading, text]) => [h("dt", "", heading), h("dd", "", spans(text))]),
      );
    fill(
      table,
      h(
        "section",
        "card stack flashcard",
        h("p", "eyebrow", `${topic} · ${cards.length} to go`),
        h("h2", "", spans(front)),
        answer,
        h("div", "row", buttons),
      ),
    );
    return answer || buttons[0];
  };
  document.addEventListener(
    "keydown",
    ({ key }) => {
      /** @type {HTMLElement | null} */ (table.querySelector(`[data-rating="${Number(key)}"]`))?.click();
    },
    { signal: left },
  );

  show(false);
  return {
    title: "Flashcards",
    lead: `${count(total, "card")} under MCP ${revision}; ${due} due.`,
    body: [guideTabs("#flashcards"), table],
  };
}
