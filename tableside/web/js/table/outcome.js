/** What a roll on a table gives, and what that rolls on to: its dice, the tables it links to, and "roll twice". */

import { all, make, one, textOf } from "../dom.js";
import { draw, throwDice, withModifier, written } from "../roll.js";
import { loadData, root } from "../site.js";

/** @typedef {[low: number | null, high: number | null]} Span */
/**
 * A run of rolls, as `render/rolling.py` writes it.
 * @typedef {object} Roll
 * @property {number} column
 * @property {boolean} across Its spans select columns, and not rows.
 * @property {string} notation
 * @property {import("../roll.js").Dice | null} dice
 * @property {Span[][]} spans
 * @property {number[]} zeros The results that a typed 0, 00 and 000 stand for.
 * @property {number[]} results The columns that it gives.
 * @property {Roll | null} second Picks among the rows that this roll selects, or among the columns.
 */
/** @typedef {{each: boolean, columns: Roll[]}} Rolls With no columns, any row is as likely as another. */
/** @typedef {Rolls & {title: string, headers: string[], rows: HTMLElement[]}} RollTable */
/**
 * One roll and what it selects.
 * @typedef {object} Selection
 * @property {number | string} result What the dice came to.
 * @property {string} working
 * @property {HTMLElement} [name] The cell with the range.
 * @property {{label: string, cell: HTMLElement}[]} parts
 * @property {HTMLElement[]} lit The row, or the cells, to mark in the table.
 * @property {string} [note]
 */
/** @typedef {{random: () => number, left: number}} Budget How many more times one tap may roll on. */

const MAX_DEPTH = 4;
export const MAX_ROLLS = 30;

/** @type {(spans: Span[], value: number) => boolean} */
const holds = (spans, value) => spans.some(([low, high]) => (low ?? value) <= value && value <= (high ?? value));

/** @param {HTMLElement} row */
const cellsOf = (row) => /** @type {HTMLElement[]} */ ([...row.children]);

/** The one or two dice that a result is read with. @param {Roll | undefined} roll */
export const diceOf = (roll) => [roll, roll?.second].filter((one) => one !== undefined && one !== null);

/**
 * @param {Element} figure
 * @param {HTMLElement[]} rows In the author's order. They may be the items of a list.
 * @returns {RollTable}
 */
export function rollTable(figure, rows) {
  const title = textOf(figure.querySelector(".ts-title"));
  return {
    ...JSON.parse(figure.getAttribute("data-rolls") ?? ""),
    title,
    rows,
    headers: all(figure, "thead th").map(textOf),
  };
}

/**
 * The rolls that one tap makes, each with the columns that it gives.
 * @param {RollTable} table
 * @param {number} picked Which of the dice columns.
 * @returns {{roll: Roll | undefined, columns: number[]}[]}
 */
export function rollsOn(table, picked = 0) {
  const roll = table.columns.at(picked);
  const every = cellsOf(table.rows[0]).flatMap((cell, at) => (cell.matches(".ts-add") ? [] : [at]));
  if (!table.each || roll?.across) return [{ roll, columns: roll?.results ?? every }];
  if (!roll) return every.map((column) => ({ roll, columns: [column] }));
  return every.flatMap((column) => {
    const own = [roll, ...table.columns].find(({ results }) => results.includes(column));
    return own ? [{ roll: own, columns: [column] }] : [];
  });
}

/**
 * Roll the dice, or take a result that was typed, and find what it selects.
 * @param {RollTable} table
 * @param {ReturnType<typeof rollsOn>[number]} part
 * @param {() => number} random
 * @param {{typed?: number[], modifier?: number}} [given]
 * @returns {Selection}
 */
