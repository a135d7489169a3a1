/** The reader's saved characters. */

import { isRecord, newId, store } from "../storage/store.js";
import { isInputs, isListOf, isText, isWeapons, same } from "./events.js";

/** @import { Inputs } from "../calculator/fields.js" */
/** @import { Store } from "../storage/store.js" */
/** @import { Weapon } from "./events.js" */
/**
 * `fields` holds the whole sheet, with the first weapon in hand. A character with one unnamed weapon has no `weapons`.
 * @typedef {{id: string, ruleset: string, name: string, side?: string, fields: Inputs, weapons?: Weapon[]}} Character
 */

/** @type {Store<Character[]>} */
export const characterStore = store({
  name: "characters",
  label: "characters",
  empty: /** @type {Character[]} */ ([]),
  isValid: (data) =>
    isListOf(
      data,
      (one) =>
        isRecord(one) &&
        [one.id, one.ruleset, one.name, one.side ?? ""].every(isText) &&
        isInputs(one.fields) &&
        isWeapons(one.weapons ?? []),
    ),
  merge: (mine, imported) => imported.reduce(withCharacter, mine),
});

/**
 * An imported character that differs from the one stored under its id is kept beside it.
 * @param {Character[]} characters
 * @param {Character} imported
 */
function withCharacter(characters, imported) {
  const renamed = `${imported.name} (imported)`;
  const alike = characters.filter(
    (one) =>
      one.ruleset === imported.ruleset &&
      same(one.fields, imported.fields) &&
      same(one.weapons ?? [], imported.weapons ?? []),
  );
  if (alike.some((one) => [imported.name, renamed].includes(one.name))) return characters;
  const clash = characters.some((one) => one.id === imported.id);
  return [...characters, clash ? { ...imported, id: newId(), name: renamed } : imported];
}

/**
 * In order of name.
 * @param {string} ruleset
 */
export const charactersOf = (ruleset) =>
  characterStore
    .get()
    .filter((one) => one.ruleset === ruleset)
    .sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
