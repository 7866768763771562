// A listing is the largest set of like elements that each hold a name and, in a shop, a price.

const HEADINGS = "h2, h3, h4, h5, h6, [role=heading]";
const BUTTONS = "button, input[type=submit], input[type=button], [onclick], [role=button]";
const TITLES = `[itemprop=name], ${HEADINGS}, [class*=title i], [class*=name i]`;
const NOT_A_TITLE = new RegExp(
  String.raw`^(add to \w+( list)?|in den warenkorb|ajouter au panier)$|^((buy|shop) (it )?now|(quick |view |see |read |learn )?(view|more|details|options|product|info)` +
    String.raw`|mehr( infos?)?|compare|sale|new|neu|sponsored|best ?seller|sold out|(customer )?reviews?|ratings?|(out of )?stars?|save|off|from|was|now|only|ab|eur|usd|chf|kr|zł)$`,
  "i",
);
const REGION_WEIGHTS = { main: 1, dialog: 0.5, related: 0.05, frame: 0.02 };
const MAX_CARD_DEPTH = 12;

api.readListing = (sign) => {
  const title = api.titleElement();
  const regionOf = listRegionFinder(title);
  const prices = api.findPrices(sign).filter((price) => regionOf(price.element) !== "frame");
  const pricedCards = bestGroup(
    prices.map((price) => price.element),
    regionOf,
  );
  const isShop = pricedCards.some((card) => regionOf(card.element) === "main");
  const plainCards = isShop ? [] : bestGroup(linkedHeadings(title), regionOf);
  const usePlain =
    plainCards.length > pricedCards.length && plainCards.every((card) => regionOf(card.element) === "main");
  const cards = usePlain ? plainCards : withUnpriced(pricedCards).filter((card) => regionOf(card.element) !== "frame");
  return {
    heading: title?.matches("h1, h2, h3") ? api.textOf(title) : "",
    notices: noticesBefore(cards[0]?.element, regionOf),
    cards: cards.map((card) => ({ ...describe(card, prices), is_advert: regionOf(card.element) === "related" })),
    declared: api.declaredProducts(),
    locale: api.localeHints(),
  };
};

/** Those above the page's heading are its menus. */
function linkedHeadings(title) {
  const isAboveTitle = (element) =>
    title?.matches("h1") && element.compareDocumentPosition(title) === Node.DOCUMENT_POSITION_FOLLOWING;
  return api
    .visibleAll(":is(h2, h3, h4, h5, h6, li, dt) > a[href], a[href] > :is(h2, h3, h4, h5, h6)")
    .filter((element) => !isAboveTitle(element));
}

// A cart beside the main column counts as "main", but its lines are not what the page lists.
function listRegionFinder(title) {
  const regionOf = api.regionFinder(title);
  const aroundTitle = new Set(api.ancestorsOf(title));
  const known = new Map();
  const isInSideColumn = (element) => {
    if (!element || aroundTitle.has(element)) return false;
    if (!known.has(element)) {
      known.set(element, isInSideColumn(api.parentOf(element)) || api.isBesideTitleColumn(element, aroundTitle));
    }
    return known.get(element);
  };
  return (element) => (regionOf(element) === "main" && isInSideColumn(element) ? "related" : regionOf(element));
}

/** The main region's short lines before a card. One may say that nothing was found. */
function noticesBefore(card, regionOf) {
  const precedes = (element) => !card || element.compareDocumentPosition(card) === Node.DOCUMENT_POSITION_FOLLOWING;
  const hasOwnText = (element) => [...element.childNodes].some((node) => node.data?.trim());
  return api
    .deepAll("h1, h2, h3, h4, p, div, span, td, strong, b")
    .filter((element) => hasOwnText(element) && precedes(element) && regionOf(element) === "main")
    .filter((element) => element.textContent.trim().length < 300 && api.isVisible(element))
    .map((element) => api.textOf(element));
}

function bestGroup(seeds, regionOf) {
  const fences = new Set(api.visibleAll("h1, main, [role=main], input[type=search]").flatMap(fenceOf));
  const groups = new Map();
  const paths = new Map();
  for (const seed of seeds) {
    for (const element of api.ancestorsOf(seed).slice(0, MAX_CARD_DEPTH)) {
      if (fences.has(element) || element === document.body) break;
      const key = `${regionOf(element)} ${pathOf(element, paths)}`;
      groups.set(key, (groups.get(key) ?? new Set()).add(element));
    }
  }
  let best = { cards: [], score: 0 };
  // Inner elements come first, so that of two equal groups the outer, with more of each card, wins.
  for (const [, elements] of [...groups].sort(([a], [b]) => b.length - a.length)) {
    if (elements.size * 4 < best.score) continue;
    const cards = distinct([...elements].map(cardOf).filter((card) => card.title && !spansColumns(card, regionOf)));
    const score = cards.reduce((sum, card) => sum + card.quality * REGION_WEIGHTS[regionOf(card.element)], 0);
    const swallows =
      cards.length === best.cards.length &&
      cards.some((card, index) => card.url !== best.cards[index].url && card.quality <= best.cards[index].quality);
    if (score > best.score || (score === best.score && !swallows)) best = { cards, score };
  }
  return best.cards;
}

// A wrapper around the main column and a side column may look like a card for the side column's advert.
function spansColumns(card, regionOf) {
  return regionOf(card.opener) === "frame" && regionOf(card.element) !== "frame";
}

// No card holds the page's heading, but some shops give every card an h1.
function fenceOf(element) {
  return element.matches("h1") && document.querySelectorAll("h1").length > 2 ? [] : api.ancestorsOf(element);
}

