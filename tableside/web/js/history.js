/**
 * The one way to read and change the tab's entry in the history. Browsers refuse changes that come too quickly: Safari
 * does after 100 in 30 seconds. A refused change is kept, read in place of the entry, and made as soon as it is allowed.
 */

import { root } from "./site.js";

const KEY = `tableside:${new URL(root).pathname}:refused-changes`;
const RETRY_MILLISECONDS = 1000;

/** @type {Record<string, {state: any, address: string}>} By entry. The tab stores them, so that they outlast a reload. */
const refused = storedChanges();
let retry = 0;

const entryName = () => history.state?.entry ?? location.href;

/** @returns {any} */
export const entryState = () => refused[entryName()]?.state ?? history.state;
export const entryAddress = () => refused[entryName()]?.address ?? location.href;

/**
 * @param {object} parts Those of the entry's state that change.
 * @param {string | URL} [address]
 */
export function changeEntry(parts, address = entryAddress()) {
  const name = entryName();
  const change = { state: { ...entryState(), ...parts }, address: new URL(address, entryAddress()).href };
  if (isAllowed("replaceState", change.state, change.address)) {
    if (!refused[name]) return;
    delete refused[name];
  } else {
    refused[name] = change;
    clearTimeout(retry);
    retry = setTimeout(catchUp, RETRY_MILLISECONDS);
  }
  try {
    sessionStorage.setItem(KEY, JSON.stringify(refused));
  } catch {
    // Storage is blocked or full, so the change lasts only until the next full load.
  }
}

/**
 * @param {string | URL} address
 * @returns {boolean} False if the browser refuses. A full load is then the only way there.
 */
export const addEntry = (address) => isAllowed("pushState", null, String(address));

/**
 * Safari and Firefox refuse with an error, and Chrome without a word.
 * @param {"pushState" | "replaceState"} method
 * @param {object | null} state
 * @param {string} address
 */
function isAllowed(method, state, address) {
  try {
    history[method](state, "", address);
  } catch {
    return false;
  }
  return location.href === address && JSON.stringify(history.state) === JSON.stringify(state);
}

function catchUp() {
  if (refused[entryName()]) changeEntry({});
}

function storedChanges() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
  } catch {
    return {};
  }
}

catchUp();
addEventListener("popstate", catchUp);
