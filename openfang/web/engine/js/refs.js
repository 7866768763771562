// Refs, and the entry point through which Python calls `api`.
// A tab numbers its refs across all frames and pages, so an old ref can never name a new element.

const refs = new WeakMap();
const holders = new Map();
const titles = new Map();
const MAX_TITLES = 5000;
let nextNumber = 1;

api.refOf = (thing) => {
  if (!refs.has(thing)) {
    refs.set(thing, `e${nextNumber++}`);
    holders.set(refs.get(thing), new WeakRef(thing));
  }
  return refs.get(thing);
};

/** The element, or the folded region, unless it has left the page. */
api.byRef = (ref) => {
  if (holders.has(ref) && !holders.get(ref).deref()?.isConnected) api.look(); // it may have been redrawn since the last
  const thing = holders.get(ref)?.deref();
  return thing?.isConnected ? thing : null;
};

/** All at once, since one element may take the ref of another. An element that moves to null loses its ref. */
api.moveRefs = (moves) => {
  const moving = [...moves].filter(([old]) => refs.has(old)).map(([old, heir]) => [refs.get(old), old, heir]);
  for (const [ref, old] of moving) {
    refs.delete(old);
    holders.delete(ref);
  }
  for (const [ref, , heir] of moving.filter((move) => move[2])) {
    refs.set(heir, ref);
    holders.set(ref, new WeakRef(heir));
  }
};

/** What the outline called it, for when it has gone. */
api.noteTitle = (ref, title) => {
  if (titles.size >= MAX_TITLES) titles.delete(titles.keys().next().value);
  titles.set(ref, title);
};

class Failure extends Error {}

/** Ends the call with an ActionError of that kind. */
api.fail = (kind, message) => {
  throw Object.assign(new Failure(message), { kind });
};

api.demand = (ref) => {
  const element = api.byRef(ref);
  if (element) return element;
  const gone = `${titles.get(ref) ?? "its element"} is no longer on the page as it was`;
  return api.fail("stale", `${ref} is stale: ${gone}.`);
};

globalThis.openfang = async ({ name, args, ref, firstNumber }) => {
  nextNumber = Math.max(nextNumber, firstNumber);
  api.syncElements();
  try {
    const value = await (ref ? api[name](api.demand(ref), ...args) : api[name](...args));
    return JSON.stringify({ value, nextNumber }, (_, part) => (typeof part === "string" ? part.toWellFormed() : part));
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return JSON.stringify({ failure: { kind: error.kind, message: error.message.toWellFormed() }, nextNumber });
  }
};
globalThis.openfang.element = api.byRef;
