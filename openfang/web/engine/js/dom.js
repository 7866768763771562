// The page as a person sees it: one tree through shadow roots and slots, with only what is drawn.

const UNREAD = new Set(["script", "style", "noscript", "template", "head", "title", "desc", "defs", "datalist"]);
const STRUCK = new Set(["del", "s", "strike"]);
const WHITE = "rgb(255, 255, 255)";
const OPAQUE = new Set(["select", "textarea", "iframe", "video", "audio", "object"]);

const UNTIDY = /[^ -~]|  /;
api.squash = (text) =>
  (UNTIDY.test(text)
    ? text.replace(/[\u00ad\u200b\u200e\u200f\ufeff\ue000-\uf8ff]/g, "").replace(/\s+/g, " ")
    : text
  ).trim();
api.clip = (text, limit) => (text.length > limit ? `${text.slice(0, limit - 1).trimEnd()}…` : text);
/** Without case, accents or runs of space, for comparing what people type with what pages show. */
api.plain = (text) =>
  api
    .squash(text)
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[‘’]/g, "'")
    .toLowerCase();
api.showsPrice = (text) =>
  /(?:\p{Sc}|\b(?:USD|EUR|GBP|CHF|Rs|kr)\.?)\s?\d|\d\s?(?:\p{Sc}|(?:USD|EUR|GBP|CHF|kr|zł|Kč|Ft|lei|TL|руб|円|元|원)(?![a-z]))/u.test(
    text,
  );

// A form's fields hide its properties of the same name, so these are read from the prototype.
const getter = (name) => Object.getOwnPropertyDescriptor(Node.prototype, name).get;
const [firstChild, nextSibling, parentElement] = ["firstChild", "nextSibling", "parentElement"].map(getter);

api.parentOf = (node) => node.assignedSlot ?? parentElement.call(node) ?? node.parentNode?.host ?? null;

api.forEachChild = (el, visit) => {
  const tag = el.localName;
  const assigned = tag === "slot" ? el.assignedNodes() : null;
  if (assigned?.length) return assigned.forEach((node) => visit(node));
  if (tag === "details" && !el.open) {
    const summary = el.querySelector(":scope > summary");
    return summary && visit(summary);
  }
  for (let node = firstChild.call(api.shadowOf(el) ?? el); node; node = nextSibling.call(node)) visit(node);
};

api.closest = (node, test) => {
  while (node && !(node.nodeType === Node.ELEMENT_NODE && test(node))) node = api.parentOf(node);
  return node;
};

/** The node itself, or the element around a text. */
api.elementOf = (node) => api.closest(node, () => true);

api.contains = (outer, node) => Boolean(api.closest(node, (el) => el === outer));

api.deepAll = (selector, root = document) => {
  const found = [...root.querySelectorAll(selector)];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
  for (let el = root; el; el = walker.nextNode()) {
    const shadow = api.shadowOf(el);
    if (shadow) for (const inner of api.deepAll(selector, shadow)) found.push(inner);
  }
  return found;
};

api.elementAt = (x, y) => {
  let el = document.elementFromPoint(x, y);
  for (let inner; el && (inner = api.shadowOf(el)?.elementFromPoint(x, y)) && inner !== el;) el = inner;
  return el;
};

api.activeElement = () => {
  let el = document.activeElement;
  for (let inner; el && (inner = api.shadowOf(el)?.activeElement);) el = inner;
  return el === document.body ? null : el;
};

/** The text of an element that holds nothing else, or null. Reading it so spares making an object for each text node. */
api.leafText = (el) => (el.firstElementChild || api.shadowOf(el) || el.localName === "slot" ? null : el.textContent);

api.isUnread = (el) => UNREAD.has(el.localName);
api.isStruck = (el) => STRUCK.has(el?.localName);
api.isOpaque = (el) => OPAQUE.has(el.localName);

/** Reading computed style is most of an outline's cost, so each property is read once, and only where it applies. */
api.layoutOf = (style) => {
  const { display } = style;
  const isBox = display !== "inline" && display !== "contents" && display !== "none";
  const overflow = isBox ? style.overflowY : "visible";
  return { display, position: isBox ? style.position : "static", overflow, clips: overflow !== "visible" };
};

