/** Takes the reader to a calculator, on this page or another, with something added to what it last held. */

import { navigate } from "../router.js";
import { newId } from "../storage/store.js";
import { withInputs } from "./address.js";
import { latest, saveLatest } from "./memory.js";

/** @import { Inputs } from "./fields.js" */

/** @param {string} id */
export const formOf = (id) => document.querySelector(`form[data-calculator="${CSS.escape(id)}"]`);

/**
 * @param {string} id
 * @param {string} home The calculator's address.
 * @param {{inputs?: Inputs, people?: Record<string, string>, tray?: boolean, rulings?: string}} given
 */
export function handOver(id, home, { inputs = {}, people = {}, tray = false, rulings }) {
  const last = latest(id);
  const memory = {
    ...last,
    inputs: { ...last.inputs, ...inputs },
    people: { ...last.people, ...people },
    tray: tray ? newId() : last.tray,
    carried: inputs,
    rulings,
  };
  saveLatest(id, memory);
  const form = formOf(id);
  if (!form) return void navigate(withInputs(home, id, memory.inputs));
  form.dispatchEvent(new CustomEvent("tableside:handover", { detail: memory }));
  form.closest("details")?.setAttribute("open", "");
  form.scrollIntoView();
}
