/** Addresses, `#/screen/id?name=value`, and the way back through them. The slash tells them from places within a page. */

/** Each screen, and the entry of the side bar that it belongs to. @type {Record<string, string>} */
const SECTIONS = {
  home: "home",
  exam: "exam",
  "check-in": "exam",
  room: "exam",
  paper: "exam",
  practice: "practice",
  questions: "practice",
  question: "practice",
  compare: "compare",
  change: "compare",
  guide: "guide",
  lesson: "guide",
  page: "guide",
  walkthroughs: "guide",
  walkthrough: "guide",
  flashcards: "guide",
  checklist: "guide",
  progress: "progress",
  history: "progress",
  result: "progress",
  banks: "banks",
  import: "banks",
  settings: "settings",
};

/** @param {string} screen @param {string | number} [id] @param {Record<string, string | undefined>} [query] */
export function address(screen, id = "", query = {}) {
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return `#/${screen}${id === "" ? "" : `/${encodeURIComponent(id)}`}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
}

/** An unknown screen is Home. @param {string} text */
export function parse(text) {
  const [path, query] = text.slice(2).split("?");
  const [asked, id = ""] = path.split("/");
  const name = Object.hasOwn(SECTIONS, asked) ? asked : "home";
  return { name, section: SECTIONS[name], id: decodeURIComponent(id), query: new URLSearchParams(query) };
}

/** Kept here, because WebKit's history allows too few changes a second for a search box. */
export class Trail {
  here = "#/home";
  /** @type {{address: string, scroll: number}[]} */
  #before = [];

  /** @param {string} to @param {number} scroll How far down the screen that is left was. */
  go(to, scroll) {
    if (to !== this.here) this.#before.push({ address: this.here, scroll });
    this.here = to;
  }

  /** Gives how far down that screen was. @param {string} otherwise */
  back(otherwise) {
    const { address, scroll } = this.#before.pop() ?? { address: otherwise, scroll: 0 };
    this.here = address;
    return scroll;
  }
}
