// Which control of a redrawn page is the one that was there before. Where that is not certain, none is.
//
// A control in a list is known by its row's words. Any other is known by its name, as long as the page is still about
// the same thing: it has the same address, and none of its words outside the lists gave way to others.

const MOST_EDITED = 4;

/** @typedef {{element: Element, lines: Line[], controls: Line[], key: string, shape: string, neighbours: string,
 *   facts: string[], said: string[], title: string | undefined, signature: string}} Row */

/**
 * Those with one key, in their order, where there are as many now as before.
 * @template T
 * @param {T[]} before
 * @param {T[]} now
 * @param {(item: T, isOld: boolean) => string} keyOf
 * @returns {[T, T, boolean][]} each pair, and whether it is the only one with its key
 */
function pairsBy(before, now, keyOf) {
  const newer = Map.groupBy(now, (item) => keyOf(item, false));
  return [...Map.groupBy(before, (item) => keyOf(item, true))].flatMap(([key, olds]) => {
    const news = newer.get(key) ?? [];
    if (news.length !== olds.length) return [];
    return olds.map((old, index) => /** @type {[T, T, boolean]} */ ([old, news[index], olds.length === 1]));
  });
}

/**
 * @param {string[]} texts
 * @param {string[]} others
 */
function missingFrom(others, texts) {
  const left = Map.groupBy(others, (text) => text);
  return texts.filter((text) => left.get(text)?.pop() === undefined);
}

/** @type {(before: string[], now: string[]) => boolean} */
const isReplaced = (before, now) => missingFrom(now, before).length > 0 && missingFrom(before, now).length > 0;

/** A row is a record only where another has the same shape. Otherwise it is a part of the page's layout. */
function recordsAmong(/** @type {Row[][]} */ ...looks) {
  const groups = looks.flatMap((rows) => [...Map.groupBy(rows, (row) => row.shape)]);
  const listed = new Set(groups.filter(([, alike]) => alike.length > 1).map(([shape]) => shape));
  return looks.map((rows) => rows.filter((row) => listed.has(row.shape) || row.key));
}

/**
 * A row that changed is still the same if it only gained or lost words, and has a key or is the one that was acted in.
 * @param {Row} old
 * @param {Row} row
 * @param {Line | undefined} acted
 */
function isEdited(old, row, acted) {
  if (old.key !== row.key || !old.facts.length === Boolean(row.facts.length)) return false;
  if (!old.key && !(acted && old.lines.includes(acted))) return false;
  const mayLeadOn = old.key === "" && ["button", "link"].includes(acted?.role ?? "");
  return mayLeadOn ? !isReplaced(old.said, row.said) : !isReplaced(old.facts, row.facts) && old.title === row.title;
}

/**
 * @param {Row[]} olds
 * @param {Row[]} rows
 * @param {Line | undefined} acted
 */
function pairRows(olds, rows, acted) {
  const signatures = new Map([...olds, ...rows].map((row) => [row, row.signature]));
  const byElement = new Map(rows.map((row) => [row.element, row]));
  /** @type {Map<Row, Row>} */
  const pairs = new Map();
  for (const [old, row, isOnly] of pairsBy(olds, rows, (each) => signatures.get(each) ?? "")) {
    const kept = byElement.get(old.element);
    if (kept && signatures.get(kept) === signatures.get(old)) pairs.set(old, kept);
    else if (isOnly || old.neighbours === row.neighbours) pairs.set(old, row);
  }
  const taken = new Set(pairs.values());
  const byKey = Map.groupBy(rows, (row) => row.key);
  olds.forEach((old, index) => {
    const keyed = old.key ? byKey.get(old.key) : undefined;
    const row = keyed?.length === 1 ? keyed[0] : olds.length === rows.length && rows[index];
    if (row && !pairs.has(old) && !taken.has(row) && isEdited(old, row, acted)) pairs.set(old, row);
  });
  return pairs;
}

/** Rows such as "Name: Alice" and "Mail: …" that keep their titles and change the rest show another subject. */
function showOtherValues(/** @type {Row[]} */ olds, /** @type {Row[]} */ rows, /** @type {Map<Row, Row>} */ pairs) {
  const taken = new Set(pairs.values());
  const titles = new Set(rows.filter((row) => !taken.has(row)).map((row) => row.title));
  const changed = olds.filter((old) => !pairs.has(old) && old.title && titles.has(old.title));
  return changed.length > 1 && changed.length > pairs.size;
}

/** The lines between two records of one list, such as a row that has been unfolded. */
function linesWithinLists(/** @type {Line[]} */ lines, /** @type {Row[]} */ rows) {
  const kinds = new Map(rows.flatMap((row) => row.lines.map((line) => [line, row.shape])));
  /** @type {Line[]} */
  const within = [];
  let last = -1;
  lines.forEach((line, index) => {
    if (!kinds.has(line)) return;
    const between = lines.slice(last + 1, index);
    if (kinds.get(lines[last]) === kinds.get(line) && !between.some((each) => each.level)) within.push(...between);
    last = index;
  });
  return within;
}

const isWayAround = (/** @type {Line} */ line) => {
  let { group } = line;
  while (group && group.role !== "navigation") ({ group } = group);
  return line.menu && (Boolean(group) || line.role === "link");
};

/**
 * A dialog or a switch edits what the page shows. Anything else that replaces its words may have opened another record.
 * @param {Line[]} before
 * @param {Line[]} now
 * @param {boolean} mayBeEdited
 */
