/** The three questions that fit the plan to a candidate. */
import { h } from "../dom.js";
import { session } from "../session.js";
import { field, input, select } from "./controls.js";

/** @param {(changes: Partial<E.Settings>) => unknown} change */
export function planFields(change) {
  const { examDate, minutesPerDay, learntRevision } = session.settings;
  const usual = [...new Set([30, 45, 60, 90, 120, 180, minutesPerDay ?? 60])].sort((a, b) => a - b);
  /** @type {[number | null, string][]} */
  const minutes = [
    [null, "Not sure"],
    ...usual.map((amount) => /** @type {[number, string]} */ ([amount, `${amount} minutes`])),
  ];
  /** @type {[string | null, string][]} */
  const learnt = [
    [null, "I am new to MCP"],
    ...session.revisions.revisions.map(
      ({ id, summary }) => /** @type {[string, string]} */ ([id, `${id}: ${summary.toLowerCase()}`]),
    ),
  ];
  return h(
    "div",
    "fields",
    field(
      "Exam date",
      input(
        { value: examDate, placeholder: "YYYY-MM-DD", inputmode: "numeric" },
        (date) => change({ examDate: date.trim() || null }),
        "change",
      ),
    ),
    field(
      "Time each day",
      select(minutes, minutesPerDay, (amount) => change({ minutesPerDay: amount })),
    ),
    field(
      "The MCP that you learnt",
      select(learnt, learntRevision, (revision) => change({ learntRevision: revision })),
    ),
  );
}
