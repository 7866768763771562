// Controls that a style sheet shows only while the pointer is over their row.

const MOST_CONTROLS = 8; // more than that is a menu, which has its own opener
const LONGEST_NAME = 40;
const MOST_ROWS_TOLD = 12;
const HOVER_CONTROLS = "button, a[href], [role=button], [onclick]";

let known = { sheets: "", shown: ":is()", hidden: ":is()" };

/** A sheet from another origin cannot be read. */
function rulesOf(/** @type {CSSStyleSheet} */ sheet) {
  try {
    return sheet.cssRules;
  } catch {
    return [];
  }
}

const reveals = (/** @type {CSSStyleDeclaration} */ { display, opacity, visibility }) =>
  (display !== "" && display !== "none") || parseFloat(opacity) > 0 || visibility === "visible";

/**
 * @param {Iterable<CSSRule>} rules
 * @param {string} outer the selector of the rule that these are nested in
 * @returns {Generator<{selector: string, style: CSSStyleDeclaration}>}
 */
function* hoverRules(rules, outer = "") {
  for (const rule of rules) {
    const own = rule instanceof CSSStyleRule ? rule.selectorText : "&";
    const selector = outer ? own.replaceAll("&", `:is(${outer})`) : own;
    const { style, cssRules } = /** @type {Partial<CSSStyleRule>} */ (rule);
    if (style && selector.includes(":hover")) yield { selector, style };
    if (cssRules?.length) yield* hoverRules(cssRules, selector === "&" ? "" : selector);
  }
}

/** `shown` matches what some rule would show if the pointer were in the right place, and `hidden` what one hides now. */
function selectors() {
  const lists = [...document.styleSheets, ...document.adoptedStyleSheets].map(rulesOf);
  const sheets = lists.map((rules) => rules.length).join();
  if (sheets !== known.sheets) {
    const rules = lists.flatMap((list) => [...hoverRules(list)]);
    const shown = rules
      .filter(({ style }) => reveals(style))
      .map(({ selector }) => selector.replace(/(?<!\\):hover/g, ":is(*)"));
    const hidden = rules.filter(({ style }) => style.display === "none").map(({ selector }) => selector);
    known = { sheets, shown: `:is(${shown.join()})`, hidden: `:is(${hidden.join()})` };
  }
  return known;
}

/** Such as a row's date, which makes room for its buttons. It is still a part of what the row says. */
api.isHiddenByHover = (/** @type {Element} */ element) =>
  !element.childElementCount && element.matches(":hover:not(html, body) *") && element.matches(selectors().hidden);

/** The controls in an element that is hidden for now, if a hover would show them. */
api.controlsOnHover = (/** @type {Element} */ hidden) => {
  const isControl = hidden.matches(HOVER_CONTROLS);
  if (!(isControl || hidden.childElementCount) || hidden.childElementCount > MOST_CONTROLS) return [];
  const controls = isControl ? [hidden] : [...hidden.querySelectorAll(HOVER_CONTROLS)];
  if (!controls.length || controls.length > MOST_CONTROLS || !hidden.matches(selectors().shown)) return [];
  if (hidden.closest("nav, header, [role=navigation], [role=banner]")) return [];
  return controls.filter((control) => control === hidden || getComputedStyle(control).display !== "none");
};

/** Hidden text gives no name, so this takes what the control would be called, within a limit. */
api.nameOnHover = (/** @type {Element} */ control) =>
  api.clip(api.nameOf(control) || api.squash(control.textContent ?? ""), LONGEST_NAME);

const isHidden = (/** @type {Element} */ element) => {
  const { display, opacity, visibility } = getComputedStyle(element);
  return display === "none" || opacity === "0" || visibility !== "visible";
};

/** What to point at so that the control shows; null if it is not hidden in that way. */
api.hoverHostOf = (/** @type {Element} */ control) => {
  if (!control.matches(HOVER_CONTROLS)) return null;
  const hidden = api.closest(control, (each) => isHidden(each) && api.controlsOnHover(each).includes(control));
  const host = hidden && api.parentOf(hidden);
  return host && api.isVisible(host)
    ? api.closest(host, (each) => each.offsetWidth > 1 && each.offsetHeight > 1)
    : null;
};

/** Where every row of a long list has the same ones, those of the first row stand for all. */
api.markRepeatedHovers = (/** @type {Line[]} */ lines) => {
  const onHover = lines.filter((line) => line.onHover);
  for (const alike of Map.groupBy(onHover, (line) => line.name || line.state).values()) {
    if (alike.length <= MOST_ROWS_TOLD) continue;
    alike[0].state += " [in other rows too]";
    for (const line of alike.slice(1)) line.minor = line.repeats = true;
  }
};
