/** Where a query has one of a ruleset's aliases. */

import { isFiller, OBJECTS } from "./everyday.js";
import { SMALL } from "./words.js";

/**
 * @typedef {import("./senses.js").Sense} Sense
 * @typedef {{sense: Sense, meanings: import("./vocabulary.js").Meanings}} Source Of one of an alias's words.
 */

/** Several words, other than filler, that meet in one alias say more than each of them says alone. */
const QUALITY = { oneWord: 0.96, several: 1.4 };
/** Below 1, so that an alias which is reached through everyday words loses less than those words would. */
const STRICTNESS = 0.7;
const KEPT = { outOfOrder: 0.9, pastFiller: 0.95, pastWord: 0.85 };

/**
 * An alias is there when the query has each of its words, in any order and in any of their senses.
 * @param {import("./book.js").Book} book
 * @param {string[]} typed
 * @param {Sense[]} senses
 * @returns {Sense[]}
 */
export function aliasesIn({ aliases, vocabulary }, typed, senses) {
  const sources = senses.flatMap((sense) => sense.parts.map((meanings) => ({ sense, meanings })));
  const present = new Set(sources.flatMap(({ meanings }) => [...meanings.keys()]));
  const begun = [...present].flatMap((word) => aliases.get(word) ?? []);
  return begun.flatMap(({ said, meant }) => {
    const used = said.every((word) => present.has(word)) ? sourcesOf(said, sources) : [];
    // Half of a word that was split in two is no word.
    const whole = [...new Set(used.map(({ sense }) => sense))].flatMap((sense) => sense.parts);
    if (used.length < said.length || used.length < whole.length) return [];
    const at = [...new Set(used.flatMap(({ sense }) => sense.at))];
    const likeness = used.reduce((product, { meanings }, place) => product * (meanings.get(said[place]) ?? 0), 1);
    const isSeveral = said.filter((word) => !isFiller(word)).length > 1;
    const quality = (isSeveral ? QUALITY.several : QUALITY.oneWord) * likeness ** STRICTNESS * closeness(typed, at);
    const needed = meant.split(" ").filter((word) => !SMALL.has(word));
    const parts = needed.map((word) => vocabulary.meanings(word, false));
    return parts.length ? [{ at, parts, quality, guessed: used.some(({ sense }) => sense.guessed) }] : [];
  });
}

/**
 * The surest source of each word. None serves twice, so there may be fewer than there are words.
 * @param {string[]} said
 * @param {Source[]} sources
 */
function sourcesOf(said, sources) {
  /** @type {Source[]} */
  const used = [];
  for (const word of said) {
    const qualityIn = (/** @type {Source} */ { meanings }) => meanings.get(word) ?? 0;
    const unused = sources.filter((source) => qualityIn(source) && !used.includes(source));
    used.push(...unused.sort((a, b) => qualityIn(b) - qualityIn(a)).slice(0, 1));
  }
  return used;
}

/**
 * From 0 to 1, by whether some of a query's words are in order, and by what stands between them.
 * @param {string[]} typed
 * @param {number[]} at
 */
function closeness(typed, at) {
  let share = at.some((one, place) => one < at[place - 1]) ? KEPT.outOfOrder : 1;
  for (let one = Math.min(...at); one < Math.max(...at); one++) {
    if (!at.includes(one) && !OBJECTS.has(typed[one])) share *= isFiller(typed[one]) ? KEPT.pastFiller : KEPT.pastWord;
  }
  return share;
}
