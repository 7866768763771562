// A page's picture, with a button over each value and variant. The form beside it does the same from a keyboard.

import { h } from "../dom.js";
import { shortUrl } from "../format.js";
import { note } from "../parts.js";

/** @typedef {import("./pointing.js").Spot} Spot */
/** @typedef {import("./pointing.js").Option} Option */

const MARGIN = 3; // of the page's pixels, around a value

/**
 * @param {import("./pointing.js").Look} look
 * @param {{ choose: (spot: Spot) => void, chooseOption: (option: Option) => void, isWatched: (option: Option) => boolean }} handlers
 */
export function pagePicture(look, { choose, chooseOption, isWatched }) {
  /** @type {Map<HTMLElement, import("./pointing.js").Box>} */
  const boxes = new Map();
  /** @type {Map<Spot, HTMLElement>} */
  const buttons = new Map();
  /** @param {string} kind @param {string} label @param {() => void} onclick @returns {HTMLElement} */
  const button = (kind, label, onclick) =>
    h(`button.spot.${kind}`, { type: "button", tabindex: -1, title: label, "aria-label": label, onclick });

  for (const spot of look.spots) {
    if (!spot.box) continue;
    const over = button("of-value", `${spot.label}: ${spot.text}`, () => choose(spot));
    buttons.set(spot, over);
    boxes.set(over, spot.box);
  }
  // The options of a drop-down share its box.
  for (const options of Map.groupBy(look.options, (option) => JSON.stringify(option.box)).values()) {
    const [first] = options;
    if (!first.box) continue;
    const single = () => button("of-option", `Choose ${first.name}`, () => chooseOption(first));
    boxes.set(options.length > 1 ? dropDown(options, chooseOption, isWatched) : single(), first.box);
  }

  const bytes = Uint8Array.from(atob(look.picture), (character) => character.charCodeAt(0));
  const source = URL.createObjectURL(new Blob([bytes], { type: "image/jpeg" }));
  /** @type {HTMLImageElement} */
  const image = h("img", { src: source, alt: `The page “${look.title}”`, onload: placeButtons });
  const sheet = h("div.sheet", image);
  /** @type {HTMLElement} */
  const frame = h("div.page-frame", { tabindex: 0, role: "group", "aria-label": "Picture of the page" }, sheet);

  function placeButtons() {
    URL.revokeObjectURL(source);
    const across = (/** @type {number} */ pixels) => `${(pixels / image.naturalWidth) * 100}%`;
    const down = (/** @type {number} */ pixels) => `${(pixels / image.naturalHeight) * 100}%`;
    for (const [over, { x, y, width, height }] of boxes) {
      const size = { width: across(width + 2 * MARGIN), height: down(height + 2 * MARGIN) };
      Object.assign(over.style, { left: across(x - MARGIN), top: down(y - MARGIN), ...size });
      sheet.append(over);
    }
    reveal(sheet.querySelector("[aria-pressed=true]") ?? sheet.querySelector(".spot"));
  }

  /** Scrolls the picture, and not the view. @param {HTMLElement | null | undefined} over */
  function reveal(over) {
    if (!over?.isConnected) return;
    const [inner, outer] = [over.getBoundingClientRect(), frame.getBoundingClientRect()];
    if (inner.left < outer.left || inner.right > outer.right) frame.scrollLeft = over.offsetLeft - frame.clientWidth / 2;
    if (inner.top < outer.top || inner.bottom > outer.bottom) frame.scrollTop = over.offsetTop - frame.clientHeight / 2;
  }

  /** @param {Spot} chosen */
  function mark(chosen) {
    for (const [spot, over] of buttons) over.ariaPressed = String(spot === chosen);
    reveal(buttons.get(chosen));
  }

  function toggleZoom() {
    zoom.ariaPressed = String(sheet.classList.toggle("full-size"));
    reveal(sheet.querySelector("[aria-pressed=true]"));
  }

  const zoom = h("button.button.zoom", { onclick: toggleZoom, "aria-pressed": "false" }, "Zoom");
  const isIncomplete = look.is_cut || look.spots.some((spot) => !spot.box);
  const element = h(
    "div.card.window",
    h("div.address-bar", h("span.address", shortUrl(look.url)), zoom),
    frame,
    isIncomplete && note("plain", "Not every value is marked in this picture. The list has the others."),
  );
  return { element, mark };
}

/** @param {Option[]} options @param {(option: Option) => void} choose @param {(option: Option) => boolean} isWatched */
function dropDown(options, choose, isWatched) {
  /** @type {HTMLSelectElement} */
  const select = h(
    "select",
    { tabindex: -1, "aria-label": `Choose ${options[0].question || "a variant"}`, onchange: () => choose(options[select.selectedIndex]) },
    options.map((option) => h("option", option.name)),
  );
  select.selectedIndex = options.findIndex(isWatched);
  return h("span.spot.of-option", select);
}
