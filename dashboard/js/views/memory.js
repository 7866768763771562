// What the hand remembers: search it, correct it, or have it forget.

import { getList, hand, path, put, remove } from "../api.js";
import { askFirst, openEditor } from "../dialogs.js";
import { h } from "../dom.js";
import { number, shortUrl } from "../format.js";
import { more } from "../paging.js";
import { action, empty, form, heading, input, searchBox, when } from "../parts.js";
import { refresh, region } from "../regions.js";

const LISTED = 100;

const addressOf = (key) => path`api/memory/${hand}/${key}`;

export function memory() {
  let query = "";
  let limit = LISTED;
  function showMore() {
    limit += LISTED;
    return refresh(list);
  }
  function draw({ rows: facts, hasMore }) {
    if (facts.length)
      return [
        h("ul.card.rows", facts.map(showing)),
        hasMore && more(`These are the first ${number(facts.length)}.`, showMore),
      ];
    if (query) return empty("memory", "Nothing matches", "Try another word.");
    return empty(
      "memory",
      "Nothing is remembered",
      "Add your name, address or shoe size, and forms are filled with them.",
    );
  }
  const load = async () => ({ ...(await getList(path`api/memory/${hand}?query=${query}&limit=${limit}`)), query });
  const list = region(load, draw);
  const search = searchBox("Search memory", (text) => {
    query = text.trim();
    refresh(list);
  });
  async function add({ key, value }, element) {
    const { previous } = await put(addressOf(key), { value, overwrite: false });
    if (previous === null || previous === value) {
      element.reset();
      return `Remembered ${key}.`;
    }
    askFirst(`Replace ${key}?`, `It is “${previous}” now, and would become “${value}”.`, "Replace", async () => {
      await put(addressOf(key), { value });
      element.reset();
    });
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

function origin(source) {
  if (source === "user") return "you";
  return source.startsWith("task:") ? h("a", { href: `#/tasks/${source.slice(5)}` }, "a task") : shortUrl(source);
}

function showing(fact) {
  const { key, value, source } = fact;
  async function forget() {
    await remove(addressOf(key));
    return `Forgot ${key}: ${value}`;
  }
  const edit = { onclick: () => editing(fact), "aria-label": `Edit ${key}`, "data-key": `edit ${key}` };
  return h(
    "li.row.fact",
    h("div.grow", h("p.quiet", key, " · from ", origin(source), " · ", when(fact.updated_at)), h("p.value", value)),
    h(
      "div.tools",
      h("button.button", edit, "Edit"),
      action("Forget", forget, { kind: "button.danger", "aria-label": `Forget ${key}`, "data-key": `forget ${key}` }),
    ),
  );
}

function editing(fact) {
  openEditor({
    title: `Edit ${fact.key}`,
    content: h("textarea", { name: "value", required: true, rows: 3, "aria-label": `Value of ${fact.key}` }, fact.value),
    button: "Save",
    save: ({ value }) => put(addressOf(fact.key), { value }),
  });
}
