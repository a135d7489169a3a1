/** Explains a bad value beside its own control. */

import { one } from "../dom.js";
import { controlsOf, fieldsOf, isBadCount, nameOf } from "./controls.js";

/**
 * Put each message beside its field, and clear the rest. Returns the messages that have no field on show.
 * @param {Element} form
 * @param {Record<string, string>} errors
 */
export function showErrors(form, errors) {
  const left = new Map(Object.entries(errors));
  for (const field of fieldsOf(form)) {
    const message = field.hidden ? "" : (left.get(nameOf(field)) ?? "");
    mark(field, message);
    if (!message) continue;
    left.delete(nameOf(field));
    unfold(field);
  }
  return [...left.values()];
}

/**
 * @param {HTMLElement} field
 * @param {string} message
 */
function mark(field, message) {
  const controls = controlsOf(field);
  const badCounts = message ? controls.filter(isBadCount) : [];
  const marked = message && field.dataset.kind !== "several" ? controls : badCounts;
  for (const control of controls) {
    if (marked.includes(control)) control.setAttribute("aria-invalid", "true");
    else control.removeAttribute("aria-invalid");
  }
  const error = one(field, ".ts-error");
  const counter = badCounts[0]?.closest(".ts-counter");
  error.textContent = counter ? `Enter a count from 0 to ${badCounts[0].dataset.high}.` : message;
  if (counter) counter.append(error);
  else if (!error.closest("small")) one(field, ":scope > small").prepend(error);
}

/** @param {Element} element */
function unfold(element) {
  for (let fold = element.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) {
    fold.open = true;
  }
}

/**
 * Take the reader to the first field that has a message.
 * @param {Element} form
 */
export function goToError(form) {
  const field = form.querySelector("[data-field] .ts-error:not(:empty)")?.closest("[data-field]");
  if (field instanceof HTMLElement) goToField(field);
}

/** @param {HTMLElement} field */
export function goToField(field) {
  unfold(field);
  const controls = controlsOf(field);
  const control = controls.find((one) => one.hasAttribute("aria-invalid")) ?? controls[0];
  control.scrollIntoView({ block: "center" });
  control.focus({ preventScroll: true });
  if (control.type === "text") control.select();
}
