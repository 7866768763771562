// The elements that a selector, a text, a label or a role means.

const MAX_DESCRIBED = 500;

api.select = (css) => {
  try {
    return api.deepAll(css);
  } catch {
    return api.fail("failed", `${JSON.stringify(css)} is not a valid CSS selector.`);
  }
};

/** Drawn, or standing behind a label or a styled box that is. A code editor takes keys through an unseen field. */
api.isUsable = (el) => {
  if (api.isVisible(el) || el === api.activeElement()) return true;
  if (el.type === "file" && el.checkVisibility()) return true;
  if (api.hasVisibleFace(el) || api.hoverHostOf(el)) return true;
  if (!el.matches(api.RESTYLED)) return false;
  return [...el.labels].some(api.isVisible) || (el.checkVisibility() && api.isVisible(api.parentOf(el)));
};

api.withRole = (role) => {
  const candidates = api.deepAll(api.isControlRole(role) ? `${api.CONTROLS}, option` : "*");
  return candidates.filter((el) => api.roleOf(el) === role);
};

/** The closest matches that are usable: the same text, else the same but for case and punctuation, else a part. */
function bestNamed(elements, namesOf, wanted, exact) {
  const bare = (text) => api.plain(text).replace(/^[\s*]+|[\s*:.…!]+$/g, "");
  const [squashed, plain] = [api.squash(wanted), bare(wanted)];
  const tests = [(name) => name === squashed];
  if (!exact && plain) {
    const words = (text) => ` ${text.replace(/[^\p{L}\p{N}]+/gu, " ")} `;
    tests.push(
      (name) => bare(name) === plain,
      (name) => /[\p{L}\p{N}]/u.test(plain) && words(bare(name)).trim() === plain,
      (name) => words(bare(name)).includes(words(plain)),
      (name) => bare(name).includes(plain),
    );
  }
  const named = elements.map((el) => [el, namesOf(el).filter(Boolean)]);
  for (const test of tests) {
    const found = named.filter(([el, names]) => names.some(test) && api.isUsable(el));
    if (found.length) return found.map(([el]) => el);
  }
  return [];
}

const isField = (el) => api.isFieldRole(api.roleOf(el)) || el.type === "file";

function byLabel(label, exact) {
  const fields = api.deepAll(api.CONTROLS).filter(isField);
  const namesOf = (el) => [
    api.nameOf(el) || api.captionOf(el),
    el.placeholder && api.nameOf(el) === api.squash(el.placeholder) && api.captionOf(el),
    el.getAttribute("placeholder"),
    ...[...(el.labels ?? [])].map(api.textOf),
  ];
  const found = bestNamed(fields, namesOf, label, exact);
  return found.length
    ? found
    : bestNamed(api.deepAll("[aria-label], [aria-labelledby]"), (el) => [api.nameOf(el)], label, exact);
}

/** The innermost element around `text`, within the block whose line holds it. */
function holderOf(line, text) {
  const holds = (el) => api.plain(el.textContent).includes(api.plain(text));
  const start = api.elementOf(line.node);
  let holder = api.closest(start, holds) ?? start;
  for (let inner; (inner = [...holder.children].find((child) => holds(child) && api.isVisible(child)));) holder = inner;
  return holder;
}

/** Where a dialog covers every match, its own button that begins with those words is meant: "Revoke key" for "Revoke". */
function inDialogIfCovered(found, text, lines) {
  if (!lines.some((line) => line.layer)) return found;
  const floating = api.arrange(lines).filter((line) => line.floats);
  if (!lines.some((line) => line.covered) || found.some((el) => floating.some((line) => api.contains(line.layer, el))))
    return found;
  const buttons = floating.filter((line) => line.role === "button" && api.plain(line.name).startsWith(`${api.plain(text)} `));
  return buttons.length === 1 ? [buttons[0].node] : found;
}

function byText(text, exact) {
  const first = api.plain(text).split(" ")[0];
  const names = new Map();
  const lines = api.walk();
  const controlNames = new Map(lines.filter((line) => line.hasRef).map((line) => [line.node, line.name]));
  const isFace = (el) => api.closest(el, (node) => controlNames.has(node) && controlNames.get(node) === api.textOf(el));
  for (const line of lines) {
    const name = line.name || (api.isFieldRole(line.role) ? api.captionOf(line.node) : "");
    if (line.hasRef)
      names.set(line.node, [
        name,
        line.node.getAttribute("placeholder"),
        line.node.hasAttribute("aria-label") && api.textOf(line.node),
      ]);
    else if (api.plain(name).includes(first)) {
      const holder = holderOf(line, text);
      if (!names.has(holder) && !isFace(holder)) names.set(holder, [name, api.textOf(holder)]);
    }
  }
  const named = bestNamed([...names.keys()], (el) => names.get(el), text, exact);
  const found = exact ? named : inDialogIfCovered(named, text, lines);
  const controls = found.filter((el) => api.isControlRole(api.roleOf(el)));
  const isPrompt = (el) => el.placeholder && api.nameOf(el) === api.squash(el.placeholder);
  const selfNamed = controls.filter((el) => api.nameOf(el) && !isPrompt(el)); // a row's checkbox only borrows the words beside it
  const clickable = found.filter((el) => !controls.includes(el) && getComputedStyle(el).cursor === "pointer");
  const switches = lines.filter((line) => line.role === "switch" && found.includes(line.node)).map((line) => line.node);
  return [selfNamed, switches, clickable, controls, found].find((some) => some.length) ?? [];
}

