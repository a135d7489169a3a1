/** A die's Roll button and its row of faces. Both only fill the field. */

import { all, one } from "../dom.js";
import { notify } from "../notice.js";
import { call } from "../python/python.js";
import { draw } from "../roll.js";
import { controlsOf, counted, fieldNamed, type, typedIn } from "./controls.js";

const MAX_DICE = 100;
/** A field that the dice follow, as in `kit/markers.py`: `{pool}`, or `{weapon.Damage}`. */
const FOLLOWED = /\{([^{}.]+)(\.[^{}]+)?\}/g;

/**
 * Roll a field's dice into it.
 * @param {HTMLElement} field
 * @returns {Promise<boolean>} False, after a notice, when the fields that it follows give no dice.
 */
export async function roll(field) {
  const { dice, count, again, cells, ...fixed } = JSON.parse(one(field, "[data-roll]").dataset.roll ?? "");
  const form = field.closest("form") ?? document.body;
  const filled = (/** @type {string} */ text) =>
    text.replace(FOLLOWED, (whole, name, column) => {
      const value = counted(fieldNamed(form, name));
      return column ? (cells[whole][value] ?? "") : value;
    });
  try {
    const [notation, times] = [filled(dice), Number(filled(String(count)))];
    if (!Number.isInteger(times) || times < 1 || times > MAX_DICE) throw new Error(`Roll 1 to ${MAX_DICE} dice.`);
    const reply = notation === dice ? { roll: fixed } : await call({ dice: notation });
    if (!reply.roll) throw new Error(reply.failure);
    const faces = [];
    for (let left = times; left > 0 && faces.length < MAX_DICE; left--) {
      faces.push(draw(reply.roll));
      if (faces.at(-1) === again) left++;
    }
    type(controlsOf(field)[0], faces.join(" "));
    return true;
  } catch (error) {
    notify(`${field.dataset.label} was not rolled. ${error instanceof Error ? error.message : error}`);
    return false;
  }
}

/**
 * Roll each blank die that the form asks for.
 * @param {Element} form
 * @returns {Promise<boolean>} Whether it filled any.
 */
export async function rollBlanks(form) {
  const dice = all(form, `[data-die]${form.querySelector("[data-asked]") ? "[data-asked]" : ""}:not([hidden])`);
  const blank = dice.filter((field) => field.querySelector("[data-roll]") && !typedIn(field).trim());
  return (await Promise.all(blank.map(roll))).includes(true);
}

/**
 * Press the face that each die shows.
 * @param {Element} form
 */
export function pressFaces(form) {
  for (const field of all(form, "[data-die]")) {
    const typed = typedIn(field).trim().replace("−", "-").replace(/^\+/, "");
    for (const face of all(field, "[data-face]"))
      face.setAttribute("aria-pressed", String(face.dataset.face === typed));
  }
}
