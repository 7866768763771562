// Turns what a person does to the live picture into gestures, and sends them in order.

import { post } from "./api.js";
import { h } from "./dom.js";
import { attempt } from "./parts.js";

const KEYS = /^(Enter|Tab|Backspace|Delete|Home|End|Arrow.+)$/;
const MAX_PLACES = 499;
const MAX_PRESS_MS = 30_000;

/** Gives the field that takes the keys. It is a real one, so that a phone shows its keyboard and paste works. */
export function remoteControl(image, address) {
  const send = queue(address);
  const keyboard = h("input.keyboard", {
    autocapitalize: "none",
    autocorrect: "off",
    spellcheck: "false",
    autocomplete: "off",
    "aria-label": "Keys typed here go to the page. Escape leaves.",
    placeholder: "Click a field below, then type. Your keys go to the page.",
    "data-key": "keyboard",
    onkeydown(event) {
      if (event.key === "Escape") return document.getElementById("main").focus();
      if (!KEYS.test(event.key) || event.isComposing) return;
      event.preventDefault();
      send({ kind: "key", key: event.key === "Tab" && event.shiftKey ? "Shift+Tab" : event.key });
    },
    oninput(event) {
      if (!keyboard.value || event.isComposing) return;
      send({ kind: "text", text: keyboard.value });
      keyboard.value = "";
    },
  });
  followPointer(image, send, () => keyboard.focus({ preventScroll: true }));
  return keyboard;
}

function followPointer(image, send, afterwards) {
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
  });
  image.addEventListener("pointermove", (event) => path?.length < MAX_PLACES && path.push(placeOf(event)));
  image.addEventListener("pointerup", (event) => {
    if (path) send({ kind: "stroke", path: [...path, placeOf(event)] });
    path = null;
  });
  image.addEventListener("pointercancel", () => (path = null));
  image.addEventListener("click", afterwards);
  image.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      send({ kind: "wheel", at: placeOf(event), by: event.deltaY });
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
    else if (gesture.kind === "wheel" && last?.kind === "wheel") last.by += gesture.by;
    else waiting.push(gesture);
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
