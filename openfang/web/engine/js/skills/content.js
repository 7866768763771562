// The main content of a page as plain HTML, and its tables.

const CLUTTER =
  /(^|[\s_-])(comments?|share|sharing|social|promo|advert\w*|ads?|newsletter|cookies?|toolbar|editsection|navbox|toc)($|[\s_-])/i;
const KEPT_TAGS = new Set(
  "a h1 h2 h3 h4 h5 h6 p ul ol li dl dt dd blockquote pre code em i strong b del table thead tbody tr th td br hr".split(
    " ",
  ),
);
const SKIPPED = "script, style, noscript, template, svg, iframe, select, textarea, input, button";
const INPUT_THAT_SHOWS_ITS_VALUE = "input:not([type=hidden], [type=password], [type=checkbox], [type=radio])";

api.readMainHtml = () => {
  const title = api.titleElement();
  const regionOf = api.regionFinder(title);
  const root = proseRoot(regionOf) ?? api.visibleAll("main, [role=main]")[0] ?? document.body;
  if (!root) return "";
  const isClutter = (element) =>
    regionOf(element) !== "main" ||
    (CLUTTER.test(api.namesOf(element)) && element.textContent.length < root.textContent.length / 2);
  const heading =
    title?.matches("h1") && !api.ancestorsOf(title).includes(root) ? `<h1>${escaped(api.textOf(title))}</h1>` : "";
  return heading + childrenAsHtml(root, isClutter);
};

// The deepest element that holds most of the page's running text. A shop or an app has too little of it to tell.
function proseRoot(regionOf) {
  const amounts = new Map();
  let total = 0;
  for (const paragraph of api.visibleAll("p, pre, blockquote")) {
    const linked = [...paragraph.querySelectorAll("a")].reduce((sum, link) => sum + link.textContent.length, 0);
    const length = api.textOf(paragraph).length - linked;
    const ancestors = api.ancestorsOf(paragraph).slice(1);
    if (
      length < 80 ||
      regionOf(paragraph) !== "main" ||
      ancestors.some((ancestor) => /(^|\s)comments?($|[\s_-])/i.test(api.namesOf(ancestor)))
    )
      continue;
    total += length;
    for (const ancestor of ancestors) amounts.set(ancestor, (amounts.get(ancestor) ?? 0) + length);
  }
  if (total < 600) return null;
  const holders = [...amounts].filter(([, amount]) => amount >= total * 0.8).map(([element]) => element);
  const deepest = holders.sort((a, b) => api.ancestorsOf(b).length - api.ancestorsOf(a).length)[0];
  return total > api.textOf(document.body).length / 10 ? deepest : null;
}

function childrenAsHtml(element, isClutter) {
  const assigned = element.localName === "slot" ? element.assignedNodes({ flatten: true }) : null;
  return [...(assigned ?? (element.shadowRoot ?? element).childNodes)].map((node) => asHtml(node, isClutter)).join("");
}

function asHtml(node, isClutter) {
  if (node.nodeType === Node.TEXT_NODE) return escaped(node.data);
  if (node.nodeType !== Node.ELEMENT_NODE || node.matches(SKIPPED) || isClutter(node)) return "";
  if (node.localName === "br" || node.localName === "hr") return `<${node.localName}>`;
  const { display } = getComputedStyle(node);
  if (display !== "contents" && !api.isVisible(node) && !node.matches("td, th")) return "";
  const inner = childrenAsHtml(node, isClutter);
  if (node.localName === "a")
    return /^https?:/.test(node.href) && inner.trim() ? `<a href="${escaped(node.href)}">${inner}</a>` : inner;
  if (KEPT_TAGS.has(node.localName)) return `<${node.localName}>${inner}</${node.localName}>`;
  return display.startsWith("inline") || display === "contents" ? inner : `<div>${inner}</div>`;
}

function escaped(text) {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

api.readTables = () =>
  api
    .visibleAll("table:not([role=presentation]), [role=table], [role=grid]")
    .filter((table) => !table.querySelector("table")) // a table around tables is layout
    .map((table) => {
      const rows = api
        .visibleAll("tr, [role=row]", table)
        .map((row) => [...row.querySelectorAll("th, td, [role$=cell], [role$=header]")]);
      return {
        caption: table.caption ? api.textOf(table.caption) : (table.getAttribute("aria-label") ?? ""),
        headed: Boolean(
          rows[0]?.every((cell) => cell.matches("th, thead *, [role=columnheader]") || !cell.textContent.trim()),
        ),
        rows: spread(rows),
      };
    })
    .filter((table) => table.rows.length > 1);

// A cell that spans rows or columns is repeated in each, so that every row can be read alone.
function spread(rows) {
  const grid = rows.map(() => []);
  rows.forEach((cells, top) => {
    let left = 0;
    for (const cell of cells) {
      while (grid[top][left] !== undefined) left++;
      const text = cell.querySelector(INPUT_THAT_SHOWS_ITS_VALUE)?.value ?? api.textOf(cell);
      for (const row of grid.slice(top, top + (cell.rowSpan || 1))) {
        for (let column = left; column < left + (cell.colSpan || 1); column++) row[column] = text;
      }
    }
  });
  const width = Math.max(0, ...grid.map((row) => row.length));
  return grid
    .filter((row) => row.some(Boolean))
    .map((row) => Array.from({ length: width }, (_, column) => row[column] ?? ""));
}
