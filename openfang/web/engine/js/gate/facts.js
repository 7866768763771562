// The facts that the gate decides on; web/scene/facts.py has their shape. They leave as one JSON string, which is
// several times faster than Playwright's own encoding.

const PRESSABLE = "a[href], area[href], button, summary, label, input, select, textarea, [role=button], [role=link]";
const SUBMITTERS = "button:not([type=button], [type=reset]), input[type=submit], input[type=image]";
const BUTTON_TYPES = ["submit", "button", "image", "reset"];
const CHOICE_ROLES = [
  "checkbox",
  "radio",
  "switch",
  "option",
  "listbox",
  "slider",
  "menuitemradio",
  "menuitemcheckbox",
];
const SECTION = "fieldset, section, article, li, tr, aside, footer, header, dialog, [role$=dialog], main, body";
const MAX_NEAR = 500;
const MAX_NEAR_ELEMENTS = 100;

const isField = (el) =>
  el.matches("input, select, textarea") && el.type !== "hidden" && !BUTTON_TYPES.includes(el.type);
// A field named "action" or "elements" hides the form's own property of that name.
const formProperty = (form, name) => Reflect.get(HTMLFormElement.prototype, name, form);
const membersOf = (form) => [...formProperty(form, "elements")];
const hintOf = (el) =>
  ["id", "name", "class", "data-testid", "data-action"]
    .map((name) => el.getAttribute(name) ?? "")
    .join(" ")
    .slice(0, 200);

/** The control that a press on `el` really works. */
function receiverOf(el, point) {
  const hit = point ? api.elementAt(...point) : el;
  const pressed = api.closest(hit ?? el, (node) => node.matches(PRESSABLE) || api.isControlRole(api.roleOf(node)));
  if (pressed) return pressed.control ?? pressed;
  const inner = api.clickPoint(el)?.hit; // a wrapper, such as a card, whose middle may be a button
  const control = inner && api.closest(inner, (node) => node.matches(PRESSABLE));
  return control?.control ?? control ?? el;
}

function kindOf(el) {
  if (el.localName === "select" || CHOICE_ROLES.includes(api.roleOf(el))) return "choice";
  if (isField(el) || el.isContentEditable) return "field";
  if (el.matches("summary, [role=tab], [aria-expanded]") && !(el.form && el.matches(SUBMITTERS))) return "toggle";
  return /^https?:/.test(el.href) && !el.getAttribute("href").startsWith("#") ? "link" : "button";
}

function textBefore(el) {
  const lines = [];
  for (let node = el, count = 0; node && count < 4; node = node.previousElementSibling, count++) {
    if (node.getElementsByTagName("*").length > MAX_NEAR_ELEMENTS) break;
    lines.unshift(...api.textLinesOf(node));
  }
  return lines.join("\n").slice(-MAX_NEAR);
}

/** The text that goes with a control: its nearest surroundings that say anything more than it does. */
function textNear(el) {
  const own = api.textOf(el).length;
  let near = "";
  for (let inner = el, node; (node = api.parentOf(inner)); inner = node) {
    const text = node.getElementsByTagName("*").length > MAX_NEAR_ELEMENTS ? null : api.textLinesOf(node).join("\n");
    if (text === null || text.length > MAX_NEAR) return near.length > own + 3 ? near : textBefore(inner);
    near = text;
    if (text.length > own + 3 && (node.matches(SECTION) || api.showsPrice(text))) break;
  }
  return near;
}

function labelsOf(el) {
  const drawn = ["::before", "::after"].map((part) => /^"(.*)"$/.exec(getComputedStyle(el, part).content)?.[1]);
  const standIns = [...(el.labels ?? [])].map(api.textOf);
  const labels = [isField(el) ? "" : api.textOf(el), api.nameOf(el), ...standIns, el.getAttribute("title"), ...drawn];
  return [...new Set(labels.filter(Boolean).map((label) => api.clip(api.squash(label), 200)))].filter(Boolean);
}

function describeForm(form, submitter) {
  return {
    method: submitter?.getAttribute("formmethod")?.toLowerCase() ?? formProperty(form, "method"),
    action: submitter?.hasAttribute("formaction") ? submitter.formAction : formProperty(form, "action"),
    fields: api.describeFields(membersOf(form)),
    unsolved:
      [...form.querySelectorAll("[name$=captcha-response], [name=cf-turnstile-response]")].every((el) => !el.value) &&
      [...form.querySelectorAll("iframe")].some((frame) => api.isChallengeWidget(frame)),
  };
}

/** `gesture` is "press" for a click or Space, "enter" for Enter, and "edit" for any other key. */
function describeControl(target, gesture, point) {
  let el = gesture === "press" ? receiverOf(target, point) : (target.control ?? target);
  const field = isField(el) ? api.describeField(el) : null;
  const entersForm = gesture === "enter" && el.localName === "input" && isField(el) && el.form;
  if (entersForm) el = membersOf(el.form).find((member) => member.matches(SUBMITTERS)) ?? el;
  const submits = el.form && (entersForm || (gesture !== "edit" && el.matches(SUBMITTERS)));
  const sentByScript = gesture === "enter" && el.localName === "input" && isField(el);
  const kind = submits || sentByScript ? "button" : kindOf(el);
  const before = [
    el.previousElementSibling,
    ...(el.previousElementSibling?.querySelectorAll("input, textarea") ?? []),
  ].findLast((node) => node && isField(node));
  return {
    kind,
    labels: sentByScript ? [] : labelsOf(el),
    hint: hintOf(el),
    href: kind === "link" ? el.href : "",
    form: submits ? describeForm(el.form, el) : null,
    field: field ?? (before ? api.describeField(before) : null),
    near: kind === "field" ? "" : textNear(el),
    editorial: Boolean(
      api.closest(el, (node) => node.matches("nav, [role=navigation], h1, h2, h3, h4")) ||
      el.querySelector("h1, h2, h3, h4"),
    ),
    disabled: api.isDisabled(el),
    box: api.boxOf(el),
    is_on: el.matches("[type=checkbox]:checked, [role=switch][aria-checked=true], [role=checkbox][aria-checked=true]"),
    panel: api.describePanel(el),
  };
}

api.gateControl = (el, gesture, point) =>
  JSON.stringify({ control: describeControl(el, gesture, point), page: api.describeScene(null) });
api.gateField = (el) => JSON.stringify({ field: api.describeField(el.control ?? el), origin });

/** The visible links and buttons, or fields, as pairs of a ref and what it is. */
api.gateLabels = () =>
  api
    .deepAll("a[href], button, input[type=submit], [role=button]")
    .filter(api.isVisible)
    .map((el) => [api.refOf(el), api.nameOf(el)]);
api.gateFields = () =>
  api
    .deepAll("input")
    .filter((el) => isField(el) && api.isVisible(el))
    .map((el) => [api.refOf(el), api.describeField(el)]);
api.gateCodeFields = () => [origin, api.gateFields()];
api.gateLinksTo = (url) => {
  const wanted = URL.parse(url)?.href.split("#")[0];
  return api.deepAll("a[href]").some((link) => String(link.href).split("#")[0] === wanted);
};
