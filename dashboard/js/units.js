// A number with the unit that a page gave it.

/** @param {string} digits @param {string} unit such as "$", "EUR", "%" or "GB" */
export function withUnit(digits, unit) {
  if (/^[$£€¥]$/.test(unit)) return digits.replace(/^-?/, (sign) => sign + unit);
  return `${digits}${unit === "%" ? "" : " "}${unit}`.trim();
}
