// What the hand remembers: search it, correct it, or have it forget.

import { get, hand, path, put, remove } from "../api.js";
import { fill, h } from "../dom.js";
import { action, empty, form, heading, input, searchBox, when } from "../parts.js";
import { refresh, region } from "../regions.js";

const LISTED = 200;

const addressOf = (key) => path`api/memory/${hand}/${key}`;

export function memory() {
  let query = "";
  function draw(facts) {
    if (facts.length)
      return h(
        "ul.card.rows",
        facts.slice(0, LISTED).map((fact) => showing(h("li.row"), fact)),
        facts.length > LISTED && h("li.row", `These are the first ${LISTED}. Search to find the others.`),
      );
    if (query) return empty("memory", "Nothing matches", "Try another word.");
    return empty(
      "memory",
      "Nothing is remembered",
      "Add your name, address or shoe size, and forms are filled with them.",
    );
  }
  const list = region(() => get(path`api/memory/${hand}?query=${query}&limit=${LISTED + 1}`), draw);
  const search = searchBox("Search memory", (text) => {
    query = text;
    refresh(list);
  });
  async function add({ key, value }, element) {
    await put(addressOf(key), { value });
    element.reset();
  }
  return [
    heading("Memory", "Passwords and cards are refused here: they belong in the vault.", search),
    form(
      "card.inline",
      add,
      input("key", "Name, such as shoe size"),
      input("value", "Value"),
      h("button.button.primary", "Remember"),
    ),
    list,
  ];
}

function showing(row, fact) {
  const { key, value, source } = fact;
  async function forget() {
    await remove(addressOf(key));
    return `Forgot ${key}: ${value}`;
  }
  const edit = { onclick: () => editing(row, fact), "aria-label": `Edit ${key}`, "data-key": `edit ${key}` };
  return fill(
    row,
    h(
      "div.grow",
      h("p.quiet", key, ` · from ${source === "user" ? "you" : source} · `, when(fact.updated_at)),
      h("p.value", value),
    ),
    h(
      "div.tools",
      h("button.button", edit, "Edit"),
      action("Forget", forget, { kind: "button.danger", "aria-label": `Forget ${key}` }),
    ),
  );
}

function editing(row, fact) {
  const close = (shown) => showing(row, shown).querySelector("button").focus();
  const field = h(
    "textarea",
    { name: "value", required: true, rows: 2, "aria-label": `Value of ${fact.key}` },
    fact.value,
  );
  const editor = form(
    "inline.grow",
    async ({ value }) => close(await put(addressOf(fact.key), { value })),
    field,
    h("button.button.primary", "Save"),
    h("button.button", { type: "button", onclick: () => close(fact) }, "Cancel"),
  );
  editor.dataset.editing = "";
  fill(row, editor);
  field.focus();
}
