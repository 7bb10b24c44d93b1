/** The room in which exams and practice are sat. It is austere on purpose. */
import { call } from "../api.js";
import { button } from "../components/controls.js";
import { dialog } from "../components/dialog.js";
import { fill, h, setText } from "../dom.js";
import { count } from "../format.js";
import { untilReleased, usesPointer } from "../gestures.js";
import { address } from "../places.js";
import { go } from "../router.js";
import { revisionName } from "../session.js";
import { aids } from "./aids.js";
import { clock } from "./clock.js";
import { examDay } from "./exam-day.js";
import { feedbackPane, saySure } from "./feedback.js";
import { bindKeys, showKeys } from "./keys.js";
import { moreOptions } from "./more.js";
import { moves } from "./moves.js";
import { questionPane } from "./question.js";
import { confirmFinish, reviewPane } from "./review.js";
import { status } from "./status.js";

export class Room {
  /** @type {ReturnType<typeof questionPane> | null} */
  #pane = null;
  #shown = 0;
  #reviewChoice = { filter: "all" };
  #revision = h("span", "tag");
  #title = h("h1", { tabindex: -1 });
  #main = h("main");
  #moves;
  #more;
  #pauseButton;
  #alerts = h("div", { class: "alerts", role: "alert" });

  /** @param {import("./sitting.js").Sitting} sitting @param {AbortSignal} left */
  constructor(sitting, left) {
    this.sitting = sitting;
    this.view = sitting.view;
    this.isExam = this.view.mode === "exam";
    this.isUntimed = this.view.mode === "practice";
    this.clock = this.isUntimed ? null : clock(sitting, (message) => this.#alert(message), left);
    this.proctor = this.view.examDay ? examDay(left) : null;
    const { tools, shortcuts, pace, scratch } = aids(sitting, this.clock);
    const { saved, banner } = status(sitting, left);
    this.#moves = moves(sitting, {
      previous: () => this.#previous(),
      next: () => this.#next(),
      flag: () => this.#flag(),
      check: () => this.#checkOrNext(),
      finish: () => this.#finish(),
      discard: () => this.#discard(),
    });
    this.shortcuts = [...this.#shortcuts(), ...shortcuts];
    bindKeys(this.shortcuts, () => this.#answering(), left);
    sitting.addEventListener(
      "step",
      (event) => left.aborted || this.#follow(/** @type {CustomEvent<E.Step>} */ (event).detail),
    );

    sitting.addEventListener("caughtUp", () => untilReleased().then(() => this.#show()));
    sitting.addEventListener("length", () => {
      this.#showTitle();
      untilReleased().then(this.#moves.draw);
    });
    this.#more = moreOptions(this.#main, left);
    sitting.addEventListener("status", () => this.#followClock());

    const pause = this.isExam
      ? ["Pause Exam", h("span", "muted", "(hides the question; the clock runs)")]
      : "Pause";
    this.#pauseButton = button(pause, () => this.#pause(), "quiet");
    const exits = [
      !this.isUntimed && this.#pauseButton,
      !this.isExam && button("Continue later", () => go(this.#origin), "quiet"),
    ];
    this.element = h(
      "div",
      `room ${this.view.examDay ? "exam-day" : ""}`,
      h(
        "header",
        "",
        h(
          "div",
          "room-head",
          h("div", "row", this.#revision, saved),
          this.#title,
          h("div", "row end", pace, this.clock?.element),
        ),
        h(
          "div",
          "room-tools",
          h("div", "row", exits),
          h(
            "div",
            "row end",
            tools,
            this.proctor?.toggle,
            button("Shortcuts", () => this.#help(), "quiet"),
          ),
        ),
        this.#alerts,
      ),
      h("div", "room-body", this.#main, scratch),
      h("div", "room-notes", this.#more.element, banner),
      h("footer", "", this.#moves.element),
    );
    // A clicked control keeps no focus, so that an arrow scrolls and Enter does not press it again.
    this.element.addEventListener("focusin", ({ target }) => {
      if (usesPointer() && target instanceof Element && target.matches("input, button")) this.#land();
    });
  }

  /** Sets that the plan offers lead back to it. */
  get #origin() {
    return this.view.source === "study" && !this.view.topic ? "#/practice" : "#/home";
  }

  /** Call once the room is on screen, since a visit makes a question seen. */
  enter() {
    if (this.isUntimed && this.view.paused)
      this.sitting.take({ kind: "pause", on: false }, { kind: "visit", number: this.view.current });
    else if (this.view.paused || this.view.reviewing) this.#show();
    else this.#visit(this.view.current);
  }

  /** Time can be up while the result still waits for the disk. */
  #followClock() {
    if (this.view.remainingMs === 0) {
      this.#pane = null;
      this.#main.inert = true;
    }
    if (this.sitting.trouble) this.#more.update();
  }

  /** @returns {import("./keys.js").Shortcut[]} */
  #shortcuts() {
    const working = (/** @type {() => unknown} */ run) => () => this.view.paused || run();
    return [
      { keys: ["N", "ArrowRight"], does: "Next", run: working(() => this.#next()) },
      { keys: ["P", "ArrowLeft"], does: "Previous", run: working(() => this.#previous()) },
      { keys: ["F"], does: "Flag", run: working(() => this.#flag()) },
      this.isUntimed && {
        keys: ["Enter"],
        does: "Check the answer, then go on",
        run: () => this.#checkOrNext(),
      },
      !this.isUntimed && {
        keys: ["R"],
        does: "Review",
        run: working(() => this.sitting.take({ kind: "review" })),
      },
      { keys: ["X"], does: "Finish", run: working(() => this.#finish()) },
      !this.isExam && { keys: ["Y"], does: "Sure", run: working(() => saySure(this.sitting, true)) },
      !this.isExam && { keys: ["U"], does: "Not sure", run: working(() => saySure(this.sitting, false)) },
      !this.isUntimed && {
        keys: ["Z"],
        does: this.isExam ? "Pause or resume; the clock keeps running" : "Pause or resume",
        run: () => this.#pause(),
      },
      this.clock && { keys: ["T"], does: "Tell a screen reader the time left", run: this.clock.speak },
      {
        keys: ["Escape"],
        does: this.proctor ? "Leave full screen" : "Return to the question",
        run: () =>
          this.proctor?.leaveFullScreen() ??
          (this.view.reviewing && !this.view.paused ? this.#previous() : this.#land()),
      },
      { keys: ["?"], does: "This list", run: () => this.#help() },
    ].flatMap((shortcut) => shortcut || []);
  }

  #answering() {
    const pane = this.#pane;
    /** @param {string} letter */
    const pick = (letter) => {
      pane?.pick(letter);
      pane?.reveal(letter);
    };
    return (
      pane && {
        options: this.sitting.question.options.length,
        pick,
        strike: this.view.examDay ? undefined : pane.strike,
      }
    );
  }

  /** @param {E.Step} step */
  #follow({ kind }) {
    if (["visit", "review", "pause", "check"].includes(kind)) return this.#show();
    this.#pane?.sync();
    if (kind !== "scratch") this.#moves.draw();
  }

  #showTitle() {
    const { current, questions, paused, reviewing } = this.view;
    setText(
      this.#title,
      paused ? "Paused" : reviewing ? "Review" : `Question ${current} of ${questions.length}`,
    );
  }

  async #show() {
    const { paused, reviewing } = this.view;
    const { question } = this.sitting;
    const revision = this.isExam ? this.view.revision : question.revision;
    setText(this.#revision, revision ? `MCP ${revisionName(revision)}` : "revision not stated");
    this.#pauseButton.disabled = paused;
    this.#showTitle();
    this.#pane = paused || reviewing || question.checked ? null : questionPane(this.sitting);
    const ticket = ++this.#shown;
    // Feedback has to be fetched, and the question before it must take no click meanwhile.
    if (question.checked) this.#main.inert = true;
    const content =
      this.#pane?.element ??
      (paused
        ? this.#pausePane()
        : reviewing
          ? reviewPane(this.sitting, this.#reviewChoice)
          : await feedbackPane(this.sitting));
    if (ticket !== this.#shown) return;
    this.#main.inert = false;
    fill(this.#main, content);
    this.#moves.draw();
    window.scrollTo(0, 0);
    this.#land();
    this.#more.update();
    this.#followClock();
  }

  #land() {
    /** @type {HTMLElement | null} */ (this.#main.querySelector(".landing"))?.focus({ preventScroll: true });
  }

  #pausePane() {
    return h(
      "div",
      { class: "empty landing", tabindex: -1 },
      h(
        "p",
        "",
        this.isExam
          ? "The question is hidden. The clock keeps running, as it does in the real exam."
          : "The clock is stopped.",
      ),
      button("Resume", () => this.#pause(), "primary"),
    );
  }

  /** @param {number} number */
  #visit(number) {
    this.sitting.take({ kind: "visit", number });
  }

  #previous() {
    if (this.view.reviewing || this.view.current > 1)
      this.#visit(this.view.current - (this.view.reviewing ? 0 : 1));
  }

  async #next() {
    const { reviewing, current, questions } = this.view;
    // A miss that is still on its way may add a question.
    if (this.isUntimed && current === questions.length) await this.sitting.save();
    if (reviewing || current !== this.view.current) return;
    if (current < questions.length) return this.#visit(current + 1);
    return this.isUntimed ? this.#finish() : void this.sitting.take({ kind: "review" });
  }

  #checkOrNext() {
    const { number, checked, selected, choose } = this.sitting.question;
    if (checked) return this.#next();
    if (selected.length === choose) this.sitting.take({ kind: "check", number });
  }

  #flag() {
    const { number, flagged } = this.sitting.question;
    if (!this.view.reviewing) this.sitting.take({ kind: "flag", number, on: !flagged });
  }

  #pause() {
    /** @type {E.Step[]} */
    const back =
      this.view.paused && !this.view.reviewing ? [{ kind: "visit", number: this.view.current }] : [];
    this.sitting.take({ kind: "pause", on: !this.view.paused }, ...back);
  }

  #help() {
    return showKeys(this.shortcuts, !this.view.examDay);
  }

  /** @param {string} message */
  #alert(message) {
    fill(
      this.#alerts,
      h(
        "div",
        "notice row spread",
        h("strong", "", message),
        button("Dismiss", () => fill(this.#alerts) && this.#land(), "quiet"),
      ),
    );
    setTimeout(() => fill(this.#alerts), 30000);
  }

  async #finish() {
    const { attempt } = this.view;
    if (this.isUntimed) await this.sitting.save();
    const run = async () => {
      if (!(await this.sitting.save()))
        throw { code: "storage", message: `Some answers are not saved yet. ${this.sitting.trouble}` };
      await go((await call("finish", { attempt })) ? address("result", attempt) : this.#origin);
    };
    const left = this.view.questions.filter(({ checked }) => !checked).length;
    if (!this.isUntimed)
      return void (await confirmFinish(this.view, this.isExam ? "Finish Exam" : "Finish", run));
    const body = h("p", "", `${count(left, "question")} to go. Only those that you answered will count.`);
    await (left > 0
      ? dialog("Finish this set?", body, { label: "Finish", cancel: "Keep working", run })
      : run());
  }

  async #discard() {
    const run = () => call("discard", { attempt: this.view.attempt }).then(() => go("#/exam"));
    await dialog(
      "Discard this exam?",
      h("p", "", "It leaves no result. The questions that you looked at still count as seen."),
      { label: "Discard exam", run, isDanger: true },
    );
  }
}
