/** The preview of an import, of one file or several. */
import { call, failure, shell } from "../api.js";
import { button, card, link, pager, segmented, table } from "../components/controls.js";
import { toast } from "../components/dialog.js";
import { explained } from "../components/explained.js";
import { choices } from "../components/import-choices.js";
import { columnMapper, keyChooser } from "../components/import-needs.js";
import { showProblems } from "../components/problems.js";
import { offerRegrade } from "../components/regrade.js";
import { fill, h, liveRegion } from "../dom.js";
import { capital, count, grouped } from "../format.js";
import { address } from "../places.js";
import { go, remember } from "../router.js";

/** @typedef {import("../components/import-choices.js").Source} Source */

/** Shows progress in `place`, with a way to cancel, once the work has taken a moment. @template T @param {HTMLElement} place @param {Promise<T>} work */
function watched(place, work) {
  const meter = h("progress", { "aria-label": "Import progress" });
  const timer = setInterval(async () => {
    if (!meter.isConnected)
      fill(
        place,
        h(
          "div",
          "card row nowrap",
          meter,
          button("Cancel import", () => shell("cancel_import", {})),
        ),
      );
    const [done, total] = await shell("import_progress", {});
    if (total) meter.value = done / total;
  }, 120);
  return work.finally(() => {
    clearInterval(timer);
    fill(place);
  });
}

/** @param {Source} source */
const fileName = ({ path }) => path.split(/[\\/]/).at(-1) ?? path;

/** Every item, a page at a time. @param {E.Preview} preview @param {(skip: number) => Promise<E.PreviewPage>} load */
function items(preview, load) {
  const element = h("div", "stack");
  const show = (/** @type {E.PreviewPage} */ { skipped, questions, size }, /** @type {number} */ skip) => {
    const first = Math.max(0, skip - preview.skipped) + 1;
    const turn = async (/** @type {number} */ to) => {
      show(await load(to), to);
      element.querySelector("h2")?.focus();
    };
    fill(
      element,
      skipped.length > 0 &&
        h(
          "section",
          "card stack",
          h("h2", { tabindex: -1 }, `${count(preview.skipped, "item")} will be skipped`),
          table(
            "Skipped items",
            ["Place", "Reason"],
            skipped.map(({ place, reason }) => [capital(place), capital(reason)]),
          ),
        ),
      questions.length > 0 && h("h2", { tabindex: -1 }, "Are these answers right?"),
      questions.map(({ place, question }, at) =>
        h(
          "article",
          "card stack tight",
          h(
            "p",
            "muted small",
            `${grouped(first + at)} of ${grouped(preview.questions)} · ${capital(place)}`,
          ),
          explained(question),
        ),
      ),
      pager(skip, size, skip + size < preview.skipped + preview.questions, turn),
    );
  };
  show(preview.firstPage, 0);
  return element;
}

/** @param {E.Imported[]} banks */
function summary(banks) {
  const sum = (/** @type {(bank: E.Imported) => number} */ of) =>
    banks.reduce((all, bank) => all + of(bank), 0);
  const counts = [
    `${sum((bank) => bank.added)} added`,
    `${sum((bank) => bank.updated)} changed`,
    `${sum((bank) => bank.unchanged)} unchanged`,
    `${sum((bank) => bank.removed)} removed`,
    `${sum((bank) => bank.skipped.length)} skipped`,
  ];
  return `Imported${banks.length > 1 ? ` ${banks.length} banks` : ""}: ${counts.join(", ")}.`;
}

/** Of files that are dropped together, one must not replace another unseen. @param {Source} source @param {E.Imported[]} imported */
async function refuseTwin({ path, options }, imported) {
  const { id } = await call("preview_import", { path, options });
  if (imported.some((bank) => bank.id === id))
    throw { code: "refused", message: `An earlier file is also bank “${id}”.`, need: null };
}

