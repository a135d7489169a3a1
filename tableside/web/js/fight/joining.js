/** The form that adds fighters, and a button for each saved character. */

import { readInputs } from "../calculator/fields.js";
import { all, on, one } from "../dom.js";
import { notify } from "../notice.js";
import { newId } from "../storage/store.js";
import { draft, keepDraft } from "./drafts.js";
import { same } from "./events.js";
import { whoOf } from "./panel.js";
import { ask } from "./playing.js";
import { listCharacters } from "./saved.js";
import { part, sheetForm, sheetOf } from "./sheet.js";
import { openFight } from "./stored.js";
import { characterStore, charactersOf } from "./stored-characters.js";

/** @import { Sheet } from "./sheet.js" */
/** @import { Character } from "./stored-characters.js" */
/** @import { Page } from "./tracker.js" */

const EMPTY = { name: "", fields: {} };

/** @param {Page} page */
export function wireJoining({ tracker, ruleset, send, fail }) {
  const form = /** @type {HTMLFormElement} */ (one(tracker, ".ts-join form"));
  const sheet = sheetForm(form);
  const count = /** @type {HTMLInputElement} */ (part(form, "count"));
  const saving = part(form, "save");
  /** The other fields, such as an initiative roll or being surprised, belong to this fight. @type {string[]} */
  const ofCharacter = JSON.parse(form.dataset.characterFields ?? "[]");
  const draftName = `join:${ruleset}`;
  const typed = () => ({ sheet: sheet.read(), count: count.value, saving: Boolean(saving?.checked) });
  /** The last fighter sent, until Python answers. @type {unknown} */
  let waiting = null;

  /** @param {{sheet: Sheet, count: string, saving: boolean}} values */
  function write(values) {
    count.value = values.count;
    if (saving) saving.checked = values.saving;
    sheet.write(values.sheet);
  }

  /** The side stays from one fighter to the next. Only one typed for this fighter outweighs a sample's. */
  let isSideTyped = false;
  part(form, "side")?.addEventListener("input", () => {
    isSideTyped = true;
  });
  const unfinished = draft(draftName);
  if (unfinished) write(unfinished);
  form.addEventListener("input", () => keepDraft(draftName, typed()));

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const sent = typed();
    if (same(sent, waiting)) return;
    const { name, side, fields, weapons } = sent.sheet;
    const number = Number(sent.count.trim() || "1");
    const isCounted = say(count, Number.isInteger(number) && number > 0 ? "" : "Enter a whole number, from 1.");
    if (!say(part(form, "name"), sent.saving && !name ? "A character needs a name." : "") || !isCounted) return;
    waiting = sent;
    const joined = await send({ do: "join", name, side, count: number, inputs: fields, weapons }, form);
    waiting = null;
    if (!joined) return;
    if (sent.saving) saveCharacter(ruleset, sent.sheet, ofCharacter);
    // The reader may have started on the next fighter meanwhile.
    if (!same(sent, typed())) return;
    write({ sheet: { ...EMPTY, side }, count: "", saving: false });
    for (const fold of all(form, "details")) fold.removeAttribute("open");
    keepDraft(draftName, null);
    isSideTyped = false;
  });

  /**
   * A saved character joins as they were saved, whatever is half typed in the form.
   * @param {Character} character
   */
  function pick({ name, side, fields, weapons = [] }) {
    send({ do: "join", name, side: side ?? "Party", count: 1, inputs: fields, weapons });
  }

  /** What the last sample or copy put in the form, which the next may replace. @type {Sheet | undefined} */
  let lent;

  /**
   * Fill the form with another fighter's figures. A name, a side and a number that were typed stay.
   * @param {Sheet} model
   * @param {string} side
   */
  function startFrom(model, side) {
    const before = typed();
    const isNamed = before.sheet.name && before.sheet.name !== lent?.name;
    const wasTyped = Object.keys(readInputs(form)).length > 0 && !same(before.sheet.fields, lent?.fields);
    sheet.write({ ...model, name: isNamed ? before.sheet.name : model.name, side });
    lent = { ...sheet.read(), name: model.name };
    if (!wasTyped) return;
    notify(`The form now has ${model.name}'s figures.`, {
      key: "model",
      action: { label: "Undo", run: () => write(before) },
    });
  }

  on(tracker, "click", "[data-sample]", (button) => {
    const sample = sheetOf(JSON.parse(button.dataset.sample ?? ""));
    startFrom(sample, isSideTyped ? sheet.read().side : (sample.side ?? ""));
  });
  on(tracker, "click", "[data-copy-fighter]", async (button) => {
    const fight = openFight(ruleset);
    const reply = fight && (await ask(fight, { tracker: ruleset, sheet: whoOf(button) }).catch(fail));
    if (!reply?.copy) return;
    button.closest(".ts-panel")?.dispatchEvent(new Event("tableside:back"));
    startFrom(sheetOf(reply.copy), reply.copy.side);
    form.closest("details")?.setAttribute("open", "");
    form.scrollIntoView({ block: "start" });
  });
  listCharacters(one(tracker, ".ts-saved"), ruleset, "+ ", pick);
}

/**
 * Put a message beside a box, or clear it. Gives whether all is well.
 * @param {HTMLInputElement | undefined} box
 * @param {string} message
 */
function say(box, message) {
  const place = box?.closest(".ts-field")?.querySelector(".ts-error");
  if (place) place.textContent = message;
  if (message) box?.focus();
  return !message;
}

/**
 * @param {string} ruleset
 * @param {Sheet} sheet
 * @param {string[]} names The fields that a character has.
 */
function saveCharacter(ruleset, { name, side, fields: all, weapons }, names) {
  const fields = Object.fromEntries(Object.entries(all).filter(([field]) => names.includes(field)));
  const isSaved = charactersOf(ruleset).some(
    (one) => one.name === name && same(one.fields, fields) && same(one.weapons ?? [], weapons),
  );
  if (!isSaved)
    characterStore.update((characters) => [
      ...characters,
      { id: newId(), ruleset, name, side: side || undefined, fields, weapons },
    ]);
}
