/** Setting up an exam. */
import { call, failure } from "../api.js";
import {
  button,
  checkbox,
  disclosure,
  field,
  input,
  link,
  segmented,
  select,
} from "../components/controls.js";
import { formOf, isAdjustable, requestOf, usualLength } from "../components/exam-form.js";
import { LEVELS } from "../components/filters.js";
import { icon } from "../components/icons.js";
import { switchButton } from "../components/no-match.js";
import { printExam } from "../components/printing.js";
import { waitingPapers } from "../components/standing.js";
import { startExam } from "../components/starting.js";
import { h, liveRegion } from "../dom.js";
import { count, duration } from "../format.js";
import { address } from "../places.js";
import { go, remember } from "../router.js";
import { changeSettings, revisionName, session } from "../session.js";

/** @type {[number, string][]} */
const EXTRA_TIMES = [
  [100, "None"],
  [125, "1.25×"],
  [150, "1.5×"],
  [200, "2×"],
];

function assumptions() {
  const { questions, minutes, passPercent, examPage } = session.blueprint;
  return h(
    "div",
    "stack tight",
    h(
      "p",
      "",
      `The exam page is reported to give ${minutes} minutes. ${questions} questions and a ${passPercent}% pass mark are the Linux Foundation's general rule for multiple-choice exams. ${session.revisions.note} `,
      link("Check the official exam page", examPage),
      ".",
    ),
    h(
      "p",
      "",
      "The rest is not published. We assume that some questions have several correct answers and you must choose them all, that every question counts, that a wrong answer costs nothing extra, that you are warned at 30, 15 and 5 minutes, and that each domain gets its share of the questions. ",
      link("All exam facts", "#/page/exam-day"),
    ),
  );
}

/** Why the result will not count towards the chance of passing. @param {E.ExamOffer} offer @param {E.ExamRequest} request */
function whyUncounted({ revision, isUncounted }, { level }) {
  if (revision && revision !== session.settings.examRevision)
    return `This exam is graded under MCP ${revisionName(revision)}`;
  if (level && level !== "core") return "Deep questions are harder than the real exam's";
  return isUncounted && "This time is not the real exam's pace";
}

/** @param {unknown} thrown @param {E.BankView | undefined} bank */
function refusal(thrown, bank) {
  const stated = Object.keys(bank?.revisions ?? {});
  const others = stated.includes(session.settings.revision) ? [] : stated;
  return h(
    "div",
    { class: "notice bad row spread", role: "alert" },
    h("p", "", failure(thrown).message),
    others.map(switchButton),
  );
}

/** @param {import("../router.js").Route} route @returns {Promise<import("../router.js").Screen>} */
export async function screen({ query }) {
  const { blueprint, settings } = session;
  const banks = (await call("banks", {})).filter(
    (bank) => bank.enabled && !(bank.builtIn && bank.kind === "pool"),
  );
  const form = formOf(query, banks);
  const request = () => requestOf(form, banks);
  const start = () =>
    form.examDay ? go(address("check-in", "", { request: JSON.stringify(request()) })) : startExam(request());

  const offer = liveRegion(async () => {
    try {
      const offered = await call("exam_offer", { request: request() });
      const { questions, limitMs, unseen, revision } = offered;
      const cause = whyUncounted(offered, request());
      return [
        cause && h("p", "notice", `${cause}, so it will not count towards your chance of passing.`),
        h(
          "div",
          "row spread",
          h(
            "p",
            "",
            h("strong", "", `${count(questions, "question")} in ${duration(limitMs ?? 0)}`),
            h(
              "span",
              "muted",
              `${revision ? ` · MCP ${revisionName(revision)}` : ""} · ${unseen} new to you`,
            ),
          ),
          h(
            "div",
            "row",
            button([icon("save"), "Print…"], () => printExam(request(), offered)),
            button(form.examDay ? "Begin check-in" : "Start exam", start, "primary"),
          ),
        ),
      ];
    } catch (thrown) {
      return refusal(
        thrown,
        banks.find(({ id }) => id === form.bank),
      );
    }
  }, "stack tight action-bar");

  /** @param {string} label @param {"questions" | "minutes"} name @param {import("../dom.js").Props} props */
  const amount = (label, name, props) =>
    field(
      label,
      input({ type: "number", min: 1, value: form[name], ...props }, (typed) => change({ [name]: typed })),
    );
  const length = liveRegion(
    async () =>
      isAdjustable(form, banks) && [
        amount("Questions", "questions", { max: 1000, placeholder: usualLength(form) ?? "Usual length" }),
        amount("Minutes", "minutes", { step: "any", placeholder: "The exam's pace" }),
      ],
    "fields",
  );
  const level = field(
    "Level",
    select(LEVELS, form.level, (level) => change({ level })),
  );
  level.hidden = Boolean(form.bank);

  /** @param {Partial<typeof form>} changes */
  const change = (changes) => {
    remember(address("exam", "", Object.assign(form, changes)));
    level.hidden = Boolean(form.bank);
    return Promise.all([offer.update(), changes.kind && length.update()]);
  };
  /** @typedef {Pick<typeof form, "kind" | "bank">} Choice */
  /** @param {Choice} choice @param {string} title @param {string} text */
  const paper = (choice, title, text) => ({
    choice,
    label: [h("strong", "", title), h("span", "hint", text)],
  });
  /** @param {boolean} builtIn @param {(questions: string) => string} text */
  const bankPapers = (builtIn, text) =>
    banks
      .filter((bank) => bank.builtIn === builtIn)
      .map(({ id, title, questions }) =>
        paper({ kind: "bank", bank: id }, title, text(count(questions, "question"))),
      );
  const papers = [
    paper(
      { kind: "full", bank: "" },
      "Full exam",
      `A mock: ${blueprint.questions} questions, ${blueprint.minutes} minutes`,
    ),
    ...bankPapers(true, (questions) => `${questions} to find your starting point`),
    paper({ kind: "custom", bank: "" }, "Custom", "Your own length and time"),
    ...bankPapers(false, (questions) => `Imported, ${questions}`),
  ];
  const chooser = segmented(
    "Kind of exam",
    papers.map(({ label }, at) => [at, label]),
    papers.findIndex(({ choice }) => choice.kind === form.kind && choice.bank === form.bank),
    (at) => change(papers[at].choice),
    "picks",
  );

  await Promise.all([offer.update(), length.update()]);
  return {
    title: "Set up an exam",
    body: [
      waitingPapers((await call("papers", {})).length),
      h(
        "div",
        "card stack",
        chooser,
        length.element,
        h(
          "div",
          "fields",
          segmented("Extra time", EXTRA_TIMES, settings.extraTime, (extraTime) =>
            changeSettings({ extraTime }).then(offer.update),
          ),
          level,
          field(
            "Name on the report",
            input({ value: settings.name, maxlength: 300 }, (name) => changeSettings({ name })),
          ),
        ),
        checkbox(
          "Exam-day mode",
          Boolean(form.examDay),
          (on) => change({ examDay: on ? "on" : "" }),
          "Like the real exam: the steps before it starts (ID, room check), full screen, no scratch pad and no copying. Leaving the window is noted on the result.",
        ),
        offer.element,
      ),
      disclosure("What is known about the real exam, and what we assume", assumptions, "card"),
    ],
  };
}
