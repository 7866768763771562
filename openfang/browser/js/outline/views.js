// The ways to look at a frame: all of it, one region, the lines that match, or what changed.

const FRAME_TOKENS = 350; // kept back for each iframe's own outline
const MAX_FRAME_SHARE = 0.35;
const MAX_GONE = 5;
let scrolledTo = 0;
let lastTold = null; // the lines as they were at the last look

const readPage = (detailed) => api.arrange(api.walk(undefined, detailed));
const framesAmong = (lines) => lines.filter((line) => line.role === "iframe" && !line.covered);
const unplaced = (line) => ({ ref: api.refOf(line.node), row: null, depth: 0 });

function render(lines, options, frames = framesAmong(lines)) {
  const { budget } = options;
  const kept = Math.min(
    frames.filter((line) => !api.isFiller(line.node)).length * FRAME_TOKENS,
    budget * MAX_FRAME_SHARE,
  );
  return api.render(lines, { ...options, budget: budget === null ? null : budget - kept });
}

function outlineOf(lines, options) {
  if (options.budget === null) return render(lines, options);
  api.rank(lines);
  return render(lines, { ...options, wanted: (line) => !line.covered && !line.repeats });
}

api.outline = (options) => {
  lastTold = readPage(false);
  if (options.budget !== null) return outlineOf(lastTold, options);
  const lines = readPage(true);
  for (const line of lines) if (line.role === "heading" && line.level) line.state += ` [level=${line.level}]`;
  return outlineOf(lines, options);
};

api.region = (thing, options) => {
  const lines = api.isFold(thing) ? thing.linesIn(readPage(false)) : api.walk(thing, true);
  if (thing.href && lines.length) lines[0].state += ` [url=${api.clip(String(thing.href), 300)}]`;
  return render(lines, options);
};

/** The lines around a match that give it its meaning: its card or row, what it heads, else its neighbours. */
function contextOf(lines, index) {
  let item = lines[index].group;
  while (item && !(item.isItem && !item.dissolved)) item = item.group;
  const isTitle = lines[index].level || lines[index].state.includes("[expanded]");
  if (!item) return isTitle ? lines.slice(index, index + 8) : lines.slice(Math.max(0, index - 1), index + 3);
  return lines.slice(Math.max(0, index - 25), index + 25).filter((line) => api.contains(item.node, line.node));
}

api.find = (text, { budget }) => {
  const lines = readPage(true);
  const phrase = api.plain(text);
  const words = phrase.split(" ");
  const texts = lines.map((line) => api.plain(`${line.role === "text" ? "" : line.role} ${line.name}${line.state}`));
  const closeness = (found) => (` ${found} `.includes(` ${phrase} `) ? 0 : found.includes(phrase) ? 1 : 2);
  const matches = [...lines.keys()].filter((index) => words.every((word) => texts[index].includes(word)));
  matches.sort((a, b) => closeness(texts[a]) - closeness(texts[b]));
  matches.slice(0, 100).forEach((index, order) => {
    for (const line of contextOf(lines, index)) if (!line.minor) line.rank ??= order + 0.5;
    lines[index].rank = Math.min(order, lines[index].rank ?? order);
  });
  const view = render(lines, { budget: budget - 20, folded: false, wanted: (line) => line.rank !== undefined });
  if (matches.length > 10) view.rows.push(`(${matches.length} lines match; the closest are shown.)`);
  return { ...view, frames: framesAmong(lines).map(unplaced) };
};

/** The lines of `lines` that `others` lacks. A control is the same only if its element is. */
function missingFrom(others, lines) {
  const counts = new Map();
  const controls = new Map();
  const keyOf = (line) => `${line.role} ${line.name}${line.state}`;
  for (const line of others) {
    if (line.hasRef) controls.set(line.node, keyOf(line));
    else counts.set(keyOf(line), (counts.get(keyOf(line)) ?? 0) + 1);
  }
  const inPlace = new Map(others.map((line) => [line.node, keyOf(line)]));
  const take = (key) => counts.get(key) > 0 && counts.set(key, counts.get(key) - 1);
  const moved = lines.filter((line) => line.hasRef || !(inPlace.get(line.node) === keyOf(line) && take(keyOf(line))));
  return moved.filter((line) => (line.hasRef ? controls.get(line.node) !== keyOf(line) : !take(keyOf(line))));
}

/** The stretch of lines that stayed on the page but changed places, as after a sort or a drag. */
function reordered(before, lines) {
  const [was, now] = [before, lines].map((all) => new Set(all.map((line) => line.node)));
  const oldOrder = [...was].filter((node) => now.has(node));
  const moved = new Set([...now].filter((node) => was.has(node)).filter((node, index) => node !== oldOrder[index]));
  const hasMoved = (line) => moved.has(line.node);
  return moved.size ? lines.slice(lines.findIndex(hasMoved), lines.findLastIndex(hasMoved) + 1) : [];
}

function goneRow(gone) {
  const names = gone
    .slice(0, MAX_GONE)
    .map((line) => api.lineText({ ...line, name: api.clip(line.name, 40), state: "" }));
  return `- gone: ${names.join("; ")}${gone.length > MAX_GONE ? `; and ${gone.length - MAX_GONE} more` : ""}`;
}

/** That a change lies in the page's main part, or in some form, is not worth a row. */
function dissolveWrappers(line) {
  for (let { group } = line; group; { group } = group) {
    group.dissolved ||= !group.hasRef && (group.role === "main" || (!group.name && /^(form|group)$/.test(group.role)));
  }
}

const isFolded = (lines, budget) =>
  lines.length > budget / 4 || api.estimateTokens(lines.map((line) => api.lineText(line)).join(" - ")) > 0.7 * budget;

/** After a scroll, a page too long to be shown whole is outlined again around the new position. */
api.changes = (options) => {
  const before = lastTold;
  const lines = (lastTold = readPage(false));
  const hasMoved = scrollY !== scrolledTo;
  scrolledTo = scrollY;
  if (!before) return outlineOf(lines, options);
  const fresh = new Set(missingFrom(before, lines));
  const changedControls = new Set([...fresh].filter((line) => line.hasRef).map((line) => line.node));
  const gone = missingFrom(lines, before).filter((line) => !line.minor && !changedControls.has(line.node));
  const isNewPage = fresh.size > 10 && fresh.size > lines.length / 2 && gone.length > before.length / 2;
  if (isNewPage || (options.scrolled && hasMoved && isFolded(lines, options.budget))) return outlineOf(lines, options);

  const notes = gone.length ? [goneRow(gone)] : [];
  const moved = reordered(before, lines);
  if (moved.length) notes.push("(The order changed to the above.)");
  for (const line of moved) fresh.add(line);
  const [wasCovered, isCovered] = [before, lines].map((all) => all.some((line) => line.covered));
  if (wasCovered !== isCovered)
    notes.push(isCovered ? "(The rest of the page is now covered.)" : "(The page is no longer covered.)");
  const budget = options.budget - api.estimateTokens(notes.join("\n"));
  const frames = framesAmong(lines);
  for (const line of fresh) dissolveWrappers(line);
  const view = render(
    lines.filter((line) => fresh.has(line)),
    { budget, wanted: (line) => !line.repeats && (!line.minor || fresh.size < 20) },
    frames,
  );
  const others = frames.filter((line) => !fresh.has(line)).map(unplaced);
  return {
    rows: [...view.rows, ...notes],
    frames: [...view.frames, ...others],
    tokens: view.tokens + options.budget - budget,
  };
};
