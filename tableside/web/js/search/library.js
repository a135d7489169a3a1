/** Every ruleset's index, searched together. */

import { Book } from "./book.js";
import { rowsShown } from "./entries.js";
import { byScore, rank } from "./rank.js";
import { SMALL, words } from "./words.js";

/** @typedef {import("./rank.js").Hit} Hit */

const MAX_WORDS = 12;

export class Library {
  /** The last query's look-ups, since the next keystroke changes only one word. */
  #earlier = /** @type {Map<string, import("./book.js").Matches>} */ (new Map());

  /** @param {import("./entries.js").Ruleset[]} rulesets */
  static async of(rulesets) {
    const books = rulesets.map((ruleset) => new Book(ruleset));
    for (const book of books) await book.fill();
    return new Library(books);
  }

  /** @param {Book[]} books */
  constructor(books) {
    this.books = books;
  }

  /**
   * The hits in the ruleset being read, and a way to get the others. With none being read, all are `here`.
   * @param {string} query
   * @param {string} ruleset
   * @returns {{here: Hit[], elsewhere: () => Hit[]}}
   */
  search(query, ruleset) {
    const typed = words(query).slice(0, MAX_WORDS);
    const [earlier, latest] = [this.#earlier, new Map()];
    this.#earlier = latest;
    /** @type {(key: string, look: () => import("./book.js").Matches) => import("./book.js").Matches} */
    const kept = (key, look) => latest.set(key, latest.get(key) ?? earlier.get(key) ?? look()).get(key);
    /** @type {(book: Book, word: string, last: boolean) => import("./book.js").Matches} */
    const find = (book, word, last) => {
      const prefix = last || (word.length > 2 && !SMALL.has(word));
      return kept(`${book.ruleset.id} ${word} ${prefix}`, () => book.find(word, prefix));
    };
    const isHere = (/** @type {Book} */ book) => !ruleset || book.ruleset.id === ruleset;
    const hitsIn = (/** @type {Book} */ book) =>
      withoutRepeats(
        rank(book, typed, (word, last) => {
          // A word that some ruleset has is no typo in the others, but the one being read gets every fair chance.
          const judges = ruleset && isHere(book) && word.length > 3 ? [book] : this.books;
          const known = SMALL.has(word) || judges.some((judge) => find(judge, word, last).size);
          return known ? find(book, word, last) : kept(`${book.ruleset.id} ${word}`, () => book.guess(word));
        }),
      );
    const here = this.books.filter(isHere).flatMap(hitsIn);
    const others = this.books.filter((book) => !isHere(book));
    const elsewhere = () =>
      others
        .flatMap(hitsIn)
        .filter((hit) => !hit.partial)
        .sort(byScore);
    if (ruleset) return { here, elsewhere };
    const whole = here.filter((hit) => !hit.partial);
    return { here: (whole.length ? whole : here).sort(byScore), elsewhere };
  }
}

/**
 * Leaves out the rows that a better hit, their table, already shows.
 * @param {Hit[]} hits
 */
function withoutRepeats(hits) {
  /** @type {Map<number, number>} */
  const shown = new Map();
  return hits.filter(({ book, id }) => {
    const entry = book.entries[id];
    if (entry.kind === "table") shown.set(id, rowsShown(entry.record));
    return entry.kind !== "row" || entry.row >= (shown.get(entry.table) ?? 0);
  });
}
