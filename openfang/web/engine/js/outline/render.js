// Lines as text within a budget. What does not fit is folded under a ref that `read` opens.

const MIN_LINE_TOKENS = 4;
const LINE_TOKENS = 2; // the dash and the line break
const REF_TOKENS = 5;
const FOLDED_SHARE = 0.88; // once some lines must go, the last few that would fit are not worth their tokens
const folds = new WeakMap();

/** A run of lines that was left out, known by its two ends. */
class Fold {
  get isConnected() {
    return this.first.node.isConnected || this.address === location.href;
  }

  linesIn(lines) {
    // After a redraw, an end is looked for by its words.
    const indexOf = (end) => {
      if (end.node.isConnected) return lines.findIndex((line) => line.node === end.node && line.part === end.part);
      const same = [...lines.keys()].filter((index) => lines[index].name === end.name);
      return (end === this.first ? same[0] : same.at(-1)) ?? -1;
    };
    const [start, end] = [indexOf(this.first), indexOf(this.last)];
    return start < 0 ? [] : lines.slice(start, end < start ? undefined : end + 1);
  }
}

function foldOf(first, last) {
  if (!folds.has(first.node)) folds.set(first.node, []);
  const known = folds.get(first.node);
  const isSame = (fold) =>
    fold.first.part === first.part && fold.last.node === last.node && fold.last.part === last.part;
  if (!known.some(isSame)) {
    known.push(
      Object.assign(new Fold(), {
        first: { node: first.node, part: first.part, name: first.name },
        last: { node: last.node, part: last.part, name: last.name },
        address: location.href,
      }),
    );
  }
  return known.find(isSame);
}

api.isFold = (thing) => thing instanceof Fold;

/** Page text cannot pose as a ref. */
const defuse = (text) => text.replaceAll("[ref=", "[ref ");

api.lineText = (line, ref = "") => {
  if (line.role === "text") return `text: ${defuse(line.name)}`;
  const name = line.name && ` "${defuse(line.name).replaceAll('"', "'")}"`;
  return `${line.role}${name}${ref && ` [ref=${ref}]`}${defuse(line.state)}`;
};

const tokensOf = (line) =>
  (line.tokens ??= LINE_TOKENS + api.estimateTokens(api.lineText(line)) + (line.hasRef ? REF_TOKENS : 0));

function groupsOf(line, compact) {
  const groups = [];
  for (let { group } = line; group; { group } = group) {
    if (!group.dissolved && !(compact && !group.name && !group.hasRef)) groups.unshift(group);
  }
  return groups;
}

/** A menu by its entries, which can be clicked by name; other lines by their headings, else by their first words. */
function foldName(lines) {
  const named = lines.filter((line) => !line.minor && /[\p{L}\p{N}]/u.test(line.name));
  const entries = lines[0].menu ? named.filter((line) => line.hasRef) : named.filter((line) => line.level);
  if (!entries.length) return api.clip(named[0]?.name ?? "", 30);
  return api.clip(entries.map((line) => api.clip(line.name, 30)).join(", "), lines[0].menu ? 60 : 45);
}

function foldLine(lines, start, end) {
  const [first, last] = [lines[start], lines[end - 1]];
  const role = first.covered ? "covered" : "more";
  const state = ` (${end - start} lines${first.menu ? " of menus" : ""})`;
  return { role, name: foldName(lines.slice(start, Math.min(end, start + 60))), state, hasRef: true, first, last };
}

/** The rows that showing the `chosen` indexes would print: those lines, their groups, and folds for the gaps. */
function layOut(lines, chosen, { compact, folded }) {
  const rows = [];
  let open = [];
  let next = 0;
  const addLine = (line) => {
    const groups = groupsOf(line, compact);
    groups.forEach((group, depth) => group !== open[depth] && rows.push({ line: group, depth, isGroup: true }));
    open = groups;
    rows.push({ line, depth: groups.length });
  };
  const addGap = (end) => {
    while (next < end && lines[next].minor) next++;
    if (!folded || next === end) return;
    if (end - next === 1 && tokensOf(lines[next]) < 20 && !lines[next].covered) return addLine(lines[next]);
    const [first, last] = [groupsOf(lines[next], compact), groupsOf(lines[end - 1], compact)];
    open = open.filter((group, depth) => group === first[depth] && group === last[depth]);
    rows.push({ line: foldLine(lines, next, end), depth: open.length });
  };
  for (const index of chosen.toSorted((a, b) => a - b)) {
    addGap(index);
    addLine(lines[index]);
    next = index + 1;
  }
  addGap(lines.length);
  return rows;
}

const costOf = (rows) => rows.reduce((total, { line, depth }) => total + tokensOf(line) + (depth ? 1 : 0), 0);

function fit(lines, candidates, options) {
  const rowsFor = (count) => layOut(lines, candidates.slice(0, count), options);
  if (options.budget === null) return rowsFor(candidates.length);
  let [fits, tooMany] = [0, Math.min(candidates.length, Math.ceil(options.budget / MIN_LINE_TOKENS))];
  if (costOf(rowsFor(tooMany)) <= options.budget) return rowsFor(tooMany);
  while (tooMany - fits > 1) {
    const count = (fits + tooMany) >> 1;
    if (costOf(rowsFor(count)) <= FOLDED_SHARE * options.budget) fits = count;
    else tooMany = count;
  }
  return rowsFor(fits);
}

/**
 * Prints the best-ranked lines that fit `budget` (null: all), in their order.
 * `frames` says after which row each iframe's own outline belongs.
 */
api.render = (lines, { budget, depth = null, compact = false, folded = true, wanted = () => true }) => {
  const isCandidate = (line) => wanted(line) && (depth === null || groupsOf(line, compact).length < depth);
  const candidates = [...lines.keys()].filter((index) => isCandidate(lines[index]));
  candidates.sort((a, b) => (lines[a].rank ?? 0) - (lines[b].rank ?? 0));
  const rows = api.withTextsJoined(fit(lines, candidates, { budget, compact, folded }));
  const frames = [];
  const text = rows.map(({ line, depth, isGroup }, row) => {
    const ref = line.hasRef ? api.refOf(line.first ? foldOf(line.first, line.last) : line.node) : "";
    if (ref && line.name && !line.first) api.noteTitle(ref, `the ${line.role} "${api.clip(line.name, 60)}"`);
    if (line.role === "iframe") frames.push({ ref, row, depth });
    return `${"  ".repeat(depth)}- ${api.lineText(line, ref)}${isGroup ? ":" : line.covered ? " [covered]" : ""}`;
  });
  return { rows: text, frames, tokens: budget === null ? 0 : Math.ceil(costOf(rows)) };
};
