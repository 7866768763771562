// Asks hook.js, in the page's own world, what only it can see. Events cross worlds synchronously.

const listening = new WeakSet();
const closedRoots = new WeakMap();
let probe = null;
let answer = "[]";

const ask = (question) => window.dispatchEvent(new CustomEvent(`${channel}:${question}`));
const noteListener = (event) => listening.add(event.composedPath()[0]);
const listeners = {
  listener: noteListener,
  answer: (event) => (answer = event.detail),
  probe: (event) => (probe = event.relatedTarget),
  root() {
    const root = probe.getRootNode();
    closedRoots.set(root.host, root);
    root.addEventListener(`${channel}:listener`, noteListener, true);
  },
};
for (const [type, listener] of Object.entries(listeners)) window.addEventListener(`${channel}:${type}`, listener, true);

api.syncElements = () => ask("elements");
api.shadowOf = (el) => el.shadowRoot ?? closedRoots.get(el);
api.hasClickListener = (el) => listening.has(el) || el.hasAttribute("onclick");

api.beginJobs = () => ask("begin");
api.endJobs = () => ask("end");
/** The timers (`delay`) and requests (`method`, `url`) that the current action started, with `started` and `ended`. */
api.jobs = () => {
  answer = "[]"; // document.open() takes the listeners away
  ask("jobs");
  return JSON.parse(answer);
};
