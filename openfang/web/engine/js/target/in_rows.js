// A control that is named by what its row says, as "Edit" in the row of "Ana".

const LONGEST_LONE_ROW = 400;
const REF = /^(?:@|\[?ref=|\[)?(e\d+)\]?$/;

const spaced = (/** @type {string} */ text) =>
  ` ${(api.plain(text).match(/[\p{L}\p{N}]+|[^\s\p{P}|]/gu) ?? []).join(" ")} `;

/**
 * Each control with the lines that go with it: its row, or else itself and the text before it.
 * @param {Line[]} lines
 */
function controlsWithRows(lines) {
  const rows = api.rowsAmong(lines);
  return lines.flatMap((line, index) => {
    if (!line.hasRef || line.covered) return [];
    const before = lines[index - 1];
    /** @type {Line[]} */
    const row =
      rows.get(line.row) ??
      (before && !before.hasRef && !before.row && line.name.length < 20 ? [before, line] : [line]);
    return [{ line, row }];
  });
}

/**
 * From the closest reading of `control` to the loosest: the like of a ref, a name, a role, a part of a name.
 * @param {string} control
 * @param {Line[]} lines
 * @returns {((line: Line) => boolean)[]}
 */
function readingsOf(control, lines) {
  const ref = REF.exec(control.trim())?.[1];
  if (ref) {
    const element = api.demand(ref);
    const example = lines.find((line) => line.node === element);
    const isLike = (/** @type {Line} */ line) =>
      line.role === example?.role && api.kindOf(line.node) === api.kindOf(element);
    return [(line) => isLike(line) && (line.role !== "button" || line.name === example?.name)];
  }
  return [
    (line) => api.plain(line.name) === api.plain(control),
    (line) => line.role === api.plain(control),
    (line) => spaced(line.name).includes(spaced(control)),
  ];
}

/**
 * A list's last row has no other beside it to show that it is one. It is then the small box that holds the words.
 * @param {Line[]} lines
 * @param {string} control
 * @param {string[]} phrases
 */
function inLoneRow(lines, control, phrases) {
  const controls = lines.filter((line) => line.hasRef && !line.covered);
  const meant =
    readingsOf(control, lines)
      .map((isMeant) => controls.filter(isMeant))
      .find((some) => some.length) ?? [];
  const isLarge = (/** @type {Element} */ box) => (box.textContent ?? "").length > LONGEST_LONE_ROW;
  const holds = (/** @type {Element} */ box) => phrases.every((phrase) => spaced(api.textOf(box)).includes(phrase));
  return meant.flatMap((line) => {
    const box = line.row ? null : api.closest(line.node, (each) => isLarge(each) || holds(each));
    if (!box || isLarge(box) || box === document.body) return [];
    const row = lines.filter((other) => api.contains(box, other.node));
    return row.some((other) => other.row) || row.filter((other) => meant.includes(other)).length > 1
      ? []
      : [{ line, row }];
  });
}

/**
 * @param {string} control
 * @param {string} words phrases that the row must all hold, with "|" between them
 */
api.controlsInRows = (control, words) => {
  /** @type {Line[]} */
  const lines = api.look();
  const dialog = lines.some((line) => line.covered) && lines.find((line) => line.floats && line.name);
  const phrases = words
    .split("|")
    .map(spaced)
    .filter((phrase) => phrase.trim());
  const inRows = controlsWithRows(lines).filter(({ row }) => {
    const said = row.map((line) => spaced(line.name)).join("|");
    return phrases.every((phrase) => said.includes(phrase));
  });
  const readings = readingsOf(control, lines).map((isMeant) => inRows.filter(({ line }) => isMeant(line)));
  const found = readings.find((some) => some.length) ?? inLoneRow(lines, control, phrases);
  if (dialog && !found.length)
    api.fail("covered", `The page is covered by "${api.clip(dialog.name, 60)}". Close or answer that first.`);
  return found.map(({ line, row }) => {
    const said = row.filter((each) => each.role !== "button" && !each.repeats && each.name).map((each) => each.name);
    return {
      ref: api.refOf(/** @type {Element} */ (line.node)),
      row: said.join(" | ").replaceAll("[ref=", "[ref "),
      is_ticked: line.role === "checkbox" && line.state.includes("[checked]"),
    };
  });
};

api.isOnPage = (/** @type {string} */ ref) => api.byRef(ref) !== null;
