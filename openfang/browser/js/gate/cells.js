// A page's visible text as small runs, each with its place in the tree. guard/summary.py finds the order in them.

const MAX_CELLS = 1500;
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
  return TITLE_CLASS.test(el.getAttribute("class") ?? "") ? "title" : null;
}

/** What a field adds to an order: a quantity or a choice, and never anything that was typed as free text. */
function orderedValue(el) {
  if (el.localName === "select") return el.selectedOptions[0]?.label ?? "";
  return /^\d{1,3}$/.test(el.value) && ["text", "number", "tel"].includes(el.type) && !api.isSecretField(el)
    ? el.value
    : "";
}

api.gateCells = () => {
  const cells = [];
  const path = [];
  let run = "";
  let blocks = 0;

  function flush(kind, chrome) {
    const text = api.squash(run);
    if (text) cells.push({ text: api.clip(text, MAX_TEXT), kind, chrome, path: [...path] });
    run = "";
  }

  function visit(el, outerKind, outerChrome) {
    if (cells.length >= MAX_CELLS || api.isUnread(el) || api.isStruck(el)) return;
    const style = getComputedStyle(el);
    const { display } = style;
    if (display === "none" || api.isConcealed(el, style) || style.textDecorationLine === "line-through") return;
    const ownKind = kindOf(el);
    const isField = ["input", "select"].includes(el.localName) && ownKind !== "button";
    const stands =
      ownKind || isField || el.localName === "br" || !(display.startsWith("inline") || display === "contents");
    const kind = isField ? "value" : outerKind === "button" ? outerKind : (ownKind ?? outerKind);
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

    if (isField) run = orderedValue(el);
    else if (el.localName === "input") run = el.value || el.alt;
    else if (!api.isOpaque(el)) {
      api.forEachChild(el, (node) => {
        if (node.nodeType === Node.ELEMENT_NODE) visit(node, kind, chrome);
        else if (
          node.nodeType === Node.TEXT_NODE &&
          (!node.data.trim() || (style.visibility === "visible" && api.isLegible(el, style, display)))
        )
          run += node.data;
      });
    }
    if (stands) {
      flush(kind, chrome);
      path.pop();
    }
  }

  if (document.body) visit(document.body, "text", false);
  return cells;
};
