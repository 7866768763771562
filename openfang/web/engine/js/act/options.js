// Finding an option in the list that a drop-down has opened, which may draw only the rows that are in view.

const OPTIONS = "[role=option], [role=menuitem], [role=menuitemradio], [role=treeitem]";
const PRESSABLE = "button, input:is([type=submit], [type=button], [type=image], [type=reset]), a[href], [role=button]";
const SEARCH_BOXES = "input:is(:not([type]), [type=text], [type=search]):not([readonly], [aria-readonly=true])";
const DRAWING_MS = 300;
const REDRAW_LIMIT_MS = 3000; // a busy page takes its time to open, filter or scroll a list
const POLL_MS = 5;
const SCAN_MS = 27_000; // just within an action's usual time
const LEVELS_TO_SCROLLER = 6;

/** @type {WeakSet<Element>} */
let shownBeforeOpening = new WeakSet();

/** @returns {HTMLElement[]} */
const shownElements = () => api.walk().map((/** @type {{ node: Node }} */ line) => api.elementOf(line.node));

/**
 * The element that has the combobox's role, and so its state.
 * @param {HTMLElement} field
 * @returns {HTMLElement}
 */
api.comboboxOf = (field) => api.standInOf(field) ?? field.closest("[role=combobox]") ?? field;

/** @param {HTMLElement} field */
api.isMenuOpen = (field) => {
  const combobox = api.comboboxOf(field);
  return (api.roleOf(combobox) === "listbox" && !combobox.matches("select")) || combobox.ariaExpanded === "true";
};

/** Notes what is shown now, so that what the drop-down adds can be told from it. */
api.beginChoosing = () => {
  shownBeforeOpening = new WeakSet(shownElements());
};

/**
 * Whether a press on it would work a button or follow a link, which only the gate may allow.
 * A button that has an option's or a combobox's role, and sends no form, is only that.
 * @param {Element | undefined} element
 */
