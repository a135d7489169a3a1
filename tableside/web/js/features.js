/** Brings elements to life, loading only the code that they need. */

import { all } from "./dom.js";

/** @type {[string, () => Promise<{mount: (element: any) => void}>][]} */
const FEATURES = [
  ["form[data-calculator]", () => import("./calculator/calculator.js")],
  [".ts-table", () => import("./table/table.js")],
  [".ts-screen", () => import("./screen/screen.js")],
  ["[data-tracker]", () => import("./fight/tracker.js")],
  ["[data-characters]", () => import("./fight/characters.js")],
];

const mounted = new WeakSet();

/**
 * Mount everything new under `parent`, then send it a bubbling `tableside:content` event.
 * @param {Element} parent
 */
export async function enhance(parent) {
  const mounting = FEATURES.map(async ([selector, load]) => {
    const fresh = all(parent, selector).filter((element) => !mounted.has(element));
    for (const element of fresh) mounted.add(element);
    for (const element of fresh) (await load()).mount(element);
  });
  parent.dispatchEvent(new Event("tableside:content", { bubbles: true }));
  await Promise.all(mounting);
}
