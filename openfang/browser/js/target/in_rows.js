// A control that is named by what its row says, as "Edit" in the row of "Ana".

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
  const found = readings.find((some) => some.length) ?? [];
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
