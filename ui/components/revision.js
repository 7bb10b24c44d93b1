/** The one control for the revision that is looked at, and what the frame says when that is not the exam's. */
import { h } from "../dom.js";
import { changeSettings, revisionName, revisionRole, session } from "../session.js";
import { button, link, segmented } from "./controls.js";

/** @param {() => unknown} redraw */
export const revisionControl = (redraw) =>
  segmented(
    "Showing MCP revision",
    [...session.revisions.revisions]
      .reverse()
      .map(({ id }) => [id, [id, " ", h("span", "role", revisionRole(id))]]),
    session.settings.revision,
    (revision) => changeSettings({ revision }).then(redraw),
    `segmented revision ${session.settings.revision === session.settings.examRevision ? "" : "is-other"}`,
  );

/** A screen that shows another revision than the side bar's says so itself. @param {() => unknown} redraw */
export function revisionNotice(redraw, shown = session.settings.revision) {
  const { revision, examRevision } = session.settings;
  return (
    shown === revision &&
    revision !== examRevision &&
    h(
      "div",
      "notice row spread",
      h(
        "p",
        "",
        h("strong", "", `You are looking at MCP ${revisionName(revision)}.`),
        " ",
        link("Your exam", "#/settings"),
        ` uses ${examRevision}.`,
      ),
      button(
        "Back to my exam's revision",
        () => changeSettings({ revision: examRevision }).then(redraw),
        "quiet",
      ),
    )
  );
}
