/** What the reader is told about the offline copy. The footer shows `data-offline` at all times. */

import { changeEntry, entryAddress } from "../history.js";
import { dismiss, notify } from "../notice.js";
import { noted } from "../storage/notes.js";
import { persist } from "./install.js";

const retry = (/** @type {() => void} */ run) => ({ label: "Retry", run });

/** @param {"storing" | "ready" | "incomplete" | "unavailable"} state */
export function mark(state) {
  document.documentElement.dataset.offline = state;
}

/**
 * @param {{version: string, live: boolean, leftOut?: string[]}} copy `live` is true under a live-reloading server,
 *   where every save is a new version. `leftOut` names optional files, such as images, that could not be stored.
 */
export function ready({ version, live, leftOut = [] }) {
  const mended = document.documentElement.dataset.offline === "incomplete";
  mark("ready");
  const before = noted("offline-version", version);
  if (before === null) persist();
  if (before === null || mended) {
    notify("Ready offline. The whole site is stored on this device.", { key: "offline" });
  } else if (before !== version && !live) {
    dismiss("offline");
    const kept = pageWasRemoved ? "Your saved data is kept." : "Your inputs and saved data are kept.";
    notify(`This site has been updated. ${kept}`, { key: "update", stays: true });
  }
  const lacking = leftOut.map((path) => path.split("/").at(-1));
  const isNews = noted("offline-left-out", lacking.join()) !== lacking.join() || mended;
  if (lacking.length && isNews) {
    const more = lacking.length > 3 ? ` and ${lacking.length - 3} more` : "";
    const names = lacking.slice(0, 3).join(", ") + more;
    notify(`Ready offline, except for ${names}, which could not be stored.`, { key: "offline", stays: true });
  }
}

let pageWasRemoved = false;

/** The service worker adds `?page-removed` when it shows this page in place of another. */
export function explainRemovedPage() {
  const address = new URL(entryAddress());
  pageWasRemoved = address.searchParams.has("page-removed");
  if (!pageWasRemoved) return;
  address.searchParams.delete("page-removed");
  changeEntry({}, address);
  notify("An update renamed or removed that page. This is the nearest one.", { key: "removed", stays: true });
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
