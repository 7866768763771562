// Values over time, on uPlot. A value holds until the next one, and a line breaks where there was none.

import uPlot from "../vendor/uplot/uPlot.esm.js";
import { fill, h } from "./dom.js";
import { day, moment, zone } from "./format.js";

const FONT = "11px Inter, system-ui, sans-serif";
const DAY_SECONDS = 86_400;
export const COLOURS = 6;

/** @typedef {{ time: number, value: number | null }} Point the time is in seconds */
/** @typedef {{ name: string, colour: number, points: Point[] }} Line its points are oldest first */
/** @typedef {{ label: string, lines: Line[], show: (value: number) => string, limit?: number | null }} Chart */

/**
 * The points from `start` on. The value that held then becomes the first.
 * @param {Point[]} points
 * @param {number} start
 */
export function since(points, start) {
  const later = points.filter((point) => point.time >= start);
  const before = points.findLast((point) => point.time < start);
  return before && later.length ? [{ time: start, value: before.value }, ...later] : later;
}

/** uPlot wants one list of times for all lines. @param {Line[]} lines */
function aligned(lines) {
  const times = [...new Set(lines.flatMap((line) => line.points.map((point) => point.time)))].sort((a, b) => a - b);
  const valuesOf = (/** @type {Line} */ { points }) => {
    let at = -1;
    return times.map((time) => {
      while (points[at + 1]?.time <= time) at++;
      return points[at]?.value ?? null;
    });
  };
  return [times, ...lines.map(valuesOf)];
}

/** A canvas cannot use the style sheet's colours, so an element is asked for them. */
function colourOf(/** @type {HTMLElement} */ holder, /** @type {string} */ kind) {
  const sample = holder.appendChild(h(`i.colour-sample.${kind}`));
  return () => getComputedStyle(sample).color;
}

/** The day where it changes, and else the time. @param {number[]} ticks @param {number} step */
function timeLabels(ticks, step) {
  /** @type {Intl.DateTimeFormatOptions} */
  const style = { hour: "numeric", minute: "2-digit", second: step < 60 ? "2-digit" : undefined, timeZone: zone() };
  return ticks.map((tick, index) => {
    const date = new Date(tick * 1000);
    if (step >= 28 * DAY_SECONDS) return date.toLocaleString("en", { month: "short", year: "numeric", timeZone: zone() });
    if (step >= DAY_SECONDS) return day(date);
    const time = date.toLocaleTimeString("en", style);
    return index && day(ticks[index - 1] * 1000) === day(date) ? time : `${time}\n${day(date)}`;
  });
}

/** @param {HTMLElement} tip @param {Chart} chart @param {any} plot */
function showTip(tip, { lines, show }, plot) {
  const { idx: at, left } = plot.cursor;
  tip.hidden = at === null || at === undefined;
  if (tip.hidden) return;
  const row = (/** @type {Line} */ line, /** @type {number} */ index) => {
    const value = plot.data[index + 1][at];
    return h(`li.series-${line.colour}`, h("span.grow", line.name), h("span.amount", value === null ? "–" : show(value)));
  };
  fill(tip, h("p.quiet", moment(plot.data[0][at] * 1000)), h("ul.legend", lines.map(row)));
  tip.classList.toggle("at-left", left > plot.over.clientWidth / 2);
}

/** @param {HTMLElement} holder @param {Chart} chart @param {number} points how many times it has */
function optionsOf(holder, chart, points) {
  const { lines, show, limit = null } = chart;
  const [text, rule, limitColour] = ["axis", "rule", "limit"].map((kind) => colourOf(holder, kind));
  const tip = holder.appendChild(h("div.card.chart-tip", { hidden: true }));
  const axis = { font: FONT, stroke: text, ticks: { show: false }, grid: { stroke: rule, width: 1 } };
  const series = lines.map((line) => {
    const stroke = colourOf(holder, `series-${line.colour}`);
    const dots = { show: points <= 40, size: 5, fill: stroke };
    return { stroke, width: 2, paths: uPlot.paths.stepped({ align: 1 }), alignGaps: 1, points: dots };
  });
  const limitLine = { stroke: limitColour, width: 1, dash: [5, 5], points: { show: false } };
  return {
    width: holder.clientWidth,
    height: holder.clientHeight,
    padding: [10, 28, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false, y: false }, points: { size: (/** @type {unknown} */ _, /** @type {number} */ index) => (index > lines.length ? 0 : 9) } },
    tzDate: (/** @type {number} */ time) => uPlot.tzDate(new Date(time * 1000), zone()),
    series: [{}, ...series, ...(limit === null ? [] : [limitLine])],
    axes: [
      {
        ...axis,
        grid: { show: false },
        size: 38,
        space: 84,
        values: (/** @type {any[]} */ ...[, ticks, , , step]) => timeLabels(ticks, step),
      },
      {
        ...axis,
        space: 34,
        values: (/** @type {any[]} */ ...[, ticks]) => ticks.map((/** @type {number} */ tick) => show(tick)),
        size: (/** @type {any[]} */ ...[, labels]) => 18 + 6.6 * Math.max(3, ...(labels ?? []).map((/** @type {string} */ label) => label.length)),
      },
    ],
    hooks: { setCursor: [(/** @type {any} */ plot) => showTip(tip, chart, plot)] },
  };
}

/** @param {() => void} redraw @returns {() => void} what ends it */
function onThemeChange(redraw) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const chosen = new MutationObserver(redraw);
  system.addEventListener("change", redraw);
  chosen.observe(document.documentElement, { attributeFilter: ["data-theme"] });
  return () => {
    system.removeEventListener("change", redraw);
    chosen.disconnect();
  };
}

/** It is drawn once it is in the page, and lets go of everything when it leaves. @param {Chart} chart */
export function timeChart(chart) {
  const data = aligned(chart.lines);
  const values = chart.lines.flatMap((line) => line.points.flatMap((point) => point.value ?? [])).sort((a, b) => a - b);
  const range = `between ${chart.show(values[0])} and ${chart.show(values[values.length - 1])}`;
  /** @type {HTMLElement} */
  const holder = h("div.chart", { role: "img", "aria-label": `${chart.label}: ${range}` });
  const { limit = null } = chart;
  if (limit !== null) data.push(data[0].map(() => limit));
  /** @type {any} */
  let plot = null;
  let stopFollowingTheme = () => {};
  const sizes = new ResizeObserver(() => {
    if (!holder.isConnected) {
      sizes.disconnect();
      stopFollowingTheme();
      plot?.destroy();
    } else if (plot) plot.setSize({ width: holder.clientWidth, height: holder.clientHeight });
    else {
      plot = new uPlot(optionsOf(holder, chart, data[0].length), data, holder);
      stopFollowingTheme = onThemeChange(() => plot.redraw(false));
    }
  });
  sizes.observe(holder);
  return holder;
}
