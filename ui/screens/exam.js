/** Setting up an exam. */
import { call, failure } from "../api.js";
import { button, card, checkbox, field, input, link, segmented } from "../components/controls.js";
import { revisionToggle } from "../components/frame.js";
import { saveButton } from "../components/saving.js";
import { startExam } from "../components/starting.js";
import { h, liveRegion } from "../dom.js";
import { count, duration, revisionLabel } from "../format.js";
import { address, go, remember } from "../router.js";
import { changeSettings, session } from "../session.js";

/** @type {[number, string][]} */
const EXTRA_TIMES = [
  [100, "None"],
  [125, "1.25×"],
  [150, "1.5×"],
  [200, "2×"],
];

function assumptions() {
  const { questions, minutes, passPercent } = session.blueprint;
  return card(
    "What is published, and what we assume",
    h(
      "p",
      "",
      `The exam page is reported to give ${minutes} minutes. ${questions} questions and a ${passPercent}% pass mark are the Linux Foundation's general rule for multiple-choice exams.`,
    ),
    h(
      "p",
      "",
      "Unpublished: whether there are multi-select or unscored questions, partial credit, penalties or time alerts, and the number of questions per domain. We assume some multi-select, all-or-nothing credit, no penalty, every question scored, alerts at 30, 15 and 5 minutes, and domains in proportion to their weights. ",
      link("All exam facts", "#page/exam-day"),
    ),
  );
}

/** @param {import("../router.js").Route} route @returns {Promise<import("../router.js").Screen>} */
export async function screen({ query }) {
  const { blueprint, revisions, settings } = session;
  const banks = (await call("banks", {})).filter(
    (bank) => bank.enabled && !(bank.builtIn && bank.kind === "pool"),
  );
  const form = { paper: "full", questions: "20", minutes: "", examDay: "", ...Object.fromEntries(query) };

  /** @returns {E.ExamRequest} */
  const request = () => {
    const isPool =
      form.paper === "custom" || banks.some(({ id, kind }) => id === form.paper && kind === "pool");
    const questions =
      form.paper === "custom" || (isPool && query.has("questions"))
        ? Math.max(0, Math.round(Number(form.questions)))
        : undefined;
    const timeMs = isPool && form.minutes ? Math.round(Number(form.minutes) * 60000) : undefined;
    return {
      bank: banks.find(({ id }) => id === form.paper)?.id,
      questions,
      timeMs,
      examDay: Boolean(form.examDay),
    };
  };
  const start = () =>
    form.examDay ? go(address("check-in", "", { request: JSON.stringify(request()) })) : startExam(request());

  const offer = liveRegion(async () => {
    try {
      const { questions, limitMs, unseen, revision } = await call("exam_offer", { request: request() });
      return [
        revision &&
          revision !== settings.examRevision &&
          h(
            "p",
            "notice",
            `This exam will be graded under ${revision}, but your exam's revision is ${settings.examRevision}. It will not count towards readiness.`,
          ),
        h(
          "div",
          "row spread",
          h(
            "p",
            "",
            h("strong", "", `${count(questions, "question")} in ${duration(limitMs ?? 0)}`),
            h("span", "muted", ` · ${revisionLabel(revision)} · ${unseen} unseen`),
          ),
          h(
            "div",
            "row",
            saveButton("Paper exam", () => ({ kind: "paper", request: request() })),
            button(form.examDay ? "Begin check-in" : "Start exam", start, "primary"),
          ),
        ),
      ];
    } catch (thrown) {
      return h("p", { class: "notice bad", role: "alert" }, failure(thrown).message);
    }
  }, "stack tight action-bar");

  const length = liveRegion(async () => {
    const bank = banks.find(({ id }) => id === form.paper);
    return (
      (form.paper === "custom" || bank?.kind === "pool") && [
        field(
          "Questions",
          input(
            {
              type: "number",
              min: 1,
              max: 1000,
              value: bank && !query.has("questions") ? "" : form.questions,
              placeholder: "Usual length",
            },
            (questions) => {
              if (questions) query.set("questions", questions);
              else query.delete("questions");
              change({ questions });
            },
          ),
        ),
        field(
          "Minutes",
          input(
            { type: "number", min: 1, step: "any", value: form.minutes, placeholder: "The exam's pace" },
            (minutes) => change({ minutes }),
          ),
        ),
      ]
    );
  }, "fields");

  /** @param {Partial<typeof form>} changes */
  const change = (changes) => {
    Object.assign(form, changes);
    remember(address("exam", "", { ...form, questions: query.get("questions") ?? undefined }));
    return Promise.all([offer.update(), changes.paper && length.update()]);
  };
  /** @param {string} id @param {string} title @param {string} text @returns {[string, import("../dom.js").Child]} */
  const paper = (id, title, text) => [id, [h("strong", "", title), h("span", "hint", text)]];
  const papers = [
    paper("full", "Full exam", `${blueprint.questions} questions, ${blueprint.minutes} minutes`),
    ...banks
      .filter((bank) => bank.builtIn)
      .map(({ id, title, questions }) => paper(id, title, `${questions} questions, every competency`)),
    paper("custom", "Custom", "Your own length and time"),
    ...banks
      .filter((bank) => !bank.builtIn)
      .map(({ id, title, questions }) => paper(id, title, `Imported, ${count(questions, "question")}`)),
  ];

  await Promise.all([offer.update(), length.update()]);
  return {
    title: "Set up an exam",
    body: [
      h(
        "div",
        "card stack",
        segmented("Paper", papers, form.paper, (id) => change({ paper: id }), "picks"),
        length.element,
        h(
          "div",
          "beside",
          revisionToggle("Specification revision"),
          h(
            "p",
            "hint",
            `${revisions.note} `,
            link("Confirm on the official exam page", blueprint.examPage),
            ".",
          ),
        ),
        h(
          "div",
          "fields",
          segmented("Extra time", EXTRA_TIMES, settings.extraTime, (extraTime) =>
            changeSettings({ extraTime }).then(offer.update),
          ),
          field(
            "Name on the report",
            input({ value: settings.name, maxlength: 300 }, (name) => changeSettings({ name })),
          ),
        ),
        checkbox(
          "Exam-day mode",
          Boolean(form.examDay),
          (on) => change({ examDay: on ? "on" : "" }),
          "A check-in rehearsal, full screen, no aids and no copying. Leaving the window is noted on the result.",
        ),
        offer.element,
      ),
      assumptions(),
    ],
  };
}
