/** What the tray's lines do to a calculator. The build works that out for each cell: see `publish/takers.py`. */

import { cellOf, rivalsOf } from "./lines.js";

/** @import { Taker, TrayData } from "./lines.js" */
/** @import { Line } from "./stored.js" */
/** @typedef {[field: string, how: "value" | "pick" | "add", text: string]} Setting */

/**
 * @param {TrayData} data
 * @param {Taker} taker
 * @param {Line} line
 * @returns {Setting[]} None when the calculator cannot take the line.
 */
export function settingsOf(data, taker, line) {
  const cell = cellOf(data, line.id);
  if (line.ruleset !== taker.ruleset) return [];
  // A line whose row is gone, or is no longer a plain number, holds an amount that nobody can vouch for.
  if (!line.typed && typeof cell?.amount !== "number") return [];
  if (cell) return taker.cells[line.id] ?? [];
  const fields = Object.keys(taker.fields).filter((field) => taker.fields[field].includes(line.what));
  return fields.map((field) => [field, "add", ""]);
}

/**
 * Each line of the calculator's ruleset, as `TrayLine` in `kit/traylines.py`.
 * @param {TrayData} data
 * @param {Taker} taker
 * @param {Line[]} lines
 */
export function offeredTo(data, taker, lines) {
  const ruleOf = (/** @type {ReturnType<typeof cellOf>} */ cell) => (cell ? `table:${cell.table}#${cell.row}` : "");
  return lines
    .filter((line) => line.ruleset === taker.ruleset)
    .map((line) => ({
      label: line.label,
      amount: line.amount,
      rule: ruleOf(cellOf(data, line.id)),
      settings: settingsOf(data, taker, line),
      rivals: rivalsOf(data, line.id)
        .map((id) => cellOf(data, id))
        .filter((cell) => typeof cell?.amount === "number")
        .map((cell) => [ruleOf(cell), cell?.amount]),
    }));
}

/**
 * The calculators that take any of a ruleset's lines: first those that take the most, then those that take the most as
 * their own choices, then those with dice, then those that stand beside the lines' tables.
 * @param {TrayData} data
 * @param {string} ruleset
 * @param {Line[]} lines
 */
export function rankedTakers(data, ruleset, lines) {
  const pageOf = (/** @type {string | undefined} */ url) => url?.split("#")[0];
  const scored = data.calculators
    .filter((taker) => taker.ruleset === ruleset)
    .map((taker) => {
      const taken = lines.filter((line) => settingsOf(data, taker, line).length);
      const chosen = taken.filter((line) => settingsOf(data, taker, line).some(([, how]) => how !== "add"));
      const beside = taken.filter((line) => pageOf(cellOf(data, line.id)?.url) === pageOf(taker.url));
      return { taker, taken: taken.length, chosen: chosen.length, rolls: Number(taker.rolls), beside: beside.length };
    });
  return scored
    .filter(({ taken }) => taken)
    .sort((a, b) => b.taken - a.taken || b.chosen - a.chosen || b.rolls - a.rolls || b.beside - a.beside)
    .map(({ taker }) => taker);
}
