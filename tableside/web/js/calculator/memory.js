/**
 * What a calculator remembers. The address holds the inputs that count, so that it can be shared. The page's entry in
 * the history holds the rest, for a reload or Back. The tab holds each calculator's latest state, for a hand-over.
 */

import { changeEntry, entryAddress, entryState } from "../history.js";
import { keyOf } from "../storage/store.js";
import { inputsIn, withInputs } from "./address.js";

/** @import { Inputs } from "./fields.js" */
/**
 * @typedef {object} Memory
 * @property {Inputs} inputs Those in the address.
 * @property {Inputs} hidden What was typed in fields that do not apply just now.
 * @property {Record<string, string>} people Who is picked for each role.
 * @property {string} tray While the form follows the tray, a name for the "Use in" that started it.
 * @property {object} [filling] What people and the tray have filled in, which only `kit/traylines.py` reads.
 * @property {string} [rulings] The house rules of the link that opened the form, if they are not the reader's own.
 * @property {Inputs} [carried] Inputs that are being handed over to it. They outrank whatever else fills their fields.
 */

/** @returns {Memory} */
export const blankMemory = () => ({ inputs: {}, hidden: {}, people: {}, tray: "" });

/** Stands in for the tab's storage where that is blocked or full. @type {Map<string, string>} */
const unsaved = new Map();

/**
 * @param {string} id
 * @returns {Memory}
 */
export function latest(id) {
  try {
    return { ...blankMemory(), ...JSON.parse(unsaved.get(id) ?? sessionStorage.getItem(keyOf(`form:${id}`)) ?? "{}") };
  } catch {
    return blankMemory();
  }
}

/**
 * @param {string} id
 * @param {Memory} memory
 */
export function saveLatest(id, memory) {
  const text = JSON.stringify(memory);
  try {
    sessionStorage.setItem(keyOf(`form:${id}`), text);
    unsaved.delete(id);
  } catch {
    unsaved.set(id, text);
  }
}

/**
 * The memory that goes with the inputs in the address, if there is one. Otherwise the address is just a link.
 * @param {string} id
 * @param {Inputs} linked
 * @returns {Memory | undefined}
 */
export function recall(id, linked) {
  const matches = (/** @type {Memory | undefined} */ memory) => memory && isEqual(memory.inputs, linked);
  const [entry, last] = [entryState()?.forms?.[id], latest(id)];
  if (matches(last) && last.carried) return last;
  if (matches(entry)) return entry;
  return matches(last) && Object.keys(linked).length ? last : undefined;
}

/**
 * @param {string} id
 * @param {Memory} memory
 */
export function remember(id, memory) {
  saveLatest(id, memory);
  const unchanged = isEqual(inputsIn(entryAddress(), id), memory.inputs);
  const address = unchanged ? entryAddress() : withInputs(entryAddress(), id, memory.inputs);
  const known = entryState()?.forms?.[id] ?? blankMemory();
  if (unchanged && JSON.stringify(known) === JSON.stringify(memory)) return;
  changeEntry({ forms: { ...entryState()?.forms, [id]: memory } }, address);
}

/**
 * @param {Inputs} one
 * @param {Inputs} other
 */
export function isEqual(one, other) {
  const names = Object.keys(one);
  return names.length === Object.keys(other).length && names.every((name) => one[name] === other[name]);
}
