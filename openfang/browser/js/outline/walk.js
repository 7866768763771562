// One pass over the page, giving its lines in reading order.
//
// A line is { node, role, name, state, group, hasRef }. `group` is the line of the region around it, if any. Later
// passes read these marks: `minor` (its words are on another line too), `repeats` (and so is its effect), `menu`, and
// `layer` (what floats it).

const REGIONS = new Set([
  "alert", "alertdialog", "banner", "complementary", "contentinfo", "dialog", "form", "group", "listbox", "main", "menu",
  "navigation", "radiogroup", "search", "tablist",
]);
const ITEMS = new Set(["article", "listitem", "row"]);
const MENU_ROLES = new Set(["banner", "complementary", "contentinfo", "navigation"]);
const MENU_WORDS = /(^|[\s_-])(header|footer|masthead|nav|navbar|navigation|menu|sidebar|breadcrumbs?)($|[\s_-])/i;
const RATING_CLASS = /(?:rating|stars?)[\s_-]+(?:\w+[\s_-]+)?(one|two|three|four|five|\d(?:[._-]?\d)?)(?:$|\s)/i;
const PROSE_LENGTH = 50;
const MAX_TEXT = 320;

class Walk {
  lines = [];
  run = []; // the text and links of the block being read
  group = null;
  layer = null;

  constructor(detailed) {
    this.detailed = detailed;
  }

  line(node, role, name, more) {
    return { node, role, name, state: "", group: this.group, layer: this.layer, hasRef: false, minor: false, menu: false, ...more };
  }

  add(line) {
    this.endBlock();
    this.lines.push(line);
  }

  addText(node, text) {
    const last = this.run.at(-1);
    if (last?.role === "text") last.name += text;
    else if (last || text.trim()) this.run.push(this.line(node, "text", text));
  }

  endBlock() {
    if (!this.run.length) return;
    const run = this.run.splice(0);
    const texts = run.filter((line) => line.role === "text");
    if (texts.length < run.length && api.squash(texts.map((line) => line.name).join("")).length >= PROSE_LENGTH) {
      this.addSentences({ ...texts[0], name: run.map((line) => line.name).join("") });
      for (const link of run) if (link.role !== "text") this.lines.push({ ...link, minor: true });
      return;
    }
    for (const line of run) line.role === "text" ? this.addSentences(line) : this.lines.push(line);
  }

  // Long text is cut into lines, so that a budget can end in the middle of it.
  addSentences(line) {
    let rest = api.squash(line.name).replace(/^(\| )+|( \|)+$/g, "");
    if (!/[^\s|·•/,.:;()[\]»›>*–—-]/.test(rest)) return;
    for (let part = 0; rest; part++) {
      const head = rest.slice(0, MAX_TEXT);
      const end = rest.length <= MAX_TEXT ? MAX_TEXT : (/^.{80,}(?:[.!?] |。)|^.{80,} /.exec(head)?.[0].length ?? MAX_TEXT);
      this.lines.push({ ...line, name: rest.slice(0, end).trim(), part });
      rest = rest.slice(end);
    }
  }

  visit(el, inPointer = false, muted = false) {
    if (api.isUnread(el)) return;
    const style = getComputedStyle(el);
    const { display } = style;
    if (display === "none") return;
    const role = api.roleOf(el);
    if (api.isConcealed(el, style)) return this.visitConcealed(el, role);

    const inline = (display.startsWith("inline") || display === "contents") && el.localName !== "br";
    const isCell = display === "table-cell";
    if (isCell) this.run.length && this.addText(el, " | ");
    else if (!inline) this.endBlock();
    else if (display !== "inline") this.addText(el, " ");

    const outerLayer = this.layer;
    if (style.position === "fixed" || role === "dialog" || role === "alertdialog") this.layer = el;
    if (style.visibility === "visible") this.visitShown(el, style, role, inPointer, muted);
    else this.visitChildren(el, style, inPointer, muted);
    if (!inline && !isCell) this.endBlock();
    this.layer = outerLayer;
  }

