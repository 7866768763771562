// One press does one thing, even if the page has put another control under the pointer meanwhile.

const CONTROLS = "button, a.button, input[type=checkbox], label";
const DOUBLE_TAP = { ms: 350, pixels: 24 };

/** @type {MouseEvent | null} */
let lastTap = null;

/**
 * Some phones do not count taps in `detail`.
 * @param {MouseEvent} click
 */
function isSecondTap(click) {
  const isTap = click.detail > 0 && matchMedia("(pointer: coarse)").matches;
  const before = lastTap;
  // A label passes its click on to its field, with the same time.
  if (!isTap || click.timeStamp === before?.timeStamp) return false;
  lastTap = click;
  if (!before || click.timeStamp - before.timeStamp > DOUBLE_TAP.ms) return false;
  return Math.hypot(click.clientX - before.clientX, click.clientY - before.clientY) < DOUBLE_TAP.pixels;
}

/** @param {Event} event */
function drop(event) {
  event.preventDefault();
  event.stopPropagation();
}

/** @param {Event} event */
const isOnControl = ({ target }) => target instanceof Element && target.closest(CONTROLS) !== null;

export function ignoreRepeatedPresses() {
  addEventListener("click", (click) => isOnControl(click) && (click.detail > 1 || isSecondTap(click)) && drop(click), true);
  addEventListener("keydown", (key) => key.repeat && key.key === "Enter" && drop(key), true);
}
