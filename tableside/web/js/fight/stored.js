/** The reader's saved characters, and the fight under way in each ruleset. */

import { isRecord, newId, store } from "../storage/store.js";

/** @import { Inputs } from "../calculator/fields.js" */
/** @import { Store } from "../storage/store.js" */
/** @typedef {{id: string, ruleset: string, name: string, fields: Inputs}} Character */
/** @typedef {{do: string, who?: number, name?: string, inputs?: Inputs}} FightEvent */
/** @typedef {{ruleset: string, events: FightEvent[]}} Fight */

const isText = (/** @type {unknown} */ value) => typeof value === "string";
const isInputs = (/** @type {unknown} */ value) => isRecord(value) && Object.values(value).every(isText);

/** @type {(a: unknown, b: unknown) => boolean} */
export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @type {Store<Character[]>} */
export const characterStore = store({
  name: "characters",
  label: "characters",
  empty: /** @type {Character[]} */ ([]),
  isValid: (data) =>
    Array.isArray(data) &&
    data.every((one) => isRecord(one) && [one.id, one.ruleset, one.name].every(isText) && isInputs(one.fields)),
  merge: (mine, imported) => imported.reduce(withCharacter, mine),
});

/**
 * An imported character that differs from the one stored under its id is kept beside it.
 * @param {Character[]} characters
 * @param {Character} imported
 */
function withCharacter(characters, imported) {
  const renamed = `${imported.name} (imported)`;
  const alike = characters.filter((one) => one.ruleset === imported.ruleset && same(one.fields, imported.fields));
  if (alike.some((one) => [imported.name, renamed].includes(one.name))) return characters;
  const clash = characters.some((one) => one.id === imported.id);
  return [...characters, clash ? { ...imported, id: newId(), name: renamed } : imported];
}

/** @param {string} ruleset */
export const charactersOf = (ruleset) => characterStore.get().filter((one) => one.ruleset === ruleset);

/** @param {unknown} events */
export const isEvents = (events) =>
  Array.isArray(events) &&
  events.every(
    (event) =>
      isRecord(event) &&
      isText(event.do) &&
      isText(event.name ?? "") &&
      Number.isInteger(event.who ?? 0) &&
      isInputs(event.inputs ?? {}),
  );

/**
 * A ruleset's last fight in the list is the one under way. Earlier ones wait beneath it, so that opening an imported
 * or shared fight loses nothing.
 * @type {Store<Fight[]>}
 */
export const fightStore = store({
  name: "fights",
  label: "the fight",
  empty: /** @type {Fight[]} */ ([]),
  isValid: (data) =>
    Array.isArray(data) && data.every((one) => isRecord(one) && isText(one.ruleset) && isEvents(one.events)),
  merge: (mine, imported) => [...mine.filter((one) => !imported.some((other) => same(one, other))), ...imported],
});

/** @param {string} ruleset */
export const fightsOf = (ruleset) => fightStore.get().filter((one) => one.ruleset === ruleset);

/** @param {string} ruleset */
export const eventsOf = (ruleset) => fightsOf(ruleset).at(-1)?.events ?? [];

/**
 * Replace the fight under way. With no events, it is over.
 * @param {string} ruleset
 * @param {FightEvent[]} events
 */
export function saveEvents(ruleset, events) {
  fightStore.update((fights) => {
    const current = fights.findLast((one) => one.ruleset === ruleset);
    return [...fights.filter((one) => one !== current), ...(events.length ? [{ ruleset, events }] : [])];
  });
}

/**
 * Make this the fight under way, above any other.
 * @param {Fight} fight
 */
export const openFight = (fight) => fightStore.update((fights) => fightStore.merge(fights, [fight]));
