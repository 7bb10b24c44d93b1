/** The exchanges that can be stepped through. */
import { call } from "../api.js";
import { link } from "../components/controls.js";
import { guideTabs } from "../components/frame.js";
import { rich } from "../components/rich.js";
import { h } from "../dom.js";
import { address } from "../places.js";

/** @param {E.WalkthroughEntry} entry @param {number} at */
const tile = ({ id, title, summary }, at) =>
  h(
    "article",
    "card stack tight walkthrough-tile",
    h("h2", "", h("span", "rank", at + 1), link(title, address("walkthrough", id), "entry")),
    rich(summary, "muted"),
  );

/** @returns {Promise<import("../router.js").Screen>} */
export async function screen() {
  const entries = await call("walkthroughs", {});
  return {
    title: "Walkthroughs",
    lead: "Follow a client and a server one message at a time, the old way and the new.",
    body: [guideTabs("#/walkthroughs"), h("div", "columns even", entries.map(tile))],
  };
}
