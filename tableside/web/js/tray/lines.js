/** The tray's arithmetic, and how its lines replace each other. */

/** @import { Line } from "./stored.js" */
/** @typedef {[label: string, what: string, amount: number | string, group: string, table: string, row: string]} Cell */
/**
 * A calculator that takes lines.
 * @typedef {object} Taker
 * @property {string} id
 * @property {string} title
 * @property {string} ruleset
 * @property {string} url
 * @property {boolean} rolls Whether it has dice.
 * @property {Record<string, string[]>} fields The words whose typed lines each number field takes.
 * @property {Record<string, import("./settings.js").Setting[]>} cells What each cell that it takes does to it.
 */
/**
 * What the build wrote.
 * @typedef {object} TrayData
 * @property {Record<string, {title: string, whats: string[]}>} rulesets
 * @property {Record<string, {title: string, ruleset: string, url: string}>} tables
 * @property {Record<string, Cell>} cells
 * @property {Record<string, string[]>} former For an ID that counted rows of one name, the cells that it may mean.
 * @property {Taker[]} calculators
 * @property {Adjustment[]} adjustments
 */
/**
 * What one option of a ruling does to some cells' amounts: see `sources/tables/adjustments.py`.
 * @typedef {{ruling: string, topic: string, published: string, options: string[], option: string, cells: string[],
 *   amount: number, beside: string[]}} Adjustment
 */
/** @typedef {{what: string, amount: number, lines: Line[]}} Total */

/** @param {number} amount */
export const signed = (amount) => (amount > 0 ? `+${amount}` : String(amount).replace("-", "−"));

/** @param {string} what */
export const capital = (what) => what.charAt(0).toUpperCase() + what.slice(1);

/** Rounded, since 0.1 + 0.2 is not quite 0.3. @param {{amount: number}[]} parts */
export const sum = (parts) => Number(parts.reduce((total, { amount }) => total + amount, 0).toFixed(9));

/**
 * @param {TrayData} data
 * @param {string} id
 */
export function cellOf(data, id) {
  if (!Object.hasOwn(data.cells, id)) return undefined;
  const [label, what, amount, group, table, row] = data.cells[id];
  const { ruleset, title, url } = data.tables[table];
  return { label, what, amount, group, table, row, ruleset, title, url: url && `${url}--${row}` };
}

/**
 * @param {TrayData} data
 * @param {string} ruleset
 */
export const titleOf = (data, ruleset) => data.rulesets[ruleset]?.title ?? ruleset;

/**
 * A cell's line as its table has it now, unless the cell is gone or is more than a number.
 * @param {TrayData} data
 * @param {string} id
 * @returns {Line | undefined}
 */
export function lineOf(data, id) {
  const cell = cellOf(data, id);
  if (typeof cell?.amount !== "number") return undefined;
  return { id, ruleset: cell.ruleset, what: cell.what, label: cell.label, amount: cell.amount };
}

/**
 * The cell that a stored or shared ID means today. Among rows of one name, the amount tells which was meant.
 * @param {TrayData} data
 * @param {string} id
 * @param {number} [amount]
 */
export function presentId(data, id, amount) {
  const ids = Object.hasOwn(data.former, id) ? data.former[id] : [];
  return ids.find((one) => cellOf(data, one)?.amount === amount) ?? ids[0] ?? id;
}

/**
 * Stored lines with the IDs and numbers that the tables have today.
 * @param {TrayData} data
 * @param {Line[]} lines
 * @returns {Line[]}
 */
export function refreshed(data, lines) {
  const today = lines.map((line) => {
    const id = presentId(data, line.id, line.amount);
    return { ...line, id, ...(line.typed ? {} : lineOf(data, id)) };
  });
  return [...new Map(today.map((line) => [line.id, line])).values()];
}

/**
 * The lines with the amounts that the rulings in force give them.
 * @param {TrayData} data
 * @param {Line[]} lines
 * @param {import("../rulings/stored.js").Choices} choices
 * @returns {Line[]}
 */
export function ruled(data, lines, choices) {
  const inForce = data.adjustments.filter(({ ruling, published, options, option, beside }) => {
    const chosen = options.includes(choices[ruling]) ? choices[ruling] : published;
    return chosen === option && (!beside.length || lines.some(({ id }) => beside.includes(id)));
  });
  return lines.map((line) => {
    const found = inForce.find(({ cells }) => cells.includes(line.id));
    if (!found) return line;
    const ruling = `${found.option === found.published ? "ruling" : "house rule"}: ${found.topic}`;
    return { ...line, amount: found.amount, ruling };
  });
}

/**
 * The other cells that modify the same thing and cannot hold together with this one: in its row, or in its group.
 * @param {TrayData} data
 * @param {string} id
 */
export function rivalsOf(data, id) {
  const cell = cellOf(data, id);
  if (!cell) return [];
  return Object.keys(data.cells).filter((other) => {
    const [, what, , group, table, row] = data.cells[other];
    const excludes = row === cell.row || (group !== "" && group === cell.group);
    return other !== id && table === cell.table && what === cell.what && excludes;
  });
}

/**
 * Add a line. A row gives one line to each total. So do rows that exclude each other, and a replaced row leaves whole.
 * One that is only in other totals stays, since it may be about someone else: the target's cover and the attacker's.
 * @param {TrayData} data
 * @param {Line[]} lines
 * @param {Line} line
 * @returns {Line[]}
 */
export function withLine(data, lines, line) {
  const cell = cellOf(data, line.id);
  const rivals = lines.flatMap((old) => {
    const other = cellOf(data, old.id);
    if (!cell || other?.table !== cell.table) return [];
    return other.row === cell.row || (cell.group && other.group === cell.group) ? [{ old, row: other.row }] : [];
  });
  const replaced = rivals.filter(({ old }) => old.what === line.what);
  const rows = replaced.map(({ row }) => row).filter((row) => row !== cell?.row);
  const leaving = [...replaced, ...rivals.filter(({ row }) => rows.includes(row))].map(({ old }) => old);
  const kept = replaced.some(({ old }) => old.kept);
  return [...lines.filter((old) => old.id !== line.id && !leaving.includes(old)), kept ? { ...line, kept } : line];
}

/**
 * @param {Line[]} lines
 * @param {string} ruleset
 * @returns {Total[]}
 */
export function totalsOf(lines, ruleset) {
  const mine = lines.filter((line) => line.ruleset === ruleset);
  return [...new Set(mine.map((line) => line.what))].map((what) => {
    const parts = mine.filter((line) => line.what === what);
    return { what, amount: sum(parts), lines: parts };
  });
}

/** @param {{what: string, amount: number}} total */
export const inWords = ({ what, amount }) => `${capital(what)} ${signed(amount)}`;
