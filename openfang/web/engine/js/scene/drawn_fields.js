// Radios, checkboxes and selects that a page draws itself, with no field behind them,
// described like the browser's own.

const DRAWN_TOGGLES = ":is([role=radio], [role=checkbox], [role=switch]):not(input)";
const DRAWN_SELECTS = "[role=combobox]:not(input, select, :has(input))";

/** @typedef {{ regionOf: (element: Element) => string, inFull: boolean }} Detail */

/** @param {HTMLElement} toggle */
function labelOfToggle(toggle) {
  const label = toggle instanceof HTMLButtonElement ? toggle.labels[0] : toggle.closest("label");
  const row = toggle.parentElement;
  const isAloneInRow = row && row.querySelectorAll(DRAWN_TOGGLES).length === 1;
  return api.nameOf(toggle) || (label && api.textOf(label)) || (isAloneInRow && api.textOf(row)) || "";
}

/** One that only dresses up a real field is read as that field. @param {HTMLElement} toggle */
function dressesAField(toggle) {
  return [...toggle.querySelectorAll("input")].some((input) => api.describeField(input).usable);
}

/** @param {HTMLElement} toggle */
function describeToggle(toggle) {
  const group = toggle.closest("[role=radiogroup], fieldset") ?? toggle.parentElement ?? toggle;
  const isRadio = toggle.role === "radio";
  const label = api.clip(labelOfToggle(toggle), 200);
  const checked = toggle.ariaChecked === "true";
  return {
    label,
    name: isRadio ? api.refOf(group) : toggle.getAttribute("name"),
    type: isRadio ? "radio" : "checkbox",
    legend: api.clip(api.squash(group.ariaLabel ?? group.querySelector("legend")?.textContent ?? ""), 80),
    required: (isRadio ? group : toggle).ariaRequired === "true",
    shown: checked ? label : "",
    checked,
  };
}

/** @param {HTMLElement} select */
function describeSelect(select) {
  const tag = select instanceof HTMLButtonElement ? select.labels[0] : undefined;
  const label = (tag && api.textOf(tag)) || select.ariaLabel || api.captionOf(select) || api.nameOf(select);
  const shown = select.hasAttribute("data-placeholder") ? "" : api.choicesShownBy(select).join(", ");
  return {
    label: api.clip(label.replace(/[\s:*]+$/, ""), 200),
    name: select.getAttribute("name"),
    type: "select",
    required: select.ariaRequired === "true" || label.includes("*"),
    value: shown,
    shown,
  };
}

/** @param {Detail} detail */
api.describeDrawnFields = ({ regionOf, inFull }) => {
  const marked = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(`${DRAWN_TOGGLES}, ${DRAWN_SELECTS}`)]);
  if (!marked.length) return [];
  const standIns = new Set([...document.querySelectorAll("select, input[aria-hidden=true]")].map(api.standInOf));
  const drawn = marked.filter((each) => api.isVisible(each) && !standIns.has(each) && !dressesAField(each));
  const formKeyOf = inFull && drawn.length ? api.formKeyFinder() : () => "";
  return drawn.map((element) => {
    const form = element.closest("form");
    return {
      ...(element.matches(DRAWN_TOGGLES) ? describeToggle(element) : describeSelect(element)),
      ref: api.refOf(element),
      id: element.getAttribute("id"),
      disabled: api.isDisabled(element),
      form: inFull && form ? api.refOf(form) : formKeyOf(element),
      region: regionOf(element),
      box: api.boxOf(element),
    };
  });
};
