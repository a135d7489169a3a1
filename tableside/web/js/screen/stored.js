/** The pins on the reader's own GM screen, in order. */

import { isRecord, store } from "../storage/store.js";

/** @typedef {{target: string, title: string}} Pin The title is for telling the reader that the target is gone. */

/**
 * @param {Pin[]} mine
 * @param {Pin[]} others
 */
export const joinPins = (mine, others) => [
  ...mine,
  ...others.filter((pin) => !mine.some(({ target }) => target === pin.target)),
];

export const pinStore = store({
  name: "pins",
  label: "your screen",
  empty: /** @type {Pin[]} */ ([]),
  isValid: (pins) =>
    Array.isArray(pins) &&
    pins.every((pin) => isRecord(pin) && typeof pin.target === "string" && typeof pin.title === "string"),
  merge: joinPins,
});
