// What each product costs at its shops, and each watched value, over time.

import { getList, path } from "../api.js";
import { h } from "../dom.js";
import { zone } from "../format.js";
import { more } from "../paging.js";
import { empty, heading, searchBox, section } from "../parts.js";
import { refresh, region } from "../regions.js";
import { segments } from "../segments.js";
import { productCard, valueCard } from "./price_cards.js";

const CARDS = 12;
const RANGES = { All: Infinity, Year: 365, Month: 30, Week: 7, Day: 1 };

export function prices() {
  let query = "";
  let days = Infinity;
  const limits = { products: CARDS, values: CARDS };
  async function load() {
    const [products, values] = await Promise.all([
      getList(path`api/prices?query=${query}&limit=${limits.products}`),
      getList(path`api/prices/values?query=${query}&limit=${limits.values}`),
    ]);
    return { products, values, days: String(days), query };
  }
  function cards(title, kind, { rows, hasMore }, card) {
    const start = Date.now() / 1000 - days * 86_400;
    function showMore() {
      limits[kind] += CARDS;
      return refresh(charts);
    }
    const grid = h("div.price-grid", rows.map((row) => card(row, start)));
    return rows.length > 0 && section(title, [grid, hasMore && more(`These are the first ${rows.length}.`, showMore)]);
  }
  function draw({ products, values }) {
    if (products.rows.length || values.rows.length)
      return [cards("Watched values", "values", values, valueCard), cards("Products", "products", products, productCard)];
    if (query) return empty("prices", "Nothing matches", "Try fewer words.");
    return empty("prices", "No prices yet", "Each price that a task sees is kept. Watch a page, and its history grows here.");
  }
  const charts = region(load, draw);
  const search = searchBox("Find a product or value", (text) => {
    query = text;
    refresh(charts);
  });
  const range = segments("Time range", Object.keys(RANGES), (name) => {
    days = RANGES[name];
    refresh(charts);
  });
  return [
    heading(
      "Prices",
      `What tasks and watches have read. Times are in ${zone()}.`,
      h("a.button.primary", { href: "#/schedules/watch" }, "Watch a page"),
    ),
    h("div.toolbar", range, search),
    charts,
  ];
}