function isRealControl(element) {
  const control = api.closest(element ?? null, (node) => node.matches(PRESSABLE));
  if (control instanceof HTMLAnchorElement && control.hasAttribute("href")) {
    return !/^(#|javascript:(void\(0\))?;?$)/.test(control.getAttribute("href") ?? "");
  }
  if (control instanceof HTMLButtonElement && control.form && control.type !== "button") return true;
  return control !== null && !["option", "menuitemradio", "combobox"].includes(api.roleOf(control));
}

/**
 * @param {HTMLElement} element
 * @returns {string | null} its ref, unless it is a real control or a click on it would land on one
 */
const refIfSafe = (element) =>
  isRealControl(element) || isRealControl(api.clickPoint(element)?.hit) ? null : api.refOf(element);

/**
 * What to click to open it. The field itself has been judged; its face has not.
 * @param {HTMLElement} field
 */
api.menuOpener = (field) => {
  const face = api.faceOf(field);
  const isReachable = api.isVisible(field) && api.clickPoint(field);
  return face === field || isReachable ? api.refOf(field) : refIfSafe(face);
};

/**
 * The field itself if it takes text, or the box that opened with its list.
 * @param {HTMLElement} field
 */
api.menuSearchBox = (field) => {
  if (field.matches(SEARCH_BOXES) && !api.standInOf(field)) return api.refOf(field);
  const list = linkedList(field);
  const belongs = (/** @type {HTMLElement} */ box) =>
    !shownBeforeOpening.has(box) || api.comboboxOf(field).contains(box) || (list && linkedList(box) === list);
  const box = api.deepAll(SEARCH_BOXES).filter(api.isVisible).find(belongs);
  return box ? api.refOf(box) : null;
};

/**
 * @param {HTMLElement} field
 * @returns {HTMLElement | null}
 */
function linkedList(field) {
  const combobox = api.comboboxOf(field);
  if (api.roleOf(combobox) === "listbox") return combobox;
  const ids = `${combobox.getAttribute("aria-controls") ?? ""} ${combobox.getAttribute("aria-owns") ?? ""}`;
  const root = /** @type {Document} */ (combobox.getRootNode());
  const linked = ids.split(" ").map((id) => root.getElementById(id));
  return linked.find((other) => other && !combobox.contains(other)) ?? linked.find(Boolean) ?? null;
}

/**
 * @param {Element} root
 * @returns {HTMLElement[]} the innermost blocks that show text
 */
function rowsIn(root) {
  const blocks = [...root.querySelectorAll("*")].filter((element) => element instanceof HTMLElement);
  const isRow = (/** @type {HTMLElement} */ block) =>
    api.textLinesOf(block).length > 0 && !getComputedStyle(block).display.startsWith("inline");
  const rows = blocks.filter((block) => api.isVisible(block) && isRow(block));
  return rows.filter((row) => !rows.some((other) => other !== row && row.contains(other)));
}

/**
 * @param {HTMLElement} field
 * @returns {HTMLElement[]} those that are drawn now
 */
function optionsOf(field) {
  const list = linkedList(field);
  /** @type {HTMLElement[]} */
  const marked = api.deepAll(OPTIONS, list ?? document).filter(api.isVisible);
  const fresh = marked.filter((option) => !shownBeforeOpening.has(option));
  if (marked.length) return list || !fresh.length ? marked : fresh;
  // A virtual list may keep its roles in an unseen twin, for screen readers, and draw plain rows beside that.
  const popUp = list?.querySelector(OPTIONS) ? list.parentElement : null;
  if (popUp && !popUp.contains(field)) return rowsIn(popUp);
  if (list && api.roleOf(list) === "listbox" && api.isMenuOpen(field) && !list.querySelector("li")) return [];
  const face = api.faceOf(field);
  const isOfFace = (/** @type {HTMLElement} */ element) =>
    element === face || (field.matches("input") && face.contains(element));
  const isOption = (/** @type {HTMLElement} */ element) =>
    !shownBeforeOpening.has(element) && !isOfFace(element) && !element.matches(SEARCH_BOXES);
  return [...new Set(shownElements())].filter((element) => isOption(element) && !element.closest("[role=alert]"));
}

/** @param {HTMLElement} field */
api.showsOptions = (field) =>
  api.isMenuOpen(field) || optionsOf(field).some((option) => !shownBeforeOpening.has(option));

/**
 * @param {HTMLElement} field
 * @param {string} before the rows as they were, joined
 */
async function optionsOnceRedrawn(field, before) {
  const deadline = performance.now() + REDRAW_LIMIT_MS;
  let options = optionsOf(field);
  while (options.map(api.textOf).join() === before && performance.now() < deadline) {
    await api.pause(POLL_MS);
    options = optionsOf(field);
  }
  return options;
}

/**
 * @param {HTMLElement} field
 * @param {HTMLElement} option
 */
function scrollerOf(field, option) {
  let box = option.parentElement;
  for (let level = 0; box && level < LEVELS_TO_SCROLLER; level++, box = box.parentElement) {
    if (box !== field && box.contains(field)) break;
    const clips = getComputedStyle(box).overflowY !== "visible";
    if (clips && box.scrollHeight > box.clientHeight + option.offsetHeight) return box;
  }
  return null;
}

/** The rows of an open list, a part at a time. */
class OptionList {
  /**
   * @param {HTMLElement} field
   * @param {HTMLElement[]} rows
   */
  constructor(field, rows) {
    this.field = field;
    this.rows = rows;
    this.scroller = rows.length ? scrollerOf(field, rows[0]) : null;
  }

  /** How far down the whole list the drawn rows begin and end, and whether there is room for more on either side. */
  get extent() {
    const { scroller, rows } = this;
    if (!scroller || !rows.length) return { end: 0, hasEarlier: false, hasLater: false };
    const origin = scroller.getBoundingClientRect().top - scroller.scrollTop;
    const boxes = rows.map((row) => row.getBoundingClientRect());
    const start = Math.min(...boxes.map((box) => box.top)) - origin;
    const end = Math.max(...boxes.map((box) => box.bottom)) - origin;
    const { height } = boxes[0];
    return { end, hasEarlier: start > height, hasLater: scroller.scrollHeight - end > height };
  }

  /**
   * @param {number} top
   * @returns {Promise<boolean>} whether it moved
   */
  async scrollTo(top) {
    const { scroller } = this;
    if (!scroller) return false;
    const [from, before] = [scroller.scrollTop, this.rows.map(api.textOf).join()];
    scroller.scrollTo({ top, behavior: "instant" });
    if (scroller.scrollTop === from) return false;
    this.rows = await optionsOnceRedrawn(this.field, before);
    return true;
  }

  /** @param {string} label */
  rowCalled(label) {
    const same = this.rows.find((row) => api.textOf(row) === label);
    return same ?? this.rows.find((row) => api.plain(api.textOf(row)) === api.plain(label));
  }

  /**
   * Stops at the option with that very label. One that only holds its words is taken once all the rest were seen.
   * @param {string} wanted
   */
  async find(wanted) {
    const deadline = performance.now() + SCAN_MS;
    /** @type {Map<string, number>} */
    const places = new Map();
    if (!this.rowCalled(wanted) && this.extent.hasEarlier) await this.scrollTo(0);
    do {
      const row = this.rowCalled(wanted);
      if (row) return row;
      if (performance.now() > deadline) {
        api.fail("timeout", `${JSON.stringify(wanted)} is not among the list's first ${places.size} options.`);
      }
      for (const each of this.rows) places.set(api.textOf(each), this.scroller?.scrollTop ?? 0);
    } while (this.extent.hasLater && (await this.scrollTo(this.extent.end - this.rows[0].offsetHeight * 2)));
    const { label } = api.pickOption(
      [...places.keys()].map((text) => ({ label: text })),
      wanted,
    );
    if (!this.rowCalled(label)) await this.scrollTo(places.get(label) ?? 0);
    return this.rowCalled(label) ?? api.fail("stale", `The option ${JSON.stringify(label)} has left the list.`);
  }
}

/**
 * @param {HTMLElement} field
 * @param {string} wanted
 * @returns {Promise<{ ref: string | null, lines: string[] }>} no ref if it is a real button or link
 */
api.menuOption = async (field, wanted) => {
  const option = await new OptionList(field, await optionsOnceRedrawn(field, "")).find(wanted);
  if (option.closest("[aria-disabled=true]")) {
    api.fail("failed", `The option ${JSON.stringify(api.textOf(option))} is disabled.`);
  }
  return { ref: refIfSafe(option), lines: api.textLinesOf(option) };
};

/**
 * What became of the text in a field that makes suggestions, once the focus has left it.
 * @param {string} ref
 * @returns {Promise<"suggested" | "kept" | "dropped" | null>} null in a frame that has no such field
 */
api.fateOfText = async (ref) => {
  /** @type {HTMLInputElement | null} */
  const input = api.byRef(ref);
  if (!input) return null;
  const text = input.value;
  const options = api.deepAll(OPTIONS, linkedList(input) ?? document).filter(api.isVisible);
  const suggestion = new OptionList(input, options).rowCalled(text);
  if (suggestion && refIfSafe(suggestion)) return "suggested";
  input.blur();
  await api.pause(DRAWING_MS);
  return input.isConnected && api.typingMismatch(input, text) ? "dropped" : "kept";
};
