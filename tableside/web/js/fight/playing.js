/** Has Python play a stored fight. A long one is played from a checkpoint, so its length costs nothing. */

import { call } from "../python/python.js";
import { root } from "../site.js";
import { cached, recall, remember } from "./cache.js";
import { fingerprint, inEffect, startsWith } from "./events.js";
import { keepFight, openFight } from "./stored.js";

/** @import { Cached, View } from "./cache.js" */
/** @import { FightEvent } from "./events.js" */
/** @import { Fight } from "./list.js" */

/** A checkpoint stays at least this far behind, so that Undo seldom passes it. */
export const BEHIND = 50;
/** The most events in one request, which must be answered within the worker's time limit. */
const STRIDE = 250;

const OLD_SHEETS =
  "This fight is from before fighters held their whole sheet, so the stats that it never asked for are at their " +
  "defaults. Before an attack, check each fighter under Actions, then Correct sheet.";

/** Rulesets whose state cannot be put in a checkpoint. @type {Set<string>} */
const withoutCheckpoints = new Set();

/**
 * A short text for all that decides how a fight stands after `count` of its events.
 * @param {Fight} fight
 * @param {number} [count]
 */
export const stateOf = ({ events, rulings }, count) =>
  `${fingerprint(inEffect(events).slice(0, count))} ${JSON.stringify(rulings)}`;

/**
 * Send a request along with the fight.
 * @param {Fight} fight
 * @param {object} request
 * @param {{count?: number, reach?: number}} [part] With `count`, the fight as it was after that many events. The
 *   request may look back over the last `reach` of them, which is at most `BEHIND`.
 * @returns {Promise<any>}
 */
export async function ask(fight, request, { count: end = fight.events.length, reach = 0 } = {}) {
  await recall(fight);
  const events = inEffect(fight.events);
  while (true) {
    const stored = cached(fight).checkpoint;
    const fits = stored && stored.count <= end - reach && stored.fingerprint === stateOf(fight, stored.count);
    const from = fits ? stored.count : 0;
    const start = fits && { checkpoint: stored.data, version: stored.version };
    const left = end - from;
    const isLast = left <= 2 * BEHIND || withoutCheckpoints.has(fight.ruleset);
    const count = isLast ? end : from + Math.min(left - BEHIND, STRIDE);
    const wanted = isLast ? request : { tracker: fight.ruleset, keep: count - from };
    const reply = await call({ ...wanted, ...start, events: events.slice(from, count), rulings: fight.rulings, root });
    if (reply.stale) {
      remember(fight, { checkpoint: undefined });
      continue;
    }
    if (reply.events) complete(fight, from, reply.events);
    if (isLast || reply.failure) return reply;
    if (!reply.checkpoint) withoutCheckpoints.add(fight.ruleset);
    else {
      const played = stateOf(fight, count);
      remember(fight, { checkpoint: { count, fingerprint: played, version: reply.version, data: reply.checkpoint } });
    }
  }
}

/**
 * Events from a link, an older release or another page lack their log lines until Python has played them.
 * @param {Fight} fight
 * @param {number} from
 * @param {FightEvent[]} played
 */
function complete(fight, from, played) {
  const now = openFight(fight.ruleset);
  if (now?.id !== fight.id || !startsWith(inEffect(now.events).slice(from), played)) return;
  const events = now.events.map((event, at) => {
    const { log, led_to } = played[at - from] ?? {};
    return log && !event.log ? { ...event, log, ...(led_to && { led_to }) } : event;
  });
  if (events.some((event, at) => event !== now.events[at])) keepFight({ ...now, events });
}

/**
 * Keep Python's view of a fight, and note what changed rules have done to it since it was last played.
 * @param {Fight} fight
 * @param {View & {version: string, changed: string[], has_wider_sheets: boolean}} reply
 */
export function keepView(fight, { html, round, turn, fighters, version, changed: faults, has_wider_sheets }) {
  // Format 1 stored no count with a new fighter, and only the fields that the tracker itself read.
  const isOld = fight.events.some((event) => event.do === "join" && event.count === undefined);
  const changed = isOld && has_wider_sheets ? [...faults, OLD_SHEETS] : faults;
  const before = cached(fight);
  const now = stateOf(fight);
  const differences = before.version !== version && before.fingerprint === now ? compare(before, fighters) : [];
  const told = before.told ?? [];
  const news = new Set([...(before.news ?? []), ...changed.filter((line) => !told.includes(line)), ...differences]);
  remember(fight, { fingerprint: now, version, view: { html, round, turn, fighters }, news: [...news] });
}

/**
 * @param {Cached} before
 * @param {View["fighters"]} fighters
 */
function compare(before, fighters) {
  return fighters.flatMap(({ id, name, standing }) => {
    const was = before.view?.fighters.find((one) => one.id === id)?.standing ?? standing;
    return was === standing ? [] : `${name} had "${was || "nothing"}", and now has "${standing || "nothing"}".`;
  });
}

/**
 * The fight as it was last drawn, if nothing has happened in it since.
 * @param {Fight} fight
 */
export function lastView(fight) {
  const { view, fingerprint: drawn } = cached(fight);
  return drawn === stateOf(fight) ? view : undefined;
}
