/** What can be a hit. The records come from publish/search/records.py and tables.py. */

import { insideEach, textIn } from "./passages.js";

/**
 * @typedef {import("./passages.js").Passage} Passage
 * @typedef {{url: string, title: string, trail: string[]}} Place
 * @typedef {Place & {lines: [marker: string, line: Passage][], stats?: [label: string, value: string][],
 *   creature?: object | null}} Section A monster, a spell or the like has its main `stats`.
 * @typedef {Place & {summary: string, labels: string[]}} Calculator
 * @typedef {Place & {columns: Passage[], key: number[], rows: Passage[][], anchors: string[], notes: Passage[],
 *   count: number, grid?: boolean, creatures?: object[], lead?: number}} Table Some of a table's `count` rows. A
 *   row's hit opens with the cell in the `lead` column.
 * @typedef {Section & {kind: "section"} | Calculator & {kind: "calculator"} | Table & {kind: "table" | "rows"}} Stored
 *   A long table is stored in parts, and those after the first are `rows`.
 * @typedef {{kind: "section", record: Section} | {kind: "calculator", record: Calculator}
 *   | {kind: "table", record: Table} | {kind: "row", record: Table, row: number}} Entry
 */

/**
 * Each table's entry is followed by those of its rows, in order.
 * @param {Stored[]} records
 */
export function entriesOf(records) {
  /** @type {Entry[]} */
  const entries = [];
  for (const record of records) {
    if (record.kind === "section") entries.push({ kind: "section", record });
    else if (record.kind === "calculator") entries.push({ kind: "calculator", record });
    else {
      if (record.kind === "table") entries.push({ kind: "table", record });
      for (const row of record.rows.keys()) entries.push({ kind: "row", record, row });
    }
  }
  return entries;
}

/**
 * An entry's name and each of its cells or lines.
 * @param {Entry} entry
 * @returns {Passage[]}
 */
export function passagesOf(entry) {
  if (entry.kind === "section") {
    const { title, stats = [], lines } = entry.record;
    return [title, ...stats.map((stat) => stat.join(" ")), ...lines.map(([, line]) => line)];
  }
  if (entry.kind === "calculator") return [entry.record.title, entry.record.summary, ...entry.record.labels];
  if (entry.kind === "table") return [entry.record.title, ...entry.record.notes];
  const { record, row } = entry;
  const cells = record.rows[row];
  const name = record.key.map((at) => textIn(cells[at])).join(": ");
  const others = cells.filter((_, at) => !record.key.includes(at));
  return [name, ...others, ...notesOf(record, cells).map(([, note]) => note)];
}

/**
 * The footnotes that some cells refer to, each with its number.
 * @param {Table} table
 * @param {Passage[]} cells
 * @returns {[number, Passage][]}
 */
export function notesOf(table, cells) {
  if (!table.notes.length) return [];
  const marks = insideEach("sup", cells);
  return table.notes.flatMap((note, at) => (marks.includes(`${at + 1}`) ? [[at + 1, note]] : []));
}
