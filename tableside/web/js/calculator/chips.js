/** Sums up the fields that are folded away, so that everything an answer depends on is on show. */

import { all, make, one } from "../dom.js";
import { controlsOf, defaultOf, fieldsOf, nameOf, picksOf, typedIn } from "./controls.js";

/**
 * A field's value, or one of its picks, in words: "Flanking" and "+1".
 * @typedef {{field: HTMLElement, name: string, amount?: string, pick?: string}} Part
 */

/**
 * Draw a chip for each active modifier, and each line of stats.
 * @param {Element} form
 */
export function sumUp(form) {
  const shown = (/** @type {Element} */ fold) => fieldsOf(fold).filter((field) => !field.hidden);
  for (const holder of all(form, ".ts-modifiers")) {
    const fields = shown(holder).filter((field) => !field.closest(".ts-stats"));
    one(holder, ".ts-active").replaceChildren(...fields.filter(isActive).flatMap(partsOf).map(chip));
  }
  for (const fold of all(form, ".ts-stats")) {
    const fields = shown(fold).filter((field) => isActive(field) || !field.closest("[data-rare]"));
    const texts = fields.flatMap(partsOf).map(inWords);
    one(fold, "summary span").textContent = texts.join(" · ");
  }
}

/** @param {HTMLElement} field */
const isActive = (field) => field.dataset.kind === "several" || typedIn(field) !== defaultOf(field);

/**
 * @param {HTMLElement} field
 * @returns {Part[]}
 */
function partsOf(field) {
  const { kind, label = "", owner } = field.dataset;
  const whose = owner && (kind === "several" || owner !== label) ? `${owner}: ` : "";
  const controls = controlsOf(field);
  const text = typedIn(field).trim();
  if (kind === "several") {
    return controls.flatMap((control) => {
      const picks = picksOf(control);
      const count = picks.length > 1 ? `${picks.length} × ` : "";
      const name = whose + count + (control.dataset.shown ?? picks[0]);
      return picks.length ? [{ field, name, amount: control.dataset.hint, pick: picks[0] }] : [];
    });
  }
  if (!text && !defaultOf(field)) return [];
  const name = whose + label;
  if (kind === "bool") return [{ field, name, amount: text === "true" ? "" : "no" }];
  if (!(controls[0] instanceof HTMLSelectElement)) return [{ field, name, amount: text || "blank" }];
  const [option] = controls[0].selectedOptions;
  const { hint } = option.dataset;
  // A fighter's state, such as a wound, is plain enough without its label.
  if (hint && field.dataset.roles && !field.closest(".ts-stats")) {
    return [{ field, name: whose + option.text, amount: hint }];
  }
  return [{ field, name, amount: hint ? `${option.text} ${hint}` : option.text }];
}

/** @param {Part} part */
const inWords = ({ name, amount }) => (amount ? `${name} ${amount}` : name);

/** @param {Part} part */
function chip(part) {
  const { field, name, amount, pick } = part;
  /** @type {Record<string, string>} */
  const attributes =
    "needed" in field.dataset
      ? { type: "button", "data-edit": nameOf(field), "aria-label": `Correct ${inWords(part)}` }
      : { type: "button", "data-remove": nameOf(field), "aria-label": `Remove ${inWords(part)}` };
  const button = make("button", attributes, make("span", {}, name, amount ? make("b", {}, ` ${amount}`) : ""));
  if (pick !== undefined) button.dataset.pick = pick;
  return button;
}
