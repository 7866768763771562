// What changed since the page was last told, with enough beside each change to place it.

const MOST_GONE = 3;
const FEW_CHANGES = 20;

/** @type {{lines: Line[], address: string} | null} */
let lastTold = null;
let scrolledTo = 0;

api.viewAddress = () => location.pathname + location.hash.replace(/\?.*/, "");
const keyOf = (/** @type {Line} */ line) =>
  `${line.role} ${line.name}${line.state.replace(/ \[(?:on hover|in other rows too)\]/g, "")}`;

api.noteTold = (/** @type {Line[]} */ lines) => {
  lastTold = { lines, address: api.viewAddress() };
};

/** A control that was redrawn is the same control. */
api.noteMoves = (/** @type {Map<Node, Node | null>} */ moves) => {
  if (!lastTold) return;
  const moved = (/** @type {Line} */ line) => ({ ...line, node: moves.get(line.node) ?? new Text() });
  lastTold.lines = lastTold.lines.map((line) => (line.hasRef && moves.has(line.node) ? moved(line) : line));
};

/** @returns {[Line, string][]} each line that is in a row, with the longest thing which that row says */
function withFullestWordsOfRow(/** @type {Line[]} */ lines) {
  return [...api.rowsAmong(lines).values()].flatMap((/** @type {Line[]} */ row) => {
    const fullest = row.reduce((longest, { name }) => (name.length > longest.length ? name : longest), "");
    return row.map((line) => /** @type {[Line, string]} */ ([line, fullest]));
  });
}

/**
 * The lines that `others` lacks. A control is the same only if its element is. A text is looked for where it was, then
 * in a row like its own, then after the same line, and then anywhere.
 * @param {Line[]} others
 * @param {Line[]} lines
 */
function missingFrom(others, lines) {
  const controls = new Map(others.filter((line) => line.hasRef).map((line) => [line.node, keyOf(line)]));
  const before = new Map([others, lines].flatMap((all) => all.map((line, index) => [line, all[index - 1]])));
  const inRow = new Map([others, lines].flatMap(withFullestWordsOfRow));
  /** @type {((line: Line) => unknown)[]} */
  const places = [(line) => line.node, (line) => inRow.get(line) ?? line, (line) => before.get(line)?.name, () => ""];
  let [spare, missing] = [others, lines].map((all) => all.filter((line) => !line.hasRef));
  for (const placeOf of places) {
    const [byPlace, used] = [Map.groupBy(spare, placeOf), new Set()];
    const byText = new Map([...byPlace].map(([place, there]) => [place, Map.groupBy(there, keyOf)]));
    missing = missing.filter((line) => {
      const same = byText.get(placeOf(line))?.get(keyOf(line))?.pop();
      used.add(same);
      return !same;
    });
    spare = spare.filter((line) => !used.has(line));
  }
  const texts = new Set(missing);
  return lines.filter((line) => (line.hasRef ? controls.get(line.node) !== keyOf(line) : texts.has(line)));
}

/** The stretch of lines that stayed on the page but changed places, as after a sort or a drag. */
function reordered(/** @type {Line[]} */ before, /** @type {Line[]} */ lines) {
  const [said, says] = [before, lines].map((all) => new Map(all.map((line) => [line.node, line.name])));
  const inPlace = (/** @type {Line[]} */ all) =>
    all.filter((line) => (!line.layer || line.floats) && said.get(line.node) === says.get(line.node));
  const [was, now] = [before, lines].map((all) => new Set(inPlace(all).map((line) => line.node)));
  const oldOrder = [...was].filter((node) => now.has(node));
  const moved = new Set([...now].filter((node) => was.has(node)).filter((node, index) => node !== oldOrder[index]));
  const hasMoved = (/** @type {Line} */ line) => moved.has(line.node);
  return moved.size ? lines.slice(lines.findIndex(hasMoved), lines.findLastIndex(hasMoved) + 1) : [];
}

/** A row is named once, and a dialog by its title. */
function goneRow(/** @type {Line[]} */ gone) {
  const isWorded = (/** @type {Line} */ line) => /[\p{L}\p{N}]/u.test(line.name);
  const things = [...Map.groupBy(gone, (line) => (line.floats ? line.layer : (line.row ?? line))).values()];
  const names = things.slice(0, MOST_GONE).map((lines) => {
    const line = lines.find((each) => each.level) ?? lines.find(isWorded) ?? lines[0];
    const rest = lines.length > 1 ? ` and ${line.floats ? "its dialog" : "more of its row"}` : "";
    return api.lineText({ ...line, name: api.clip(line.name, 40), state: "" }) + rest;
  });
  return `- gone: ${names.join("; ")}${things.length > MOST_GONE ? `; and ${things.length - MOST_GONE} more` : ""}`;
}

/**
 * The lines that say where changes are: the title of a row, and the words before a bare figure or a nameless control.
 * @param {Line[]} lines
 * @param {Set<Line>} fresh
 */
function labelsFor(lines, fresh) {
  const rows = api.rowsAmong(lines);
  const isLabel = (/** @type {Line | undefined} */ line) =>
    line && !line.minor && line.role !== "button" && /\p{L}{2}/u.test(line.name);
  return lines.flatMap((line, index) => {
    if (!fresh.has(line)) return [];
    const namesItself = isLabel(line) && line.hasRef;
    if (line.row && !namesItself) return rows.get(line.row).find(isLabel) ?? [];
    const before = lines[index - 1];
    return !/\p{L}{2}/u.test(line.name) && before?.role === "text" && isLabel(before) ? before : [];
  });
}

