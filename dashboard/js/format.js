// Numbers, money and times as a person reads them.

const UNITS = { day: 86400, hour: 3600, minute: 60 };
const relative = new Intl.RelativeTimeFormat("en", { numeric: "auto" });

export const number = (value) => value.toLocaleString("en");
export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
export const sentence = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
export const modelName = (name) => (name === "builtin" ? "Built-in planner" : name);
export const shortUrl = (url) => url.replace(/^https?:\/\/(www\.)?/, "").replace(/\/$/, "");

let timeZone; // the browser's own, until the daemon has named one

export function setZone(name) {
  try {
    timeZone = new Intl.DateTimeFormat("en", { timeZone: name }).resolvedOptions().timeZone;
  } catch {
    timeZone = undefined; // a machine's zone may have no name that a browser knows
  }
}

export const zone = () => new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone;

const DAY = { month: "short", day: "numeric" };
const CLOCK = { hour: "numeric", minute: "2-digit", timeZoneName: "short" };
const written = (style) => (time, other) =>
  new Date(time).toLocaleString("en", { ...style, timeZone: other?.zone ?? timeZone });

/** Each takes a time, and `{ zone }` for another zone than the setting's. */
export const day = written(DAY);
export const clock = written(CLOCK);
export const moment = written({ ...DAY, year: "numeric", ...CLOCK });

/** An amount is never rounded: what is approved must be what the page showed. */
export function money(amount, currency) {
  const style = /^[A-Z]{3}$/.test(currency) ? { style: "currency", currency } : { minimumFractionDigits: 2 };
  const text = new Intl.NumberFormat("en", { ...style, maximumFractionDigits: 8 }).format(amount);
  return style.currency || !currency ? text : `${text} ${currency}`;
}

export const cost = (usd) => (usd == null ? "unknown" : `$${usd.toFixed(usd && usd < 0.1 ? 4 : 2)}`);

export function duration(seconds) {
  if (seconds < 1) return `${Math.round(seconds * 1000)} ms`;
  return seconds < 90 ? `${seconds.toFixed(1)} s` : `${Math.round(seconds / 60)} min`;
}

export function fromNow(time) {
  const seconds = (new Date(time) - Date.now()) / 1000;
  const [unit, size] = Object.entries(UNITS).find(([, length]) => Math.abs(seconds) >= length) ?? [];
  if (!unit) return seconds > 5 ? "within a minute" : "just now";
  return relative.format(Math.round(seconds / size), unit);
}
