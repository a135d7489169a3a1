/** What the reader did to a table, kept in the page's entry in the history, so that Back and a reload bring it back. */

import { all } from "../dom.js";
import { changeEntry, entryState } from "../history.js";

/**
 * @template T
 * @param {HTMLElement} figure
 * @param {string} part Which of the table's parts is remembered.
 * @returns {{recall: () => T | undefined, keep: (value: T) => void}}
 */
export function memoryOf(figure, part) {
  const name = figure.dataset.table ?? "";
  const copy = all(document, `[data-table="${CSS.escape(name)}"]`).indexOf(figure);
  const key = `${name} ${copy} ${part}`;
  /** @type {T | undefined} */
  let kept = entryState()?.tables?.[key];

  const write = () => changeEntry({ tables: { ...entryState()?.tables, [key]: kept } });

  // A jump within the page makes a new entry, in which the table still looks as it did.
  const path = location.pathname;
  addEventListener("hashchange", function carry() {
    if (!figure.isConnected) removeEventListener("hashchange", carry);
    else if (kept !== undefined && location.pathname === path) write();
  });

  return {
    recall: () => kept,
    keep(value) {
      kept = value;
      write();
    },
  };
}
