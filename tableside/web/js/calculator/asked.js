/** The fields that a result asks for stand at the top of the form. The others wait in their own places. */

import { make, one } from "../dom.js";
import { sumUp } from "./chips.js";
import { fieldsOf, nameOf } from "./controls.js";
import { steadily, underFinger } from "./steady.js";

/** @type {WeakMap<Element, string[]>} */
const lastAsked = new WeakMap();

/**
 * Bring the fields that a result asks for to the top, and send the others back. Those at the top keep their order.
 * Fields stand side by side, so none comes or goes just before the one under the finger. That waits for a later call.
 * @param {Element} form
 * @param {string[]} names With none, the form asks for all its dice.
 */
export function showAsked(form, names) {
  lastAsked.set(form, names);
  const top = one(form, ".ts-asked");
  const asked = inOrder(form, names);
  const held = underFinger(form)?.closest("[data-field]");
  const wouldShift = (/** @type {Element} */ part) =>
    part === held ||
    (part.parentElement === held?.parentElement &&
      Boolean(part.compareDocumentPosition(held) & Node.DOCUMENT_POSITION_FOLLOWING));
  const focused = document.activeElement;

  steadily(form, () => {
    for (const field of fieldsOf(top)) {
      const home = one(form, `[data-home="${CSS.escape(nameOf(field))}"]`);
      if (!asked.includes(field) && !wouldShift(field) && !wouldShift(home)) home.replaceWith(field);
    }
    for (const [at, field] of asked.entries()) {
      if (top.contains(field) || wouldShift(field)) continue;
      const next = asked.slice(at + 1).find((later) => top.contains(later) && !wouldShift(later));
      field.before(make("span", { "data-home": nameOf(field), hidden: "" }));
      top.insertBefore(field, next ?? null);
    }
    for (const field of fieldsOf(form)) field.toggleAttribute("data-asked", asked.includes(field));
    sumUp(form);
  });
  if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus({ preventScroll: true });
}

/**
 * Make the moves that had to wait, as when the fold that holds an asked field is closed.
 * @param {Element} form
 */
export function showAskedAgain(form) {
  const names = lastAsked.get(form);
  if (names && form.querySelector(".ts-asked")) showAsked(form, names);
}

/**
 * @param {Element} form
 * @param {string[]} names
 */
function inOrder(form, names) {
  const fields = fieldsOf(form);
  const named = [...new Set(names)].flatMap((name) => fields.filter((field) => nameOf(field) === name));
  const asked = names.length ? named : fields.filter((field) => "die" in field.dataset);
  // A choice may decide which die comes next, but plain numbers wait below the dice.
  const waits = (/** @type {HTMLElement} */ { dataset }) =>
    Number(["int", "float"].includes(dataset.kind ?? "") && !("die" in dataset));
  return asked.sort((a, b) => waits(a) - waits(b));
}
