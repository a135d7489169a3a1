/** Lists of a fight's events: checking one that came from outside, and comparing two. */

import { isRecord } from "../storage/values.js";

/** @import { Inputs } from "../calculator/fields.js" */
/** @typedef {{name: string, fields: Inputs}} Weapon */
/** @typedef {{round: number, text: string, working: string[][]}} Entry */
/**
 * `kit/fight/events.py` describes each part.
 * @typedef {object} FightEvent
 * @property {string} do
 * @property {number} [who]
 * @property {Inputs} [inputs]
 * @property {boolean} [overruled]
 * @property {string} [name]
 * @property {string} [side]
 * @property {Weapon[]} [weapons]
 * @property {number} [count]
 * @property {string} [attack]
 * @property {string} [weapon]
 * @property {number} [target]
 * @property {FightEvent[]} [effects]
 * @property {boolean} [ends_turn]
 * @property {string} [calculated]
 * @property {number} [at]
 * @property {boolean} [struck]
 * @property {FightEvent} [event]
 * @property {Entry} [log]
 * @property {number[]} [led_to]
 */

export const AMEND = "amend-entry";
export const ATTACK = "resolve-attack";
export const ROLLS = "roll-initiative";
export const TOGETHER = "apply-together";
export const NOTE = "write-note";

export const isText = (/** @type {unknown} */ value) => typeof value === "string";
export const isInputs = (/** @type {unknown} */ value) => isRecord(value) && Object.values(value).every(isText);

/** @type {(value: unknown, test: (item: any) => boolean) => boolean} */
export const isListOf = (value, test) => Array.isArray(value) && value.every(test);

/** @param {unknown} weapons */
export const isWeapons = (weapons) =>
  isListOf(weapons, (weapon) => isRecord(weapon) && isText(weapon.name) && isInputs(weapon.fields));

/** @param {unknown} entry */
const isEntry = (entry) =>
  isRecord(entry) &&
  Number.isInteger(entry.round) &&
  isText(entry.text) &&
  isListOf(entry.working, (line) => isListOf(line, isText));

/**
 * @param {unknown} events
 * @returns {boolean}
 */
export const isEvents = (events) =>
  isListOf(
    events,
    (event) =>
      isRecord(event) &&
      [event.do, event.name ?? "", event.side ?? "", event.attack ?? "", event.weapon ?? ""].every(isText) &&
      [event.who ?? 0, event.target ?? 0, event.count ?? 0, event.at ?? 0].every(Number.isInteger) &&
      Number.isFinite(event.damage ?? 0) &&
      (event.event === undefined || isEvents([event.event])) &&
      isInputs(event.inputs ?? {}) &&
      isWeapons(event.weapons ?? []) &&
      isEvents(event.effects ?? []) &&
      (event.log === undefined || isEntry(event.log)) &&
      (event.led_to === undefined || (isListOf(event.led_to, Number.isInteger) && event.led_to.length === 3)),
  );

/** @type {(a: unknown, b: unknown) => boolean} */
export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * What happened, without the parts that playing it adds.
 * @param {FightEvent} event
 */
function deed({ log: _log, led_to: _ledTo, ...rest }) {
  return JSON.stringify(rest);
}

/**
 * An event as others may see it: a fighter's note is the game master's own.
 * @param {FightEvent} event
 * @returns {FightEvent}
 */
export function withoutNote(event) {
  if (event.do !== NOTE) return event;
  return { ...event, inputs: {}, log: event.log && { ...event.log, text: "A private note", working: [] } };
}

/** @param {FightEvent} event */
const isWithheld = (event) => event.do === NOTE && event.inputs?.note === undefined;

/**
 * How many events two lists share before they part. A note that a link has left out matches any note.
 * @param {FightEvent[]} some
 * @param {FightEvent[]} others
 */
export function sharedStart(some, others) {
  const parting = some.findIndex((event, at) => {
    const pair = [event, others[at] ?? { do: "" }];
    const [first, second] = pair.some(isWithheld) ? pair.map(withoutNote) : pair;
    return deed(first) !== deed(second);
  });
  return parting < 0 ? some.length : parting;
}

/**
 * `events`, with the notes that it lacks and another version of the same fight has.
 * @param {FightEvent[]} events
 * @param {FightEvent[]} others
 */
export function withNotes(events, others) {
  const shared = sharedStart(events, others);
  return events.map((event, at) => (at < shared && isWithheld(event) ? others[at] : event));
}

/**
 * Whether `events` is `start`, or goes on from it.
 * @param {FightEvent[]} events
 * @param {FightEvent[]} start
 */
export const startsWith = (events, start) => sharedStart(start, events) === start.length;

/**
 * A short text that differs between two lists, but for a chance of one in four thousand million (FNV-1a).
 * @param {FightEvent[]} events
 */
export function fingerprint(events) {
  const text = events.map(deed).join();
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return `${events.length}.${hash >>> 0}`;
}

/** @param {FightEvent[]} events */
export const hasStarted = (events) => events.some((event) => event.do === "next");

/**
 * The events as they are played: each amendment has changed the earlier event that it names, and does nothing itself.
 * @param {FightEvent[]} events
 */
export function inEffect(events) {
  const played = [...events];
  for (const [place, { do: kind, at = place, event, struck }] of events.entries()) {
    if (kind !== AMEND) continue;
    if (at >= 0 && at < place) played[at] = event ?? { ...played[at], struck };
    played[place] = { do: AMEND };
  }
  return played;
}

/**
 * @param {FightEvent} event
 * @param {FightEvent[]} events Those of its fight.
 */
export function describe(event, events) {
  if (event.do !== AMEND) return event.log?.text ?? event.name ?? event.do;
  if (event.event) return `the correction to "${event.event.log?.text}"`;
  return `${event.struck ? "striking out" : "restoring"} "${events[event.at ?? -1]?.log?.text}"`;
}
