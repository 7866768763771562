// Waits until the work that an action started is over. Times are in milliseconds.
//
// hook.js lists the action's timers and requests. How long each may hold us depends on what the page has shown so far:
//   waiting   a spinner or "Loading…" is up
//   silent    nothing has changed, so the result must be still to come
//   changed   something changed at once, which may or may not be the result
//   answered  something changed after a request or a timer ended; what is left is a long poll or a toast's timer

const PATIENCE = {
  waiting: { timer: 5000, read: 10000, foreign: 10000 },
  silent: { timer: 3000, read: 5000, foreign: 3000 },
  changed: { timer: 1000, read: 2500, foreign: 0 },
  answered: { timer: 350, read: 2500, foreign: 0 },
};
const WRITE_PATIENCE = 15000;
const SPINNER_PATIENCE = 2000; // with no work that we can see: the answer may come over a socket
const LOAD_PATIENCE = 1500; // for pictures and styles, once the document is parsed
const QUIET = 20;
const RESTLESS = 150; // a page that keeps changing for this long with no work pending is animating
const POLL = 5;
const TELEMETRY =
  /analytics|telemetry|beacon|\/(collect|track(ing)?|metrics|logs?|events?|pixel|rum|ping|heartbeat)\/?(\?|$)/i;
const SPINNERS =
  "[aria-busy=true], [role=progressbar]:not([aria-valuenow]), progress:not([value]), [class*=spinner i], [class*=skeleton i], .loading, .loader";
const WAITING_WORDS = /^(loading|please wait|one moment)\b.{0,25}$|^\p{L}[\p{L} ]{2,30}(…|\.\.\.)$/iu;

let watch = null;
let hasLoaded = false;
let stillSince = -Infinity; // the end of the last wait, until anything stirs
const STILL_HOLDS = 100;
for (const type of ["keydown", "input", "pointerdown", "pointermove"]) {
  window.addEventListener(type, () => (stillSince = -Infinity), true);
}

class Watch {
  began = performance.now();
  changedAt = 0; // content, not attributes
  stirredAt = this.began;
  touched = new Set();
  observer = new MutationObserver((records) => this.note(records));

  constructor(isLoad) {
    this.isLoad = isLoad;
    this.oldSpinners = new Set(isLoad ? [] : visibleSpinners());
    this.observe(document);
  }

  observe(root) {
    this.observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
  }

  note(records) {
    this.stirredAt = performance.now();
    for (const { type, target, attributeName } of records) {
      if (type === "attributes" && !["hidden", "open", "aria-expanded"].includes(attributeName)) continue;
      if (restless.has(target) || target === document.head) continue;
      this.changedAt = this.stirredAt;
      if (this.touched.size < 50) this.touched.add(target);
    }
  }

  isWaiting() {
    if (this.lookedAt !== this.stirredAt) [this.lookedAt, this.waiting] = [this.stirredAt, this.showsWaiting()];
    return this.waiting;
  }

  showsWaiting() {
    if (visibleSpinners().some((el) => !this.oldSpinners.has(el))) return true;
    const places = this.isLoad ? smallPageParts() : [...this.touched];
    return places.some((node) => {
      const el = node.isConnected && api.elementOf(node);
      return el && el.childElementCount < 5 && WAITING_WORDS.test(el.textContent.trim()) && el.checkVisibility();
    });
  }

  /** When the latest request or long timer that was followed by a change ended. */
  answeredAt(jobs) {
    const answers = jobs.filter(
      (job) => job.ended <= this.changedAt && (job.url ? !isTelemetry(job) : job.delay >= 200),
    );
    return Math.max(0, ...answers.map((job) => job.ended));
  }

  shown(answeredAt) {
    if (!this.isLoad) return answeredAt ? "answered" : this.changedAt ? "changed" : "silent";
    if (!document.body || !smallPageParts().length) return "answered";
    return document.body.innerText.trim() === "" ? "silent" : answeredAt ? "answered" : "changed";
  }