export function select(table, { roll, columns }, random, { typed, modifier = 0 } = {}) {
  const partsOf = (/** @type {HTMLElement} */ row) =>
    columns.map((at) => ({ label: table.headers[at] ?? "", cell: cellsOf(row)[at] }));
  /** @type {(row: HTMLElement) => HTMLElement[]} */
  const litIn = (row) => (table.each ? columns.map((at) => cellsOf(row)[at]) : [row]);
  if (!roll) {
    // The columns of a list may differ in length.
    const filled = table.rows.filter((row) => columns.some((at) => copyOf(cellsOf(row)[at]).innerHTML.trim()));
    const row = filled[draw({ low: 0, high: filled.length - 1 }, random)] ?? table.rows[0];
    return { result: 0, working: "", parts: partsOf(row), lit: litIn(row) };
  }
  if (roll.second) return selectWithTwo(table, roll, roll.second, random, typed);
  const { total, faces } = thrown(roll, random, typed?.[0]);
  const dice = faces.length ? `${roll.notation} (${faces.map(written).join(", ")})` : roll.notation;
  const { at, note } = placeOf(roll.spans, total + modifier, modifier !== 0);
  // A row that is named 6 needs no "d10: 6" beside it.
  const rowSaysIt = !modifier && !table.each && roll.spans[at]?.every(([low, high]) => low === total && high === total);
  let working = rowSaysIt ? dice : `${dice}: ${withModifier(total, modifier)}`;
  if (typed !== undefined && !modifier && !table.each) working = "";
  if (at < 0) return { result: total, working, parts: [], lit: [], note };
  if (!roll.across) {
    const row = table.rows[at];
    return { result: total, working, note, name: cellsOf(row)[roll.column], parts: partsOf(row), lit: litIn(row) };
  }
  const parts = table.rows.map((row) => ({
    label: roll.column ? textOf(cellsOf(row)[0]) : "",
    cell: cellsOf(row)[at],
  }));
  const name = make("span", {}, table.headers[at]);
  return { result: total, working, note, name, parts, lit: parts.map(({ cell }) => cell) };
}

/**
 * @param {RollTable} table
 * @param {Roll} first
 * @param {Roll} second
 * @param {() => number} random
 * @param {number[]} [typed]
 * @returns {Selection}
 */
function selectWithTwo(table, first, second, random, typed) {
  const [a, b] = [first, second].map((roll, at) => thrown(roll, random, typed?.[at]).total);
  const outcome = {
    result: `${a} ${b}`,
    working: `${first.notation}: ${written(a)}, ${second.notation}: ${written(b)}`,
  };
  const row = table.rows.find((_, at) => holds(first.spans[at], a) && (second.across || holds(second.spans[at], b)));
  const columns = second.across ? [second.spans.findIndex((some) => holds(some, b))] : first.results;
  if (!row || columns[0] < 0) return { ...outcome, parts: [], lit: [], note: "No row for those." };
  const parts = columns.map((at) => ({ label: table.headers[at] ?? "", cell: cellsOf(row)[at] }));
  return { ...outcome, parts, lit: second.across ? [parts[0].cell] : [row] };
}

/**
 * @param {Roll} roll
 * @param {() => number} random
 * @param {number} [typed] What the reader rolled at the table.
 */
function thrown(roll, random, typed) {
  return typed === undefined && roll.dice ? throwDice(roll.dice, random) : { total: typed ?? 0, faces: [] };
}

/**
 * @param {Span[][]} spans
 * @param {number} result
 * @param {boolean} modified Only a modifier can take a roll past the table's ends.
 */
function placeOf(spans, result, modified) {
  /** @param {number} value */
  const holding = (value) => spans.findIndex((some) => holds(some, value));
  const at = holding(result);
  if (at >= 0) return { at };
  const ends = spans.flat(2).filter((end) => end !== null);
  const [lowest, highest] = [ends.reduce((a, b) => Math.min(a, b)), ends.reduce((a, b) => Math.max(a, b))];
  if (!modified || (lowest < result && result < highest)) return { at, note: `No row for ${written(result)}.` };
  const note = `${written(result)} is past the end of the table. This is its nearest entry.`;
  return { at: holding(result < lowest ? lowest : highest), note };
}

/** A cell's content, without the link to its own row. @param {Element} cell */
function copyOf(cell) {
  const copy = make("span", {}, ...[...cell.childNodes].map((node) => node.cloneNode(true)));
  for (const link of all(copy, "a.ts-row"))
    link.replaceWith(...(link.hasAttribute("aria-label") ? [] : link.childNodes));
  return copy;
}

/**
 * A selection in words, with everything in it rolled.
 * @param {RollTable} table
 * @param {Selection} selection
 * @param {Budget} budget
 * @param {{picked?: number, depth?: number}} [context]
 * @returns {Promise<HTMLElement>}
 */