function pathOf(element, paths) {
  if (!element || element === document.body) return "";
  if (!paths.has(element)) paths.set(element, `${pathOf(api.parentOf(element), paths)}/${element.localName}`);
  return paths.get(element);
}

function distinct(cards) {
  const seen = new Set();
  return cards.filter((card) => {
    const key = `${card.title} ${card.url ?? api.textOf(card.element)}`;
    return !seen.has(key) && seen.add(key);
  });
}

// A sold-out card often shows no price.
function withUnpriced(cards) {
  const priced = new Map(cards.map((card) => [card.element, card]));
  const shapes = new Set(cards.map(({ element }) => `${element.localName} ${element.classList[0]}`));
  const parents = new Set(cards.map(({ element }) => element.parentNode));
  return [...parents].flatMap((parent) =>
    [...parent.children].flatMap((element) => {
      if (priced.has(element)) return [priced.get(element)];
      if (!shapes.has(`${element.localName} ${element.classList[0]}`) || !api.isVisible(element)) return [];
      const card = cardOf(element);
      return card.title && card.url && card.quality >= cards[0].quality ? [card] : [];
    }),
  );
}

function cardOf(element) {
  const links = [element.closest("a[href]"), ...api.deepAll("a[href]", element)].filter(leadsElsewhere);
  const image = api.deepAll("img", element)[0];
  const named = api.visibleAll(TITLES, element).filter(isTitle);
  const headed = named.filter((title) => title.matches(`[itemprop=name], ${HEADINGS}`));
  const linked = (title) => title.closest("a[href]") ?? title.querySelector("a[href]");
  const textLinks = links.filter((link) => link !== element && !link.contains(element) && isTitle(link));
  const pictured = links.find((link) => link.querySelector("img"));
  const titleElement =
    headed.find(linked) ??
    textLinks.find((link) => link.href === pictured?.href && link !== pictured) ??
    headed[0] ??
    named.findLast(linked) ??
    named[0] ??
    textLinks.sort((a, b) => api.textOf(b).length - api.textOf(a).length)[0] ??
    firstWords(element);
  const link = [titleElement && linked(titleElement), pictured, links[0]].find(leadsElsewhere);
  const title = fullTitle(titleElement ? api.textOf(titleElement) : image?.alt.trim(), [titleElement, link, image]);
  const quality = 1 + Boolean(link) + Boolean(image) + Boolean(named.length);
  const isBareText =
    quality === 1 && !api.deepAll(BUTTONS, element).length && getComputedStyle(element).cursor !== "pointer";
  return {
    element,
    opener: link ?? titleElement ?? element,
    title: isBareText ? "" : title,
    url: link?.href ?? null,
    quality,
  };
}

function leadsElsewhere(link) {
  if (!link?.href || !/^https?:/.test(link.href) || /^#?$/.test(link.getAttribute("href"))) return false;
  return !/add[-_]?to|buy_now|wishlist|\.(jpe?g|png|webp)$/i.test(link.href);
}

function isTitle(element) {
  const text = api.textOf(element);
  const words = api.squash(text.replace(/[^\p{L}]+/gu, " "));
  const wrapsPrice = element.children.length > 1 && api.showsPrice(text);
  const isNumberedName = element.matches(HEADINGS) && /^\p{L}+ \d+$/u.test(text) && !api.showsPrice(text);
  return text.length < 300 && words !== "" && (isNumberedName || !NOT_A_TITLE.test(words)) && !wrapsPrice;
}

function firstWords(card) {
  const leaves = api.visibleAll(":not(button, button *, option, label, script, style)", card);
  const texts = leaves.filter((element) => !element.firstElementChild && isTitle(element));
  const weight = (element) => {
    const style = getComputedStyle(element);
    return parseFloat(style.fontSize) + style.fontWeight / 200;
  };
  return texts.slice(0, 4).sort((a, b) => weight(b) - weight(a))[0];
}

// Listings cut long titles short, and keep the whole in an attribute.
function fullTitle(shown = "", holders) {
  const start = shown.replace(/\s*(…|\.\.\.?)$/, "");
  if (start === shown) return shown;
  const labels = holders.flatMap((holder) =>
    ["title", "aria-label", "alt"].map((name) => holder?.getAttribute(name)?.trim()),
  );
  return labels.find((label) => label?.length > start.length && label !== shown && label.startsWith(start)) ?? shown;
}

function describe({ element, opener, title, url }, prices) {
  const inside = api.deepAll("*", element);
  const members = new Set([element, ...inside]);
  const isInButtonLink = (block) => block.closest("a:is([class*=button], [class*=btn])")?.contains(opener) === false;
  const blocks = api
    .visibleAll("p, div, span, li, small, td", element)
    .filter((block) => !block.querySelector("p, div, li, a, button, select") && !block.contains(opener))
    .filter((block) => !block.closest("button") && !isInButtonLink(block));
  return {
    title,
    url,
    ref: api.refOf(opener),
    card: api.refOf(element),
    text: api.textOf(element).slice(0, 600),
    names: api.namesOf(element),
    lines: blocks
      .map((element) => api.textOf(element))
      .filter(Boolean)
      .slice(0, 12),
    labels: [
      ...api.textLinesOf(element).slice(0, 20),
      ...api.visibleAll(`${BUTTONS}, img`, element).map((part) => api.nameOf(part)),
    ],
    prices: prices.filter((price) => members.has(price.element)).map((price) => price.mention),
    ratings: api.ratingTraces(inside),
    declared: api.declaredInline(element),
  };
}
