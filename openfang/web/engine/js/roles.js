// What an element is, and what it is called.

const TAG_ROLES = {
  article: "article",
  aside: "complementary",
  button: "button",
  dialog: "dialog",
  fieldset: "group",
  form: "form",
  frame: "iframe",
  h1: "heading",
  h2: "heading",
  h3: "heading",
  h4: "heading",
  h5: "heading",
  h6: "heading",
  iframe: "iframe",
  img: "img",
  li: "listitem",
  main: "main",
  meter: "meter",
  nav: "navigation",
  ol: "list",
  option: "option",
  output: "status",
  progress: "progressbar",
  search: "search",
  summary: "button",
  table: "table",
  td: "cell",
  textarea: "textbox",
  th: "columnheader",
  tr: "row",
  ul: "list",
  canvas: "canvas",
};
const INPUT_ROLES = {
  button: "button",
  checkbox: "checkbox",
  file: "button",
  hidden: "generic",
  image: "button",
  number: "spinbutton",
  radio: "radio",
  range: "slider",
  reset: "button",
  search: "searchbox",
  submit: "button",
};
const FIELD_ROLES = new Set([
  "checkbox",
  "combobox",
  "listbox",
  "radio",
  "searchbox",
  "slider",
  "spinbutton",
  "switch",
  "textbox",
]);
const CONTROL_ROLES = new Set([
  ...FIELD_ROLES,
  "button",
  "link",
  "menuitem",
  "menuitemcheckbox",
  "menuitemradio",
  "option",
  "tab",
  "treeitem",
]);
const NAMED_BY_AUTHOR = new Set([
  "alertdialog",
  "article",
  "banner",
  "canvas",
  "combobox",
  "complementary",
  "contentinfo",
  "dialog",
  "form",
  "grid",
  "group",
  "iframe",
  "list",
  "listbox",
  "main",
  "menu",
  "navigation",
  "radiogroup",
  "region",
  "search",
  "searchbox",
  "slider",
  "spinbutton",
  "table",
  "tablist",
  "textbox",
]);
const MAX_NAME = 200;

api.CONTROLS = "a[href], area[href], button, input, select, textarea, summary, [role], [contenteditable]";
api.isClippedName = (name) => name.length > MAX_NAME - 5 && name.endsWith("…");
/** Pages hide these behind a face of their own, and they still work. */
api.RESTYLED = "select, input:is([type=checkbox], [type=radio], [type=file], [type=submit], [type=range])";
api.isControlRole = (role) => CONTROL_ROLES.has(role);
api.isFieldRole = (role) => FIELD_ROLES.has(role);

function nativeRoleOf(el) {
  const tag = el.localName;
  if (tag === "a" || tag === "area") return el.hasAttribute("href") ? "link" : "generic";
  if (tag === "input") return el.list ? "combobox" : (INPUT_ROLES[el.type] ?? "textbox");
  if (tag === "select") return el.multiple || el.size > 1 ? "listbox" : "combobox";
  if (tag === "header" || tag === "footer") {
    if (el.parentElement?.closest("article, aside, main, nav, section, li, dialog")) return "generic";
    return tag === "header" ? "banner" : "contentinfo";
  }
  if (el.hasAttribute("contenteditable") && el.isContentEditable) return "textbox";
  return Object.hasOwn(TAG_ROLES, tag) ? TAG_ROLES[tag] : "generic";
}

api.roleOf = (el) => {
  const native = nativeRoleOf(el);
  const given = el.getAttribute("role")?.trim().split(" ")[0].toLowerCase();
  if (!given || !/^[a-z]+$/.test(given)) return native;
  if (CONTROL_ROLES.has(native) && !CONTROL_ROLES.has(given)) return native; // it still works as one
  return given === "presentation" || given === "none" ? "generic" : given;
};

