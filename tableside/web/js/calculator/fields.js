/** Reads, writes and wires the fields that the kit renders. Other scripts need only this file. */

import { all, on, one } from "../dom.js";
import { showAskedAgain } from "./asked.js";
import { sumUp } from "./chips.js";
import {
  controlsOf,
  defaultOf,
  fieldNamed,
  fieldsOf,
  holds,
  nameOf,
  picksIn,
  SEPARATOR,
  setValue,
  touched,
  type,
  typedIn,
} from "./controls.js";
import { pressFaces, roll } from "./dice.js";
import { goToField } from "./errors.js";
import { steadily } from "./steady.js";

export { showAsked } from "./asked.js";
export { fieldsOf, nameOf, typedIn } from "./controls.js";
export { rollBlanks } from "./dice.js";
export { goToError, showErrors } from "./errors.js";
export { steadily } from "./steady.js";

/** @import { When } from "./controls.js" */
/** @typedef {Record<string, string>} Inputs */

/**
 * The values of the fields that are not hidden.
 * @param {Element} form
 * @param {{defaults?: boolean, hidden?: boolean}} [options] Values that equal their default are left out, unless
 *   `defaults`. With `hidden`, fields that do not apply just now are read too.
 * @returns {Inputs}
 */
export function readInputs(form, { defaults = false, hidden = false } = {}) {
  const kept = fieldsOf(form).filter(
    (field) => (hidden || !field.hidden) && (defaults || typedIn(field) !== defaultOf(field)),
  );
  // Fields move about the form as they are asked for, and equal inputs should still read as equal text.
  kept.sort((a, b) => (nameOf(a) < nameOf(b) ? -1 : 1));
  return Object.fromEntries(kept.map((field) => [nameOf(field), typedIn(field)]));
}

/**
 * Set fields by their present or former names, and tell the form's listeners.
 * @param {Element} form
 * @param {Inputs} inputs
 * @returns {string[]} The names that no field took.
 */
export function writeInputs(form, inputs) {
  const unused = new Set(Object.keys(inputs));
  for (const field of fieldsOf(form)) {
    const given = namesOf(field).filter((name) => unused.has(name));
    // Stored inputs laid over the defaults may name a field twice, by a former name too. The changed value wins.
    const name = given.find((one) => inputs[one] !== defaultOf(field)) ?? given[0];
    if (name === undefined) continue;
    unused.delete(name);
    unused.delete(nameOf(field));
    setValue(field, inputs[name]);
    const fold = field.closest("details.ts-more");
    if (fold && form.contains(fold) && typedIn(field) !== defaultOf(field)) fold.setAttribute("open", "");
  }
  form.dispatchEvent(new Event("input", { bubbles: true }));
  return [...unused];
}

/**
 * A field's name, then its former names.
 * @param {HTMLElement} field
 * @returns {string[]}
 */
export const namesOf = (field) => [nameOf(field), ...JSON.parse(field.dataset.was ?? "[]")];

/**
 * @param {Element} form
 * @returns {Inputs}
 */
export function defaultsOf(form) {
  return Object.fromEntries(fieldsOf(form).map((field) => [nameOf(field), defaultOf(field)]));
}

/**
 * Make the steppers, dice, chips and dependent fields under `parent` work.
 * Call this before adding other `input` listeners, so that they see the fields settled.
 * @param {HTMLElement} parent A form, or an element whose forms come and go.
 */
export function wireFields(parent) {
  const formOf = (/** @type {Element} */ part) => part.closest("form") ?? parent;
  const fieldOf = (/** @type {Element} */ part) => /** @type {HTMLElement} */ (part.closest("[data-field]"));
  parent.addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLElement)) return;
    if (fieldOf(target)) touched(fieldOf(target), target);
    const form = formOf(target);
    steadily(form, () => {
      showApplying(form);
      pressFaces(form);
      sumUp(form);
    });
  });
  parent.addEventListener(
    "toggle",
    ({ target }) => target instanceof HTMLDetailsElement && !target.open && showAskedAgain(formOf(target)),
    true,
  );
  on(parent, "click", "[data-step]", step);
  on(parent, "click", "[data-field] button[data-roll]", (button) => roll(fieldOf(button)));
  on(parent, "click", "[data-face]", (face) => {
    const again = face.getAttribute("aria-pressed") === "true";
    type(controlsOf(fieldOf(face))[0], again ? "" : (face.dataset.face ?? ""));
  });
  on(parent, "click", ".ts-active [data-remove]", (chip) => remove(formOf(chip), chip));
  on(parent, "click", ".ts-active [data-edit]", (chip) => goToField(fieldNamed(formOf(chip), chip.dataset.edit ?? "")));
  on(parent, "click", "[data-done-picking]", (button) => {
    button.closest("details")?.removeAttribute("open");
    one(formOf(button), ".ts-adder > summary").focus({ preventScroll: true });
    formOf(button).scrollIntoView({ block: "start" });
  });
  // A box that takes negatives asks for no number pad, because an iPhone's has no minus key. Android's has one.
  on(parent, "pointerdown", "input[data-low]:not([inputmode])", (box) => {
    if (navigator.userAgent.includes("Android")) box.inputMode = "decimal";
  });
  sumUp(parent);
}

/** @param {HTMLElement} button */
function step(button) {
  const box = button.closest(".ts-control")?.querySelector("input");
  if (!box) return;
  const typed = Number(box.value.replace("−", "-").replace(",", ".").replace("%", "")) || 0;
  const stepped = Number((typed + Number(button.dataset.step)).toFixed(6));
  type(box, String(Math.min(Math.max(stepped, Number(box.dataset.low)), Number(box.dataset.high))));
}

/**
 * @param {Element} form
 * @param {HTMLElement} chip
 */
function remove(form, chip) {
  const { remove: name = "", pick } = chip.dataset;
  const field = fieldNamed(form, name);
  const others = picksIn(typedIn(field)).filter((one) => one !== pick);
  one(form, ".ts-adder > summary").focus({ preventScroll: true });
  writeInputs(form, { [name]: pick === undefined ? defaultOf(field) : others.join(SEPARATOR) });
}

/**
 * Show the fields that apply. One that hides can hide another, so this repeats until none changes.
 * @param {Element} form
 */
function showApplying(form) {
  const dependent = all(form, "[data-when]");
  for (let pass = 0, changed = true; changed && pass <= dependent.length; pass++) {
    changed = false;
    for (const field of dependent) {
      const hidden = !JSON.parse(field.dataset.when ?? "").every((/** @type {When} */ when) => holds(form, when));
      changed ||= hidden !== field.hidden;
      field.hidden = hidden;
    }
  }
}
