/** An attack on several targets: ticking them, and a row for each with its own dice and answer. */

import { readInputs, showErrors, writeInputs } from "../calculator/fields.js";
import { all, make, one } from "../dom.js";

/** @import { Inputs } from "../calculator/fields.js" */
/** @import { Plan } from "./attack.js" */
/**
 * @typedef {{id: number, name: string, answer: string, asks: string[], form: string, inputs: Inputs, errors: Inputs}} Row
 */

/**
 * The parts of a plan that change when a target is ticked or unticked.
 * @param {Plan} plan
 * @param {number} id
 * @param {Inputs} blank The fields that each target has for itself, as they are before anything is typed.
 * @returns {Partial<Plan>}
 */
export function toggled({ who, target = who, more_targets: more = {}, inputs }, id, blank) {
  if (target === who) return { target: id };
  const next = id === target ? Number(Object.keys(more)[0] ?? who) : id;
  const { [next]: own, ...others } = more;
  // The first target's own dice are in the main form, so the one who takes that place brings theirs.
  if (id === target) return { target: next, more_targets: others, inputs: { ...inputs, ...blank, ...own } };
  return { more_targets: own ? others : { ...more, [id]: {} } };
}

/**
 * A row's form stays as it is while the game master types in it.
 * @param {HTMLElement} place
 * @param {Row[]} rows
 */
export function drawRows(place, rows) {
  const focused = place.contains(document.activeElement) ? document.activeElement?.id : "";
  for (const item of all(place, "[data-row]"))
    if (!rows.some(({ id }) => item.dataset.row === String(id))) item.remove();
  for (const [at, { id, name, answer, asks, form: html, inputs, errors }] of rows.entries()) {
    const item = all(place, `[data-row="${id}"]`)[0] ?? make("li", { "data-row": String(id) }, make("p"), make("form"));
    if (place.children[at] !== item) place.insertBefore(item, place.children[at] ?? null);
    const form = one(item, "form");
    one(item, "p").replaceChildren(make("b", {}, name), " ", answer);
    if (form.dataset.asks !== asks.join()) form.innerHTML = html;
    form.dataset.asks = asks.join();
    const shown = readInputs(form, { defaults: true });
    writeInputs(form, Object.fromEntries(Object.entries(inputs).filter(([field, text]) => shown[field] !== text)));
    showErrors(form, errors);
  }
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}
