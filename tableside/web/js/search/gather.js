/** What a hit shows beneath itself, so that it holds its answer: its figures, the rule it introduces, its namesakes. */

import { stem } from "./words.js";

/** @typedef {import("./rank.js").Hit} Hit */

const MATCHING_ROWS = 2;
/** A section shows one table more while it has shown fewer rows than this. */
const FEW_ROWS = 6;
const NAMESAKES = { most: 3, leastShare: 0.4, among: 24 };
/** Rows of one table that score within this share of each other are tied. */
const TIED = 0.92;

/**
 * Gives each hit its `beneath`, and leaves out the hits that a better one shows.
 * @param {Hit[]} hits Of one ruleset, best first.
 */
export function gather(hits) {
  /** @type {Set<number>} */
  const shown = new Set();
  /** @type {Hit[]} */
  const gathered = [];
  for (const [at, hit] of hits.entries()) {
    if (shown.has(hit.id)) continue;
    // There may be thousands of these, with nothing to gather.
    if (at >= NAMESAKES.among && isRow(hit)) {
      gathered.push(hit);
      continue;
    }
    const rest = hits.slice(at + 1, NAMESAKES.among);
    const tied = rest.filter((other) => areTied(hit, other));
    const isFew = tied.length <= NAMESAKES.most && at + 1 + tied.length < NAMESAKES.among;
    const isAlike = (/** @type {Hit} */ other) => areOneRule(hit, other) || (isFew && tied.includes(other));
    const group = [hit, ...rest.filter((other) => !shown.has(other.id) && isAlike(other))];
    const lead = group.find((one) => !isRow(one)) ?? hit;
    const rows = group
      .filter(isRow)
      .filter((one) => one !== lead)
      .slice(0, NAMESAKES.most)
      .map(({ id }) => id)
      .sort((a, b) => a - b);
    const next = lead.id + 1;
    const figures =
      hit.book.kinds[lead.id] === "opener" ? [next, ...figuresOf({ ...lead, id: next })] : figuresOf(lead);
    for (const id of [lead.id, ...figures]) {
      for (let row = 0; row <= (hit.book.contents.rowsShown[id] ?? 0); row++) shown.add(id + row);
    }
    const beneath = [...rows.filter((id) => !shown.has(id)), ...figures];
    for (const id of rows) shown.add(id);
    gathered.push({ ...lead, score: hit.score, partial: hit.partial && lead.partial, beneath });
  }
  return gathered;
}

/** @param {Hit} hit */
function isRow({ book, id }) {
  return book.tables[id] >= 0;
}

/**
 * Whether two sections or rows have the same name, as an action's cost and its effect may in two tables.
 * @param {Hit} hit
 * @param {Hit} other
 */
function areOneRule(hit, other) {
  const name = nameOf(hit);
  return name !== "" && name === nameOf(other) && other.score >= hit.score * NAMESAKES.leastShare;
}

/**
 * Whether nothing in the query chooses between two rows of one table, as between grades of darkness.
 * @param {Hit} hit
 * @param {Hit} other
 */
function areTied(hit, other) {
  return isRow(hit) && hit.book.tables[hit.id] === hit.book.tables[other.id] && other.score >= hit.score * TIED;
}

/** The stems of a rule's name, if the query has them all. @param {Hit} hit */
function nameOf({ book, id, named }) {
  const weight = named.reduce((sum, { rarity }) => sum + rarity, 0);
  if (weight < book.contents.nameWeights[id] || !["section", "row", "mention"].includes(book.kinds[id])) return "";
  const stems = named.filter(({ rarity }) => rarity).map(({ term }) => stem(term));
  return stems.sort().join(" ");
}

/**
 * Of a section's tables: the rows that are named by words which its title lacks, or else the first tables.
 * @param {Hit} hit
 */
function figuresOf({ book, id, sought }) {
  const tables = book.contents.tablesIn[id];
  if (!tables) return [];
  /** @type {Map<number, number>} */
  const scores = new Map();
  for (const { matches, weights, role } of sought) {
    if (role !== "needed" || matches.get(id)?.inName.length) continue;
    for (const table of tables) {
      for (let row = table + 1; book.tables[row] === table; row++) {
        const match = matches.get(row);
        if (!match?.inName.length && !match?.isWholeName) continue;
        scores.set(row, (scores.get(row) ?? 0) + match.own * weights[0]);
      }
    }
  }
  const best = Math.max(...scores.values());
  const rows = [...scores.keys()].filter((row) => scores.get(row) === best);
  if (rows.length && rows.length <= MATCHING_ROWS) return rows;
  const first = [];
  let count = 0;
  for (const table of tables) {
    if (count < FEW_ROWS) first.push(table);
    count += book.contents.rowsShown[table] || FEW_ROWS;
  }
  return first;
}
