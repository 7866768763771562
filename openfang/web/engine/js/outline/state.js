// What an outline says about a control after its name.

const OPTIONS_SHOWN = 8;
const [SMALLEST_SWATCH, LARGEST_SWATCH] = [6, 64];
const TYPES_WITH_A_FORMAT = new Set(["color", "date", "datetime-local", "file", "month", "password", "time", "week"]);
const ARIA_STATES = ["checked", "selected", "pressed", "expanded", "invalid", "required"];

function ariaStates(el) {
  const states = [];
  for (const state of ARIA_STATES) {
    const value = el.getAttribute(`aria-${state}`);
    if (value === "true") states.push(state);
    else if (value === "mixed") states.push("mixed");
    else if (value === "false" && state === "expanded") states.push("collapsed");
  }
  if (el.hasAttribute("aria-current") && el.getAttribute("aria-current") !== "false") states.push("current");
  return states;
}

function fieldStates(el, name) {
  const placeholder = !el.value && api.squash(el.getAttribute("placeholder") ?? "");
  return [
    TYPES_WITH_A_FORMAT.has(el.type) && `type=${el.type}`,
    el.indeterminate ? "mixed" : el.checked && "checked",
    el.required && "required",
    el.readOnly && "readonly",
    el.matches(":user-invalid") && `invalid: ${el.validationMessage}`,
    el.type === "range" && `${el.min || 0} to ${el.max || 100}`,
    placeholder && placeholder !== name && `placeholder=${api.clip(placeholder, 40)}`,
  ];
}

function optionsOf(select, all) {
  const labels = [...select.options].filter((option) => !option.hidden);
  const shown = all || labels.length <= OPTIONS_SHOWN + 4 ? labels : labels.slice(0, OPTIONS_SHOWN / 2);
  const words = shown.map((option) => api.clip(api.squash(option.label), 50) + (option.disabled ? " (disabled)" : ""));
  if (shown.length < labels.length) words.push(`${labels.length - shown.length} more`);
  return `options: ${words.join(words.some((word) => word.includes("|")) ? "; " : " | ") || "none"}`;
}

/** An icon has no name, but its author's words for it usually say what it does. */
function hintOf(el) {
  if (el.matches("input[name], select[name], textarea[name]")) return api.clip(api.squash(el.name), 40);
  if (el.matches("input[id], select[id], textarea[id]")) return api.clip(api.squash(el.id), 40);
  const icon = el.querySelector("img, use, i, svg, [class*=icon]");
  const file = (node) =>
    (node?.getAttribute("src") ?? node?.getAttribute("href"))?.match(/([\w-]{1,40})(\.\w+)?\/?(\?.*)?$/)?.[1];
  const sources = [
    el.getAttribute("name"),
    el.getAttribute("id"),
    icon?.getAttribute("class"),
    el.getAttribute("class"),
    file(icon),
    file(el),
  ];
  return api.clip(api.squash(sources.filter(Boolean).slice(0, 2).join(" ")), 32);
}

const isShape = (el) => el instanceof SVGGeometryElement;

/** A swatch or a drawn shape says nothing but its colour. */
function colourOf(el) {
  const paint = getComputedStyle(el)[isShape(el) ? "fill" : "backgroundColor"];
  const parts = /^rgb\((\d+), (\d+), (\d+)\)$/.exec(paint)?.slice(1);
  if (!parts || el.firstElementChild || el.matches("input, select, button:not([style])")) return "";
  return `colour=#${parts.map((part) => Number(part).toString(16).padStart(2, "0")).join("")}`;
}

/** Only a small patch that the page coloured one by one is a sample; the rest is decoration. */
api.swatchOf = (el) => {
  if (!el.style?.backgroundColor) return "";
  const { width, height } = el.getBoundingClientRect();
  return Math.min(width, height) >= SMALLEST_SWATCH && Math.max(width, height) <= LARGEST_SWATCH ? colourOf(el) : "";
};

api.shownValue = (el, role = api.roleOf(el)) => {
  const tag = el.localName;
  if (tag === "select") return [...el.selectedOptions].map((option) => option.label).join(", ");
  if (tag === "input" && el.type === "file") return [...el.files].map((file) => file.name).join(", ");
  if (role === "checkbox" || role === "radio" || role === "switch" || !api.isFieldRole(role)) return "";
  if (tag === "input" || tag === "textarea") return el.value;
  if (el.isContentEditable) return api.editedText(el);
  return el.getAttribute("aria-valuetext") ?? el.getAttribute("aria-valuenow") ?? api.textOf(el);
};

/** An editor keeps each line in a block, and an empty line is a block with one break. */
api.editedText = (el) => {
  const blocks = [...el.childNodes];
  const isLined = blocks.every((node) => node.localName === "div");
  return (isLined ? blocks : [el]).map((block) => block.innerText.replace(/\n$/, "")).join("\n");
};

/** In quotes if its spaces or line breaks would otherwise be lost, so that it can be copied or edited exactly. */
function spelled(text) {
  if (!/^\s|\s$|\s\s|\n/.test(text)) return api.squash(text);
  return `"${text.replace(/\S+/g, api.squash).replace(/\s/g, (space) => (space === "\n" ? "\\n" : " "))}"`;
}

/** A long text shows both of its ends, and says that it has more, so that nobody types over what was not seen. */
function typedText(value, length) {
  if (value.length <= length) return spelled(value);
  const [head, tail] = [value.slice(0, (length * 2) / 3), value.slice(-length / 3)];
  return `${spelled(head)} (${value.length - head.length - tail.length} more characters) ${spelled(tail)}`;
}

api.stateOf = (el, role, name, detailed) => {
  const tag = el.localName;
  const states = el.getAttributeNames().some((name) => name.startsWith("aria-")) ? ariaStates(el) : [];
  if (tag === "input" || tag === "textarea" || tag === "select") states.push(...fieldStates(el, name));
  if (tag === "select") states.push(optionsOf(el, detailed));
  if (tag === "summary") states.push(el.parentElement.open ? "expanded" : "collapsed");
  if (!api.isFieldRole(role) && !el.matches("[aria-selected], [aria-pressed], [aria-checked], [aria-current]"))
    states.push(api.drawnStateOf(el));
  if (role !== "link" && api.isDisabled(el)) states.push("disabled");
  if (!name && isShape(el)) states.push(`shape=${tag}`);
  const showsItsName = role === "combobox" && tag !== "select" && tag !== "input" && api.textOf(el);
  if (!name && !showsItsName) states.push(hintOf(el) && `hint=${hintOf(el)}`, role !== "textbox" && colourOf(el));
  const flags = states.length
    ? [...new Set(states)]
        .filter(Boolean)
        .map((state) => ` [${state}]`)
        .join("")
    : "";
  const value = api.squash(api.shownValue(el, role));
  if (!value) return flags;
  if (api.isSecretField(el)) return `${flags}: (hidden)`;
  const isTyped = tag === "textarea" || (tag === "input" && el.type !== "file") || el.isContentEditable;
  const length = detailed ? 4500 : 210;
  return `${flags}: ${isTyped ? typedText(api.shownValue(el, role), length) : api.clip(value, Math.min(length, 1000))}`;
};
