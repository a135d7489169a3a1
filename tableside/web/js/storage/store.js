/** One kind of stored data, kept apart from other sites on the same origin and safe with several tabs open. */

import { notify } from "../notice.js";
import { root } from "../site.js";
import { causeOf, NEWER, noteUnsaved } from "./unsaved.js";

export { isRecord, newId } from "./values.js";

/** The format of everything stored and exported. */
export const FORMAT = 3;

/**
 * @template T
 * @typedef {object} Store
 * @property {string} name
 * @property {string} label What the reader calls it: "the tray".
 * @property {(data: any, format: number) => any} upgrade Data of this or an older format, in this one. Not yet checked.
 * @property {(data: any) => boolean} isValid
 * @property {(mine: T, imported: T) => T} merge
 * @property {() => T} get
 * @property {() => string | undefined} unreadable Stored text that was found damaged, kept for the reader to mend.
 * @property {(change: (data: T) => T) => boolean} update False when the change could not be saved.
 * @property {(listener: () => void) => () => void} subscribe Hears changes from every tab. Returns its own undoing.
 */

/** @param {string} name */
export const keyOf = (name) => `tableside:${new URL(root).pathname}:${name}`;

/**
 * A change that cannot be saved lasts until the page is closed, and the reader is told.
 * @template T
 * @param {object} kind
 * @param {string} kind.name
 * @param {string} kind.label
 * @param {T} kind.empty
 * @param {(data: any) => boolean} kind.isValid
 * @param {Store<T>["merge"]} kind.merge Joins imported data to what is there, and loses neither.
 * @param {(data: any, format: number) => any} [kind.migrate] Brings data of an older format up to this one. It runs at
 *   every reading until the next change is saved, so it must always give the same result.
 * @returns {Store<T>}
 */
export function store({ name, label, empty, isValid, merge, migrate = (data) => data }) {
  const key = keyOf(name);
  /** @type {Set<() => void>} */
  const listeners = new Set();
  /** Changed data that could not be saved, and the stored data that it was changed from, as JSON.
   * @type {{data: T, from: string} | undefined} */
  let unsaved;
  const warn = (/** @type {string} */ why) => notify(why, { key: `storage-${name}`, stays: true });
  const tell = () => {
    for (const listener of listeners) listener();
  };

  /** @type {Store<T>["upgrade"]} */
  function upgrade(data, format) {
    try {
      return format < FORMAT ? migrate(data, format) : data;
    } catch {
      return null; // Data that breaks its migration is damaged, which `isValid` then says.
    }
  }

  /** @returns {{data: T, newer?: boolean, damaged?: string}} */
  function read() {
    let text = null;
    try {
      text = localStorage.getItem(key);
      if (text === null) return { data: structuredClone(empty) };
      const { format, data } = JSON.parse(text);
      if (format > FORMAT) return { data: structuredClone(empty), newer: true };
      const upgraded = upgrade(data, format);
      if (format >= 1 && isValid(upgraded)) return { data: upgraded };
    } catch {
      // Storage is blocked, or the text is damaged.
    }
    return { data: structuredClone(empty), damaged: text ?? undefined };
  }

  /**
   * @param {T} data
   * @returns {string} Why it was not saved, or nothing.
   */
  function write(data) {
    const { newer, damaged } = read();
    if (newer) return NEWER;
    try {
      if (damaged) localStorage.setItem(`${key}:damaged`, damaged);
      localStorage.setItem(key, JSON.stringify({ format: FORMAT, data }));
      if (damaged) warn(`What was stored for ${label} was damaged. It has been set aside, and goes into an export.`);
      return "";
    } catch (error) {
      return causeOf(error);
    }
  }

  addEventListener("storage", (event) => (event.key === key || event.key === null) && tell());
  // A page that comes back from the browser's back-forward cache has missed those events.
  addEventListener("pageshow", (event) => event.persisted && tell());

  /** What another tab has stored meanwhile is joined to what this one could not save. */
  function get() {
    const { data } = read();
    if (!unsaved) return data;
    const mine = structuredClone(unsaved.data);
    return JSON.stringify(data) === unsaved.from ? mine : merge(mine, data);
  }

  return {
    name,
    label,
    upgrade,
    isValid,
    merge,
    get,
    unreadable() {
      try {
        return read().damaged ?? localStorage.getItem(`${key}:damaged`) ?? undefined;
      } catch {
        return undefined; // Storage is blocked.
      }
    },
    // Reading afresh for each change is what keeps two tabs from overwriting each other.
    update(change) {
      const data = change(get());
      const refusal = write(data);
      noteUnsaved(label, refusal);
      unsaved = refusal ? { data, from: JSON.stringify(read().data) } : undefined;
      tell();
      return !refusal;
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}
