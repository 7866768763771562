// The parts of a page that the user's request is about, which a budget must not cut.

const MOST_PLACES = 6;
const COMMON_SHARE = 0.1; // a word that more of the page has says nothing about a place
const LEAST_SCORE = 2;
const FIRST_RANK = 150;
const NEXT_RANK = 70;

const wordsOf = (/** @type {string} */ text) => api.plain(text).match(/[\p{L}\p{N}]{2,}/gu) ?? [];
const pairsOf = (/** @type {string[]} */ words) => words.slice(1).map((word, index) => `${words[index]} ${word}`);

/** The longer words of a text, and its pairs of words, which count double. */
function termsOf(/** @type {string} */ text) {
  const words = wordsOf(text);
  return [
    ...words.filter((word) => word.length > 3 || /\d/.test(word)),
    ...pairsOf(words).filter((pair) => pair.length > 7),
  ];
}

/**
 * @param {Line[]} lines with their ranks
 * @param {string} request
 */
api.favour = (lines, request) => {
  const wanted = new Set(termsOf(request));
  const places = [...Map.groupBy(lines, (line) => line.row ?? line).values()].map((inside) => ({
    inside,
    terms: new Set(inside.flatMap((line) => termsOf(line.name)).filter((term) => wanted.has(term))),
    score: 0,
  }));
  const uses = Map.groupBy(
    places.flatMap(({ terms }) => [...terms]),
    (term) => term,
  );
  const isRare = (/** @type {string} */ term) =>
    (uses.get(term)?.length ?? 0) <= Math.max(MOST_PLACES, COMMON_SHARE * places.length);
  for (const place of places) {
    for (const term of [...place.terms].filter(isRare)) place.score += term.includes(" ") ? 2 : 1;
  }
  const best = places.filter(({ score }) => score >= LEAST_SCORE).sort((one, other) => other.score - one.score);
  best.slice(0, MOST_PLACES).forEach(({ inside }, order) => {
    const shown = inside.filter((line) => !line.minor && !line.covered);
    for (const line of shown) line.rank = Math.min(line.rank ?? Infinity, FIRST_RANK + order * NEXT_RANK);
  });
};
