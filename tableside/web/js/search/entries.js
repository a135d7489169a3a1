/** What can be a hit, and the words that it is found by. The records come from publish/search/records.py. */

import { abbreviates, initials, plain, words } from "./words.js";

/**
 * @typedef {{url: string, title: string, trail: string[]}} Place
 * @typedef {Place & {lines: [marker: string, html: string][]}} Section
 * @typedef {Place & {summary: string, labels: string[]}} Calculator
 * @typedef {[row: number, column: number, low: number | null, high: number | null]} Range
 * @typedef {Place & {columns: string[], key: number[], rows: string[][], anchors: string[], notes: string[],
 *   ranges: Range[], grid?: boolean, rulings?: boolean, count?: number}} Table
 * @typedef {{id: string, title: string, aliases: Record<string, string>, sections: Section[], tables: Table[],
 *   calculators: Calculator[]}} Ruleset
 * @typedef {{kind: "section", record: Section} | {kind: "calculator", record: Calculator}
 *   | {kind: "table", record: Table} | {kind: "row", record: Table, row: number, table: number}} Entry
 *   A row's `table` is the position of its table's entry.
 */

const SMALL_TABLE = 12;
const SHORT_ROW = 48;
const TABLE_TEXT = 520;

/** How much a word counts in each field, and how much a table's word counts for its rows. */
export const FIELDS = /** @type {Record<string, {own: number, lent: number}>} */ ({
  name: { own: 1, lent: 0.75 },
  initials: { own: 0.9, lent: 0.6 },
  heading: { own: 0.9, lent: 0.68 },
  lead: { own: 0.78, lent: 0 },
  label: { own: 0.66, lent: 0.64 },
  text: { own: 0.6, lent: 0 },
  implied: { own: 0.55, lent: 0.55 },
  trail: { own: 0.5, lent: 0.5 },
});

/**
 * Each table's entry is followed by those of its rows, in order.
 * @param {Ruleset} ruleset
 */
export function entriesOf(ruleset) {
  /** @type {Entry[]} */
  const entries = ruleset.sections.map((record) => ({ kind: "section", record }));
  for (const record of ruleset.calculators) entries.push({ kind: "calculator", record });
  for (const record of ruleset.tables) {
    const table = entries.push({ kind: "table", record }) - 1;
    for (let row = 0; row < record.rows.length; row++) entries.push({ kind: "row", record, row, table });
  }
  return entries;
}

/**
 * A row has only its own words. It borrows its table's when searched, which keeps a long table's index small.
 * @param {Entry} entry
 * @returns {{name: string} & Record<string, string>}
 */
export function fieldsOf(entry) {
  const fields = entry.kind === "row" ? rowFields(entry.record, entry.row) : placeFields(entry);
  // A row's own code, such as StS, is surer than any made from its name.
  const cells = entry.kind === "row" ? entry.record.rows[entry.row] : [];
  const codes = cells.filter(
    (cell) => /^[A-Z][A-Za-z]?[A-Z]{1,2}$/.test(cell) && abbreviates(cell.toLowerCase(), fields.name.toLowerCase()),
  );
  const short = codes.length ? codes : fields.name.split(/[:(),]/).flatMap((part) => initials(words(part)));
  return { ...fields, initials: short.join(" ") };
}

/**
 * How many rows a table's own hit shows: all of a small table, the first few of a long one, and none of a table
 * that is too wide for a phone.
 * @param {Table} table
 */
export function rowsShown({ rows, columns }) {
  const sizes = rows.slice(0, SMALL_TABLE).map((cells) => plain(cells.join("")).length);
  const size = sizes.reduce((sum, one) => sum + one, 0);
  if (columns.length > (size > sizes.length * SHORT_ROW ? 4 : 10)) return 0;
  if (rows.length <= SMALL_TABLE && size <= TABLE_TEXT) return rows.length;
  return Math.min(Math.ceil((sizes.length * TABLE_TEXT) / size / 2), 5, rows.length);
}

/**
 * The footnotes that some cells refer to, each with its number.
 * @param {Table} table
 * @param {string[]} cells
 * @returns {[number, string][]}
 */
export function notesOf(table, cells) {
  if (!table.notes.length) return [];
  const html = cells.join("");
  return table.notes.flatMap((note, at) => (html.includes(`<sup>${at + 1}</sup>`) ? [[at + 1, note]] : []));
}

/**
 * @param {Table} table
 * @param {number} row
 */
function rowFields(table, row) {
  const cells = table.rows[row];
  const name = table.key.map((at) => plain(cells[at])).join(": ");
  const others = cells.filter((_, at) => !table.key.includes(at));
  const html = [...others, ...notesOf(table, cells).map(([, note]) => note)].join(" | ");
  // A row that is named by a roll is better known by its first words.
  const first = /\p{L}/u.test(name) || table.grid ? "" : plain(others[0] ?? "").split(/[.:!]/)[0];
  const text = plain(html);
  return { name, lead: `${leads(html)} | ${first.length < 30 ? first : ""}`, text, implied: implied(text) };
}

/** @param {Exclude<Entry, {kind: "row"}>} entry */
function placeFields({ kind, record }) {
  const place = { name: record.title, trail: record.trail.join(" | ") };
  if (kind === "calculator") {
    return { ...place, label: "calculator calculate", text: [record.summary, ...record.labels].join(" | ") };
  }
  if (kind === "section") {
    const html = record.lines.map(([, line]) => line).join(" | ");
    return { ...place, lead: leads(html), text: plain(html), implied: `rule ${implied(plain(html))}` };
  }
  // A footnote that a row refers to is found with that row.
  const marked = notesOf(record, record.notes.length ? record.rows.flat() : []).map(([, note]) => note);
  return {
    ...place,
    heading: record.trail.at(-1) ?? "",
    label: record.columns.map(plain).join(" | "),
    text: plain(record.notes.filter((note) => !marked.includes(note)).join(" | ")),
    implied: record.ranges.length ? "table chart roll result" : "table chart",
  };
}

/** @param {string} html */
function leads(html) {
  return (html.match(/<strong>.*?<\/strong>/g) ?? []).map(plain).join(" | ");
}

/**
 * People ask for the "penalty" of a row that only says -1.
 * @param {string} text
 */
function implied(text) {
  const kinds = [/(?<![\w)])\+\d/.test(text) && "bonus", /(?<![\w)%])[-−–]\d/.test(text) && "penalty"].filter(Boolean);
  return kinds.length ? `modifier ${kinds.join(" ")}` : "";
}
