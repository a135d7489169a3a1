/** What a hit shows of its entry, and which words it marks. */

import { insideEach, textIn } from "./passages.js";
import { termsOf } from "./rank.js";
import { initials, words } from "./words.js";

/** A rule of up to so many characters is shown whole, since its last line may be the one that counts. */
const WHOLE_RULE = 1000;
/** About how many characters of a longer one, or of a monster or spell, fit in a hit. */
const EXCERPT = { rule: 750, entry: 420 };
const DICE = /\b\d*d\d/;

/**
 * For each word of the query, the words that stand for it in the entry. Those of "Armor Class" stand for `ac`.
 * @param {import("./rank.js").Hit} hit
 * @param {import("./entries.js").Entry} entry
 */
export function wordsToMark(hit, entry) {
  const terms = termsOf(hit);
  const labels = labelsOf(entry).map((label) => words(textIn(label)));
  const speltOut = (/** @type {string} */ term) => labels.filter((label) => initials(label).includes(term)).flat();
  return terms.map((forms) => [...forms, ...forms.flatMap(speltOut)]);
}

/**
 * The positions of the lines to show: first those with the most of the query, then in an entry those with dice, and
 * then the opening ones.
 * @param {import("./entries.js").Section} section
 * @param {string[][]} terms
 */
export function linesToShow({ title, lines, stats }, terms) {
  const inTitle = words([title, ...(stats ?? []).flat()].join(" "));
  const wanted = terms.filter((forms) => !forms.some((form) => inTitle.includes(form)));
  const countIn = (/** @type {string} */ text) => {
    const has = words(text);
    return wanted.filter((forms) => forms.some((form) => has.includes(form))).length;
  };
  const scored = lines.flatMap(([, line], at) => {
    const text = textIn(line);
    const bold = insideEach("strong", line).map(textIn).join(" ");
    // A line that is labelled "Speed" gives the speed, where another only speaks of it.
    const found = countIn(text) + countIn(bold) / 2;
    // An entry's own headings and tables are in small print, and are shown only when they are asked for.
    if (!found && insideEach("small", line).length) return [];
    return [{ at, size: text.length, found: found + (stats && DICE.test(text) ? 0.25 : 0) }];
  });
  const kept = [];
  let room = stats ? EXCERPT.entry : EXCERPT.rule;
  if (scored.reduce((sum, { size }) => sum + size, 0) <= WHOLE_RULE) room = WHOLE_RULE;
  for (const { at, size } of scored.sort((a, b) => b.found - a.found)) {
    room -= size;
    if (room < 0 && kept.length) break;
    kept.push(at);
  }
  return kept.sort((a, b) => a - b);
}

/** @param {import("./entries.js").Entry} entry */
function labelsOf({ kind, record }) {
  if (kind === "calculator") return [];
  if (kind !== "section") return record.columns;
  const stats = (record.stats ?? []).map(([label]) => label);
  return [...stats, ...record.lines.flatMap(([, line]) => insideEach("strong", line))];
}
