/** The house rules that a calculator follows: the reader's own, or those of the link that filled it in. */

import { make, one } from "../dom.js";
import { choicesIn, choicesText, houseRules, rulingStore } from "../rulings/stored.js";
import { describeChoices } from "../rulings/words.js";

/** @import { Memory } from "./memory.js" */

/** What stands for them among the inputs in an address. No field's name has a hyphen. */
export const HOUSE_RULES = "house-rules";

/**
 * @param {HTMLFormElement} form
 * @param {Memory} memory
 * @param {() => void} changed
 */
export function followHouseRules(form, memory, changed) {
  const ruleset = form.dataset.ruleset ?? "";
  const note = make("p", { class: "ts-note ts-linked-rules" });
  one(form, ".ts-inputs").prepend(note);

  function useOwn() {
    memory.rulings = undefined;
    show();
    changed();
  }

  async function show() {
    const linked = memory.rulings;
    if (!linked || linked === choicesText(houseRules(ruleset))) {
      memory.rulings = undefined;
      return note.replaceChildren();
    }
    const words = await describeChoices(choicesIn(ruleset, linked));
    const own = make("button", { type: "button" }, "Use my rulings");
    own.addEventListener("click", useOwn);
    if (memory.rulings === linked) note.replaceChildren(`This follows the link's house rules. ${words}. `, own);
  }

  let known = choicesText(houseRules(ruleset));
  const stop = rulingStore.subscribe(() => {
    if (!form.isConnected) return stop();
    const now = choicesText(houseRules(ruleset));
    if (now === known) return;
    known = now;
    useOwn();
  });
  return { show, choices: () => (memory.rulings ? choicesIn(ruleset, memory.rulings) : houseRules(ruleset)) };
}
