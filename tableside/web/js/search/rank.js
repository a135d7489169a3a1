/** A query's hits in one ruleset, best first. */

import { isQuestion } from "./everyday.js";
import { isPauseDue, pause } from "./pace.js";
import { seek } from "./seek.js";
import { QUALITY } from "./vocabulary.js";
import { isNumber, words } from "./words.js";

/**
 * @typedef {import("./book.js").Book} Book
 * @typedef {import("./book.js").NameWord} NameWord
 * @typedef {import("./seek.js").Sought} Sought
 * @typedef {object} Hit
 * @property {Book} book
 * @property {number} id
 * @property {number} score
 * @property {boolean} partial Whether it lacks a word that the query needs.
 * @property {boolean} guessed Whether it has a word only in another spelling than was typed.
 * @property {NameWord[]} named The words of its name that the query has.
 * @property {Sought[]} sought
 * @property {number[]} [beneath] The sections, tables and rows that it shows after its own words.
 */

/** Hits that show a rule come before those that lead to one, comment on it or play it out. */
const KINDS = {
  entry: 1.04,
  row: 1,
  mention: 0.98,
  section: 0.96,
  table: 0.93,
  opener: 0.92,
  heading: 0.8,
  calculator: 0.74,
  ruling: 0.7,
  sample: 0.7,
  aside: 0.7,
  example: 0.55,
};

/** Keywords are taken at their word. */
const STRICT = { loosely: false, kinds: KINDS, missingWord: 0.62, nameCovered: 0.38 };
/** A question has words to spare, and a rule's prose answers it better than a row, a monster or a form. */
const LOOSE = {
  loosely: true,
  kinds: { ...KINDS, section: 1.14, opener: 1, entry: 0.9, table: 0.85, mention: 0.85, calculator: 0.55, heading: 0.6 },
  missingWord: 0.9,
  nameCovered: 0.3,
};
/** @typedef {typeof STRICT} Manner */

/** Keywords whose best hit scores less were found only in passing, in some text. */
const NAMED_WELL = 0.9;
const TITLE_COVERED = 0.15;
/** Hits that score less than this share of the best are left out, unless they have every word. */
const PARTIAL_CUT = 0.5;
const BETWEEN_CLOCK_CHECKS = 100;

/**
 * Keywords that find a rule as they stand are read no further. Any other query is read loosely, as a question.
 * That reading takes "cur" or "run" for a whole everyday word, so it may lose what a half-typed keyword had found.
 * @param {Book} book
 * @param {string[]} typed
 * @param {import("./senses.js").Judges} judges
 * @returns {Promise<Hit[]>}
 */
export async function rank(book, typed, judges) {
  const strict = isQuestion(typed) ? [] : await judgeAll(STRICT, book, typed, judges);
  const best = bestOf(strict);
  if (best && !best.partial && best.score > NAMED_WELL) return inOrder(strict);
  const loose = await judgeAll(LOOSE, book, typed, judges);
  return inOrder(strict.some(isWhole) && !loose.some(isWhole) ? strict : loose);
}

/** @param {Hit} hit */
export function isWhole(hit) {
  return !hit.partial;
}

/**
 * @param {Hit[]} hits
 * @returns {Hit | undefined}
 */
function bestOf(hits) {
  return hits.reduce((best, hit) => (byScore(hit, best) < 0 ? hit : best), hits[0]);
}

/** @param {Hit[]} hits */
function inOrder(hits) {
  const least = (bestOf(hits)?.score ?? 0) * PARTIAL_CUT;
  return hits.filter(({ partial, score }) => !partial || score > least).sort(byScore);
}

/**
 * @param {Manner} manner
 * @param {Book} book
 * @param {string[]} typed
 * @param {import("./senses.js").Judges} judges
 */
async function judgeAll(manner, book, typed, judges) {
  const sought = await seek(book, typed, manner.loosely, judges);
  const typedWords = sought.slice(0, typed.length);
  const fullWeight = typedWords.reduce((sum, { weights }) => sum + weights[0], 0);
  const query = { manner, sought, typedWords, fullWeight };
  const seen = new Uint8Array(book.kinds.length);
  /** @type {Hit[]} */
  const hits = [];
  for (const { matches } of sought.filter(isTelling)) {
    for (const id of matches.keys()) {
      if (seen[id]) continue;
      if (hits.length % BETWEEN_CLOCK_CHECKS === 0 && isPauseDue(book)) await pause();
      seen[id] = 1;
      hits.push(judge(query, book, id));
    }
  }
  return hits;
}