  visitShown(el, style, role, inPointer, muted) {
    const isCustomList = role === "listbox" && el.localName !== "select";
    if (api.isControlRole(role) && !isCustomList) return this.visitControl(el, style, role);
    if (role === "iframe" || role === "canvas") {
      if (el.offsetWidth > 10 && el.offsetHeight > 10) this.add(this.line(el, role, api.nameOf(el, role), { hasRef: true }));
      return;
    }
    if (api.isOpaque(el)) return;
    if (el.localName === "label" && el.control) return this.visitLabel(el, style, muted);

    const pointer = style.cursor === "pointer";
    const isPage = el === document.body || el === document.documentElement;
    const clickable = !muted && !isPage && ((pointer && !inPointer) || api.hasClickListener(el) || isHandle(el, style));
    const scrolls = !isPage && /auto|scroll/.test(style.overflow) && el.scrollHeight > el.clientHeight + 20;
    const isRegion = REGIONS.has(role) || ITEMS.has(role) || scrolls;
    const isStructure = clickable || isRegion || role === "heading";
    if (isStructure) this.endBlock();
    const start = this.lines.length;
    if (isRegion) this.openGroup(el, role, scrolls);

    const [runLength, runEnd] = [this.run.length, this.run.at(-1)?.name];
    if (role === "img" || role === "progressbar" || role === "meter") this.visitGraphic(el, role, muted);
    else this.visitChildren(el, style, pointer && !isPage, muted);
    const isEmpty = this.lines.length === start && this.run.length === runLength && this.run.at(-1)?.name === runEnd;
    if (isEmpty && !muted && !clickable) this.visitIcon(el);

    if (isStructure) this.endBlock();
    if (role === "heading") this.markHeading(el, start);
    if (clickable) this.markClickable(el, start, pointer);
    if (isRegion) this.closeGroup(start);
    if (this.lines.length - start > 2 || MENU_ROLES.has(role)) this.markMenu(el, role, start);
  }

  visitChildren(el, style, inPointer, muted) {
    api.forEachChild(el, (node) => {
      if (node.nodeType === Node.ELEMENT_NODE) return this.visit(node, inPointer, muted);
      if (node.nodeType !== Node.TEXT_NODE || muted) return;
      const text = node.data;
      if (!text.trim()) return this.addText(node, " ");
      if (!api.showsOwnText(style)) return;
      const struck = /\d/.test(text) && (style.textDecorationLine === "line-through" || el.closest("del, s, strike"));
      this.addText(node, struck ? ` ~~${text.trim()}~~ ` : el.localName === "sup" ? `^${text}` : text);
    });
  }

  // A styled checkbox or select hides the real one, and a drawn price or rating hides its readable twin.
  visitConcealed(el, role) {
    if (el.matches("select, input:is([type=checkbox], [type=radio], [type=file], [type=submit], [type=range])")) {
      return this.add(this.control(el, role));
    }
    if (el.childElementCount) return;
    const text = api.squash(el.textContent);
    if (text.length <= 20 && (api.showsPrice(text) || /^\d([.,]\d)? \D+ 5\b/.test(text))) this.addText(el, ` ${text} `);
  }

  control(el, role) {
    const name = api.nameOf(el, role);
    return this.line(el, role, name, { hasRef: true, state: api.stateOf(el, role, name, this.detailed) });
  }

  visitControl(el, style, role) {
    const line = this.control(el, role);
    if (role === "link" && style.display === "inline") this.run.push(line);
    else this.add(line);
    if (api.isOpaque(el) || role === "textbox") return;
    const isLabelled = el.hasAttribute("aria-label") || el.hasAttribute("aria-labelledby");
    const saysMore = line.name.endsWith("…") || (isLabelled && !api.isFieldRole(role) && hasOtherText(el, line.name));
    if (saysMore || (el.firstElementChild && el.querySelector(`${api.CONTROLS}, img[usemap]`))) {
      this.endBlock();
      if (line.name.endsWith("…")) line.name = api.clip(line.name, 60);
      this.visitChildren(el, style, true, !saysMore);
      this.endBlock();
    }
  }

  // A label's words are its field's name. If the field is not drawn, the label stands in for it.
  visitLabel(label, style, muted) {
    const field = label.control;
    const drawn = field.checkVisibility({ visibilityProperty: true });
    const standsIn = !drawn && ["checkbox", "radio", "file"].includes(field.type);
    if (standsIn) this.add(this.control(field, api.roleOf(field)));
    const isName = (drawn || standsIn) && !field.matches("[aria-label], [aria-labelledby], button");
    this.visitChildren(label, style, true, muted || isName);
  }

  visitGraphic(el, role, muted) {
    const value = role === "img" ? "" : (el.getAttribute("aria-valuenow") ?? el.getAttribute("value") ?? "");
    const name = api.nameOf(el, role);
    if (!muted && (name || role !== "img")) this.add(this.line(el, role, api.clip(name, 100), { state: value && `: ${value}` }));
    const map = el.useMap && el.getRootNode().querySelector(`map[name="${CSS.escape(el.useMap.slice(1))}"]`);
    for (const area of map ? map.querySelectorAll("area[href]") : []) this.add(this.control(area, "link"));
  }

  visitIcon(el) {
    const label = el.getAttribute("aria-label") ?? el.getAttribute("title");
    const rating = RATING_CLASS.exec(el.getAttribute("class") ?? "")?.[1];
    if (label && /\d/.test(label) && label.length < 60) this.addText(el, ` ${label} `);
    else if (rating) this.addText(el, ` (rating: ${rating.replace(/[_-]/, ".")}) `);
  }

