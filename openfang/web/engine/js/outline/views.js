// The ways to look at a frame: all of it, one region, or the lines that match.

const FRAME_TOKENS = 350; // kept back for each iframe's own outline
const MAX_FRAME_SHARE = 0.35;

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
  if (options.request && lines.length > options.budget / 20) api.favour(lines, options.request);
  return render(lines, { ...options, wanted: (line) => !line.covered && !line.repeats });
}

api.outline = (options) => {
  const told = api.look(false);
  api.noteTold(told);
  if (options.budget !== null) return outlineOf(told, options);
  const lines = api.look(true);
  for (const line of lines) if (line.role === "heading" && line.level) line.state += ` [level=${line.level}]`;
  return outlineOf(lines, options);
};

api.region = (thing, options) => {
  const page = api.look(false); // or a redraw since the last look would give these controls a second ref
  const lines = api.isFold(thing) ? thing.linesIn(page) : api.walk(thing, true);
  if (thing.href && lines.length) lines[0].state += ` [url=${api.clip(String(thing.href), 300)}]`;
  return render(api.isFold(thing) ? lines.filter((line) => !line.repeats) : lines, options);
};

/** The lines around a match that give it its meaning: its card or row, what it heads, else its neighbours. */
function contextOf(lines, index) {
  const { row, level } = lines[index];
  if (row && !level) return lines.slice(Math.max(0, index - 25), index + 25).filter((line) => line.row === row);
  let item = lines[index].group;
  while (item && !(item.isItem && !item.dissolved)) item = item.group;
  const isTitle = lines[index].level || lines[index].state.includes("[expanded]");
  if (!item) return isTitle ? lines.slice(index, index + 8) : lines.slice(Math.max(0, index - 1), index + 3);
  return lines.slice(Math.max(0, index - 25), index + 25).filter((line) => api.contains(item.node, line.node));
}

api.find = (text, { budget }) => {
  const lines = api.look(true);
  const phrase = api.plain(text);
  const words = phrase.split(" ");
  const texts = lines.map((line) => api.plain(`${line.role === "text" ? "" : line.role} ${line.name}${line.state}`));
  const closeness = (found) => (` ${found} `.includes(` ${phrase} `) ? 0 : found.includes(phrase) ? 1 : 2);
  const matches = [...lines.keys()].filter((index) => words.every((word) => texts[index].includes(word)));
  matches.sort((a, b) => closeness(texts[a]) - closeness(texts[b]));
  matches.slice(0, 100).forEach((index, order) => {
    for (const line of contextOf(lines, index)) if (!line.minor || (line.onHover && matches.length < 4)) line.rank ??= order + 0.5;
    lines[index].rank = Math.min(order, lines[index].rank ?? order);
  });
  const view = render(lines, { budget: budget - 20, folded: false, wanted: (line) => line.rank !== undefined });
  if (matches.length > 10) view.rows.push(`(${matches.length} lines match; the closest are shown.)`);
  return { ...view, frames: framesAmong(lines).map(unplaced) };
};

Object.assign(api, { outlineOf, framesAmong, renderWithFrames: render, unplacedFrame: unplaced });
