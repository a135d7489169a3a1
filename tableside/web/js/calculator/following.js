/** The tray's lines, as a calculator takes them. */

import { houseRules } from "../rulings/stored.js";
import { loadData } from "../site.js";
import { refreshed, ruled } from "../tray/lines.js";
import { offeredTo } from "../tray/settings.js";
import { trayStore } from "../tray/stored.js";

/**
 * What a request to Python gives as its `lines`.
 * @param {string} calculator
 * @param {import("../rulings/stored.js").Choices} [choices] The house rules in force, if they are not the reader's.
 */
export async function linesFor(calculator, choices = houseRules(calculator.split(".")[0])) {
  /** @type {import("../tray/lines.js").TrayData} */
  const data = await loadData("tray");
  const taker = data.calculators.find(({ id }) => id === calculator);
  return taker ? offeredTo(data, taker, ruled(data, refreshed(data, trayStore.get()), choices)) : [];
}