  markHeading(el, start) {
    const level = Number(el.getAttribute("aria-level") ?? el.localName[1]) || 2;
    for (const line of this.lines.slice(start)) {
      if (line.role === "text") line.role = "heading";
      line.level = level;
    }
  }

  markClickable(el, start, pointer) {
    const inner = this.lines.slice(start);
    if (inner.some((line) => line.hasRef)) {
      const own = pointer && inner.find((line) => !line.hasRef);
      if (own) Object.assign(own, { node: el, role: "clickable", hasRef: true });
      return;
    }
    const name = inner.map((line) => line.name).join(" ");
    if (inner.length <= 1 || (pointer && name.length <= MAX_TEXT)) {
      const box = el.getBoundingClientRect();
      if (!name && !(box.width && box.height)) return;
      const label = name || api.nameOf(el);
      const role = el.draggable && !el.src ? "draggable" : "clickable";
      this.lines.length = start;
      this.lines.push(this.line(el, role, label, { hasRef: true, state: api.stateOf(el, "generic", label, false) }));
    } else if (inner.length <= 50) {
      // One listener serves all of the children.
      for (const line of inner.filter(({ name }) => name.length <= 80)) {
        Object.assign(line, { node: api.closest(line.node, () => true), role: "clickable", hasRef: true });
      }
    }
  }

  openGroup(el, role, scrolls) {
    const name = REGIONS.has(role) && role !== "alert" ? api.clip(api.nameOf(el, role), 80) : "";
    const state = scrolls ? ` [scrolls: ${Math.round((100 * el.scrollTop) / (el.scrollHeight - el.clientHeight))}%]` : "";
    const hasRef = scrolls || role === "listbox";
    this.group = this.line(el, role === "generic" ? "region" : role, name, { hasRef, state, isItem: ITEMS.has(role) });
  }

  // A group that would tell nothing is dissolved.
  closeGroup(start) {
    const { group } = this;
    this.group = group.group;
    const size = this.lines.length - start;
    const isIdle = group.isItem ? size < 2 || size > 25 : (group.role === "group" || group.role === "form") && !group.name && size < 3;
    const inner = this.lines[start]?.group;
    const onlyWraps = group.isItem && inner !== group && inner === this.lines.at(-1)?.group && !inner?.dissolved;
    group.dissolved = (isIdle || onlyWraps) && !group.hasRef;
  }

  markMenu(el, role, start) {
    const isLandmark = MENU_ROLES.has(role);
    if (!isLandmark && !MENU_WORDS.test(`${el.getAttribute("id")} ${el.getAttribute("class")}`)) return;
    if (role !== "complementary" && el.closest("main, [role=main], article, dialog, [role=dialog]")) return;
    const inner = this.lines.slice(start);
    if (inner.some((line) => line.role === "heading" && line.level === 1) && role !== "banner") return;
    const links = inner.filter((line) => line.role === "link").length;
    const prices = inner.filter((line) => api.showsPrice(line.name)).length;
    const isMenu = isLandmark ? role !== "complementary" || links >= 0.3 * inner.length : links >= 0.6 * inner.length && prices < 3;
    if (isMenu) for (const line of inner) line.menu = !(line.role === "heading" && line.level === 1);
  }
}

const isHandle = (el, style) => el.getAttribute("draggable") === "true" || /^(move|grab)$/.test(style.cursor);

function hasOtherText(el, name) {
  const text = api.textOf(el);
  return (text.length > 2 || /\d/.test(text)) && !api.plain(name).includes(api.plain(text));
}

/** A card's picture, its link and its title often say the same thing. The fullest link is enough. */
function markRepeats(lines) {
  lines.forEach((line, index) => {
    if (line.role !== "link" && line.role !== "img" && line.role !== "clickable") return;
    for (const other of lines.slice(Math.max(0, index - 3), index + 4)) {
      if (other === line || other.minor) continue;
      const repeats =
        line.role === "img"
          ? other.name.includes(line.name)
          : line.role === "clickable"
          ? other.role === "button" && other.name === line.name && line.node.parentElement?.contains(other.node) && line.node.parentElement.childElementCount <= 2
          : other.role === "link" && other.name.includes(line.name.replace(/\s*(…|\.\.\.)$/, "")) && isSameLink(line.node, other.node);
      if (repeats) line.minor = line.repeats = true;
    }
  });
}

function isSameLink(one, other) {
  const href = one.getAttribute("href");
  return href?.length > 1 && !href.startsWith("javascript:") && href === other.getAttribute("href");
}

api.walk = (root = document.body ?? document.documentElement, detailed = false) => {
  const walk = new Walk(detailed);
  if (root) walk.visit(root);
  walk.endBlock();
  markRepeats(walk.lines);
  return walk.lines;
};
