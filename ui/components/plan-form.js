/** The three questions that fit the plan to a candidate. */

import { failure } from "../api.js";
import { h } from "../dom.js";
import { changeSettings, session } from "../session.js";
import { field, input, select } from "./controls.js";

/** Each answer is saved as it is given. */
export function planFields() {
  const problem = h("span", { class: "invalid", role: "alert" });
  /** @type {HTMLInputElement} */
  const date = input(
    { value: session.settings.examDate, placeholder: "YYYY-MM-DD", inputmode: "numeric" },
    async (typed) => {
      const message = await changeSettings({ examDate: typed.trim() || null }).then(
        () => "",
        (thrown) => failure(thrown).message,
      );
      problem.textContent = message;
      date.setAttribute("aria-invalid", String(Boolean(message)));
    },
    "change",
  );
  const { minutesPerDay, learntRevision } = session.settings;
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
    field("Exam date", date, problem),
    field(
      "Time each day",
      select(minutes, minutesPerDay, (amount) => changeSettings({ minutesPerDay: amount })),
    ),
    field(
      "The MCP that you learnt",
      select(learnt, learntRevision, (revision) => changeSettings({ learntRevision: revision })),
    ),
  );
}