function hasOtherSubject(before, now, mayBeEdited) {
  const [was, is] = [before, now].map((lines) => lines.flatMap(api.subjectIn));
  const gone = missingFrom(is, was);
  if (!gone.length || !missingFrom(was, is).length) return false;
  const titles = [
    before.find((line) => !line.node.isConnected && api.subjectIn(line).length),
    ...before.filter((line) => line.level),
  ];
  const lostTitle = titles.some(
    (line) => line && api.subjectIn(line).some((/** @type {string} */ words) => gone.includes(words)),
  );
  return !mayBeEdited || lostTitle || gone.length > MOST_EDITED;
}

/** @type {(old: Line, line: Line) => boolean} */
const leadsToTheSame = (old, line) =>
  old.node.isConnected ||
  ["href", "data-id", "data-key"].every(
    (name) =>
      /** @type {Element} */ (old.node).getAttribute(name) === /** @type {Element} */ (line.node).getAttribute(name),
  );

class Redraw {
  /** @type {Map<string, Line[]> | undefined} */
  #named;

  /**
   * @param {any} before an `api.Look`
   * @param {any} now
   * @param {Line | undefined} acted
   */
  constructor(before, now, acted) {
    this.before = before;
    this.now = now;
    this.acted = acted;
    const [oldRows, rows] = recordsAmong(before.rows(), now.rows());
    this.oldRows = oldRows;
    this.rows = rows;
    this.rowPairs = pairRows(oldRows, rows, acted);
    const inRecords = new Set([...oldRows, ...rows].flatMap((row) => row.lines));
    const isLoose = (/** @type {Line} */ line) => !inRecords.has(line);
    /** @type {Line[]} */
    this.oldLoose = before.lines.filter(isLoose);
    /** @type {Line[]} */
    this.loose = now.lines.filter(isLoose);
    this.withinLists = new Set([...linesWithinLists(before.lines, oldRows), ...linesWithinLists(now.lines, rows)]);
    this.changedParts = this.#changedParts();
  }

  /** A dialog, each kind of floating bar, the menus, what lies within lists and the rest each have their own subject. */
  #partOf = (/** @type {Line} */ line) => {
    if (line.floats) return "dialog";
    if (line.menu) return "menu";
    return this.withinLists.has(line) ? "list" : (api.kindOf(line.layer) ?? "page");
  };

  #changedParts() {
    const { acted } = this;
    const mayBeEdited = Boolean(acted && (acted.floats || ["checkbox", "switch"].includes(acted.role)));
    const [before, now] = [this.oldLoose, this.loose].map((lines) => Map.groupBy(lines, this.#partOf));
    const changed = [...before].filter(([part, lines]) =>
      hasOtherSubject(lines, now.get(part) ?? [], mayBeEdited && part !== "dialog"),
    );
    const parts = new Set(changed.map(([part]) => part));
    if (showOtherValues(this.oldRows, this.rows, this.rowPairs)) parts.add("page");
    return parts;
  }

  /** @param {Line} old */
  #isAboutTheSame(old) {
    if (isWayAround(old)) return true;
    if (this.before.address !== this.now.address || this.changedParts.has(this.#partOf(old))) return false;
    return old.floats || !this.changedParts.has("page");
  }

  /** @returns {[Line, Line][]} */
  heirs() {
    const inRows = [...this.rowPairs].flatMap(([old, row]) => pairsBy(old.controls, row.controls, api.likenessOf));
    const known = new Set(this.before.lines.map((/** @type {Line} */ line) => line.node));
    const left = this.oldLoose.filter((line) => line.hasRef && !line.node.isConnected);
    const come = this.loose.filter((line) => line.hasRef && !known.has(line.node));
    const likenessOf = (/** @type {Line} */ line) => `${this.#partOf(line)} ${api.likenessOf(line)}`;
    const twinned = new Set(
      [this.oldLoose, this.loose].flatMap((lines) => {
        const groups = Map.groupBy(
          lines.filter((line) => line.hasRef),
          likenessOf,
        );
        return [...groups].filter(([, alike]) => alike.length > 1).map(([likeness]) => likeness);
      }),
    );
    const loose = pairsBy(left, come, (line, isOld) => {
      const likeness = likenessOf(line);
      return twinned.has(likeness) ? `${likeness} ${(isOld ? this.before : this.now).wordsAround(line)}` : likeness;
    });
    return [...inRows, ...loose]
      .filter(([old, line]) => old.node !== line.node && this.#isAboutTheSame(old) && leadsToTheSame(old, line))
      .map(([old, line]) => [old, line]);
  }

  /** The controls of rows that a framework has kept, and filled with another record. */
  recycled() {
    const byElement = new Map(this.rows.map((row) => [row.element, row]));
    return this.oldRows.flatMap((old) => {
      const row = byElement.get(old.element);
      if (!row || this.rowPairs.get(old) === row) return [];
      if (old.key !== row.key || this.rowPairs.has(old)) return old.controls;
      const wasEdited = old.controls.some((line) => line === this.acted && line.role !== "button");
      const keepsTitle = !old.title || row.said.includes(old.title) || row.title === old.title;
      return wasEdited || keepsTitle ? [] : old.controls.filter((line) => !this.#namesItself(line));
    });
  }

  /** A field that alone has its label is that field, whatever stands beside it. */
  #namesItself(/** @type {Line} */ old) {
    if (!api.isFieldRole(old.role) || !old.name) return false;
    this.#named ??= Map.groupBy(this.now.lines, (/** @type {Line} */ line) => (line.hasRef ? line.name : ""));
    const named = this.#named.get(old.name) ?? [];
    return named.length === 1 && named[0].node === old.node;
  }
}

api.Redraw = Redraw;
