// Where texts and controls are drawn, so that a person can point at them in a picture of the page.

const LABEL_REACH = 160; // characters between a value and its label
const MOST_OCCURRENCES = 2000;

/** @typedef {{ node: Text, offset: number }} Character */
/** @typedef {{ x: number, y: number, width: number, height: number }} Place */

/** The drawn text with no white space, since Markdown and the page space it differently. */
class DrawnText {
  text = "";
  /** @type {Character[]} */
  characters = [];

  /** @param {Element} element */
  add(element) {
    if (api.isUnread(element) || api.isOpaque(element) || element.matches("del, select, textarea, button")) return;
    const style = getComputedStyle(element);
    if (style.display === "none" || api.isConcealed(element, style)) return;
    api.forEachChild(element, (/** @type {Node} */ node) => {
      if (node instanceof Element) this.add(node);
      if (!(node instanceof Text) || style.visibility !== "visible") return;
      for (const { 0: character, index } of node.data.matchAll(/\S/g)) {
        this.text += character;
        this.characters.push({ node, offset: index });
      }
    });
  }

  /** Where `wanted` stands, other than inside a longer number. @param {string} wanted */
  occurrencesOf(wanted) {
    const found = [];
    let start = wanted ? this.text.indexOf(wanted) : -1;
    for (; start >= 0 && found.length < MOST_OCCURRENCES; start = this.text.indexOf(wanted, start + 1)) {
      const [first, last] = [this.characters[start], this.characters[start + wanted.length - 1]];
      const before = first.node.data.slice(Math.max(first.offset - 2, 0), first.offset);
      const after = last.node.data.slice(last.offset + 1, last.offset + 3);
      if (!/\d[.,:/-]?$/.test(before) && !/^[.,:/]?\d/.test(after)) found.push(start);
    }
    return found;
  }

  /** @param {number} start @param {number} length */
  rangeAt(start, length) {
    const [first, last] = [this.characters[start], this.characters[start + length - 1]];
    const range = new Range();
    range.setStart(first.node, first.offset);
    range.setEnd(last.node, last.offset + 1);
    return range;
  }
}

const unspaced = (/** @type {string} */ text) => text.replace(/\s/g, "");

/**
 * Null for what the picture does not show, such as a row far down a list that scrolls by itself.
 * @param {DOMRect} box @param {Element} element @param {number} limit @returns {Place | null}
 */
function placeOf(box, element, limit) {
  const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
  const hidesIt = (/** @type {HTMLElement} */ outer) => {
    const { overflow, display } = getComputedStyle(outer);
    if (outer.matches("html, body") || overflow === "visible" || ["inline", "contents"].includes(display)) return false;
    const { left, right, top, bottom } = outer.getBoundingClientRect();
    return x < left || x > right || y < top || y > bottom;
  };
  const isInPicture = [x + scrollX, y + scrollY].every((distance) => distance >= 0 && distance < limit);
  if (box.width < 2 || box.height < 2 || !isInPicture || api.closest(element, hidesIt)) return null;
  return { x: box.left + scrollX, y: box.top + scrollY, width: box.width, height: box.height };
}

/** A radio is often hidden behind its label. @param {string} ref @param {number} limit */
function placeOfControl(ref, limit) {
  const control = api.byRef(ref);
  const drawn = (control instanceof HTMLInputElement && control.labels?.[0]) || control;
  return drawn ? placeOf(drawn.getBoundingClientRect(), drawn, limit) : null;
}

/**
 * Each of `texts` is a value and the words beside it, in the page's order. A value that stands in several places is
 * taken to be the next one that has those words near it, and gets no place if none has.
 * @param {[string, string][]} texts @param {string[]} refs @param {number} limit the picture's longest side
 */
api.placesOf = (texts, refs, limit) => {
  const drawn = new DrawnText();
  if (document.body) drawn.add(document.body);
  const taken = new Set();
  let reached = 0;
  const placeOfText = (/** @type {[string, string]} */ [text, beside]) => {
    const wanted = unspaced(text);
    const words = beside.match(/\p{L}+/gu)?.slice(-2) ?? [];
    const hasLabel = (/** @type {number} */ start) => {
      const around = drawn.text.slice(Math.max(start - LABEL_REACH, 0), start + wanted.length + LABEL_REACH / 4);
      return words.every((word) => around.includes(word));
    };
    const free = drawn.occurrencesOf(wanted).filter((start) => !taken.has(start));
    const fitting = free.length > 1 ? free.filter(hasLabel) : free;
    const start = fitting.find((each) => each >= reached) ?? fitting[0];
    if (start === undefined) return null;
    taken.add(start);
    reached = start + wanted.length;
    const holder = api.parentOf(drawn.characters[start].node);
    return placeOf(drawn.rangeAt(start, wanted.length).getBoundingClientRect(), holder, limit);
  };
  return {
    texts: texts.map(placeOfText),
    refs: refs.map((ref) => placeOfControl(ref, limit)),
    isCut: document.documentElement.scrollHeight > limit,
  };
};

/** The window that would show all of an application whose main pane scrolls by itself. @param {number} limit */
api.windowForAll = (limit) => {
  /** @type {Element[]} */
  const elements = api.deepAll("body, body *");
  const hidden = elements
    .filter((element) => element.clientHeight > innerHeight / 2 && element.clientHeight <= innerHeight)
    .filter((element) => ["auto", "scroll"].includes(getComputedStyle(element).overflowY))
    .map((pane) => pane.scrollHeight - pane.clientHeight);
  return [innerWidth, Math.min(innerHeight + Math.max(0, ...hidden), limit)];
};
