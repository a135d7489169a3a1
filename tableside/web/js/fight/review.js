/** After a correction, Python works out the later attacks again from their dice, to see which would now end otherwise. */

import { AMEND, ATTACK, inEffect } from "./events.js";
import { ask, BEHIND, stateOf } from "./playing.js";

/** @import { FightEvent } from "./events.js" */
/** @import { Fight } from "./list.js" */
/** @typedef {{text: string, event: FightEvent | null, calculated: string}} Difference As in `corrections.py`. */

/** @type {{key: string, found: Promise<Map<number, Difference>>} | undefined} */
let last;

/**
 * By each attack's place in the events. What is recorded after a correction follows from it, and is not looked at.
 * @param {Fight} fight
 */
export function differences(fight) {
  const count = fight.events.findLastIndex((event) => event.do === AMEND) + 1;
  const key = `${fight.id} ${count && stateOf(fight, count)}`;
  if (last?.key !== key) last = { key, found: review(fight) };
  return last.found;
}

/** @param {Fight} fight */
async function review(fight) {
  const spans = fight.events.flatMap(({ do: kind, at = 0 }, end) => (kind === AMEND ? [{ at, end }] : []));
  let places = inEffect(fight.events).flatMap((event, place) =>
    event.do === ATTACK && !event.struck && spans.some(({ at, end }) => at < place && place < end) ? place : [],
  );
  /** @type {Map<number, Difference>} */
  const found = new Map();
  while (places.length) {
    const batch = places.filter((place) => place < places[0] + BEHIND);
    places = places.slice(batch.length);
    const count = batch[batch.length - 1] + 1;
    const request = { tracker: fight.ruleset, review: batch.map((place) => place - count) };
    const reply = await ask(fight, request, { count, reach: count - batch[0] });
    if (!reply.differences) throw new Error(reply.failure);
    for (const [at, place] of batch.entries()) if (reply.differences[at]) found.set(place, reply.differences[at]);
  }
  return found;
}
