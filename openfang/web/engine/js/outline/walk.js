// One pass over the page, giving its lines in reading order.

const REGIONS = new Set([
  "alert",
  "alertdialog",
  "banner",
  "complementary",
  "contentinfo",
  "dialog",
  "form",
  "group",
  "listbox",
  "main",
  "menu",
  "navigation",
  "radiogroup",
  "search",
  "tablist",
]);
const ITEMS = new Set(["article", "listitem", "row"]);
const RATING_CLASS = /(?:rating|stars?)[\s_-]+(?:\w+[\s_-]+)?(one|two|three|four|five|\d(?:[._-]?\d)?)(?:$|\s)/i;
const DRAGS = new Set(["move", "grab"]);
const PROSE_LENGTH = 50;
const MAX_TEXT = 320;

class Line {
  state = "";
  hasRef = false;
  part = 0; // of a long text
  level = undefined; // of a heading
  minor = false; // its words are on another line too
  repeats = false; // and so is its effect
  menu = false;
  row = null;
  onHover = false;
  isCaptioned = false;
  // Set by arrange.js and rank.js.
  floats = false;
  covered = false;
  priced = false;
  inRun = false;
  rank = undefined;

  constructor(node, role, name, { group, layer }) {
    this.node = node;
    this.role = role;
    this.name = name;
    this.group = group; // the line of the region around it
    this.layer = layer; // the element that floats it above the page
  }
}

class Walk {
  lines = [];
  run = []; // the text and links of the block being read
  group = null;
  layer = null;
  card = null; // the element around here that can be dragged
  diff = "none"; // or "possible", or "marked" inside a line that was added or removed

  constructor(detailed) {
    this.detailed = detailed;
  }

