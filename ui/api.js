/** The only module that talks to Rust. */

/**
 * @template {keyof ShellCalls} Name
 * @param {Name} name
 * @param {ShellCalls[Name]["takes"]} args
 * @returns {Promise<ShellCalls[Name]["gives"]>}
 */
export const shell = (name, args) => window.__TAURI__.core.invoke(name, args);

/**
 * @template {keyof E.Calls} Name
 * @param {Name} name
 * @param {E.Calls[Name]["takes"]} args
 */
export const call = (name, args) =>
  /** @type {Promise<E.Calls[Name]["gives"]>} */ (shell("call", { name, arguments: args }));

const events = new EventTarget();
const relayed = new Set();

/**
 * @template {keyof ShellEvents} Name
 * @param {Name} name
 * @param {(payload: ShellEvents[Name]) => unknown} handle
 * @param {AbortSignal} [until]
 */
export function listen(name, handle, until) {
  if (!relayed.has(name)) {
    relayed.add(name);
    window.__TAURI__.event.listen(name, ({ payload }) =>
      events.dispatchEvent(new CustomEvent(name, { detail: payload })),
    );
  }
  events.addEventListener(name, (event) => handle(/** @type {CustomEvent} */ (event).detail), {
    signal: until,
  });
}

/**
 * @param {unknown} thrown
 * @returns {E.Failure}
 */
export function failure(thrown) {
  if (thrown instanceof Object && !(thrown instanceof Error) && "code" in thrown)
    return /** @type {E.Failure} */ (thrown);
  return { code: "refused", message: String(thrown), need: null };
}
