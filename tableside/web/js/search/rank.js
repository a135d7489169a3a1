/** A query's hits in one ruleset, best first. */

import { passagesOf } from "./entries.js";
import { isFiller, isQuestion, isVague, PRONOUNS } from "./everyday.js";
import { isPauseDue, pause } from "./pace.js";
import { textIn } from "./passages.js";
import { readingsOf } from "./readings.js";
import { isNumber, SMALL, words } from "./words.js";

/**
 * @typedef {import("./book.js").Book} Book
 * @typedef {import("./book.js").Match} Match
 * @typedef {{matches: import("./book.js").Matches, guessed: boolean}} Found
 * @typedef {(word: string, how: {last: boolean, loosely: boolean}) => Promise<Found>} LookUp
 * @typedef {Found & {word: string, weight: number, role: "needed" | "vague" | "filler"}} Sought
 * @typedef {object} Hit
 * @property {Book} book
 * @property {number} id
 * @property {number} score
 * @property {boolean} partial Whether it lacks a word that the query needs.
 * @property {boolean} guessed Whether it has a word only in another spelling than was typed.
 * @property {boolean} wholeName Whether the query has all of its name.
 * @property {Sought[]} sought
 * @property {number[]} [beneath] The tables and rows that it shows after its own words.
 */

/** Hits that show a rule come before those that lead to one, comment on it or play it out. */
const KINDS = {
  entry: 1.04,
  row: 1,
  table: 1,
  section: 0.96,
  mention: 0.94,
  heading: 0.8,
  calculator: 0.74,
  ruling: 0.7,
  sample: 0.7,
  aside: 0.7,
  example: 0.55,
};

/** Keywords are taken at their word. */
const STRICT = { loosely: false, kinds: KINDS, missingWord: 0.62, nameCovered: 0.3, fillerWeight: 0.12 };
/** A question has words to spare, and a rule's prose answers it better than a row or a form. */
const LOOSE = {
  loosely: true,
  kinds: { ...KINDS, section: 1.1, table: 0.92, mention: 0.88, calculator: 0.55, heading: 0.6, ruling: 0.7 },
  missingWord: 0.9,
  nameCovered: 0.3,
  fillerWeight: 0,
};
/** @typedef {typeof STRICT} Manner */

/** Keywords whose best hit scores less were found only in passing, in some text. */
const NAMED_WELL = 0.9;
const VAGUE_WORD = 0.45;
const GUESSED_WORD = 0.7;
const TITLE_COVERED = 0.15;
/** For a rule that is named by a word, on a page about that word. */
const ON_TOPIC = 1.06;
/** "clone range" is not "CR" where there is a Clone with a range. */
const NEEDLESS_INITIALS = 0.75;
const WORDS_TOGETHER = 0.16;
const IN_ONE_SENTENCE = 0.4;
/** Hits that score less than this share of the best are left out, unless they have every word. */
const PARTIAL_CUT = 0.5;
const BEST_POSSIBLE = 1.45;
const BETWEEN_CLOCK_CHECKS = 100;
/** How many of the best hits are read for the order of their words. In a large book each may cost a request. */
const CLOSELY_READ = { small: 15, large: 6 };

/**
 * Keywords that find a rule as they stand are read no further. Any other query is read loosely, as a question.
 * @param {Book} book
 * @param {string[]} typed
 * @param {LookUp} lookUp
 * @returns {Promise<Hit[]>}
 */
export async function rank(book, typed, lookUp) {
  if (!isQuestion(typed)) {
    const hits = await rankAs(STRICT, book, typed, lookUp);
    const [best] = hits;
    if (best && !best.partial && best.score > NAMED_WELL) return hits;
  }
  return rankAs(LOOSE, book, typed, lookUp);
}

/**
 * @param {Manner} manner
 * @param {Book} book
 * @param {string[]} typed
 * @param {LookUp} lookUp
 */
async function rankAs(manner, book, typed, lookUp) {
  const readings = readingsOf(book, typed, manner.loosely);
  const soughtBy = await Promise.all(readings.map((reading) => seek(manner, book, reading.words, typed, lookUp)));
  const hits = await judgeAll(manner, book, readings, soughtBy);
  const top = hits.splice(0, book.isSmall ? CLOSELY_READ.small : CLOSELY_READ.large);
  await Promise.all(top.map((hit) => readClosely(manner, hit)));
  top.sort(byScore);
  return top.concat(hits).filter((hit) => !hit.partial || hit.score > top[0].score * PARTIAL_CUT);
}