/**
 * Each typed word counts once, in the sense that suits the entry best. A name counts more the more of it is asked for.
 * A keystroke may judge thousands of rows, so this makes as few lists as it can.
 * @param {{manner: Manner, sought: Sought[], typedWords: Sought[], fullWeight: number}} query
 * @param {Book} book
 * @param {number} id
 * @returns {Hit}
 */
function judge({ manner, sought, typedWords, fullWeight }, book, id) {
  const table = book.tables[id];
  /** By typed word. @type {{value: number, guessed?: boolean}[]} */
  const best = new Array(typedWords.length);
  /** @type {NameWord[]} */
  const named = [];
  /** @type {NameWord[]} */
  const titled = [];
  let isWholeName = false;
  for (const { at, weights, matches, quality = 1, guessed } of sought) {
    let own = matches.get(id);
    if (own?.column !== undefined && !namesTable(sought, table)) own = own.written;
    const lender = matches.get(table);
    const strength = Math.max(own?.own ?? 0, lender?.lent ?? 0) * quality;
    if (!strength) continue;
    for (let place = 0; place < at.length; place++) {
      const value = weights[place] * strength;
      if (value > (best[at[place]]?.value ?? 0)) best[at[place]] = { value, guessed };
    }
    if (own?.isWholeName) isWholeName = true;
    if (own) addNameWords(named, own.inName, quality);
    if (lender) addNameWords(titled, lender.inName, quality);
  }
  const hit = { book, id, score: 0, partial: false, guessed: false, named, sought };
  let found = 0;
  let doubt = 1;
  for (let at = 0; at < typedWords.length; at++) {
    if (best[at]) {
      found += best[at].value;
      if (best[at].guessed) hit.guessed = true;
    } else if (typedWords[at].role === "needed") {
      doubt *= manner.missingWord;
      hit.partial = true;
    }
  }
  const nameShare = isWholeName ? 1 : shareOfName(book, id, named);
  const covered = manner.nameCovered * nameShare + TITLE_COVERED * shareOfName(book, table, titled);
  hit.score = (found / fullWeight) * (1 + covered) * doubt * manner.kinds[book.kinds[id]];
  return hit;
}

/**
 * Each word is kept once, at its surest.
 * @param {NameWord[]} named
 * @param {NameWord[]} more
 * @param {number} sureness Of the sense that found them.
 */
function addNameWords(named, more, sureness) {
  for (const { term, quality, rarity } of more) {
    const known = named.find((one) => one.term === term);
    if (known) known.quality = Math.max(known.quality, quality * sureness);
    else named.push({ term, quality: quality * sureness, rarity });
  }
}

/**
 * From 0 to 1. A name's rare words are most of it, so "attack" is little of Whirlwind Attack.
 * A word counts in full in any of its forms, and far less as a synonym.
 * @param {Book} book
 * @param {number} id
 * @param {NameWord[]} named
 */
function shareOfName(book, id, named) {
  if (!named.length) return 0;
  let weight = 0;
  for (const { quality, rarity } of named) {
    const share = Math.min(quality / QUALITY.stem, 1);
    weight += share * Math.sqrt(share) * rarity;
  }
  return Math.min(weight / (book.contents.nameWeights[id] || 1), 1);
}

/** @param {Sought} sense */
function isTelling(sense) {
  return sense.role !== "filler";
}

/**
 * @param {Hit} a
 * @param {Hit} b
 */
export function byScore(a, b) {
  return b.score - a.score || a.id - b.id;
}

/**
 * For each sense that a hit was found by, the words that it has, its table's among them.
 * @param {Hit} hit
 */
export function termsOf({ book, id, sought }) {
  const ids = [id, book.tables[id]];
  // A few terms are two words in the text, as `d20` is.
  const apart = (/** @type {string} */ term) => (/\d/.test(term) ? words(term) : term);
  const termsIn = (/** @type {Sought} */ { matches }) => ids.flatMap((one) => matches.get(one)?.terms ?? []);
  return sought.filter(isTelling).map((sense) => termsIn(sense).flatMap(apart));
}

/**
 * Whether the query has a word of a table's title or columns. Only then is a number in it a roll on that table.
 * @param {Sought[]} sought
 * @param {number} table
 */
export function namesTable(sought, table) {
  return sought.some((one) => isTelling(one) && !isNumber(one.word) && one.matches.get(table)?.labels);
}
