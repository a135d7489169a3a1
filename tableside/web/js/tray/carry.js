/** "Use in": takes the reader to a calculator, which follows the tray from then on. */

import { formOf, handOver } from "../calculator/handover.js";
import { root } from "../site.js";
import { rankedTakers, settingsOf } from "./settings.js";

/** @import { Taker, TrayData } from "./lines.js" */
/** @import { Line } from "./stored.js" */

/**
 * The calculators that take any of a ruleset's lines: of those that take the most, this page's come first.
 * @param {TrayData} data
 * @param {string} ruleset
 * @param {Line[]} lines
 */
export function takersOf(data, ruleset, lines) {
  const distance = (/** @type {Taker} */ taker) => {
    const box = formOf(taker.id)?.getBoundingClientRect();
    if (box) return Math.max(box.top - innerHeight / 2, innerHeight / 2 - box.bottom, 0);
    return Number.MAX_SAFE_INTEGER;
  };
  const taken = (/** @type {Taker} */ taker) => lines.filter((line) => settingsOf(data, taker, line).length).length;
  return rankedTakers(data, ruleset, lines).sort((a, b) => taken(b) - taken(a) || distance(a) - distance(b));
}

/** @param {Taker} taker */
export function carry(taker) {
  handOver(taker.id, root + taker.url, { tray: true });
}
