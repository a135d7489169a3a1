/** A grid inside a form: tapping a cell sets the fields of its row and column, and their cell is marked. */

import { all, on, one } from "../dom.js";
import { typedIn, writeInputs } from "./fields.js";

/** @param {HTMLFormElement} form */
export function wirePicker(form) {
  const picker = form.querySelector(".ts-picker");
  if (!(picker instanceof HTMLElement)) return;
  const { rows = "", columns = "", rowValues = "[]", columnValues = "[]" } = picker.dataset;
  /** @type {string[][]} */
  const [forRow, forColumn] = [JSON.parse(rowValues), JSON.parse(columnValues)];
  /** @param {HTMLElement} cell */
  const inputsOf = (cell) => ({
    [rows]: forRow[/** @type {HTMLTableRowElement} */ (cell.parentElement).sectionRowIndex],
    [columns]: forColumn[/** @type {HTMLTableCellElement} */ (cell).cellIndex],
  });
  /** @param {[string, string]} input */
  const isSet = ([name, value]) => typedIn(one(form, `[data-field="${name}"]`)) === value;
  const mark = () => {
    for (const cell of all(picker, "td"))
      cell.toggleAttribute("data-picked", Object.entries(inputsOf(cell)).every(isSet));
  };
  on(picker, "click", "td", (cell) => writeInputs(form, inputsOf(cell)));
  form.addEventListener("input", mark);
  mark();
}
