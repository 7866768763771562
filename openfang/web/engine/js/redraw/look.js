// One look at a page, as it is compared with the next: its records, its other controls, and what it is about.

const RECORD_KEY = /^data-(?!test).*(?:id|key)$/;
const NAMING_ROLES = new Set(["text", "heading", "link", "img", "draggable"]);

/** A state's symbol, such as a star or an arrow, is no part of what a line says. */
const wordsOf = (/** @type {string} */ text) => (text.match(/[\p{L}\p{N}\p{Sc}#]+/gu) ?? []).join(" ");

/** A price or a count changes by itself. "Invoice 51" and "1051" are names. */
const isFigure = (/** @type {string} */ words) =>
  api.showsPrice(words) || (/^\d/.test(words) && !/^\d{3,}$/.test(words));

/** A field that has left the page still holds what was typed into it. */
function typedIn(/** @type {Line} */ line) {
  const isTyped = ["textbox", "spinbutton"].includes(line.role);
  return isTyped ? wordsOf(api.shownValue(line.node)) : "";
}

/** What a line says of the thing that is shown, as opposed to what can be done with it. */
function factsOf(/** @type {Line} */ line) {
  const isFact = NAMING_ROLES.has(line.role) || line.name.includes(" | ");
  const facts = isFact && !line.onHover ? line.name.split(" | ").map(wordsOf) : [];
  return facts.filter(Boolean);
}

class PageRow {
  /**
   * @param {Element} element
   * @param {Line[]} lines
   * @param {string} key
   */
  constructor(element, lines, key) {
    this.element = element;
    this.lines = lines;
    this.key = key;
    this.controls = lines.filter((line) => line.hasRef);
    this.shape = `${api.kindOf(element)} ${api.shapeOf(lines.filter((line) => !line.onHover))}`;
    this.lead = ""; // the words before it, in a list that gives each record two rows
    this.neighbours = "";
  }

  get facts() {
    return this.lines.flatMap(factsOf).filter((words) => !isFigure(words));
  }

  /** With the names and the values of its controls. */
  get said() {
    const ofControls = this.controls.flatMap((line) => [wordsOf(line.name), typedIn(line)]);
    return [...this.facts, ...ofControls.filter((words) => words && !isFigure(words))];
  }

  get title() {
    const named = this.lines.filter(
      (line) => line.role !== "button" && (!api.isFieldRole(line.role) || line.isCaptioned),
    );
    return named.flatMap((line) => line.name.split(" | ").map(wordsOf)).find((words) => words && !isFigure(words));
  }

  get signature() {
    const words = this.lines.flatMap((line) => [wordsOf(line.name), typedIn(line)]);
    return [this.key, this.lead, ...words].join("\n");
  }
}

api.Look = class {
  /** @type {Map<Element, string>} a framework may give a row's element to another record, so these are read at once */
  #keys = new Map();
  /** @type {Map<Line, number> | undefined} */
  #places;

  constructor(/** @type {Line[]} */ lines) {
    this.lines = lines;
    this.address = api.viewAddress();
    for (const { row } of lines) {
      if (!row || this.#keys.has(row)) continue;
      const names = row.getAttributeNames().filter((name) => RECORD_KEY.test(name));
      this.#keys.set(row, names.map((name) => row.getAttribute(name)).join(" "));
    }
  }

  /** All its rows that have a control. */
  rows() {
    const rows = [...api.rowsAmong(this.lines)].map(
      ([element, lines]) => new PageRow(element, lines, this.#keys.get(element) ?? ""),
    );
    for (const alike of Map.groupBy(rows, (row) => row.shape).values()) {
      const before = alike.map((row) => this.lines[this.#placeOf(row.lines[0]) - 1]);
      const alternate =
        alike.length > 1 && alike.every((_, index) => !index || before[index]?.row !== alike[index - 1].element);
      for (const row of alike) {
        row.neighbours = this.wordsAround(row.lines[0], row.lines[row.lines.length - 1]);
        if (alternate) row.lead = this.#wordsFrom(this.#placeOf(row.lines[0]), -1);
      }
    }
    return rows.filter((row) => row.controls.length);
  }

  /**
   * The nearest words on each side that are not a control's.
   * @param {Line} first
   * @param {Line} last
   */
  wordsAround(first, last = first) {
    return `${this.#wordsFrom(this.#placeOf(first), -1)}\n${this.#wordsFrom(this.#placeOf(last), 1)}`;
  }

  /**
   * @param {number} place
   * @param {1 | -1} step
   */
  #wordsFrom(place, step) {
    for (let index = place + step; this.lines[index] && Math.abs(index - place) < 30; index += step) {
      const line = this.lines[index];
      if (line.layer !== this.lines[place].layer) break;
      const [words] = factsOf(line).filter((fact) => !isFigure(fact));
      if (words) return words;
    }
    return "";
  }

  #placeOf(/** @type {Line} */ line) {
    this.#places ??= new Map(this.lines.map((each, index) => [each, index]));
    return this.#places.get(line) ?? -1;
  }
};

/** What a line outside any list says of the page's subject. A notice comes and goes, and says nothing of it. */
api.subjectIn = (/** @type {Line} */ line) => {
  if (line.group?.role === "alert" || line.node.parentElement?.closest("[role=status], [aria-live]")) return [];
  const facts = factsOf(line).filter((words) =>
    line.role === "heading" ? !/^\d{1,2}$/.test(words) : !isFigure(words),
  );
  const isSubjectField = api.isFieldRole(line.role) && line.role !== "searchbox" && typedIn(line);
  return isSubjectField ? [typedIn(line)] : facts;
};

/** What two controls must have in common to be the same one. A count in a badge of its own may differ. */
api.likenessOf = (/** @type {Line} */ line) => {
  const control = /** @type {Element} */ (line.node);
  const badge = control.lastElementChild?.textContent?.trim() ?? "";
  const hasCount =
    /^\d{1,4}$/.test(badge) && /count|badge|unread/i.test(control.lastElementChild?.getAttribute("class") ?? "");
  const name = hasCount && line.name.endsWith(badge) ? line.name.slice(0, -badge.length) : line.name;
  const words = wordsOf(api.withoutCounts(name));
  return [line.role, api.kindOf(control), words || control.getAttribute("name")].join(" ");
};