function bySelector(css) {
  const found = api.select(css);
  const usable = found.filter(api.isUsable);
  return usable.length ? usable : found.filter((el) => el.type === "file");
}

/** Selectors in Playwright's dialect, and ones that miss, usually still name the thing: try that as text. */
function wordsIn(selector) {
  const quoted =
    /^text=["']?(.+?)["']?$|(?:has-text|text|contains)\(["']?(.+?)["']?\)|\[(?:aria-label|placeholder|title|value|name)\W?=["']?(.+?)["']?\]/.exec(
      selector,
    );
  return quoted?.slice(1).find(Boolean) ?? /^\w*[#.]([\w-]+)$/.exec(selector)?.[1].replace(/[_-]+/g, " ");
}

function byQuery(query, forField) {
  const named = (text, exact) => {
    const fields = forField ? byLabel(text, exact) : [];
    return fields.length ? fields : byText(text, exact);
  };
  const selected = () => (isSelector(query) ? bySelector(query) : []);
  const guessed = () => {
    const words = wordsIn(query);
    const sameName = /^(?:\w*#)?([\w-]+)$/.exec(query)?.[1];
    const renamed = sameName ? bySelector(`[id="${sameName}"], [name="${sameName}"], [data-testid="${sameName}"]`) : [];
    return renamed.length || !words ? renamed : named(words, false).filter((el) => api.isControlRole(api.roleOf(el)));
  };
  // "Search" and "Menu" are tag names too, but whoever writes a capital means the word.
  const ways = /^[A-Z][\w ]*$/.test(query)
    ? [() => named(query, false), selected]
    : [selected, () => named(query, false), guessed];
  for (const way of ways) {
    const found = way();
    if (found.length) return found;
  }
  return [];
}

function isSelector(text) {
  try {
    document.createDocumentFragment().querySelector(text);
    return true;
  } catch {
    return false;
  }
}

function matching(target, forField) {
  if (target.fingerprint) return api.byFingerprint(target.fingerprint);
  if (target.query) return byQuery(target.query, forField);
  if (target.css) return bySelector(target.css);
  if (target.label) return byLabel(target.label, target.exact);
  if (target.text) return byText(target.text, target.exact);
  if (!target.role) return api.fail("failed", "Say which element: a ref, a CSS selector or its visible text.");
  const kin = { textbox: ["textbox", "searchbox"], img: ["img", "image"] }[target.role] ?? [target.role];
  const candidates = kin.flatMap(api.withRole);
  return target.name
    ? bestNamed(candidates, (el) => [api.nameOf(el)], target.name, target.exact)
    : candidates.filter(api.isUsable);
}

/** Links to one address do the same thing. */
api.areInterchangeable = (elements) => {
  const [first] = elements;
  const href = first.getAttribute("href") ?? "";
  return href.length > 1 && !href.startsWith("javascript:") && elements.every((el) => el.href === first.href);
};

/** One of several matches, if the others are covered or its equals. */
function narrow(found) {
  if (found.length < 2) return found;
  if (api.areInterchangeable(found)) return found.slice(0, 1);
  const covered = new Set(
    api
      .arrange(api.walk())
      .filter((line) => line.covered)
      .map((line) => line.node),
  );
  const reachable = found.filter((el) => !covered.has(el));
  const shown = reachable.filter((el) => !api.hoverHostOf(el));
  const inPopUp = shown.filter(api.isInNewPopUp);
  return [inPopUp, shown, reachable, found].find((some) => some.length);
}

/** A label means its field, and the words on a button mean the button. */
function receiverOf(el) {
  const control = api.closest(el, (node) => api.isControlRole(api.roleOf(node)) || Boolean(node.control));
  if (!control || api.roleOf(control) === "listbox") return el;
  return control.localName === "label" ? control.control : control;
}

api.match = (target, { single, forField }) => {
  const found = [...new Set(matching(target, forField).map(receiverOf))];
  return api.describeAll((single && !target.fingerprint ? narrow(found) : found).slice(0, single ? 8 : MAX_DESCRIBED));
};

api.describe = (el) => {
  if (api.isFold(el))
    api.fail("failed", `${api.refOf(el)} is a folded part of the outline, not an element. Read it to see inside.`);
  return api.describeAll([el])[0];
};

api.describeAt = (x, y) => {
  const el = api.elementAt(x, y) ?? api.fail("not_found", `Nothing is at (${x}, ${y}): that is outside the viewport.`);
  return api.describe(receiverOf(el));
};

api.describeFocused = () => (api.activeElement() ? api.describe(api.activeElement()) : null);

/** For an error: the controls that share most words with `text`. */
api.similarControls = (text) => {
  const words = api.plain(text).match(/[\p{L}\p{N}]{3,}/gu) ?? [];
  const scored = api
    .walk()
    .filter((line) => line.hasRef && !line.minor)
    .map((line) => {
      const name = api.plain(line.name);
      return { line, score: words.filter((word) => name.includes(word)).length };
    });
  const best = scored
    .filter(({ score }) => score)
    .sort((a, b) => b.score - a.score)
    .slice(0, 3);
  return best.map(({ line }) => api.mention(line.node)).join(", ");
};
