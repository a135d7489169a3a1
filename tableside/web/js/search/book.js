/** One ruleset's index: which entries have a word, and how well. */

import { entriesOf, FIELDS, fieldsOf } from "./entries.js";
import MiniSearch from "./minisearch.js";
import { abbreviates, isNumber, nearlyInflects, SMALL, stem, words } from "./words.js";

/**
 * @typedef {object} Match
 * @property {number} own How well the entry has the word, from 0 to 1.
 * @property {number} lent For a table, how well its rows have the word thereby.
 * @property {number} named How many words of the entry's name this accounts for.
 * @property {string[]} terms The indexed words that were found.
 * @property {boolean} [topic] Whether a heading above the entry has the word.
 * @property {number} [column] For a number, the column whose range holds it.
 * @typedef {Map<number, Match>} Matches By the entry's position.
 */

const QUALITY = { stem: 0.93, unsigned: 0.8, prefix: 0.8, clipped: 0.8, typo: 0.8, doubtful: 0.6, signLost: 0.4 };
const WORDED = Object.keys(FIELDS).filter((field) => field !== "initials");
const WHOLE_NAME = 99;
const SLICE_MS = 30;

export class Book {
  /** Words that the text itself cuts short: `WS`, or `Dmg.` over a column. @type {Set<string>} */
  abbreviations = new Set();
  /** How many words each entry's name has. @type {number[]} */
  nameLengths = [];
  /** @type {Set<string>} */
  #vocabulary = new Set();
  /** The vocabulary by stem. @type {Map<string, string[]>} */
  #forms = new Map();
  #index = new MiniSearch({
    fields: Object.keys(FIELDS),
    tokenize: words,
    processTerm: (term, field) => (field === "initials" ? term : this.#learn(term)),
    searchOptions: { tokenize: (terms) => terms.split(" "), processTerm: (term) => term, fields: WORDED },
  });

  /** @param {import("./entries.js").Ruleset} ruleset */
  constructor(ruleset) {
    this.ruleset = ruleset;
    this.entries = entriesOf(ruleset);
    this.aliases = Object.entries(ruleset.aliases).map((pair) => pair.map(words));
  }

  /** Index the entries, pausing so that typing stays smooth. */
  async fill() {
    let pause = performance.now() + SLICE_MS;
    for (const [id, entry] of this.entries.entries()) {
      const fields = fieldsOf(entry);
      this.#index.add({ id, ...fields });
      this.nameLengths.push(words(fields.name).filter((word) => !SMALL.has(word)).length || 1);
      const capitals = `${fields.name} ${fields.text} ${fields.label}`.match(/\b[A-Z]{2,4}\b/g) ?? [];
      for (const word of [...capitals, ...(fields.label?.match(/\b\w{2,5}(?=\.)/g) ?? [])]) {
        this.abbreviations.add(word.toLowerCase());
      }
      if (performance.now() > pause) {
        await new Promise((resume) => setTimeout(resume));
        pause = performance.now() + SLICE_MS;
      }
    }
  }

  /**
   * The indexed spellings and inflections of a word.
   * @param {string} word
   */
  formsOf(word) {
    return this.#forms.get(stem(word)) ?? [];
  }

  /**
   * The entries that have a word in any form.
   * @param {string} word
   * @param {boolean} prefix Whether it may be the start of a longer word.
   */
  find(word, prefix) {
    if (isNumber(word)) return this.#number(word);
    /** @type {Matches} */
    const matches = new Map();
    const forms = this.formsOf(word);
    // A word that is whole as it stands is seldom meant as the start of another, or as initials.
    const started = forms.length ? QUALITY.doubtful : QUALITY.prefix;
    const quality = (/** @type {string} */ term) => (term === word ? 1 : forms.includes(term) ? QUALITY.stem : started);
    const others = forms.filter((form) => (prefix ? !form.startsWith(word) : form !== word));
    this.#gather(matches, [word], quality, { prefix });
    this.#gather(matches, others, quality);
    if (SMALL.has(word)) return matches;
    this.#gather(matches, [word], () => (forms.length ? QUALITY.prefix : 1), { fields: ["initials"] });
    return this.#gather(matches, this.#clipped(word), () => QUALITY.clipped);
  }

  /**
   * The entries that have what a word would be without one slip of the finger, or with its vowels put back.
   * @param {string} word
   */
  guess(word) {
    /** @type {Matches} */
    const matches = new Map();
    if (word.length < 3 || isNumber(word)) return matches;
    const swaps = [...word.slice(1)].map((letter, at) => word.slice(0, at) + letter + word[at] + word.slice(at + 2));
    const near = (/** @type {string} */ typed) =>
      this.#index.search(typed, { fuzzy: 1 }).flatMap(({ match }) => Object.keys(match));
    const slips = new Set([...near(word), ...swaps]);
    // The text may have only another form of the word that was meant: "flankng" for "flanked".
    if (word.length > 4) for (const known of this.#forms.keys()) if (nearlyInflects(known, word)) slips.add(known);
    const forms = [...slips].flatMap((slip) => this.#forms.get(slip) ?? this.formsOf(slip));
    this.#gather(
      matches,
      [...forms, ...forms.flatMap((form) => this.#clipped(form))],
      (term) => QUALITY.typo * (slips.has(term) ? 1 : QUALITY.stem),
    );
    if (/^.[^aeiou]{2,}$/.test(word)) {
      const whole = [...this.#vocabulary].filter((known) => abbreviates(word, known));
      this.#gather(matches, whole, (term) => QUALITY.typo * (term.at(-1) === word.at(-1) ? 1 : QUALITY.stem));
    }
    if (!matches.size && word.length > 3) this.#gather(matches, swaps, () => QUALITY.doubtful, { prefix: true });
    return matches;
  }

  /** @param {string} word */
  #clipped(word) {
    return [...this.abbreviations].filter((short) => short.length > 2 && abbreviates(short, word));
  }

  /** @param {string} word */
  #learn(word) {
    if (!this.#vocabulary.has(word) && !isNumber(word)) {
      this.#vocabulary.add(word);
      this.#forms.set(stem(word), [...this.formsOf(word), word]);
    }
    return word;
  }

  /**
   * `2` also finds `+2` and `-2`, and `+2` finds `2`. Any number finds the ranges that hold it.
   * @param {string} word
   */
  #number(word) {
    const others = /^\d/.test(word) ? [`+${word}`, `-${word}`] : word[0] === "+" ? [word.slice(1)] : [];
    const signed = /^[+-]/.test(word);
    const loosely = signed ? QUALITY.signLost : QUALITY.unsigned;
    const matches = this.#gather(new Map(), [word, ...others], (term) => (term === word ? 1 : loosely));
    const value = Number(word);
    this.entries.forEach(({ kind, record }, table) => {
      // A signed number is a modifier, unless the table's own ranges go below zero.
      if (kind !== "table" || (signed && !record.ranges.some(([, , low, high]) => (low ?? high ?? 0) < 0))) return;
      for (const [row, column, low, high] of record.ranges) {
        if (!(value >= (low ?? -Infinity) && value <= (high ?? Infinity))) continue;
        const named = record.key.includes(column) ? WHOLE_NAME : 0;
        matches.set(table + 1 + row, { own: named ? 1 : QUALITY.unsigned, lent: 0, named, terms: [word], column });
      }
    });
    return matches;
  }

  /**
   * @param {Matches} matches Added to, and returned.
   * @param {string[]} terms
   * @param {(term: string) => number} quality
   * @param {{prefix?: boolean, fields?: string[]}} [options]
   */
  #gather(matches, terms, quality, options = {}) {
    for (const { id, match } of terms.length ? this.#index.search([...new Set(terms)].join(" "), options) : []) {
      const found = matches.get(id) ?? { own: 0, lent: 0, named: 0, terms: [] };
      for (const term in match) {
        const worth = quality(term);
        found.terms.push(term);
        for (const field of match[term]) {
          if (field === "trail") found.topic = true;
          found.own = Math.max(found.own, worth * FIELDS[field].own);
          found.lent = Math.max(found.lent, worth * FIELDS[field].lent);
          if (field === "name" || field === "heading") found.named ||= 1;
          if (field === "initials") found.named = WHOLE_NAME;
        }
      }
      matches.set(id, found);
    }
    return matches;
  }
}
