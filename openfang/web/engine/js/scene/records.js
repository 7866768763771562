// A page's data: its tables and lists as rows of named cells, and its labelled values.

const MAX_ROWS = 5000;
const MAX_LISTS = 40;
const MAX_PAIRS = 1500;
const MAX_LABEL = 60;
const MAX_VALUE = 200;
const MAX_CELL = 500;
const UNFOLDS = /^[▸▾▶▼►⏵⏷·•|]$/;
const MAX_COLUMNS = 30; // a row with more is a part of the page's layout
const FRAME = "nav, [role=navigation], [role=menu], [role=menubar], [role=tablist], body > header, body > footer";
const NAMED_AS_MENU = /(^|[\s_-])(nav|navbar|navigation|menu|menubar|sidebar|toolbar|breadcrumbs?|pagination)($|[\s_-])/i;
const HEADING = "h1, h2, h3, h4, h5, h6, [role=heading], legend";
const TABLE = "table:not([role=presentation]), [role=table], [role=grid], [role=treegrid]";
const CELL = "th, td, [role=cell], [role=gridcell], [role=columnheader], [role=rowheader]";
const SHOWS_VALUE = "input:not([type=hidden], [type=password], [type=submit], [type=button], [type=file]), select, textarea";
const GENERATED_CLASS = /\d|^(svelte|css|sc|ng|jsx|is|has|js)-|[:[/]|^(active|selected|odd|even|first|last|hover|focus)$/;
const STYLING_CLASS =
  /^(tw|d|[mp][trblxyse]?|[wh]|bg|fw|fs|text|font|gap|items|align|justify|float|col|border|rounded)-|^(ui|flex|grid|block|inline|muted|small|tiny|large|bold|left|right|truncate|clearfix)$/;

/**
 * @typedef {Record<string, string>} Row
 * @typedef {{ key: string, under: string, columns: string[], rows: Row[], is_cut: boolean }} RecordList
 * @typedef {{ element: HTMLElement, text: string }} Piece A run of text, and the element that holds it.
 * @typedef {{ element: HTMLElement, start: number, end: number, children: Part[], under: string }} Part
 *   A drawn element, and which pieces are inside it.
 */

/** @param {Element} element */
const classesOf = (element) => [...element.classList].filter((name) => !GENERATED_CLASS.test(name) && !STYLING_CLASS.test(name));

/** @param {string} text */
const columnName = (text) => api.clip(api.squash(text.replace(/[{}|▲▼↑↓↕⇅]/g, " ")), MAX_LABEL);

/** @param {HTMLElement} field */
function valueOf(field) {
  if (field instanceof HTMLSelectElement) return [...field.selectedOptions].map((option) => option.text).join(", ");
  const input = /** @type {HTMLInputElement} */ (field);
  if (input.type === "checkbox" || input.type === "radio") return input.checked ? "yes" : "no";
  return api.isSecretField(input) ? "" : input.value;
}

/** One walk over what is drawn, since a list inside a list would otherwise be read once for each level. */
class Drawn {
  /** @type {Piece[]} */
  pieces = [];
  /** @type {Map<Element, Part>} */
  parts = new Map();
  #heading = "";

  /** @param {HTMLElement} element @returns {Part | null} */
  visit(element) {
    if (api.isUnread(element) || element.localName === "svg") return null;
    const style = getComputedStyle(element);
    const isToggle = element.matches("input[type=checkbox]"); // often hidden behind a drawn one
    if (style.display === "none" || (!isToggle && api.isConcealed(element, style))) return null;
    /** @type {Part} */
    const part = { element, start: this.pieces.length, end: 0, children: [], under: this.#heading };
    if (element.matches(SHOWS_VALUE)) this.#add(element, valueOf(element));
    else if (!api.isOpaque(element)) this.#visitChildren(part, style.visibility === "visible");
    part.end = this.pieces.length;
    if (element.matches(HEADING)) this.#heading = api.clip(api.textOf(element), MAX_LABEL);
    this.parts.set(element, part);
    return part;
  }

  /** @param {Part} part @param {boolean} showsText */
  #visitChildren(part, showsText) {
    let text = "";
    api.forEachChild(part.element, (/** @type {Node} */ node) => {
      if (node.nodeType === Node.TEXT_NODE && showsText) text += node.nodeValue;
      if (node.nodeType !== Node.ELEMENT_NODE) return;
      this.#add(part.element, text);
      text = "";
      const child = this.visit(/** @type {HTMLElement} */ (node));
      if (child) part.children.push(child);
    });
    this.#add(part.element, text);
  }

  /** @param {HTMLElement} element @param {string} text */
  #add(element, text) {
    if (api.squash(text)) this.pieces.push({ element, text: api.squash(text) });
  }

  /** @param {Part} part */
  piecesIn(part) {
    return this.pieces.slice(part.start, part.end);
  }
}

