/** What the browser has refused to store. `keeping.js` shows it on every page until it is saved. */

/** The cause, by what the reader calls the data. @type {Map<string, string>} */
export const unsaved = new Map();

/**
 * @param {string} label
 * @param {string} cause Empty once the data is saved.
 */
export function noteUnsaved(label, cause) {
  if (cause === (unsaved.get(label) ?? "")) return;
  if (cause) unsaved.set(label, cause);
  else unsaved.delete(label);
  document.dispatchEvent(new Event("tableside:unsaved"));
}

/** @param {unknown} error What the browser threw. */
export function causeOf(error) {
  const name = error instanceof DOMException ? error.name : "";
  if (name === "VersionError") return NEWER;
  return `this browser's storage is ${name === "QuotaExceededError" ? "full" : "blocked"}.`;
}

export const NEWER = "a newer version of this site stored it. Export, then reload the page.";
