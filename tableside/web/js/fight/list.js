/** A stored fight: its shape in each format, its heading in a list, and how two versions of it compare. */

import { isRecord, newId } from "../storage/values.js";
import { fingerprint, hasStarted, isEvents, isInputs, isText, same, startsWith } from "./events.js";

/** @import { FightEvent } from "./events.js" */
/**
 * @typedef {object} Fight
 * @property {string} id The same on every device that has the fight.
 * @property {string} ruleset
 * @property {string} name
 * @property {FightEvent[]} events
 * @property {FightEvent[]} undone What Redo brings back, the next one last.
 * @property {Record<string, string>} rulings Its house rules: an option for each ruling's id.
 * @property {boolean} [keepsRulings] It came with other house rules than the reader's, and does not follow theirs.
 * @property {boolean} ended
 * @property {number} changed When a reader last changed it, in milliseconds. Each change raises it, whatever the clock.
 * @property {number} opened Of a ruleset's fights, the one with the highest is on show.
 * @property {boolean} [deleted] It waits under Deleted.
 * @property {string} [versionOf] The id of the fight that this is another version of, until the reader has chosen.
 */
/**
 * Enough of a fight to list it.
 * @typedef {Pick<Fight, "id" | "ruleset" | "ended" | "changed" | "opened" | "deleted" | "versionOf">
 *   & {title: string, progress: string, isBlank: boolean}} Heading
 */

/**
 * @param {any} one
 * @returns {one is Fight}
 */
export const isFight = (one) =>
  isRecord(one) &&
  [one.id, one.ruleset, one.name, one.versionOf ?? ""].every(isText) &&
  [one.events, one.undone].every(isEvents) &&
  [one.changed, one.opened].every(Number.isSafeInteger) &&
  typeof one.ended === "boolean" &&
  isInputs(one.rulings);

/**
 * @param {string} ruleset
 * @param {Partial<Fight>} [parts]
 * @returns {Fight}
 */
export const newFight = (ruleset, parts = {}) => ({
  id: newId(),
  ruleset,
  name: "",
  events: [],
  undone: [],
  rulings: {},
  ended: false,
  changed: 0,
  opened: 0,
  ...parts,
});

/**
 * A list of fights of any format, in today's. They are not yet checked.
 * Format 1 held only a ruleset and events, and its last fight was on show. Format 2 had a `status`.
 * @param {any[]} fights
 * @param {number} format
 * @returns {any[]}
 */
export function upgraded(fights, format) {
  if (format > 2) return fights;
  return fights.map((old, at) => {
    if (!isRecord(old)) return old;
    const { status, ...parts } = old;
    const opened = at + 1 + (status === "open" ? fights.length : 0);
    const lists = { events: upgradedEvents(old.events), undone: upgradedEvents(old.undone ?? []) };
    return newFight(old.ruleset, { id: `format-1-${at}`, ...parts, ...lists, ended: status === "ended", opened });
  });
}

/**
 * Until format 3, plain damage only moved a counter. It now passes through the rules, which would change an old fight.
 * @param {any} events Not yet checked.
 */
export function upgradedEvents(events) {
  if (!Array.isArray(events)) return events;
  return events.map((event) => (event?.do === "take-damage" ? { ...event, do: "count-damage" } : event));
}

/**
 * What can be used of a damaged fight: its events up to the first damaged one.
 * @param {any} damaged
 * @returns {Fight | undefined}
 */
export function salvaged(damaged) {
  if (!Array.isArray(damaged?.events)) return undefined;
  const cut = damaged.events.findIndex((/** @type {unknown} */ event) => !isEvents([event]));
  const fight = { ...damaged, events: cut < 0 ? damaged.events : damaged.events.slice(0, cut), undone: [] };
  return isFight(fight) ? fight : undefined;
}

/**
 * How another version of a fight stands to the reader's own. It is "later" or "earlier" only if the newer of the two
 * has all that the older has, so that keeping the newer loses nothing.
 * @param {Fight} theirs
 * @param {Fight} mine
 * @returns {"same" | "later" | "earlier" | "different"}
 */
export function compareVersions(theirs, mine) {
  const isAlike = theirs.name === mine.name && sameRulings(theirs.rulings, mine.rulings);
  if (!isAlike) return "different";
  const hasSameEvents = theirs.events.length === mine.events.length && startsWith(theirs.events, mine.events);
  if (hasSameEvents && theirs.ended === mine.ended) return "same";
  if (goesOn(theirs, mine)) return "later";
  return goesOn(mine, theirs) ? "earlier" : "different";
}

/**
 * @param {Fight} newer
 * @param {Fight} older
 */
function goesOn(newer, older) {
  // Format 2 kept no time, so there only what waits for Redo shows that the shorter list is the newer one.
  const isNewer = newer.changed === older.changed ? !older.undone.length : newer.changed > older.changed;
  return isNewer && startsWith(newer.events, older.events) && (newer.ended || !older.ended);
}

/** @type {(a: Fight["rulings"], b: Fight["rulings"]) => boolean} */
export const sameRulings = (a, b) => same(Object.entries(a).sort(), Object.entries(b).sort());

/**
 * A fight as another version of the one with its id. The same version always gets the same id.
 * @param {Fight} fight
 * @returns {Fight}
 */
export const asVersion = (fight) => ({
  ...fight,
  id: `${fight.id}+${fight.changed}+${fingerprint(fight.events)}`,
  versionOf: fight.id,
  deleted: false,
  opened: 0,
});

/**
 * @param {Fight} fight
 * @returns {Heading}
 */
export function headingOf(fight) {
  const { id, ruleset, ended, changed, opened, deleted, versionOf } = fight;
  const isBlank = !(fight.name || fight.events.length || fight.undone.length);
  const words = { title: titleOf(fight), progress: progressOf(fight) };
  return { id, ruleset, ended, changed, opened, deleted, versionOf, isBlank, ...words };
}

/**
 * The fight's name, or else who is in it.
 * @param {Fight} fight
 */
export function titleOf({ name, events }) {
  const names = events.filter((event) => event.do === "join").map((event) => event.name?.trim() || "Foe");
  const more = names.length > 3 ? ` and ${names.length - 3} more` : "";
  return name || names.slice(0, 3).join(", ") + more || "New fight";
}

/** @param {Fight} fight */
export function progressOf({ events, ended }) {
  if (ended) return "ended";
  if (!hasStarted(events)) return "prepared";
  const round = events.findLast((event) => event.led_to)?.led_to?.[0];
  return round ? `round ${round}` : "under way";
}
