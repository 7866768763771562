// Describes an element so that it can be found after the page has been restyled, reordered or reworded.
// Twins (elements of one role and name) are told apart only by the text of the card that each is in, never by position.

const STABLE_ATTRIBUTES = ["name", "autocomplete", "data-testid", "placeholder", "id"];
const CARDS = "li, tr, article, [role=row], [role=listitem]";
const REVERSALS = /\b(remove|delete|cancel|sold out|unavailable|notify|undo|unsubscribe|not?|out)\b/;
const SEPARATOR = " ‖ ";

const nameOf = (el) => api.nameOf(el) || (api.isFieldRole(api.roleOf(el)) ? api.captionOf(el) : "");
const wordsOf = (text) => new Set(api.plain(text).match(/[\p{L}\p{N}]+/gu));

/** The usable elements of each role, and their names; counted once for a call. */
class Census {
  #byRole = new Map();

  named(role, tag) {
    const key = role === "generic" ? tag : role;
    if (!this.#byRole.has(key)) {
      const elements =
        role === "generic"
          ? api.deepAll(CSS.escape(tag)).filter((el) => el.textContent.length < 500)
          : api.withRole(role);
      const groups = Map.groupBy(elements, (el) => api.plain(nameOf(el)));
      this.#byRole.set(key, { groups, twins: new Map() });
    }
    return this.#byRole.get(key);
  }

  twins(role, tag, name) {
    const { groups, twins } = this.named(role, tag);
    const key = api.plain(name);
    if (!twins.has(key)) twins.set(key, new Twins((groups.get(key) ?? []).filter(api.isUsable)));
    return twins.get(key);
  }
}

class Twins {
  #counts = new Map(); // how many of them each ancestor holds
  #lines = new Map();

  constructor(elements) {
    // Of nested wrappers with the same text, the innermost is the element.
    const parents = new Set(elements.map(api.parentOf));
    this.elements = elements.filter((el) => !parents.has(el));
    for (const el of this.elements) {
      for (let node = el; node; node = api.parentOf(node)) this.#counts.set(node, (this.#counts.get(node) ?? 0) + 1);
    }
  }

  /** The nearest thing around `el` that has a title, short of one that holds a twin too. */
  cardOf(el) {
    let card = el;
    for (let outer; (outer = api.parentOf(card)) && (this.#counts.get(outer) ?? 0) <= 1;) {
      card = outer;
      const hasTitle = card.matches(CARDS) ? api.textOf(card) !== api.textOf(el) : headingIn(card, el);
      if (hasTitle || card === document.body) break;
    }
    return card;
  }

  /** What its card says, the likeliest title first. */
  linesOf(el) {
    if (!this.#lines.has(el)) {
      const card = this.cardOf(el);
      const own = api.textOf(el);
      const isPage = card === document.body;
      const others = [...card.querySelectorAll(isPage ? HEADINGS : `${HEADINGS}, a[href]`)].slice(0, 8);
      const titles = [headingIn(card, el) ?? headingBefore(card), ...others];
      const texts = isPage
        ? []
        : api
            .walk(card)
            .filter((line) => !line.hasRef)
            .map((line) => line.name);
      const lines = [...titles.filter(Boolean).map(api.textOf), ...texts.flatMap((text) => text.split(" | "))];
      const words = lines.map((line) => api.clip(api.squash(line.replace(/\S*\p{Sc}\s?[\d.,]*\S*/gu, "")), 100));
      this.#lines.set(
        el,
        [...new Set(words)].filter((line) => line && line !== own),
      );
    }
    return this.#lines.get(el);
  }

  saying(parts) {
    const wanted = parts.map(api.plain);
    const mayHold = (el) =>
      this.elements.length < 50 ||
      api.plain(this.cardOf(el).textContent).includes(wanted[0].split(" ").at(-1).replace("…", ""));
    return this.elements.filter(
      (el) => mayHold(el) && wanted.every((part) => this.linesOf(el).some((line) => api.plain(line) === part)),
    );
  }

  /** Its card's title, and as many more lines as it takes to tell it from the rest. */
  nearOf(el, thorough) {
    const [title, ...rest] = this.linesOf(el);
    if (!title || !thorough) return title ?? "";
    const parts = [title];
    let alike = this.saying(parts).length;
    for (const line of rest.slice(0, 8)) {
      const fewer = alike > 1 ? this.saying([...parts, line]).length : alike;
      if (fewer < alike) parts.push(line);
      alike = fewer;
    }
    return parts.join(SEPARATOR);
  }
}

const HEADINGS = "h1, h2, h3, h4, h5, h6, legend, [role=heading]";
const headingIn = (card, el) =>
  [...card.querySelectorAll(HEADINGS)].find((heading) => !heading.contains(el) && heading.checkVisibility());
