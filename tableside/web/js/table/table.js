/** Brings a table to life: its filter, sorting and pages, its rolls, and a grid's cross highlight. */

import { all, on, one } from "../dom.js";
import { rollable } from "./rolls.js";
import { View } from "./view.js";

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
export async function mount(figure) {
  if (figure.dataset.layout === "list") return rollable(figure, all(figure, ".ts-list > li"), () => {});
  const table = /** @type {HTMLTableElement} */ (one(figure, "table"));
  const rows = /** @type {HTMLTableRowElement[]} */ (all(table, "tbody tr"));
  if (figure.dataset.layout === "grid") crossHighlight(table);
  widths.observe(figure);
  if (!rows.length) return;
  const view = "sortable" in figure.dataset || figure.querySelector(".ts-filter") ? new View(figure, rows) : undefined;
  if (view) {
    followLinks(figure, view);
    printWhole(figure, view);
  }
  if (figure.dataset.rolls) await rollable(figure, rows, (row) => view?.reveal(row));
}

/**
 * A link may lead to a row that is filtered out, or on another page.
 * @param {HTMLElement} figure
 * @param {View} view
 */
function followLinks(figure, view) {
  figure.addEventListener("tableside:reveal", ({ target }) => {
    const row = target instanceof Element && target.closest("tr");
    if (row) view.reveal(row);
  });
  // The link that opened the page was followed before this ran.
  const linked = figure.querySelector(".ts-rest [data-linked]")?.closest("tr");
  if (linked && !view.memory.recall()) {
    view.reveal(linked);
    linked.scrollIntoView({ block: "center" });
  }
}

/**
 * @param {HTMLElement} figure
 * @param {View} view
 */
function printWhole(figure, view) {
  for (const type of ["beforeprint", "afterprint"]) {
    addEventListener(type, function redraw() {
      if (figure.isConnected) view.draw(type === "beforeprint");
      else removeEventListener(type, redraw);
    });
  }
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