export async function describe(table, { name, working, parts, note }, budget, { picked = 0, depth = 0 } = {}) {
  const entry = make("div", { class: "ts-entry" });
  const filled = parts
    .map(({ label, cell }) => ({ label, copy: copyOf(cell) }))
    .filter(({ copy }) => copy.innerHTML.trim());
  const labelled = table.each || filled.length > 1;
  const lines = filled.map(({ label, copy }) =>
    make("p", {}, labelled && label ? make("small", {}, `${label}: `) : "", copy, " "),
  );
  const dice = working ? make("small", {}, working, " ") : "";
  if (table.each && lines.length) lines[0].append(dice);
  else if (name || working) entry.append(make("p", {}, name ? make("b", {}, copyOf(name), " ") : "", dice));
  entry.append(...lines, note ? make("p", {}, note) : "");
  let lastTotal = 1;
  for (const mark of all(entry, ".ts-dice, [data-roll-on], [data-roll-again]")) {
    if (mark.matches(".ts-dice")) {
      lastTotal = rollInPlace(mark, budget.random);
      continue;
    }
    const times = mark.dataset.times === "dice" ? lastTotal : Number(mark.dataset.times);
    entry.append(await rollOn(table, mark, times, budget, { picked, depth: depth + 1 }));
  }
  return entry;
}

/**
 * @param {HTMLElement} button
 * @param {() => number} random
 */
function rollInPlace(button, random) {
  const { total, faces } = throwDice(JSON.parse(button.dataset.dice ?? ""), random);
  const each = faces.length ? make("small", {}, ` (${faces.map(written).join(", ")})`) : "";
  button.replaceWith(make("span", { class: "ts-thrown" }, `${textOf(button)} → `, make("b", {}, written(total)), each));
  return total;
}

/**
 * @param {RollTable} from The table whose result this is.
 * @param {HTMLElement} mark A link to another table, or the words "roll twice".
 * @param {number} times
 * @param {Budget} budget
 * @param {{picked: number, depth: number}} context
 */
async function rollOn(from, mark, times, budget, { picked, depth }) {
  const holder = make("div", { class: "ts-rolled-on" });
  const id = mark.dataset.rollOn;
  const table = id === undefined ? from : await linkedTable(id);
  if (!table) {
    holder.append(make("p", {}, `${textOf(mark)} could not be loaded. Follow the link to roll on it.`));
    return holder;
  }
  const column = table === from ? picked : 0;
  if (table !== from) holder.append(make("small", {}, table.title, " "));
  for (let time = 0; time < times; time++) {
    const parts = rollsOn(table, column);
    if (parts.some(({ roll }) => roll && !roll.dice)) break;
    if (depth > MAX_DEPTH || budget.left <= 0) {
      holder.append(make("p", { class: "ts-note" }, "Rolling stops here. Roll the rest yourself."));
      break;
    }
    budget.left -= 1;
    for (const part of parts) {
      let selection = select(table, part, budget.random);
      // "Roll twice, ignoring this result."
      for (let tries = 0; "once" in mark.dataset && rollsAgain(selection) && tries < MAX_ROLLS; tries++) {
        selection = select(table, part, budget.random);
      }
      holder.append(await describe(table, selection, budget, { picked: column, depth }));
    }
  }
  return holder;
}

/** @param {Selection} selection */
const rollsAgain = ({ parts }) => parts.some(({ cell }) => cell.querySelector("[data-roll-again]"));

/**
 * Nothing when it cannot be had.
 * @param {string} id
 */
async function linkedTable(id) {
  const figures = await loadData("rolls").catch(() => ({}));
  if (!Object.hasOwn(figures, id)) return undefined;
  const template = make("template");
  template.innerHTML = figures[id];
  for (const name of ["href", "src"]) {
    for (const element of all(template.content, `[${name}]`)) {
      const address = element.getAttribute(name) ?? "";
      if (!/^\w+:/.test(address)) element.setAttribute(name, root + address);
    }
  }
  return rollTable(one(template.content, "figure"), all(template.content, "tbody tr, .ts-list > li"));
}
