/** One change, with each revision in a column. */
import { h } from "../dom.js";
import { capital } from "../format.js";
import { session } from "../session.js";
import { tag } from "./controls.js";
import { codeLine, references, rich } from "./rich.js";

/** @param {E.ChangeView} change */
export const changeTags = ({ kind, area, relevance }) => [
  tag(capital(kind), kind === "added" ? "good" : kind === "changed" ? "" : "warn"),
  h("span", "muted", `${area} · ${relevance} relevance`),
];

/** @param {E.WireLine[]} lines */
const wire = (lines) =>
  lines.length > 0 &&
  h(
    "pre",
    "wire",
    lines.map((line) => codeLine(line.spans, line.differs ? "mark" : "span")),
  );

/** @param {E.ChangeView} change @param {boolean} inFull */
export const sides = (change, inFull) =>
  h(
    "div",
    "columns sides aligned",
    change.sides.map((side) =>
      h(
        "div",
        "stack tight",
        h(
          "p",
          "side-title",
          side.revision,
          side.revision === session.settings.examRevision && h("span", "muted", " · your exam"),
        ),
        rich(side.answer),
        inFull && [h("div", "", references(side.references)), wire(side.wire)],
      ),
    ),
  );
