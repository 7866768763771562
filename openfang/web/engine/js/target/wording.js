// What a change in a control's name means: another count, other words for the same thing, or the opposite.

const COUNTED =
  "likes?|stars?|(?:up|down)?votes?|points?|comments?|repl(?:y|ies)|reposts?|shares?|followers?|forks?|views?|unread|selected|items?|inbox|cart|basket|bag|notifications?|messages?";
const NUMBER = String.raw`(?:0|[1-9]\d{0,2}(?:[.,]\d+)*)[km+]?`;
const BARE_COUNT = new RegExp(String.raw`^[^\p{L}\p{N}\p{Sc}#]*${NUMBER}[^\p{L}\p{N}\p{Sc}%]*$`, "u");
const WORDED_COUNT = new RegExp(
  String.raw`[(\[]${NUMBER}[)\]]|\b${NUMBER} (?:${COUNTED})\b|(?<=\b(?:${COUNTED}|follow|watch):? )${NUMBER}$`,
  "g",
);

const setOf = (/** @type {string} */ words) => new Set(words.split(" "));
const FILLERS = setOf(
  "a an the my your our this to now here please show view see change changes item items cart basket bag",
);
const NEGATIONS = setOf(
  "no not never stop undo remove delete cancel revoke leave out off sold unavailable notify unsubscribe all everything " +
    "nicht entfernen beenden aufheben ne pas annuler retirer dejar quitar cancelar deixar non smetti niet nie не отменить",
);
const OPPOSITES = (
  "open/close reopen/close enable/disable show/hide start/pause play/pause resume/pause expand/collapse more/less " +
  "approve/reject accept/decline accept/reject allow/block allow/deny archive/restore publish/draft public/private " +
  "complete/reopen done/reopen resolve/reopen up/down offnen/schliessen ouvrir/fermer abrir/cerrar anmelden/abmelden"
)
  .split(" ")
  .map((pair) => pair.split("/"));

const wordsOf = (/** @type {string} */ name) => [
  ...(api
    .plain(name)
    .replaceAll("ß", "ss")
    .match(/[\p{L}\p{N}]+/gu) ?? []),
];

/** A number with no word, which only its place shows to be a count and not a page, a day or a size. */
api.isBareCount = (/** @type {string} */ name) => BARE_COUNT.test(api.plain(name));

/** The same for "Like (3)" and "Like (4)", but not for "Invoice 3" and "Invoice 4". */
api.withoutCounts = (/** @type {string} */ name) => {
  const plain = api.plain(name);
  if (!/\d/.test(plain)) return plain;
  if (BARE_COUNT.test(plain)) return plain.replace(new RegExp(NUMBER), "#");
  return plain.replace(WORDED_COUNT, (count) => count.replace(new RegExp(NUMBER), "#").replace(/(?:ies|s|y)$/, ""));
};

/**
 * The words that only one of two names has.
 * @param {string[]} before
 * @param {string[]} after
 */
const changed = (before, after) => ({
  lost: before.filter((word) => !after.includes(word)),
  gained: after.filter((word) => !before.includes(word)),
});

/**
 * Whether one name undoes the other, or says that it is done: Star and Unstar, Close and Reopen, Follow and Following.
 * @param {string} oldName
 * @param {string} name
 */
api.isFlipped = (oldName, name) => {
  const [before, after] = [wordsOf(oldName), wordsOf(name)];
  const { lost, gained } = changed(before, after);
  /** @type {(word: string, other: string) => boolean} */
  const undoes = (word, other) =>
    ["un", "de", "dis", "des", "re", "in", "ent"].some((prefix) => other === prefix + word) ||
    OPPOSITES.some(([one, opposite]) => one === word && opposite === other) ||
    (before.length === after.length && other.startsWith(word.replace(/[ey]$/, "")) && /(?:ing|ed)$/.test(other));
  return (
    [...lost, ...gained].some((word) => NEGATIONS.has(word)) ||
    lost.some((word) => gained.some((other) => undoes(word, other) || undoes(other, word)))
  );
};

/**
 * "same" if only words that say nothing differ; "longer" if one name goes on where the other ends; else "other".
 * @param {string} oldName
 * @param {string} name
 */
api.compareWording = (oldName, name) => {
  const telling = (/** @type {string} */ text) => {
    const words = wordsOf(api.withoutCounts(text));
    // The A of "Plan A" is no article.
    return words.filter((word, index) => !FILLERS.has(word) || (word === "a" && index === words.length - 1));
  };
  const [shorter, longer] = [telling(oldName), telling(name)].sort((one, other) => one.length - other.length);
  if (!shorter.length || shorter.some((word, index) => word !== longer[index])) return "other";
  if (shorter.length === longer.length) return "same";
  return longer.slice(shorter.length).some((word) => /\d/.test(word)) ? "other" : "longer";
};
