// The rows of a list, whatever their markup: small blocks that stand beside others of their kind.

const MOST_LINES = 25;
const LONGEST_JOINED = 320;
const ROW_TAGS = new Set(["tr", "li", "article"]);

api.kindOf = (/** @type {Element | null} */ element) => element && `${element.localName}.${element.classList[0] ?? ""}`;

api.isRepeated = (/** @type {Element} */ element) => {
  const kind = api.kindOf(element);
  return api.kindOf(element.nextElementSibling) === kind || api.kindOf(element.previousElementSibling) === kind;
};

/** The kinds of control that a row has. */
api.shapeOf = (/** @type {Line[]} */ lines) =>
  [...new Set(lines.filter((line) => line.hasRef).map((line) => line.role))].sort().join();

/** @returns {Map<Element, Line[]>} */
api.rowsAmong = (/** @type {Line[]} */ lines) =>
  Map.groupBy(
    lines.filter((line) => line.row),
    (line) => /** @type {Element} */ (line.row),
  );

/** A row may have repeated parts of its own, such as its tags. In a list, the parts are most of it or have controls. */
function isList(/** @type {Line[]} */ lines) {
  const rows = [...api.rowsAmong(lines).values()];
  const alike = [...Map.groupBy(rows, api.shapeOf)].filter(([, some]) => some.length > 1);
  return alike.some(([shape, some]) => shape !== "" || some.flat().length >= 0.6 * lines.length);
}

/**
 * `element` gave the lines from `start` on.
 * @param {Element} element
 * @param {Line[]} lines
 * @param {number} start
 */
api.markRow = (element, lines, start) => {
  const size = lines.length - start;
  if (size < 2 || size > MOST_LINES || !(ROW_TAGS.has(element.localName) || api.isRepeated(element))) return;
  const inner = lines.slice(start);
  if (!isList(inner)) for (const line of inner) line.row = element;
};

/**
 * Prints a row's texts on one line, where nothing stands between them.
 * @param {{line: Line, depth: number}[]} printed
 */
api.withTextsJoined = (printed) => {
  /** @type {typeof printed} */
  const joined = [];
  for (const each of printed) {
    const [last, { line }] = [joined.at(-1), each];
    const isSameRow = last && line.row && last.line.row === line.row && last.depth === each.depth;
    if (isSameRow && [last.line, line].every(({ role }) => role === "text")) {
      const name = `${last.line.name} | ${line.name}`;
      if (name.length <= LONGEST_JOINED) {
        joined[joined.length - 1] = { ...last, line: { ...last.line, name } };
        continue;
      }
    }
    joined.push(each);
  }
  return joined;
};
