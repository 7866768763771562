// Refs, and the entry point through which Python calls `api`.
// A tab numbers its refs across all frames and pages, so an old ref can never name a new element.

const refs = new WeakMap();
const holders = new Map();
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
  const thing = holders.get(ref)?.deref();
  return thing?.isConnected ? thing : null;
};

class Failure extends Error {}

/** Ends the call with an ActionError of that kind. */
api.fail = (kind, message) => {
  throw Object.assign(new Failure(message), { kind });
};

api.demand = (ref) =>
  api.byRef(ref) ?? api.fail("stale", `${ref} is stale: its element has left the page. Read the page again.`);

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
