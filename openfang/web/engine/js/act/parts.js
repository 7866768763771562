// Fields that are drawn in parts: a code with a box for each character, and a date or a time in sections.

const BOXES = "input:is(:not([type]), [type=text], [type=tel], [type=number], [type=password])";
const FEWEST_BOXES = 4;
const MOST_BOXES = 32;
const WIDEST_BOX = 64;
const LONGEST_PROMPT = 500; // characters
const LEVELS_TO_ROW = 4;
const CODE_WORDS = /code|otp|pin\b|digit|token|character/i;
const MONTHS_IN_A_YEAR = 12;
const FOCUS_MS = 10; // a field notes which section is active in a timer
const ISO_DATE = /^(\d{4})-(\d\d)-(\d\d)(?:[T ]|$)/;

/**
 * A row of quantities is as narrow as a code's boxes, so without a `maxlength` of 1 it must be called a code.
 * The first box may take more, for the browser to fill in the whole code.
 * @param {HTMLInputElement} input
 */
function looksLikeBox(input) {
  if (input.maxLength === 1) return true;
  if (!input.offsetWidth || input.offsetWidth > WIDEST_BOX) return false;
  if (input.autocomplete === "one-time-code") return true;
  if (input.maxLength > 1) return false;
  const words = `${input.name} ${api.nameOf(input)}`.trim();
  if (words) return CODE_WORDS.test(words);
  const around = /** @type {HTMLElement | null} */ (input.closest("form, dialog, [role=dialog], main, body"));
  const prompt = around?.innerText ?? "";
  return prompt.length <= LONGEST_PROMPT && CODE_WORDS.test(prompt);
}

/**
 * @param {Element} field
 * @returns {HTMLInputElement[]} all the boxes of the code that it is a box of, or none
 */
api.codeBoxesOf = (field) => {
  if (!(field instanceof HTMLInputElement && field.matches(BOXES) && looksLikeBox(field))) return [];
  /** @type {HTMLInputElement[]} */
  let boxes = [];
  let row = field.parentElement;
  for (let level = 0; row && level < LEVELS_TO_ROW; level++, row = row.parentElement) {
    const inputs = /** @type {HTMLInputElement[]} */ ([...row.querySelectorAll(BOXES)]);
    if (inputs.length > MOST_BOXES) break;
    const alike = inputs.filter((input) => (input.maxLength === 1 || isLevelWith(input, field)) && looksLikeBox(input));
    if (alike.length > boxes.length) boxes = alike;
  }
  return boxes.length >= FEWEST_BOXES ? boxes : [];
};

/**
 * @param {Element} element
 * @param {Element} other
 */
function isLevelWith(element, other) {
  const [one, two] = [element.getBoundingClientRect(), other.getBoundingClientRect()];
  return one.top < two.bottom && two.top < one.bottom;
}

/**
 * @param {HTMLInputElement} field
 * @returns {string[]} the refs of the boxes from this one on
 */
api.beginCode = (field) => {
  /** @type {HTMLInputElement[]} */
  const boxes = api.codeBoxesOf(field);
  if (api.isSecretField(field)) boxes.forEach(api.markSecret);
  return boxes.slice(boxes.indexOf(field)).map(api.refOf);
};

/**
 * @param {HTMLInputElement} field
 * @param {string} code
 */
api.codeMismatch = (field, code) => {
  /** @type {HTMLInputElement[]} */
  const boxes = api.codeBoxesOf(field);
  const values = boxes.slice(boxes.indexOf(field)).map((box) => box.value);
  const held = values.join("");
  const isHiddenAfterUse = !boxes.length;
  return isHiddenAfterUse || held.toUpperCase() === code.toUpperCase() ? null : api.tellHeld(field, held);
};

/**
 * @param {Element} field a group of sections, one of them, or the unseen input that holds their value
 * @returns {HTMLElement[]}
 */
