/** An exam or a practice set in play. */
import { call } from "../api.js";
import { address } from "../places.js";
import { Room } from "../room/room.js";
import { Sitting } from "../room/sitting.js";
import { remember, screenName } from "../router.js";
import { session } from "../session.js";

/** @param {import("../router.js").Route} route @returns {Promise<import("../router.js").Screen>} */
export async function screen(route) {
  const attempt = Number(route.id);
  if (attempt !== session.exam && attempt !== session.practice) return afterwards(attempt, route);
  const sitting = new Sitting(await call("sitting", { attempt }));
  const room = new Room(sitting, route.left);
  route.left.addEventListener("abort", () => {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    // Practice stops when it is left.
    if (sitting.view.mode !== "exam" && screenName() !== "room") sitting.take({ kind: "pause", on: true });
  });
  return { title: sitting.view.title, bare: true, body: room.element, shown: () => room.enter() };
}

/** The attempt ended elsewhere. @param {number} attempt @param {import("../router.js").Route} route */
async function afterwards(attempt, route) {
  const hasResult = await call("result", { attempt }).then(
    () => true,
    () => false,
  );
  remember(hasResult ? address("result", attempt) : "#/home");
  return hasResult ? (await import("./result.js")).screen(route) : (await import("./home.js")).screen();
}
