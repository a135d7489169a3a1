/** A hit as a list item, with the words that found it marked. */

import { all, make, one, textOf } from "../dom.js";
import { calculatorCard, rowCard, sectionCard, tableCard } from "./cards.js";
import { rowsShown } from "./entries.js";
import { termsOf } from "./rank.js";
import { normal, plain, SMALL, WORD, words } from "./words.js";

/** About how many characters of a section fit in a hit. */
const EXCERPT = 420;

/** @param {import("./rank.js").Hit} hit */
export function hitItem(hit) {
  const entry = hit.book.entries[hit.id];
  const terms = termsOf(hit).filter((_, at, list) => list.length === 1 || !SMALL.has(hit.sought[at].word));
  const item = make(
    "li",
    { class: "ts-extract", "data-hit": entry.kind },
    ...card(entry, hit.book.ruleset.title, terms),
  );
  const head = one(item, ".ts-extract-head");
  const grid = "grid" in entry.record && entry.record.grid;
  // A grid's rows, columns and cells share their words, so marking them all would point everywhere.
  mark(grid ? head : item, new Set(terms.flat()));
  markAskedCells(item, terms, words(textOf(grid ? one(head, "a") : head)));
  for (const { word, matches } of hit.sought) {
    const column = matches.get(hit.id)?.column;
    if (column === undefined) continue;
    const range = item.querySelector(`[data-column="${column}"] dd`) ?? one(head, "a");
    if (!words(range.textContent ?? "").includes(word)) range.append(" (", make("mark", {}, word), ")");
  }
  if (hit.partial) one(head, "small").append(" · partial match");
  return item;
}

/**
 * @param {import("./entries.js").Entry} entry
 * @param {string} ruleset
 * @param {string[][]} terms
 */
function card(entry, ruleset, terms) {
  if (entry.kind === "row") return rowCard(entry.record, entry.row, ruleset);
  if (entry.kind === "table") return tableCard(entry.record, ruleset, rowsShown(entry.record));
  if (entry.kind === "calculator") return calculatorCard(entry.record, ruleset);
  return sectionCard(entry.record, ruleset, excerpt(entry.record, terms));
}

/**
 * The positions of the lines to show: first those with the most of the query, and then the opening ones.
 * @param {import("./entries.js").Section} section
 * @param {string[][]} terms
 */
function excerpt({ title, lines }, terms) {
  const inTitle = words(title);
  const wanted = terms.filter((forms) => !forms.some((form) => inTitle.includes(form)));
  const scored = lines.map(([, html], at) => {
    const text = plain(html);
    const has = words(text);
    return { at, size: text.length, found: wanted.filter((forms) => forms.some((form) => has.includes(form))).length };
  });
  const kept = [];
  let room = EXCERPT;
  for (const { at, size } of scored.sort((a, b) => b.found - a.found)) {
    room -= size;
    if (room < 0 && kept.length) break;
    kept.push(at);
  }
  return kept.sort((a, b) => a - b);
}

/**
 * Stresses the cells whose column is named by a word of the query that did not serve to find the row.
 * @param {Element} item
 * @param {string[][]} terms
 * @param {string[]} heading
 */
function markAskedCells(item, terms, heading) {
  const spare = [...terms];
  for (const word of heading) {
    const used = spare.findIndex((forms) => forms.includes(word));
    if (used >= 0) spare.splice(used, 1);
  }
  for (const label of all(item, "dt")) {
    const asked = words(textOf(label)).some((word) => spare.flat().includes(word));
    label.parentElement?.toggleAttribute("data-asked", asked);
  }
}

/**
 * @param {Element} parent
 * @param {Set<string>} terms
 */
function mark(parent, terms) {
  for (const node of [...parent.childNodes]) {
    if (node instanceof Element && !node.matches("sup, button")) mark(node, terms);
    if (!(node instanceof Text)) continue;
    const found = [...node.data.matchAll(WORD)].filter(([word]) => terms.has(normal(word)));
    for (const { 0: word, index } of found.reverse()) {
      const rest = node.splitText(index);
      rest.data = rest.data.slice(word.length);
      rest.before(make("mark", {}, word));
    }
  }
}
