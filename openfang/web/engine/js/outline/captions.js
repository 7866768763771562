// A field with no label is named after the words that a person would take for one.

const TOGGLES = new Set(["checkbox", "radio", "switch"]);
const LONGEST_CAPTION = 60;
const ROW_REACH = 25;

/**
 * @param {Line[]} lines
 * @param {number} index
 */
function captionBeside(lines, index) {
  const field = lines[index];
  const neighbours = [lines[index - 1], lines[index + 1]].filter((line) => line?.role === "text" && !line.minor);
  const caption = neighbours.length ? api.captionOf(field.node) : "";
  return neighbours.find((line) => line.name === caption && (!field.row || line.row === field.row));
}

/**
 * @param {Line[]} lines
 * @param {number} index
 */
function textsOfRow(lines, index) {
  const { row } = lines[index];
  const inRow = lines.slice(Math.max(0, index - ROW_REACH), index + ROW_REACH).filter((line) => line.row === row);
  if (!row || inRow.filter((line) => TOGGLES.has(line.role)).length > 1) return [];
  return inRow.filter((line) => /\p{L}[\p{L}\p{N}]/u.test(line.name.replace(/\[\w+=[#\w]+\]/g, "")));
}

/** A switch stands for its row, whatever else that says. A box beside several texts only marks the row. */
function titleOf(/** @type {Line[]} */ worded, /** @type {boolean} */ isSwitch) {
  const texts = worded.filter((line) => ["text", "heading"].includes(line.role));
  return isSwitch || worded.length === 1 ? texts[0] : undefined;
}

api.lendCaptions = (/** @type {Line[]} */ lines) => {
  lines.forEach((field, index) => {
    if (field.name || !field.hasRef || !api.isFieldRole(field.role)) return;
    const isSwitch = field.role === "switch" || api.looksLikeSwitch(field.node.parentElement);
    const caption =
      titleOf(TOGGLES.has(field.role) ? textsOfRow(lines, index) : [], isSwitch) ?? captionBeside(lines, index);
    if (!caption || caption.name.length > LONGEST_CAPTION || caption.name.includes(" | ")) return;
    Object.assign(field, { name: caption.name, isCaptioned: true });
    field.state = field.state.replace(/ \[hint=[^\]]*\]/, "");
    if (caption.role !== "text") return;
    caption.minor = caption.repeats = true;
    const place = lines.lastIndexOf(caption, index);
    if (isSwitch && place >= 0) [lines[place], lines[index]] = [field, caption]; // before what explains it
  });
};
