// The one reading of a page, for the gate and the skills. web/scene/facts.py has its shape.
// It leaves as one JSON string, which is several times faster than Playwright's own encoding.

const SUBMITTERS = "button:not([type=button], [type=reset]), input[type=submit], input[type=image]";
const MAX_LINKS = 400;

/**
 * Where something is drawn, measured from the top left corner of the document.
 * @param {Element | Range} drawn
 * @returns {number[]} left, top, right and bottom
 */
api.boxOf = (drawn) => {
  const { left, top, right, bottom } = drawn.getBoundingClientRect();
  return [left + scrollX, top + scrollY, right + scrollX, bottom + scrollY].map(Math.round);
};

/** @param {HTMLElement} element */
function shortName(element) {
  const name = element.getAttribute("aria-label") || element.textContent || element.getAttribute("value");
  return api.clip(api.squash(name ?? ""), 100);
}

/** A field named "action" hides the form's own property of that name. @param {HTMLFormElement} form */
const actionOf = (form) => Reflect.get(HTMLFormElement.prototype, "action", form);

/** A chat box or a banner may be a dialog too, but it leaves the page to be worked on. */
function isCoveredByDialog() {
  /** @type {Element[]} */
  const dialogs = api.visibleAll("dialog, [role$=dialog], [aria-modal=true]");
  const middle = api.elementAt(innerWidth / 2, innerHeight / 2);
  const floater = middle && api.closest(middle, (/** @type {Element} */ element) => api.floats(element));
  return dialogs.some((dialog) => dialog.matches(":modal, [aria-modal=true]") || Boolean(floater));
}

/** Finding regions costs a walk over the page, which most of the gate's readings never need. */
function regionsOnDemand() {
  /** @type {((element: Element) => string) | undefined} */
  let regionOf;
  return (/** @type {Element} */ element) => (regionOf ??= api.regionFinder())(element);
}

/**
 * @param {string | null} sign a pattern for currency signs. With it, the reading also holds what only a skill
 *   needs: the title, every control, and each field's form and options.
 */
api.describeScene = (sign) => {
  /** @type {HTMLElement[]} */
  const elements = api.deepAll("a[href], button, input, select, textarea, iframe");
  const links = elements.filter((element) => element instanceof HTMLAnchorElement);
  const frames = elements.filter((element) => element instanceof HTMLIFrameElement);
  const submitters = /** @type {HTMLButtonElement[]} */ (elements.filter((element) => element.matches(SUBMITTERS)));
  const detail = { regionOf: regionsOnDemand(), inFull: sign !== null };
  return {
    url: location.href,
    language: document.documentElement?.lang ?? "",
    currency: api.declaredCurrency(),
    cells: api.readCells(detail),
    fields: [...api.describeFields(elements, detail), ...api.describeDrawnFields(detail)],
    frames: frames
      .filter((frame) => frame.checkVisibility({ visibilityProperty: true }))
      .map((frame) => `${frame.src} ${frame.title} ${frame.name}`),
    links: links
      .filter((link) => /^https?:/.test(link.href))
      .slice(0, MAX_LINKS)
      .map((link) => [link.href, shortName(link)]),
    forms: submitters
      .flatMap((button) => (button.form ? [[actionOf(button.form), shortName(button)]] : []))
      .slice(0, MAX_LINKS),
    ...(sign !== null && { title: api.titleText(), controls: api.listControls(sign), is_drawing: api.isDrawing() }),
    is_covered: sign !== null && isCoveredByDialog(),
  };
};

/** @param {string | null} [sign] */
api.readScene = (sign = null) => JSON.stringify(api.describeScene(sign));

/**
 * Scrolls so that a place in the document is in view, for a picture.
 * @param {number} y
 * @returns {number} the place that brings the page back to where it was
 */
api.bringIntoView = (y) => {
  const lowerPart = innerHeight * 0.7;
  const before = scrollY + lowerPart;
  scrollTo({ top: y - lowerPart, behavior: "instant" });
  return before;
};

api.readFields = () => {
  const detail = { regionOf: regionsOnDemand(), inFull: true };
  return [...api.describeFields(api.deepAll("input, select, textarea"), detail), ...api.describeDrawnFields(detail)];
};
