// Describes an element so that it can be found after the page has been restyled, reordered or reworded.
// Twins (elements of one role and name) are told apart by the record that each is in; by position only where those are alike.

const STABLE_ATTRIBUTES = ["name", "autocomplete", "data-testid", "placeholder", "id"];
const ADDRESSES = ["href", "form", "value"]; // where a site puts a record's key
const MARKS = ["slot", "under", "href", "form", "name", "value", "data-testid", "id"];
const SEPARATOR = " ‖ ";
const MANY = 50;

const nameOf = (el) => api.nameOf(el) || (api.isFieldRole(api.roleOf(el)) ? api.captionOf(el) : "");
const keyOf = (role, name) => (api.isFieldRole(role) || role === "option" ? api.plain(name) : api.withoutCounts(name));
const wordCount = (text) => text.split(" ").length;

/** The usable elements of each role, and their names; counted once for a call. */
class Census {
  #byRole = new Map();

  constructor(hadTwins = false) {
    this.hadTwins = hadTwins;
  }

  named(role, tag) {
    const key = role === "generic" ? tag : role;
    if (!this.#byRole.has(key)) {
      const elements =
        role === "generic"
          ? api.deepAll(CSS.escape(tag)).filter((el) => el.textContent.length < 500)
          : api.withRole(role);
      const groups = Map.groupBy(elements, (el) => keyOf(role, nameOf(el)));
      this.#byRole.set(key, { groups, twins: new Map() });
    }
    return this.#byRole.get(key);
  }

  twins(role, tag, name) {
    const { groups, twins } = this.named(role, tag);
    const key = keyOf(role, name);
    if (!twins.has(key)) twins.set(key, new Twins((groups.get(key) ?? []).filter(api.isUsable), this.hadTwins));
    return twins.get(key);
  }
}

class Twins {
  constructor(elements, hadTwins) {
    // Of nested wrappers with the same text, the innermost is the element.
    const parents = new Set(elements.map(api.parentOf));
    this.elements = elements.filter((el) => !parents.has(el));
    this.records = new api.Records(this.elements, hadTwins && this.elements.length === 1);
  }

  saying(parts, among = this.elements) {
    const mayHold = (el) => among.length < MANY || this.records.maySay(el, parts[0]);
    const found = among.filter((el) => mayHold(el) && parts.every((part) => this.records.of(el).says(part)));
    // A record under that heading is meant, and not another that mentions it.
    const isHeading = ({ text, holder }) => holder.closest(api.HEADINGS) && api.plain(text) === api.plain(parts[0]);
    const headed = found.length > 1 ? found.filter((el) => this.records.of(el).pieces.some(isHeading)) : [];
    return headed.length ? headed : found;
  }

  untitled(among) {
    return among.filter((el) => !this.records.of(el).ranked.length);
  }

  /** The first of `lines`, and as many more as it takes to tell `el` from the rest. */
  telling(el, lines) {
    const parts = lines.slice(0, 1);
    let alike = parts.length ? this.saying(parts) : this.elements;
    for (const line of lines.slice(1, 12)) {
      const fewer = alike.length > 1 ? this.saying([line], alike) : alike;
      if (fewer.length === alike.length || !fewer.includes(el)) continue;
      parts.push(line);
      alike = fewer;
    }
    return parts;
  }
}

