// A drop-down that has no role for it: an element that opens a list of others.

const NAMED_AS_DROP_DOWN = /drop-?down|select(?!ed)|picker/i;

api.looksLikeDropDown = (/** @type {HTMLElement} */ element) => {
  const names = [element, element.parentElement].map((each) => each?.getAttribute("class")).join(" ");
  const looksSo = NAMED_AS_DROP_DOWN.test(names) || /[▾▼⌄]$/.test(api.textOf(element));
  return looksSo && api.fieldKind(element) === null;
};

/** The ref of the option with that text, among what the last action brought up. */
api.optionInPopUp = (/** @type {string} */ text) => {
  /** @type {Line[]} */
  const lines = api.look();
  const options = lines.filter((line) => line.hasRef && line.name && api.isInNewPopUp(line.node));
  if (!options.length) api.fail("not_found", "It was clicked, but no list of options came up.");
  const { node } = api.pickOption(
    options.map((line) => ({ label: line.name, node: line.node })),
    text,
  );
  return api.refOf(node);
};
