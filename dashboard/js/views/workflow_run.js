// Running a workflow with values for its parameters, and what came of it.

import { path, post, request } from "../api.js";
import { checkedForm, field } from "../dialogs.js";
import { fill, h } from "../dom.js";
import { sentence } from "../format.js";
import { markdown } from "../markdown.js";
import { badge, section } from "../parts.js";

/** @typedef {Record<string, unknown>} Parameters */

const PREFIX = "parameter "; // a field called "reset" or "dataset" would hide that member of its form

const DATE = /^\{\{(?!\s*vault:)([^{}|]+)(?:\|[^{}]+)?\}\}$/;

const isListOfWords = (/** @type {unknown} */ value) =>
  Array.isArray(value) && value.every((item) => typeof item === "string" && !item.includes("\n"));

/** @param {unknown} value */
function asText(value) {
  if (isListOfWords(value)) return /** @type {string[]} */ (value).join("\n");
  return typeof value === "string" ? value.replace(DATE, "$1") : JSON.stringify(value);
}

/** In the shape of the saved value. @param {string} name @param {string} text @param {unknown} saved */
function asValue(name, text, saved) {
  if (isListOfWords(saved)) return text.split("\n").map((line) => line.trim()).filter(Boolean);
  if (typeof saved === "string") return text;
  try {
    return JSON.parse(text);
  } catch {
    throw new Error(`${sentence(name)} must be written like ${asText(saved)}.`);
  }
}

/** @param {[string, unknown]} parameter @param {number} index */
function fieldFor([name, saved], index) {
  const text = asText(saved);
  if (typeof saved !== "object" && !text.includes("\n")) {
    const hint = DATE.test(String(saved)) ? "A day such as “yesterday” or “end of last month”, or a date." : undefined;
    return field(sentence(name), PREFIX + name, { value: text, required: false, hint });
  }
  const id = `parameter-${index}`;
  return h(
    "div.field",
    h("label", { for: id }, sentence(name)),
    h("textarea", { id, name: PREFIX + name, rows: 4 }, text),
    isListOfWords(saved) && h("small", "One on each line."),
  );
}

/** @param {{ id: string, status: string, answer: string }} result */
const outcome = ({ id, status, answer }) =>
  h(
    "div.card.answer",
    h("div.tools", badge(status), h("a", { href: `#/tasks/${id}` }, status === "needs_human" ? "Open the question" : "Open the run")),
    status !== "needs_human" && markdown(answer),
  );

/**
 * The panel keeps what was typed, and the last result, until the saved values change.
 * @param {string} name
 * @returns {(saved: Parameters) => unknown}
 */
export function runPanel(name) {
  const address = path`api/workflows/${name}`;
  const result = h("div.result", { role: "status" });
  /** @type {{ saved: string, form: HTMLElement } | null} */
  let drawn = null;

  /** @param {Parameters} saved */
  function formFor(saved) {
    async function send(/** @type {Record<string, string>} */ values) {
      const typed = Object.keys(saved).map((key) => [key, values[PREFIX + key].replaceAll("\r\n", "\n")]);
      const changed = typed.filter(([key, text]) => text !== asText(saved[key]));
      const parameters = Object.fromEntries(changed.map(([key, text]) => [key, asValue(key, text, saved[key])]));
      if (values.button === "save") return request("PATCH", `${address}/parameters`, parameters).then(() => "Saved.");
      fill(result, h("div.card.answer", h("p", badge("running"))));
      try {
        fill(result, outcome(await post(`${address}/run`, { parameters })));
      } catch (error) {
        fill(result);
        throw error;
      }
    }
    const fields = Object.entries(saved).map(fieldFor);
    return checkedForm("card.stack.run-form", send, fields.length ? fields : h("p.quiet", "It needs no values."), [
      h("button.button.primary", "Run"),
      fields.length > 0 && h("button.button", { name: "button", value: "save" }, "Save these values"),
    ]);
  }

  return (saved) => {
    if (drawn?.saved !== JSON.stringify(saved)) drawn = { saved: JSON.stringify(saved), form: formFor(saved) };
    return [section("Run", drawn.form), result];
  };
}
