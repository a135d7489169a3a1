/** A query's hits in one ruleset, best first. */

import { passagesOf } from "./entries.js";
import { isPauseDue, pause } from "./pace.js";
import { textIn } from "./passages.js";
import { readingsOf } from "./readings.js";
import { SMALL, words } from "./words.js";

/**
 * @typedef {import("./book.js").Book} Book
 * @typedef {{matches: import("./book.js").Matches, guessed: boolean}} Found
 * @typedef {Found & {word: string, weight: number}} Sought
 * @typedef {object} Hit
 * @property {Book} book
 * @property {number} id
 * @property {number} score
 * @property {boolean} partial Whether it lacks a word of the query.
 * @property {boolean} guessed Whether it has a word only in another spelling than was typed.
 * @property {boolean} wholeName Whether the query has all of its name.
 * @property {Sought[]} sought
 */

/** Hits that show a rule come before those that lead to one or comment on it. */
const KINDS = {
  entry: 1.04,
  row: 1,
  table: 1,
  section: 0.96,
  mention: 0.94,
  heading: 0.8,
  calculator: 0.74,
  ruling: 0.7,
};
const SMALL_WORD = 0.12;
const MISSING_WORD = 0.62;
const NAME_COVERED = 0.3;
const TITLE_COVERED = 0.15;
/** For a rule that is named by a word, on a page about that word. */
const ON_TOPIC = 1.06;
/** "clone range" is not "CR" where there is a Clone with a range. */
const NEEDLESS_INITIALS = 0.75;
const WORDS_TOGETHER = 0.16;
/** Hits that score less than this share of the best are left out, unless they have every word. */
const PARTIAL_CUT = 0.5;
const BEST_POSSIBLE = 1 + NAME_COVERED + TITLE_COVERED;
const BETWEEN_CLOCK_CHECKS = 100;
/** How many of the best hits are read for the order of their words. In a large book each may cost a request. */
const CLOSELY_READ = { small: 15, large: 6 };

/**
 * @param {Book} book
 * @param {string[]} typed
 * @param {(word: string, last: boolean) => Promise<Found>} lookUp
 * @returns {Promise<Hit[]>}
 */
export async function rank(book, typed, lookUp) {
  const readings = readingsOf(book, typed);
  const soughtBy = await Promise.all(readings.map((reading) => seek(book, reading.words, typed, lookUp)));
  const hits = await judgeAll(book, readings, soughtBy);
  const top = hits.splice(0, book.isSmall ? CLOSELY_READ.small : CLOSELY_READ.large);
  const shares = await Promise.all(top.map(shareTogether));
  for (const [at, hit] of top.entries()) hit.score *= 1 + WORDS_TOGETHER * shares[at];
  top.sort(byScore);
  return top.concat(hits).filter((hit) => !hit.partial || hit.score > top[0].score * PARTIAL_CUT);
}

/**
 * Each entry by the reading that suits it best, and the best entry first.
 * @param {Book} book
 * @param {import("./readings.js").Reading[]} readings The likeliest first, so words as typed precede their initials.
 * @param {Sought[][]} soughtBy The words of each reading.
 */
async function judgeAll(book, readings, soughtBy) {
  /** @type {Map<number, Hit>} */
  const best = new Map();
  let topScore = 0;
  let judged = 0;
  let isNamedInFull = false;
  for (const [at, reading] of readings.entries()) {
    const doubt = reading.shortened && isNamedInFull ? NEEDLESS_INITIALS : 1;
    const weighed = { ...reading, quality: reading.quality * doubt };
    const seen = new Uint8Array(book.kinds.length);
    const rarestFirst = soughtBy[at].filter((word) => word.weight > SMALL_WORD).sort((a, b) => b.weight - a.weight);
    for (const [tried, { matches }] of rarestFirst.entries()) {
      // What is left lacks each word tried so far, unless it is a row whose table has it.
      const isHopeless = tried > 0 && BEST_POSSIBLE * shareLeft(rarestFirst, tried) < topScore * PARTIAL_CUT;
      for (const id of matches.keys()) {
        if (seen[id] || (isHopeless && !seen[book.tables[id]])) continue;
        if (++judged % BETWEEN_CLOCK_CHECKS === 0 && isPauseDue(book)) await pause();
        seen[id] = 1;
        const hit = judge(book, id, soughtBy[at], weighed);
        if (hit.wholeName && !hit.partial && !reading.shortened) isNamedInFull = true;
        if (hit.score > (best.get(id)?.score ?? 0)) best.set(id, hit);
        topScore = Math.max(topScore, hit.score);
      }
    }
  }
  return [...best.values()].sort(byScore);
}

