// Page checks for `openfang browse audit`.

const SELECTORS_SHOWN = 5;

/** Needs axe-core in this world. Its snippets of HTML are left out, because they may hold what was typed. */
api.accessibility = async () => {
  const { violations, passes } = await axe.run(document, { iframes: false, preload: false });
  return {
    engine: `axe-core ${axe.version}`,
    passes: passes.length,
    violations: violations.map(({ id, impact, help, helpUrl, nodes }) => ({
      id,
      impact,
      help,
      url: helpUrl,
      count: nodes.length,
      selectors: nodes.slice(0, SELECTORS_SHOWN).map((node) => node.target.flat().join(" ")),
    })),
  };
};

function entriesOf(type) {
  const observer = new PerformanceObserver(() => {});
  observer.observe({ type, buffered: true });
  const entries = observer.takeRecords();
  observer.disconnect();
  return entries;
}

/** The worst burst of shifts: those less than a second apart, over five seconds at most. */
function cumulativeLayoutShift() {
  let [worst, sum, first, last] = [0, 0, -Infinity, -Infinity];
  for (const { startTime, value, hadRecentInput } of entriesOf("layout-shift")) {
    if (hadRecentInput) continue;
    if (startTime - last > 1000 || startTime - first > 5000) [sum, first] = [0, startTime];
    last = startTime;
    worst = Math.max(worst, (sum += value));
  }
  return Number(worst.toFixed(4));
}

api.loadMetrics = () => {
  const [page] = performance.getEntriesByType("navigation");
  const requests = [page, ...performance.getEntriesByType("resource")].filter(Boolean);
  const ms = (time) => (time ? Math.round(time) : null);
  return {
    first_byte_ms: ms(page?.responseStart),
    first_contentful_paint_ms: ms(performance.getEntriesByName("first-contentful-paint")[0]?.startTime),
    largest_contentful_paint_ms: ms(entriesOf("largest-contentful-paint").at(-1)?.startTime),
    dom_content_loaded_ms: ms(page?.domContentLoadedEventEnd),
    load_ms: ms(page?.loadEventEnd),
    cumulative_layout_shift: cumulativeLayoutShift(),
    requests: requests.length,
    transferred_bytes: requests.reduce((total, request) => total + request.transferSize, 0),
  };
};
