// The columns of a page, told apart by where they are drawn and by what they hold.

const NARROWEST_COLUMN = 60;
const WIDE_TO_NARROW = 1.8;
const LINKS_OF_A_MENU = 3;
const LONGEST_ADVERT = 250; // characters
const ADDS_OR_ORDERS =
  /add.?to.?(cart|bag|basket)|cart.add|in den warenkorb|au panier|\bbuy\b|\bpay\b|(place|confirm|submit|complete).{0,6}(order|purchase)|kaufen|pflichtig/i;
const LEADS_TO_CHECKOUT = /check.?out|kasse|commander|caisse/i;
const CART_ADDRESS = /[/=_-](cart|basket|bag|warenkorb|panier|carrito|carrello)(\.\w+)?\/?($|[?&#])/i;

/**
 * @param {Element} element
 * @param {Element} other
 */
function isNarrowBeside(element, other) {
  const narrow = element.getBoundingClientRect();
  const wide = other.getBoundingClientRect();
  const isApart = narrow.right <= wide.left + 2 || narrow.left >= wide.right - 2;
  const isLevel = narrow.top < wide.bottom && wide.top < narrow.bottom;
  const isWide = wide.width >= narrow.width * WIDE_TO_NARROW && wide.width >= innerWidth / 3;
  return isApart && isLevel && isWide;
}

/**
 * A card in a list has narrow and wide parts too, but it has a twin above or below it.
 * @param {Element} row
 */
function isRepeated(row) {
  const neighbours = [row.previousElementSibling, row.nextElementSibling];
  const hasTwin = neighbours.some(
    (other) =>
      other?.localName === row.localName &&
      other.classList[0] === row.classList[0] &&
      other.childElementCount === row.childElementCount,
  );
  return hasTwin || row.closest("li") !== null;
}

/** @param {Element} element */
function isNarrowColumn(element) {
  if (!element.parentElement || !element.firstElementChild) return false;
  const { width } = element.getBoundingClientRect();
  return width >= NARROWEST_COLUMN && width <= innerWidth * 0.4 && element.parentElement.clientWidth >= width * 2;
}

/**
 * Whether an element is a narrow column beside the wide one that holds the title.
 * @param {Element} element
 * @param {Set<Element>} aroundTitle the title and its ancestors
 * @returns {boolean}
 */
api.isBesideTitleColumn = (element, aroundTitle) =>
  isNarrowColumn(element) && [...aroundTitle].some((around) => isNarrowBeside(element, around));

/**
 * The same, where the wide column may also lie under the title.
 * @param {Element} element
 * @param {Set<Element>} aroundTitle
 * @returns {boolean}
 */
api.isBesideMainColumn = (element, aroundTitle) => {
  const row = element.parentElement;
  if (!row || aroundTitle.has(element) || !isNarrowColumn(element)) return false;
  if (api.isBesideTitleColumn(element, aroundTitle)) return true;
  if (row.childElementCount > 6 || isRepeated(row)) return false;
  return [...row.children].some((sibling) => isNarrowBeside(element, sibling));
};

/**
 * A link to a place on this page, or to a picture, does not.
 * @param {Element} link
 * @returns {boolean}
 */
api.leadsToAnotherPage = (link) =>
  link instanceof HTMLAnchorElement &&
  /^https?:/.test(link.href) &&
  !link.getAttribute("href")?.startsWith("#") &&
  link.href.split("#")[0] !== location.href.split("#")[0] &&
  !/\.(jpe?g|png|webp|gif)$/i.test(link.pathname);

/** @param {Element} root */
function linksElsewhere(root) {
  return [...root.querySelectorAll("a")].filter((link) => api.leadsToAnotherPage(link) && link.checkVisibility());
}

/**
 * The innermost elements that show a price. A filter's price bands are left out.
 * @param {Element} column
 */
function pricesIn(column) {
  const showsPrice = (/** @type {Element} */ element) => api.showsPrice(element.textContent ?? "");
  return [...column.querySelectorAll(":not(script, style, option, label, label *)")].filter(
    (element) => showsPrice(element) && ![...element.children].some(showsPrice) && element.checkVisibility(),
  );
}

/**
 * An advert leads with a link to its product. A buy box or a sum has its links after the price.
 * @param {Element} element a price or a button
 * @param {Element} column
 */
function isInAdvert(element, column) {
  for (let box = element.parentElement; box && column.contains(box); box = box.parentElement) {
    if (api.squash(box.textContent ?? "").length > LONGEST_ADVERT) return false;
    const [link] = linksElsewhere(box).filter((each) => each !== element);
    if (link) return Boolean(link.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING);
  }
  return false;
}

/** @param {Element} control */
function wordingOf(control) {
  const attributes = ["value", "name", "alt", "aria-label"].map((name) => control.getAttribute(name) ?? "");
  return [control.textContent, api.namesOf(control), ...attributes].join(" ");
}

/**
 * Whether a column is a product's buy box, or the totals of a cart or a checkout.
 * @param {Element} column
 * @returns {boolean}
 */
api.servesSubject = (column) => {
  const links = linksElsewhere(column);
  const prices = pricesIn(column);
  const hasOwnPrice = prices.some((price) => !isInAdvert(price, column));
  const buttons = [...column.querySelectorAll("button, input[type=submit], input[type=image], [role=button]")];
  const buying = buttons.filter((button) => button.checkVisibility() && ADDS_OR_ORDERS.test(wordingOf(button)));
  const orders = buying.some((button) => !/cart|bag|basket|warenkorb|panier|buy/i.test(wordingOf(button)));
  if (buying.length === 1 && (orders || hasOwnPrice)) return true;
  if (buying.some((button) => !isInAdvert(button, column))) return true;

  const isOnCart = CART_ADDRESS.test(location.href) || LEADS_TO_CHECKOUT.test(location.href);
  const leadsOn = [...buttons, ...links].some((control) => LEADS_TO_CHECKOUT.test(wordingOf(control)));
  if (isOnCart && prices.length > 0 && leadsOn) return true;
  const isMiniCart = !isOnCart && links.some((link) => CART_ADDRESS.test(link.href));
  return hasOwnPrice && !isMiniCart && links.length <= LINKS_OF_A_MENU;
};

/**
 * Whether a column holds menus, adverts or a mini cart, as a picture or a form beside the text does not.
 * @param {Element} column
 * @returns {boolean}
 */
api.holdsBoxes = (column) => {
  const places = new Set(linksElsewhere(column).map((link) => link.href));
  const headings = column.querySelectorAll("h2, h3, h4, h5, h6, [role=heading]");
  if (places.size >= LINKS_OF_A_MENU || (places.size > 0 && headings.length > 1)) return true;
  const isMiniCart = [...places].some((place) => CART_ADDRESS.test(place));
  return isMiniCart || pricesIn(column).some((price) => isInAdvert(price, column));
};
