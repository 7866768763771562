// A product with its shops, and a watched value, each with its chart.

import { h } from "../dom.js";
import { day, moment, money } from "../format.js";
import { asTitle } from "../notice_text.js";
import { outsideLink, when } from "../parts.js";
import { COLOURS, since, timeChart } from "../time_chart.js";
import { withUnit } from "../units.js";
import { problemOf, runBadge } from "./runs.js";

/** @typedef {import("../time_chart.js").Point} Point */
/**
 * @typedef {object} Shop
 * @property {string} shop
 * @property {string | null} title
 * @property {string | null} url
 * @property {"on_sale" | keyof typeof STATES} state
 * @property {string} since
 * @property {string | null} price
 * @property {string | null} currency
 * @property {string | null} seen_at
 * @property {{ at: string, price: string, in_stock: boolean | null }[]} points
 */
/**
 * @typedef {object} Watched
 * @property {string} schedule_id
 * @property {string} label
 * @property {string} text
 * @property {string} unit
 * @property {string} prompt
 * @property {string} when
 * @property {string | null} limit
 * @property {import("./runs.js").Run | null} last_run
 * @property {{ at: string, value: string }[]} points
 */

const STATES = {
  sold_out: ["plain", "Sold out since"],
  pre_order: ["plain", "Pre-order since"],
  back_order: ["plain", "Back-order since"],
  not_listed: ["plain", "Not listed since"],
  no_price: ["plain", "No single price since"],
  unreachable: ["wait", "Unreachable since"],
  unchecked: ["wait", "Could not be read on"],
};

const seconds = (/** @type {string} */ time) => Date.parse(time) / 1000;

/** A price that could not be paid is a gap, and so is the time since the shop dropped out. @param {Shop} shop */
function pointsOf({ points, state, since: outSince }) {
  /** @type {Point[]} */
  const seen = points.map((one) => ({ time: seconds(one.at), value: one.in_stock === false ? null : Number(one.price) }));
  const last = seen.at(-1);
  const hasDroppedOut = last && state !== "on_sale" && seconds(outSince) > last.time;
  return hasDroppedOut ? [...seen, { time: seconds(outSince), value: null }] : seen;
}

/** @param {import("../time_chart.js").Chart} chart */
function chartIfAny(chart) {
  const lines = chart.lines.filter((line) => line.points.some((point) => point.value !== null));
  return lines.some((line) => line.points.length > 1) && timeChart({ ...chart, lines });
}

/** Over the time that is shown. @param {Point[]} points @param {boolean} isPrice */
function change(points, isPrice) {
  const values = points.flatMap((point) => point.value ?? []);
  const share = (values[values.length - 1] - values[0]) / Math.abs(values[0]);
  if (!Number.isFinite(share) || Math.abs(share) < 0.0005) return null;
  const tone = share < 0 ? "good" : "bad";
  return h(`span.badge.${isPrice ? tone : "plain"}`, `${share < 0 ? "Down" : "Up"} ${Math.abs(share * 100).toFixed(1)}%`);
}

/** @param {{ name: string, best: Shop[], shops: Shop[] }} product @param {number} start of the time that is shown */
export function productCard({ name, best, shops }, start) {
  // By name, so that a shop keeps its colour when the order of prices changes.
  const byName = shops.toSorted((a, b) => `${a.shop} ${a.title}`.localeCompare(`${b.shop} ${b.title}`));
  const lineOf = (/** @type {Shop} */ shop) => ({
    name: shop.shop,
    colour: byName.indexOf(shop) % COLOURS,
    points: since(pointsOf(shop), start),
  });
  const headline = (/** @type {Shop} */ offer) => {
    const shop = shops.find((one) => one.shop === offer.shop && one.title === offer.title) ?? offer;
    return [
      h("p.figure", money(offer.price, offer.currency), change(lineOf(shop).points, true)),
      h("p.quiet", `at ${offer.shop}, seen `, when(offer.seen_at)),
    ];
  };
  const charts = [...Map.groupBy(shops, (shop) => shop.currency)].map(([currency, alike]) =>
    chartIfAny({ label: `Prices of ${name}`, lines: alike.map(lineOf), show: (value) => money(value, currency) }),
  );
  const isInDoubt = shops.some((shop) => ["unreachable", "unchecked", "no_price"].includes(shop.state));
  return h(
    "article.card.price",
    h("h3", name),
    best.length ? best.map(headline) : h("p.figure.none", isInDoubt ? "No current price" : "Not on sale now"),
    charts,
    h("ul.legend.shops", shops.map((shop) => shopRow(shop, lineOf(shop).colour, name))),
  );
}

/** @param {Shop} shop @param {number} colour @param {string} product */
function shopRow({ shop, title, url, state, since: from, price, currency, seen_at: seen }, colour, product) {
  const [tone, words] = state === "on_sale" ? [] : STATES[state];
  return h(
    `li.series-${colour}`,
    h(
      "div.grow",
      url ? outsideLink(url, shop) : shop,
      title && title !== product && h("small", title),
      words && h("p", h(`span.badge.${tone}`, { title: moment(from) }, `${words} ${day(from)}`)),
    ),
    price !== null &&
      h("div.end", h(words ? "p.quiet" : "p.amount", words && "was ", money(price, currency)), h("small", { title: moment(seen) }, day(seen))),
  );
}

/** @param {Watched} watched @param {number} start */
export function valueCard(watched, start) {
  const { label, unit, last_run: last } = watched;
  const all = watched.points.map((point) => ({ time: seconds(point.at), value: Number(point.value) }));
  const points = since(all, start);
  const name = label || "The value";
  const chart = chartIfAny({
    label: name,
    lines: [{ name, colour: 0, points }],
    show: (value) => withUnit(value.toLocaleString("en", { maximumFractionDigits: 8 }), unit),
    limit: watched.limit === null ? null : Number(watched.limit),
  });
  const readAt = watched.points.at(-1)?.at;
  return h(
    "article.card.price",
    h("h3", name),
    h("p.figure", watched.text, change(points, false)),
    h("p.quiet", readAt ? ["read ", when(readAt)] : "read as the watch was set"),
    last && problemOf(last) && h("p", runBadge(last), " ", h("span.quiet", `on ${day(last.due_at)}`)),
    chart || h("p.quiet", all.length > 1 ? "No run read it in this time." : "Its chart begins with the second run."),
    h(
      "footer",
      h("p.quiet.grow", `Tells you when ${watched.when}`, h("small", asTitle(watched.prompt))),
      h("a", { href: `#/schedules/${watched.schedule_id}` }, "Schedule"),
    ),
  );
}
