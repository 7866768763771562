// Whether a drop-down took the option that was chosen.

/** @param {string} text */
const wordsOf = (text) => ` ${(api.plain(text).match(/[\p{L}\p{N}]+/gu) ?? []).join(" ")} `;

/**
 * An input's text may be only what was typed to search, as long as its list is open.
 * @param {HTMLElement} field
 * @returns {string[]}
 */
api.heldChoices = (field) => {
  const combobox = api.comboboxOf(field);
  const typed = combobox instanceof HTMLInputElement && !api.isMenuOpen(field) ? combobox.value : "";
  return [...api.choicesShownBy(combobox), typed].filter(Boolean);
};

/**
 * @param {HTMLElement} field
 * @param {string} label
 */
api.showsChoice = (field, label) => {
  const combobox = api.comboboxOf(field);
  if (api.roleOf(combobox) !== "combobox" || api.isMenuOpen(field)) return false;
  return api.choicesShownBy(combobox).some((/** @type {string} */ shown) => api.plain(shown) === api.plain(label));
};

/**
 * A face may show more of a choice than its option did, or less; but then it must at least have changed.
 * A menu of commands shows no choice, and is not checked.
 * @param {HTMLElement} field
 * @param {string[]} lines of the option
 * @param {string[]} before what it held earlier
 * @returns {string | null} what it holds instead, for an error
 */
api.choiceMismatch = (field, lines, before) => {
  const combobox = api.comboboxOf(field);
  if (api.roleOf(combobox) !== "combobox" && !combobox.matches("input")) return null;
  /** @type {string[]} */
  const held = api.heldChoices(field);
  const label = wordsOf(lines.join(" "));
  const isChoice = (/** @type {string} */ shown) => {
    const words = wordsOf(shown);
    if (words === label || words === wordsOf(lines[0] ?? "")) return true;
    return !before.includes(shown) && (words.includes(label) || label.includes(words));
  };
  return held.some(isChoice) || isChoice(held.join(" ")) ? null : api.tellHeld(field, held.join(", "));
};