  line(node, role, name, more) {
    return Object.assign(new Line(node, role, name, this), more);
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
      const links = run.filter((line) => line.role !== "text");
      const opensRow = this.group?.role === "row" && links[0]; // a row's first link leads to its record
      for (const link of links) this.lines.push({ ...link, minor: link !== opensRow });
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
      const end =
        rest.length <= MAX_TEXT ? MAX_TEXT : (/^.{80,}(?:[.!?] |。)|^.{80,} /.exec(head)?.[0].length ?? MAX_TEXT);
      this.lines.push(Object.assign(part ? { ...line } : line, { name: rest.slice(0, end).trim(), part }));
      rest = rest.slice(end);
    }
  }

  visit(el, inPointer = false, muted = false) {
    if (api.isUnread(el)) return;
    const style = getComputedStyle(el);
    const layout = api.layoutOf(style);
    const { display } = layout;
    if (display === "none") {
      if (this.visitOnHover(el) || muted || !api.isHiddenByHover(el)) return;
      this.endBlock();
      this.addText(el, el.textContent);
      return this.endBlock();
    }
    const role = api.roleOf(el);
    if (api.isConcealed(el, style, layout)) return this.visitConcealed(el, role);

    const inline = (display.startsWith("inline") || display === "contents") && el.localName !== "br";
    const isCell = display === "table-cell";
    if (isCell) this.run.length && this.addText(el, " | ");
    else if (!inline) this.endBlock();
    else if (display !== "inline") this.addText(el, " ");

    const [outerLayer, outerDiff, start] = [this.layer, this.diff, this.lines.length];
    if (!muted) this.markDiff(el, style);
    if (layout.position === "fixed" || role === "dialog" || role === "alertdialog") this.layer = el;
    const look = { style, display, overflow: layout.overflow, legible: null, shown: style.visibility === "visible" };
    if (look.shown) this.visitShown(el, look, role, inPointer, muted);
    else if (!this.visitOnHover(el)) this.visitChildren(el, look, inPointer, muted);
    if (!inline && !isCell) {
      this.endBlock();
      api.markRow(el, this.lines, start);
    }
    [this.layer, this.diff] = [outerLayer, outerDiff];
  }

  markDiff(el, style) {
    if (this.diff === "none" && el.localName !== "ins") {
      if (api.mayShowDiff(el)) this.diff = "possible";
    } else if (this.diff !== "marked") {
      const mark = el.localName === "ins" ? el.textContent.trim() && "added" : api.diffMarkOf(el, style);
      if (mark) this.addText(el, ` [${mark}] `);
      if (mark) this.diff = "marked";
    }
  }

  visitOnHover(hidden) {
    const controls = api.controlsOnHover(hidden);
    for (const el of controls) {
      const [role, name] = [api.roleOf(el), api.nameOnHover(el)];
      const state = `${api.stateOf(el, role, name, false)} [on hover]`;
      this.add(this.line(el, role === "generic" ? "clickable" : role, name, { hasRef: true, onHover: true, state }));
    }
    return controls.length > 0;
  }

  visitShown(el, look, role, inPointer, muted) {
    const isCustomList = role === "listbox" && el.localName !== "select";
    if (api.isControlRole(role) && !isCustomList) return this.visitControl(el, look, role);
    if (role === "iframe" || role === "canvas") {
      if (el.offsetWidth > 10 && el.offsetHeight > 10)
        this.add(this.line(el, role, api.nameOf(el, role), { hasRef: true }));
      return;
    }
    if (api.isOpaque(el)) return;
    if (el.localName === "label" && el.control) return this.visitLabel(el, look, muted);
    if (el.localName === "legend" && this.group?.name === api.textOf(el)) muted = true;

    const { cursor } = look.style;
    const isPage = el === document.body || el === document.documentElement;
    const isCard = el.getAttribute("draggable") === "true" || (DRAGS.has(cursor) && api.isRepeated(el));
    const pointer = cursor === "pointer";
    const takesItsOwn = takesPointer(el, this.card ? "" : cursor) || (pointer && (!inPointer || el.localName === "a"));
    const clickable = !muted && !isPage && (takesItsOwn || (isCard && !this.card));
    const outerCard = this.card;
    if (isCard && clickable) this.card = el;
    const scrolls =
      !isPage && (look.overflow === "auto" || look.overflow === "scroll") && el.scrollHeight > el.clientHeight + 20;
    const isRegion = REGIONS.has(role) || ITEMS.has(role) || scrolls;
    const isStructure = clickable || isRegion || role === "heading";
    if (isStructure) this.endBlock();
    const start = this.lines.length;
    if (isRegion) this.openGroup(el, role, scrolls);

    const [runLength, runEnd] = [this.run.length, this.run.at(-1)?.name];
    if (role === "img" || role === "progressbar" || role === "meter") this.visitGraphic(el, role, muted);
    else this.visitChildren(el, look, pointer && !isPage, muted);
    const isEmpty = this.lines.length === start && this.run.length === runLength && this.run.at(-1)?.name === runEnd;
    if (isEmpty && !muted && !clickable) this.visitIcon(el);

    if (isStructure) this.endBlock();
    if (role === "heading") this.markHeading(el, start);
    if (clickable && !(this.card === el && this.markCard(el, start))) this.markClickable(el, start, pointer);
    this.card = outerCard;
    if (isRegion) this.closeGroup(start);
    api.markMenu(el, role, this.lines, start);
  }

  visitChildren(el, look, inPointer, muted) {
    const text = api.leafText(el);
    if (text !== null) return muted || this.visitText(el, text, el, look);
    api.forEachChild(el, (node) => {
      if (node.nodeType === Node.ELEMENT_NODE) this.visit(node, inPointer, muted);
      else if (node.nodeType === Node.TEXT_NODE && !muted) this.visitText(node, node.data, el, look);
    });
  }

  visitText(node, text, el, look) {
    if (!text.trim()) return text && this.addText(node, " ");
    if (!(look.legible ??= look.shown && api.isLegible(el, look.style, look.display))) return;
    if (api.isIconWord(text, el)) return this.addText(node, ` [icon=${text.trim()}] `);
    const hasNumber = /\d/.test(text);
    if (!hasNumber && api.isStruck(el)) return this.addText(node, ` ~~${text.trim()}~~ `);
    if (hasNumber && (look.style.textDecorationLine === "line-through" || api.isStruck(el.parentElement))) {
      this.addText(node, ` ~~${text.trim()}~~ `);
    } else this.addText(node, hasNumber && el.localName === "sup" ? `^${text}` : text);
  }

  // A styled checkbox or select hides the real one, and a drawn price or rating hides its readable twin.
  visitConcealed(el, role) {
    const hasFace = el.matches(api.RESTYLED) || (role === "combobox" && api.hasVisibleFace(el));
    if (hasFace) return this.add(this.control(el, role));
    if (this.visitOnHover(el) || el.childElementCount) return;
    const text = api.squash(el.textContent);
    if (text.length <= 20 && (api.showsPrice(text) || /^\d([.,]\d)? \D+ 5\b/.test(text))) this.addText(el, ` ${text} `);
  }

  control(el, role) {
    const name = api.nameOf(el, role);
    return this.line(el, role, name, { hasRef: true, state: api.stateOf(el, role, name, this.detailed) });
  }

  visitControl(el, look, role) {
    const line = this.control(el, role);
    if (role === "link" && look.display === "inline") this.run.push(line);
    else this.add(line);
    if (api.isOpaque(el) || role === "textbox") return;
    const isLabelled = el.hasAttribute("aria-label") || el.hasAttribute("aria-labelledby");
    const isClipped = api.isClippedName(line.name);
    const saysMore = isClipped || (isLabelled && !api.isFieldRole(role) && hasOtherText(el, line.name));
    if (saysMore || (el.firstElementChild && el.querySelector(`${api.CONTROLS}, img[usemap]`))) {
      this.endBlock();
      if (isClipped) line.name = api.clip(line.name, 60);
      this.visitChildren(el, look, true, !saysMore);
      this.endBlock();
    }
  }

  // A label's words are its field's name. If the field is not drawn, the label stands in for it.
  visitLabel(label, look, muted) {
    const field = label.control;
    const drawn = field.checkVisibility({ visibilityProperty: true });
    const standsIn = !drawn && ["checkbox", "radio", "file"].includes(field.type);
    if (standsIn) this.add(this.control(field, api.roleOf(field)));
    const isName = (drawn || standsIn) && !field.matches("[aria-label], [aria-labelledby], button");
    this.visitChildren(label, look, true, muted || isName);
  }

  visitGraphic(el, role, muted) {
    const value = role === "img" ? "" : (el.getAttribute("aria-valuenow") ?? el.getAttribute("value") ?? "");
    const name = api.nameOf(el, role);
    if (!muted && (name || role !== "img"))
      this.add(this.line(el, role, api.clip(name, 100), { state: value && `: ${value}` }));
    const map = el.useMap && el.getRootNode().querySelector(`map[name="${CSS.escape(el.useMap.slice(1))}"]`);
    for (const area of map ? map.querySelectorAll("area[href]") : []) this.add(this.control(area, "link"));
  }

  visitIcon(el) {
    const label = el.getAttribute("aria-label") ?? el.getAttribute("title");
    const rating = RATING_CLASS.exec(el.getAttribute("class") ?? "")?.[1];
    if (label && /\d/.test(label) && label.length < 60) this.addText(el, ` ${label} `);
    else if (rating) this.addText(el, ` (rating: ${rating.replace(/[_-]/, ".")}) `);
    else {
      const swatch = api.swatchOf(el);
      if (swatch) this.addText(el, ` [${swatch}] `);
    }
  }

  markHeading(el, start) {
    const level = Number(el.getAttribute("aria-level") ?? el.localName[1]) || 2;
    for (const line of this.lines.slice(start)) {
      if (line.role === "text") line.role = "heading";
      line.level = level;
    }
  }

  // A card is dragged whole, so all that it says is one line, before any controls of its own.
  markCard(el, start) {
    const inner = this.lines.slice(start);
    const name = inner.map((line) => line.name).join(" | ");
    if (inner.length < 2 || name.length > MAX_TEXT) return false;
    const words = inner.filter((line) => !line.hasRef || line.role === "link" || line.role === "clickable");
    this.lines.length = start;
    const card = this.line(el, "draggable", words.map((line) => line.name).join(" | "), { hasRef: true });
    this.lines.push(card, ...inner.filter((line) => line.hasRef));
    return true;
  }

  markClickable(el, start, pointer) {
    const isOn = this.lines.length === start ? api.drawnSwitchIsOn(el) : null;
    if (isOn !== null) {
      const name = api.nameOf(el);
      const state = api.stateOf(el, "switch", name, false) + (isOn ? " [checked]" : "");
      return this.lines.push(this.line(el, "switch", name, { hasRef: true, state }));
    }
    const inner = this.lines.slice(start);
    if (inner.some((line) => line.hasRef)) {
      const own = pointer && inner.find((line) => !line.hasRef);
      if (own) Object.assign(own, { node: el, role: "clickable", hasRef: true });
      if (own && /^\[\w+=[#\w]+\]$/.test(own.name) && inner.length === 3) own.minor = own.repeats = true; // a box's swatch
      return;
    }
    const name = withoutPictures(inner.map((line) => line.name).join(" "));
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
        const whole = api.closest(line.node, (node) => node === el || api.textOf(node).includes(line.name));
        Object.assign(line, { node: whole === el ? api.elementOf(line.node) : whole, role: "clickable", hasRef: true });
      }
    }
  }

  openGroup(el, role, scrolls) {
    const name = REGIONS.has(role) && role !== "alert" ? api.clip(api.nameOf(el, role), 80) : "";
    const state = scrolls
      ? ` [scrolls: ${Math.round((100 * el.scrollTop) / (el.scrollHeight - el.clientHeight))}%]`
      : "";
    const hasRef = scrolls || role === "listbox";
    this.group = this.line(el, role === "generic" ? "region" : role, name, { hasRef, state, isItem: ITEMS.has(role) });
  }

  // A group that would tell nothing is dissolved.
  closeGroup(start) {
    const { group } = this;
    this.group = group.group;
    const size = this.lines.length - start;
    const isIdle = group.isItem
      ? size < 2 || size > 25
      : (group.role === "group" || group.role === "form") && !group.name && size < 3;
    const inner = size && group.isItem && groupWithin(group, this.lines[start]);
    const onlyWraps = Boolean(inner) && inner === groupWithin(group, this.lines.at(-1));
    group.dissolved = (isIdle || onlyWraps) && !group.hasRef;
  }
}

const takesPointer = (el, cursor) =>
  api.hasClickListener(el) ||
  DRAGS.has(cursor) ||
  el.getAttribute("draggable") === "true" ||
  el.hasAttribute("aria-haspopup");

/** Beside words, a swatch or an icon is decoration. */
const withoutPictures = (name) => api.squash(name.replace(/\[(?:colour|icon)=[#\w]+\]/g, "")) || name;

/** The group just inside `outer` that holds `line`, if there is one. */
function groupWithin(outer, line) {
  let found = null;
  for (let { group } = line; group && group !== outer; { group } = group) if (!group.dissolved) found = group;
  return found;
}

function hasOtherText(el, name) {
  const text = api.textOf(el);
  return (text.length > 2 || /\d/.test(text)) && !api.plain(name).includes(api.plain(text));
}

api.walk = (root = document.body ?? document.documentElement, detailed = false) => {
  const walk = new Walk(detailed);
  if (root) walk.visit(root);
  walk.endBlock();
  api.markRepeats(walk.lines);
  api.markRepeatedHovers(walk.lines);
  api.lendCaptions(walk.lines);
  return walk.lines;
};
