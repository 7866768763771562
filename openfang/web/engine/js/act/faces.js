// What a person sees of a drop-down that a script draws: its face. The field behind it is often unseen.

const LEVELS_TO_FACE = 3;
const NARROWEST_TEXT_FIELD = 20;
const DRAWN_COMBOBOX = "[role=combobox]:not(input, select)";
const NOT_THE_CHOICE = "label, legend, button, [role=listbox], [class*=placeholder i], [id*=placeholder i]";

/** @param {Element} element */
const hasBorder = (element) => parseFloat(getComputedStyle(element).borderBottomWidth) > 0;

/** @param {Element} element */
const isComboboxInput = (element) => element.matches("input[role=combobox]:not([aria-haspopup=dialog])");

/**
 * The box that is drawn around a combobox's input, or the input itself.
 * @param {HTMLElement} input
 */
function boxAround(input) {
  let box = input;
  for (let level = 0; level < LEVELS_TO_FACE && !hasBorder(box); level++) {
    const outer = box.parentElement;
    const fields = outer?.querySelectorAll("input:not([type=hidden], [aria-hidden=true]), select, textarea, label");
    if (!outer || outer.matches("form, body, label") || fields?.length !== 1) break;
    box = outer;
  }
  return box;
}

/**
 * The combobox that a script has put beside an unseen field, or around it.
 * @param {Element} field
 * @returns {HTMLElement | null}
 */
api.standInOf = (field) => {
  if (!field.matches("select, input[aria-hidden=true]")) return null;
  const before = field.previousElementSibling;
  const mayFollowIt = field.ariaHidden === "true" && !before?.previousElementSibling?.matches("select");
  const beside = [field.nextElementSibling, mayFollowIt ? before : null]
    .filter((other) => other && !other.querySelector("select, label"))
    .map((other) => (other?.matches(DRAWN_COMBOBOX) ? other : other?.querySelector(DRAWN_COMBOBOX)));
  const standIn = [...beside, field.closest(DRAWN_COMBOBOX)].find((other) => other && api.isVisible(other));
  return standIn instanceof HTMLElement && !api.isVisible(field) ? standIn : null;
};

/**
 * @param {HTMLElement} field
 * @returns {HTMLElement}
 */
api.faceOf = (field) => api.standInOf(field) ?? (isComboboxInput(field) ? boxAround(field) : field);

/**
 * Whether a field that is not seen itself is worked through something that is.
 * @param {HTMLElement} field
 */
api.hasVisibleFace = (field) => {
  if (api.standInOf(field) || (field.matches("input") && api.sectionsOf(field).length)) return true;
  const face = isComboboxInput(field) && field.checkVisibility() ? boxAround(field) : field;
  return face !== field && face.offsetHeight > 1 && api.isVisible(face);
};

/**
 * The choice that a face shows, or each of several. What is typed into its input is not among them.
 * @param {HTMLElement} field
 * @returns {string[]}
 */
api.choicesShownBy = (field) => {
  const face = api.faceOf(field);
  if (face.matches("input")) return [];
  const others = [...face.querySelectorAll(NOT_THE_CHOICE)].filter(api.isVisible).flatMap(api.textLinesOf);
  const lines = api.textLinesOf(face).map((line) => line.replace(/^[×✕]\s*|\s*[×✕]$/g, ""));
  return lines.filter((line) => /[\p{L}\p{N}]/u.test(line) && !others.includes(line));
};

/**
 * For an input that is really a select: what it has chosen. Null for one that may take any text.
 * @param {HTMLInputElement} input
 * @returns {string | null}
 */
api.choiceBehind = (input) => {
  if (!input.matches("input")) return null;
  if (api.standInOf(input)) return input.value && api.choicesShownBy(input).join(", ");
  if (!isComboboxInput(input)) return null;
  const shown = api.choicesShownBy(input).join(", ");
  const takesNoText = input.readOnly || input.offsetWidth < NARROWEST_TEXT_FIELD || !api.isVisible(input);
  if (takesNoText) return shown || input.value;
  return shown && !input.value && liesUnderText(input) ? shown : null;
};

/** @param {HTMLElement} input */
function liesUnderText(input) {
  const { left, right } = input.getBoundingClientRect();
  const middle = (left + right) / 2;
  return [...boxAround(input).querySelectorAll("*")].some((element) => {
    const box = element.getBoundingClientRect();
    const isText = !element.contains(input) && !element.closest(NOT_THE_CHOICE) && api.textOf(element);
    return isText && box.left <= middle && middle <= box.right;
  });
}

/**
 * Whether a select may have options that its markup does not list.
 * @param {string} ref
 */
api.mayListMore = (ref) => {
  /** @type {HTMLElement | null} */
  const field = api.byRef(ref);
  return field !== null && (!field.matches("select") || api.standInOf(field) !== null);
};
