// Numbers, money and times as a person reads them.

const UNITS = { day: 86400, hour: 3600, minute: 60 };
const relative = new Intl.RelativeTimeFormat("en", { numeric: "auto" });

export const number = (value) => value.toLocaleString("en");
export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
export const sentence = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
export const shortUrl = (url) => url.replace(/^https?:\/\/(www\.)?/, "").replace(/\/$/, "");
export const day = (time) => new Date(time).toLocaleDateString("en", { month: "short", day: "numeric" });
export const clock = (time) => new Date(time).toLocaleTimeString("en", { timeStyle: "short" });
export const moment = (time) => new Date(time).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });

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
