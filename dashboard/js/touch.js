// A finger on the live picture: a swipe scrolls the page, and anything else is left to be a click or a drag.

const SLACK = 10; // pixels that a tap may wander
const HOLD_MS = 350; // a finger that has rested this long drags

/**
 * @param {PointerEvent} down
 * @param {boolean} dragsSideways as a challenge's slider needs
 * @returns {(move: PointerEvent) => { x: number, y: number } | null} how far to scroll, or null if it is no swipe
 */
export function swipeFrom(down, dragsSideways) {
  let last = down;
  /** @type {boolean | undefined} */
  let isSwipe = down.pointerType === "touch" ? undefined : false;
  return (move) => {
    const by = { x: last.clientX - move.clientX, y: last.clientY - move.clientY };
    if (isSwipe === undefined && Math.hypot(by.x, by.y) > SLACK) {
      const isSlider = dragsSideways && Math.abs(by.x) > Math.abs(by.y);
      isSwipe = move.timeStamp - down.timeStamp < HOLD_MS && !isSlider;
    }
    if (!isSwipe) return null;
    last = move;
    return by;
  };
}
