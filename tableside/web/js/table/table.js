/** Sorting, filtering, rolling and a grid's cross highlight. */

import { all, make, on, one, textOf } from "../dom.js";
import { compare, sortKey } from "./order.js";
import { rollable } from "./rolls.js";

/** The build can only guess a table's width, since fonts differ. One that does not fit must scroll, not be cut off. */
const widths = new ResizeObserver((changes) => {
  for (const { target } of changes) {
    if (!target.isConnected) widths.unobserve(target);
    const overflows = one(target, "table").offsetWidth > target.clientWidth + 1;
    // Not at once: a scroll bar would change the size that is being reported.
    requestAnimationFrame(() => target.toggleAttribute("data-overflows", overflows));
  }
});

/** @param {HTMLElement} figure */
export function mount(figure) {
  const table = /** @type {HTMLTableElement} */ (one(figure, "table"));
  if (figure.dataset.layout === "grid") crossHighlight(table);
  else if (table.tBodies[0].rows.length > 2) sortable(table, JSON.parse(figure.dataset.ladder ?? "{}"));
  const filter = figure.querySelector(".ts-filter");
  if (filter instanceof HTMLInputElement) filterable(table, filter);
  const rolled = figure.querySelector(".ts-rolled");
  if (rolled instanceof HTMLInputElement) rollable(table, rolled);
  widths.observe(figure);
}

/** A cell's text without its footnote marks, which would make 10 of a 1. @param {Element} cell */
function valueIn(cell) {
  const copy = /** @type {Element} */ (cell.cloneNode(true));
  for (const extra of all(copy, "sup, [aria-label]")) extra.remove();
  return textOf(copy);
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
      const keyed = original.map((row) => ({ row, key: sortKey(valueIn(row.cells[column]), ladder) }));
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
  const apply = () => {
    rows ??= [...table.tBodies[0].rows].map((row) => ({ row, text: fold([...row.cells].map(valueIn).join(" ")) }));
    const words = fold(filter.value).split(/\s+/);
    for (const { row, text } of rows) row.hidden = !words.every((word) => text.includes(word));
    none.textContent = rows.every(({ row }) => row.hidden) ? "No row matches." : "";
  };
  filter.addEventListener("input", apply);
  if (filter.value) apply();
}

/** @param {HTMLTableElement} table */
function crossHighlight(table) {
  on(table, "pointerover", "td", (cell) => {
    const column = /** @type {HTMLTableCellElement} */ (cell).cellIndex;
    for (const row of table.rows) {
      for (const other of row.cells) {
        if (other === cell) other.dataset.cross = "both";
        else if (row.contains(cell) || other.cellIndex === column) other.dataset.cross = "";
        else delete other.dataset.cross;
      }
    }
  });
  // A finger also leaves as it lifts, and its cross must stay.
  table.addEventListener("pointerleave", ({ pointerType }) => {
    if (pointerType === "mouse") for (const cell of all(table, "[data-cross]")) delete cell.dataset.cross;
  });
}
