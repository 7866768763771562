// Forms and questions that open over a view, which goes on updating behind them.

import { fill, h } from "./dom.js";
import { form, input, note } from "./parts.js";

/** @typedef {Record<string, string>} Values a form's fields, by name */

/**
 * @param {string} label
 * @param {string} name
 * @param {Record<string, unknown> & { hint?: string }} [attributes] of the input
 */
export const field = (label, name, { hint, ...attributes } = {}) =>
  h("div.field", h("label", label, input(name, null, attributes)), hint && h("small", hint));

/**
 * A form that shows its failure in place, once, and keeps what was typed.
 * @param {string} kind
 * @param {(values: Values) => unknown} work
 * @param {unknown} content
 * @param {unknown} buttons
 * @returns {HTMLFormElement}
 */
export function checkedForm(kind, work, content, buttons) {
  const problem = h("div.problem", { role: "alert" });
  async function send(/** @type {Values} */ values) {
    fill(problem);
    try {
      return await work(values);
    } catch (error) {
      if (!problem.isConnected) throw error; // it was closed meanwhile
      fill(problem, note("bad", /** @type {Error} */ (error).message));
    }
  }
  return form(kind, send, content, problem, h("div.form-buttons", buttons));
}

/**
 * It closes once `save` has worked. A sentence that `save` gives is shown.
 * @param {{ title: string, content: unknown, button: string, save: (values: Values) => unknown, kind?: string }} parts
 * @returns {Promise<void>} kept when it closes
 */
export function openEditor({ title, content, button, save, kind = "plain" }) {
  const close = () => dialog.close();
  async function saveAndClose(/** @type {Values} */ values) {
    const said = await save(values);
    close();
    return said;
  }
  const buttons = [
    h("button.button", { type: "button", onclick: close }, "Cancel"),
    h(`button.button.${kind === "question" ? "danger" : "primary"}`, button),
  ];
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog.card.editor",
    { "aria-label": title, "data-kind": kind },
    checkedForm("stack", saveAndClose, [h("h2", title), content], buttons),
  );
  document.body.append(dialog);
  dialog.showModal();
  addEventListener("hashchange", close, { once: true });
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      removeEventListener("hashchange", close);
      dialog.remove();
      resolve();
    }),
  );
}

/**
 * Asks before `work`, which cannot be undone. Cancel has the focus.
 * @param {string} title
 * @param {unknown} consequence
 * @param {string} button
 * @param {() => unknown} work
 */
export const askFirst = (title, consequence, button, work) =>
  openEditor({ title, content: h("p", consequence), button, save: work, kind: "question" });
