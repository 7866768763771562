// A region is a part of the page that loads its own data, and draws itself again when that has changed.

import { fill, h, withCode } from "./dom.js";

const BATCH_MS = 250;
const regions = new Map();
let waiting = null;

/** `options.still` is for data that no event changes: it is loaded again only by `refresh(element)`. */
export function region(load, draw, { element = h("div.region"), still = false } = {}) {
  let drawn = null;
  let latest = 0;
  async function update() {
    const turn = ++latest;
    const outcome = await load().then(
      (data) => ({ data }),
      (error) => ({ error: error.message }),
    );
    const signature = JSON.stringify(outcome);
    const isBeingEdited = element.querySelector("[data-editing]");
    if (turn !== latest || signature === drawn || isBeingEdited || (outcome.error && drawn)) return;
    element.ariaBusy = null;
    const failures = [...document.querySelectorAll(".unloaded")];
    if (outcome.error && failures.some((failure) => failure.dataset.error === outcome.error)) return;
    drawn = signature;
    keepingPlace(element, () => fill(element, outcome.error ? unloaded(outcome.error) : draw(outcome.data)));
  }
  element.ariaBusy = "true";
  regions.set(element, { update, still });
  update();
  return element;
}

const unloaded = (error) => h("p.note.bad.unloaded", { "data-error": error }, h("span", withCode(error)));

export function refresh(element) {
  if (element) return regions.get(element).update();
  for (const [each, { update, still }] of regions) {
    if (!each.isConnected) regions.delete(each);
    else if (!still) update();
  }
}

export function refreshSoon() {
  waiting ??= setTimeout(() => {
    waiting = null;
    refresh();
  }, BATCH_MS);
}

/** What had the focus, was unfolded, or was typed into a `data-draft`, is found again by its `data-key` or its address. */
function keepingPlace(element, redraw) {
  const keyOf = (el) => el.dataset.key ?? el.getAttribute("href");
  const focused = element.contains(document.activeElement) && keyOf(document.activeElement);
  const unfolded = [...element.querySelectorAll("details[open]")].map(keyOf);
  const drafts = new Map([...element.querySelectorAll("[data-draft]")].map((el) => [keyOf(el), el.value]));
  redraw();
  for (const el of element.querySelectorAll("[data-draft]")) el.value = drafts.get(keyOf(el)) ?? el.value;
  for (const el of element.querySelectorAll("[data-key], a")) {
    if (el.localName === "details") el.open = unfolded.includes(keyOf(el));
    else if (keyOf(el) === focused) el.focus({ preventScroll: true });
  }
}
