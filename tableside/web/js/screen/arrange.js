/** The pins as a short list, where moving one does not mean dragging a whole table past another. */

import { all, make, on } from "../dom.js";
import { unpin } from "./start.js";
import { pinStore } from "./stored.js";

/** @type {[action: string, sign: string, label: (title: string) => string][]} */
const BUTTONS = [
  ["up", "↑", (title) => `Move ${title} up`],
  ["down", "↓", (title) => `Move ${title} down`],
  ["unpin", "×", (title) => `Unpin ${title}`],
];

/** The list, hidden, and the function that brings it up to date. */
export function arrangement() {
  const list = make("ol", { class: "ts-arrange ts-ui", "aria-label": "Order of pins", tabindex: "-1", hidden: "" });
  on(list, "click", "button", ({ dataset: { action, key = "" } }) => {
    if (action === "unpin") unpin(key);
    else move(key, action === "up" ? -1 : 1);
    const same = all(list, "button").find(({ dataset }) => dataset.action === action && dataset.key === key);
    (same ?? list).focus();
  });
  const update = () => {
    const items = pinStore.get().map(({ target, title }) => {
      const buttons = BUTTONS.map(([action, sign, label]) =>
        make("button", { type: "button", "data-action": action, "data-key": target, "aria-label": label(title) }, sign),
      );
      return make("li", {}, make("span", {}, title), ...buttons);
    });
    list.replaceChildren(...items);
  };
  return { list, update };
}

/**
 * @param {string} target
 * @param {number} by
 */
function move(target, by) {
  pinStore.update((pins) => {
    const at = pins.findIndex((pin) => pin.target === target);
    return pins[at] && pins[at + by] ? pins.with(at, pins[at + by]).with(at + by, pins[at]) : pins;
  });
}
