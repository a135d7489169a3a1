/** Makes the text of pages, hits and popovers say what the reader's house rules make of it. */

import { all, make } from "../dom.js";
import { root } from "../site.js";
import { changedBy } from "./words.js";

/** @import { Choices } from "./stored.js" */
/** @import { Ruling } from "./words.js" */

/** The words that a reworded sentence was published with. @type {WeakMap<Element, Node[]>} */
const published = new WeakMap();

/** A table's cell or note that links to a ruling. */
const CELL_LINKS = ':is(td, .ts-notes, .ts-extract :is(dd, .ts-note)) a[href*="rulings--"]:not(.ts-ruling)';

/**
 * @param {Element} parent
 * @param {Map<string, Ruling>} rulings
 * @param {Choices} choices
 */
export function reword(parent, rulings, choices) {
  const sentenceOf = (/** @type {string} */ id) => {
    const ruling = changedBy(rulings, id, choices[id]);
    return ruling && nodesOf(ruling.sentences[choices[id]]);
  };
  for (const remark of all(parent, ".ts-house")) remark.remove();

  for (const place of all(parent, "[data-in-force]")) {
    const sentence = sentenceOf(place.dataset.inForce ?? "");
    if (sentence && !published.has(place)) published.set(place, [...place.childNodes]);
    const words = sentence ? [...sentence, remark(" (house rule)")] : published.get(place);
    if (words) place.replaceChildren(...words);
  }

  // An author's own words cannot be replaced, so the rule in force follows them.
  const ids = new Map([...rulings].map(([id, { anchor }]) => [anchor, id]));
  for (const place of all(parent, `[data-by-ruling], ${CELL_LINKS}`)) {
    const id = place.dataset.byRuling ?? ids.get(place.getAttribute("href")?.split("#")[1] ?? "") ?? "";
    const sentence = sentenceOf(id);
    if (sentence) place.after(remark(" (house rule: ", ...(sentence.length ? sentence : [choices[id]]), ")"));
  }

  for (const example of all(parent, ".ts-example[data-differs]")) {
    /** @type {Record<string, string[]>} */
    const differs = JSON.parse(example.dataset.differs ?? "");
    const others = Object.keys(differs).filter((id) => differs[id].includes(choices[id]));
    const followed = others.map((id) => `${rulings.get(id)?.topic}: ${rulings.get(id)?.published}`).join("; ");
    const text = `This example follows the published ruling (${followed}). Under your house rule it comes out differently.`;
    if (others.length) example.firstElementChild?.after(make("p", { class: "ts-house" }, text));
  }
}

/** @param {...(Node | string)} parts */
const remark = (...parts) => make("span", { class: "ts-house" }, ...parts);

/** @param {string} html From the build, with addresses from the site's root. */
export function nodesOf(html) {
  const holder = make("span");
  holder.innerHTML = html;
  for (const link of all(holder, "a")) link.setAttribute("href", new URL(link.getAttribute("href") ?? "", root).href);
  return [...holder.childNodes];
}
