/** Starts Python while the reader is still reading, but only on a device where its last start went well. */

import { isPacked, root } from "../site.js";
import { readNote, writeNote } from "../storage/notes.js";
import { call, prepare, watchStarts } from "./python.js";

const STARTS_WELL = "python-starts-well";
const LAST_USED = "last-calculator";

/** @param {() => Promise<unknown>} loadScripts Fetches what a calculator needs besides Python. */
export function startAhead(loadScripts) {
  watchStarts(record);
  document.addEventListener("tableside:python", () => {
    const id = document.querySelector("form[data-calculator]")?.getAttribute("data-calculator");
    if (id) writeNote(LAST_USED, id);
  });
  // Each page of a packed site has its own Python, so one started ahead would never be used.
  if (isPacked || !readNote(STARTS_WELL)) return;
  const start = () => {
    // A reader keeps to one game, whose calculators share most of their code and tables. Running one loads them.
    const calculator = readNote(LAST_USED);
    if (calculator) call({ calculator, inputs: {}, root }).catch(() => {});
    else prepare();
    loadScripts().catch(() => {});
  };
  if (document.readyState === "complete") start();
  else addEventListener("load", start);
}

/**
 * The mark is off during a start, so that one which crashes the tab is not tried unasked on the next visit.
 * @param {Promise<unknown>} start
 */
async function record(start) {
  const before = readNote(STARTS_WELL);
  const onLeaving = () => before && mark(true);
  addEventListener("pagehide", onLeaving);
  mark(false);
  await start.then(
    () => mark(true),
    () => {},
  );
  removeEventListener("pagehide", onLeaving);
}

/** @param {boolean} well */
const mark = (well) => writeNote(STARTS_WELL, well ? "true" : null);