/** The moment behind words such as "2 hours ago". @param {Element} element */
const momentIn = (element) =>
  (api.closest(element, (outer) => outer.hasAttribute("datetime")) ?? timeInCell(element))?.getAttribute("datetime") ?? "";

/** @param {Element} element */
const timeInCell = (element) => (element.matches(CELL) ? element.querySelector("[datetime]") : null);

/** Where a row's longest link leads. @param {Element} row @param {Element[]} holders of its own text */
function linkOf(row, holders) {
  const links = /** @type {HTMLAnchorElement[]} */ ([...row.querySelectorAll("a[href]")]);
  if (row instanceof HTMLAnchorElement) links.push(row);
  const real = links.filter((link) => /^https?:/.test(link.href) && link.getAttribute("href") !== "#").filter((link) => holders.some((holder) => link.contains(holder)));
  const length = (/** @type {Element} */ link) => api.squash(link.textContent ?? "").length;
  return real.sort((a, b) => length(b) - length(a))[0]?.href ?? "";
}

/** @param {Row} row @param {string} name @param {string} text @param {Element} element */
function setCell(row, name, text, element) {
  row[name] = api.clip(text, MAX_CELL);
  const moment = momentIn(element);
  if (moment) row[`${name} time`] = moment;
}

/** @param {string} key @param {string} under @param {Row[]} rows @param {string[]} columns @param {boolean} isCut */
function listOf(key, under, rows, columns, isCut) {
  const names = new Set([...columns, ...rows.flatMap(Object.keys)]);
  return { key, under, columns: [...names], rows: rows.slice(0, MAX_ROWS), is_cut: isCut || rows.length > MAX_ROWS };
}

// Tables

/** An icon stands for its name. @param {Drawn} drawn @param {Part} cell */
function cellText(drawn, cell) {
  const text = api.textOf(cell.element) || drawn.piecesIn(cell)[0]?.text;
  const icon = text ? null : cell.element.querySelector("img[alt], [role=img], svg[aria-label], i[title], span[title]");
  return text || (icon?.getAttribute("alt") ?? icon?.getAttribute("aria-label") ?? icon?.getAttribute("title") ?? "");
}

/** A cell that spans rows or columns stands in each of them. @param {Part[][]} rows */
function spreadCells(rows) {
  /** @type {Part[][]} */
  const grid = rows.map(() => []);
  rows.forEach((cells, top) => {
    let left = 0;
    for (const cell of cells) {
      const { rowSpan, colSpan } = /** @type {HTMLTableCellElement} */ (cell.element);
      while (grid[top][left]) left++;
      for (const row of grid.slice(top, top + (rowSpan || 1))) {
        for (let column = left; column < left + (colSpan || 1); column++) row[column] = cell;
      }
    }
  });
  return grid;
}

/** The outermost parts inside `part` that match. @param {Part} part @param {string} selector @returns {Part[]} */
const outermost = (part, selector) =>
  part.children.flatMap((child) => (child.element.matches(selector) ? [child] : outermost(child, selector)));

