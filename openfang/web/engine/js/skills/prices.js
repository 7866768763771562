// Finds where a page mentions money. What each mention means is decided in Python.

const AMOUNT = String.raw`\d(?:[\d.,'’]|\s(?=\d{3}(?!\d)))*(?:-(?!\d))?`;
const FORMER =
  /(^|[\s_-])(old|was|list|compare|regular|original|strike|crossed|msrp|rrp|uvp|before)|(old|was|list)price/i;
const WITHOUT_TAX = /(^|[\s_-])(price[_-]tax|(ex|excl|excluding|without)[_-]*(tax|vat))/i;
const FOR_MEMBERS = /(member|loyalty|club|vip)s?[_-]*price|price[_-]*(member|loyalty|club|vip)/i;

/** Each mention under `root`, with its element. `sign` is a pattern for currency signs. */
api.findPrices = (sign, root = document.body) => {
  const hasSign = new RegExp(sign);
  const price = new RegExp(
    String.raw`\d+€\d\d(?![\d.,])|(?:${sign})\.?\s?\$?\s?${AMOUNT}|${AMOUNT}\s?(?:${sign})(?!\d)`,
    "g",
  );
  const holders = new Set();
  for (const element of [root, ...api.deepAll(":not(script, style, option, noscript, textarea)", root)]) {
    const signed = [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && hasSign.test(node.data));
    if (signed && api.isVisible(element)) holders.add(wholePrice(element, price));
  }
  return [...holders].flatMap((element) => {
    const text = joinedText(element, holders);
    return [...text.matchAll(price)].map((match) => ({ element, mention: describe(element, text, match) }));
  });
};

// Shops set the sign, the units and the cents in elements of their own.
function wholePrice(element, price) {
  let holder = element;
  for (let level = 0; level < 3 && holder.parentElement && !joinedText(holder).match(price); level++) {
    holder = holder.parentElement;
  }
  const raisedCents =
    holder.nextElementSibling?.matches("sup, small, span") &&
    /^[.,]?\d\d$/.test(holder.nextElementSibling.textContent.trim());
  return raisedCents && holder.parentElement.textContent.trim().length < 20 ? holder.parentElement : holder;
}

function joinedText(element, skipped = new Set()) {
  let text = "";
  for (const node of element.childNodes) {
    let piece = "";
    if (node.nodeType === Node.TEXT_NODE) piece = node.data;
    else if (node.nodeType !== Node.ELEMENT_NODE) continue;
    else if (skipped.has(node) || node.localName === "br") piece = " | ";
    else if (api.isVisible(node)) piece = joinedText(node, skipped);
    const isCents =
      node.nodeType === Node.ELEMENT_NODE && /^\s*\d\d\s*\D{0,3}$/.test(piece) && /(?<![.,]\d)\d\s*$/.test(text);
    const isBlock =
      node.nodeType === Node.ELEMENT_NODE && node.matches("p, div, li, h1, h2, h3, h4, td") && piece.trim().length > 3;
    if (isCents) text = `${text.trimEnd()}.${piece.trim()}`;
    else text += isBlock ? ` | ${piece} | ` : piece;
  }
  return text
    .replace(/\s+/g, " ")
    .replace(/(?<=\d) ?([.,]) ?(?=\d\d(?!\d))/g, "$1")
    .trim();
}

// An amount is often wrapped several times, and its label stands beside the outermost wrapper.
function outermostInline(element) {
  const parent = element.parentElement;
  const isInline = parent?.matches("span, b, strong, bdi, ins, del, s");
  return isInline && parent.textContent.trim() === element.textContent.trim() ? outermostInline(parent) : element;
}

function optionState(element) {
  const control = element.closest("label")?.control;
  if (control?.type === "checkbox") return "unchosen"; // an extra, whose price is never the product's
  if (control?.type === "radio") return control.checked ? "chosen" : "unchosen";
  const radio = element.closest("[role=radio]");
  if (!radio) return "";
  return radio.getAttribute("aria-checked") === "true" ? "chosen" : "unchosen";
}

function describe(element, text, match) {
  const near = api.ancestorsOf(element).slice(0, 3);
  const beside = (node) => (node && node.textContent.trim().length < 30 ? node.textContent : "");
  const outermost = outermostInline(element);
  const neighbour = (side) => {
    let node = outermost[side];
    while (node && !node.textContent.trim() && node.nodeName !== "BR") node = node[side];
    const onAnotherLine = node?.matches?.("p, div, li, h1, h2, h3, h4, a") && !node.textContent.trim().endsWith(":");
    return onAnotherLine ? "" : beside(node);
  };
  const cell = element.closest("td, dd");
  const cellLabel = cell && cell.textContent.trim().length < 40 ? beside(cell.previousElementSibling) : "";
  const before = text.slice(0, match.index) || neighbour("previousSibling") || cellLabel;
  const after = text.slice(match.index + match[0].length) || neighbour("nextSibling");
  return {
    text: match[0],
    before: before.split("|").pop().trim().slice(-30),
    after: after.split("|")[0].trim().slice(0, 20),
    struck: near.some((node) => getComputedStyle(node).textDecorationLine.includes("line-through")),
    former: near.slice(0, 2).some((node) => node.textContent.trim().length < 30 && FORMER.test(api.namesOf(node))),
    members: near.some((node) => node.textContent.trim().length < 40 && FOR_MEMBERS.test(api.namesOf(node))),
    net: near.slice(0, 2).some((node) => node.textContent.trim().length < 40 && WITHOUT_TAX.test(api.namesOf(node))),
    linked: Boolean(element.closest("a[href]:not([href^='#'])")),
    option: optionState(element),
    marked: near.some((node) => /price|preis|prix|precio/i.test(api.namesOf(node))),
    size: parseFloat(getComputedStyle(element).fontSize),
  };
}
