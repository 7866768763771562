// Radios and checkboxes that a page draws itself, described like the browser's own.

const DRAWN_TOGGLES = ":is([role=radio], [role=checkbox], [role=switch]):not(input)";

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

/** @param {{ regionOf: (element: Element) => string, inFull: boolean }} detail */
api.describeDrawnToggles = ({ regionOf, inFull }) => {
  const all = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(DRAWN_TOGGLES)]);
  const toggles = all.filter((toggle) => api.isVisible(toggle) && !dressesAField(toggle));
  const formKeyOf = inFull && toggles.length ? api.formKeyFinder() : () => "";
  return toggles.map((toggle) => {
    const group = toggle.closest("[role=radiogroup], fieldset") ?? toggle.parentElement ?? toggle;
    const isRadio = toggle.role === "radio";
    const label = api.clip(labelOfToggle(toggle), 200);
    const checked = toggle.ariaChecked === "true";
    const form = toggle.closest("form");
    return {
      ref: api.refOf(toggle),
      label,
      name: isRadio ? api.refOf(group) : toggle.getAttribute("name"),
      id: toggle.getAttribute("id"),
      type: isRadio ? "radio" : "checkbox",
      legend: api.clip(api.squash(group.ariaLabel ?? group.querySelector("legend")?.textContent ?? ""), 80),
      required: (isRadio ? group : toggle).ariaRequired === "true",
      shown: checked ? label : "",
      checked,
      disabled: api.isDisabled(toggle),
      form: inFull && form ? api.refOf(form) : formKeyOf(toggle),
      region: regionOf(toggle),
      box: api.boxOf(toggle),
    };
  });
};
