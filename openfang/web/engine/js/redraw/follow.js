// Each look at the page hands the refs of the last one on to the controls that have taken their elements' places.

/** @type {any} */
let lastLook = null;
/** @type {Node | null} */
let actedOn = null;
/** @type {Set<Node>} */
let shownBeforeAction = new Set();

/** @type {(one: Line, other: Line | undefined) => boolean} */
const isSame = (one, other) => one.node === other?.node && one.name === other.name;

const holdsOlder = (/** @type {Element} */ outer) => [...shownBeforeAction].some((node) => outer.contains(node));

api.noteActedOn = (/** @type {Node} */ node) => {
  actedOn = node;
  shownBeforeAction = new Set(lastLook?.lines.map((/** @type {Line} */ line) => line.node));
};

function follow(/** @type {Line[]} */ lines) {
  const [before, now] = [lastLook, new api.Look(lines)];
  lastLook = now;
  if (
    !before ||
    before.lines.every((/** @type {Line} */ line, /** @type {number} */ index) => isSame(line, lines[index]))
  )
    return;
  const redraw = new api.Redraw(
    before,
    now,
    before.lines.find((/** @type {Line} */ line) => line.hasRef && line.node === actedOn),
  );
  /** @type {Map<Node, Node | null>} where each control went; null if its element now shows another */
  const moves = new Map();
  /** @type {[Line, Line][]} */
  const heirs = redraw.heirs();
  for (const [, line] of heirs) moves.set(line.node, null);
  for (const line of redraw.recycled()) moves.set(line.node, null);
  for (const [old, line] of heirs) moves.set(old.node, line.node);
  api.moveRefs(moves);
  api.noteMoves(moves);
  for (const [old, line] of heirs) if (shownBeforeAction.has(old.node)) shownBeforeAction.add(line.node);
}

/** The page's lines, in the order of an outline. */
api.look = (detailed = false) => {
  const lines = api.arrange(api.walk(undefined, detailed));
  follow(lines);
  return lines;
};

/** Whether it is in a list or a menu that floats over the page, and came with the last action. */
api.isInNewPopUp = (/** @type {Element} */ element) =>
  !shownBeforeAction.has(element) &&
  shownBeforeAction.size > 0 &&
  Boolean(api.closest(element, (each) => /fixed|absolute/.test(getComputedStyle(each).position) && !holdsOlder(each)));
