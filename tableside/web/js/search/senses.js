/** What a query's words may mean, alone or together: as typed, joined, split, cut to initials, or as everyday words. */

import { isEveryday, ruleWordsFor } from "./everyday.js";
import { QUALITY } from "./vocabulary.js";
import { initials, isNumber, isUnspaced, SMALL, stem, words as wordsOf } from "./words.js";

/**
 * @typedef {import("./book.js").Book} Book
 * @typedef {import("./vocabulary.js").Meanings} Meanings
 * @typedef {object} Sense
 * @property {number[]} at The positions of the typed words that it stands for.
 * @property {Meanings[]} parts An entry must have one meaning of each.
 * @property {boolean} [guessed]
 * @property {number} [quality] For an alias, how surely it was meant.
 * @typedef {(word: string) => Book[]} Judges A word that one of these has is not taken for a slip of the finger.
 */

const MAX_SPAN = 5;

/**
 * The first are those of the typed words, one each and in order.
 * @param {Book} book
 * @param {string[]} typed
 * @param {boolean} loosely Whether everyday words stand for the rules' words.
 * @param {Judges} judges
 */
export function sensesOf(book, typed, loosely, judges) {
  const senses = typed.map((_, at) => senseOfWord(book, typed, at, loosely, judges));
  for (const from of typed.keys()) senses.push(...sensesOfSpans(book, typed, from, loosely));
  return senses;
}

/**
 * @param {Book} book
 * @param {string[]} typed
 * @param {number} at
 * @param {boolean} loosely
 * @param {Judges} judges
 * @returns {Sense}
 */
function senseOfWord({ vocabulary }, typed, at, loosely, judges) {
  const word = typed[at];
  const isLast = at === typed.length - 1;
  const isKnown = vocabulary.formsOf(word).length > 0;
  const mayGoOn = isLast || isUnspaced(word) || (!isKnown && word.length > 2 && !SMALL.has(word));
  const prefix = mayGoOn && !(loosely && isEveryday(word));
  const meant = vocabulary.meanings(word, prefix);
  if (loosely) vocabulary.addForms(meant, ruleWordsFor(word), isKnown ? QUALITY.synonym : QUALITY.everyday);
  const isWordIn = (/** @type {Book} */ judge) => judge.vocabulary.meanings(word, prefix).size > 0;
  if (!meant.size && !isNumber(word) && !isEveryday(word) && !judges(word).some(isWordIn)) {
    return { at: [at], parts: [vocabulary.guesses(word)], guessed: true };
  }
  // In "acolyte ac", `ac` is not the start of Acolyte.
  for (const other of typed) if (other !== word) meant.delete(other);
  return { at: [at], parts: [meant] };
}

/**
 * The other senses of the words from one position on.
 * @param {Book} book
 * @param {string[]} typed
 * @param {number} from
 * @param {boolean} loosely
 * @returns {Generator<Sense>}
 */
function* sensesOfSpans({ vocabulary }, typed, from, loosely) {
  const at = [from];
  for (const words of vocabulary.formsOf(typed[from]).length ? [] : splits(vocabulary, typed[from], 2)) {
    const needed = words.filter((word) => !SMALL.has(word));
    yield { at: [from], parts: needed.map((word) => vocabulary.addForms(new Map(), [word], QUALITY.split)) };
  }
  for (let to = from + 1; to < Math.min(from + MAX_SPAN, typed.length); to++) {
    at.push(to);
    const span = typed.slice(from, to + 1);
    const meant = vocabulary.addForms(new Map(), [span.join("")], QUALITY.joined);
    if (loosely) vocabulary.addForms(meant, ruleWordsFor(span.join(" ")), QUALITY.phrase);
    for (const short of loosely || SMALL.has(span[0]) ? [] : initials(span)) {
      if (vocabulary.abbreviations.includes(short)) vocabulary.addForms(meant, [short], QUALITY.shortened);
    }
    if (meant.size) yield { at: [...at], parts: [meant] };
  }
}

/**
 * The ways to cut a word into words that the book has.
 * @param {import("./vocabulary.js").Vocabulary} vocabulary
 * @param {string} word
 * @param {number} cuts At most.
 * @returns {Generator<string[]>}
 */
function* splits(vocabulary, word, cuts) {
  for (let at = 2; at <= word.length - 2; at++) {
    const [head, rest] = [word.slice(0, at), word.slice(at)];
    if (!vocabulary.formsOf(head).length) continue;
    if (vocabulary.formsOf(rest).length) {
      // "tohit" is "to hit", but "crit" is not "CR it".
      if (!SMALL.has(rest)) yield [head, rest];
    } else if (cuts > 1) {
      for (const more of splits(vocabulary, rest, cuts - 1)) yield [head, ...more];
    }
  }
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
