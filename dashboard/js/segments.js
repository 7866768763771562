// A choice among a few, as a row of buttons.

import { h } from "./dom.js";

/**
 * @template {string} Choice
 * @param {string} label
 * @param {Choice[]} choices the first is pressed
 * @param {(choice: Choice) => void} onchange
 */
export function segments(label, choices, onchange) {
  /** @type {HTMLElement[]} */
  const buttons = choices.map((choice, index) => {
    function onclick() {
      buttons.forEach((button, other) => (button.ariaPressed = String(other === index)));
      onchange(choice);
    }
    return h("button", { type: "button", "aria-pressed": String(index === 0), onclick }, choice);
  });
  return h("div.segments", { role: "group", "aria-label": label }, buttons);
}
