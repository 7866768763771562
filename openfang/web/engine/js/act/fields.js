// The page's side of filling, choosing and checking.

const PICKED_TYPES = {
  color: "#rrggbb",
  date: "YYYY-MM-DD",
  "datetime-local": "YYYY-MM-DDTHH:MM",
  month: "YYYY-MM",
  range: "a number in its range",
  time: "HH:MM",
  week: "YYYY-Www",
};
const TEXT_FIELDS =
  "textarea, input:not([type=hidden], [type=checkbox], [type=radio], [type=file], [type=button], [type=submit], [type=reset], [type=image])";

const isTextField = (el) => el.matches(TEXT_FIELDS) || el.isContentEditable;

function announce(el) {
  el.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  el.dispatchEvent(new Event("change", { bubbles: true }));
}

/** How a value gets into it: select, dressed select, picked, sections, text, slider, toggle or menu. */
api.fieldKind = (el) => {
  const role = api.roleOf(el);
  if (api.isDisabled(el)) api.fail("failed", `${api.mention(el)} is disabled.`);
  if (api.standInOf(el)) return el.localName === "select" ? "dressed select" : "menu";
  if (el.localName === "select") return "select";
  if (api.sectionsOf(el).length) return "sections";
  if (el.localName === "input" && el.type in PICKED_TYPES) return "picked";
  if (isTextField(el)) return (el.readOnly || el.ariaReadOnly === "true") && role === "combobox" ? "menu" : "text";
  if (role === "slider" || role === "spinbutton") return "slider";
  if (["checkbox", "radio", "switch"].includes(role) || api.drawnSwitchIsOn(el) !== null) return "toggle";
  return role === "combobox" || role === "listbox" || el.hasAttribute("aria-haspopup") ? "menu" : null;
};

/** The blank, focusable knob through which a widget such as a home-made slider takes its keys. */
function knobOf(el) {
  const [knob, another] = el.querySelectorAll(`[tabindex], ${api.CONTROLS}`);
  return knob && !another && api.roleOf(knob) === "generic" && !api.textOf(knob) ? knob : null;
}

api.focus = (el) => {
  api.beginAction(el);
  if (api.contains(el, api.activeElement())) return;
  el.focus();
  if (!api.contains(el, api.activeElement())) knobOf(el)?.focus();
  if (!api.contains(el, api.activeElement())) api.fail("failed", `${api.mention(el)} cannot take the focus.`);
  if (el.isContentEditable) getSelection().collapse(el, el.childNodes.length);
  else if (el.selectionStart === 0) el.setSelectionRange(el.value.length, el.value.length);
};

/** Focuses it and selects its contents, so that typing replaces them. True if it has none. */
api.beginTyping = (el) => {
  if (el.readOnly) {
    api.fail(
      "failed",
      `${api.mention(el)} is read-only. Click it: if that opens a calendar or a list, choose the value there.`,
    );
  }
  api.focus(el);
  if (el.isContentEditable) getSelection().selectAllChildren(el);
  else el.select();
  return !(el.value ?? el.textContent);
};

/** Focuses it and selects the one place where it holds `part`. */
api.selectPart = (el, part) => {
  if (api.isSecretField(el)) api.fail("failed", `${api.mention(el)} holds a secret: set all of it.`);
  api.beginTyping(el);
  const text = el.isContentEditable ? api.editedText(el) : el.value;
  const count = text.split(part).length - 1;
  if (count !== 1) {
    const fix = count ? "Give more of the text around it." : "Read the field to see its text.";
    api.fail(count ? "ambiguous" : "not_found", `${api.mention(el)} holds that text ${count} times. ${fix}`);
  }
  if (!el.isContentEditable) return el.setSelectionRange(text.indexOf(part), text.indexOf(part) + part.length);
  getSelection().collapse(el, 0);
  if (!window.find(part, true) || !el.contains(getSelection().anchorNode))
    api.fail("failed", `That text could not be selected in ${api.mention(el)}. Give a part of one line.`);
};