function attributesOf(el) {
  const path = (url) => URL.parse(url, document.baseURI)?.href.replace(location.origin, "");
  const action = el.form?.getAttribute("action");
  const entries = [
    ["tag", el.localName],
    ["type", typeof el.type === "string" && el.type],
    ["href", /^(?!#?$|javascript:)/.test(el.getAttribute("href") ?? "") && path(el.getAttribute("href"))],
    ["form", action && path(action)],
    ["value", el.matches("button, [type=radio], [type=checkbox]") && el.getAttribute("value")],
    ...STABLE_ATTRIBUTES.map((name) => [name, el.getAttribute(name)]),
  ];
  return Object.fromEntries(entries.filter(([, value]) => value).map(([name, value]) => [name, value.slice(0, 300)]));
}

/** The names of the other controls of its role in its card: none of them can be this one, reworded. */
function neighboursOf(el, card, role) {
  const others = [...card.querySelectorAll(api.CONTROLS)].filter((other) => other !== el && api.roleOf(other) === role);
  const before = others.filter((other) => other.compareDocumentPosition(el) & Node.DOCUMENT_POSITION_FOLLOWING).length;
  return others.slice(Math.max(0, before - 5), before + 5).map((other) => api.clip(nameOf(other), 40));
}

/** Empty places for files look alike, but each has its own field. */
const slotOf = (card) => card.querySelector("input[type=file]")?.name;

function headingAbove(card) {
  const isBefore = (heading) => heading.compareDocumentPosition(card) & Node.DOCUMENT_POSITION_FOLLOWING;
  const heading = [...document.querySelectorAll(api.HEADINGS)].findLast(isBefore);
  return heading && api.clip(api.withoutCounts(api.textOf(heading)), 100);
}

/** What may tell `el` from a twin whose record says the same. An id with a number may be just a position. */
function markOf(twins, el, key) {
  if (key === "slot") return slotOf(twins.records.of(el).card);
  if (key === "under") return headingAbove(twins.records.of(el).card);
  const mark = attributesOf(el)[key];
  return key === "id" && /[\d:]/.test(mark) ? undefined : mark;
}

/** How a counter is drawn, which tells a post's likes from its shares. */
const lookOf = (el) =>
  [el, ...el.querySelectorAll("*")]
    .map((part) => part.classList[0] ?? part.getAttribute("href") ?? part.getAttribute("d")?.slice(0, 12) ?? "")
    .join(" ")
    .slice(0, 100)
    .trim();

/** A name that was only guessed may be an author's or a customer's, so the record must keep its fullest other name too. */
function secondName(record) {
  const [title, ...rest] = record.ranked;
  if (!title || title.rank === api.RANK.title || title.rank > api.RANK.person) return undefined;
  const names = rest.filter(({ rank, text }) => rank <= api.RANK.text && text !== title.text).map(({ text }) => text);
  const [fullest] = names.sort((one, other) => wordCount(other) - wordCount(one));
  return fullest && wordCount(fullest) >= wordCount(title.text) ? fullest : undefined;
}

/** The attributes that tie `el` to its record, beyond `near`. */
function tiesOf(twins, el, near) {
  const record = twins.records.of(el);
  const lasting = record.ranked.filter(({ rank, text }) => rank <= api.RANK.date && !near.includes(text));
  const ties = { title: near[0], with: secondName(record) };
  ties.details = lasting
    .slice(0, 4)
    .map(({ text }) => text)
    .join(SEPARATOR);

  let alike = near.length ? twins.saying(near) : twins.untitled(twins.elements);
  if (api.isBareCount(nameOf(el))) {
    if (alike.length > 1) ties.look = lookOf(el);
    alike = alike.filter((other) => lookOf(other) === lookOf(el));
    if (alike.length > 1 || !record.hasName) ties.numbered = "yes";
    alike = alike.filter((other) => nameOf(other) === nameOf(el));
  }
  if (alike.length > 1 && alike.includes(el) && !api.areInterchangeable(alike)) {
    const isOwn = (key, mark = markOf(twins, el, key)) =>
      mark && alike.every((other) => other === el || markOf(twins, other, key) !== mark);
    ties.by = MARKS.find((key) => isOwn(key));
    if (ties.by) ties[ties.by] = markOf(twins, el, ties.by);
    else ties.position = `${alike.indexOf(el) + 1} of ${alike.length}`;
  }
  return Object.fromEntries(Object.entries(ties).filter(([, value]) => value));
}

/** A dated row in its own order, headings and links first: what tells this month's document from the next one's. */
function datedRow(twins, el) {
  const pieces = twins.records.of(el).pieces.filter(({ rank }) => rank < api.RANK.passing);
  if (!pieces.some(({ rank }) => rank === api.RANK.date)) return "";
  const shown = pieces.filter(({ text, holder }) => text !== holder.getAttribute("datetime") && !api.showsPrice(text));
  const titles = shown.filter(({ holder }) => holder.matches(`${api.HEADINGS}, a[href]`));
  const lines = [...titles, ...shown].map(({ text }) => text);
  return twins.telling(el, lines).join(SEPARATOR);
}

/** Whether another record's control of this name would be the wrong one. A title's link is its own record. */
function isTied(twins, el, name) {
  const record = twins.records.of(el);
  // A tag that many rows link to is the same link in each of them.
  const isShared = twins.elements.some((other) => other !== el && api.areInterchangeable([el, other]));
  if (twins.elements.length > 1) return !isShared || api.isActionName(name);
  if (!record.isRow || api.roleOf(el) !== "link") return record.isRow;
  return api.isActionName(name) || (!record.isNamedByControl && !/\d/.test(name));
}

api.describeAll = (elements) => {
  const census = new Census();
  const isThorough = elements.length === 1;
  return elements.map((el) => {
    const role = api.roleOf(el);
    const name = nameOf(el);
    const twins = census.twins(role, el.localName, name);
    const record = twins.records.of(el);
    const lines = record.ranked.map(({ text }) => text);
    const near = isThorough ? twins.telling(el, lines) : lines.slice(0, 1);
    const attributes = attributesOf(el);
    if (isTied(twins, el, name)) attributes.twins = String(twins.elements.length);
    if (isThorough && attributes.twins) Object.assign(attributes, tiesOf(twins, el, near));
    const dated = isThorough ? datedRow(twins, el) : "";
    if (dated && dated !== near.join(SEPARATOR)) attributes.dated = dated;
    const neighbours = isThorough ? neighboursOf(el, record.card, role).join(SEPARATOR) : "";
    if (neighbours) attributes.beside = neighbours;
    const frame = window === top ? "" : window.name || location.origin + location.pathname;
    return { ref: api.refOf(el), fingerprint: { role, name, near: near.join(SEPARATOR), attributes, frame } };
  });
};

/** The recorded heading is still there, and `el` is the button of something else that is for sale. */
function sellsSomethingElse(el, card, near) {
  if (!near || api.roleOf(el) !== "button" || !api.showsPrice(api.textOf(card))) return false;
  return api
    .deepAll(api.HEADINGS)
    .some((heading) => api.plain(api.textOf(heading)) === api.plain(near) && !card.contains(heading));
}

const detailsOf = (attributes) => attributes.details?.split(SEPARATOR) ?? [];

/** Whether a record that says `near` is the recorded one, and not one that mentions it or took over its name. */
function isSameRecord(record, el, { near, attributes }) {
  if (!attributes.title || near.split(SEPARATOR)[0] !== attributes.title) return true; // `near` was set by hand
  if (
    detailsOf(attributes).every((detail) => record.says(detail)) &&
    (!attributes.with || record.says(attributes.with))
  )
    return true;
  if (api.plain(record.ranked[0]?.text ?? "") !== api.plain(attributes.title)) return false;
  const now = attributesOf(el);
  const keys = ADDRESSES.filter((key) => /\d/.test(attributes[key] ?? ""));
  if (keys.length) return keys.every((key) => now[key] === attributes[key]);
  return !attributes.with || record.says(attributes.with);
}

/** Of elements named by a bare number: the one counter of the record, or else those with that very number. */
function counted(found, { name, near, attributes }) {
  const alike = attributes.look ? found.filter((el) => lookOf(el) === attributes.look) : found;
  const isCounter = near && attributes.twins && !attributes.numbered && alike.length === 1;
  if (isCounter && attributesOf(alike[0]).href === (attributes.href ?? attributesOf(alike[0]).href)) return alike;
  return alike.filter((el) => api.plain(nameOf(el)) === api.plain(name));
}

/** Among records that were alike. A position says nothing once their number has changed. */
function amongAlike(twins, found, { attributes }) {
  if (attributes.by) return found.filter((el) => markOf(twins, el, attributes.by) === attributes[attributes.by]);
  const [place, count] = attributes.position.split(" of ").map(Number);
  if (found.length === count) return found.slice(place - 1, place);
  return found.length > 1 ? found : [];
}

/** Among twins of which the recorded one had no text, and no position was kept. */
function amongUntitled(twins, found, { role, attributes }) {
  const keys = ["href", "name", "value", "form"].filter((key) => attributes[key]);
  const same = found.filter((el) => keys.every((key) => attributesOf(el)[key] === attributes[key]));
  if (!keys.length && same.length === 1 && attributes.twins !== "1" && role !== "link" && !attributes.numbered)
    return [];
  const untitled = twins.untitled(same);
  return untitled.length === 1 ? untitled : same;
}

/** Those of `twins` that can be the recorded element. */
function placed(twins, fingerprint) {
  const { role, name, near, attributes } = fingerprint;
  const recordOf = (el) => twins.records.of(el);
  let found = near ? twins.saying(near.split(SEPARATOR)) : twins.elements;
  found = found.filter((el) => isSameRecord(recordOf(el), el, fingerprint));
  if (!found.length && !attributes.twins)
    found = twins.elements.filter((el) => !sellsSomethingElse(el, recordOf(el).card, near));
  if (api.isBareCount(name) && !api.isFieldRole(role)) found = counted(found, fingerprint);
  if (attributes.by || attributes.position) return amongAlike(twins, near ? found : twins.untitled(found), fingerprint);
  if (!near && attributes.twins) found = amongUntitled(twins, found, fingerprint);

  const tests = [
    ...detailsOf(attributes).map((detail) => (el) => recordOf(el).says(detail)),
    ...MARKS.filter((key) => attributes[key]).map((key) => (el) => markOf(twins, el, key) === attributes[key]),
  ];
  for (const test of tests) {
    const passing = found.length > 1 ? found.filter(test) : [];
    if (passing.length) found = passing;
  }
  return found.length > 1 && api.areInterchangeable(found) ? found.slice(0, 1) : found;
}

/** The one button of a form that has something to type or choose: whatever it is called, it sends that. */
function sendsFields(el) {
  const members = [...(el.form?.elements ?? [])];
  const isOnlySubmit = el.type === "submit" && members.filter((member) => member.type === "submit").length === 1;
  return isOnlySubmit && members.some((member) => api.isFieldRole(api.roleOf(member)) && api.isUsable(member));
}

/** How sure we are that `el`, under another name, is the recorded element. 1 is enough. */
function likeness(twins, el, { role, name: oldName, near, attributes }) {
  const name = nameOf(el);
  const now = attributesOf(el);
  const same = (key) => attributes[key] !== undefined && now[key] === attributes[key];
  const differs = (key) => attributes[key] !== undefined && now[key] !== undefined && !same(key);
  const isTypedIn = api.isFieldRole(role) && !["checkbox", "radio", "switch"].includes(role);
  if (differs("value") || differs("type") || (!isTypedIn && api.isFlipped(oldName, name))) return 0;
  if (role === "link" && attributes.href) return same("href") ? 1 : 0; // a like name elsewhere is another product

  const wording = api.compareWording(oldName, name);
  const marks = ["name", "autocomplete", "data-testid"].filter(
    (key) => same(key) && !/^(?:on|off)$/.test(now[key]), // which any field may say
  ).length;
  const hints = ["id", "placeholder"].filter(same).length;
  const isSubmit = same("form") && sendsFields(el);
  const hasOwnKey = api.isFieldRole(role) && same("name") && (same("value") || !/\[|\d/.test(now.name));
  // A button that has other words under the same name or id is as likely a toggle in its other state.
  if (wording === "other" && oldName && !isTypedIn && !isSubmit && !hasOwnKey) return 0;
  // Where the name is a row's, more words make it another row's.
  const isListed = el.closest("li, tr, [role=row], [role=listitem], [role=listbox], [role=tablist]");
  const mayNameRow = !isTypedIn && !(near && attributes.twins) && (isListed || twins.records.of(el).isRow);
  if (mayNameRow && !isSubmit) return 0;

  const isMarked = isTypedIn ? marks > 0 : same("form") || (role === "button" && same("name"));
  const isLabel = isMarked || (same("id") && !/\d/.test(now.id)) || (near && twins.elements.length > 1);
  if (wording === "longer" && !isLabel) return 0;
  let score = marks + hints / 2;
  if (wording !== "other") score += differs("name") ? 1 : 2;
  if (isSubmit) score += 1;
  if (differs("form")) score -= 1;
  return score;
}

function reworded(census, fingerprint) {
  const { role, name: oldName, near, attributes } = fingerprint;
  if (api.isBareCount(oldName)) return [];
  const neighbours = new Set(attributes.beside?.split(SEPARATOR).map((name) => keyOf(role, name)));
  const scored = [];
  for (const [name, elements] of census.named(role, attributes.tag).groups) {
    if (neighbours.has(api.clip(name, 40))) continue;
    const twins = census.twins(role, attributes.tag, nameOf(elements[0]));
    if (!twins.elements.some((el) => likeness(twins, el, fingerprint) >= 1)) continue;
    const inCard = new Set(near ? twins.saying(near.split(SEPARATOR)) : []);
    for (const el of placed(twins, fingerprint)) {
      const score = likeness(twins, el, fingerprint);
      // Away from its old heading, like words are not enough.
      if (score >= 1 && (!near || inCard.has(el) || role === "link" || score > 2 || api.isFieldRole(role)))
        scored.push({ el, score });
    }
  }
  const best = Math.max(...scored.map(({ score }) => score));
  const found = scored.filter(({ score }) => score > best - 0.5).map(({ el }) => el);
  return found.length > 1 && api.areInterchangeable(found) ? found.slice(0, 1) : found;
}

api.byFingerprint = (fingerprint) => {
  const { role, name, attributes } = fingerprint;
  const census = new Census(Number(attributes.twins) > 1);
  const kin = {
    button: ["link"],
    link: ["button"],
    textbox: ["searchbox", "combobox"],
    searchbox: ["textbox", "combobox"],
  };
  for (const candidate of [role, ...(kin[role] ?? [])]) {
    const found = placed(census.twins(candidate, attributes.tag ?? "*", name), fingerprint);
    if (found.length) return found;
  }
  // A saved name may hold the word that draws the control's icon.
  const drawn = api.isControlRole(role) && api.withRole(role).find((el) => api.textOf(el) === name && nameOf(el) !== name);
  const withoutIcon = drawn && name.includes(nameOf(drawn)) && { ...fingerprint, name: nameOf(drawn) };
  const found = withoutIcon ? placed(census.twins(role, attributes.tag, withoutIcon.name), withoutIcon) : [];
  return found.length ? found : reworded(census, fingerprint);
};
