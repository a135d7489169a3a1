/**
 * Fights in the browser's database, each on its own, so that a tap costs the same however many there are.
 * `headings` lists them, `views` holds what `cache.js` keeps, and `damaged` the text of what could not be read.
 */

import { notify } from "../notice.js";
import { database, resultOf } from "../storage/database.js";
import { readNote, writeNote } from "../storage/notes.js";
import { FORMAT, keyOf } from "../storage/store.js";
import { asVersion, headingOf, isFight, salvaged, titleOf, upgraded } from "./list.js";

/** @import { Fight, Heading } from "./list.js" */
/** @typedef {Record<string, IDBObjectStore>} Tables */
/**
 * A fight to store, or with none, an id to erase. `from` is the `changed` of the stored fight that it was made from.
 * @typedef {{id: string, fight?: Fight, from?: number}} Write
 */

const transact = database(keyOf("fights"), ["fights", "headings", "views", "damaged"]);

/**
 * Formats 1 and 2 kept all fights in one note. It now only says that there are fights, which spares other pages
 * from opening the database, and stops a tab of an older release from storing its own.
 */
const MARK = JSON.stringify({ format: FORMAT, data: [] });
export const hasFights = () => readNote("fights") !== null;

/** @returns {Promise<Heading[]>} */
export const readHeadings = () => transact("readonly", ({ headings }) => resultOf(headings.getAll()));

/**
 * A damaged fight is set aside, and what can be used of it takes its place.
 * @param {string} id
 * @returns {Promise<Fight | undefined>}
 */
export async function readFight(id) {
  const found = await transact("readonly", ({ fights }) => resultOf(fights.get(id)));
  if (isFight(found)) return found;
  const rest = salvaged(found);
  await transact("readwrite", async (tables) => {
    if (found) tables.damaged.put({ id: `${id} ${Date.now()}`, text: JSON.stringify(found) });
    if (rest) put(tables, rest);
    else erase(tables, id);
  });
  if (found) sayDamaged(rest);
  return rest;
}

/** @returns {Promise<{fights: any[], damaged: string[]}>} The fights are not checked. */
export const readAll = () =>
  transact("readonly", async ({ fights, damaged }) => ({
    fights: await resultOf(fights.getAll()),
    damaged: (await resultOf(damaged.getAll())).map(({ text }) => text),
  }));

/**
 * A fight that another tab has changed meanwhile is not overwritten: this tab's becomes another version of it.
 * @param {Write[]} writes
 * @returns {Promise<string[]>} The ids of those fights.
 */
export async function write(writes) {
  const overtaken = await transact("readwrite", async (tables) => {
    /** @type {(Heading | undefined)[]} */
    const stored = await Promise.all(writes.map(({ id }) => resultOf(tables.headings.get(id))));
    return writes.flatMap(({ id, fight, from }, at) => {
      if (stored[at] && stored[at].changed !== from) {
        if (fight && ![from, stored[at].changed].includes(fight.changed)) put(tables, asVersion(fight));
        return id;
      }
      if (fight) put(tables, fight);
      else erase(tables, id);
      return [];
    });
  });
  if (!hasFights()) writeNote("fights", MARK);
  return overtaken;
}

/**
 * @param {Tables} tables
 * @param {Fight} fight
 */
function put({ fights, headings }, fight) {
  fights.put(fight);
  headings.put(headingOf(fight));
}

/**
 * @param {Tables} tables
 * @param {string} id
 */
function erase({ fights, headings, views }, id) {
  for (const table of [fights, headings, views]) table.delete(id);
}

/** @param {string} id */
export const readView = (id) => transact("readonly", ({ views }) => resultOf(views.get(id)));

/** @param {{id: string}} view */
export const writeView = (view) => transact("readwrite", async ({ views }) => views.put(view));

/**
 * The fights that formats 1 and 2 stored, with the text of whatever is damaged among them.
 * @returns {{fights: Fight[], damaged: string[]} | undefined}
 */
export function readOlderFormats() {
  const text = readNote("fights");
  if (text === null) return undefined;
  const damaged = [readNote("fights:damaged") ?? []].flat();
  try {
    const { format, data } = JSON.parse(text);
    if (format >= FORMAT) return undefined;
    const fights = upgraded(data, format).flatMap((fight, at) => {
      if (isFight(fight)) return fight;
      const rest = salvaged(fight);
      damaged.push(JSON.stringify(data[at]));
      sayDamaged(rest);
      return rest ?? [];
    });
    return { fights, damaged };
  } catch {
    sayDamaged(undefined);
    return { fights: [], damaged: [...damaged, text] };
  }
}

/**
 * Call this only once the fights of `readOlderFormats` are safe in the database.
 * @param {string[]} texts
 */
export async function dropOlderFormats(texts) {
  await transact("readwrite", async ({ damaged }) => {
    for (const [at, text] of texts.entries()) damaged.put({ id: `${at} ${Date.now()}`, text });
  });
  writeNote("fights", MARK);
  for (const name of ["fights:damaged", "fight-cache"]) writeNote(name, null);
}

/** @param {Fight | undefined} rest */
function sayDamaged(rest) {
  const what = rest ? `The fight "${titleOf(rest)}" was damaged, and opens as far as it can.` : "A fight was damaged.";
  notify(`${what} What was stored has been set aside, and goes into an export.`, { key: "damaged", stays: true });
}