/** Laid out, but so that nobody sees it or its contents: transparent, clipped to nothing, or off the page. */
api.isConcealed = (el, style, { display, position, clips } = api.layoutOf(style)) => {
  const mayBeScaled = display !== "inline" && (position !== "static" || el.hasAttribute("style"));
  const shrunk = mayBeScaled && style.transform.startsWith("matrix(0, 0, 0, 0");
  if ((shrunk || style.opacity === "0") && !el.getAnimations().length) return true;
  const floats = position === "absolute" || position === "fixed";
  if ((!floats && !clips) || el === document.body || el === document.documentElement) return false;
  const box = el.getBoundingClientRect();
  if (clips && (box.width <= 1 || box.height <= 1)) return !el.getAnimations().length && !holdsFixedContent(el);
  if (!floats) return false;
  if (/^rect\([01]px,? [01]px/.test(style.clip) || /^inset\((50|100)%/.test(style.clipPath)) return true;
  if (!box.width || !box.height) return false;
  const isOffPage =
    position === "fixed"
      ? box.right <= 0 || box.bottom <= 0 || box.left >= innerWidth || box.top >= innerHeight
      : parseFloat(style.left) + box.width < -500 || parseFloat(style.top) + box.height < -500;
  return isOffPage && !el.getAnimations().length;
};

// A fixed child escapes its parent's clipping; dialogs are often mounted that way.
const holdsFixedContent = (el) => [...el.children].some((child) => getComputedStyle(child).position === "fixed");

/** Whether the text of a visible element can be made out. */
api.isLegible = (el, style, display) => {
  if (parseFloat(style.fontSize) <= 1 || (display !== "inline" && parseFloat(style.textIndent) < -500)) return false;
  const { color } = style;
  if (color.endsWith(", 0)") && color.startsWith("rgba")) return style.backgroundClip === "text";
  return !(color === WHITE || el.hasAttribute("style")) || color !== plainBackgroundOf(el);
};

/** Null where a picture, or anything positioned, may lie behind the element. */
function plainBackgroundOf(el) {
  for (let node = el; node; node = api.parentOf(node)) {
    const { backgroundColor, backgroundImage, position, display, colorScheme } = getComputedStyle(node);
    if (backgroundImage !== "none" || colorScheme !== "normal") return null;
    if (backgroundColor !== "rgba(0, 0, 0, 0)") return backgroundColor;
    if (position !== "static" || display === "grid" || node instanceof SVGElement) return null;
  }
  return window === top ? WHITE : null;
}

api.floats = (el) => el.matches("dialog, [role$=dialog]") || /fixed|sticky/.test(getComputedStyle(el).position);

api.isVisible = (el) => {
  const style = getComputedStyle(el);
  if (style.display === "contents") return api.isVisible(api.parentOf(el));
  if (!el.checkVisibility({ visibilityProperty: true })) return false;
  return !api.closest(el, (ancestor) => api.isConcealed(ancestor, getComputedStyle(ancestor)));
};

/** The visible text, one entry for each block. */
api.textLinesOf = (root) => {
  const lines = [""];
  const visit = (el) => {
    if (api.isUnread(el) || api.isOpaque(el)) return;
    const style = getComputedStyle(el);
    const layout = api.layoutOf(style);
    const { display } = layout;
    if (display === "none" || (el !== root && api.isConcealed(el, style, layout))) return;
    let legible;
    const breaks = el.localName === "br" || !(display.startsWith("inline") || display === "contents");
    if (breaks) lines.push("");
    api.forEachChild(el, (node) => {
      if (node.nodeType === Node.ELEMENT_NODE) visit(node);
      else if (
        node.nodeType === Node.TEXT_NODE &&
        (!node.data.trim() || (legible ??= style.visibility === "visible" && api.isLegible(el, style, display)))
      ) {
        lines[lines.length - 1] += node.data;
      }
    });
    if (breaks) lines.push("");
  };
  visit(root);
  return lines.map(api.squash).filter(Boolean);
};

api.textOf = (el) => api.textLinesOf(el).join(" ");

api.pageText = () => {
  const root = document.body ?? document.documentElement;
  if (!root) return "";
  const isPlainText = root.childElementCount <= 2 && root.firstElementChild?.localName === "pre";
  return isPlainText ? root.innerText : api.textLinesOf(root).join("\n");
};

api.pageHtml = () => {
  const doctype = document.doctype ? new XMLSerializer().serializeToString(document.doctype) : "";
  return doctype + (document.documentElement?.outerHTML ?? "");
};

api.pageTitle = () => document.title;
