/** Reads and writes the fields that the kit renders. Every value is text, as `tableside calc` takes it. */

import { all, on, one } from "../dom.js";
import { draw } from "../roll.js";

/** @typedef {Record<string, string>} Inputs */
/** @typedef {[string, string[]]} When A field, and the values it must hold; with none, any value will do. */

const SEPARATOR = ";";

/**
 * Text that came from a link or from storage, which its control cannot show, such as a choice that no longer exists.
 * It stands until the reader touches the field, so that it gets an error and not a different value's answer.
 * @type {WeakMap<HTMLElement, string>}
 */
const unshown = new WeakMap();

/** @param {Element} form */
export const fieldsOf = (form) => all(form, "[data-field]");

/** @param {HTMLElement} field */
const controlsOf = (field) => /** @type {HTMLInputElement[]} */ (all(field, "[name]"));

/** @param {HTMLElement} field */
export const nameOf = (field) => field.dataset.field ?? "";

/** @param {HTMLElement} field */
export function typedIn(field) {
  const controls = controlsOf(field);
  if (unshown.has(field)) return unshown.get(field) ?? "";
  if (field.dataset.kind === "bool") return String(controls[0].checked);
  if (field.dataset.kind !== "several") return controls[0].value;
  return controls.flatMap(picksOf).join(SEPARATOR);
}

/** @param {HTMLInputElement} control */
function picksOf(control) {
  const { option } = control.dataset;
  if (option === undefined) return control.checked ? [control.value] : [];
  const count = control.value.trim();
  return /^\d{0,2}$/.test(count) ? Array(Number(count)).fill(option) : [`${count} of ${option}`];
}

/**
 * @param {HTMLElement} field
 * @param {string} text
 */
function setValue(field, text) {
  const controls = controlsOf(field);
  const picks = text.split(SEPARATOR).filter(Boolean);
  unshown.delete(field);
  for (const control of controls) {
    const { option } = control.dataset;
    if (option !== undefined) control.value = String(picks.filter((pick) => pick === option).length);
    else if (control.type !== "checkbox") control.value = text;
    else control.checked = field.dataset.kind === "bool" ? text === "true" : picks.includes(control.value);
  }
  const sorted = (/** @type {string} */ value) => value.split(SEPARATOR).sort().join();
  if (sorted(typedIn(field)) !== sorted(text)) unshown.set(field, text);
}

/**
 * The values of the fields that are not hidden.
 * @param {Element} form
 * @param {{defaults?: boolean}} [options] Values that equal their default are left out, unless `defaults`.
 * @returns {Inputs}
 */
export function readInputs(form, { defaults = false } = {}) {
  const kept = fieldsOf(form).filter(
    (field) => !field.hidden && (defaults || typedIn(field) !== field.dataset.default),
  );
  return Object.fromEntries(kept.map((field) => [nameOf(field), typedIn(field)]));
}

/**
 * Set the named fields, unfolding any that is folded away, and tell the form's listeners.
 * @param {Element} form
 * @param {Inputs} inputs
 */
export function writeInputs(form, inputs) {
  for (const field of fieldsOf(form)) {
    if (!Object.hasOwn(inputs, nameOf(field))) continue;
    setValue(field, inputs[nameOf(field)]);
    const fold = field.closest("details");
    if (fold && form.contains(fold) && typedIn(field) !== field.dataset.default) fold.open = true;
  }
  form.dispatchEvent(new Event("input", { bubbles: true }));
}

/**
 * @param {Element} form
 * @returns {Inputs}
 */
export function defaultsOf(form) {
  return Object.fromEntries(fieldsOf(form).map((field) => [nameOf(field), field.dataset.default ?? ""]));
}

/**
 * @param {Element} form
 * @param {When} when
 */
export function holds(form, [name, values]) {
  const field = one(form, `[data-field="${CSS.escape(name)}"]`);
  const text = field.hidden ? (field.dataset.default ?? "") : typedIn(field).trim();
  return values.length ? text.split(SEPARATOR).some((pick) => values.includes(pick)) : !["", "false"].includes(text);
}

/**
 * Put each message beside its field, and clear the rest. Returns the messages that have no field on show.
 * @param {Element} form
 * @param {Record<string, string>} errors
 */
export function showErrors(form, errors) {
  const left = new Map(Object.entries(errors));
  for (const field of fieldsOf(form)) {
    const message = field.hidden ? "" : (left.get(nameOf(field)) ?? "");
    one(field, ".ts-error").textContent = message;
    for (const control of controlsOf(field)) control.setAttribute("aria-invalid", String(Boolean(message)));
    if (!message) continue;
    left.delete(nameOf(field));
    field.closest("details")?.setAttribute("open", "");
  }
  return [...left.values()];
}

/**
 * Make the steppers, Roll buttons, exclusive chips and dependent fields under `parent` work.
 * Call this before adding other `input` listeners, so that they see the fields settled.
 * @param {HTMLElement} parent A form, or an element whose forms come and go.
 */
export function wireFields(parent) {
  parent.addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLElement)) return;
    const field = target.closest("[data-field]");
    if (field instanceof HTMLElement) {
      unshown.delete(field);
      const { group } = target.dataset;
      for (const other of controlsOf(field)) {
        if (group && other !== target && other.dataset.group === group) other.checked = false;
      }
    }
    settle(target.closest("form") ?? parent);
  });
  on(parent, "click", "[data-step]", (button) =>
    type(button, (input) => {
      const typed = Number(input.value.replace("−", "-").replace(",", ".")) || 0;
      const stepped = Number((typed + Number(button.dataset.step)).toFixed(6));
      return Math.min(Math.max(stepped, Number(input.dataset.low)), Number(input.dataset.high));
    }),
  );
  on(parent, "click", "button[data-roll]", (button) =>
    type(button, () => {
      const dice = JSON.parse(button.dataset.roll ?? "");
      const faces = [];
      for (let left = dice.count; left > 0 && faces.length < 100; left--) {
        faces.push(draw(dice));
        if (faces.at(-1) === dice.again) left++;
      }
      return faces.join(" ");
    }),
  );
}

/**
 * Show the fields that apply. One that hides can hide another, so this repeats until none changes.
 * @param {Element} form
 */
function settle(form) {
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

/**
 * Fill the box beside a button, as if it had been typed in.
 * @param {HTMLElement} button
 * @param {(input: HTMLInputElement) => number | string} value
 */
function type(button, value) {
  const input = button.closest(".ts-control")?.querySelector("input");
  if (!input) return;
  input.value = String(value(input));
  input.dispatchEvent(new Event("input", { bubbles: true }));
}
