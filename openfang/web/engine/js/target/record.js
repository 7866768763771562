// The record that a control belongs to: its row, its card, its post or the section under its heading.

const ROWS = "li, tr, article, [role=row], [role=listitem], [role=article]";
const ROW_CLASS = /(?:^|[\s_-])(?:post|entry|todo|task|record|ticket|result|list-?item|list-group-item)(?:\s|$)/i;
const FRAMING = "dialog, [role$=dialog], nav, header, footer, form";
const TYPED_IN = "textarea, select, input:not([type=hidden], [type=checkbox], [type=submit], [type=button])";
const MAX_SIBLINGS = 6;
const SHORT_ROW = 300;

/** @typedef {{text: string, rank: number, holder: Element}} Piece */

const shapeOf = (/** @type {Element} */ element) => [element, ...element.children].map(api.kindOf).join();
const isHeading = (/** @type {Node} */ node) => node instanceof Element && node.matches(api.HEADINGS);

/** The few siblings on each side. */
function siblingsOf(/** @type {Element} */ element) {
  const siblings = [];
  for (const step of /** @type {const} */ (["previousElementSibling", "nextElementSibling"])) {
    let sibling = element[step];
    for (let count = 0; sibling && count < MAX_SIBLINGS; sibling = sibling[step], count++) siblings.push(sibling);
  }
  return siblings;
}

/** A link, a choice or a clickable line is usually called after its record, where a button is called after its effect. */
function namesItself(/** @type {Element} */ control) {
  const name = api.nameOf(control);
  return !["button", "textbox"].includes(api.roleOf(control)) && /\p{L}/u.test(name) && !api.isActionName(name);
}

class PageRecord {
  /** @type {Set<string> | undefined} */
  #wholes;

  /**
   * @param {Element} control
   * @param {Node[]} nodes
   * @param {(element: Element) => boolean} isOthers whether it is a record of its own inside this one
   */
  constructor(control, nodes, isOthers) {
    this.control = control;
    this.nodes = nodes;
    this.isOthers = isOthers;
    this.card = /** @type {Element} */ (nodes.find((node) => node instanceof Element && api.contains(node, control)));
    this.isRow = false; // one of a list, though the list may have no other today
    /** @type {Piece[] | undefined} */
    this.read = undefined;
  }

  /** What it says beside the control, in the page's order. Of a whole page, only the headings count. */
  get pieces() {
    const isPage = this.card === document.body;
    const nodes = isPage ? [...this.card.querySelectorAll(api.HEADINGS)].slice(0, 8) : this.nodes;
    const { labels } = /** @type {HTMLInputElement} */ (this.control);
    const own = new Set([this.control, ...(labels ?? [])]);
    const isSuggestions = (/** @type {Element} */ element) =>
      element.getAttribute("role") === "listbox" && !element.contains(this.control);
    const isLeftOut = (/** @type {Element} */ element) =>
      own.has(element) || isSuggestions(element) || this.isOthers(element);
    return /** @type {Piece[]} */ (this.read ??= api.piecesOf(nodes, isLeftOut));
  }

  /** The pieces that may identify it, the likeliest name first. */
  get ranked() {
    return this.pieces.filter(({ rank }) => rank < api.RANK.passing).sort((one, other) => one.rank - other.rank);
  }

  get hasName() {
    return this.pieces.some(({ rank }) => rank <= api.RANK.person);
  }

  /** Whether the control's own words are what the row is called, as with a title that is a link. */
  get isNamedByControl() {
    const comesFirst = (/** @type {Piece} */ { holder }) =>
      holder.contains(this.control) || holder.compareDocumentPosition(this.control) & Node.DOCUMENT_POSITION_FOLLOWING;
    if (this.control.closest(api.HEADINGS)) return true;
    return !this.pieces.some((piece) => piece.rank <= api.RANK.text && comesFirst(piece));
  }

