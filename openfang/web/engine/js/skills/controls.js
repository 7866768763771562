// The links and buttons of a page, with what a skill needs to choose among them.

const CONTROLS =
  "a[href], button, summary, input:is([type=submit], [type=button], [type=image]), " +
  "[role=button], [role=link], [role=radio], [role=option], [role=tab], [role=menuitem], [onclick]";
const MAX_POINTER_CHECKS = 4000;

/** `within` is the ref of an element that holds them. */
api.listControls = (sign, within) => {
  const root = within ? api.byRef(within) : document;
  if (!root) return [];
  const title = api.titleElement();
  const regionOf = api.regionFinder(title);
  const isOwn = api.ownershipTest(title, api.findPrices(sign));
  const distanceOf = api.distanceFrom(title);
  const formKeyOf = api.formKeyFinder();
  return controlsIn(root).map((element) => ({
    ref: api.refOf(element),
    name: (api.nameOf(element) || api.textOf(element)).slice(0, 200),
    hints: `${api.namesOf(element)} ${element.getAttribute("name") ?? ""} ${element.getAttribute("rel") ?? ""}`.trim(),
    url:
      element.localName === "a" && !/^(#?$|javascript:)/.test(element.getAttribute("href") ?? "")
        ? String(element.href)
        : "",
    action: element.form?.getAttribute("action") ?? "",
    form: element.localName === "a" ? "" : formKeyOf(element),
    submits: Boolean(element.form) && ["submit", "image"].includes(element.type),
    disabled: element.matches(
      ":disabled, [aria-disabled=true], .disabled, .disabled > *, [class*=sold-out], [class*=soldout], [class*=unavailable]",
    ),
    chosen: element.matches("[aria-pressed=true], [aria-checked=true], [aria-selected=true], .selected, .active"),
    region: regionOf(element),
    own: isOwn(element),
    distance: distanceOf(element),
    box: api.boxOf(element),
  }));
};

function controlsIn(root) {
  const hasPointer = (element) => element && getComputedStyle(element).cursor === "pointer";
  let checks = 0;
  const looksClickable = (element) =>
    element.matches("div, span, li, a") &&
    checks++ < MAX_POINTER_CHECKS &&
    hasPointer(element) &&
    !hasPointer(api.parentOf(element));
  return api
    .deepAll("*", root)
    .filter((element) => (element.matches(CONTROLS) || looksClickable(element)) && api.isVisible(element));
}
