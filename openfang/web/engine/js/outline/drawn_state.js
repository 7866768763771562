// State that a page keeps only in a class or in its looks: the chosen tab, and a switch that is on.

const CHOSEN = new Set(["active", "selected", "current", "checked", "chosen", "pressed", "on"]);
const DENIALS = new Set(["not", "no", "non", "un", "has", "hover", "focus"]);
const SWITCH_CLASS = /switch|toggle/i;
const KIND_OF_BUTTON = /(?:btn|button)\W*(?:primary|success|danger|submit)/i;
const WIDEST_SWITCH = 80;
const MOST_CHOICES = 30;

/** As in "is-active", "tab--selected" or "Tab_activeTab__x1". A class such as "active:underline" is only a style. */
function saysChosen(/** @type {string} */ className) {
  if (className.includes(":")) return false;
  const words = className
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[ _-]+/);
  const index = words.findIndex((word) => CHOSEN.has(word));
  if (index < 0 || DENIALS.has(words[index - 1])) return false;
  return index === words.length - 1 || (words[index] !== "on" && words[index] !== "current" && index > 0);
}

function isMarkedChosen(/** @type {Element} */ element) {
  const marks = `${element.getAttribute("class")} ${element.getAttribute("data-state")}`;
  if (/active|selected|current|checked|chosen|pressed|on\b/i.test(marks) && marks.split(/\s+/).some(saysChosen))
    return true;
  return ["data-active", "data-selected", "data-checked"].some((name) =>
    /^(true)?$/.test(element.getAttribute(name) ?? "no"),
  );
}

/** Whether it alone, among like siblings, has other classes and another colour or weight. */
function standsOut(/** @type {Element} */ element) {
  if (KIND_OF_BUTTON.test(element.getAttribute("class") ?? "")) return false;
  const count = element.parentElement?.childElementCount ?? 0;
  const neighbour = element.nextElementSibling ?? element.previousElementSibling;
  if (count < 3 || count > MOST_CHOICES || !neighbour || neighbour.className === element.className) return false;
  const others = [...(element.parentElement?.children ?? [])].filter((other) => other !== element);
  if (!others.every((other) => other.localName === element.localName && other.className === neighbour.className))
    return false;
  const [own, usual] = [element, neighbour].map((each) => getComputedStyle(each));
  return ["background-color", "font-weight", "border-bottom-color"].some(
    (name) => own.getPropertyValue(name) !== usual.getPropertyValue(name),
  );
}

/** "selected" where the page's markup says so, and "highlighted" where only its looks do. */
api.drawnStateOf = (/** @type {Element} */ control) => {
  const parent = control.parentElement;
  const holders = parent?.localName === "li" && parent.childElementCount === 1 ? [control, parent] : [control];
  if (holders.some(isMarkedChosen)) return "selected";
  return holders.some(standsOut) ? "highlighted" : "";
};

api.looksLikeSwitch = (/** @type {HTMLElement | null} */ element) => {
  if (!element || !SWITCH_CLASS.test(element.getAttribute("class") ?? "") || element.textContent?.trim()) return false;
  const { offsetWidth: width, offsetHeight: height } = element;
  return width <= WIDEST_SWITCH && width >= 1.4 * height && width <= 3 * height;
};

/** How far across the switch its knob's middle is, from 0 to 1; null if it has no knob. */
function placeOfKnob(/** @type {HTMLElement} */ element) {
  const track = element.getBoundingClientRect();
  const isKnob = (/** @type {number} */ width) => width > 0.25 * track.width && width < 0.65 * track.width;
  const knob = [...element.querySelectorAll("*")]
    .map((part) => part.getBoundingClientRect())
    .find((box) => isKnob(box.width));
  if (knob) return (knob.left + knob.width / 2 - track.left) / track.width;
  const drawn = ["::after", "::before"].map((part) => getComputedStyle(element, part));
  const style = drawn.find(({ position, width }) => position === "absolute" && isKnob(parseFloat(width)));
  if (!style) return null;
  return (parseFloat(style.left) + new DOMMatrix(style.transform).e + parseFloat(style.width) / 2) / track.width;
}

/** Whether a switch that has no role is on. Null if it is no such switch, or nothing shows which way it stands. */
api.drawnSwitchIsOn = (/** @type {HTMLElement} */ element) => {
  if (!api.looksLikeSwitch(element) || element.querySelector("input, svg, img")) return null;
  if (isMarkedChosen(element)) return true;
  const place = placeOfKnob(element);
  if (place === null || Math.abs(place - 0.5) < 0.05) return null;
  return getComputedStyle(element).direction === "rtl" ? place < 0.5 : place > 0.5;
};
