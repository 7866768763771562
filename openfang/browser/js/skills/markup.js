// What a page declares about its products for search engines, and the traces that ratings leave.

/** Every schema.org Product in the page's JSON-LD. */
api.declaredProducts = () => {
  const products = [];
  const visit = (node) => {
    if (!node || typeof node !== "object") return;
    if (/Product(Group)?$/.test([node["@type"]].flat()[0] ?? "")) products.push(fromJsonLd(node));
    else Object.values(node).forEach(visit);
  };
  for (const script of document.querySelectorAll('script[type="application/ld+json"]')) {
    try {
      visit(JSON.parse(script.textContent.replace(/[\n\r\t]/g, " ")));
    } catch {
      // Broken markup is common, and the visible page still tells the price.
    }
  }
  return products;
};

function fromJsonLd(product) {
  const offers = [product.offers ?? [product.hasVariant].flat()[0]?.offers].flat().filter(Boolean);
  const offer = offers.find((each) => /InStock/i.test(each.availability)) ?? offers[0] ?? {};
  const priced = [offer.priceSpecification].flat()[0] ?? {};
  const rating = product.aggregateRating ?? {};
  return asText({
    title: product.name,
    url: URL.parse(product.url ?? offer.url ?? "", location.href)?.href,
    price: offer.price ?? offer.lowPrice ?? priced.price,
    currency: offer.priceCurrency ?? priced.priceCurrency,
    availability: offer.availability,
    sku: product.sku ?? offer.sku ?? product.productID,
    rating: rating.ratingValue && `${rating.ratingValue} out of ${rating.bestRating ?? 5}`,
    reviews: rating.reviewCount ?? rating.ratingCount,
  });
}

/** The same facts from microdata and Open Graph, taken from the elements that `belongs` accepts. */
api.declaredInline = (root, belongs = () => true) => {
  const value = (...names) => {
    const selector = names.map((name) => `[itemprop="${name}"], meta[property$=":${name}"]`).join();
    const element = [...root.querySelectorAll(selector)].find(belongs);
    return element && (element.getAttribute("content") ?? element.getAttribute("href") ?? element.textContent);
  };
  const rating = value("ratingValue");
  return asText({
    price: value("price", "lowPrice", "price:amount"),
    currency: value("priceCurrency", "price:currency"),
    availability: value("availability"),
    sku: value("sku", "productID"),
    rating: rating && `${rating.trim()} out of ${value("bestRating") ?? 5}`,
    reviews: value("reviewCount", "ratingCount"),
  });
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

/** What the page says about where it is, which settles whose dollar or krone a sign means. */
api.localeHints = () => ({
  currency:
    document.querySelector('[itemprop=priceCurrency], meta[property$=":currency"]')?.getAttribute("content") ?? "",
  language: document.documentElement.lang,
  host: URL.parse(document.querySelector("link[rel=canonical]")?.href ?? document.baseURI)?.hostname ?? "",
});
