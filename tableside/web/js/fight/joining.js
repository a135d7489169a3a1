/** The form that adds a fighter, and a button for each saved character. */

import { defaultsOf, fieldsOf, nameOf, readInputs, writeInputs } from "../calculator/fields.js";
import { follow, make, one } from "../dom.js";
import { characterStore, charactersOf } from "./stored.js";

/** @import { Character, FightEvent } from "./stored.js" */

/**
 * @param {HTMLElement} tracker
 * @param {(event: FightEvent, form: HTMLElement) => Promise<boolean>} send
 */
export function wireJoining(tracker, send) {
  const form = /** @type {HTMLFormElement} */ (one(tracker, ".ts-join form"));
  const name = /** @type {HTMLInputElement} */ (one(form, "[data-name]"));
  const isRolled = (/** @type {HTMLElement} */ field) => field.querySelector("[data-roll]") !== null;
  let saved = false;

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!(await send({ do: "join", name: name.value, inputs: readInputs(form, { defaults: true }) }, form))) return;
    // A quick opponent's numbers stay, so that the next of the pack is one more tap.
    const cleared = fieldsOf(form).filter((field) => saved || isRolled(field));
    writeInputs(form, Object.fromEntries(cleared.map((field) => [nameOf(field), field.dataset.default ?? ""])));
    name.value = "";
    saved = false;
  });

  /** @param {Character} character */
  function pick(character) {
    name.value = character.name;
    saved = true;
    writeInputs(form, { ...defaultsOf(form), ...character.fields });
    const open = fieldsOf(form).filter((field) => !field.hidden && !Object.hasOwn(character.fields, nameOf(field)));
    const roll = open.find(isRolled);
    if (roll) roll.scrollIntoView({ block: "center" });
    else form.requestSubmit();
  }

  follow(tracker, characterStore, () => {
    const buttons = charactersOf(tracker.dataset.tracker ?? "").map((character) => {
      const button = make("button", { type: "button" }, `+ ${character.name}`);
      button.addEventListener("click", () => pick(character));
      return button;
    });
    one(tracker, ".ts-saved").replaceChildren(...buttons);
  });
}
