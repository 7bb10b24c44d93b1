/** A lesson or a reference page. */
import { call } from "../api.js";
import { button, checkbox, link } from "../components/controls.js";
import { diagram } from "../components/diagram.js";
import { blocks } from "../components/rich.js";
import { practiseTopic } from "../components/starting.js";
import { h } from "../dom.js";
import { address } from "../router.js";
import { session } from "../session.js";

/** @param {import("../router.js").Route} route @returns {Promise<import("../router.js").Screen>} */
export async function screen({ id }) {
  const { title, section, pieces, read, mark } = await call("guide_page", { id });
  const markRead = (/** @type {boolean} */ on) => call("set_mark", { mark, on });
  const practiseIt = async () => {
    if (!read) await markRead(true);
    await practiseTopic({ competency: id });
  };
  return {
    title,
    lead: section !== "logistics" && `As it holds under MCP ${session.settings.revision}.`,
    back: ["Guide", "#guide"],
    actions:
      section === "reference" && link("Turn into flashcards", address("flashcards", id), "button primary"),
    body: h(
      "article",
      `card rich page ${section}`,
      pieces.map((piece) => (piece.kind === "text" ? blocks(piece.blocks, true) : diagram(piece.diagram))),
      section === "lesson" &&
        h(
          "div",
          "row spread action-bar",
          checkbox("I have read this lesson", read, markRead),
          button("Practise this", practiseIt, "primary"),
        ),
    ),
  };
}