  /** Whether one of its pieces, cells or lines is exactly `text`. */
  says(/** @type {string} */ text) {
    const wanted = api.plain(text);
    if (this.pieces.some((piece) => api.plain(piece.text) === wanted)) return true;
    if (!this.#wholes) {
      const isWhole = this.card !== document.body && ![...this.card.querySelectorAll("*")].some(this.isOthers);
      this.#wholes = new Set(isWhole ? api.wholeLinesOf(this.card).map(api.plain) : []);
    }
    return this.#wholes.has(wanted);
  }
}

/** Finds the records of twins: controls of one role and name. */
api.Records = class {
  /** @type {Map<Node, number>} how many of the twins each ancestor holds */
  #counts = new Map();
  /** @type {Map<Element, PageRecord>} */
  #records = new Map();
  #expectsList;

  /**
   * @param {Element[]} twins
   * @param {boolean} expectsList whether there were more of them, so that a slight likeness shows a row
   */
  constructor(twins, expectsList) {
    this.#expectsList = expectsList;
    for (const twin of twins) {
      for (let node = twin; node; node = api.parentOf(node)) this.#counts.set(node, this.#held(node) + 1);
    }
  }

  of(/** @type {Element} */ control) {
    const record = this.#records.get(control) ?? this.#find(control);
    this.#records.set(control, record);
    return record;
  }

  /**
   * A quick look, to spare reading each record of a long list. False only if its row lacks a word of `text`.
   * @param {Element} control
   * @param {string} text
   */
  maySay(control, text) {
    const row = api.closest(control, (node) => this.#held(api.parentOf(node)) !== 1);
    const hasOtherWords = row && /\p{L}/u.test(row.textContent.replace(control.textContent, ""));
    if (!row || !hasOtherWords || !this.#held(row.previousElementSibling ?? row)) return true;
    const unseen = [...row.querySelectorAll("input, time, [alt], [aria-label], [title]")].flatMap((part) => [
      part instanceof HTMLInputElement ? part.value : "",
      ...[...part.attributes].map(({ value }) => value),
    ]);
    const raw = api.plain([row.textContent, ...unseen].join(" "));
    return (api.plain(text).match(/[\p{L}\p{N}]+/gu) ?? []).every((word) => raw.includes(word));
  }

  #held(/** @type {Node} */ node) {
    return this.#counts.get(node) ?? 0;
  }

  /** The nearest row that has a name; else the nearest thing with a heading; else all that no twin shares. */
  #find(/** @type {Element} */ control) {
    const isOthers = (/** @type {Element} */ element) =>
      this.#held(element) > 0 && !api.contains(element, control) && !element.matches("td, th");
    const recordOf = (/** @type {Node[]} */ nodes, isRow = false) =>
      Object.assign(new PageRecord(control, nodes, isOthers), { isRow });

    let card = control;
    let headed, nameless;
    for (let outer; card !== document.body && (outer = api.parentOf(card)); card = outer) {
      const section = headed ? [] : this.#sectionOf(card);
      if (section.length) {
        const isOneOfSeveral = outer.querySelectorAll(`:scope > ${section[0].nodeName}`).length > 1;
        if (isOneOfSeveral) return recordOf(section, true);
      }
      if (this.#held(outer) > 1) break;
      const isPageItself =
        outer === document.body || (outer.querySelector("h1, main") && (headed || !outer.matches(ROWS)));
      if (!isPageItself && this.#isRow(outer, control)) {
        const row = recordOf([outer], true);
        if (row.hasName) return row;
        if (outer.matches("tr, [role=row]") && row.ranked.length) nameless ??= row;
      }
      if (section.length) headed = recordOf(section);
      else if (!headed && this.#hasHeading(outer, control)) headed = recordOf([outer]);
    }
    if (nameless || headed) return /** @type {PageRecord} */ (nameless ?? headed);

    const saysSomething = (/** @type {PageRecord} */ record) =>
      record.ranked.some(({ rank }) => rank < api.RANK.control);
    const own = recordOf([card], card.matches(ROWS));
    if (saysSomething(own) || card === document.body) return own;
    // Twins may share a record, as a comment's Reply does with those of its answers.
    const shared = api.closest(api.parentOf(card), (outer) => outer.matches(ROWS) || this.#hasTwinBeside(outer));
    const wider = [...(shared && !own.isRow ? [recordOf([shared], true)] : []), recordOf(this.#runOf(card))];
    return wider.find(saysSomething) ?? own;
  }

  /**
   * @param {Element} card
   * @param {Element} control
   */
  #hasHeading(card, control) {
    const headings = [...card.querySelectorAll(api.HEADINGS)];
    return headings.some((heading) => !heading.contains(control) && heading.checkVisibility());
  }

  #hasTwinBeside(/** @type {Element} */ card) {
    return siblingsOf(card).some((sibling) => this.#held(sibling) && api.kindOf(sibling) === api.kindOf(card));
  }

  /**
   * @param {Element} card
   * @param {Element} control
   */
  #isRow(card, control) {
    if (card.matches(`${ROWS}, [data-id], [data-key]`) || this.#hasTwinBeside(card)) return true;
    if (ROW_CLASS.test(card.getAttribute("class") ?? "") && !card.matches("form")) return true;
    const first = card.firstElementChild;
    const alike = siblingsOf(card).filter(
      (sibling) => api.kindOf(sibling) === api.kindOf(card) && api.kindOf(sibling.firstElementChild) === api.kindOf(first),
    );
    if (alike.length && (this.#expectsList || (first && isHeading(first)))) return true;
    if (namesItself(control) || card.querySelector(ROWS)) return false; // then `card` is rather the list
    // A form's groups are alike too, and a pane of fields shows whichever record was opened.
    const fields = [...card.querySelectorAll(TYPED_IN)];
    if (fields.some((field) => !/comment|reply/i.test(api.nameOf(field)))) return false;
    if (alike.some((sibling) => shapeOf(sibling) === shapeOf(card))) return true;
    const isAlone = siblingsOf(card).every((sibling) => isHeading(sibling) || api.isUnread(sibling));
    const isMarked = /(?:^|[\s_-])(?:row|item|card)(?:\s|$)/.test(card.getAttribute("class") ?? "");
    const isShort = fields.includes(control) || (card.textContent ?? "").length < SHORT_ROW;
    return (isAlone || isMarked) && isShort && !card.closest(FRAMING) && !card.matches("main, table, tbody, td, ul");
  }

  /** From the subheading before `card` to `card`, where no element wraps the two. */
  #sectionOf(/** @type {Element} */ card) {
    if (card.matches(ROWS) || card.querySelector(api.HEADINGS)) return [];
    /** @type {Node[]} */
    const nodes = [card];
    for (let node = card.previousSibling; node && !this.#held(node); node = node.previousSibling) {
      nodes.unshift(node);
      if (node instanceof Element && api.kindOf(node) === api.kindOf(card) && !card.matches("p")) return [];
      if (isHeading(node)) return node.nodeName === "H1" ? [] : nodes;
    }
    return [];
  }

  /** `card` and what lies between it and the next twin, on the side where the list keeps its words. */
  #runOf(/** @type {Element} */ card) {
    const all = [...(card.parentNode?.childNodes ?? [])];
    const first = all.find((node) => this.#held(node) || (node.nodeName !== "H1" && node.textContent?.trim()));
    const step = first && this.#held(first) ? "nextSibling" : "previousSibling";
    /** @type {Node[]} */
    const nodes = [card];
    for (let node = card[step]; node && !this.#held(node) && node.nodeName !== "H1"; node = node[step])
      nodes.push(node);
    return card.matches(ROWS) && nodes.length > MAX_SIBLINGS ? [card] : nodes;
  }
};
