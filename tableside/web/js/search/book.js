/** One ruleset's index, as publish/search/index.py wrote it. Its files are loaded as queries need them. */

import { entriesOf } from "./entries.js";
import { isPauseDue, pause } from "./pace.js";
import { INITIALS_MARK, QUALITY, Vocabulary } from "./vocabulary.js";
import { isNumber } from "./words.js";

/**
 * @typedef {"section" | "entry" | "opener" | "heading" | "aside" | "example" | "calculator" | "table" | "row"
 *   | "mention" | "ruling" | "sample"} Kind An `opener` says little before its first subsection.
 * @typedef {[first: number, name: string][]} Files Each with the position of its first word or entry.
 * @typedef {object} Contents
 * @property {string} id
 * @property {string} title
 * @property {string[]} names What the game is called.
 * @property {[meant: string, said: string[]][]} aliases Each with a space between its words.
 * @property {[Kind, count: number][]} kinds Of the entries, in runs.
 * @property {number[]} nameWeights For each entry, the sum of the rarities of its name's words.
 * @property {Record<number, number>} rowsShown How many rows each table's own hit shows.
 * @property {Record<number, number[]>} tablesIn The tables that stand in each section.
 * @property {string[]} abbreviations
 * @property {string} vocabulary
 * @property {Files} wordFiles
 * @property {Files} recordFiles
 * @property {string} rangeFile
 * @typedef {(name: string) => Promise<any>} Load Gives one of the index's files, and keeps it.
 * @typedef {[row: number, column: number, low: number | null, high: number | null]} Range
 * @typedef {[rarity: number, byField: Record<string, number[]>]} Postings The entries that have a word.
 * @typedef {{term: string, quality: number, rarity: number}} NameWord
 * @typedef {object} Match
 * @property {number} own How well the entry has the word, from 0 to 1.
 * @property {number} lent For a table, how well its rows have the word thereby.
 * @property {string[]} terms The indexed words that were found.
 * @property {NameWord[]} inName Those that were found in its name, or in the heading over a table.
 * @property {boolean} [isWholeName] Whether the word is its initials, or a roll in its range.
 * @property {boolean} [labels] Whether the entry's title, heading or columns have the word.
 * @property {number} [column] For a number, the column whose range holds it.
 * @property {Match} [written] For such a number, how the entry has it apart from that range.
 * @typedef {Map<number, Match>} Matches By the entry's position.
 */

/** How much a word counts in each field, and how much a table's word counts for its rows. */
const FIELDS = /** @type {Record<string, {own: number, lent: number}>} */ ({
  name: { own: 1, lent: 0.8 },
  initials: { own: 0.9, lent: 0.6 },
  heading: { own: 0.9, lent: 0.68 },
  lead: { own: 0.78, lent: 0 },
  parent: { own: 0.75, lent: 0 },
  leadInitials: { own: 0.7, lent: 0 },
  label: { own: 0.66, lent: 0.64 },
  labelInitials: { own: 0.6, lent: 0.58 },
  opening: { own: 0.68, lent: 0 },
  text: { own: 0.6, lent: 0 },
  implied: { own: 0.55, lent: 0.55 },
  trail: { own: 0.5, lent: 0.5 },
});
const ROW_KINDS = ["row", "mention", "ruling", "sample"];
const LABELS = ["name", "initials", "heading", "label", "labelInitials"];
const FINDS_KEPT = 16;

export class Book {
  /** @type {Kind[]} */
  kinds = [];
  /** For a row, the position of its table's entry, and otherwise -1. @type {number[]} */
  tables = [];
  /** @type {Vocabulary | undefined} */
  #vocabulary;
  /** @type {Map<string, {said: string[], meant: string}[]> | undefined} */
  #aliases;
  /** By file. @type {Map<string, import("./entries.js").Entry[]>} */
  #entries = new Map();
  /** Each keystroke asks again for the words before it. @type {Map<string, Matches>} */
  #lastFound = new Map();
  #load;

  /**
   * @param {Contents} contents
   * @param {Load} load
   */
  constructor(contents, load) {
    this.contents = contents;
    this.#load = load;
    let lastTable = -1;
    for (const [kind, count] of contents.kinds) {
      if (kind === "table") lastTable = this.kinds.length + count - 1;
      const table = ROW_KINDS.includes(kind) ? lastTable : -1;
      for (let made = 0; made < count; made++) {
        this.kinds.push(kind);
        this.tables.push(table);
      }
    }
  }

  get vocabulary() {
    this.#vocabulary ??= new Vocabulary(this.contents.vocabulary.match(/[^ ]+/g) ?? [], this.contents.abbreviations);
    return this.#vocabulary;
  }

