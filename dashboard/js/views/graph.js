// The knowledge graph, with a column for each kind of entity.

import { getList, path } from "../api.js";
import { h, svg } from "../dom.js";
import { sentence } from "../format.js";
import { more } from "../paging.js";
import { empty, heading, section, when } from "../parts.js";
import { refresh, region } from "../regions.js";
import { hidingSecrets } from "../wording.js";

const LEFT_TO_RIGHT = ["task", "order", "product", "shop"];
const NODE = { width: 236, height: 34, chars: 31 };
const COLUMN = 320;
const ROW = 44;
const TOP = 30;
const RELATIONS = 40;

export function graph(around) {
  const none = () =>
    empty("graph", "Nothing is known yet", "Tasks note the products, shops and orders that they meet.");
  let limit = RELATIONS;
  function showMore() {
    limit += RELATIONS;
    return refresh(element);
  }
  function drawAll({ rows: known, hasMore }) {
    const centre = known.entities.find((entity) => entity.name === around);
    const lead = centre ? `Around “${labelOf(centre)}”.` : "The latest relations. Choose a node to see its own.";
    return [
      heading("Graph", lead, around && h("a.button", { href: "#/graph" }, "Show the latest")),
      known.relations.length ? draw(known) : none(),
      hasMore && more(`These are ${known.relations.length} relations, and there are more.`, showMore),
    ];
  }
  const element = region(() => getList(path`api/knowledge/graph?around=${around}&limit=${limit}`), drawAll);
  return element;
}

/** A task is named by its id, and so is an order to which the shop gave no number. */
function labelOf({ name, entity_type: kind, properties }) {
  if (name.startsWith("task:")) return hidingSecrets(String(properties.request ?? "A task"));
  return kind === "order" && !properties.order_number ? name.replace(/^Order [0-9a-f]+ at /, "An order at ") : name;
}

const addressOf = (entity) => `#/graph/${encodeURIComponent(entity.name)}`;

function draw({ entities, relations }) {
  const rank = (kind) => (LEFT_TO_RIGHT.includes(kind) ? LEFT_TO_RIGHT.indexOf(kind) : LEFT_TO_RIGHT.length);
  const columns = [...Map.groupBy(entities, (entity) => entity.entity_type)].sort(([a], [b]) => rank(a) - rank(b));
  const rows = Math.max(...columns.map(([, members]) => members.length));
  const nodes = new Map();
  columns.forEach(([, members], column) =>
    members.forEach((entity, row) => {
      const y = TOP + ((row + 0.5) * rows * ROW) / members.length;
      nodes.set(entity.name, { entity, column, x: column * COLUMN + 1, y });
    }),
  );
  const edges = relations.map((relation) => ({
    ...relation,
    from: nodes.get(relation.source),
    to: nodes.get(relation.target),
  }));
  const curves = edges.map(curve);
  const light = (node) =>
    edges.forEach((edge, at) => curves[at].classList.toggle("lit", [edge.from, edge.to].includes(node)));
  const width =
    columns.length * COLUMN - (edges.some((edge) => edge.from.x === edge.to.x) ? 0 : COLUMN - NODE.width - 2);
  const drawing = svg(
    "svg.graph",
    { viewBox: `0 0 ${width} ${TOP + rows * ROW}`, width, role: "group", "aria-label": "Entities and their relations" },
    columns.map(([kind], column) => svg("text.kind", { x: column * COLUMN + 4, y: 14 }, sentence(kind || "thing"))),
    curves,
    [...nodes.values()].map((node) => box(node, light)),
  );
  const name = ({ entity }) => h("a", { href: addressOf(entity) }, labelOf(entity));
  const row = (edge) =>
    h(
      "li.row.link",
      h("p.grow", name(edge.from), h("span.relation", edge.relation.replaceAll("_", " ")), name(edge.to)),
      when(edge.seen_at),
    );
  return [h("div.card.scrolls.drawing", drawing), section("Relations", h("ul.card.rows", edges.map(row)))];
}

function curve({ from, to, relation }) {
  const [left, right] = from.x <= to.x ? [from, to] : [to, from];
  const start = left.x + NODE.width;
  const end = left.x === right.x ? start : right.x;
  const bend = left.x === right.x ? start + 60 : (start + end) / 2;
  return svg(
    "path.edge",
    { d: `M${start} ${left.y}C${bend} ${left.y} ${bend} ${right.y} ${end} ${right.y}` },
    svg("title", relation.replaceAll("_", " ")),
  );
}

function box(node, light) {
  const { entity, column, x, y } = node;
  const label = labelOf(entity);
  const [on, off] = [() => light(node), () => light(null)];
  return svg(
    `a.node.series-${column % 4}`,
    { href: addressOf(entity), onpointerenter: on, onfocus: on, onpointerleave: off, onblur: off },
    svg("title", label),
    svg("rect", { x, y: y - NODE.height / 2, width: NODE.width, height: NODE.height, rx: 9 }),
    svg("circle", { cx: x + 14, cy: y, r: 4 }),
    svg("text", { x: x + 26, y: y + 4 }, label.length > NODE.chars ? `${label.slice(0, NODE.chars - 1)}…` : label),
  );
}
