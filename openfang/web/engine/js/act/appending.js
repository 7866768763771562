// Adding to a longer text, as against replacing it. A replay must keep what others have written there since.

const SHORTEST_KEPT = 20;

/** @param {HTMLElement} field @returns {string} */
const textIn = (field) => (field.isContentEditable ? api.editedText(field) : /** @type {any} */ (field).value);

/**
 * What setting the field, or its part `old`, to `text` would do to what it holds.
 * @param {HTMLElement} field @param {string} text @param {string} old
 */
api.describeEdit = (field, text, old) => {
  if (api.isSecretField(field) || !(field.isContentEditable || field.localName === "textarea")) return {};
  const held = textIn(field).trimEnd();
  const replaced = old ? old.trimEnd() : held;
  if (replaced && held.endsWith(replaced) && text.startsWith(replaced)) return { appended: text.slice(replaced.length) };
  const lines = old ? [] : held.split("\n").filter((line) => text.includes(line));
  return { retypes: lines.join("").length >= SHORTEST_KEPT };
};

/** @param {HTMLElement} field */
api.placeCaretAtEnd = (field) => {
  api.beginTyping(field);
  const end = textIn(field).trimEnd().length;
  if (!field.isContentEditable) return /** @type {HTMLTextAreaElement} */ (field).setSelectionRange(end, end);
  const selection = /** @type {Selection} */ (field.ownerDocument.getSelection());
  selection.selectAllChildren(field);
  selection.collapseToEnd();
};
