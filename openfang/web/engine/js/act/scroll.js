// Scrolling the page, or an area inside it.

function scrollerOf(el) {
  const scrolls = (node) =>
    node.scrollHeight > node.clientHeight + 1 && /auto|scroll/.test(getComputedStyle(node).overflowY);
  const page = document.scrollingElement ?? document.documentElement;
  if (el) return api.closest(el, (node) => node !== document.documentElement && scrolls(node)) ?? page;
  if (page.scrollHeight > innerHeight + 1) return page;
  // An application's page stands still, and its largest pane scrolls.
  const area = (node) => node.clientWidth * node.clientHeight;
  return (
    api
      .deepAll("*")
      .filter(scrolls)
      .sort((a, b) => area(b) - area(a))[0] ?? page
  );
}

api.scrollInfo = (el) => {
  const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } = scrollerOf(el);
  return {
    x: Math.round(scrollLeft),
    y: Math.round(scrollTop),
    width: scrollWidth,
    height: scrollHeight,
    viewport_width: clientWidth,
    viewport_height: clientHeight,
  };
};

/** Gives a sentence on where the view now is. */
api.scroll = async (ref, to, by) => {
  const el = ref && api.demand(ref);
  api.beginAction(el);
  const scroller = scrollerOf(el);
  if (to === null && by === null) el?.scrollIntoView({ block: "center", behavior: "instant" });
  else {
    const screen = 0.9 * scroller.clientHeight;
    const top = by ?? { top: -scroller.scrollHeight, bottom: scroller.scrollHeight, up: -screen, down: screen }[to];
    scroller.scrollBy({ top, behavior: "instant" });
  }
  // Scroll listeners and intersection observers run with the next frames.
  const drawn = new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  await Promise.race([drawn, api.pause(200)]);
  const share = Math.round((100 * scroller.scrollTop) / (scroller.scrollHeight - scroller.clientHeight));
  return Number.isNaN(share)
    ? "There is nothing to scroll."
    : `Scrolled to ${share ? (share >= 100 ? "the bottom" : `${share}%`) : "the top"}.`;
};

let scrolledFrom = null;

/** Goes to the end, where a page loads more, in search of an element. */
api.scrollToLoad = () => {
  scrolledFrom ??= scrollerOf().scrollTop;
  scrollerOf().scrollTo({ top: scrollerOf().scrollHeight, behavior: "instant" });
};

api.scrollBack = () => {
  scrollerOf().scrollTo({ top: scrolledFrom, behavior: "instant" });
  scrolledFrom = null;
};