const headingBefore = (card) => (card.previousElementSibling?.matches(HEADINGS) ? card.previousElementSibling : null);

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

api.describeAll = (elements) => {
  const census = new Census();
  return elements.map((el) => {
    const role = api.roleOf(el);
    const name = nameOf(el);
    const twins = census.twins(role, el.localName, name);
    const card = twins.cardOf(el);
    const attributes = attributesOf(el);
    if (twins.elements.length > 1 || (card.matches(CARDS) && role !== "link"))
      attributes.twins = String(twins.elements.length);
    if (twins.elements.length > 1 && slotOf(card)) attributes.slot = slotOf(card);
    const neighbours = elements.length === 1 ? neighboursOf(el, card, role).join(SEPARATOR) : "";
    if (neighbours) attributes.beside = neighbours;
    const frame = window === top ? "" : window.name || location.origin + location.pathname;
    return {
      ref: api.refOf(el),
      fingerprint: { role, name, near: twins.nearOf(el, elements.length === 1), attributes, frame },
    };
  });
};

/** The recorded heading is still there, and `el` is the button of something else that is for sale. */
function sellsSomethingElse(el, card, near) {
  if (!near || api.roleOf(el) !== "button" || !api.showsPrice(api.textOf(card))) return false;
  return api
    .deepAll(HEADINGS)
    .some((heading) => api.plain(api.textOf(heading)) === api.plain(near) && !card.contains(heading));
}

/** Those of `twins` that can be the recorded element. */
function placed(twins, { near, attributes }) {
  const inCard = near ? twins.saying(near.split(SEPARATOR)) : [];
  let found =
    inCard.length || (near && attributes.twins)
      ? inCard
      : twins.elements.filter((el) => !sellsSomethingElse(el, twins.cardOf(el), near));
  if (!near && attributes.twins) {
    // Only an attribute ever told these apart, and an id may be just a position.
    const keys = ["href", "name", "value", "form"].filter((key) => attributes[key]);
    found = found.filter((el) => keys.every((key) => attributesOf(el)[key] === attributes[key]));
    if (!keys.length && found.length === 1) return [];
    const untitled = found.filter((el) => !twins.linesOf(el).length); // as the recorded one was
    if (untitled.length === 1) return untitled;
  }
  if (found.length > 1 && attributes.slot) found = found.filter((el) => slotOf(twins.cardOf(el)) === attributes.slot);
  for (const key of ["href", "form", "name", "value"]) {
    const same =
      found.length > 1 && attributes[key] ? found.filter((el) => attributesOf(el)[key] === attributes[key]) : [];
    if (same.length) found = same;
  }
  return found.length > 1 && api.areInterchangeable(found) ? found.slice(0, 1) : found;
}

/** How sure we are that `el`, under another name, is the recorded element. 1 is enough. */
function likeness(el, name, { role, name: oldName, attributes }) {
  const [before, after] = [wordsOf(oldName), wordsOf(name)];
  const numbers = (words) => [...words].filter((word) => /\d/.test(word)).join();
  if (REVERSALS.test(api.plain(name)) && !REVERSALS.test(api.plain(oldName))) return 0;
  const now = attributesOf(el);
  const same = (key) => attributes[key] !== undefined && now[key] === attributes[key];
  const differs = (key) => attributes[key] !== undefined && now[key] !== undefined && !same(key);
  if (differs("value") || differs("type")) return 0;
  if (role === "link" && attributes.href) return same("href") ? 1 : 0; // a like name elsewhere is another product
  const shared = [...before].filter((word) => after.has(word)).length;
  const wording =
    numbers(before) === numbers(after) || same("form") ? shared / Math.min(before.size, after.size) || 0 : 0;
  const isOnlySubmit =
    now.type === "submit" &&
    same("form") &&
    [...el.form.elements].filter((field) => field.type === "submit").length === 1;
  const marks = [same("name"), same("autocomplete"), same("data-testid"), isOnlySubmit].filter(Boolean).length;
  return (
    2 * wording * (differs("name") ? 0.5 : 1) +
    marks +
    0.5 * (same("id") + same("placeholder")) -
    (differs("form") ? 1 : 0)
  );
}

function reworded(census, fingerprint) {
  const { role, near, attributes } = fingerprint;
  const neighbours = new Set(attributes.beside?.split(SEPARATOR).map(api.plain));
  const scored = [];
  for (const [name, elements] of census.named(role, attributes.tag).groups) {
    if (neighbours.has(api.clip(name, 40)) || !elements.some((el) => likeness(el, name, fingerprint) >= 1)) continue;
    const twins = census.twins(role, attributes.tag, name);
    const inCard = new Set(near ? twins.saying(near.split(SEPARATOR)) : []);
    for (const el of placed(twins, fingerprint)) {
      const score = likeness(el, name, fingerprint);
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
  const census = new Census();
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
  return reworded(census, fingerprint);
};
