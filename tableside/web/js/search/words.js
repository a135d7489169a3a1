/** Text as the words that are searched for and marked. publish/search/words.py cuts the indexed text alike. */

/** Kana and Chinese characters, which are written without spaces. */
const UNSPACED = "\\u3005\\u3041-\\u3096\\u30a1-\\u30fa\\u30fc\\u3400-\\u9fff\\u{20000}-\\u{3ffff}";
const STARTS_UNSPACED = new RegExp(`^[${UNSPACED}]`, "u");
const LETTERS = `(?:(?![${UNSPACED}])\\p{L}\\p{M}*)+`;
/** A number keeps its sign unless that is the dash of a range. `3vs1` and `2d6` come apart, so spacing is free. */
const NUMBER = "(?<![\\p{L}\\p{N}%)])[+\\-−–]\\d+(?:\\.\\d+)?|\\d+(?:[./]\\d+)?";
const WORD = `${NUMBER}|${LETTERS}(?:['’ʼ\`]${LETTERS})*|[${UNSPACED}]+`;
/** The same for English letters alone. A slow phone takes a noticeable time to compile the whole pattern. */
const PLAIN_WORD = /(?<![a-z\d%)])[+\-−–]\d+(?:\.\d+)?|\d+(?:[./]\d+)?|[a-z]+(?:['’][a-z]+)*/gi;
const PLAIN_TEXT = /^[\s -_a-~·×±−–—‘’“”…]*$/;

/** Words that a hit need not have. They still count when it does. */
export const SMALL = new Set(
  "a an and are as at be by can do does for from get how i if in is it many me much my of on or the to what when with while you your".split(
    " ",
  ),
);

/** British spellings, and the forms that they share with American ones. */
const SPELLINGS = /** @type {[RegExp, string][]} */ ([
  [/(?<=..)our/, "or"],
  [/oeuv/, "euv"],
  [/(?<=[tvb])r(?=e$|es$|ed$|ing$)e?/, "er"],
  [/(?<=..[iy])z/, "s"],
  [/enc/, "ens"],
  [/^grey/, "gray"],
  [/(?<=..)ogue/, "og"],
  [/(?<=...)ic(?=e|ing)/, "is"],
  [/(?<=.)ae|(?<=..)oe(?=[^s])/, "e"],
]);

/** @type {Map<string, string>} */
const stems = new Map();

/**
 * In lower case and without accents. Text that has no spaces gives each pair of neighbouring characters.
 * @param {string} text
 */
export function words(text) {
  return (fold(text).match(wordPattern(text)) ?? []).flatMap((word) => {
    if (isUnspaced(word)) return pairsOf(word);
    return word === "00" ? "100" : word.replaceAll("'", "").replace(/^0+(?=\d)/, "");
  });
}

/**
 * Where a text has any of some words, in order and with none overlapping.
 * @param {string} text
 * @param {Set<string>} sought
 * @returns {[start: number, end: number][]}
 */
export function placesOf(text, sought) {
  /** @type {[number, number][]} */
  const places = [];
  for (const { 0: word, index } of text.matchAll(wordPattern(text))) {
    // Most words are plain letters, and need no folding.
    const isPlain = /^[a-z]+$/i.test(word);
    if (isPlain || !isUnspaced(word)) {
      if (sought.has(isPlain ? word.toLowerCase() : words(word)[0])) places.push([index, index + word.length]);
      continue;
    }
    for (let at = 0; at < word.length; at++) {
      const term = [...sought].find((one) => word.startsWith(one, at));
      if (!term) continue;
      const [start, end] = [index + at, index + at + term.length];
      const last = places.at(-1);
      if (last && last[1] >= start) last[1] = Math.max(last[1], end);
      else places.push([start, end]);
    }
  }
  return places;
}

/** @param {string} text */
function wordPattern(text) {
  return PLAIN_TEXT.test(text) ? PLAIN_WORD : new RegExp(WORD, "gu");
}

/** @param {string} text */
function fold(text) {
  const lower = text.toLowerCase().replace(/[−–]/g, "-").replace(/[’ʼ`]/g, "'");
  if (PLAIN_TEXT.test(lower)) return lower;
  // The two marks that stay tell one kana from another.
  return lower
    .replace(/[\p{No}\p{So}]/gu, " ")
    .replaceAll("œ", "oe")
    .normalize("NFKD")
    .toLowerCase()
    .replace(/(?!\u3099|\u309a)\p{M}/gu, "")
    .normalize("NFC");
}

/** @param {string} run */
function pairsOf(run) {
  const characters = [...run];
  return characters.length === 1 ? characters : characters.slice(1).map((second, at) => characters[at] + second);
}

/** @param {string} word */
export function isUnspaced(word) {
  return STARTS_UNSPACED.test(word);
}

/** @param {string} word */
export function isNumber(word) {
  return /^[+-]?\d/.test(word);
}

/**
 * What a word's spellings and inflections share: `manoeuvres` and `maneuvering` give the same.
 * @param {string} word
 */
export function stem(word) {
  if (word.length < 3 || isNumber(word)) return word;
  if (!stems.has(word)) stems.set(word, cutToStem(word));
  return stems.get(word) ?? word;
}

/** @param {string} word */
function cutToStem(word) {
  return SPELLINGS.reduce((spelt, [british, shared]) => spelt.replace(british, shared), word)
    .replace(/(?<=..)(?:ies|ied)$/, "y")
    .replace(/(?<=.{4})ness$/, "")
    .replace(/(?<=.[^su])s$/, "")
    .replace(/(?<=[aeiouy].+)(?<=...)(?:ing|(?<!e)ed)$/, "")
    .replace(/(?<=.{5}[st])ion$|(?<=..)e$/, "")
    .replace(/(?<=..)([^aeiou])\1$/, "$1");
}

/**
 * The ways a name may be cut to its initials: `aoo` and `ao` for Attack of Opportunity.
 * @param {string[]} name
 */
export function initials(name) {
  if (name.length < 2 || name.length > 5 || name.some(isNumber)) return [];
  const forms = [name, name.filter((word) => !SMALL.has(word))].map((kept) => kept.map((word) => word[0]).join(""));
  return [...new Set(forms)].filter((form) => form.length > 1);
}

/**
 * Whether `short` is `long` with letters left out, as `dmg` is of `damage`.
 * @param {string} short
 * @param {string} long
 */
export function abbreviates(short, long) {
  if (short[0] !== long[0] || short.length >= long.length) return false;
  let found = 0;
  for (const letter of long) if (letter === short[found]) found++;
  return found === short.length;
}

/**
 * Whether two words differ by at most one letter added, lost or changed, or by two that are swapped.
 * @param {string} a
 * @param {string} b
 */
export function nearly(a, b) {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const rest = (/** @type {number} */ i, /** @type {number} */ j) => a.slice(at + i) === b.slice(at + j);
  return rest(1, 1) || rest(0, 1) || rest(1, 0) || (a[at] === b[at + 1] && a[at + 1] === b[at] && rest(2, 2));
}

/**
 * Whether a word is nearly some form of a stem.
 * @param {string} root
 * @param {string} word
 */
export function nearlyInflects(root, word) {
  if (root.length < 4 || Math.abs(word.length - root.length) > 4) return false;
  return ["", "e", "s", "es", "ed", "ing"].some((ending) => nearly(root + ending, word));
}
