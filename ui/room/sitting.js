/** An attempt in play: its state on screen, and the queue of steps on their way to disk. */
import { call, failure } from "../api.js";

/** The field of a question that each step sets. */
const FIELDS = { select: "selected", strike: "struck", flag: "flagged", confide: "sure", check: "checked" };

export class Sitting extends EventTarget {
  /** @type {E.Step[]} */
  #queue = [];
  /** @type {Promise<void> | null} */
  #saving = null;
  #taken = 0;
  /** Why the latest write failed, until one succeeds. @type {string | null} */
  trouble = null;

  /** @param {E.SittingView} view */
  constructor(view) {
    super();
    this.view = view;
  }

  get question() {
    return this.view.questions[this.view.current - 1];
  }

  get isSaved() {
    return this.#queue.length === 0;
  }

  /** Shows the steps at once; "status" tells when they are saved. @param {E.Step[]} steps */
  take(...steps) {
    for (const step of steps) this.#apply(step);
    this.#queue.push(...steps);
    this.#taken++;
    this.dispatchEvent(new CustomEvent("step", { detail: steps[0] }));
    this.#tell("status");
    return this.save();
  }

  /** @param {E.Step} step */
  #apply(step) {
    if (step.kind === "visit") Object.assign(this.view, { current: step.number, reviewing: false });
    else if (step.kind === "review") this.view.reviewing = true;
    else if (step.kind === "pause") this.view.paused = step.on;
    else if (step.kind === "scratch") this.view.scratch = step.text;
    else if (step.kind !== "focusLost") {
      const { kind, number, ...value } = step;
      const [given = true] = Object.values(value);
      Object.assign(this.view.questions[number - 1], { [FIELDS[kind]]: given });
    }
  }

  /** Resolves to whether everything is on disk. */
  async save() {
    this.#saving ??= this.#drain().finally(() => {
      this.#saving = null;
    });
    await this.#saving;
    if (!this.isSaved && !this.trouble) await this.save();
    return this.isSaved;
  }

  async #drain() {
    do {
      const steps = [...this.#queue];
      try {
        const pulse = await call("take_steps", { attempt: this.view.attempt, steps });
        this.#queue.splice(0, steps.length);
        this.trouble = null;
        Object.assign(this.view, pulse);
        this.#tell("pulse");
      } catch (thrown) {
        const { code, message } = failure(thrown);
        if (code === "storage" || code === "damagedDatabase") return this.fail(message);
        // The engine will never take these steps, so its state is the one to show.
        this.#queue = [];
        return void this.dispatchEvent(new CustomEvent("stale", { detail: code === "refused" && message }));
      }
    } while (!this.isSaved);
    this.#tell("status");
  }

  /**
   * Takes over answers and flags that were given elsewhere, without undoing any given here meanwhile.
   * @returns {Promise<void>}
   */
  async catchUp() {
    const taken = this.#taken;
    if (!(await this.save())) return;
    const { questions } = await call("sitting", { attempt: this.view.attempt });
    if (taken !== this.#taken) return this.catchUp();
    const differing = questions.filter(({ selected, flagged }, at) => {
      const shown = this.view.questions[at];
      return shown.flagged !== flagged || shown.selected.join() !== selected.join();
    });
    for (const fresh of differing) Object.assign(this.view.questions[fresh.number - 1], fresh);
    if (differing.length > 0) this.#tell("caughtUp");
  }

  /** @param {string} message */
  fail(message) {
    this.trouble = message;
    this.#tell("status");
  }

  /** @param {string} name */
  #tell(name) {
    this.dispatchEvent(new Event(name));
  }
}
