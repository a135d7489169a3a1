/** The ways a query may be meant: as typed, through an alias, or with words joined, split, cut short or spelt out. */

import { keyOf, ruleWordsFor } from "./everyday.js";
import { initials, isNumber, nearly, SMALL, stem, words as wordsOf } from "./words.js";

/**
 * @typedef {{words: string[], quality: number, guessed?: boolean, shortened?: boolean}} Reading
 *   A `shortened` reading has some words cut to their initials.
 * @typedef {Reading & {to: number}} Swap New words in place of those up to position `to`.
 * @typedef {import("./book.js").Book} Book
 */

const MAX_READINGS = 12;
const MAX_SPAN = 5;
/** "Run away" is more likely meant as one thing than as running and being away. */
const PHRASE = 1.1;
const COUNTS = "zero one two three four five six seven eight nine ten".split(" ");

/**
 * The likeliest first.
 * @param {Book} book
 * @param {string[]} typed
 * @param {boolean} loosely Whether an everyday phrase may be read as one word.
 * @returns {Reading[]}
 */
export function readingsOf(book, typed, loosely) {
  /** The readings of the words from each position on. @type {Reading[][]} */
  const tails = [];
  const names = gameNamesIn(book, typed);
  tails[typed.length] = [{ words: [], quality: 1 }];
  for (let from = typed.length - 1; from >= 0; from--) {
    /** @type {Swap[]} */
    const swaps = [{ to: from + 1, words: [typed[from]], quality: 1 }, ...swapsAt(book, typed, from)];
    if (loosely) swaps.unshift(...phrasesAt(typed, from));
    // The game's name may be part of a rule's name too, so the query is read both with it and without.
    for (const name of names) if (name.from === from) swaps.push({ to: name.to, words: [], quality: 0.99 });
    tails[from] = swaps
      .flatMap(({ to, words, quality, guessed, shortened }) =>
        tails[to].map((tail) => ({
          words: [...words, ...tail.words],
          quality: quality * tail.quality,
          guessed: guessed || tail.guessed,
          shortened: shortened || tail.shortened,
        })),
      )
      .sort((a, b) => b.quality - a.quality)
      .slice(0, MAX_READINGS);
  }
  return tails[0].filter((reading) => reading.words.length);
}

/**
 * Where a query has the name of a book's game, however it is spaced, and with or without its edition's number.
 * @param {Book} book
 * @param {string[]} typed
 */
export function gameNamesIn(book, typed) {
  const names = book.contents.names
    .map(wordsOf)
    .flatMap((name) => [name, name.filter((word) => !isNumber(word))])
    .map((name) => stem(name.join("")));
  const spans = [];
  for (let from = 0; from < typed.length; from++) {
    for (let to = from + 1; to <= typed.length; to++) {
      if (names.includes(stem(typed.slice(from, to).join("")))) spans.push({ from, to });
    }
  }
  return spans;
}

/**
 * @param {Book} book
 * @param {string[]} typed
 * @param {number} from
 * @returns {Generator<Swap>}
 */
function* swapsAt(book, typed, from) {
  for (const words of splits(book, typed[from], 2)) yield { to: from + 1, words, quality: 0.92 };
  const count = COUNTS.indexOf(typed[from]);
  const other = count < 0 ? COUNTS[Number(typed[from].match(/^\d+$/)?.[0])] : `${count}`;
  if (other) yield { to: from + 1, words: [other], quality: count < 0 ? 0.85 : 0.8 };
  for (let to = from + 1; to <= Math.min(from + MAX_SPAN, typed.length); to++) {
    const span = typed.slice(from, to);
    const joined = span.join("");
    const key = keyOf(span.join(" "));
    const known = book.vocabulary.formsOf(joined).length > 0;
    for (const { name, key: aliasKey, words } of book.aliases) {
      if (!name || !words.length) continue;
      const roughly = joined.length > 3 && (nearly(name, joined) || (to === typed.length && name.startsWith(joined)));
      if (stem(name) === stem(joined) || aliasKey === key) {
        yield { to, words, quality: 0.96 };
      } else if (roughly && span.some((word) => !isNumber(word) && !book.vocabulary.formsOf(word).length)) {
        yield { to, words, quality: 0.75, guessed: !name.startsWith(joined) };
      }
    }
    if (span.length > 1 && known) yield { to, words: [joined], quality: 0.98 };
    for (const short of initials(span)) {
      if (book.vocabulary.abbreviations.has(short) && !SMALL.has(span[0]))
        yield { to, words: [short], quality: 0.85, shortened: true };
    }
  }
}

/**
 * @param {string[]} typed
 * @param {number} from
 * @returns {Generator<Swap>}
 */
function* phrasesAt(typed, from) {
  for (let to = from + 2; to <= Math.min(from + MAX_SPAN, typed.length); to++) {
    const phrase = typed.slice(from, to).join(" ");
    if (ruleWordsFor(phrase).length) yield { to, words: [phrase], quality: PHRASE };
  }
}

/**
 * The ways to cut a word into words that the book has.
 * @param {Book} book
 * @param {string} word
 * @param {number} cuts At most.
 * @returns {Generator<string[]>}
 */
function* splits(book, word, cuts) {
  for (let at = 2; at <= word.length - 2; at++) {
    const [head, rest] = [word.slice(0, at), word.slice(at)];
    if (!book.vocabulary.formsOf(head).length) continue;
    if (book.vocabulary.formsOf(rest).length) {
      // "tohit" is "to hit", but "format" is not "for mat", nor "crit" "CR it".
      if (!SMALL.has(rest) && !(SMALL.has(head) && book.vocabulary.formsOf(word).length)) yield [head, rest];
    } else if (cuts > 1) {
      for (const more of splits(book, rest, cuts - 1)) yield [head, ...more];
    }
  }
}
