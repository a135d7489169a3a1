/** All that the reader has stored, as one JSON file: `{"tableside": FORMAT, "data": {store name: its data}}`. */

import { isFight, titleOf, upgraded } from "../fight/list.js";
import { everyFight, receive } from "../fight/stored.js";
import { characterStore } from "../fight/stored-characters.js";
import { notify } from "../notice.js";
import { saveFile } from "../offline/downloads.js";
import { rulingStore } from "../rulings/stored.js";
import { pinStore } from "../screen/stored.js";
import { trayStore } from "../tray/stored.js";
import { FORMAT, isRecord } from "./store.js";

/** @type {import("./store.js").Store<any>[]} */
const STORES = [characterStore, rulingStore, trayStore, pinStore];
/** Two thousand long fights come to about this much. */
const MOST_MEGABYTES = 100;

/**
 * Add an export's data to what is stored, and tell the reader how that went.
 * @param {File} file
 */
export async function importFile(file) {
  try {
    const data = await read(file);
    const found = STORES.filter(({ name }) => Object.hasOwn(data, name));
    const saved = found.map((store) => store.update((mine) => store.merge(mine, data[store.name])));
    const { outcomes, isSaved } = await receive(data.fights ?? []);
    if (!isSaved || !saved.every(Boolean)) return;
    const differing = outcomes.filter(({ outcome }) => outcome === "different").map(({ fight }) => titleOf(fight));
    const choice = `The file has another version of ${differing.join("; ")}. Choose between them on the Fight page.`;
    const rest = differing.length ? choice : "What was here before is kept too.";
    notify(`Imported ${file.name}. ${rest}`, { key: "import", stays: differing.length > 0 });
  } catch (error) {
    const cause = /** @type {Error} */ (error).message;
    notify(`${file.name} was not imported: ${cause} Nothing has changed.`, { key: "import", stays: true });
  }
}

export async function exportAll() {
  const { fights, damaged } = await everyFight();
  const data = Object.fromEntries(STORES.map((store) => [store.name, store.get()]));
  const unreadable = Object.fromEntries(STORES.map((store) => [store.name, store.unreadable()]));
  const text = JSON.stringify({
    tableside: FORMAT,
    data: { ...data, fights },
    unreadable: { ...unreadable, fights: damaged.join("\n") || undefined },
  });
  saveFile(new Blob([text], { type: "application/json" }), `tableside-${new Date().toISOString().slice(0, 10)}.json`);
}

/**
 * A file's data, checked whole before any of it is stored. Throws the cause.
 * @param {File} file
 * @returns {Promise<Record<string, any>>}
 */
async function read(file) {
  if (file.size > MOST_MEGABYTES * 2 ** 20) throw new Error(`it is too large, over ${MOST_MEGABYTES} MB.`);
  const parsed = await new Response(file).json().catch(() => {
    throw new Error("it is damaged, or is not JSON.");
  });
  if (!isRecord(parsed) || !Number.isInteger(parsed.tableside) || parsed.tableside < 1) {
    throw new Error("it is not a Tableside export.");
  }
  if (parsed.tableside > FORMAT) {
    throw new Error(`it is from a newer Tableside (format ${parsed.tableside}; this site reads ${FORMAT}).`);
  }
  const { data } = parsed;
  if (!isRecord(data)) throw new Error("it is damaged: it has no data.");
  const parts = Object.entries(data).map(([name, part]) => {
    if (name === "fights") return [name, readFights(part, parsed.tableside)];
    const store = STORES.find((one) => one.name === name);
    const current = store?.upgrade(part, parsed.tableside);
    if (!store?.isValid(current)) throw new Error(`its "${name.slice(0, 40)}" part is damaged.`);
    return [name, current];
  });
  return Object.fromEntries(parts);
}

/**
 * @param {unknown} part
 * @param {number} format
 */
function readFights(part, format) {
  if (!Array.isArray(part)) throw new Error('its "fights" part is damaged.');
  const fights = upgraded(part, format);
  const damaged = fights.findIndex((fight) => !isFight(fight));
  if (damaged >= 0) throw new Error(`its "fights" part is damaged, at fight ${damaged + 1}.`);
  return fights;
}
