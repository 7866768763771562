// The conditions that fit a value, as fields, and as the words that a schedule takes.

import { field } from "../dialogs.js";
import { fill, h } from "../dom.js";
import { withUnit } from "../units.js";

/** @typedef {import("./pointing.js").Spot} Spot */
/** @typedef {{ says: string, needs?: "limit" | "percent" | "words" }} Test */

/** @type {Record<string, Test>} */
const TESTS = {
  below: { says: "It falls below…", needs: "limit" },
  above: { says: "It rises above…", needs: "limit" },
  drops: { says: "It drops" },
  rises: { says: "It rises" },
  "drops by": { says: "It drops by a percentage…", needs: "percent" },
  "rises by": { says: "It rises by a percentage…", needs: "percent" },
  "back in stock": { says: "It is back in stock" },
  changes: { says: "It changes" },
  "new item": { says: "A list has a new item" },
  appears: { says: "Some words appear…", needs: "words" },
  goes: { says: "Some words go…", needs: "words" },
};
const OF_A_NUMBER = ["below", "above", "drops", "rises", "drops by", "rises by"];

/** The likeliest comes first. @param {Spot} spot */
function testsFor({ kind, amount, text }) {
  if (kind === "page") return ["changes", "new item", "appears", "goes"];
  if (kind === "text") return ["changes"];
  if (kind === "number") return [...OF_A_NUMBER, "changes"];
  const isAway = amount === null || text.endsWith("sold out");
  return isAway ? ["back in stock", ...OF_A_NUMBER, "changes"] : [...OF_A_NUMBER, "back in stock", "changes"];
}

/** @param {Spot} spot @param {Test} test */
function detailField({ unit, amount }, { needs }) {
  if (needs === "words") return field("The words", "detail");
  if (needs === "percent") return field("Percent", "detail", { type: "number", step: "any", min: 0, value: 10 });
  const limit = { type: "number", step: "any", placeholder: amount && `Now ${amount}` };
  return needs && field(unit ? `Limit, in ${unit}` : "Limit", "detail", limit);
}

/** @param {Spot} spot */
export function conditionFields(spot) {
  const detail = h("div.stack");
  const showDetail = () => fill(detail, detailField(spot, TESTS[select.value]));
  /** @type {HTMLSelectElement} */
  const select = h(
    "select",
    { id: "test", name: "test", onchange: showDetail },
    testsFor(spot).map((test) => h("option", { value: test }, TESTS[test].says)),
  );
  showDetail();
  return [h("div.field", h("label", { for: "test" }, "Tell me when"), select), detail];
}

/** With three decimals, 1.250 EUR would be read as more than a thousand. @param {string} number */
const unmistakable = (number) => (/\.\d{3}$/.test(number) ? `${number}0` : number);

/** @param {Spot} spot @param {Record<string, string>} values of its fields */
export function conditionOf({ kind, label, unit }, { test, detail }) {
  const name = ["number", "text"].includes(kind) ? `"${label}" ` : "";
  switch (TESTS[test].needs) {
    case "words":
      return `"${detail.trim()}" ${test}`;
    case "percent":
      return `${name}${test} ${detail}%`;
    case "limit":
      return `${name}${test} ${withUnit(unmistakable(detail), unit)}`;
    default:
      return test === "changes" && !name ? "any change" : name + test;
  }
}
