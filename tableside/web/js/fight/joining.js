/** The form that adds a fighter, and a button for each saved character. */

import { defaultsOf, fieldsOf, nameOf, readInputs, writeInputs } from "../calculator/fields.js";
import { all, follow, make, one } from "../dom.js";
import { characterStore, charactersOf, same } from "./stored.js";

/** @import { Character, FightEvent } from "./stored.js" */

/** One that each fight asks for anew, such as an initiative check. @param {HTMLElement} field */
const isBlankNumber = (field) =>
  field.dataset.kind === "int" && !field.dataset.default && !field.closest("form details");

/**
 * @param {HTMLElement} tracker
 * @param {(event: FightEvent, form: HTMLElement) => Promise<boolean>} send
 */
export function wireJoining(tracker, send) {
  const form = /** @type {HTMLFormElement} */ (one(tracker, ".ts-join form"));
  const name = /** @type {HTMLInputElement} */ (one(form, "[data-name]"));
  const isRolled = (/** @type {HTMLElement} */ field) => field.querySelector("[data-roll]") !== null;
  const joining = () => ({ do: "join", name: name.value, inputs: readInputs(form, { defaults: true }) });
  let saved = false;
  /** The last fighter sent, until Python answers. @type {FightEvent | null} */
  let waiting = null;

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const sent = joining();
    // Two taps on a named fighter are a slip. On an unnamed one, they are two of a pack.
    if (sent.name && same(sent, waiting)) return;
    waiting = sent;
    const joined = await send(sent, form);
    if (waiting === sent) waiting = null;
    // The reader may have started on the next fighter meanwhile.
    if (!joined || !same(sent, joining())) return;
    // A quick opponent's numbers stay, so that the next of the pack is one more tap.
    const cleared = fieldsOf(form).filter((field) => saved || isRolled(field));
    writeInputs(form, Object.fromEntries(cleared.map((field) => [nameOf(field), field.dataset.default ?? ""])));
    if (saved) for (const fold of all(form, "details")) fold.removeAttribute("open");
    name.value = "";
    saved = false;
  });

  /** @param {Character} character */
  function pick(character) {
    name.value = character.name;
    saved = true;
    writeInputs(form, { ...defaultsOf(form), ...character.fields });
    const open = fieldsOf(form).filter((field) => !field.hidden && !Object.hasOwn(character.fields, nameOf(field)));
    const wanted = open.find((field) => isRolled(field) || isBlankNumber(field));
    if (!wanted) return form.requestSubmit();
    // A field with no Roll button can only be typed in.
    if (!isRolled(wanted)) one(wanted, "input").focus({ preventScroll: true });
    wanted.scrollIntoView({ block: "center" });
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
