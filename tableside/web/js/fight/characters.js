/** Saves, edits and deletes a ruleset's characters. */

import { fieldsOf, nameOf, showErrors, wireFields } from "../calculator/fields.js";
import { on, one } from "../dom.js";
import { notify } from "../notice.js";
import { call } from "../python/python.js";
import { root } from "../site.js";
import { newId } from "../storage/store.js";
import { draft, keepDraft } from "./drafts.js";
import { same } from "./events.js";
import { listCharacters } from "./saved.js";
import { part, sheetForm, unusedMessage } from "./sheet.js";
import { characterStore, charactersOf } from "./stored-characters.js";

/** @import { Sheet } from "./sheet.js" */
/** @import { Character } from "./stored-characters.js" */

/** @param {HTMLElement} panel */
export function mount(panel) {
  const ruleset = panel.dataset.characters ?? "";
  const form = one(panel, "form");
  const fold = /** @type {HTMLDetailsElement} */ (one(panel, "details"));
  const draftName = `characters:${ruleset}`;
  wireFields(form);
  const sheet = sheetForm(form);
  /** The character in the form, as it was when it was opened. */
  let opened = /** @type {Character | null} */ (null);
  /** A new character's, chosen once so that a second tap on Save does not make a twin. */
  let id = newId();

  /** What is half typed, by the id of its character, or "" for a new one.
   * @type {Record<string, {opened: Character | null, sheet: Sheet}>} */
  const unfinished = draft(draftName)?.sheets ?? {};
  let isWriting = false;

  function keep() {
    keepDraft(draftName, { sheets: unfinished, at: opened?.id ?? "" });
    one(form, "[data-discard]").hidden = !unfinished[opened?.id ?? ""];
  }

  /** @param {Character | null} character */
  function edit(character) {
    const typed = unfinished[character?.id ?? ""];
    opened = typed ? typed.opened : character;
    id = character?.id ?? newId();
    isWriting = true;
    const unused = sheet.write(typed?.sheet ?? character ?? { name: "", fields: {} });
    isWriting = false;
    if (character && unused.length) notify(unusedMessage(character.name, unused), { stays: true });
    one(fold, "summary").textContent = character ? `Edit ${character.name}` : "New character";
    one(form, "[data-delete]").hidden = !character;
    fold.open = Boolean(character);
    keep();
  }

  /** Forget what was typed for the character in the form, and close it. */
  function finish() {
    delete unfinished[opened?.id ?? ""];
    edit(null);
  }

  const last = unfinished[draft(draftName)?.at];
  edit(last?.opened ?? null);
  fold.open = Boolean(last);
  form.addEventListener("input", () => {
    if (isWriting) return;
    unfinished[opened?.id ?? ""] = { opened, sheet: sheet.read() };
    keep();
  });
  fold.addEventListener("toggle", () => !fold.open && opened && edit(null));
  on(form, "click", "[data-discard]", finish);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const before = opened;
    const { name, side, fields, weapons } = sheet.read();
    const typed = { id, ruleset, name, side: side || undefined, fields, weapons };
    one(form, ".ts-error").textContent = name ? "" : "Enter a name.";
    if (!name) return part(form, "name")?.focus();
    if (!(await isUsable(typed, form))) return;
    if (save(typed, before, fieldsOf(form).map(nameOf))) notify(`Saved ${name}.`);
    if (id === typed.id) finish();
  });
  on(form, "click", "[data-delete]", () => {
    const gone = charactersOf(ruleset).find((one) => one.id === opened?.id);
    finish();
    if (!gone) return;
    characterStore.update((characters) => characters.filter((one) => one.id !== gone.id));
    notify(`Deleted ${gone.name}.`, { stays: true, action: { label: "Undo", run: () => save(gone, null, []) } });
  });
  listCharacters(one(panel, ".ts-saved"), ruleset, "", edit);
}

/**
 * Without Python the character is saved unchecked: a calculator that is given a bad value still refuses it.
 * @param {Character} character
 * @param {HTMLElement} form
 */
async function isUsable({ ruleset, fields, weapons = [] }, form) {
  for (const weapon of weapons.length > 1 ? weapons : [{ name: "", fields: {} }]) {
    const reply = await call({ character: ruleset, inputs: { ...fields, ...weapon.fields }, root }).catch(() => ({}));
    const errors = { ...reply.errors };
    for (const name of Object.keys(weapon.fields)) if (errors[name]) errors[name] = `${weapon.name}: ${errors[name]}`;
    const refusal = reply.failure ?? showErrors(form, errors).join(" ");
    if (reply.errors || refusal) {
      notify(refusal || "Check the marked field.");
      return false;
    }
  }
  return true;
}

/**
 * Store only what the reader changed, so that another tab's edits to the same character stand, as do fields that this
 * version of the form does not have.
 * @param {Character} typed
 * @param {Character | null} before
 * @param {string[]} names The form's fields.
 */
function save(typed, before, names) {
  /** @param {Character} stored */
  function edited(stored) {
    const fields = { ...stored.fields };
    for (const name of names.filter((one) => typed.fields[one] !== before?.fields[one])) {
      if (name in typed.fields) fields[name] = typed.fields[name];
      else delete fields[name];
    }
    const weapons = same(typed.weapons, before?.weapons ?? []) ? stored.weapons : typed.weapons;
    const name = typed.name === before?.name ? stored.name : typed.name;
    return { ...stored, name, side: typed.side === before?.side ? stored.side : typed.side, fields, weapons };
  }
  return characterStore.update((characters) =>
    characters.some((one) => one.id === typed.id)
      ? characters.map((one) => (one.id === typed.id ? edited(one) : one))
      : [...characters, typed],
  );
}