  holds(jobs, waiting) {
    const now = performance.now();
    const answeredAt = this.answeredAt(jobs);
    const patience = PATIENCE[waiting ? "waiting" : this.shown(answeredAt)];
    return jobs.some((job) => {
      if (job.ended) return false;
      const age = now - job.started;
      if (job.opens) return job.delay <= PATIENCE.waiting.timer;
      if (!job.url) return job.delay <= patience.timer && job.started - this.began < 2 * patience.timer + answeredAt;
      if (isTelemetry(job)) return false;
      if (isForeign(job)) return age < patience.foreign;
      if (job.method !== "GET" && !this.isLoad) return age < WRITE_PATIENCE;
      const isOvertaken = !waiting && !this.isLoad && job.started < answeredAt && now - answeredAt > QUIET;
      return !isOvertaken && age < patience.read;
    });
  }
}

const restless = new WeakSet(); // clocks and tickers: what changed while no action ran
const changedWhileIdle = new WeakSet();
const idleObserver = new MutationObserver((records) => {
  stillSince = -Infinity;
  for (const { target } of records) {
    if (changedWhileIdle.has(target)) restless.add(target);
    changedWhileIdle.add(target);
  }
});

const siteOf = (host) => host.split(".").slice(-2).join(".");
const isTelemetry = (job) => job.keepalive || TELEMETRY.test(job.url);
const isForeign = (job) => siteOf(URL.parse(job.url, document.baseURI)?.hostname ?? "") !== siteOf(location.hostname);
const visibleSpinners = () =>
  [...document.querySelectorAll(SPINNERS)].slice(0, 50).filter((el) => el.offsetWidth && api.isVisible(el));

/** The elements of a page so small that it may be only the shell of one. */
function smallPageParts() {
  const parts = document.body?.getElementsByTagName("*") ?? [];
  return parts.length < 40 ? [document.documentElement, ...parts].filter((el) => el && !api.isUnread(el)) : [];
}

// In a sandbox that forbids scripts, our timers do not fire either.
const isScriptless = () => matchMedia("(scripting: none)").matches;
api.pause = (ms) => (isScriptless() ? null : new Promise((resolve) => setTimeout(resolve, ms)));

/** Call just before an action. */
api.beginAction = (el) => {
  watch?.observer.disconnect();
  idleObserver.disconnect();
  watch = new Watch(false);
  if (el?.getRootNode().host) watch.observe(el.getRootNode());
  api.beginJobs();
  if (el) api.noteActedOn(el);
  api.forgetLeftovers();
};

/** `settled` is false if the page was still at work after `limit`. Null means: ask again. */
api.settle = async (limit) => {
  if (isScriptless()) return document.readyState === "loading" ? null : { settled: true, title: document.title };
  // Filling a field waits before it checks the text, and the action's own wait then has nothing to add.
  if (!watch && performance.now() - stillSince < STILL_HOLDS) return { settled: true, title: document.title };
  const deadline = performance.now() + limit;
  while (document.readyState === "loading" && performance.now() < deadline) await api.pause(POLL);
  const current = (watch ??= new Watch(!hasLoaded));
  const start = performance.now();
  let workedAt = start;
  let settled = false;
  while (!settled && performance.now() < deadline) {
    await api.pause(POLL);
    const now = performance.now();
    const jobs = api.jobs();
    const waiting = current.isWaiting();
    const loading = current.isLoad && document.readyState !== "complete" && now - start < LOAD_PATIENCE;
    if (loading || current.holds(jobs, waiting)) workedAt = now;
    else if (waiting && !current.isLoad && now - workedAt < SPINNER_PATIENCE) continue;
    else settled = now - workedAt >= QUIET && (now - current.stirredAt >= QUIET || now - workedAt >= RESTLESS);
  }
  current.observer.disconnect();
  const leftovers = api.leftovers(api.jobs(), current.isLoad);
  if (watch === current) {
    watch = null;
    api.endJobs();
  }
  idleObserver.observe(document, { subtree: true, childList: true, characterData: true });
  hasLoaded = true;
  stillSince = settled ? performance.now() : -Infinity;
  return { settled, title: document.title, leftovers };
};

/** For an explicit wait. */
api.shows = (until, value) => {
  if (until === "load") return document.readyState === "complete";
  return until === "text"
    ? api.plain(api.pageText()).includes(api.plain(value))
    : api.select(value).some(api.isVisible);
};
