// The order of an outline: what floats above the page, then the content, then the site's menus.

function elementOnTopOf(el) {
  const box = el.getBoundingClientRect();
  const [left, right] = [Math.max(box.left, 0), Math.min(box.right, innerWidth)];
  const [top, bottom] = [Math.max(box.top, 0), Math.min(box.bottom, innerHeight)];
  return left < right && top < bottom ? api.elementAt((left + right) / 2, (top + bottom) / 2) : null;
}

function isBackdrop(el) {
  if (el.matches(":modal")) return true;
  if (getComputedStyle(el).position !== "fixed") return false;
  const box = el.getBoundingClientRect();
  return box.width >= 0.9 * innerWidth && box.height >= 0.9 * innerHeight;
}

/** The floating elements that a person can reach, if the rest of the page lies under a backdrop. */
function modalLayers(lines) {
  const layers = [...new Set(lines.map((line) => line.layer))].filter(Boolean);
  if (!layers.length) return null;
  const isNative = layers.some((layer) => layer.matches(":modal"));
  if (!isNative && !api.closest(api.elementAt(2, innerHeight - 2), isBackdrop)) return null;
  const onTop = layers.filter((layer) => api.contains(layer, elementOnTopOf(layer)));
  const beneath = lines.filter((line) => !onTop.includes(line.layer));
  if (!onTop.length || !beneath.length) return null;
  if (isNative) return onTop;
  const hits = beneath
    .slice(0, 12)
    .map((line) => [line, elementOnTopOf(api.elementOf(line.node))])
    .filter(([, hit]) => hit);
  const isCovered = ([line, hit]) => {
    const backdrop = api.closest(hit, isBackdrop);
    return backdrop ? !api.contains(backdrop, line.node) : onTop.some((layer) => api.contains(layer, hit));
  };
  return hits.every(isCovered) ? onTop : null;
}

const isFloatingDialog = (el) =>
  el?.matches("dialog, [role$=dialog]") &&
  api.closest(el, (node) => /fixed|absolute/.test(getComputedStyle(node).position));

api.arrange = (lines) => {
  const modal = modalLayers(lines);
  const dialogs = new Set([...new Set(lines.map((line) => line.layer))].filter(isFloatingDialog));
  const floating = [];
  const content = [];
  const menus = [];
  for (const line of lines) {
    line.floats = modal ? modal.includes(line.layer) : dialogs.has(line.layer);
    line.covered = Boolean(modal) && !line.floats;
    (line.floats ? floating : line.menu ? menus : content).push(line);
  }
  return floating.concat(content, menus);
};
