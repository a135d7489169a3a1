/** The site's rulings that have options, and a reader's choices among them in words. */

import { loadData } from "../site.js";

/** @import { Choices } from "./stored.js" */
/**
 * As `publish/rulings.py` writes it.
 * @typedef {object} Ruling
 * @property {string} topic
 * @property {string} anchor The id of its row.
 * @property {string} published
 * @property {Record<string, string>} sentences For each option, the rule that it makes, as HTML.
 * @property {string} chooser The HTML of its radio buttons.
 */

/** @returns {Promise<Map<string, Ruling>>} */
export const loadRulings = async () => new Map(Object.entries(await loadData("rulings")));

/**
 * The ruling for which an option is a house rule. There is none if it is the publisher's, or is no longer offered.
 * @param {Map<string, Ruling>} rulings
 * @param {string} id
 * @param {string | undefined} option
 */
export function changedBy(rulings, id, option) {
  const ruling = rulings.get(id);
  return ruling && option && option !== ruling.published && Object.hasOwn(ruling.sentences, option)
    ? ruling
    : undefined;
}

/**
 * "Tied attack: hits; Criticals: margin"
 * @param {Choices} choices
 */
export async function describeChoices(choices) {
  const rulings = await loadRulings().catch(() => undefined);
  const parts = Object.entries(choices).map(([id, option]) => {
    const ruling = rulings?.get(id);
    const isOffered = !rulings || (ruling && Object.hasOwn(ruling.sentences, option));
    return `${ruling?.topic ?? id.slice(0, 60)}: ${option.slice(0, 60)}${isOffered ? "" : " (not offered here, so not followed)"}`;
  });
  return parts.join("; ");
}