api.sectionsOf = (field) => {
  const isMember = field.matches("[role=group], [role=spinbutton]:not(input), input[aria-hidden=true]");
  const group = isMember ? field.closest("[role=group]") : null;
  const found = group?.querySelectorAll("[role=spinbutton]:not(input)") ?? [];
  const sections = /** @type {HTMLElement[]} */ ([...found]).filter(api.isVisible);
  return sections.length > 1 ? sections : [];
};

/**
 * By the range that it takes, which needs no language.
 * @param {HTMLElement[]} sections
 * @returns {HTMLElement[] | null} the year's, the month's and the day's
 */
function dateSections(sections) {
  const upTo = (/** @type {number} */ least, /** @type {number} */ most) =>
    sections.find((section) => Number(section.ariaValueMax) >= least && Number(section.ariaValueMax) <= most);
  const [year, month, day] = [upTo(1000, Infinity), upTo(MONTHS_IN_A_YEAR, MONTHS_IN_A_YEAR), upTo(28, 31)];
  return year && month && day ? [year, month, day] : null;
}

/**
 * A date in ISO form or in words goes to the right sections. Any other text is taken in the field's own order.
 * @param {HTMLElement[]} sections
 * @param {string} text
 * @returns {string[]} one for each section, if the text fits
 */
function partsFor(sections, text) {
  const split = (/** @type {string} */ whole) => whole.match(/\d+|\p{L}+/gu) ?? [];
  const spelled = api.asFieldValue("date", text);
  const [iso, ofDate] = [ISO_DATE.exec(spelled), dateSections(sections)];
  if (!iso || !ofDate) return [...split(text)];
  const rest = [...split(spelled.slice(iso[0].length))];
  const parts = sections.map((section) => (ofDate.includes(section) ? iso[ofDate.indexOf(section) + 1] : rest.shift()));
  return [...parts, ...rest].filter((part) => part !== undefined);
}

/**
 * @param {HTMLElement} field
 * @param {string} text
 * @returns {{ section: HTMLElement, part: string }[]}
 */
function spread(field, text) {
  /** @type {HTMLElement[]} */
  const sections = api.sectionsOf(field);
  const parts = partsFor(sections, text.trim());
  if (sections.includes(field) && parts.length <= 1) return [{ section: field, part: parts[0] ?? "" }];
  if (text.trim() && parts.length !== sections.length) {
    const names = sections.map((section) => api.nameOf(section)).join(", ");
    api.fail("failed", `${api.mention(field)} takes ${sections.length} parts: ${names}.`);
  }
  return sections.map((section, index) => ({ section, part: parts[index] ?? "" }));
}

/**
 * @param {HTMLElement} field
 * @param {string} text
 * @returns {string[][]} each section's ref, and what to type there
 */
api.planSections = (field, text) => spread(field, text).map(({ section, part }) => [api.refOf(section), part]);

/**
 * A section that has the focus already would add to the digits that it was last given.
 * @param {HTMLElement} section
 */
api.focusSection = async (section) => {
  api.beginAction(section);
  section.blur();
  await api.pause(FOCUS_MS);
  section.focus();
  await api.pause(FOCUS_MS);
  if (api.activeElement() !== section) api.fail("failed", `${api.mention(section)} cannot take the focus.`);
};

/**
 * @param {HTMLElement} section
 * @param {string} part
 */
function holdsPart(section, part) {
  const shown = api.plain(section.textContent ?? "").replace(/[^\p{L}\p{N}]/gu, "");
  if (!part) return !/\d/.test(shown);
  if (!/^\d+$/.test(part)) return shown.startsWith(api.plain(part));
  return Number(/^\d+$/.test(shown) ? shown : (section.ariaValueNow ?? NaN)) === Number(part);
}

/**
 * @param {HTMLElement} field
 * @param {string} text
 */
api.sectionsMismatch = (field, text) => {
  if (spread(field, text).every(({ section, part }) => holdsPart(section, part))) return null;
  /** @type {HTMLElement[]} */
  const sections = api.sectionsOf(field);
  return api.tellHeld(field, sections.map((section) => api.squash(section.textContent ?? "")).join(" "));
};
