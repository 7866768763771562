// A page's visible text as small runs, each with its place in the tree and on the screen. web/scene/ reads them.

const MAX_CELLS = 1500;
const CELLS_PER_PRICE = 10; // more for each price, so that a long order is read to its total
const MAX_TEXT = 300;
const CHROME = "nav, body > header, body > footer, [role=banner], [role=navigation], [role=contentinfo]";
const BUTTON = "button, [role=button], input[type=submit], input[type=button], input[type=image]";
const TITLE_CLASS = /title|(product|item)[-_]*name|\bname\b/i;
const INSIDE_A_PRICE = /[\p{Sc}.,]$/u;

function kindOf(el) {
  if (el.matches(BUTTON)) return "button";
  if (el.localName === "a" && el.hasAttribute("href")) return "link";
  if (/^h[1-6]$|^legend$|^caption$/.test(el.localName) || el.role === "heading") return "heading";
  if (el.localName === "address") return "address";
  if (el.localName === "label" && el.control) return /radio|checkbox/.test(el.control.type) ? "choice" : "label";
  return TITLE_CLASS.test(el.getAttribute("class") ?? "") ? "title" : null;
}

/** What a field adds to an order: a quantity or a choice, and never anything that was typed as free text. */
function orderedValue(el) {
  if (el.localName === "select") return el.selectedOptions[0]?.label ?? "";
  return /^\d{1,3}$/.test(el.value) && ["text", "number", "tel"].includes(el.type) && !api.isSecretField(el)
    ? el.value
    : "";
}

/** Regions are worked out for a page with prices, or `inFull`. */
api.readCells = ({ regionOf, inFull }) => {
  const cells = [];
  const holders = [];
  const path = [];
  let run = "";
  let blocks = 0;
  let limit = MAX_CELLS;
  let first = null; // the nodes that draw the run
  let last = null;
  const range = new Range();

  function drawnRun() {
    if (first.nodeType === Node.ELEMENT_NODE) return first;
    range.setStart(first, 0);
    const end = last.getRootNode() === first.getRootNode() ? last : first;
    range.setEnd(end, end.length ?? 0);
    return range;
  }

  function flush(kind, chrome) {
    const text = api.squash(run);
    if (text && first) {
      const el = api.elementOf(first);
      const box = api.boxOf(kind === "heading" ? (el.closest("h1, h2, h3, h4, h5, h6, legend") ?? el) : drawnRun());
      const cell = { text: api.clip(text, MAX_TEXT), kind, chrome, path: [...path], box };
      if (kind === "link") cell.href = String(el.closest("a")?.href ?? "");
      if (api.showsPrice(text)) limit = Math.min(limit + CELLS_PER_PRICE, 4 * MAX_CELLS);
      cells.push(cell);
      holders.push(el);
    }
    run = "";
    first = last = null;
  }

  function visit(el, outerKind, outerChrome) {
    if (cells.length >= limit || api.isUnread(el) || api.isStruck(el)) return;
    const style = getComputedStyle(el);
    const { display } = style;
    if (display === "none" || api.isConcealed(el, style) || style.textDecorationLine === "line-through") return;
    const ownKind = kindOf(el);
    const isField = ["input", "select"].includes(el.localName) && ownKind !== "button";
    const stands =
      ownKind || isField || el.localName === "br" || !(display.startsWith("inline") || display === "contents");
    const kind = isField ? "value" : ["button", "choice", "address"].includes(outerKind) && ownKind !== "button" ? outerKind : (ownKind ?? outerKind);
    const chrome = outerChrome || el.matches(CHROME);
    if (stands) {
      flush(outerKind, outerChrome);
      path.push(++blocks);
    } else if (el.localName === "sup" && /\d$/.test(run) && /^\d\d$/.test(el.textContent)) run += ".";
    else if (
      el.previousSibling?.nodeType === Node.ELEMENT_NODE &&
      !INSIDE_A_PRICE.test(run) &&
      !/^[.,]/.test(el.textContent)
    )
      run += " ";

    if (isField || el.localName === "input") first = el;
    if (isField) run = orderedValue(el);
    else if (el.localName === "input") run = el.value || el.alt;
    else if (!api.isOpaque(el)) {
      api.forEachChild(el, (node) => {
        if (node.nodeType === Node.ELEMENT_NODE) visit(node, kind, chrome);
        else if (
          node.nodeType === Node.TEXT_NODE &&
          (!node.data.trim() || (style.visibility === "visible" && api.isLegible(el, style, display)))
        ) {
          run += node.data;
          if (node.data.trim()) [first, last] = [first ?? node, node];
        }
      });
    }
    if (stands) {
      flush(kind, chrome);
      path.pop();
    }
  }

  if (document.body) visit(document.body, "text", false);
  if (inFull || limit > MAX_CELLS) cells.forEach((cell, index) => (cell.region = regionOf(holders[index])));
  return cells;
};
