// A page's form fields with everything that hints at their meaning, and what the page says after a submit.

const FIELDS = "input:not([type=hidden], [type=submit], [type=button], [type=image], [type=reset]), select, textarea";
const ERRORS = "[role=alert], [class*=error i], [class*=invalid i], [class*=danger i], [id*=error i]";

const MAX_FIELDS_FOR_THE_GATE = 200;

/** With `inFull`, also what only a skill needs, which costs more to read. */
api.describeFields = (elements, { regionOf, inFull } = {}) => {
  const isShown = (field) => field.checkVisibility({ visibilityProperty: true }) || isUsable(field);
  const fields = elements.filter((element) => element.matches(FIELDS) && isShown(element));
  const placed = (field) => ({ ...api.describeField(field), ...(regionOf && { region: regionOf(field) }) });
  if (!inFull) return fields.slice(0, MAX_FIELDS_FOR_THE_GATE).map(placed);
  const formKeyOf = api.formKeyFinder();
  return fields.map((field) => ({
    ...placed(field),
    form: formKeyOf(field),
    options: [...(field.options ?? [])].map((option) => ({
      label: option.label.trim(),
      value: option.value,
      disabled: option.disabled,
    })),
  }));
};

api.describeField = (field) => {
  const choice = api.choiceBehind(field);
  const label = labelOf(field) || api.nameOf(field) || api.captionOf(field);
  const secret = api.isSecretField(field);
  const value = String(choice ?? field.value ?? "");
  const digits = secret && field.type !== "password" ? value.replace(/\D/g, "") : "";
  const shown = isToggle(field) ? field.checked && label : field.selectedOptions ? field.selectedOptions[0]?.label : value;
  return {
    ref: api.refOf(field),
    label: label.replace(/^\s*\*\s*|[\s:*]+$/g, "").slice(0, 200),
    name: field.getAttribute("name"),
    id: field.getAttribute("id"),
    type: choice !== null ? "select" : field.localName === "input" ? field.type : field.localName,
    autocomplete: field.getAttribute("autocomplete") ?? "",
    placeholder: field.getAttribute("placeholder") ?? "",
    legend: legendOf(field),
    size: api.codeBoxesOf(field).length ? 1 : Math.max(field.maxLength ?? 0, 0),
    required: isRequired(field, label),
    // Whether a field holds something is no secret; what a password field holds is.
    value: secret && value ? "•" : value,
    shown: secret ? "" : api.clip(api.squash(shown || ""), 200),
    ending: digits.length >= 13 ? digits.slice(-4) : "",
    checked: isToggle(field) && field.checked,
    disabled: field.matches(":disabled") || (Boolean(field.readOnly) && choice === null),
    usable: isUsable(field) && !isTrap(field),
    problem: field.validity?.valid === false ? field.validationMessage : "",
    box: api.boxOf(api.isVisible(field) ? field : (api.standInOf(field) ?? field.labels?.[0] ?? field)),
  };
};

// The star that marks a required field is often drawn by a style.
function isRequired(field, label) {
  const isStarred = (each) => ["::before", "::after"].some((part) => /\*/.test(getComputedStyle(each, part).content));
  const isMarked = field.required || field.getAttribute("aria-required") === "true" || /\*|\(required\)/i.test(label);
  return isMarked || [...(field.labels ?? [])].some(isStarred);
}

/** A function that gives what a field and the button that sends it have in common, where there is no <form> too. */
api.formKeyFinder = () => {
  const around = (selector) => new Set(api.deepAll(selector).flatMap((element) => api.ancestorsOf(element).slice(1)));
  const [aroundFields, aroundButtons] = [
    around(FIELDS),
    around("button, [type=submit], [type=button], [role=button], [onclick]"),
  ];
  return (element) => {
    const holder =
      element.form ??
      api
        .ancestorsOf(element)
        .slice(1, 8)
        .find((each) => aroundFields.has(each) && aroundButtons.has(each));
    return holder ? api.refOf(holder) : "";
  };
};

api.readErrors = () => {
  const shown = api
    .visibleAll(ERRORS)
    .filter((element) => !element.matches(`${FIELDS}, label, [class*=success i]`) && !element.querySelector(FIELDS));
  const innermost = shown.filter((element) => !shown.some((other) => other !== element && element.contains(other)));
  return [...new Set(innermost.map(withField).filter((text) => text && text.length < 300))];
};

