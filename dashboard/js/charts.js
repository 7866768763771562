// A small bar chart that stretches to its box.

import { svg } from "./dom.js";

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
