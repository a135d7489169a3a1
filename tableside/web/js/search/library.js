/** Every ruleset's index, searched together. */

import { Book } from "./book.js";
import { isEveryday } from "./everyday.js";
import { gather } from "./gather.js";
import { byScore, rank } from "./rank.js";
import { gameNamesIn } from "./readings.js";
import { isNumber, isUnspaced, SMALL, words } from "./words.js";

/**
 * @typedef {import("./rank.js").Hit} Hit
 * @typedef {import("./rank.js").Found} Found
 * @typedef {object} Results
 * @property {Hit[]} here The hits in the game that the query names, or else in the one being read, or else in all.
 * @property {() => Promise<Hit[]>} elsewhere Finds the hits in the other rulesets.
 * @property {string} game The title of the game that the query names, if it names one.
 */

const MAX_WORDS = 12;
const KEPT_LOOKUPS = 60;

export class Library {
  /** Recent look-ups, since the next keystroke changes only one word. @type {Map<string, Found>} */
  #recent = new Map();

  /**
   * @param {import("./book.js").Contents[]} rulesets
   * @param {import("./book.js").Load} load
   */
  constructor(rulesets, load) {
    this.books = rulesets.map((contents) => new Book(contents, load));
  }

  /**
   * @param {string} query
   * @param {string} ruleset The one being read, or "".
   * @returns {Promise<Results>}
   */
  async search(query, ruleset) {
    const typed = words(query).slice(0, MAX_WORDS);
    const read = this.books.filter((book) => !ruleset || book.contents.id === ruleset);
    const named = await this.#namedGames(typed, ruleset);
    const books = named.length ? named : read;
    const others = this.books.filter((book) => !books.includes(book));
    await Promise.all(books.map((book) => book.prepare()));
    const here = await this.#hitsIn(books, typed);
    return {
      here: books.length > 1 && here.some(isWhole) ? here.filter(isWhole) : here,
      elsewhere: async () => (await this.#hitsIn(others, typed, false)).filter(isWhole),
      game: named.map((book) => book.contents.title).join(" and "),
    };
  }

  /**
   * The games that a query names. "magic missile" is no request for a game called Magic where it is a rule's name.
   * @param {string[]} typed
   * @param {string} ruleset
   */
  async #namedGames(typed, ruleset) {
    const names = this.books.flatMap((book) => gameNamesIn(book, typed).map((span) => ({ book, ...span })));
    const longest = Math.max(...names.map(({ from, to }) => to - from));
    const named = names.filter(({ from, to }) => to - from === longest);
    const games = [...new Set(named.map(({ book }) => book))];
    const read = this.books.find((book) => ruleset && book.contents.id === ruleset);
    if (!games.length || !read || games.includes(read)) return games;
    const [best] = await this.#hitsIn([read], typed);
    const name = typed.slice(named[0].from, named[0].to);
    const inTitle = (/** @type {string} */ word) =>
      best.sought.some((one) => one.word === word && one.matches.get(best.id)?.named);
    return best && isSure(best) && name.every(inTitle) ? [] : games;
  }

  /**
   * Best first, except that among several rulesets every guess comes last.
   * @param {Book[]} books
   * @param {string[]} typed
   * @param {boolean} wanted Whether these are the rulesets that the reader is asking about.
   */
  async #hitsIn(books, typed, wanted = true) {
    const alone = wanted && books.length === 1;
    const ranked = await Promise.all(
      books.map((book) => rank(book, typed, (word, how) => this.#lookUp(book, word, how, alone))),
    );
    const hits = ranked.flatMap(gather);
    return alone ? hits : hits.sort((a, b) => Number(a.guessed) - Number(b.guessed) || byScore(a, b));
  }

  /**
   * @param {Book} book
   * @param {string} word
   * @param {{last: boolean, loosely: boolean}} how The `last` word may still be being typed.
   * @param {boolean} alone Whether this is the one ruleset asked about.
   */
  async #lookUp(book, word, { last, loosely }, alone) {
    const isComplete = loosely && isEveryday(word);
    const prefix = !isComplete && (last || isUnspaced(word) || (word.length > 2 && !SMALL.has(word)));
    const key = [book.contents.id, word, prefix, loosely, alone].join(" ");
    let found = this.#recent.get(key);
    if (!found) {
      const meanings = book.vocabulary.meanings(word, prefix);
      if (loosely) book.vocabulary.addRuleWords(meanings, word);
      // A word that some ruleset has is no typo in the others, but the one asked about gets every fair chance.
      const judges = alone && word.length > 3 ? [] : this.books;
      const isKnown = (/** @type {Book} */ judge) => judge.vocabulary.meanings(word, prefix).size > 0;
      const guessed = !meanings.size && !isEveryday(word) && !isNumber(word) && !judges.some(isKnown);
      found = { matches: await book.find(word, guessed ? book.vocabulary.guesses(word) : meanings), guessed };
    }
    this.#recent.delete(key);
    this.#recent.set(key, found);
    for (const oldest of [...this.#recent.keys()].slice(0, -KEPT_LOOKUPS)) this.#recent.delete(oldest);
    return found;
  }
}

/** @param {Hit} hit */
function isWhole(hit) {
  return !hit.partial;
}

/**
 * Whether a hit has every word of the query, with none of them guessed.
 * @param {Hit} hit
 */
export function isSure(hit) {
  return !hit.partial && !hit.guessed;
}
