/** A query's hits in one ruleset, best first. */

import { fieldsOf } from "./entries.js";
import { readingsOf } from "./readings.js";
import { SMALL, words } from "./words.js";

/**
 * @typedef {import("./book.js").Book} Book
 * @typedef {import("./book.js").Matches} Matches
 * @typedef {{word: string, matches: Matches, weight: number}} Sought
 * @typedef {{book: Book, id: number, score: number, partial: boolean, sought: Sought[]}} Hit
 */

/** Hits that show a rule come before those that lead to one or comment on it. */
const KINDS = { row: 1, table: 1, section: 0.96, heading: 0.8, calculator: 0.74, ruling: 0.7 };
const SMALL_WORD = 0.12;
const MISSING_WORD = 0.62;
const NAME_COVERED = 0.3;
const TITLE_COVERED = 0.15;
/** For a rule that is named by a word, on a page about that word. */
const ON_TOPIC = 1.06;
const WORDS_TOGETHER = 0.16;
/** Hits that score less than this share of the best are left out, unless they have every word. */
const PARTIAL_CUT = 0.5;
const CLOSELY_READ = 15;

/**
 * @param {Book} book
 * @param {string[]} typed
 * @param {(word: string, last: boolean) => Matches} lookUp
 * @returns {Hit[]}
 */
export function rank(book, typed, lookUp) {
  /** @type {Map<number, Hit>} */
  const best = new Map();
  for (const reading of readingsOf(book, typed)) {
    const allSmall = reading.words.every((word) => SMALL.has(word));
    const sought = reading.words.map((word, at) => {
      const matches = lookUp(word, at === reading.words.length - 1 && word === typed.at(-1));
      const rarity = 1 + Math.log(book.entries.length / Math.max(matches.size, 3)) / 4;
      return { word, matches, weight: SMALL.has(word) && !allSmall ? SMALL_WORD : Math.max(rarity, 1) };
    });
    const seen = new Set();
    for (const { matches, weight } of sought) {
      for (const id of weight === SMALL_WORD ? [] : matches.keys()) {
        if (seen.has(id)) continue;
        seen.add(id);
        const hit = judge(book, id, sought, reading.quality);
        if (hit.score > (best.get(id)?.score ?? 0)) best.set(id, hit);
      }
    }
  }
  const hits = [...best.values()].sort(byScore);
  const top = hits.splice(0, CLOSELY_READ);
  for (const hit of top) hit.score *= 1 + WORDS_TOGETHER * together(hit);
  top.sort(byScore);
  return top.concat(hits).filter((hit) => !hit.partial || hit.score > top[0].score * PARTIAL_CUT);
}

/**
 * @param {Hit} a
 * @param {Hit} b
 */
export function byScore(a, b) {
  return b.score - a.score || a.id - b.id;
}

/**
 * For each word of the query, the indexed words that a hit was found by, its table's among them.
 * @param {Hit} hit
 */
export function termsOf({ book, id, sought }) {
  const entry = book.entries[id];
  const ids = entry.kind === "row" ? [id, entry.table] : [id];
  return sought.map(({ matches }) => ids.flatMap((one) => matches.get(one)?.terms ?? []));
}

/**
 * @param {Book} book
 * @param {number} id
 * @param {Sought[]} sought
 * @param {number} quality
 * @returns {Hit}
 */
function judge(book, id, sought, quality) {
  const entry = book.entries[id];
  const table = entry.kind === "row" ? entry.table : -1;
  let [got, possible, missing, named, titled] = [0, 0, 0, 0, 0];
  for (const { matches, weight } of sought) {
    const own = matches.get(id);
    const lender = matches.get(table);
    const strength = Math.max(own?.own ?? 0, lender?.lent ?? 0);
    got += weight * strength * (entry.kind === "section" && own?.named && own.topic ? ON_TOPIC : 1);
    possible += weight;
    if (weight === SMALL_WORD) continue;
    if (!strength) missing++;
    named += own?.named ?? 0;
    titled += lender?.named ?? 0;
  }
  const covered =
    NAME_COVERED * Math.min(named / book.nameLengths[id], 1) +
    TITLE_COVERED * (titled && Math.min(titled / book.nameLengths[table], 1));
  const score = (got / possible) * (1 + covered) * MISSING_WORD ** missing * usefulness(entry) * quality;
  return { book, id, score, partial: missing > 0, sought };
}

/** @param {import("./entries.js").Entry} entry */
function usefulness({ kind, record }) {
  if (kind === "row" && record.rulings) return KINDS.ruling;
  return kind === "section" && !record.lines.length ? KINDS.heading : KINDS[kind];
}

/**
 * The share of the query's neighbouring words that are neighbours in the hit too.
 * @param {Hit} hit
 */
function together(hit) {
  const terms = termsOf(hit).filter((_, at) => hit.sought[at].weight > SMALL_WORD);
  if (terms.length < 2) return 1;
  const { name, text } = fieldsOf(hit.book.entries[hit.id]);
  const parts = [name, ...text.split(" | ")].map((part) => words(part).filter((word) => !SMALL.has(word)));
  const adjoin = (/** @type {string[]} */ first, /** @type {string[]} */ second) =>
    parts.some((part) => part.some((word, at) => first.includes(word) && second.includes(part[at + 1])));
  return terms.slice(1).filter((second, at) => adjoin(terms[at], second)).length / (terms.length - 1);
}
