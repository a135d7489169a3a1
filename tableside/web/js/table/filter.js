/** Which rows a filter keeps. It finds part of a word, and the word's other forms and spellings as search does. */

import { nearlyInflects, stem } from "../search/words.js";

/** @typedef {{title?: string, columns?: string[], cellsOf?: (column: number) => string[]}} Headings */

const NUMBER = /^[+-]?\d+(\/\d+)?$/;
const LONGEST_HEADER = 3;

/** @param {string} text */
function fold(text) {
  const lower = text.toLowerCase();
  if (/^[ -&(-~]*$/.test(lower)) return lower;
  return lower
    .normalize("NFKD")
    .replace(/[\p{M}'’ʼ]/gu, "")
    .replace(/[−–]/g, "-")
    .replaceAll("œ", "oe");
}

/**
 * A function from what was typed to the rows that have every word. `guessed` says that a word was in none of them,
 * so that a near spelling was taken instead.
 * @param {string[]} texts Each row's text.
 * @param {Headings} headings
 * @returns {(typed: string) => {kept: boolean[], guessed: boolean}}
 */
export function filterOf(texts, { title = "", columns = [], cellsOf = () => [] } = {}) {
  const folded = texts.map(fold);
  /** @type {string[] | undefined} */
  let vocabulary;
  const knownWords = () => (vocabulary ??= [...new Set(folded.join(" ").match(/[a-z]{3,}/g))]);
  const rowsWith = (/** @type {string[]} */ forms) => folded.map((text) => forms.some((form) => text.includes(form)));

  /** @param {string} word */
  function otherForms(word) {
    if (!/^[a-z]{3,}$/.test(word)) return [];
    const root = stem(word);
    return knownWords().filter((known) => known[0] === word[0] && !known.includes(word) && stem(known) === root);
  }

  /**
   * The rows that have a number under the column that the words before it name, as in "cr 3", or else next to the
   * word before it, as in "level 3". Those words are taken off `before`.
   * @param {string[]} before
   * @param {string} number
   */
  function rowsWithNumber(before, number) {
    const digits = `${number.replace("+", "")}(?![\\d/]|[.,]\\d)`;
    for (let count = Math.min(before.length, LONGEST_HEADER); count > 0; count--) {
      const column = columns.findIndex((header) => namesOf(header).includes(before.slice(-count).join(" ")));
      if (column < 0) continue;
      const opening = new RegExp(`^\\+?${digits}`);
      const rows = cellsOf(column).map((cell) => opening.test(fold(cell)));
      if (!rows.includes(true) && cellsOf(column).some((cell) => /^\D.*\d/.test(cell))) break;
      before.length -= count;
      return rows;
    }
    const word = before.at(-1) ?? "";
    if (!/^\p{L}+$/u.test(word) || !folded.some((text) => text.includes(word))) return null;
    const phrase = (/** @type {string} */ some) => new RegExp(`${word} ${some}|\\b${some}(st|nd|rd|th)[- ]${word}`);
    const [any, exact] = [phrase("\\d+"), phrase(digits)];
    // A word that numbers follow only here and there is no label.
    if (folded.filter((text) => any.test(text)).length * 2 < folded.length) return null;
    before.pop();
    return folded.map((text) => exact.test(text));
  }

  return (typed) => {
    let kept = folded.map(() => true);
    let guessed = false;
    /** @type {string[]} */
    const words = [];
    const all = fold(typed).split(/\s+/).filter(Boolean);
    for (const word of all) {
      const found = NUMBER.test(word) ? rowsWithNumber(words, word) : null;
      if (found) kept = kept.map((stays, row) => stays && found[row]);
      else words.push(word);
    }
    // In "wizard spells" the last word only says which list is meant.
    const named = fold(title).split(" ").map(stem);
    if (all.length > 1 && named.includes(stem(words.at(-1) ?? "")) && words.at(-1)?.endsWith("s")) words.pop();
    for (const word of words) {
      let found = rowsWith([word, ...otherForms(word)]);
      if (!found.includes(true) && /^[a-z]{5,}$/.test(word)) {
        found = rowsWith(knownWords().filter((known) => nearlyInflects(stem(known), word)));
        guessed = true;
      }
      kept = kept.map((stays, row) => stays && found[row]);
    }
    return { kept, guessed };
  };
}

/** A header, and its initials. @param {string} header */
function namesOf(header) {
  const words = fold(header).trim().split(/\s+/);
  return words.length > 1 ? [words.join(" "), words.map((word) => word[0]).join("")] : words;
}
