// Small charts. They stretch to their box, so their labels are HTML and stay legible on a phone.

import { h, svg } from "./dom.js";

const HEIGHT = 100;
const WIDTH = 300;

const canvas = (kind, label, shapes) =>
  svg(
    `svg.${kind}`,
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none", role: "img", "aria-label": label },
    shapes,
  );

/** `bars` are { value, label }. */
export function barChart(label, bars) {
  const most = Math.max(1, ...bars.map((bar) => bar.value));
  const step = WIDTH / bars.length;
  const shapes = bars.map((bar, index) => {
    const height = Math.max(5, (bar.value / most) * HEIGHT);
    const box = { x: index * step + 2, y: HEIGHT - height, width: step - 4, height, rx: 2, ry: 4 };
    return svg(bar.value ? "rect" : "rect.none", box, svg("title", bar.label));
  });
  return canvas("bars", label, shapes);
}

/** Each of `series` is a list of { time, value, label }, oldest first. A value holds until the next one. */
export function stepChart(label, series, { showValue, showTime }) {
  const [[first, last], [low, high]] = ["time", "value"].map((key) => {
    const values = series.flat().map((point) => point[key]);
    return [Math.min(...values), Math.max(...values)];
  });
  const x = (time) => (last > first ? (time - first) / (last - first) : 1) * WIDTH;
  const y = (value) => (high > low ? (high - value) / (high - low) : 0.5) * HEIGHT;
  const lines = series.map((points, index) => {
    const steps = points.map((point) => `H${x(point.time)}V${y(point.value)}`).join("");
    const dot = (point) => svg("path.dot", { d: `M${x(point.time)} ${y(point.value)}h0` }, svg("title", point.label));
    const changes = points.filter((point, at) => point.value !== points[at - 1]?.value || at === points.length - 1);
    const start = `M${x(points[0].time)} ${y(points[0].value)}`;
    return svg(`g.series-${index % 4}`, svg("path", { d: start + steps }), changes.map(dot));
  });
  const ticks = (kind, values, show) =>
    h(
      `div.${kind}`,
      [...new Set(values)].map((value) => h("span", show(value))),
    );
  return h(
    "div.chart",
    ticks("values", [high, low], showValue),
    canvas("steps", label, [
      svg("path.rule", { d: `M0 0H${WIDTH}M0 ${HEIGHT / 2}H${WIDTH}M0 ${HEIGHT}H${WIDTH}` }),
      lines,
    ]),
    ticks("times", [first, last], showTime),
  );
}
