/** Saves, edits and deletes a ruleset's characters. */

import { defaultsOf, fieldsOf, nameOf, readInputs, showErrors, wireFields, writeInputs } from "../calculator/fields.js";
import { follow, make, on, one } from "../dom.js";
import { notify } from "../notice.js";
import { call } from "../python/python.js";
import { root } from "../site.js";
import { wireBackup } from "../storage/backup.js";
import { newId } from "../storage/store.js";
import { characterStore, charactersOf } from "./stored.js";

/** @import { Character } from "./stored.js" */

/** @param {HTMLElement} panel */
export function mount(panel) {
  const ruleset = panel.dataset.characters ?? "";
  const form = /** @type {HTMLFormElement} */ (one(panel, "form"));
  const fold = /** @type {HTMLDetailsElement} */ (one(panel, "details"));
  const name = /** @type {HTMLInputElement} */ (one(form, "[data-name]"));
  /** The character in the form, as it was when it was opened. */
  let opened = /** @type {Character | null} */ (null);
  /** A new character's, chosen once so that a second tap on Save does not make a twin. */
  let id = newId();

  /** @param {Character | null} character */
  function edit(character) {
    opened = character;
    id = character?.id ?? newId();
    name.value = character?.name ?? "";
    writeInputs(form, { ...defaultsOf(form), ...character?.fields });
    showErrors(form, {});
    one(fold, "summary").textContent = character ? `Edit ${character.name}` : "New character";
    one(form, "[data-delete]").hidden = !character;
    fold.open = Boolean(character);
  }

  wireFields(form);
  wireBackup(panel);
  fold.addEventListener("toggle", () => !fold.open && opened && edit(null));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const before = opened;
    const fields = readInputs(form, { defaults: true });
    const typed = { id, ruleset, name: name.value.trim(), fields };
    one(form, ".ts-error").textContent = typed.name ? "" : "Enter a name.";
    if (!typed.name) return name.focus();
    // Without Python the character is saved unchecked: a calculator that is given a bad value still refuses it.
    const reply = await call({ character: ruleset, inputs: fields, root }).catch(() => ({}));
    const refusal = reply.failure ?? showErrors(form, reply.errors ?? {}).join(" ");
    if (reply.errors || refusal) return notify(refusal || "Check the marked field.");
    if (save(typed, before, fieldsOf(form).map(nameOf))) notify(`Saved ${typed.name}.`);
    if (id === typed.id) edit(null);
  });
  on(form, "click", "[data-delete]", () => {
    const gone = charactersOf(ruleset).find((one) => one.id === opened?.id);
    edit(null);
    if (!gone) return;
    characterStore.update((characters) => characters.filter((one) => one.id !== gone.id));
    notify(`Deleted ${gone.name}.`, { action: { label: "Undo", run: () => save(gone, null, []) } });
  });
  follow(panel, characterStore, () => {
    const buttons = charactersOf(ruleset).map((character) => {
      const button = make("button", { type: "button" }, character.name);
      button.addEventListener("click", () => edit(character));
      return button;
    });
    one(panel, ".ts-saved").replaceChildren(...buttons);
  });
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
    return { ...stored, name: typed.name === before?.name ? stored.name : typed.name, fields };
  }
  return characterStore.update((characters) =>
    characters.some((one) => one.id === typed.id)
      ? characters.map((one) => (one.id === typed.id ? edited(one) : one))
      : [...characters, typed],
  );
}
