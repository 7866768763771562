// A chart for each product whose price was seen.

import { get, path } from "../api.js";
import { stepChart } from "../charts.js";
import { h } from "../dom.js";
import { clock, count, day, moment, money } from "../format.js";
import { empty, heading, outsideLink, searchBox, when } from "../parts.js";
import { refresh, region } from "../regions.js";

const CHARTS = 24;

export function prices() {
  let query = "";
  function draw(seen) {
    const all = products(seen);
    const more = all.length > CHARTS && h("p.lead", `These are the first ${CHARTS}. Search to find the others.`);
    if (all.length) return h("div.grid", all.slice(0, CHARTS).map(card), more);
    if (query) return empty("prices", "No such product", "Try fewer words.");
    return empty(
      "prices",
      "No prices yet",
      "Each price that a task sees is kept. Schedule a check, and its history grows here.",
    );
  }
  const charts = region(() => get(path`api/knowledge/history?name=${query}`), draw);
  const search = searchBox("Find a product", (text) => {
    query = text;
    refresh(charts);
  });
  return [heading("Prices", "What each product cost, whenever a task saw it.", search), charts];
}

/** The sightings of each product in one currency, the most watched first. */
function products(seen) {
  const groups = [...Map.groupBy(seen, (one) => `${one.currency} ${one.product}`).values()];
  return groups.reverse().sort((a, b) => b.length - a.length);
}

function card(seen) {
  const { product, currency, seen_at: lastSeen } = seen.at(-1);
  const shown = (amount) => money(amount, currency);
  const shops = [...Map.groupBy(seen, (one) => one.shop).values()];
  const best = shops.toSorted((a, b) => a.at(-1).price - b.at(-1).price)[0];
  const change = best.at(-1).price / best[0].price - 1;
  const point = (one) => ({
    time: Date.parse(one.seen_at),
    value: Number(one.price),
    label: `${shown(one.price)}, ${moment(one.seen_at)}`,
  });
  const legend = (sightings, index) => {
    const { url, shop, price, in_stock: inStock } = sightings.at(-1);
    return h(
      `li.series-${index % 4}`,
      outsideLink(url, shop),
      shops.length > 1 && shown(price),
      inStock === false && h("span.badge.plain", "Sold out"),
    );
  };
  return h(
    "article.card.price",
    h("h2", product),
    h(
      "p.figure",
      shown(best.at(-1).price),
      Number.isFinite(change) &&
        change !== 0 &&
        h(
          `span.badge.${change < 0 ? "good" : "bad"}`,
          `${change < 0 ? "Down" : "Up"} ${Math.abs(change * 100).toFixed(1)}%`,
        ),
    ),
    seen.length > shops.length &&
      stepChart(
        `Prices of ${product}`,
        shops.map((sightings) => sightings.map(point)),
        { showValue: shown, showTime: day(seen[0].seen_at) === day(Date.now()) ? clock : day },
      ),
    h("ul.legend", shops.map(legend)),
    h("p.quiet", `Seen ${count(seen.length, "time")}, last `, when(lastSeen)),
  );
}
