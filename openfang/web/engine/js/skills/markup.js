// What a page declares about its products for search engines, and the traces that ratings leave.

/** Every schema.org Product in the page's JSON-LD. */
api.declaredProducts = () => {
  const nodes = jsonLdNodes();
  const byId = new Map();
  for (const node of nodes) {
    if (node["@id"]) byId.set(node["@id"], { ...byId.get(node["@id"]), ...node });
  }
  /** A property's values, each joined with what the page says elsewhere of the same `@id`. */
  const linked = (value) =>
    [value ?? []]
      .flat()
      .map((each) => (typeof each === "string" ? byId.get(each) : each && { ...byId.get(each["@id"]), ...each }))
      .filter(Boolean);
  const isProduct = (node) => [node["@type"]].flat().some((type) => /Product(Group)?$/.test(type ?? ""));
  const products = nodes.filter(isProduct);
  const parts = new Set(products.flatMap((product) => nodesIn(Object.values(product))));
  const variantIds = new Set(products.flatMap((product) => linked(product.hasVariant)).map((each) => each["@id"]));
  return products
    .filter((product) => !parts.has(product) && !(product["@id"] && variantIds.has(product["@id"])))
    .map((product) => {
      const refersHere = (name) => (node) => product["@id"] && node[name]?.["@id"] === product["@id"];
      const variants = [...linked(product.hasVariant), ...products.filter(refersHere("isVariantOf"))];
      return fromJsonLd(linked(product)[0], variants, nodes.filter(refersHere("itemOffered")), linked);
    });
};

function jsonLdNodes() {
  return [...document.querySelectorAll('script[type="application/ld+json"]')].flatMap((script) => {
    try {
      return nodesIn(JSON.parse(script.textContent.replace(/[\n\r\t]/g, " ")));
    } catch {
      return []; // Broken markup is common, and the visible page still tells the price.
    }
  });
}

function nodesIn(value) {
  if (!value || typeof value !== "object") return [];
  const inner = Object.values(value).flatMap(nodesIn);
  return Array.isArray(value) ? inner : [value, ...inner];
}

function fromJsonLd(product, variants, separateOffers, linked) {
  const offersOf = (owner, offers = linked(owner.offers)) =>
    offers.flatMap((offer) => {
      const inner = linked(offer.offers).map((each) => ({ ...offer, lowPrice: null, highPrice: null, ...each }));
      return (inner.length ? inner : [offer]).flatMap((each) => fromOffer(each, owner, linked));
    });
  const ofVariants = variants.flatMap((variant) => offersOf(variant));
  const offers = ofVariants.length ? ofVariants : [...offersOf(product), ...offersOf(product, separateOffers)];
  const rating = linked(product.aggregateRating)[0] ?? {};
  const facts = asText({
    title: product.name,
    url: addressOf(product.url) ?? offers[0]?.url,
    sku: product.sku ?? offers[0]?.sku ?? product.productID,
    rating: rating.ratingValue && `${rating.ratingValue} out of ${rating.bestRating ?? 5}`,
    reviews: rating.reviewCount ?? rating.ratingCount,
  });
  return { ...facts, offers };
}

function fromOffer(offer, product, linked) {
  const isForAnyone = (each) => !each.validForMemberTier;
  const isCurrent = (each) => !/List|Strikethrough|MSRP|SRP/.test(each.priceType ?? "");
  const priced = linked(offer.priceSpecification).find((each) => isForAnyone(each) && isCurrent(each)) ?? {};
  const facts = asText({
    url: addressOf(offer.url ?? product.url),
    price: offer.price ?? offer.lowPrice ?? priced.price,
    highest_price: offer.highPrice,
    currency: offer.priceCurrency ?? priced.priceCurrency,
    stock: offer.availability?.["@id"] ?? offer.availability,
    sku: offer.sku ?? product.sku,
  });
  return isForAnyone(offer) ? [facts] : [];
}

function addressOf(url) {
  return url ? URL.parse(url, location.href)?.href : undefined;
}

/** The same facts from microdata and Open Graph, taken from the elements that `belongs` accepts. */
api.declaredInline = (root, belongs = () => true) => {
  const value = (...names) => {
    const selector = names.map((name) => `[itemprop="${name}" i], meta[property$=":${name}"]`).join();
    const element = [...root.querySelectorAll(selector)].find(belongs);
    return element && (element.getAttribute("content") ?? element.getAttribute("href") ?? element.textContent);
  };
  const rating = value("ratingValue");
  const facts = asText({
    sku: value("sku", "productID"),
    rating: rating && `${rating.trim()} out of ${value("bestRating") ?? 5}`,
    reviews: value("reviewCount", "ratingCount"),
  });
  const offer = asText({
    price: value("price", "lowPrice", "price:amount"),
    highest_price: value("highPrice"),
    currency: value("priceCurrency", "price:currency"),
    stock: value("availability"),
  });
  return { ...facts, offers: Object.keys(offer).length ? [offer] : [] };
};

function asText(facts) {
  const given = Object.entries(facts).filter(([, value]) => value != null && typeof value !== "object");
  return Object.fromEntries(given.map(([name, value]) => [name, String(value).trim()]));
}

/** The labels, class names and bar widths of the rating widgets among `elements`. */
api.ratingTraces = (elements) =>
  elements
    .filter(
      (element) =>
        /star|rating|review|stern|étoile/i.test(api.namesOf(element) + labelsOf(element)) || element.dataset.rating,
    )
    .slice(0, 8)
    .map((element) => ({
      label: `${labelsOf(element)} ${api.textOf(element).slice(0, 60)}`.trim(),
      names: element.getAttribute("class") ?? "",
      value: element.dataset.rating ?? element.dataset.score ?? "",
      width: [element, ...element.children].map((bar) => bar.style?.width).find((width) => width?.endsWith("%")) ?? "",
    }));

function labelsOf(element) {
  return ["aria-label", "title", "alt"].map((name) => element.getAttribute(name) ?? "").join(" ");
}

/** The currency in the page's microdata, Open Graph tags or JSON-LD, unless they name several. */
api.declaredCurrency = () => {
  const tags = [...document.querySelectorAll('[itemprop=priceCurrency], meta[property$=":currency"]')];
  const scripts = [...document.querySelectorAll('script[type="application/ld+json"]')];
  const inScripts = scripts.flatMap((script) => [...script.textContent.matchAll(/"priceCurrency"\s*:\s*"(\w{3})"/g)]);
  const named = [...tags.map((tag) => tag.getAttribute("content") ?? ""), ...inScripts.map((match) => match[1])];
  const codes = new Set(named.filter(Boolean).map((code) => code.toUpperCase()));
  return codes.size === 1 ? [...codes][0] : "";
};

/** What the page says about where it is, which settles whose dollar or krone a sign means. */
api.localeHints = () => ({
  currency: api.declaredCurrency(),
  language: document.documentElement.lang,
  host: URL.parse(document.querySelector("link[rel=canonical]")?.href ?? document.baseURI)?.hostname ?? "",
});
