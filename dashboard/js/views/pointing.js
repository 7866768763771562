// Making a watch by pointing at a value in a picture of the page.

import { hand, post } from "../api.js";
import { checkedForm } from "../dialogs.js";
import { fill, h } from "../dom.js";
import { count } from "../format.js";
import { empty, form, heading, input, note } from "../parts.js";
import { conditionFields, conditionOf } from "./pointing_conditions.js";
import { pagePicture } from "./pointing_picture.js";
import { tellSaved, timeField } from "./schedule_forms.js";

/** @typedef {{ x: number, y: number, width: number, height: number }} Box */
/**
 * @typedef {object} Spot
 * @property {"product" | "number" | "text" | "page"} kind
 * @property {string} label
 * @property {string} text
 * @property {string | null} amount
 * @property {string} unit
 * @property {Box | null} box
 */
/** @typedef {{ question: string, name: string, group: string, is_chosen: boolean, is_available: boolean, box: Box | null }} Option */
/** @typedef {{ url: string, title: string, picture: string, is_cut: boolean, spots: Spot[], left_out: number, options: Option[] }} Look */

/** @type {Spot} */
const WHOLE_PAGE = { kind: "page", label: "The whole page", text: "", amount: null, unit: "", box: null };

const asSent = (/** @type {Option[]} */ variant) => variant.map(({ question, name }) => ({ question, name }));

export function pointing() {
  const problem = h("div.problem", { role: "alert" });
  const stage = h(
    "div.stage",
    empty("hand", "Paste an address", "You will see the page, and can click the price, number or variant to watch."),
  );
  let turn = 0;

  /** @param {string} url @param {Option[]} variant */
  async function open(url, variant) {
    const own = ++turn;
    const spec = stage.querySelector("[name=spec]")?.value ?? "every morning";
    fill(problem);
    stage.ariaBusy = "true";
    stage.inert = true;
    try {
      /** @type {Look} */
      const look = await post("api/pointing/look", { url, variant: asSent(variant), hand });
      if (own === turn) fill(stage, chooser(look, variant, spec, (other) => open(look.url, other)));
    } catch (error) {
      if (own !== turn) return;
      fill(problem, note("bad", /** @type {Error} */ (error).message));
      if (!variant.length) fill(stage); // what is shown is another address
    }
    if (own !== turn) return;
    stage.ariaBusy = null;
    stage.inert = false;
    if (variant.length) stage.querySelector(".option[aria-pressed=true]")?.focus({ preventScroll: true });
  }

  return [
    h("a.back", { href: "#/schedules" }, "← Schedules"),
    heading("Watch a page", "The hand opens it as each check will, and shows you a picture."),
    form(
      "card.inline",
      (/** @type {{ url: string }} */ { url }) => open(url, []),
      input("url", "Address of the page", { placeholder: "https://shop.example/blue-mug", inputmode: "url", autocapitalize: "off" }),
      h("button.button.primary", "Show the page"),
    ),
    problem,
    stage,
  ];
}

/**
 * @param {Look} look
 * @param {Option[]} variant what was chosen before this look
 * @param {string} spec
 * @param {(variant: Option[]) => void} lookAgain
 */
function chooser(look, variant, spec, lookAgain) {
  const spots = [...look.spots, WHOLE_PAGE];
  const isEvident = spots[0].kind === "product" || look.spots.length <= 1;
  /** @type {Spot | null} */
  let chosen = null;

  /** @param {Option} option */
  function chooseOption(option) {
    const groups = look.options.map((each) => each.group);
    const others = variant.filter((each) => each.group !== option.group);
    lookAgain([...others, option].sort((a, b) => groups.indexOf(a.group) - groups.indexOf(b.group)));
  }
  /** A sold-out option is watched though the page cannot show it. @param {Option} option */
  function isWatched(option) {
    const asked = variant.find((each) => each.group === option.group);
    return asked ? asked.name === option.name : option.is_chosen;
  }
  /** @param {Spot} spot */
  function choose(spot) {
    chosen = spot;
    list.value = String(spots.indexOf(spot));
    picture.mark(spot);
    fill(summary, h("p.quiet", spot.label), spot.text && h("p.figure", spot.text));
    fill(condition, conditionFields(spot));
  }
  /** @param {Record<string, string>} values */
  async function create(values) {
    if (!chosen) throw new Error("Choose a value first.");
    const reads = chosen.kind === "product" ? "product" : "page";
    const watch = { url: look.url, variant: asSent(variant), reads, when: conditionOf(chosen, values), spec: values.spec, hand };
    tellSaved("The watch is set", await post("api/pointing/watch", watch));
    location.hash = "#/schedules";
  }

  const picture = pagePicture(look, { choose, chooseOption, isWatched });
  const summary = h("div.chosen", { role: "status" }, h("p", "The page has several values. Click the one to watch."));
  const condition = h("div.stack");
  /** @type {HTMLSelectElement} */
  const list = h(
    "select",
    { id: "spot", required: true, onchange: () => choose(spots[Number(list.value)]) },
    h("option", { value: "", disabled: true, selected: true }, "Choose…"),
    spots.map((spot, index) => h("option", { value: index }, [spot.label, spot.text].filter(Boolean).join(": "))),
  );
  const leftOut = look.left_out > 0 && h("small", `${count(look.left_out, "other value")} cannot be told apart by a label.`);
  const panel = checkedForm(
    "card.stack.watch-form",
    create,
    [
      h("h2", "What is watched"),
      summary,
      h("div.field", h("label", { for: "spot" }, "Value"), list, leftOut),
      optionRows(look.options, isWatched, chooseOption),
      condition,
      timeField(spec),
    ],
    h("button.button.primary", "Start watching"),
  );
  if (isEvident) choose(spots[0]);
  return h("div.pointing", picture.element, panel);
}

/** @param {Option[]} options @param {(option: Option) => boolean} isWatched @param {(option: Option) => void} choose */
function optionRows(options, isWatched, choose) {
  const chip = (/** @type {Option} */ option) =>
    h(
      "button.option",
      { type: "button", "aria-pressed": String(isWatched(option)), onclick: () => choose(option) },
      option.name,
      !option.is_available && h("span.quiet", " sold out"),
    );
  return [...Map.groupBy(options, (option) => option.group).values()].map((group) =>
    h("fieldset.field", h("legend", group[0].question || "Variant"), h("div.chips", group.map(chip))),
  );
}
