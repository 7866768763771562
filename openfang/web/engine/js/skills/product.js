// The facts of a product's own page, kept apart from those of the other products that it advertises.

api.readProduct = (sign) => {
  const title = api.titleElement();
  const prices = api.findPrices(sign);
  const isOwn = api.ownershipTest(title, prices);
  const distanceOf = api.distanceFrom(title);
  const own = api.deepAll("body *:not(script, style, option)").filter(isOwn);
  const nearestFirst = (elements) =>
    elements
      .map((element) => [element, distanceOf(element)])
      .sort((a, b) => a[1] - b[1])
      .map(([element]) => element);
  const lines = own.filter((element) => hasShortText(element) && !isVariant(element) && api.isVisible(element));
  return {
    title: title ? api.textOf(title) : document.title,
    prices: prices
      .filter(({ element }) => isOwn(element))
      .map(({ element, mention }) => ({ ...mention, distance: distanceOf(element) })),
    has_blank_price: own.some(isBlankPrice),
    lines: nearestFirst(lines).slice(0, 400).map(labelledLine),
    ratings: api.ratingTraces(
      nearestFirst(own.filter((element) => element.matches("[class], [aria-label], [title], [data-rating]"))),
    ),
    declared: api.declaredProducts(),
    inline: api.declaredInline(document, (element) => element.closest("head") || isOwn(element)),
    hidden_sku:
      document.querySelector("input[name=sku i], input[name=asin i]")?.value ||
      own.find((element) => element.dataset?.sku)?.dataset.sku ||
      "",
    locale: api.localeHints(),
  };
};

/** How many levels above the title an element branches off. */
api.distanceFrom = (title) => {
  const levels = new Map(api.ancestorsOf(title).map((element, level) => [element, level]));
  const distanceOf = (element) => {
    if (!element) return levels.size;
    if (!levels.has(element)) levels.set(element, distanceOf(api.parentOf(element)));
    return levels.get(element);
  };
  return distanceOf;
};

/** A function that says whether an element is about the page's own product. */
api.ownershipTest = (title, prices) => {
  const regionOf = api.regionFinder(title);
  const aroundTitle = new Set(api.ancestorsOf(title));
  const priced = new Set(prices.flatMap(({ element }) => api.ancestorsOf(element)));
  const foreign = new Map();
  const isForeign = (element) => {
    if (!element || aroundTitle.has(element)) return false;
    if (!foreign.has(element)) {
      foreign.set(
        element,
        isForeign(api.parentOf(element)) || (priced.has(element) && isCard(element, priced, aroundTitle)),
      );
    }
    return foreign.get(element);
  };
  return (element) => !["related", "frame"].includes(regionOf(element)) && !isForeign(element);
};

function isCard(element, priced, aroundTitle) {
  if (element.textContent.replace(/\s+/g, " ").length > 400) return false;
  const links = [element, ...element.querySelectorAll("a[href]")].filter(api.leadsToAnotherPage);
  const isNamed = (link) => link.closest("h2, h3, h4, h5") || link.querySelector("h2, h3, h4, h5");
  const isPictured = (link) =>
    link.querySelector("img") &&
    (priced.has(link) || links.some((other) => other !== link && other.href === link.href));
  if (links.some((link) => isNamed(link) || isPictured(link))) return true;
  const offers = (node) => priced.has(node) && node.querySelector("a[href], button, img, [onclick]");
  const isTwin = (node) =>
    node &&
    !aroundTitle.has(node) &&
    node.localName === element.localName &&
    node.className === element.className &&
    offers(node) &&
    areBuiltAlike(node, element);
  return Boolean(offers(element)) && [element.previousElementSibling, element.nextElementSibling].some(isTwin);
}

// The rows of a page's layout share a class too, but each is made of other parts.
function areBuiltAlike(first, second) {
  const partsOf = (element) =>
    new Set([...element.querySelectorAll("*")].map((part) => `${part.localName}.${part.classList[0]}`));
  const [these, those] = [partsOf(first), partsOf(second)];
  const shared = [...these].filter((part) => those.has(part));
  return shared.length >= Math.max(these.size, those.size) / 2;
}

function isBlankPrice(element) {
  if (element.localName === "input" || !/price/i.test(api.namesOf(element))) return false;
  return /^\W*(loading\W*)?$/i.test(element.textContent) && element.checkVisibility();
}

function hasShortText(element) {
  return (
    [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim()) &&
    element.textContent.trim().length < 160
  );
}

// "Size 11: sold out" says nothing about the product as a whole.
function isVariant(element) {
  return element.closest("label, select, [role=radio], [role=option], [class*=swatch i], [class*=variant i]");
}

// A table or a definition list keeps a label apart from its value.
function labelledLine(element) {
  const text = api.textOf(element);
  const value = element.nextElementSibling ?? element.parentElement.nextElementSibling;
  const isLabel = element.matches("th, dt") || text.endsWith(":");
  return isLabel && value && value.textContent.trim().length < 60 ? `${text} ${api.textOf(value)}` : text;
}