/** Text as a screen reader gathers it: with image descriptions and off-screen words, without `skipped`. */
function spokenText(root, skipped) {
  const leaf = api.leafText(root);
  if (leaf !== null) return api.squash(leaf);
  let [text, icons] = ["", ""];
  const visit = (node) => {
    if (node.nodeType === Node.TEXT_NODE) {
      if (api.isIconWord(node.data, api.parentOf(node))) icons += ` ${node.data}`;
      else text += node.data;
    }
    if (node.nodeType !== Node.ELEMENT_NODE || node === skipped || text.length > 20 * MAX_NAME) return;
    if (skipped && node.getAttribute("role") === "listbox") return; // the field's own suggestions
    if (node.localName === "title") text += ` ${node.textContent} `;
    if (api.isUnread(node) || api.isOpaque(node) || node.getAttribute("aria-hidden") === "true") return;
    const { display, visibility } = getComputedStyle(node);
    if (display === "none" || visibility !== "visible") return;
    const gap = display === "inline" && node.localName !== "br" ? "" : " ";
    const label = node.getAttribute("aria-label") || node.getAttribute("alt");
    text += label ? ` ${label} ` : gap;
    if (!label) api.forEachChild(node, visit);
    text += gap;
  };
  api.forEachChild(root, visit);
  return api.squash(text) || api.squash(icons);
}

function authoredName(el) {
  const ids = el.getAttribute("aria-labelledby")?.split(/\s+/);
  if (!ids) return el.getAttribute("aria-label")?.trim();
  const labels = ids.map((id) => el.getRootNode().getElementById?.(id)).filter(Boolean);
  const text = labels
    .map((label) => spokenText(label) || label.getAttribute("aria-label") || label.textContent)
    .join(" ");
  return api.squash(text) || api.squash(el.getAttribute("aria-label") ?? "");
}

function nativeName(el) {
  const tag = el.localName;
  if (tag === "input" && ["submit", "reset", "button", "image"].includes(el.type)) {
    return el.alt || el.value || (el.type === "button" ? "" : el.type === "reset" ? "Reset" : "Submit");
  }
  if (tag === "input" || tag === "select" || tag === "textarea") {
    const labels = [...(el.labels ?? [])];
    const text = labels
      .map((label) => spokenText(label, el))
      .join(" ")
      .trim();
    const isOnlyAButton = labels.some((label) => label.querySelector("button")?.textContent.trim() === text);
    return isOnlyAButton && el.placeholder ? "" : text;
  }
  const caption = (tag === "fieldset" || tag === "table") && el.querySelector(":scope > legend, :scope > caption");
  return caption ? spokenText(caption) : el.getAttribute("alt");
}

api.nameOf = (el, role = api.roleOf(el)) => {
  const name =
    authoredName(el) ||
    nativeName(el) ||
    (!NAMED_BY_AUTHOR.has(role) && (spokenText(el) || api.textOf(el))) ||
    el.getAttribute("title") ||
    el.getAttribute("placeholder") ||
    el.getAttribute("aria-placeholder") ||
    (role === "link" && el.querySelector("[title]")?.getAttribute("title")) ||
    "";
  return api.clip(api.squash(name), MAX_NAME);
};

/** For a field with no label of its own: the words just before it, or just after a checkbox. */
api.captionOf = (field) => {
  const step = ["checkbox", "radio"].includes(field.type) ? "nextSibling" : "previousSibling";
  for (let node = field, levels = 0; node && levels < 3; node = node.parentElement, levels++) {
    for (let sibling = node[step]; sibling; sibling = sibling[step]) {
      const isElement = sibling.nodeType === Node.ELEMENT_NODE;
      if (isElement && (sibling.matches("input, select, textarea") || sibling.querySelector("input, select, textarea")))
        return "";
      const text = isElement
        ? api.textOf(sibling)
        : sibling.nodeType === Node.TEXT_NODE
          ? api.squash(sibling.data)
          : "";
      if (text) return text.length <= 60 ? text : "";
    }
  }
  return "";
};

api.isDisabled = (el) => el.matches(":disabled") || el.getAttribute("aria-disabled") === "true";

/** How errors name an element. */
api.mention = (el) => {
  const role = api.roleOf(el);
  const name = api.clip(api.nameOf(el, role) || api.textOf(el), 60);
  return `${role === "generic" ? el.localName : role}${name ? ` ${JSON.stringify(name)}` : ""} [ref=${api.refOf(el)}]`;
};
