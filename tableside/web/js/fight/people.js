/** Who can fill a calculator's roles: the fighters of the open fight, as they stand, and the saved characters. */

import { follow } from "../dom.js";
import { call } from "../python/python.js";
import { houseRules } from "../rulings/stored.js";
import { root } from "../site.js";
import { recall } from "./cache.js";
import { ask, keepView, lastView } from "./playing.js";
import { fightStore, loadFights, openFight } from "./stored.js";
import { characterStore, charactersOf } from "./stored-characters.js";

/** @import { Inputs } from "../calculator/fields.js" */
/** @typedef {{id: string, name: string, live: boolean, source: object}} Person */

/**
 * One entry for each weapon that someone holds.
 * @param {string} ruleset
 * @returns {Person[]}
 */
export function peopleOf(ruleset) {
  const fight = openFight(ruleset);
  const fighters = (fight && !fight.ended && lastView(fight)?.fighters) || [];
  const live = fighters.flatMap(({ id, name, weapons }) =>
    (weapons.length ? weapons : [""]).map((weapon) => ({
      id: `fighter:${fight?.id}:${id}:${weapon}`,
      name: weapons.length > 1 ? `${name}, ${weapon}` : name,
      live: true,
      source: { fighter: id, weapon },
    })),
  );
  const saved = charactersOf(ruleset).flatMap(({ id, name, fields, weapons = [] }) => {
    if (weapons.length < 2) return { id, name, live: false, source: { sheet: fields } };
    const ofWeapons = new Set(weapons.flatMap((weapon) => Object.keys(weapon.fields)));
    const body = Object.fromEntries(Object.entries(fields).filter(([field]) => !ofWeapons.has(field)));
    return weapons.map((weapon, at) => ({
      id: at ? `${id}:${weapon.name}` : id,
      name: `${name}, ${weapon.name}`,
      live: false,
      source: { sheet: { ...body, ...weapon.fields } },
    }));
  });
  return [...live, ...saved];
}

/**
 * Call `listener` once `peopleOf` is up to date, and again after each change, while a ruleset's element is in the page.
 * @param {HTMLElement} element It has `data-ruleset`.
 * @param {() => void} listener
 */
export async function followPeople(element, listener) {
  await loadFights();
  const ruleset = element.dataset.ruleset ?? "";
  /** @param {() => void} changed */
  function subscribe(changed) {
    const stops = [characterStore.subscribe(changed), fightStore.subscribe(changed)];
    return () => {
      for (const stop of stops) stop();
    };
  }
  follow(element, { subscribe }, () => {
    const fight = openFight(ruleset);
    if (!fight?.events.length || fight.ended || lastView(fight)) listener();
    // If Python cannot start, the calculator says so itself.
    else play(ruleset).then(listener, listener);
  });
}

/**
 * Make the view of a fight that has moved on without being drawn, as after Add to fight.
 * @param {string} ruleset
 */
async function play(ruleset) {
  const fight = openFight(ruleset);
  if (fight) await recall(fight);
  if (!fight || lastView(fight)) return;
  const reply = await ask(fight, { tracker: ruleset });
  if (!reply.fighters) return;
  keepView(fight, reply);
  await play(ruleset);
}

/**
 * What the picked people put in a calculator's fields, and the fields of theirs that no longer exist.
 * @param {string} calculator
 * @param {Record<string, string>} picks A person's id for each role.
 * @param {Inputs} inputs The rest of the form.
 * @returns {Promise<{inputs: Inputs, unused: string[]}>}
 */
export async function inputsFrom(calculator, picks, inputs) {
  const [ruleset] = calculator.split(".");
  await loadFights();
  if (Object.values(picks).some((id) => id.startsWith("fighter:"))) await play(ruleset);
  const everyone = peopleOf(ruleset);
  const picked = Object.entries(picks).flatMap(([role, id]) => {
    const person = everyone.find((one) => one.id === id);
    return person ? [{ role, ...person }] : [];
  });
  const request = { calculator, inputs, people: Object.fromEntries(picked.map(({ role, source }) => [role, source])) };
  const fight = picked.some((person) => person.live) && openFight(ruleset);
  const reply = await (fight ? ask(fight, request) : call({ ...request, rulings: houseRules(ruleset), root }));
  if (!reply.inputs) throw new Error(reply.failure ?? "The fight could not be read.");
  return reply;
}
