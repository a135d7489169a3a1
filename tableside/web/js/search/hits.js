/** A hit as a list item, with the words that found it marked. */

import { all, make, one, textOf } from "../dom.js";
import { calculatorCard, rowCard, sectionCard, tableCard } from "./cards.js";
import { linesToShow, wordsToMark } from "./excerpt.js";
import { isPauseDue, pause } from "./pace.js";
import { namesTable } from "./rank.js";
import { placesOf, words } from "./words.js";

/** @param {import("./rank.js").Hit} hit */
export async function hitItem(hit) {
  const { terms, cards } = await cardsOf(hit);
  const [{ entry, card }, ...beneath] = cards;
  const item = make("li", { class: "ts-extract", "data-hit": entry.kind }, ...card);
  const head = one(item, ".ts-extract-head");
  const grid = isGrid(entry);
  // A grid's rows, columns and cells share their words, so marking them all would point everywhere.
  mark(grid ? head : item, new Set(terms.flat()));
  markAskedCells(item, terms, words(textOf(grid ? one(head, "a") : head)));
  for (const shown of beneath) {
    const part = item.appendChild(make("div", { class: "ts-beneath" }, ...shown.card));
    if (!isGrid(shown.entry)) mark(part, new Set(terms.flat()));
  }
  for (const { word, matches } of namesTable(hit.sought, hit.book.tables[hit.id]) ? hit.sought : []) {
    const column = matches.get(hit.id)?.column;
    if (column === undefined) continue;
    const range = item.querySelector(`[data-column="${column}"] dd`) ?? one(head, "a");
    if (!words(range.textContent ?? "").includes(word)) range.append(" (", make("mark", {}, word), ")");
  }
  if (hit.partial) one(head, "small").append(" · partial match");
  if (hit.guessed) one(head, "small").append(" · ", make("strong", { "data-guess": "" }, "spelling guess"));
  return item;
}

/**
 * All that a hit shows, its own card first, and the words to mark there.
 * @param {import("./rank.js").Hit} hit
 */
export async function cardsOf(hit) {
  const ids = [hit.id, ...(hit.beneath ?? [])];
  const entries = await Promise.all(ids.map((id) => hit.book.entry(id)));
  if (isPauseDue(hit.book)) await pause();
  const terms = wordsToMark(hit, entries[0]);
  return { terms, cards: entries.map((entry, at) => ({ entry, card: cardOf(hit.book, ids[at], entry, terms) })) };
}

/**
 * @param {import("./book.js").Book} book
 * @param {number} id
 * @param {import("./entries.js").Entry} entry
 * @param {string[][]} terms
 */
function cardOf(book, id, entry, terms) {
  const { title, rowsShown } = book.contents;
  if (entry.kind === "row") return rowCard(entry.record, entry.row, title);
  if (entry.kind === "table") return tableCard(entry.record, title, rowsShown[id]);
  if (entry.kind === "calculator") return calculatorCard(entry.record, title);
  return sectionCard(entry.record, title, linesToShow(entry.record, terms));
}

/** @param {import("./entries.js").Entry} entry */
function isGrid({ record }) {
  return "grid" in record && record.grid;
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
    for (const [start, end] of placesOf(node.data, terms).reverse()) {
      const word = node.splitText(start);
      word.splitText(end - start);
      word.replaceWith(make("mark", {}, word.data));
    }
  }
}
