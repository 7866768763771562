// Lines that a default outline can do without.

/** A card's picture, its link and its title often say the same thing. The fullest link is enough. */
api.markRepeats = (lines) => {
  lines.forEach((line, index) => {
    if (line.hasRef && line.node.matches?.(api.RESTYLED)) markFace(line, lines.slice(index + 1, index + 3));
    if (line.role !== "link" && line.role !== "img" && line.role !== "clickable") return;
    for (let near = Math.max(0, index - 3); near <= index + 3 && near < lines.length; near++) {
      const other = lines[near];
      if (other !== line && !other.minor && isRepeatOf(line, other)) line.minor = line.repeats = true;
    }
  });
};

/** A styled select or checkbox is drawn by the element after it. The real one does all that its face does. */
function markFace(field, following) {
  const face = field.node.nextElementSibling;
  const value = api.squash(api.shownValue(field.node));
  const saysValue = (line) => (line.name || api.shownValue(line.node)) === value;
  for (const line of following) {
    const isDrawn = line.hasRef && !line.node.matches("input, select, textarea, button, a[href]");
    if (isDrawn && face?.contains(line.node) && saysValue(line) && !api.isVisible(field.node))
      line.minor = line.repeats = true;
  }
}

function isRepeatOf(line, other) {
  if (!other.name.includes(line.name.replace(/\s*(…|\.\.\.)$/, ""))) return false;
  if (line.role === "img") return true;
  if (line.role === "link" && other.role === "link") return isSameLink(line.node, other.node);
  // A link inside a tab, or the painted face of a button.
  const parent = line.node.parentElement;
  return (
    other.name === line.name &&
    api.isControlRole(other.role) &&
    parent?.childElementCount <= 2 &&
    parent.contains(other.node)
  );
}

function isSameLink(one, other) {
  const href = one.getAttribute("href");
  return href?.length > 1 && !href.startsWith("javascript:") && href === other.getAttribute("href");
}
