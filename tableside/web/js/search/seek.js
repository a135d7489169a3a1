/** Looks up each sense of a query's words, and weighs it. */

import { aliasesIn } from "./aliases.js";
import { isFiller, isVague, PRONOUNS } from "./everyday.js";
import { gameNamesIn, sensesOf } from "./senses.js";
import { SMALL } from "./words.js";

/**
 * @typedef {import("./book.js").Book} Book
 * @typedef {import("./book.js").Match} Match
 * @typedef {import("./book.js").Matches} Matches
 * @typedef {import("./senses.js").Sense} Sense
 * @typedef {"needed" | "vague" | "filler"} Role
 * @typedef {object} Lookup
 * @property {string} word As typed, or "" for a sense of several words or an alias.
 * @property {Role} role
 * @property {number[]} weights What it is worth, for each of the typed words that it stands for.
 * @property {Matches} matches
 * @typedef {Sense & Lookup} Sought
 */

const ROLE_WEIGHTS = { needed: 1, vague: 0.45, filler: 0.04 };
/** In a phrase or an alias, such as "get up", no word weighs less. */
const FILLER_IN_PHRASE = 0.6;
/** How much rarity adds to a word's weight. In a question, the rare words are more often the telling ones. */
const RARITY = { strict: 0.25, loose: 0.55 };
/** A question's unknown word is more often a word that the book lacks than a slip. */
const GUESS_IN_QUESTION = 0.7;

/**
 * The first are the typed words, one each and in order. A rare word weighs more.
 * @param {Book} book
 * @param {string[]} typed
 * @param {boolean} loosely
 * @param {import("./senses.js").Judges} judges
 * @returns {Promise<Sought[]>}
 */
export async function seek(book, typed, loosely, judges) {
  const games = gameNamesIn(book, typed);
  const isGame = typed.map((_, at) => games.some(({ from, to }) => at >= from && at < to));
  const plain = sensesOf(book, typed, loosely, judges);
  // A game's name beside other words is filler, in whatever sense.
  const isKept = (/** @type {Sense} */ { at }, /** @type {number} */ place) =>
    place < typed.length || isGame.every(Boolean) || !at.every((one) => isGame[one]);
  const senses = [...plain, ...aliasesIn(book, typed, plain)].filter(isKept);
  // The small words have the longest lists, and can matter only at a name's end.
  const isPassedOver = (/** @type {number} */ at) => SMALL.has(typed[at]) && at < typed.length - 1;
  const found = await Promise.all(
    senses.map(({ parts }, at) => (isPassedOver(at) ? new Map() : findAll(book, typed[at] ?? "", parts))),
  );
  const roles = rolesOf(book, typed, loosely, found, isGame);
  const weights = roles.map((role, at) => {
    const rarity = Math.max(Math.log(book.kinds.length / Math.max(found[at].size, 3)), 0);
    const doubt = loosely && senses[at].guessed ? GUESS_IN_QUESTION : 1;
    return (1 + rarity * (loosely ? RARITY.loose : RARITY.strict)) * ROLE_WEIGHTS[role] * doubt;
  });
  return senses.map((sense, place) => ({
    ...sense,
    word: typed[place] ?? "",
    role: roles[place] ?? "needed",
    weights: sense.at.map((at) => (place < typed.length ? weights[at] : Math.max(weights[at], FILLER_IN_PHRASE))),
    matches: found[place],
  }));
}

/**
 * @param {Book} book
 * @param {string[]} typed
 * @param {boolean} loosely
 * @param {Matches[]} found
 * @param {boolean[]} isGame Whether each word is part of the name of the book's game.
 * @returns {Role[]}
 */
function rolesOf(book, typed, loosely, found, isGame) {
  const roles = typed.map((word, at) => {
    if (SMALL.has(word) || isGame[at]) return "filler";
    if (!loosely) return "needed";
    if (!isFiller(word)) return isVague(word) ? "vague" : "needed";
    // "How does Will work" asks about a rule of that name, and "will it hit" does not.
    const isVerb = (PRONOUNS.has(typed[at - 1]) && typed[at - 1] !== "my") || PRONOUNS.has(typed[at + 1]);
    return !isVerb && book.isName(found[at]) ? "vague" : "filler";
  });
  const strongest = ["needed", "vague", "filler"].find((role) => roles.some((one) => one === role));
  return roles.map((role) => (role === strongest ? "needed" : role));
}

/**
 * The entries that have every part of a sense. A row has its table's words too.
 * @param {Book} book
 * @param {string} word
 * @param {import("./vocabulary.js").Meanings[]} parts
 */
async function findAll(book, word, parts) {
  const each = await Promise.all(parts.map((meanings) => book.find(word, meanings)));
  if (each.length === 1) return each[0];
  /** @type {Matches} */
  const shared = new Map();
  for (const id of new Set(each.flatMap((matches) => [...matches.keys()]))) {
    const own = Math.min(...each.map((matches) => matches.get(id)?.own ?? matches.get(book.tables[id])?.lent ?? 0));
    if (!own) continue;
    const found = each.flatMap((matches) => matches.get(id) ?? []);
    shared.set(id, {
      own,
      lent: Math.min(...found.map(({ lent }) => lent)),
      terms: found.flatMap(({ terms }) => terms),
      inName: found.flatMap(({ inName }) => inName),
      labels: found.every(({ labels }) => labels),
    });
  }
  return shared;
}
