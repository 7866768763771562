// What a row or a card says, and which of it is the record's own name.

/** @typedef {{text: string, rank: number, holder: Element}} Piece */

/** From what names a record best to what says nothing lasting about it. Up to `text`, a piece is a name. */
const RANK = { title: 0, link: 1, text: 2, person: 3, date: 4, value: 5, figure: 6, state: 7, control: 8, passing: 9 };
const HEADINGS = "h1, h2, h3, h4, h5, h6, legend, [role=heading]";
const CELLS = "td, th, [role=cell], [role=gridcell], [role=rowheader]";
const FORMATTING = "b, strong, i, em, mark, u, sub, sup, code, wbr";
const BUTTONS = "button, summary, [role=button], [role=menuitem], [role=switch]";
const MAX_LINE = 100;

const PRICE = /\S*\p{Sc}\s?[\d.,]*\S*/gu;
const UNIT = String.raw`(?:\d+|an?|one|a few|einer?|einem|une?|una) ?\p{L}+\.?`;
const RELATIVE_TIME = new RegExp(
  String.raw`(?:\b(?:about|over|almost|less than) )?\b(?:${UNIT},? )+(?:ago|fa|geleden|temu|назад)(?!\p{L})|` +
    String.raw`\b(?:vor|il y a|hace|há) ${UNIT}|\bin \d+ (?:sec|min|hour|day|week|month|year)\w*|\d+ ?\p{L}{1,2}前|` +
    String.raw`\bjust now\b|^(?:now|\d+ ?(?:[smhdwy]|min|mo))$|` +
    String.raw`^(?:today|yesterday|tomorrow|last (?:week|month|year)|heute|gestern|hier|ayer|hoy)(?:,? (?:at )?[\d:]+ ?(?:[ap]m)?)?$`,
  "giu",
);
const DATE_WORD =
  /\b(?:(?:jan|feb|mar|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])(?:uary?|ruary?|ch|z|il|[eyi]|ust|t|tember|ober|ember)?|(?:mon|tue|wed|thu|fri|sat|sun)(?:s|nes|rs|ur)?(?:day)?|[ap]m|utc|gmt|at|on|de|due|updated|created|edited)\b|(?<=\d)(?:st|nd|rd|th|t|z)(?![a-z])|[年月日]/g;
const STATE =
  /^(?:new|sale|open(?:ed)?|closed|done|to ?do|pending|(?:in)?active|(?:un)?paid|(?:over)?due|draft|sent|ok|failed|error|passed|success|running|stopped|queued|waiting|approved|rejected|shipped|delivered|processing|cancell?ed|completed?|resolved|archived|published|(?:en|dis)abled|(?:on|off)line|(?:un)?read|in (?:progress|review|stock)|sold out|yes|no|on|off|low|medium|high|updated|edited|posted|by)$/;
const NAME_COLUMN = /\b(?:name|title|titel|titre|nom|nombre|subject|description|what|item|product|task|narration)\b/;
const NUMBER_COLUMN = /^#$|\b(?:id|no|nr|number|ref|reference|order|invoice|ticket)\b/;
const STATE_MARK = /\b(?:status|state|badge|priority|tag|chip|pill)\b/;
const PERSON_MARK = /\b(?:author|byline|by|who|whom|payer|owner|assignee|assigned|category)\b/;

/** The heading of the table's column that `holder` is in. */
function columnOf(/** @type {Element} */ holder) {
  const cell = holder.closest("td");
  const header = cell?.closest("table")?.rows[0]?.cells[cell.cellIndex];
  return header?.matches("thead *, tr:not(:has(td)) > th") ? api.plain(header.textContent ?? "") : "";
}

/** Text without what changes by itself: prices, ages and counts in brackets. */
const lasting = (/** @type {string} */ text) =>
  api
    .squash(text.replace(PRICE, "").replace(RELATIVE_TIME, ""))
    .replace(/ ?\(\d{0,3}\)/g, "")
    .replace(/^[\s|·•,:–—-]+|[\s|·•,:–—-]+$/g, "");

/**
 * @param {string} text
 * @param {Element} holder
 * @param {Node} root
 */
