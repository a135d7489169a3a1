/** The words of one ruleset, and which of them a typed word may mean. */

import { abbreviates, isNumber, nearly, nearlyInflects, SMALL, stem } from "./words.js";

/** @typedef {Map<string, number>} Meanings Indexed words, each with how surely it was meant, from 0 to 1. */

/** Stands before initials, so that they are not taken for words. */
export const INITIALS_MARK = ".";
export const QUALITY = {
  phrase: 1,
  joined: 0.98,
  split: 0.92,
  stem: 0.9,
  counted: 0.8,
  shortened: 0.8,
  unsigned: 0.8,
  prefix: 0.8,
  clipped: 0.8,
  typo: 0.8,
  everyday: 0.8,
  /** An everyday word counts less where the book has that word itself. */
  synonym: 0.65,
  doubtful: 0.6,
  signLost: 0.4,
};
const COUNTS = "zero one two three four five six seven eight nine ten".split(" ");

export class Vocabulary {
  /** By `startOf` and then stem, worked out as they are needed. @type {Map<string, Map<string, string[]>>} */
  #stemmed = new Map();
  #words;

  /**
   * @param {string[]} words Sorted.
   * @param {string[]} abbreviations Words that the text itself cuts short: `WS`, or `Dmg.` over a column.
   */
  constructor(words, abbreviations) {
    this.#words = words;
    this.abbreviations = abbreviations;
  }

  /**
   * A word's place in the index, or the place that it would have.
   * @param {string} word
   */
  positionOf(word) {
    let [low, high] = [0, this.#words.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#words[middle] < word) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /**
   * The indexed spellings and inflections of a word.
   * @param {string} word
   */
  formsOf(word) {
    return isNumber(word) ? [] : (this.#stems(startOf(word)).get(stem(word)) ?? []);
  }

  /**
   * A word in any form.
   * @param {string} word
   * @param {boolean} prefix Whether it may be the start of a longer word.
   */
  meanings(word, prefix) {
    /** @type {Meanings} */
    const meant = new Map();
    this.#offer(meant, [word], 1);
    this.#offer(meant, otherwiseWritten(word), QUALITY.counted);
    if (isNumber(word)) {
      // `2` also finds `+2` and `-2`, and `+2` finds `2`.
      if (word[0] === "+") this.#offer(meant, [word.slice(1)], QUALITY.signLost);
      else if (word[0] !== "-") this.#offer(meant, [`+${word}`, `-${word}`], QUALITY.unsigned);
      return meant;
    }
    const forms = this.formsOf(word);
    this.#offer(meant, forms, QUALITY.stem);
    // A word that is whole as it stands is seldom meant as the start of another, or as initials.
    if (prefix) this.#offer(meant, this.#startingWith(word), forms.length ? QUALITY.doubtful : QUALITY.prefix);
    if (SMALL.has(word)) return meant;
    this.#offer(meant, [INITIALS_MARK + word], forms.length ? QUALITY.prefix : 1);
    this.#offer(meant, this.#clipped(word), QUALITY.clipped);
    return meant;
  }

  /**
   * Adds some words, in all their forms.
   * @param {Meanings} meant
   * @param {string[]} words
   * @param {number} quality
   */
  addForms(meant, words, quality) {
    for (const word of words) this.#offer(meant, this.formsOf(word), quality);
    return meant;
  }

  /**
   * What a word would be without one slip of the finger, or with its vowels put back.
   * @param {string} word
   */
  guesses(word) {
    /** @type {Meanings} */
    const meant = new Map();
    if (word.length < 3 || isNumber(word)) return meant;
    const swaps = [...word.slice(1)].map((letter, at) => word.slice(0, at) + letter + word[at] + word.slice(at + 2));
    const slips = [...swaps];
    for (const known of this.#words) {
      const isCandidate = Math.abs(known.length - word.length) < 2 && known[0] !== INITIALS_MARK;
      if (isCandidate && nearly(known, word)) slips.push(known);
    }
    const forms = slips.flatMap((slip) => this.formsOf(slip));
    // The text may have only another form of the word that was meant: "flankng" for "flanked".
    for (const known of word.length > 4 ? this.#startingWith(word[0]) : []) {
      if (nearlyInflects(stem(known), word)) forms.push(known);
    }
    this.#offer(meant, slips, QUALITY.typo);
    this.#offer(meant, [...forms, ...forms.flatMap((form) => this.#clipped(form))], QUALITY.typo * QUALITY.stem);
    for (const known of /^.[^aeiou]{2,}$/.test(word) ? this.#startingWith(word[0]) : []) {
      const endsAlike = known.at(-1) === word.at(-1);
      if (abbreviates(word, known)) this.#offer(meant, [known], QUALITY.typo * (endsAlike ? 1 : QUALITY.stem));
    }
    for (const swap of meant.size || word.length < 4 ? [] : swaps) {
      this.#offer(meant, this.#startingWith(swap), QUALITY.doubtful);
    }
    return meant;
  }

  /**
   * Adds those of the words that are indexed, unless they are there with a better quality.
   * @param {Meanings} meant
   * @param {string[]} words
   * @param {number} quality
   */
  #offer(meant, words, quality) {
    for (const word of words) {
      if (this.#words[this.positionOf(word)] === word) meant.set(word, Math.max(quality, meant.get(word) ?? 0));
    }
  }

  /** @param {string} start */
  #startingWith(start) {
    return this.#words.slice(this.positionOf(start), this.positionOf(`${start}\uffff`));
  }

  /** @param {string} word */
  #clipped(word) {
    return this.abbreviations.filter((short) => short.length > 2 && abbreviates(short, word));
  }

  /** @param {string} start */
  #stems(start) {
    let stems = this.#stemmed.get(start);
    if (!stems) {
      stems = new Map();
      const words = [...this.#startingWith(start), ...(start[1] === "e" ? this.#startingWith(`${start[0]}ae`) : [])];
      for (const word of words) stems.set(stem(word), [...(stems.get(stem(word)) ?? []), word]);
      this.#stemmed.set(start, stems);
    }
    return stems;
  }
}

/**
 * The first two characters, which all of a word's spellings and forms share: `he` for haemorrhage too.
 * @param {string} word
 */
function startOf(word) {
  return word.startsWith("ae", 1) ? `${word[0]}e` : word.slice(0, 2);
}

/**
 * A small number in words, or in digits.
 * @param {string} word
 */
function otherwiseWritten(word) {
  if (COUNTS.includes(word)) return [`${COUNTS.indexOf(word)}`];
  return COUNTS.filter((_, count) => word === `${count}`);
}
