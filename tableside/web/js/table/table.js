/** Sorting, filtering and a grid's cross highlight. */

import { all, make, on, one, textOf } from "../dom.js";
import { compare, sortKey } from "./order.js";

/** @param {HTMLElement} figure */
export function mount(figure) {
  const table = /** @type {HTMLTableElement} */ (one(figure, "table"));
  if (figure.dataset.layout === "grid") crossHighlight(table);
  else if (table.tBodies[0].rows.length > 2) sortable(table, JSON.parse(figure.dataset.ladder ?? "{}"));
  const filter = figure.querySelector(".ts-filter");
  if (filter instanceof HTMLInputElement) filterable(table, filter);
}

/**
 * A header's first tap sorts upward, its second downward, and its third restores the author's order.
 * @param {HTMLTableElement} table
 * @param {Record<string, number>} ladder
 */
function sortable(table, ladder) {
  const original = [...table.tBodies[0].rows];
  const headers = all(table, "thead th");
  headers.forEach((header, column) => {
    if (!textOf(header) || header.querySelector("a")) return;
    const button = make("button", { type: "button" }, ...header.childNodes);
    header.append(button);
    button.addEventListener("click", () => {
      const order = { none: "ascending", ascending: "descending" }[header.getAttribute("aria-sort") ?? "none"];
      for (const other of headers) other.removeAttribute("aria-sort");
      const keyed = original.map((row) => ({ row, key: sortKey(textOf(row.cells[column]), ladder) }));
      if (order) {
        header.setAttribute("aria-sort", order);
        keyed.sort((a, b) => compare(a.key, b.key, order === "descending"));
      }
      for (const { row } of keyed) table.tBodies[0].append(row);
    });
  });
}

/**
 * @param {HTMLTableElement} table
 * @param {HTMLInputElement} filter
 */
function filterable(table, filter) {
  const fold = (/** @type {string} */ text) =>
    text
      .normalize("NFKD")
      .replace(/[\p{M}'’]/gu, "")
      .replace(/[−–]/g, "-")
      .toLowerCase();
  const none = make("p", { class: "ts-note", role: "status" });
  table.after(none);
  /** @type {{row: HTMLTableRowElement, text: string}[] | undefined} */
  let rows;
  filter.addEventListener("input", () => {
    rows ??= [...table.tBodies[0].rows].map((row) => ({ row, text: fold([...row.cells].map(textOf).join(" ")) }));
    const words = fold(filter.value).split(/\s+/);
    for (const { row, text } of rows) row.hidden = !words.every((word) => text.includes(word));
    none.textContent = rows.every(({ row }) => row.hidden) ? "No row matches." : "";
  });
}

/** @param {HTMLTableElement} table */
function crossHighlight(table) {
  on(table, "pointerover", "td", (cell) => {
    const column = /** @type {HTMLTableCellElement} */ (cell).cellIndex;
    for (const row of table.rows) {
      for (const other of row.cells)
        other.toggleAttribute("data-cross", row.contains(cell) || other.cellIndex === column);
    }
  });
}
