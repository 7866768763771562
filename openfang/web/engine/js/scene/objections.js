// What a page shows after a form was sent: its error messages, and whether the form still holds what was typed.

const ERRORS = "[role=alert], [class*=error i], [class*=invalid i], [class*=danger i], [id*=error i]";
const NO_MESSAGE = "a, button, label, input, select, textarea, td, [class*=success i]";
const MAX_MESSAGE = 300;

/** @param {string[]} typed */
api.readObjections = (typed) => {
  /** @type {HTMLElement[]} */
  const marked = api.visibleAll(ERRORS);
  const messages = marked
    .filter((element) => !element.matches(NO_MESSAGE) && !element.closest("a, button, [class*=success i]"))
    .filter((element) => !element.querySelector("input, select, textarea"))
    .map((element) => api.textOf(element))
    .filter((text) => text.length < MAX_MESSAGE && /\p{L}{2}/u.test(text));
  /** @type {HTMLInputElement[]} */
  const fields = typed.length ? api.visibleAll("input, textarea") : [];
  return { messages: [...new Set(messages)], holds_entry: fields.some((field) => typed.includes(field.value)) };
};
