// Whether a field holds the text that it was given. A mask may add its punctuation and change the case, and no more.

const NUMBER = /^-?\d+([.,]\d+)?$/;
const DATE = /^\d{1,4}[/.-]\d\d?[/.-]\d{1,4}$/;
const DIGITS_IN_GROUPS = /^[\d\s()/.+-]+$/;
const AMOUNT_STYLES = [
  { pattern: /^-?(\d+|\d{1,3}(,\d{2,3})+)(\.\d+)?$/, grouping: /,/g },
  { pattern: /^-?(\d+|\d{1,3}(\.\d{3})+)(,\d+)?$/, grouping: /\./g },
];

/** @param {string} text */
const folded = (text) => api.squash(text).normalize("NFC").toUpperCase();

/** @param {string} text */
const lettersAndDigits = (text) => folded(text).replace(/[^\p{L}\p{N}]/gu, "");

/** @param {string} text */
const numbersIn = (text) => (text.match(/\d+/g) ?? []).map(Number).join();

/**
 * What a field's text may mean as an amount: "1,250" has two readings, and "12/28" has none.
 * @param {string} held
 */
function amountsIn(held) {
  const bare = held.replace(/[\p{Sc}%]/gu, "").trim();
  const styles = AMOUNT_STYLES.filter(({ pattern }) => pattern.test(bare));
  return styles.map(({ grouping }) => Number(bare.replace(grouping, "").replace(",", ".")));
}

/**
 * In a number, a point and a minus are not decoration: 12.50 is neither 1250 nor -12.5.
 * @param {string} held
 * @param {string} text
 */
function isSameNumber(held, text) {
  const hasSameDigits = lettersAndDigits(held) === lettersAndDigits(text);
  const amounts = amountsIn(held);
  const isCode = /^(0\d{2,}|\d{13,})$/.test(text); // a postcode needs its zero, and a card number overflows
  if (isCode || !amounts.length) return hasSameDigits && /^\d+$/.test(text);
  return amounts.includes(Number(text.replace(",", ".")));
}

/**
 * Whether every character of the text is there, in order, with only punctuation added.
 * @param {string} held
 * @param {string} text
 */
function isSameButForMask(held, text) {
  const separators = DIGITS_IN_GROUPS.test(text) ? /\D/g : /[\s-]/g;
  const missing = [...folded(text).replace(separators, "")].reverse();
  for (const character of folded(held)) if (character === missing.at(-1)) missing.pop();
  return !missing.length && lettersAndDigits(held) === lettersAndDigits(text);
}

/**
 * @param {string} held
 * @param {string} text
 */
function isSameText(held, text) {
  if (held === text) return true;
  if (NUMBER.test(text)) return isSameNumber(held, text);
  if (DATE.test(text) && DATE.test(held)) return numbersIn(held) === numbersIn(text);
  return isSameButForMask(held, text);
}

/**
 * For an error: what a field holds, unless that is a secret.
 * @param {Element} field
 * @param {string} held
 */
api.tellHeld = (field, held) =>
  `${api.mention(field)} holds ${api.isSecretField(field) ? "something else" : JSON.stringify(api.clip(held, 80))}`;

/**
 * @param {HTMLInputElement} field or a text area, or an editor
 * @param {string} text
 * @returns {string | null} what it holds instead, for an error
 */
api.typingMismatch = (field, text) => {
  const held = field.value ?? field.innerText;
  let isSame = isSameText(held.trim(), text.trim());
  if (field.type === "password") isSame = held === text.replace(/[\r\n]/g, "");
  // An editor turns "- " into a bullet, and curls the quotes.
  else if (field.isContentEditable && /\p{L}/u.test(text)) isSame = lettersAndDigits(held) === lettersAndDigits(text);
  return isSame ? null : api.tellHeld(field, held);
};

/**
 * Whether the page has completed the text, and selected its own part.
 * @param {HTMLInputElement} field
 * @param {string} text
 */
api.hasCompletedText = (field, text) =>
  text !== "" && field.selectionStart === text.length && (field.selectionEnd ?? 0) > text.length;