/** A block of texts of which several are new is told whole, though some of its words stood elsewhere before. */
function restOfBlocks(/** @type {Line[]} */ lines, /** @type {Set<Line>} */ fresh) {
  /** @type {Line[][]} */
  const blocks = [[]];
  for (const line of lines) {
    if (line.role === "text") blocks[blocks.length - 1].push(line);
    else blocks.push([]);
  }
  const newIn = (/** @type {Line[]} */ block) => block.filter((line) => fresh.has(line)).length;
  return blocks.filter((block) => newIn(block) >= Math.max(3, block.length / 4)).flat();
}

/** That a change lies in the page's main part, in some form or in a pane that was there before is not worth a row. */
function dissolveWrappers(/** @type {Line} */ line, /** @type {Set<Node | undefined>} */ knownGroups) {
  for (let { group } = line; group; { group } = group) {
    const isWrapper = group.role === "main" || (!group.name && /^(form|group|region|complementary)$/.test(group.role));
    group.dissolved ||= isWrapper && (!group.hasRef || knownGroups.has(group.node));
  }
}

function groupNodesOf(/** @type {Line[]} */ lines) {
  const nodes = new Set();
  for (let { group } of lines) for (; group && !nodes.has(group.node); { group } = group) nodes.add(group.node);
  return nodes;
}

/** A select's options were told before, and only its choice is news. */
function withoutOptions(/** @type {Line} */ line, /** @type {Map<Node, Line>} */ told) {
  const options = / \[options: [^\]]*\]/.exec(line.state)?.[0];
  return options && told.get(line.node)?.state.includes(options)
    ? { ...line, state: line.state.replace(options, "") }
    : line;
}

const isFolded = (/** @type {Line[]} */ lines, /** @type {number} */ budget) =>
  lines.length > budget / 4 || api.estimateTokens(lines.map((line) => api.lineText(line)).join(" - ")) > 0.7 * budget;

/**
 * Another view of a single-page app: most of its content has gone, as after a filter, or its address is new too.
 * @param {{lines: Line[], address: string}} before
 * @param {Line[]} lines
 * @param {Set<Line>} fresh
 * @param {Line[]} gone
 */
function isNewView(before, lines, fresh, gone) {
  const count = (/** @type {Iterable<Line>} */ some) => [...some].filter((line) => !line.menu && !line.floats).length;
  if (before.address !== api.viewAddress() && count(fresh) > 5 && count(gone) > 0) return true;
  const hasLostMost = count(gone) > count(before.lines) / 2;
  return hasLostMost && (count(gone) > 10 || (count(fresh) > 10 && count(fresh) > count(lines) / 2));
}

/** Of a new view, the menus that were told before and have not changed are left out. */
function outlineOfView(/** @type {Line[]} */ lines, /** @type {Set<Line>} */ fresh, /** @type {any} */ options) {
  const isAsBefore = (/** @type {Line} */ line) => line.menu && !line.floats && !fresh.has(line);
  const view = api.outlineOf(
    lines.filter((line) => !isAsBefore(line)),
    options,
  );
  if (lines.some(isAsBefore)) view.rows.push("(The menus are otherwise as before.)");
  return { ...view, isNewView: true };
}

/** After a scroll, a page too long to be shown whole is outlined again around the new position. */
api.changes = (/** @type {{budget: number, scrolled: boolean, hovered: boolean}} */ options) => {
  /** @type {Line[]} */
  const lines = api.look();
  const before = lastTold;
  api.noteTold(lines);
  const hasMoved = scrollY !== scrolledTo;
  scrolledTo = scrollY;
  if (!before || (options.scrolled && hasMoved && isFolded(lines, options.budget)))
    return api.outlineOf(lines, options);
  const fresh = new Set(missingFrom(before.lines, lines));
  const waited = new Set(options.hovered ? before.lines.filter((line) => line.onHover).map((line) => line.node) : []);
  for (const line of lines) if (waited.has(line.node) && !line.onHover) fresh.add(line);
  const changedControls = new Set([...fresh].filter((line) => line.hasRef).map((line) => line.node));
  const gone = missingFrom(lines, before.lines).filter((line) => !line.minor && !changedControls.has(line.node));
  if (isNewView(before, lines, fresh, gone)) return outlineOfView(lines, fresh, options);

  const notes = gone.length ? [goneRow(gone)] : [];
  const moved = reordered(before.lines, lines);
  if (moved.length) notes.push("(The order changed to the above.)");
  for (const line of [...moved, ...restOfBlocks(lines, fresh), ...labelsFor(lines, fresh)]) fresh.add(line);
  const [wasCovered, isCovered] = [before.lines, lines].map((all) => all.some((line) => line.covered));
  if (wasCovered !== isCovered)
    notes.push(isCovered ? "(The rest of the page is now covered.)" : "(The page is no longer covered.)");
  else if ([...fresh].some((line) => line.covered)) notes.push("(A dialog still covers the page.)");

  const budget = options.budget - api.estimateTokens(notes.join("\n"));
  const [knownGroups, told] = [groupNodesOf(before.lines), new Map(before.lines.map((line) => [line.node, line]))];
  for (const line of fresh) dissolveWrappers(line, knownGroups);
  const frames = api.framesAmong(lines);
  const wanted = (/** @type {Line} */ line) => !line.repeats && (!line.minor || fresh.size < FEW_CHANGES);
  const shown = lines.filter((line) => fresh.has(line) && !line.repeats).map((line) => withoutOptions(line, told));
  const view = api.renderWithFrames(shown, { budget, wanted }, frames);
  const others = frames.filter((/** @type {Line} */ line) => !fresh.has(line)).map(api.unplacedFrame);
  return {
    rows: [...view.rows, ...notes],
    frames: [...view.frames, ...others],
    tokens: view.tokens + options.budget - budget,
  };
};
