/** Every ruleset's index, searched together. */

import { Book } from "./book.js";
import { gather } from "./gather.js";
import { byScore, isWhole, rank } from "./rank.js";
import { gameNamesIn } from "./senses.js";
import { words } from "./words.js";

/**
 * @typedef {import("./rank.js").Hit} Hit
 * @typedef {object} Results
 * @property {Hit[]} here The hits in the game that the query names, or else in the one being read, or else in all.
 * @property {() => Promise<Hit[]>} elsewhere Finds the hits in the other rulesets.
 * @property {string} game The title of the game that the query names, if it names one.
 */

const MAX_WORDS = 12;

export class Library {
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
      best.sought.some((one) => one.word === word && one.matches.get(best.id)?.inName.length);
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
    // A word that some ruleset has is no typo in the others, but the one asked about gets every fair chance.
    const judges = (/** @type {string} */ word) => (alone && word.length > 3 ? [] : this.books);
    const ranked = await Promise.all(books.map((book) => rank(book, typed, judges)));
    if (alone) return gather(ranked[0]);
    return ranked.flatMap(gather).sort((a, b) => Number(a.guessed) - Number(b.guessed) || byScore(a, b));
  }
}

/**
 * Whether a hit has every word of the query, with none of them guessed.
 * @param {Hit} hit
 */
export function isSure(hit) {
  return !hit.partial && !hit.guessed;
}
