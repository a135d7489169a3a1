/** A roll table: the number typed or rolled lights its row, and the row is repeated beside the box. */

import { make, textOf } from "../dom.js";
import { draw } from "../roll.js";

/** @typedef {[low: number | null, high: number | null]} Span */

/**
 * @param {HTMLTableElement} table
 * @param {HTMLInputElement} box
 */
export function rollable(table, box) {
  const rows = [...table.tBodies[0].rows].map((row) => ({
    row,
    spans: /** @type {Span[]} */ (JSON.parse(row.dataset.spans ?? "[]")),
  }));
  const rowFor = (/** @type {number} */ result) =>
    rows.find(({ spans }) => spans.some(([low, high]) => (low ?? result) <= result && result <= (high ?? result)))?.row;
  const outcome = make("p", { class: "ts-outcome", role: "status" });
  box.parentElement?.after(outcome);

  /** As on the dice, zeros are the highest face, if the table has a row for that. @param {string} text */
  function resultOf(text) {
    if (!/^0+$/.test(text)) return Number(text);
    const highest = Number(box.dataset.zero ?? (text.length > 1 ? 10 ** text.length : 0));
    return rowFor(highest) ? highest : 0;
  }

  function show() {
    const text = box.value.replace(/[−–]/, "-").trim();
    const whole = /^[+-]?\d+$/.test(text);
    const found = whole ? rowFor(resultOf(text)) : undefined;
    for (const { row } of rows) row.toggleAttribute("data-rolled", row === found);
    if (found) {
      found.hidden = false;
      outcome.replaceChildren(...summary(table, found));
    } else {
      outcome.textContent = whole ? `No row for ${text}.` : /^[+-]?$/.test(text) ? "" : "Type a whole number.";
    }
    return found;
  }

  box.addEventListener("input", show);
  box.addEventListener("focus", () => box.select());
  box.addEventListener("keydown", ({ key }) => key === "Enter" && show()?.scrollIntoView({ block: "nearest" }));
  const button = box.parentElement?.querySelector("[data-dice]");
  button?.addEventListener("click", () => {
    box.value = String(draw(JSON.parse(button.getAttribute("data-dice") ?? "")));
    show();
  });
  if (box.value) show();
}

/**
 * A row's cells with their headers, so that a long table need not be scrolled.
 * @param {HTMLTableElement} table
 * @param {HTMLTableRowElement} row
 */
function summary(table, row) {
  const [first, ...others] = [...row.cells].map((cell) => ({
    header: textOf(table.rows[0].cells[cell.cellIndex]),
    content: [...cell.childNodes].map((node) => node.cloneNode(true)),
  }));
  const parts = others
    .filter(({ content }) => content.length)
    .map(({ header, content }) =>
      make("span", {}, others.length > 1 ? make("small", {}, `${header}: `) : "", ...content, " "),
    );
  return [make("b", {}, ...first.content, " "), ...parts];
}