/** @param {import("../router.js").Route} route @returns {import("../router.js").Screen} */
export function screen({ query, left }) {
  /** @type {Source[]} */
  let sources = query.has("sources")
    ? JSON.parse(query.get("sources") ?? "")
    : [{ path: query.get("path") ?? "", options: {} }];
  let shown = sources[0];
  const progress = h("div", { class: "messages", role: "status" });

  // So that a redraw, as by the revision toggle, keeps what the user has stated.
  const keep = () => left.aborted || remember(address("import", "", { sources: JSON.stringify(sources) }));
  const show = (source = shown) => {
    shown = source;
    keep();
    return content.update();
  };

  /** A file that fails stays on screen, and does not stop the others. */
  const commit = async () => {
    /** @type {E.Imported[]} */
    const imported = [];
    const failures = [];
    for (const source of sources) {
      try {
        if (imported.length > 0) await refuseTwin(source, imported);
        imported.push(
          ...(await watched(progress, call("import", { paths: [source.path], options: source.options }))),
        );
        sources = sources.filter((other) => other !== source);
      } catch (thrown) {
        failures.push(failure(thrown));
        if (failure(thrown).code === "cancelled") break;
      }
    }
    if (!left.aborted) await (sources.length ? show(sources[0]) : go("#/banks"));
    const troubles = [
      ...imported.flatMap((bank) => bank.conflicts),
      ...(failures.length && sources.length + imported.length > 1
        ? [`Not imported yet: ${sources.map(fileName).join(", ")}.`]
        : []),
      ...failures.slice(0, 1).map(({ message }) => message),
    ];
    toast([...(imported.length ? [summary(imported)] : []), ...troubles].join(" "), {
      isError: troubles.length > 0,
    });
    if (imported.some((bank) => bank.updated > 0)) await offerRegrade();
  };

  /** @param {Source} source */
  const previewOf = async (source) => {
    const { path, options } = source;
    const preview = await watched(progress, call("preview_import", { path, options }));
    if (preview.existing && preview.freeId)
      source.namesake ??= { title: preview.existing, freeId: preview.freeId };
    const check = async () =>
      showProblems(preview.title, await watched(progress, call("check_file", { path, options })));
    const action = sources.length > 1 ? `Import all ${sources.length} files` : "Import";
    return [
      card(
        `${preview.title}: ${count(preview.questions, "question")}`,
        choices(preview, source, () => show()),
        preview.notes.map((note) => h("p", "hint", note)),
        h(
          "div",
          "row spread action-bar",
          button("Check the bank", check),
          h("div", "row", link("Cancel", "#/banks", "button"), button(action, commit, "primary")),
        ),
      ),
      items(preview, (skip) => watched(progress, call("preview_page", { path, options, skip }))),
    ];
  };

  /** @param {E.Failure} failed @param {Source} source */
  const obstacle = ({ need, message }, { options }) => {
    if (need?.kind === "keys") return keyChooser(need, message, options, () => show());
    if (need?.kind === "columns") return columnMapper(need.columns, message, options, () => show());
    return card(
      "Nothing was imported",
      h("p", { class: "notice bad", role: "alert" }, message),
      h(
        "div",
        "row",
        link("Back to banks", "#/banks", "button"),
        button("Try again", () => show()),
      ),
    );
  };

  const leaveOut = () => {
    sources = sources.filter((source) => source !== shown);
    return show(sources[0]);
  };
  const picker = () =>
    h(
      "div",
      "row spread",
      segmented(
        "Each file becomes a bank",
        sources.map((source, at) => [at, fileName(source)]),
        sources.indexOf(shown),
        (at) => show(sources[at]),
      ),
      button("Leave this file out", leaveOut, "quiet"),
    );

  /** @type {ReturnType<typeof liveRegion>} */
  const content = liveRegion(async () => {
    const source = shown;
    const body = await previewOf(source).catch((thrown) => obstacle(failure(thrown), source));
    return [sources.length > 1 && picker(), h("p", "muted", source.path), body];
  });
  content.element.addEventListener("change", keep);
  return { title: "Import", back: "#/banks", body: [progress, content.element], shown: content.update };
}
