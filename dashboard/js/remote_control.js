// Turns what a person does to the live picture into gestures, and sends them in order.

import { post } from "./api.js";
import { h } from "./dom.js";
import { attempt } from "./parts.js";
import { swipeFrom } from "./touch.js";

const KEYS = /^(Enter|Tab|Backspace|Delete|Home|End|Page(Up|Down)|Arrow.+)$/;
const SHIFTED = /^(Tab|Home|End|Arrow.+)$/;
const MAX_SCROLL = 10_000;
const MAX_PLACES = 499;
const MAX_PRESS_MS = 30_000;

/** Gives the field that takes the keys. It is a real one, so that a phone shows its keyboard and paste works. */
export function remoteControl(image, address, need) {
  const send = queue(address);
  fitToPhone(image, send);
  const keyboard = h("input.keyboard", {
    autocapitalize: "none",
    autocorrect: "off",
    spellcheck: "false",
    autocomplete: "off",
    "aria-label": "Keys typed here go to the page. Escape leaves.",
    placeholder: "Choose a field below, then type.",
    "data-key": "keyboard",
    onkeydown(event) {
      if (event.key === "Escape") return document.getElementById("main").focus();
      const key = !event.isComposing && keyOf(event);
      if (!key) return;
      event.preventDefault();
      send({ kind: "key", key });
    },
    oninput(event) {
      if (!keyboard.value || event.isComposing) return;
      send({ kind: "text", text: keyboard.value });
      keyboard.value = "";
    },
  });
  followPointer(image, send, need === "captcha", () => keyboard.focus({ preventScroll: true }));
  return keyboard;
}

function keyOf({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  if ((ctrlKey || metaKey) && !altKey && !shiftKey && /^[az]$/i.test(key)) return `ControlOrMeta+${key.toLowerCase()}`;
  return KEYS.test(key) && (shiftKey && SHIFTED.test(key) ? `Shift+${key}` : key);
}

/** On a narrow screen the page is laid out for that screen, and so is any pop-up that it opens. */
function fitToPhone(image, send) {
  let seenWidth = 0;
  image.addEventListener("load", () => {
    const width = Math.max(240, image.closest(".screen").clientWidth);
    const isNew = image.naturalWidth !== seenWidth;
    seenWidth = image.naturalWidth;
    if (isNew && matchMedia("(max-width: 760px)").matches && seenWidth > width * 1.25) {
      send({ kind: "size", width, height: Math.max(320, Math.round(innerHeight * 0.62)) });
    }
  });
}

function followPointer(image, send, dragsSideways, afterwards) {
  let swipe = null;
  let path = null;
  let pressedAt = 0;
  function placeOf(event) {
    const box = image.getBoundingClientRect();
    const within = (fraction) => Math.min(1, Math.max(0, fraction));
    const ms = path ? Math.min(event.timeStamp - pressedAt, MAX_PRESS_MS) : 0;
    return { x: within((event.clientX - box.left) / box.width), y: within((event.clientY - box.top) / box.height), ms };
  }
  image.classList.add("controlled");
  image.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    image.setPointerCapture(event.pointerId);
    pressedAt = event.timeStamp;
    path = [placeOf(event)];
    swipe = { at: path[0], distance: swipeFrom(event, dragsSideways) };
  });
  image.addEventListener("pointermove", (event) => {
    const by = swipe?.distance(event);
    if (!by) return path?.length < MAX_PLACES && path.push(placeOf(event));
    path = null;
    // A picture that is larger than its frame moves first, and then the page in it.
    const frame = image.parentElement;
    const [left, top] = [frame.scrollLeft, frame.scrollTop];
    frame.scrollBy(by.x, by.y);
    const scale = image.naturalWidth / image.clientWidth;
    const [across, down] = [frame.scrollLeft === left ? by.x : 0, frame.scrollTop === top ? by.y : 0];
    if (across || down) send({ kind: "wheel", at: swipe.at, by: down * scale, across: across * scale });
  });
  image.addEventListener("pointerup", (event) => {
    if (path) send({ kind: "stroke", path: [...path, placeOf(event)] });
    path = swipe = null;
  });
  image.addEventListener("pointercancel", () => (path = swipe = null));
  image.addEventListener("contextmenu", (event) => event.preventDefault()); // a finger that rests is about to drag
  image.addEventListener("click", afterwards);
  image.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      send({ kind: "wheel", at: placeOf(event), by: event.deltaY, across: event.deltaX });
    },
    { passive: false },
  );
}

/** One request at a time. Typing and scrolling that pile up behind it are sent as one. */
function queue(address) {
  const waiting = [];
  let isSending = false;
  return async (gesture) => {
    const last = waiting.at(-1);
    if (gesture.kind === "text" && last?.kind === "text") last.text += gesture.text;
    else if (gesture.kind === "wheel" && last?.kind === "wheel") {
      for (const way of ["by", "across"]) last[way] = Math.max(-MAX_SCROLL, Math.min(MAX_SCROLL, last[way] + gesture[way]));
    } else waiting.push(gesture);
    if (isSending) return;
    isSending = true;
    await attempt(async () => {
      try {
        while (waiting.length) await post(address, waiting.shift());
      } finally {
        waiting.length = 0; // keys that were meant for a refused click must not land elsewhere
        isSending = false;
      }
    });
  };
}
