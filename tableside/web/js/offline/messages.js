/** What the reader is told about the offline copy. The footer shows `data-offline` at all times. */

import { notify } from "../notice.js";
import { keyOf } from "../storage/store.js";

const clear = (/** @type {string} */ key) => document.querySelector(`[data-notice=${key}]`)?.remove();
const retry = (/** @type {() => void} */ run) => ({ label: "Retry", run });

/** @param {"storing" | "ready" | "incomplete" | "unavailable"} state */
export function mark(state) {
  document.documentElement.dataset.offline = state;
}

/**
 * Note something that must happen only once, and return what was noted before. Each tab has its own note, too.
 * @param {string} name
 * @param {string} value
 */
export function noted(name, value) {
  const key = keyOf(name);
  try {
    const before = sessionStorage.getItem(key) ?? localStorage.getItem(key);
    for (const storage of [sessionStorage, localStorage]) storage.setItem(key, value);
    return before;
  } catch {
    return null;
  }
}

/** Without this, a browser that is short of space may drop the copy and the reader's data. */
const persist = () => navigator.storage?.persist?.().catch(() => {});
// Browsers that refuse a site in a tab often grant an installed one.
addEventListener("appinstalled", persist);

/**
 * @param {string} version
 * @param {boolean} live True under a live-reloading server, where every save is a new version.
 */
export function ready(version, live) {
  const mended = document.documentElement.dataset.offline === "incomplete";
  mark("ready");
  const before = noted("offline-version", version);
  if (before === null) persist();
  if (before === null || mended) {
    notify("Ready offline. The whole site is stored on this device.", { key: "offline" });
  } else if (before !== version && !live) {
    clear("offline");
    notify("This site has been updated. Your inputs and saved data are kept.", { key: "update", stays: true });
  }
}

/** @param {string} cause */
export function unavailable(cause) {
  mark("unavailable");
  if (noted("offline-unavailable", cause) === cause) return;
  notify(`This site works, but cannot be stored for offline use. ${cause}`, { key: "offline", stays: true });
}

/**
 * @param {string} cause
 * @param {() => void} again
 */
export function incomplete(cause, again) {
  mark("incomplete");
  notify(`Part of this site is not stored for offline use. ${cause}`, {
    key: "offline",
    stays: true,
    action: retry(again),
  });
}

/**
 * @param {string} cause
 * @param {() => void} again
 */
export function updateFailed(cause, again) {
  notify(`An update could not be stored, so you still have the earlier version. ${cause}`, {
    key: "update",
    stays: true,
    action: retry(again),
  });
}

/** @param {() => void} run */
export function updateWaits(run) {
  notify("A new version of this site is ready.", { key: "update", stays: true, action: { label: "Update", run } });
}
