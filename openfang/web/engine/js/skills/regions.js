// Which part of a page an element belongs to: its subject, a dialog, the site's frame, or suggestions of other things.

const FRAME_NAMES =
  /(^|[\s_-])(site-?header|masthead|footer|navbar|top-?bar|mini-?(cart|basket)|breadcrumbs?)($|[\s_-])/i;
const FRAME_WRAPPERS = /(^|\s)(header|footer)[_-]?(wrap|container)/i;
const SIDEBAR_NAMES = /(^|[\s_-])sidebar($|[\s_-])/i;
const LAYOUT_SWITCHES = /(with|has|no)[_-]sidebar|sidebar[_-]layout|(card|item|product|modal|panel)[_-]+footer/i;
const RELATED_NAMES = /related|recommend|up-?sell|cross-?sell|recently|similar|also-?(like|bought)|suggest|sponsor/i;
const RELATED_HEADINGS = new RegExp(
  "also (like|bought|viewed)|recently viewed|related|recommended|similar|bought together|you might|goes well|sponsored" +
    "|kürzlich|zuletzt|ähnliche|auch gefallen|kauften auch|empfehl|récemment|aimerez|similaires|relacionad|correlat",
  "i",
);

api.ancestorsOf = (element) => {
  const chain = [];
  for (let node = element; node && node !== document.documentElement; node = api.parentOf(node)) chain.push(node);
  return chain;
};

api.namesOf = (element) =>
  ["id", "class", "data-testid", "data-test", "itemprop"].map((name) => element.getAttribute(name) ?? "").join(" ");

api.titleText = () => {
  const title = api.titleElement();
  return title ? api.textOf(title) : document.title;
};

api.visibleAll = (selector, root = document) => api.deepAll(selector, root).filter((element) => api.isVisible(element));

/** The element that names the page's subject. A logo is often an h1 too, and some pages have no heading at all. */
api.titleElement = () => {
  const pageTitle = document.title.toLowerCase();
  const score = (element) => {
    const text = api.textOf(element).toLowerCase();
    const isLogo = element.querySelector("a[href]")?.pathname === "/" || /logo|brand/i.test(api.namesOf(element));
    if (!text || isLogo) return 0;
    const inFrame = element.closest("nav, footer, aside, body > header, dialog, [role=dialog]");
    const shared = [text.slice(0, 30), text.slice(-30)].find((end) => pageTitle.includes(end)) ?? "";
    return (inFrame ? 1 : 3) + shared.length / 30;
  };
  const [heading] = api
    .visibleAll("h1")
    .map((element) => [element, score(element)])
    .sort((a, b) => b[1] - a[1]);
  return heading?.[1] ? (headingBelowBanner(heading[0]) ?? heading[0]) : largestText(score);
};

// Where the h1 is the site's name, the site's menu follows it, and then the page's own heading.
function headingBelowBanner(h1) {
  const follows = (first, second) => first.compareDocumentPosition(second) & Node.DOCUMENT_POSITION_FOLLOWING;
  const header = h1.closest("body > header, body > * > header, [role=banner]");
  const next = api.visibleAll("h2").find((h2) => follows(h1, h2) && !header?.contains(h2));
  if (!next || next.querySelector("a") || h1.closest("main, article")) return null;
  const between = new Range();
  between.setStartAfter(header ?? h1);
  between.setEndBefore(next);
  const text = api.squash(between.toString());
  const menus = api.deepAll("nav, form:not([method=post i]) input:not([type=hidden]), a[href*=cart], a[href*=basket]");
  const hasMenu = menus.some((menu) => header?.contains(menu) || between.intersectsNode(menu));
  return hasMenu && text.length < 150 && !api.showsPrice(text) ? next : null;
}

function largestText(score) {
  let best = null;
  let bestSize = 0;
  for (const element of api.deepAll("h2, h3, h4, div, span, p, b, strong").slice(0, 1500)) {
    const own = [...element.childNodes].find((node) => node.nodeType === Node.TEXT_NODE && /\p{L}{3}/u.test(node.data));
    if (!own || own.length > 150 || !api.isVisible(element)) continue;
    const fit = score(element);
    const size = fit < 3 ? 0 : parseFloat(getComputedStyle(element).fontSize) * fit;
    if (size > bestSize) [best, bestSize] = [element, size];
  }
  return best;
}

/** A function that gives an element's region: "main", "dialog", "frame" or "related". It remembers, so make one a reading. */
api.regionFinder = (title = api.titleElement()) => {
  // A guessed title may be one card's; only a real heading vouches for all that surrounds it.
  const aroundTitle = new Set(title?.matches("h1") ? api.ancestorsOf(title) : []);
  const titleColumn = new Set(api.ancestorsOf(title));
  const known = new Map();
  const regionOf = (element) => {
    if (!element || element === document.body || element === document.documentElement) return "main";
    if (!known.has(element)) {
      const outer = regionOf(api.parentOf(element));
      const isDialog = element.matches("dialog, [role=dialog], [role=alertdialog], [aria-modal=true]");
      const inherits = outer !== "main" || aroundTitle.has(element);
      known.set(element, isDialog ? "dialog" : inherits ? outer : ownRegion(element, titleColumn));
    }
    return known.get(element);
  };
  return regionOf;
};

function ownRegion(element, titleColumn) {
  if (element.matches("nav, [role=navigation], [role=banner], [role=contentinfo]")) return "frame";
  const names = api.namesOf(element);
  const namesCount = !LAYOUT_SWITCHES.test(names) && !element.closest("main, article, li, form");
  const isNamedFrame = FRAME_NAMES.test(names) || FRAME_WRAPPERS.test(names);
  if (namesCount && (isNamedFrame || element.matches("header, footer, #header, .header"))) return "frame";
  const isCalledAside = element.matches("aside, [role=complementary]") || (namesCount && SIDEBAR_NAMES.test(names));
  const isAside = isCalledAside || (api.isBesideMainColumn(element, titleColumn) && api.holdsBoxes(element));
  if (isAside && !api.servesSubject(element)) return "frame";
  if (!element.firstElementChild) return "main";
  const headings = [element.previousElementSibling, element.firstElementChild];
  return RELATED_NAMES.test(names) || headings.some(announcesSuggestions) ? "related" : "main";
}

function announcesSuggestions(element) {
  if (!element || element.matches("a, option, label, select") || element.querySelector("a, select")) return false;
  const text = element.textContent.trim();
  return text.length < 70 && !/price|preis|prix|\d/i.test(text) && RELATED_HEADINGS.test(text);
}