// "This field is required" helps nobody without the field's name.
function withField(error) {
  const text = api.textOf(error);
  const fields = api
    .ancestorsOf(error)
    .slice(1, 4)
    .map((ancestor) => ancestor.querySelectorAll(FIELDS))
    .find((found) => found.length);
  return text && fields?.length === 1 ? `${labelOf(fields[0]).replace(/[\s:*]+$/, "")}: ${text}` : text;
}

function isToggle(field) {
  return ["radio", "checkbox"].includes(field.type);
}

// Styled radios and checkboxes hide the input and show its label.
function isUsable(field) {
  if (api.isVisible(field) || api.hasVisibleFace(field)) return true;
  return isToggle(field) && [...(field.labels ?? [])].some((label) => api.isVisible(label));
}

// A field that is kept off the screen is there to catch robots that fill everything.
function isTrap(field) {
  const box = api.faceOf(field).getBoundingClientRect();
  return !isToggle(field) && (box.right + scrollX < 0 || box.bottom + scrollY < -1000);
}

function labelOf(field) {
  const label = [...(field.labels ?? [])].map((each) => textWithoutFields(each)).find(Boolean);
  const named = (field.localName === "input" && api.standInOf(field)) || field;
  const isNamed = named.hasAttribute("aria-label") || named.hasAttribute("aria-labelledby");
  return (
    label || (isNamed && api.nameOf(named)) || textBeside(field) || field.getAttribute("placeholder") || field.title
  );
}

function textWithoutFields(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  if (node.nodeType !== Node.ELEMENT_NODE || node.matches("select, textarea, script, style, button")) return "";
  return [...node.childNodes].map(textWithoutFields).join(" ").replace(/\s+/g, " ").trim();
}

// With no <label>, a person reads the text just before the field, or just after a checkbox.
function textBeside(field) {
  const side = isToggle(field) ? "nextSibling" : "previousSibling";
  for (const holder of api.ancestorsOf(field).slice(0, 4)) {
    if (holder.matches("form, body") || holder.querySelectorAll(FIELDS).length > 1) break;
    for (let node = holder[side]; node; node = node[side]) {
      if (node.matches?.(`${FIELDS}, h1, h2, h3, legend, a`) || node.querySelector?.(FIELDS)) return "";
      const text = textWithoutFields(node).trim();
      if (/\p{L}/u.test(text)) return text.length < 80 ? text : "";
    }
  }
  return "";
}

function legendOf(field) {
  const group = field.closest("fieldset, [role=radiogroup], [role=group]");
  const legend = group?.querySelector("legend")?.textContent ?? group?.getAttribute("aria-label");
  return (legend ?? (field.type === "radio" ? questionBefore(field) : "")).trim().slice(0, 80);
}

// With no <fieldset>, the question is the text just before the first of its answers.
function questionBefore(radio) {
  const first = radio.getRootNode().querySelector(`[type=radio][name="${CSS.escape(radio.name)}"]`) ?? radio;
  for (const holder of api.ancestorsOf(first.closest("label") ?? first).slice(0, 4)) {
    if (holder.matches("form, body")) break;
    for (let node = holder.previousSibling; node; node = node.previousSibling) {
      if (node.matches?.(FIELDS) || node.querySelector?.(FIELDS)) return "";
      const text = textWithoutFields(node).replace(/[\s:*]+$/, "");
      if (/\p{L}/u.test(text)) return text;
    }
  }
  return "";
}

/** Every name of a country, in English, in the page's language and as a code. A form lists only one of them. */
api.countryNames = (name) => {
  const languages = ["en", "de", "fr", "es", document.documentElement.lang.match(/^[a-z]{2}\b/i)?.[0] ?? "en"];
  const namers = languages.map((language) => new Intl.DisplayNames(language, { type: "region" }));
  const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
  const wanted = api
    .plain(name)
    .replaceAll(".", "")
    .replace(/^(usa|united states of america)$/, "us")
    .replace(/^(uk|england|scotland|wales)$/, "gb");
  return letters
    .flatMap((first) => letters.map((second) => first + second))
    .map((code) => [...namers.map((namer) => namer.of(code)), code])
    .filter((names) => names.some((each) => api.plain(each) === wanted))
    .flat();
};
