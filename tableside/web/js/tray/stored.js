/** The lines of the modifier tray. */

import { isRecord, newId, store } from "../storage/store.js";

/**
 * @typedef {object} Line
 * @property {string} id A table cell's ID, or a made-up one for a free line.
 * @property {string} ruleset
 * @property {string} what What it modifies.
 * @property {string} label
 * @property {number} amount
 * @property {boolean} [kept] It outlasts Clear.
 * @property {string} [ruling] The ruling that has changed its amount. This is never stored.
 * @property {boolean} [typed] The reader gave the amount, so no table can change it.
 */

export const LARGEST = 1e9;

/** An ID for a line that comes from no table. */
export const freeId = () => `free-${newId()}`;

/**
 * @param {any} line
 * @returns {line is Line}
 */
export function isLine(line) {
  return (
    isRecord(line) &&
    [line.id, line.ruleset, line.what, line.label].every((text) => typeof text === "string") &&
    typeof line.amount === "number" &&
    Math.abs(line.amount) <= LARGEST
  );
}

export const trayStore = store({
  name: "tray",
  label: "the tray",
  empty: /** @type {Line[]} */ ([]),
  isValid: (lines) => Array.isArray(lines) && lines.every(isLine),
  merge: (mine, imported) => [...mine, ...imported.filter((line) => !mine.some(({ id }) => id === line.id))],
});