/** @param {Drawn} drawn @param {Part} table @returns {RecordList | null} */
function tableList(drawn, table) {
  const rows = outermost(table, "tr, [role=row]").filter((row) => !row.element.closest("tfoot"));
  const grid = spreadCells(rows.map((row) => outermost(row, CELL)));
  const isHeader = (/** @type {Part[]} */ cells) =>
    cells.length > 0 && cells.every((cell) => cell.element.matches("th, thead *, [role=columnheader]") || cell.start === cell.end);
  const isWhole = (/** @type {Part[]} */ cells) => new Set(cells).size === 1 && cells.length > 1;
  const header = grid.slice(0, 3).find((cells) => !isWhole(cells));
  const hasHeader = Boolean(header && isHeader(header));
  const width = Math.max(0, ...grid.map((cells) => cells.length));
  /** @type {string[]} */
  const columns = [];
  for (let index = 0; index < width; index++) {
    const name = hasHeader && header?.[index] ? columnName(api.textOf(header[index].element)) : "";
    columns.push(name && !columns.includes(name) ? name : `${name || "column"} ${index + 1}`);
  }
  /** @type {Row[]} */
  const records = [];
  let group = "";
  grid.forEach((cells, index) => {
    const isTitle = isWhole(cells) || (new Set(cells).size < width / 2 && cells.length > new Set(cells).size);
    if (isTitle && !cells[0].element.querySelector(TABLE)) group = api.clip(api.textOf(rows[index].element), MAX_LABEL);
    if (isTitle || isHeader(cells)) return;
    /** @type {Row} */
    const row = group && hasHeader && !columns.includes("group") ? { group } : {};
    cells.forEach((cell, column) => setCell(row, columns[column], cellText(drawn, cell), cell.element));
    const link = linkOf(rows[index].element, drawn.piecesIn(rows[index]).map((piece) => piece.element));
    if (link) row.link ??= link;
    records.push(row);
  });
  if (!hasHeader && (!records.length || table.element.querySelector(TABLE))) return null; // it only lays the page out
  const caption = table.element.querySelector(":scope > caption");
  const under = (caption && api.textOf(caption)) || table.element.getAttribute("aria-label") || table.under;
  const isCut = Number(table.element.getAttribute("aria-rowcount")) > rows.length + 1;
  return listOf("table", under, records, columns, isCut);
}

// Runs of like elements

/** A cell is named by the nearest class around its text. @param {HTMLElement} element @param {HTMLElement} row */
function cellName(element, row) {
  const named = api.closest(element, (outer) => outer === row || classesOf(outer).length);
  const tag = element.matches("input[type=checkbox]") ? "checkbox" : element.localName;
  if (!named || named === row) return element === row ? "text" : tag;
  return columnName(named === element && tag !== "checkbox" ? classesOf(named)[0] : `${classesOf(named)[0]} ${tag}`);
}

/** Empty elements of the same class count, so that a blank cell moves no other. */
function placeAmongLike(/** @type {Drawn} */ drawn, /** @type {HTMLElement} */ holder, /** @type {HTMLElement} */ row) {
  const [own] = holder === row ? [] : classesOf(holder);
  const like = own ? [...row.getElementsByClassName(own)] : [];
  const cells = like.filter((each) => drawn.parts.has(each) && classesOf(each)[0] === own && !each.querySelector(`.${CSS.escape(own)}`));
  return Math.max(cells.indexOf(holder), 0) + 1;
}

/** @param {Drawn} drawn @param {Piece[]} pieces @param {HTMLElement} element */
function rowOf(drawn, pieces, element) {
  /** @type {Map<HTMLElement, string[]>} */
  const byHolder = new Map();
  for (const piece of pieces) byHolder.set(piece.element, [...(byHolder.get(piece.element) ?? []), piece.text]);
  /** @type {Row} */
  const row = {};
  for (const [holder, texts] of byHolder) {
    const stem = cellName(holder, element).replace(/^link$/, "link text");
    const nameAt = (/** @type {number} */ place) => (place > 1 ? `${stem} ${place}` : stem);
    let place = placeAmongLike(drawn, holder, element);
    while (nameAt(place) in row) place++;
    if (!UNFOLDS.test(texts.join(""))) setCell(row, nameAt(place), texts.join(" "), holder);
  }
  const link = linkOf(element, [...byHolder.keys()]);
  return link ? { ...row, link } : row;
}

/** A row, and then the rows of the same kind that it holds, as in a tree. @param {Drawn} drawn @param {Part} part @returns {Row[]} */
function rowsOfTree(drawn, part) {
  const inner = part.element.localName === "li" ? outermost(part, "li").filter((each) => each.end > each.start) : [];
  const own = drawn.pieces.slice(part.start, inner[0]?.start ?? part.end);
  const namesIn = (/** @type {Part} */ each) => drawn.piecesIn(each).map((piece) => cellName(piece.element, each.element));
  const ownNames = own.map((piece) => cellName(piece.element, part.element));
  const isTree = inner.length > 0 && ownNames.length > 0 && inner.every((each) => namesIn(each).slice(0, 2).some((name) => name === ownNames[0] || name === ownNames[1]));
  if (!isTree) return [rowOf(drawn, drawn.piecesIn(part), part.element)];
  return [rowOf(drawn, own, part.element), ...inner.flatMap((each) => rowsOfTree(drawn, each))];
}

