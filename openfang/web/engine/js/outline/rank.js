// Which lines matter most. Reading starts at a few seeds (the title, the first product, the buy button), and a line's
// rank is how many tokens one must read from the nearest seed to reach it. Lower is better.

const BACKWARDS = 4; // what comes before a seed counts as this much further away
const MENU = 1500;
const COVERED = 1e7;
const LINK_RUN = 10;
const MAX_BARE_CHECKBOXES = 5;
const BUYING =
  /\b(add to|buy|pay|order|check ?out|purchase|subscribe|upgrade|book|donate|continue|submit)\b|warenkorb|kaufen|bestell|panier|acheter|payer|commander|carrito|comprar|pagar|carrello|acquista|winkelwagen|koszyk|sepete|корзин|купить|カート|購入|购物车|购买|구매/i;
const WAYS_ON =
  /\b(cart|basket|bag|check ?out|log ?in|sign ?in|next|more results|load more|show more)\b|warenkorb|panier|carrito|carrello|weiter|suivant|siguiente|カート|购物车/i;

const sizeOf = (line) => (line.minor ? 0 : 6 + (line.name.length + line.state.length) / 4);

/** An iframe that is empty, or an advertisement. */
api.isFiller = (frame) =>
  frame.contentDocument?.body?.childNodes.length === 0 ||
  /(\b|_)ads?(\b|_)|advert|doubleclick/i.test(`${frame.id} ${frame.title} ${frame.getAttribute("src")}`);

/** Long runs of bare links are menus, whatever their markup. */
function markLinkRuns(lines) {
  let start = 0;
  for (let index = 0; index <= lines.length; index++) {
    const line = lines[index];
    if (line && (line.minor || (line.role === "link" && line.name.length < 40 && !line.priced))) continue;
    const run = lines.slice(start, index).filter(({ minor }) => !minor);
    if (run.length >= LINK_RUN) for (const link of run) link.inRun = true;
    start = index + 1;
  }
}

/** The page's own title: the heading that the window's title repeats, else the first top heading. */
function titleLine(content) {
  const title = api.plain(document.title);
  const headings = content.filter((line) => line.level <= 2 && line.name).slice(0, 40);
  const repeated = headings.filter((line) => line.name.length > 8 && title.includes(api.plain(line.name).slice(0, 30)));
  return [...repeated, ...headings].find((line) => line.level === 1 && line.role === "heading") ?? repeated[0];
}

/** The first line of the largest set of like siblings that each show a price. */
function firstCard(content) {
  const shapes = new Map();
  for (const line of content.filter(({ priced }) => priced).slice(0, 200)) {
    const path = [];
    for (let el = api.elementOf(line.node); el; el = api.parentOf(el)) path.push(el.localName);
    const shape = path.slice(2).join();
    if (!shapes.has(shape)) shapes.set(shape, []);
    shapes.get(shape).push(line);
  }
  const prices = [...shapes.values()].reduce((best, like) => (like.length > best.length ? like : best), []);
  if (prices.length < 4) return null;
  const card = api.closest(prices[0].node, (el) => api.contains(api.parentOf(el), prices[2].node));
  return content.find((line) => api.contains(card, line.node));
}

function firstInView(content) {
  if (scrollY < innerHeight / 2) return null;
  return content.find((line) => !line.layer && api.elementOf(line.node).getBoundingClientRect().top >= 0);
}