/**
 * Each entry by the reading that suits it best, and the best entry first.
 * @param {Manner} manner
 * @param {Book} book
 * @param {import("./readings.js").Reading[]} readings The likeliest first, so words as typed precede their initials.
 * @param {Sought[][]} soughtBy The words of each reading.
 */
async function judgeAll(manner, book, readings, soughtBy) {
  /** @type {Map<number, Hit>} */
  const best = new Map();
  let topScore = 0;
  let judged = 0;
  let isNamedInFull = false;
  for (const [at, reading] of readings.entries()) {
    const doubt = reading.shortened && isNamedInFull ? NEEDLESS_INITIALS : 1;
    const weighed = { ...reading, quality: reading.quality * doubt };
    const seen = new Uint8Array(book.kinds.length);
    const rarestFirst = soughtBy[at].filter(isTelling).sort((a, b) => b.weight - a.weight);
    for (const [tried, { matches }] of rarestFirst.entries()) {
      // What is left lacks each word tried so far, unless it is a row whose table has it.
      const isHopeless = tried > 0 && BEST_POSSIBLE * shareLeft(manner, rarestFirst, tried) < topScore * PARTIAL_CUT;
      for (const id of matches.keys()) {
        if (seen[id] || (isHopeless && !seen[book.tables[id]])) continue;
        if (++judged % BETWEEN_CLOCK_CHECKS === 0 && isPauseDue(book)) await pause();
        seen[id] = 1;
        const hit = judge(manner, book, id, soughtBy[at], weighed);
        if (hit.wholeName && !hit.partial && !reading.shortened) isNamedInFull = true;
        if (hit.score > (best.get(id)?.score ?? 0)) best.set(id, hit);
        topScore = Math.max(topScore, hit.score);
      }
    }
  }
  return [...best.values()].sort(byScore);
}

/** @param {Sought} word */
export function isTelling(word) {
  return word.role !== "filler";
}

/** @param {Sought[]} sought */
function weightOf(sought) {
  return sought.reduce((sum, word) => sum + word.weight, 0);
}

/**
 * The most of its score that a hit keeps when it lacks the first few words.
 * @param {Manner} manner
 * @param {Sought[]} sought
 * @param {number} lacking
 */
function shareLeft(manner, sought, lacking) {
  return (weightOf(sought.slice(lacking)) / weightOf(sought)) * manner.missingWord ** lacking;
}

/**
 * Looks up each word of a reading. A rare word weighs more.
 * @param {Manner} manner
 * @param {Book} book
 * @param {string[]} reading
 * @param {string[]} typed
 * @param {LookUp} lookUp
 * @returns {Promise<Sought[]>}
 */
async function seek({ loosely, fillerWeight }, book, reading, typed, lookUp) {
  const isLast = (/** @type {number} */ at) => at === reading.length - 1 && reading[at] === typed.at(-1);
  const found = await Promise.all(reading.map((word, at) => lookUp(word, { last: isLast(at), loosely })));
  const roles = reading.map((word, at) => {
    // An alias's words are the author's, and all count.
    if (!loosely || !typed.includes(word)) return SMALL.has(word) ? "filler" : "needed";
    if (!isFiller(word)) return isVague(word) ? "vague" : "needed";
    // "How does Will work" asks about a rule of that name, and "will it hit" does not.
    const isVerb = (PRONOUNS.has(reading[at - 1]) && reading[at - 1] !== "my") || PRONOUNS.has(reading[at + 1]);
    return !isVerb && !SMALL.has(word) && book.isName(found[at].matches) ? "vague" : "filler";
  });
  const strongest = ["needed", "vague", "filler"].find((role) => roles.some((one) => one === role));
  return reading.map((word, at) => {
    const { matches, guessed } = found[at];
    const role = roles[at] === strongest ? "needed" : roles[at];
    const rarity = Math.log(book.kinds.length / Math.max(matches.size, 3));
    let weight = Math.max(1 + rarity / (loosely ? 2 : 4), 1);
    if (role === "filler") weight = fillerWeight;
    else if (role === "vague") weight *= VAGUE_WORD;
    else if (loosely && guessed) weight *= GUESSED_WORD;
    return { matches, guessed, word, weight, role };
  });
}

/**
 * @param {Hit} a
 * @param {Hit} b
 */
export function byScore(a, b) {
  return b.score - a.score || a.id - b.id;
}

/**
 * For each word of the query, the words that a hit was found by, its table's among them.
 * @param {Hit} hit
 */
export function termsOf({ book, id, sought }) {
  const ids = [id, book.tables[id]];
  // A few terms are two words in the text, as `d20` is.
  const apart = (/** @type {string} */ term) => (/\d/.test(term) ? words(term) : term);
  return sought.map(({ matches }) => ids.flatMap((one) => matches.get(one)?.terms ?? []).flatMap(apart));
}