/** Those that have the class which most of them have. @param {Part[]} siblings */
function alike(siblings) {
  const byClass = Map.groupBy(
    siblings.flatMap((part) => classesOf(part.element)),
    (name) => name,
  );
  const [common = "", { length = 0 } = {}] = [...byClass].sort((a, b) => b[1].length - a[1].length)[0] ?? [];
  const isList = siblings[0].element.localName === "li";
  const plain = siblings.filter((part) => !classesOf(part.element).length);
  if (isList || plain.length === siblings.length) return { rows: siblings, kind: "" };
  if (plain.length > length) return { rows: plain, kind: "" };
  return { rows: siblings.filter((part) => part.element.classList.contains(common)), kind: `.${common}` };
}

/** @param {Drawn} drawn @param {Part} holder @param {string} wanted @returns {RecordList[]} */
function repeatedLists(drawn, holder, wanted) {
  const { element } = holder;
  const name = element.id && !/\d/.test(element.id) ? `#${element.id}` : classesOf(element).map((each) => `.${each}`)[0];
  const isRow = (/** @type {Part} */ part) =>
    part.end > part.start && !part.element.matches(`${HEADING}, tr, td, th, tbody, .head, .header, .heading`);
  const groups = Map.groupBy(holder.children.filter(isRow), (part) => part.element.localName);
  const stem = `${element.localName}${name ?? ""} > `;
  if (!groups.size && name && wanted.startsWith(stem)) return [listOf(wanted, holder.under, [], [], false)];
  return [...groups].flatMap(([tag, siblings]) => {
    const key = `${stem}${tag}`;
    const named = wanted.startsWith(`${key}.`) ? wanted.slice(key.length + 1) : "";
    const ofThatKind = named ? siblings.filter((part) => part.element.classList.contains(named)) : [];
    const { rows: parts, kind } = ofThatKind.length ? { rows: ofThatKind, kind: `.${named}` } : alike(siblings);
    const isEvident = tag === "li" || tag === "article" || key + kind === wanted;
    if (!isEvident && (parts.length < 2 || /^(span|b|i|em|strong|label|button)$/.test(tag))) return [];
    const rows = parts.flatMap((part) => rowsOfTree(drawn, part));
    const isLayout = rows.filter((row) => Object.keys(row).length > MAX_COLUMNS).length * 4 >= rows.length;
    if (isLayout && key + kind !== wanted) return [];
    const sharesColumn = Object.keys(rows[0]).some((column) => rows.filter((row) => column in row).length > rows.length / 2);
    return isEvident || sharesColumn ? [listOf(key + kind, parts[0].under, rows, [], false)] : [];
  });
}

// Labelled values

/** @param {Element} element */
function holdsNamedField(element) {
  const field = element.matches(SHOWS_VALUE) ? element : element.querySelector("input, select, textarea");
  return Boolean(field && api.nameOf(field));
}

/**
 * An entry whose value is blank shows only its label, and the entry after it is not that value.
 * @param {Part} first @param {Part} second @param {string} label @param {string} value
 */
function isNextEntry(first, second, label, value) {
  const kindOf = (/** @type {Part} */ part) => `${part.element.localName}.${classesOf(part.element)[0]}`;
  const last = first.children.at(-1);
  const hasBlankPlace = first.children.length > 1 && last?.start === last?.end && second.children.length > 1;
  return kindOf(first) === kindOf(second) && (hasBlankPlace || (/[:：]$/.test(label) && /^[^:：]{1,40}(: |:$|：)/.test(value)));
}