function asFieldValue(type, text) {
  // 03/04/2025 is not accepted: it means two different days.
  const date = type === "date" && /\p{L}{3}/u.test(text) && /\d{4}/.test(text) && new Date(`${text} UTC`);
  if (date && !Number.isNaN(date.getTime())) return date.toISOString().slice(0, 10);
  const time = type === "time" && /^(\d\d?):(\d\d) ?([ap]m)?$/i.exec(text);
  if (!time) return type === "color" ? text.toLowerCase() : text;
  const hour = time[3] ? (time[1] % 12) + (/p/i.test(time[3]) ? 12 : 0) : time[1];
  return `${String(hour).padStart(2, "0")}:${time[2]}`;
}

api.asFieldValue = asFieldValue;

api.setPicked = (el, text) => {
  api.focus(el);
  const [before, value] = [el.value, asFieldValue(el.type, text.trim())];
  el.value = value;
  if (el.type === "range" ? Number(el.value) !== Number(value) : el.value !== value) {
    el.value = before;
    api.fail("failed", `${api.mention(el)} did not take that value. Write it as ${PICKED_TYPES[el.type]}.`);
  }
  announce(el);
};

api.sliderValue = (el) => parseFloat(el.getAttribute("aria-valuenow"));

/** The one option that `wanted` means: by its label, then its value, then a part of its label. */
function pick(options, wanted, labelOf) {
  const plain = api.plain(wanted);
  const labels = new Map(options.map((option) => [option, api.plain(labelOf(option))]));
  const exact =
    options.find((option) => api.squash(labelOf(option)) === wanted) ??
    options.find((option) => labels.get(option) === plain) ??
    options.find((option) => option.localName === "option" && api.plain(option.value) === plain);
  if (exact) return exact;
  const words = (text) => ` ${text.replace(/[^\p{L}\p{N}.]+/gu, " ")} `;
  const partial = options.filter((option) => plain && words(labels.get(option)).includes(words(plain)));
  if (partial.length === 1) return partial[0];
  const listed = (partial.length ? partial : options)
    .slice(0, 15)
    .map((option) => api.clip(api.squash(labelOf(option)), 40));
  const problem = partial.length ? "Several options match" : "No option matches";
  return api.fail(
    partial.length ? "ambiguous" : "not_found",
    `${problem} ${JSON.stringify(wanted)}. Options: ${listed.join(" | ") || "none"}.`,
  );
}

api.pickOption = (options, wanted) => pick(options, wanted, ({ label }) => label);

api.selectOption = (select, wanted) => api.selectThisOption(api.pickOption([...select.options], wanted));

/** The label of the option that it chose. Null if the select has none with just that label or value. */
api.selectIfListed = (select, wanted) => {
  const having = (part) => [...select.options].find((option) => api.plain(option[part]) === api.plain(wanted));
  const option = having("label") ?? having("value");
  if (option) api.selectThisOption(option);
  return option?.label ?? null;
};

api.selectThisOption = (option) => {
  const select = option.closest("select");
  if (option.matches(":disabled")) api.fail("failed", `The option ${JSON.stringify(option.label)} is disabled.`);
  api.beginAction(select);
  select.focus();
  option.selected = true;
  announce(select);
};

api.isChecked = (el) => {
  if (el.matches("input[type=checkbox], input[type=radio]")) return el.checked;
  const state =
    el.getAttribute("aria-checked") ?? el.getAttribute("aria-pressed") ?? api.drawnSwitchIsOn(el)?.toString() ?? null;
  return state === null
    ? api.fail("failed", `${api.mention(el)} is not a checkbox, radio button or switch.`)
    : state === "true";
};

api.hasDatalist = (el) => Boolean(el.list);

/** The element itself, or the transparent file field that lies over it. */
api.fileInputAt = (el) => {
  const isFileInput = (node) => node?.matches("input[type=file]");
  if (isFileInput(el)) return api.refOf(el);
  const centre = !api.clickPoint(el) && api.centreInView(el);
  const cover = centre && api.elementAt(...centre);
  return cover && isFileInput(cover) ? api.refOf(cover) : null;
};

api.beginUpload = (input, count) => {
  if (count > 1 && !input.multiple) api.fail("failed", `${api.mention(input)} takes one file.`);
  api.beginAction(input);
};
