// Where to put the pointer so that an element, and nothing else, receives it.

const SPOTS = [
  [0.5, 0.5],
  [0.25, 0.5],
  [0.75, 0.5],
  [0.5, 0.2],
  [0.5, 0.8],
  [0.1, 0.1],
  [0.9, 0.9],
  [0.9, 0.1],
  [0.1, 0.9],
];
const PRESS_EVENTS = [
  "pointerdown",
  "mousedown",
  "pointerup",
  "mouseup",
  "click",
  "auxclick",
  "dblclick",
  "contextmenu",
];
const PRESS_WITHIN = 5000; // after that, a press is a person's
let aimed = null; // the element that the next press is meant for
let aimedAt = 0;
let missed = null; // what was about to get it instead

/** The element, then the labels that stand in for it. */
const surfacesOf = (el) => [el, ...(el.labels ?? [])];
const reaches = (hit, el) => surfacesOf(el).some((surface) => api.contains(surface, hit));

function boxesOf(el) {
  const boxes = [...el.getClientRects()].filter((box) => box.width > 1 && box.height > 1);
  return boxes.length ? boxes : [...el.children].slice(0, 10).flatMap(boxesOf);
}

function* spotsOn(el) {
  for (const box of surfacesOf(el).flatMap(boxesOf)) {
    const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
    const [width, height] = [Math.min(box.right, innerWidth) - left, Math.min(box.bottom, innerHeight) - top];
    if (width <= 0 || height <= 0) continue;
    for (const [across, down] of SPOTS) {
      const [x, y] = [left + width * across, top + height * down];
      yield { x, y, hit: api.elementAt(x, y) };
    }
  }
}

/** Prefers a spot that is not on another control inside the element, such as a link in a checkbox's label. */
function freeSpot(el) {
  let fallback = null;
  for (const spot of spotsOn(el)) {
    if (!reaches(spot.hit, el)) continue;
    const receiver = api.closest(
      spot.hit,
      (node) => surfacesOf(el).includes(node) || api.isControlRole(api.roleOf(node)),
    );
    if (surfacesOf(el).includes(receiver)) return spot;
    fallback ??= spot;
  }
  return fallback;
}

/** Scrolls if need be, and gives { x, y, hit }, or null if the element cannot be reached. */
api.clickPoint = (el) => {
  let spot = freeSpot(el);
  const surface = surfacesOf(el).find((node) => boxesOf(node).length) ?? el;
  for (const block of ["center", "end", "start"]) {
    if (spot) break;
    surface.scrollIntoView({ block, inline: "center", behavior: "instant" });
    spot = freeSpot(el);
  }
  return spot;
};

function failCovered(el, hit) {
  const cover = api.closest(hit, (node) => api.floats(node) && !api.contains(node, el)) ?? hit;
  api.fail("covered", `${api.mention(el)} is covered by ${api.mention(cover)}. Close or answer that first.`);
}

const isMoving = (el) =>
  document.getAnimations().some(({ effect, playState }) => {
    const { endTime, localTime } = effect.getComputedTiming();
    return playState === "running" && endTime - localTime < 1000 && api.contains(effect.target, el);
  });

api.aim = async (el, { press, point }) => {
  if (press && api.isDisabled(el)) api.fail("failed", `${api.mention(el)} is disabled.`);
  for (let waits = 0; waits < 40 && isMoving(el); waits++) await api.pause(25);
  if (window !== top && !point) el.scrollIntoViewIfNeeded(); // its frame may be out of view
  const host = !press && !point && api.hoverHostOf(el);
  const spot = point ? { x: point[0], y: point[1] } : api.clickPoint(host || el);
  if (!spot) {
    const hit = spotsOn(el).next().value?.hit;
    if (hit && api.isVisible(el)) failCovered(el, hit);
    api.fail("covered", `${api.mention(el)} is not visible. Open the menu or section that holds it first.`);
  }
  [aimed, missed, aimedAt] = [press ? el : null, null, performance.now()];
  api.beginAction(el);
  return [spot.x, spot.y];
};

/** Null if it is out of view. A drop target may lie under other things. */
api.centreInView = (el) => {
  const spot = spotsOn(el).next().value;
  return spot ? [spot.x, spot.y] : null;
};

/** A point inside an iframe, in the coordinates of the frame around it. */
api.pointThrough = (frame, [x, y]) => {
  const { left, top, scale } = contentBox(frame);
  const point = [left + x * scale, top + y * scale];
  const hit = api.elementAt(...point);
  if (hit !== frame) {
    frame.scrollIntoView({ block: "nearest", behavior: "instant" });
    hit ? failCovered(frame, hit) : api.fail("covered", `${api.mention(frame)} is out of view.`);
  }
  api.beginAction();
  return point;
};

api.pointInside = (frame, [x, y]) => {
  const { left, top, scale } = contentBox(frame);
  return [(x - left) / scale, (y - top) / scale];
};

function contentBox(frame) {
  const box = frame.getBoundingClientRect();
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  const scale = box.width / frame.offsetWidth || 1;
  const [left, top] = [frame.clientLeft + parseFloat(paddingLeft), frame.clientTop + parseFloat(paddingTop)];
  return { left: box.left + left * scale, top: box.top + top * scale, scale };
}

/** Throws if the page moved something else under the pointer; that press was swallowed. */
api.confirmPress = (el) => {
  const hit = missed;
  aimed = missed = null;
  if (hit) failCovered(el, hit);
};

// Registered before any script of the page, so these run first.
for (const type of PRESS_EVENTS) {
  const check = (event) => {
    if (!aimed || !event.isTrusted || performance.now() - aimedAt > PRESS_WITHIN) return;
    if (type === "pointerdown") {
      const hit = api.elementAt(event.clientX, event.clientY);
      if (reaches(hit, aimed)) aimed = null;
      else missed = hit;
    }
    if (!missed) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  window.addEventListener(type, check, true);
}
