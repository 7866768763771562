// The part of a page that a control belongs to: its dialog, or else what stands with it under one heading.
// web/scene/facts.py has the shape.

const HEADING = "h1, h2, h3, h4, h5, h6, [role=heading], legend, caption";
const DRAWN_AS_TITLE = "[class*=title i], [class*=heading i]";
const DIALOG = "dialog, [role$=dialog], [aria-modal=true]";
const NAMED_AS_DIALOG = /modal|dialog|drawer|overlay|popup|sheet/i;
const SECTION = "section, article, aside, form, table, ul, ol, nav, footer, dialog";
const FIELDS = "input, select, textarea";
const MAX_ELEMENTS = 400;
const MAX_LINES_EACH_SIDE = 30;
const MAX_WORDS_WITH_TITLE = 200; // characters

/** @param {Element} element */
function isDialog(element) {
  if (element.matches(DIALOG)) return true;
  return NAMED_AS_DIALOG.test(api.namesOf(element)) && getComputedStyle(element).position === "fixed";
}

/**
 * @param {Element} root
 * @param {string} selector
 * @returns {Element[]} the root too, if it matches
 */
const visibleIn = (root, selector) =>
  [...(root.matches(selector) ? [root] : []), ...api.deepAll(selector, root)].filter((found) => api.isVisible(found));

/** @param {Element} element */
const isSmall = (element) => element.getElementsByTagName("*").length <= MAX_ELEMENTS;

/** The legend of a set of fields with no button of its own. Those fields go with the button that follows them. */
const isQuestion = (/** @type {Element} */ heading) =>
  heading.matches("legend") && !heading.parentElement?.querySelector("button, input[type=submit]");

/**
 * The siblings on one side, nearest first, up to one that has a heading.
 * @param {Element} element
 * @param {"previousElementSibling" | "nextElementSibling"} side
 */
function runBeside(element, side) {
  const run = [];
  for (let sibling = element[side]; sibling && run.length < MAX_LINES_EACH_SIDE; sibling = sibling[side]) {
    if (!isSmall(sibling)) return { run, end: sibling, heading: null };
    const heading = visibleIn(sibling, HEADING).find((found) => !isQuestion(found));
    if (heading) return { run, end: sibling, heading };
    if (!isDialog(sibling) && !sibling.matches("nav, footer")) run.push(sibling);
  }
  return { run, end: null, heading: null };
}

/** A heading, or a small box around one. A neighbouring card has a heading too, but only for itself. */
function headsWhatFollows(/** @type {Element} */ element) {
  if (element.matches(HEADING)) return true;
  const isCard = element.matches(SECTION) || element.className === element.nextElementSibling?.className;
  return (!isCard || element.matches("header, hgroup")) && api.textOf(element).length <= MAX_WORDS_WITH_TITLE;
}

/**
 * Widens from `start` until a heading stands over it.
 * @param {Element} start
 * @returns {Element[]} in the order of the page
 */
function partsUnderHeading(start) {
  let parts = [start];
  for (let inner = start; inner && inner !== document.body; inner = api.parentOf(inner)) {
    const before = runBeside(inner, "previousElementSibling");
    const after = runBeside(inner, "nextElementSibling");
    parts = [...before.run.reverse(), ...parts, ...after.run];
    if (before.end && before.heading && headsWhatFollows(before.end)) return [before.end, ...parts];
    if (before.end || inner.matches("main, aside")) break;
  }
  return parts;
}

/** @param {Element} dialog */
function titleOfDialog(dialog) {
  const [drawn] = visibleIn(dialog, DRAWN_AS_TITLE);
  return dialog.getAttribute("aria-label") || (drawn ? api.textOf(drawn) : "");
}

/** @param {Element} control */
api.describePanel = (control) => {
  const dialog = api.closest(control, isDialog);
  const form = api.closest(control, (element) => element.matches("form") && isSmall(element));
  const follows = (/** @type {Element} */ heading) =>
    heading.compareDocumentPosition(control) & Node.DOCUMENT_POSITION_FOLLOWING;
  const hasOwnTitle = form && visibleIn(form, "h1, h2").some(follows);
  const parts = dialog ? [dialog] : hasOwnTitle ? [form] : partsUnderHeading(form ?? control);
  const titles = parts.flatMap((part) => visibleIn(part, HEADING).filter(follows)).map((title) => api.textOf(title));
  const lines = parts.flatMap((part) => api.textLinesOf(part));
  const place = lines.lastIndexOf(api.textOf(control));
  const start = Math.max(place - MAX_LINES_EACH_SIDE, 0);
  return {
    titles: (titles.length || !dialog ? titles : [titleOfDialog(dialog)]).map((title) => api.clip(title, 200)),
    lines: lines.slice(start, start + 2 * MAX_LINES_EACH_SIDE).map((line) => api.clip(line, 400)),
    fields: api.describeFields(parts.flatMap((part) => (part.matches(FIELDS) ? [part] : api.deepAll(FIELDS, part)))),
    is_dialog: Boolean(dialog),
    row: api.textLinesOf(api.closest(control, (element) => element.matches("tr, li, [role=row]") && isSmall(element)) ?? control),
  };
};
