/** A reference page, the glossary or exam day. */
import { call } from "../api.js";
import { pageText, sources } from "../components/reading.js";
import { h } from "../dom.js";
import { revisionName, session } from "../session.js";

/** @param {import("../router.js").Route} route @returns {Promise<import("../router.js").Screen>} */
export async function screen({ id }) {
  const page = await call("page", { id });
  const isReference = id !== "exam-day";
  return {
    title: page.title,
    lead: isReference && `Under MCP ${revisionName(session.settings.revision)}.`,
    back: "#/guide",
    body: h(
      "article",
      `card stack page ${isReference ? "reference" : "prose"}`,
      pageText(page),
      sources(page),
    ),
  };
}