/**
 * The most of its score that a hit keeps when it lacks the first few words.
 * @param {Sought[]} sought
 * @param {number} lacking
 */
function shareLeft(sought, lacking) {
  const weightOf = (/** @type {Sought[]} */ some) => some.reduce((sum, word) => sum + word.weight, 0);
  return (weightOf(sought.slice(lacking)) / weightOf(sought)) * MISSING_WORD ** lacking;
}

/**
 * Looks up each word of a reading. A rare word weighs more.
 * @param {Book} book
 * @param {string[]} reading
 * @param {string[]} typed
 * @param {(word: string, last: boolean) => Promise<Found>} lookUp
 * @returns {Promise<Sought[]>}
 */
function seek(book, reading, typed, lookUp) {
  const allSmall = reading.every((word) => SMALL.has(word));
  return Promise.all(
    reading.map(async (word, at) => {
      const found = await lookUp(word, at === reading.length - 1 && word === typed.at(-1));
      const rarity = 1 + Math.log(book.kinds.length / Math.max(found.matches.size, 3)) / 4;
      return { ...found, word, weight: SMALL.has(word) && !allSmall ? SMALL_WORD : Math.max(rarity, 1) };
    }),
  );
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
  const ids = [id, book.tables[id]];
  return sought.map(({ matches }) => ids.flatMap((one) => matches.get(one)?.terms ?? []));
}

/**
 * @param {Book} book
 * @param {number} id
 * @param {Sought[]} sought
 * @param {import("./readings.js").Reading} reading
 * @returns {Hit}
 */
function judge(book, id, sought, reading) {
  const kind = book.kinds[id];
  const table = book.tables[id];
  const { nameLengths } = book.contents;
  const isProse = kind === "section" || kind === "entry" || kind === "heading";
  let guessed = reading.guessed ?? false;
  let got = 0;
  let possible = 0;
  let missing = 0;
  let named = 0;
  let titled = 0;
  for (const word of sought) {
    const { matches, weight } = word;
    const own = unclaimed(matches.get(id), word.word, reading.words);
    const lender = unclaimed(matches.get(table), word.word, reading.words);
    const strength = Math.max(own?.own ?? 0, lender?.lent ?? 0);
    got += weight * strength * (isProse && own?.named && own.topic ? ON_TOPIC : 1);
    possible += weight;
    if (weight === SMALL_WORD) continue;
    if (!strength) missing++;
    else if (word.guessed) guessed = true;
    named += own?.named ?? 0;
    titled += lender?.named ?? 0;
  }
  const covered =
    NAME_COVERED * Math.min(named / nameLengths[id], 1) +
    TITLE_COVERED * (titled && Math.min(titled / nameLengths[table], 1));
  const score = (got / possible) * (1 + covered) * MISSING_WORD ** missing * KINDS[kind] * reading.quality;
  return { book, id, score, partial: missing > 0, guessed, wholeName: named >= nameLengths[id], sought };
}

/**
 * A match, unless it only repeats another word of the query: in "acolyte ac", `ac` is not the start of Acolyte.
 * @param {import("./book.js").Match | undefined} match
 * @param {string} word
 * @param {string[]} query
 */
function unclaimed(match, word, query) {
  if (!match || match.terms[0] === word) return match;
  return match.terms.some((term) => term === word || !query.includes(term)) ? match : undefined;
}

/**
 * The share of the query's neighbouring words that are neighbours in the hit too.
 * @param {Hit} hit
 */
async function shareTogether(hit) {
  const terms = termsOf(hit).filter((_, at) => hit.sought[at].weight > SMALL_WORD);
  if (terms.length < 2) return 1;
  const parts = passagesOf(await hit.book.entry(hit.id)).map((passage) =>
    words(textIn(passage)).filter((word) => !SMALL.has(word)),
  );
  const adjoin = (/** @type {string[]} */ first, /** @type {string[]} */ second) =>
    parts.some((part) => part.some((word, at) => first.includes(word) && second.includes(part[at + 1])));
  return terms.slice(1).filter((second, at) => adjoin(terms[at], second)).length / (terms.length - 1);
}