/**
 * @param {Manner} manner
 * @param {Book} book
 * @param {number} id
 * @param {Sought[]} sought
 * @param {import("./readings.js").Reading} reading
 * @returns {Hit}
 */
function judge(manner, book, id, sought, reading) {
  const kind = book.kinds[id];
  const table = book.tables[id];
  const { nameLengths } = book.contents;
  const isProse = kind === "section" || kind === "entry" || kind === "heading";
  let guessed = reading.guessed ?? false;
  let got = 0;
  let missing = 0;
  let named = 0;
  let titled = 0;
  for (const word of sought) {
    const { matches, weight, role } = word;
    let own = unclaimed(matches.get(id), word.word, reading.words);
    if (own?.column !== undefined && !namesTable(sought, table)) own = own.written;
    const lender = unclaimed(matches.get(table), word.word, reading.words);
    const strength = Math.max(own?.own ?? 0, lender?.lent ?? 0);
    got += weight * strength * (isProse && own?.named && own.topic ? ON_TOPIC : 1);
    if (SMALL.has(word.word) && role === "filler") continue;
    if (!strength && role === "needed") missing++;
    else if (strength && word.guessed) guessed = true;
    named += own?.named ?? 0;
    titled += lender?.named ?? 0;
  }
  const covered =
    manner.nameCovered * Math.min(named / nameLengths[id], 1) +
    TITLE_COVERED * (titled && Math.min(titled / nameLengths[table], 1));
  const score =
    (got / weightOf(sought)) * (1 + covered) * manner.missingWord ** missing * manner.kinds[kind] * reading.quality;
  return { book, id, score, partial: missing > 0, guessed, wholeName: named >= nameLengths[id], sought };
}

/**
 * Whether the query has a word of a table's title or columns. Only then is a number in it a roll on that table.
 * @param {Sought[]} sought
 * @param {number} table
 */
export function namesTable(sought, table) {
  return sought.some((one) => isTelling(one) && !isNumber(one.word) && one.matches.get(table)?.labels);
}

/**
 * A match, unless it only repeats another word of the query: in "acolyte ac", `ac` is not the start of Acolyte.
 * @param {Match | undefined} match
 * @param {string} word
 * @param {string[]} query
 */
function unclaimed(match, word, query) {
  if (!match || match.terms[0] === word) return match;
  return match.terms.some((term) => term === word || !query.includes(term)) ? match : undefined;
}

/**
 * Raises a hit in which the query's neighbouring words are neighbours too, or its words meet in one sentence.
 * @param {Manner} manner
 * @param {Hit} hit
 */
async function readClosely(manner, hit) {
  const sought = hit.sought.filter(isTelling);
  const terms = termsOf({ ...hit, sought });
  if (terms.length < 2) {
    hit.score *= 1 + WORDS_TOGETHER + (manner.loosely ? IN_ONE_SENTENCE : 0);
    return;
  }
  const entry = await hit.book.entry(hit.id);
  const [name, ...sentences] = sentencesOf(entry);
  const adjoin = (/** @type {string[]} */ first, /** @type {string[]} */ second) =>
    [name, ...sentences].some((part) => part.some((word, at) => first.includes(word) && second.includes(part[at + 1])));
  const together = terms.slice(1).filter((second, at) => adjoin(terms[at], second)).length / (terms.length - 1);
  const shareIn = (/** @type {string[]} */ sentence) =>
    weightOf(sought.filter((_, at) => terms[at].some((term) => name.includes(term) || sentence.includes(term))));
  const whole = weightOf(sought.filter((_, at) => terms[at].length));
  const met = entry.kind === "row" ? whole : Math.max(...[[], ...sentences].map(shareIn));
  hit.score *= 1 + WORDS_TOGETHER * together + (manner.loosely ? (IN_ONE_SENTENCE * met) / whole : 0);
}

/** The next keystroke reads much the same entries. @type {WeakMap<import("./entries.js").Entry, string[][]>} */
const alreadyRead = new WeakMap();

/**
 * The words of an entry's name, and then of each of its sentences or cells.
 * @param {import("./entries.js").Entry} entry
 */
function sentencesOf(entry) {
  const sentences =
    alreadyRead.get(entry) ??
    passagesOf(entry)
      .flatMap((passage) => textIn(passage).split(/[.!?] /))
      .map((sentence) => words(sentence).filter((word) => !SMALL.has(word)));
  alreadyRead.set(entry, sentences);
  return sentences;
}