function seedsOf(lines, content) {
  const seeds = new Map();
  const sow = (line, rank) => line && seeds.set(line, Math.min(rank, seeds.get(line) ?? Infinity));
  const inView = firstInView(content);
  const away = inView ? 600 : 0;
  const title = titleLine(content);
  const card = firstCard(content);
  const fromTitle = content.slice(Math.max(0, content.indexOf(title)));
  const focus = api.activeElement();

  sow(
    lines.find((line) => line.floats),
    lines.at(-1)?.covered ? -600 : 100,
  );
  sow(inView, -200);
  sow(title, away);
  sow(card, away + 100);
  sow(content[0], away + (title || card ? 550 : 0));
  sow(
    lines.find((line) => line.menu),
    MENU,
  );
  sow(
    fromTitle.find((line) => line.name.length > 150 && line.role === "text"),
    away + 350,
  );
  sow(
    content.find((line) => line.node === focus),
    300,
  );
  // A list's filters and pages often come after its rows.
  content
    .filter((line, index) => line.group?.role === "navigation" && line.group !== content[index - 1]?.group)
    .slice(0, 3)
    .forEach((line) => sow(line, away + 650));
  fromTitle
    .filter((line) => line.priced && line.name.length < 80)
    .slice(0, 3)
    .forEach((line, nth) => sow(line, 300 + 60 * nth));
  const buttons = fromTitle.filter((line) => line.role === "button" && BUYING.test(line.name));
  buttons.slice(0, 3).forEach((line, nth) => sow(line, 300 + 60 * nth));
  sow(buttons.at(-1), 420);
  return seeds;
}

/** Lines that are worth showing alone. Each further one of a kind is worth less. */
function pin(lines) {
  const isBareCheckbox = (line) => line.role === "checkbox" && !line.node.labels?.length;
  const ticksRows = lines.filter(isBareCheckbox).length > MAX_BARE_CHECKBOXES; // those say nothing without their rows
  const kinds = [
    [0, 30, (line) => line.group?.role === "alert" || line.state.includes("[invalid")],
    [
      100,
      300,
      (line) =>
        line.role === "searchbox" ||
        (line.hasRef &&
          api.isFieldRole(line.role) &&
          /search|such|recherch|busca|^q /i.test(`${line.node.name} ${line.name}`)),
    ],
    [200, 50, (line) => !line.menu && line.role === "iframe" && !api.isFiller(line.node)],
    [250, 60, (line) => line.hasRef && line.name.length < 30 && WAYS_ON.test(line.name) && !/\badd\b/i.test(line.name)],
    [250, 25, (line) => !line.menu && api.isFieldRole(line.role) && !(ticksRows && isBareCheckbox(line))],
    [250, 60, (line) => !line.menu && line.priced && line.name.length < 30],
    [300, 100, (line) => !line.menu && /\btotal\b|gesamt|summe|合計|合计/i.test(line.name) && line.name.length < 60],
    [450, 60, (line) => !line.menu && line.role === "button" && line.node.type === "submit" && line.node.form],
    [600, 25, (line) => line.menu && line.role === "link"],
    [450, 20, (line) => line.menu && /^(button|clickable|tab|menuitem)$/.test(line.role) && line.name],
  ];
  for (const [first, step, test] of kinds) {
    let rank = first;
    for (const line of lines) {
      if (rank > MENU) break;
      if (line.minor || !test(line)) continue;
      line.rank = Math.min(line.rank, rank);
      rank += step;
    }
  }
}

function spread(lines, seeds, pace) {
  let rank = Infinity;
  for (const line of lines) {
    rank = Math.min(rank, seeds.get(line) ?? Infinity);
    line.rank = Math.min(line.rank, rank + (line.inRun || line.menu ? MENU / 2 : 0));
    rank += pace * sizeOf(line) * (line.inRun && !line.menu ? 0.1 : 1);
  }
}

/** A row that is cut would seem to lack its last tags. */
function keepRowsWhole(lines) {
  for (const [first, ...rest] of api.rowsAmong(lines).values()) {
    for (const line of rest) if (line.name.length < 40 && !line.hasRef) line.rank = Math.min(line.rank, first.rank);
  }
}

api.rank = (lines) => {
  for (const line of lines) {
    line.rank = COVERED / 2;
    line.priced = api.showsPrice(line.name);
  }
  markLinkRuns(lines);
  const seeds = seedsOf(
    lines,
    lines.filter((line) => !line.menu && !line.floats && !line.minor),
  );
  spread(lines, seeds, 1);
  spread(lines.toReversed(), seeds, BACKWARDS);
  pin(lines);
  keepRowsWhole(lines);
  for (const line of lines) line.rank += (line.covered ? COVERED : 0) + (line.minor ? MENU : 0);
};
