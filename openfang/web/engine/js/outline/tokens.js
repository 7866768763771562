// An estimate of cl100k tokens that errs on the high side in every script, with no vocabulary to ship.

const PIECES = /[A-Z]?[a-z]+|[A-Z]+|\d{1,3}| (?=\d)|\s{2,}|[^ ]/gu;
// Tokens for one character, by the last code point of each range.
const CHARACTER_COSTS = [
  [0x7f, 0.8], // punctuation, which often merges
  [0xff, 1.3], // Latin-1
  [0x36f, 2], // further Latin
  [0x3ff, 1.3], // Greek
  [0x40f, 2],
  [0x44f, 0.8], // Russian
  [0x5cf, 2.2], // further Cyrillic, Armenian
  [0x66f, 1.4], // Hebrew, Arabic
  [0x8ff, 2.2],
  [0x9ff, 1.7], // Devanagari, Bengali
  [0xdff, 2.2], // further Indic
  [0xe7f, 1.3], // Thai
  [0x1fff, 3],
  [0x20cf, 1.5], // typography, currencies
  [0x2fff, 3],
  [0x30ff, 1.3], // kana
  [0xd7ff, 2], // Han, Hangul
  [Infinity, 3.2],
];

function wordCost(word) {
  if (word.length <= 2) return 1;
  if (word.charCodeAt(1) < 97) return word.length * 0.6; // capitals
  const clusters = word.match(/[^aeiouy]{4}|[jkqxz]/gi)?.length ?? 0; // rare in words that have a token of their own
  return Math.max(1, word.length / 3.2 + clusters * 0.7);
}

api.estimateTokens = (text) => {
  let tokens = 0;
  for (const piece of text.match(PIECES) ?? []) {
    const code = piece.codePointAt(0);
    if (code < 128 && /[a-z]/i.test(piece[0])) tokens += wordCost(piece);
    else if (code < 128 && /[\d\s]/.test(piece[0])) tokens += 1;
    else tokens += CHARACTER_COSTS.find(([last]) => code <= last)[1];
  }
  return tokens;
};
