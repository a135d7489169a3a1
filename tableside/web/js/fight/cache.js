/**
 * What Python last made of each fight, so that a page can draw it at once and need not play it from the start.
 * All of it can be made again from the events, so it is not exported, and a failure to store it is no loss.
 */

import { readView, writeView } from "./records.js";

/**
 * @typedef {{id: number, name: string, side: string, weapons: string[], standing: string, acting: boolean,
 *   unrolled: boolean}} Fighter
 */
/** @typedef {{html: Record<string, string>, round: number, turn: string, fighters: Fighter[]}} View */
/** @typedef {{count: number, fingerprint: string, version: string, data: string}} Checkpoint */
/**
 * @typedef {object} Cached
 * @property {string} id The fight's.
 * @property {string} [fingerprint] Of the events and house rules that `view` shows.
 * @property {string} [version] Of the rules that made `view`.
 * @property {View} [view]
 * @property {Checkpoint} [checkpoint]
 * @property {string[]} [news] What changed rules have done to the fight, until the reader has read it.
 * @property {string[]} [told]
 */

/** @type {Map<string, Cached>} */
const cache = new Map();

/**
 * Fetch what is kept for a fight, so that `cached` can give it.
 * @param {{id: string}} fight
 */
export async function recall({ id }) {
  if (cache.has(id)) return;
  const stored = await readView(id).catch(() => undefined);
  if (!cache.has(id)) cache.set(id, stored ?? { id });
}

/**
 * @param {{id: string}} fight
 * @returns {Cached}
 */
export const cached = ({ id }) => cache.get(id) ?? { id };

/**
 * @param {{id: string}} fight
 * @param {Partial<Cached>} change
 */
export async function remember(fight, change) {
  cache.set(fight.id, { ...cached(fight), ...change });
  // If this fails, the cache lasts until the page is closed.
  await writeView(cached(fight)).catch(() => {});
}