  /** By their first words. */
  get aliases() {
    if (this.#aliases) return this.#aliases;
    this.#aliases = new Map();
    for (const [meant, aliases] of this.contents.aliases) {
      for (const said of aliases.map((alias) => alias.split(" "))) {
        this.#aliases.set(said[0], [...(this.#aliases.get(said[0]) ?? []), { said, meant }]);
      }
    }
    return this.#aliases;
  }

  /** Whether the index is too small to have been cut up. */
  get isSmall() {
    return this.contents.wordFiles.length === 1 && this.contents.recordFiles.length === 1;
  }

  /** A small index is loaded at once, so that no keystroke waits. */
  async prepare() {
    const { wordFiles, recordFiles, rangeFile } = this.contents;
    if (this.isSmall) await Promise.all([wordFiles[0][1], recordFiles[0][1], rangeFile].map(this.#load));
  }

  /**
   * Whether a word is the whole name of some entry.
   * @param {Matches} matches The word's.
   */
  isName(matches) {
    return [...matches].some(([id, { inName }]) =>
      inName.some(({ quality, rarity }) => quality === 1 && rarity === this.contents.nameWeights[id]),
    );
  }

  /** @param {number} id */
  async entry(id) {
    const [first, name] = fileOf(this.contents.recordFiles, id);
    const records = await this.#load(name);
    const entries = this.#entries.get(name) ?? entriesOf(records);
    this.#entries.set(name, entries);
    return entries[id - first];
  }

  /**
   * The entries that have any of a word's meanings. A number also finds the ranges that hold it.
   * @param {string} word
   * @param {import("./vocabulary.js").Meanings} meanings
   */
  async find(word, meanings) {
    const terms = [...meanings];
    const key = `${word} ${terms}`;
    const known = this.#lastFound.get(key);
    if (known) return known;
    const [ranges, postings] = await Promise.all([
      isNumber(word) ? this.#load(this.contents.rangeFile) : [],
      Promise.all(terms.map(([term]) => this.#postings(term))),
    ]);
    /** @type {Matches} */
    const matches = new Map();
    for (const [at, [term, quality]] of terms.entries()) {
      if (isPauseDue(this)) await pause();
      addPostings(matches, term, quality, postings[at]);
    }
    for (const table of ranges) addRanges(matches, word, table);
    if (this.#lastFound.size === FINDS_KEPT) this.#lastFound.clear();
    this.#lastFound.set(key, matches);
    return matches;
  }

  /**
   * @param {string} term
   * @returns {Promise<Postings>}
   */
  async #postings(term) {
    const position = this.vocabulary.positionOf(term);
    const [first, name] = fileOf(this.contents.wordFiles, position);
    return (await this.#load(name))[position - first];
  }
}

/**
 * @param {Files} files
 * @param {number} position
 */
function fileOf(files, position) {
  return files.findLast(([first]) => first <= position) ?? files[0];
}

/**
 * @param {Matches} matches
 * @param {string} term
 * @param {number} quality
 * @param {Postings} postings
 */
function addPostings(matches, term, quality, [rarity, byField]) {
  const word = term.startsWith(INITIALS_MARK) ? term.slice(1) : term;
  for (const [field, ids] of Object.entries(byField)) {
    const { own, lent } = FIELDS[field];
    const isLabel = LABELS.includes(field);
    const isName = (field === "name" || field === "heading") && quality !== QUALITY.doubtful;
    for (const id of ids) {
      let match = matches.get(id);
      if (!match) {
        match = { own: 0, lent: 0, terms: [], inName: [] };
        matches.set(id, match);
      }
      if (match.terms.at(-1) !== word) match.terms.push(word);
      match.own = Math.max(match.own, quality * own);
      match.lent = Math.max(match.lent, quality * lent);
      if (isLabel) match.labels = true;
      if (isName) match.inName.push({ term, quality, rarity });
      if (field === "initials") match.isWholeName = true;
    }
  }
}

/**
 * @param {Matches} matches
 * @param {string} word
 * @param {{table: number, key: number[], ranges: Range[]}} table
 */
function addRanges(matches, word, { table, key, ranges }) {
  // A signed number is a modifier, unless the table's own ranges go below zero.
  if (/^[+-]/.test(word) && !ranges.some(([, , low, high]) => (low ?? high ?? 0) < 0)) return;
  const value = Number(word);
  for (const [row, column, low, high] of ranges) {
    if (!(value >= (low ?? -Infinity) && value <= (high ?? Infinity))) continue;
    const isWholeName = key.includes(column);
    const id = table + 1 + row;
    const before = matches.get(id);
    const written = before?.column === undefined ? before : before.written;
    const own = isWholeName ? 1 : QUALITY.unsigned;
    matches.set(id, { own, lent: 0, terms: [word], inName: [], isWholeName, column, written });
  }
}
