// What an action leaves behind once the page is still: timers that may yet save, downloads to come, and stored data.

const LONGEST_AUTOSAVE = 10000;
const MAX_STORED_KEYS = 300;

/** @type {string | null} */
let storedBefore = null;
let downloadsAsked = 0;

function stored() {
  try {
    return localStorage.length > MAX_STORED_KEYS ? "" : JSON.stringify(localStorage);
  } catch {
    return ""; // a sandboxed frame has no storage
  }
}

// A link with `download` loads no page, so nothing else tells that its file is on the way.
/** @type {any} */ (window).navigation?.addEventListener("navigate", (/** @type {any} */ event) => {
  if (event.downloadRequest !== null) downloadsAsked++;
});

api.forgetLeftovers = () => {
  storedBefore = stored();
  downloadsAsked = 0;
};

/** @param {{ delay?: number, started: number, ended?: number, stores?: boolean }[]} jobs @param {boolean} isLoad */
api.leftovers = (jobs, isLoad) => {
  const timers = jobs.filter((job) => !job.ended && job.delay && job.delay <= LONGEST_AUTOSAVE);
  const remaining = timers.map((job) => job.started + Number(job.delay) - performance.now());
  const found = {
    timer_seconds: Math.max(0, ...remaining) / 1000,
    downloads: downloadsAsked,
    stored: jobs.some((job) => job.stores) || (storedBefore !== null && stored() !== storedBefore),
  };
  [storedBefore, downloadsAsked] = [null, 0];
  return isLoad ? {} : found;
};