/** Each short text with the element after it; and in a box of two, a figure with the words under it. @param {Drawn} drawn */
function pairsOf(drawn) {
  const short = (/** @type {Part} */ part) => part.end - part.start <= 4;
  const textIn = (/** @type {Part} */ part) => api.textOf(part.element) || (drawn.piecesIn(part)[0]?.text ?? "");
  const isLabel = (/** @type {string} */ text) => text.length <= MAX_LABEL && /\p{L}/u.test(text);
  /** @type {[string, string][]} */
  const pairs = [];
  for (const { element, children, start, end } of drawn.parts.values()) {
    if (pairs.length > MAX_PAIRS) break;
    if (element.matches(SHOWS_VALUE) && api.nameOf(element)) pairs.push([api.nameOf(element), valueOf(element)]);
    const isRowOfData = element.localName === "tr" && children.length > 2;
    const hasOwnText = children.reduce((sum, child) => sum + child.end - child.start, 0) < end - start;
    if (children.length < 2 || hasOwnText || element.closest("thead")) continue;
    const shown = children.filter((child) => !child.element.matches("br, hr, img, svg, input[type=hidden]"));
    shown.forEach((first, index) => {
      const second = shown[index + 1];
      if (!second || !short(first) || !short(second) || first.start === first.end) return;
      if (holdsNamedField(first.element) || holdsNamedField(second.element)) return;
      if ((isRowOfData && !first.element.matches("th, tfoot *")) || second.element.matches("th")) return;
      const [label, value] = [textIn(first), textIn(second)];
      if (isNextEntry(first, second, label, value)) return;
      if (isLabel(label) && value.length <= MAX_VALUE) pairs.push([label, value]);
      else if (shown.length === 2 && isLabel(value) && /\d/.test(label)) pairs.push([value, label]);
    });
  }
  return pairs;
}

/** Short texts by the id or the class that their element alone has, for values with no label. @param {Drawn} drawn */
function marksOf(drawn) {
  const marked = [...drawn.parts.values()].flatMap((part) => {
    const { id } = part.element;
    const marks = classesOf(part.element).map((name) => `.${name}`);
    return [...(typeof id === "string" && /^\D+$/.test(id) ? [`#${id}`] : []), ...marks].map((mark) => ({ mark, part }));
  });
  const alone = [...Map.groupBy(marked, ({ mark }) => mark).values()].filter((same) => same.length === 1);
  const short = alone.map(([one]) => one).filter(({ part }) => part.end - part.start <= 3);
  return Object.fromEntries(
    short.slice(0, MAX_PAIRS).map(({ mark, part }) => {
      const texts = drawn.piecesIn(part).map((piece) => piece.text);
      return [mark, api.clip(texts.join(" "), MAX_VALUE)];
    }),
  );
}

/** A few rows, of which one has the same cell again and again. @param {RecordList} list */
const holdsLists = (list) => list.rows.length <= 3 && list.columns.some((name) => / ([5-9]|\d\d)$/.test(name));

/** @param {HTMLElement} element */
function isInMenu(element) {
  const isMenu = (/** @type {HTMLElement} */ outer) =>
    outer.matches("aside, header, footer") || NAMED_AS_MENU.test(`${outer.id} ${outer.getAttribute("class")}`);
  const menu = api.closest(element, isMenu);
  return Boolean(menu && (menu.textContent ?? "").length < (document.body.textContent ?? "").length / 2);
}

/** `wanted` is the key of a list that is known to be one, so that a single row of it counts too. @param {string} wanted */
api.readRecords = (wanted) => {
  const drawn = new Drawn();
  if (document.body) drawn.visit(document.body);
  const inOrder = [...drawn.parts.values()].sort((a, b) => a.start - b.start || b.end - a.end);
  /** @type {RecordList[]} */
  const lists = [];
  /** @type {Element[]} */
  const tables = [];
  for (const part of inOrder) {
    const { element } = part;
    if (element.closest(FRAME) || tables.some((table) => table.contains(element))) continue;
    const table = element.matches(TABLE) ? tableList(drawn, part) : null;
    if (table) tables.push(element);
    const found = table ? [table] : repeatedLists(drawn, part, wanted);
    lists.push(...found.map((list) => ({ ...list, is_layout: !table && (isInMenu(element) || holdsLists(list)) })));
  }
  const weight = (/** @type {RecordList} */ list) =>
    list.key === wanted || list.key === "table" ? Infinity : list.rows.length * Math.min(list.columns.length, 4);
  const kept = new Set(lists.toSorted((a, b) => Math.sign(weight(b) - weight(a)) || 0).slice(0, MAX_LISTS));
  return JSON.stringify({
    language: document.documentElement?.lang ?? "",
    pairs: pairsOf(drawn),
    marks: marksOf(drawn),
    lists: lists.filter((list) => kept.has(list)),
  });
};