function rankOf(text, holder, root) {
  const plain = api.plain(text);
  /** @type {Element[]} */
  const around = [];
  for (let node = /** @type {Element | null} */ (holder); node; node = node === root ? null : api.parentOf(node))
    around.push(node);
  const isIn = (/** @type {string} */ selector) => around.some((node) => node.matches(selector));
  const classes = around.slice(0, 2).map((node) => (node === root ? "" : (node.getAttribute("class") ?? "")));
  const marks = `${columnOf(holder)} ${classes.join(" ").toLowerCase().replaceAll("_", "-")}`;
  const hasDigit = /\d/.test(plain);

  if (!/[\p{L}\p{N}]/u.test(plain)) return RANK.passing;
  if (isIn(BUTTONS)) return api.withoutCounts(text) === plain ? RANK.control : RANK.passing;
  if (isIn("label:has(input)")) return RANK.control;
  if (/^#\d+$/.test(plain) || (/^\d{3,}$/.test(plain) && NUMBER_COLUMN.test(columnOf(holder)))) return RANK.title;
  if (hasDigit && !/\p{L}/u.test(plain.replace(DATE_WORD, "")))
    return /\p{L}|\d[-/:]\d|\d\.\d\d?\.\d\d/u.test(plain) ? RANK.date : RANK.figure;
  if (isIn(HEADINGS)) return RANK.title;
  if (/^[^\p{L}]*\d ?\p{L}{1,3}$|^(?:usd|eur|gbp|chf|kr) ?[-−\d]|: ?[-−]?[\d.,]+%?$/u.test(plain)) return RANK.figure;
  if (api.withoutCounts(text) !== plain || /^\d+ \p{Ll}+$/u.test(text)) return RANK.figure;
  if (STATE.test(plain) || STATE_MARK.test(marks)) return RANK.state;
  if (isIn("a[href]") && api.isActionName(text)) return RANK.control;
  if (isIn("time")) return RANK.date;
  if (PERSON_MARK.test(marks)) return RANK.person;
  if (NAME_COLUMN.test(columnOf(holder)) || /\b(?:title|subject)\b/.test(marks)) return RANK.title;
  return isIn("a[href]") ? RANK.link : RANK.text;
}

// What was typed here is this run's, and says nothing of which record a row is.
const edited = new WeakSet();
addEventListener("input", (event) => edited.add(event.composedPath()[0]), true);

/**
 * The runs of text in `nodes`, in the page's order.
 * @param {Node[]} nodes
 * @param {(element: Element) => boolean} isLeftOut
 */
api.piecesOf = (nodes, isLeftOut) => {
  /** @type {Piece[]} */
  const pieces = [];
  /** @type {(raw: string, holder: Element, root: Node) => void} */
  const add = (raw, holder, root) => {
    const [whole, text] = [api.squash(raw), lasting(api.squash(raw))];
    if (text) pieces.push({ text: api.clip(text, MAX_LINE), rank: rankOf(text, holder, root), holder });
    if (whole === text) return;
    const isAmount = api.showsPrice(whole) && !whole.match(RELATIVE_TIME);
    pieces.push({ text: api.clip(whole, MAX_LINE), rank: isAmount ? RANK.figure : RANK.passing, holder });
  };
  /** @type {(element: Element, root: Node) => void} */
  const visit = (element, root) => {
    if (isLeftOut(element) || api.isUnread(element) || api.isOpaque(element)) return;
    const style = getComputedStyle(element);
    if (style.display === "none" || style.visibility !== "visible" || api.isConcealed(element, style)) return;
    if (element instanceof HTMLTimeElement && element.dateTime)
      pieces.push({ text: element.dateTime, rank: RANK.date, holder: element });
    if (element instanceof HTMLInputElement && element.type === "text" && element.value) {
      if (!edited.has(element) && !api.isSecretField(element))
        pieces.push({ text: api.clip(api.squash(element.value), MAX_LINE), rank: RANK.value, holder: element });
    }
    if (element.matches(`${HEADINGS}, a[href]:not(:has(div, p, h2, h3, h4))`) && !element.querySelector(BUTTONS))
      return add(api.textOf(element) || api.nameOf(element), element, root);
    let run = "";
    api.forEachChild(element, (/** @type {Node} */ child) => {
      if (child instanceof Text) run += child.data;
      if (!(child instanceof Element)) return;
      if (child.matches(FORMATTING) && !child.firstElementChild && !isLeftOut(child)) run += api.textOf(child);
      else {
        add(run, element, root);
        run = "";
        visit(child, root);
      }
    });
    add(run, element, root);
  };
  for (const node of nodes) {
    if (node instanceof Element) visit(node, node);
    else if (node instanceof Text) add(node.data, api.parentOf(node), api.parentOf(node));
  }
  return pieces;
};

/** The wholes that pieces are parts of: cells, and lines as the outline gives them, with and without their prices. */
api.wholeLinesOf = (/** @type {Element} */ card) => {
  const cells = [...card.querySelectorAll(`${CELLS}, a[href]`)].map(api.textOf);
  const lines = api.walk(card).flatMap((/** @type {{name: string}} */ line) => line.name.split(" | "));
  return [...cells, ...lines].flatMap((line) => [line, api.clip(api.squash(line.replace(PRICE, "")), MAX_LINE)]);
};

/** Whether it says what a control does to a record, and so cannot be that record's name. */
api.isActionName = (/** @type {string} */ name) =>
  /^(?:edit|delete|remove|view|open|show|details|download|pdf|more|reply|share|like|select|approve|reject|cancel|bearbeiten|loschen|modifier|supprimer|editar|eliminar)$/.test(
    api.plain(name),
  );

api.RANK = RANK;
api.HEADINGS = HEADINGS;
