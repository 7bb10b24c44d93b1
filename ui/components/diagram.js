/** The guide's diagrams, in SVG. Each is also read out step by step to a screen reader. */
import { h, svg } from "../dom.js";
import { session } from "../session.js";
import { sideways } from "./controls.js";

/** @typedef {import("../dom.js").Child} Child */
/** @typedef {{height: number, shapes: Child, steps: string[]}} Drawing */

const WIDTH = 680;

/** @param {number} x @param {number} y @param {string} text @param {string} [className] @param {string} [anchor] */
const label = (x, y, text, className, anchor = "middle") =>
  svg("text", { x, y, class: className, "text-anchor": anchor }, text);

/** @param {number} middle @param {number} y @param {number} width @param {string} text @param {string} className */
const box = (middle, y, width, text, className) => [
  svg("rect", { class: className, x: middle - width / 2, y, width, height: 30, rx: 7 }),
  label(middle, y + 20, text, className),
];

/** @param {string[]} parties @param {E.Message[]} messages @returns {Drawing} */
function sequence(parties, messages) {
  const margin = parties.length > 2 ? 80 : 150;
  const x = (/** @type {number} */ party) =>
    margin + ((WIDTH - 2 * margin) * party) / Math.max(parties.length - 1, 1);
  const height = 56 + 40 * messages.length;
  const message = (/** @type {E.Message} */ { from, to, label: text, reply }, /** @type {number} */ at) => {
    const y = 70 + 40 * at;
    if (from === to) {
      const width = 20 + 6.8 * text.length;
      return box(
        Math.min(Math.max(x(from), width / 2 + 1), WIDTH - width / 2 - 1),
        y - 22,
        width,
        text,
        "remark",
      );
    }
    const back = to > from ? -8 : 8;
    return [
      svg("line", { class: reply ? "arrow reply" : "arrow", x1: x(from), x2: x(to), y1: y, y2: y }),
      svg("path", { class: "head", d: `M${x(to)} ${y}l${back} -4.5v9z` }),
      label((x(from) + x(to)) / 2, y - 8, text, "halo"),
    ];
  };
  const party = (/** @type {string} */ name, /** @type {number} */ at) => [
    svg("line", { class: "life", x1: x(at), x2: x(at), y1: 30, y2: height }),
    box(x(at), 1, 150, name, "party"),
  ];
  const steps = messages.map(
    ({ from, to, label: text }) => `${parties[from]}${from === to ? "" : ` to ${parties[to]}`}: ${text}`,
  );
  return { height, shapes: [parties.map(party), messages.map(message)], steps };
}

/** @param {E.Zone[]} list @returns {Drawing} */
function zones(list) {
  const [tall, gap] = [76, 50];
  const zone = (/** @type {E.Zone} */ { name, boxes, link, boundary }, /** @type {number} */ at) => {
    const top = 1 + at * (tall + gap);
    const pitch = (WIDTH - 16) / boxes.length;
    const between = top + tall + gap / 2;
    return [
      svg("rect", { class: "zone", x: 1, y: top, width: WIDTH - 2, height: tall, rx: 10 }),
      label(14, top + 21, name, "zone-name", "start"),
      boxes.map((text, column) =>
        box(8 + pitch * (column + 0.5), top + 34, Math.min(pitch - 10, 220), text, "party"),
      ),
      at < list.length - 1 && [
        boundary && svg("line", { class: "boundary", x1: 0, x2: WIDTH, y1: between + 8, y2: between + 8 }),
        svg("path", {
          class: "arrow",
          d: `M120 ${top + tall + 4}v${gap - 8}m-5 -6l5 6l5 -6m0 ${20 - gap}l-5 -6l-5 6`,
        }),
        label(136, between + (boundary ? 0 : 4), link, "halo", "start"),
      ],
    ];
  };
  const steps = list
    .flatMap(({ name, boxes, link, boundary }) => [
      `${name}: ${boxes.join(", ")}`,
      link && `${boundary ? "Trust boundary" : "Link"}: ${link}`,
    ])
    .filter(Boolean);
  return { height: list.length * (tall + gap) - gap + 2, shapes: list.map(zone), steps };
}

/** @returns {Drawing} */
function weights() {
  const { domains } = session.blueprint;
  const scale = 390 / Math.max(...domains.map(({ weight }) => weight));
  const row = (/** @type {E.Domain} */ { title, weight }, /** @type {number} */ at) => [
    label(0, 32 * at + 18, title, undefined, "start"),
    svg("rect", { class: "head", x: 220, y: 32 * at + 3, width: weight * scale, height: 20, rx: 5 }),
    label(228 + weight * scale, 32 * at + 18, `${weight}%`, "zone-name", "start"),
  ];
  return {
    height: 32 * domains.length,
    shapes: domains.map(row),
    steps: domains.map(({ title, weight }) => `${title}: ${weight}%`),
  };
}

/** @param {E.Diagram} source */
export function diagram(source) {
  const { height, shapes, steps } =
    source.kind === "sequence"
      ? sequence(source.parties, source.messages)
      : source.kind === "zones"
        ? zones(source.zones)
        : weights();
  return h(
    "figure",
    "diagram",
    h("figcaption", "", source.kind === "weights" ? "The exam's domains, by weight" : source.title),
    sideways(svg("svg", { viewBox: `0 0 ${WIDTH} ${height}`, "aria-hidden": true }, shapes)),
    h(
      "ol",
      "unseen",
      steps.map((step) => h("li", "", step)),
    ),
  );
}
