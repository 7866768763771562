// A list that is longer than what is shown says so, and can show more.

import { getList } from "./api.js";
import { h } from "./dom.js";
import { number } from "./format.js";
import { action } from "./parts.js";
import { refresh, region } from "./regions.js";

/**
 * A region for a route that takes a `limit`.
 * @template Row
 * @param {(limit: number) => string} addressOf
 * @param {(rows: Row[]) => unknown} draw
 * @param {number} [step] how many rows are shown at first, and added by each press
 */
export function pagedList(addressOf, draw, step = 50) {
  let limit = step;
  function showMore() {
    limit += step;
    return refresh(list);
  }
  /** @type {HTMLElement} */
  const list = region(
    () => getList(addressOf(limit)),
    /** @param {{ rows: Row[], hasMore: boolean }} page */
    ({ rows, hasMore }) => [draw(rows), hasMore && more(`These are the latest ${number(rows.length)}.`, showMore)],
  );
  return list;
}

/**
 * @param {string} what says what is shown so far
 * @param {() => unknown} showMore
 */
export const more = (what, showMore) => h("div.more", h("p.quiet", what), action("Show more", showMore));
