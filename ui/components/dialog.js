/** Modal dialogs and passing messages. */
import { failure } from "../api.js";
import { fill, h, refocus } from "../dom.js";
import { button } from "./controls.js";
import { icon } from "./icons.js";

/** @typedef {import("../dom.js").Child} Child */

/**
 * Resolves to whether the action was taken. If `run` fails, the dialog stays open and says why.
 * @param {string} title
 * @param {Child} body
 * @param {{label: string, run?: () => unknown, isDanger?: boolean, cancel?: string}} [action]
 * @returns {Promise<boolean>}
 */
export function dialog(title, body, action) {
  const problem = h("div", { class: "messages", role: "alert" });
  const accept = async () => {
    // Work that has begun cannot be called off.
    cancel.disabled = true;
    try {
      await action?.run?.();
      element.close("yes");
    } catch (thrown) {
      fill(problem, h("p", "notice bad", failure(thrown).message));
    }
    cancel.disabled = false;
  };
  /** @type {HTMLButtonElement} */
  const cancel = button(action ? (action.cancel ?? "Cancel") : "Close", () => element.close());
  const confirm = action && button(action.label, accept, action.isDanger ? "danger" : "primary");
  const heading = h("h2", { tabindex: -1 }, title);
  const element = h(
    "dialog",
    { "aria-label": title },
    h("div", "stack", heading, body, problem, h("div", "row end", cancel, confirm)),
  );
  const opener = document.activeElement?.getAttribute("data-key");
  let isEdited = false;
  element.addEventListener("input", ({ target }) => {
    isEdited ||= target instanceof HTMLTextAreaElement;
  });
  element.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target instanceof HTMLInputElement) {
      event.preventDefault();
      confirm?.click();
    }
    if (event.key === "Escape" && cancel.disabled) return event.preventDefault();
    if (event.key !== "Escape" || !isEdited) return;
    event.preventDefault();
    fill(problem, h("p", "notice", "You have typed something. Save it, or choose Cancel to drop it."));
  });
  document.body.append(element);
  element.showModal();
  // WebKit scrolls to whatever has the focus, so a long dialog keeps it at its top.
  if (!element.querySelector("input, textarea, select"))
    (element.scrollHeight > element.clientHeight ? heading : cancel).focus();
  element.scrollTop = 0;
  return new Promise((resolve) => {
    element.addEventListener("close", () => {
      element.remove();
      if (opener && document.activeElement === document.body) refocus(opener);
      resolve(element.returnValue === "yes");
    });
  });
}

/**
 * An error, or a message with an action, stays until it is dismissed or the next one comes.
 * @param {string} message
 * @param {{isError?: boolean, action?: Child}} [options]
 */
export function toast(message, { isError, action } = {}) {
  const dismiss = button(icon("wrong"), () => element.remove(), { class: "quiet", "aria-label": "Dismiss" });
  const stays = isError || action;
  const element = h(
    "div",
    `toast ${isError ? "bad" : ""} ${stays ? "stays" : ""}`,
    h("p", "", message),
    action,
    dismiss,
  );
  document.getElementById("toasts")?.replaceChildren(element);
  if (!stays) setTimeout(() => element.remove(), 6000);
}
