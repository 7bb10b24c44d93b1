/** The decks of flashcards, and going through one. */
import { call } from "../api.js";
import { button, card, empty, link } from "../components/controls.js";
import { deck } from "../components/deck.js";
import { guideTabs } from "../components/frame.js";
import { startStep } from "../components/steps.js";
import { h } from "../dom.js";
import { count } from "../format.js";
import { address } from "../places.js";
import { revisionName, session, topicTitle } from "../session.js";

const DAILY = "daily";
const PORTION =
  "Each day brings the cards that are due, and new ones from the lessons that you read on earlier days.";

/** @param {E.Deck} deck */
function deckRow({ id, title, total, due, new: fresh }) {
  const known = total - due - fresh;
  const counts = [due && `${due} due`, fresh && `${fresh} new`, known && `${known} not due yet`];
  const way = (/** @type {string} */ label, /** @type {string} */ again, /** @type {string} */ style) =>
    h(
      "a",
      { href: address("flashcards", id, { again }), class: style, "aria-label": `${label}: ${title}` },
      label,
    );
  return h(
    "li",
    "row spread",
    h("div", "", h("h3", "", title), h("p", "hint", counts.filter(Boolean).join(" · "))),
    h(
      "div",
      "row",
      known > 0 && way(`Go through all ${total} again`, "1", known < total ? "button quiet" : "button"),
      known < total && way("Study", "", "button"),
    ),
  );
}

/** @returns {Promise<import("../router.js").Screen>} */
async function choice() {
  const { daily, decks } = await call("decks", { revision: null });
  return {
    title: "Flashcards",
    lead: `Terms and facts to recall, under MCP ${revisionName(session.settings.revision)}.`,
    body: [
      guideTabs("#/flashcards"),
      h(
        "section",
        "hero",
        h("p", "eyebrow", "Today"),
        h("h2", "", daily ? `${count(daily, "card")} for today` : "No cards are waiting today"),
        h("p", "", PORTION, !daily && " You can also study any deck below."),
        h(
          "div",
          "row",
          daily
            ? link("Start today's cards", address("flashcards", DAILY), "button primary")
            : link("Read a lesson", "#/guide", "button primary"),
        ),
      ),
      card("Decks, your weakest domain first", h("ul", "list", decks.map(deckRow))),
    ],
  };
}

/** @param {string} title @param {string} text */
async function planEnding(title, text) {
  const { next, isTodayDone } = await call("plan", {});
  return empty(
    title,
    text,
    next && !isTodayDone
      ? button(`Next: ${next.title}`, () => startStep(next), "primary")
      : link("Home", "#/home", "button primary"),
  );
}

/** @param {import("../router.js").Route} route @returns {Promise<import("../router.js").Screen>} */
export async function screen({ id, query, left }) {
  if (!id) return choice();
  const isInPlan = query.has("plan");
  const revision = isInPlan ? session.settings.examRevision : session.settings.revision;
  /** @type {E.DeckPick} */
  const pick =
    id === DAILY
      ? { kind: "daily", most: Number(query.get("most")) || null }
      : { kind: query.has("again") ? "again" : "domain", id };
  const cards = await call("flashcards", { pick, revision });
  const ending = async (/** @type {string} */ title, /** @type {string} */ text) =>
    isInPlan
      ? planEnding(title, text)
      : empty(title, text, link("All decks", "#/flashcards", "button primary"));
  const finished = (/** @type {number} */ known) =>
    ending(
      `You knew ${known} of ${cards.length}`,
      "Each card comes back when it is due. Those that you missed or doubted come first.",
    );
  const table = cards.length > 0 && deck(cards, revision, finished, left);
  return {
    title: id === DAILY ? "Today's flashcards" : `Flashcards: ${topicTitle(id)}`,
    lead: `Under MCP ${revisionName(revision)}.`,
    revision,
    back: "#/flashcards",
    body: table
      ? table.element
      : await ending(
          "No cards are waiting",
          id === DAILY
            ? PORTION
            : "No card of this deck is new or due. Among the decks, you can go through it again.",
        ),
    shown: () => table && document.activeElement?.matches("h1") && table.land(),
  };
}
