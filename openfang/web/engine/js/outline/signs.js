// Words that are drawn as icons, and colours that stand for words.

const LIGATURE = /^\s*[a-z][a-z0-9_]+\s*$/;
const ICON_FONT = /^"?(?:material (?:icons|symbols)|google symbols|font ?awesome|[\w -]*icons?\b)/i;
const CODE_CLASS = /diff(?!er|ic)|patch|hunk/i;
const LEAST_TINT = 12;

/**
 * @param {string} text
 * @param {Element} holder
 */
api.isIconWord = (text, holder) => LIGATURE.test(text) && ICON_FONT.test(getComputedStyle(holder).fontFamily);

/** Whether a colour inside it may mark a line as added or removed. */
api.mayShowDiff = (/** @type {Element} */ element) => {
  if (element.localName === "pre" || CODE_CLASS.test(element.getAttribute("class") ?? "")) return true;
  return element.localName === "table" && getComputedStyle(element).fontFamily.includes("mono");
};

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @returns {"added" | "removed" | ""}
 */
api.diffMarkOf = (element, style) => {
  const [red, green, blue, alpha] = style.backgroundColor.match(/[\d.]+/g)?.map(Number) ?? [];
  if (alpha === 0 || !style.backgroundColor.startsWith("rgb") || !element.textContent?.trim()) return "";
  if (green - red >= LEAST_TINT && green > blue) return "added";
  return red - green >= LEAST_TINT && Math.abs(green - blue) < (red - green) / 2 + 5 ? "removed" : "";
};
