/** The reader's house rules: for each ruling on which they differ from the publisher, the option that they chose. */

import { isRecord, store } from "../storage/store.js";

/** @typedef {Record<string, string>} Choices Options, by IDs such as `house/tied-attack`. */

/**
 * @param {any} choices
 * @returns {choices is Choices}
 */
export const isChoices = (choices) =>
  isRecord(choices) && Object.values(choices).every((option) => typeof option === "string");

export const rulingStore = store({
  name: "rulings",
  label: "your house rules",
  empty: /** @type {Choices} */ ({}),
  isValid: isChoices,
  merge: (mine, imported) => ({ ...imported, ...mine }),
});

/** @param {string} id */
export const rulesetOf = (id) => id.slice(0, Math.max(id.lastIndexOf("/"), 0));

/**
 * One ruleset's house rules, in the order of their IDs, so that equal choices give equal text.
 * @param {string} ruleset
 * @returns {Choices}
 */
export function houseRules(ruleset) {
  const mine = Object.entries(rulingStore.get()).filter(([id]) => rulesetOf(id) === ruleset);
  return Object.fromEntries(mine.sort(([one], [other]) => (one < other ? -1 : 1)));
}

/**
 * Put these in place of all the reader's house rules for a ruleset.
 * @param {string} ruleset
 * @param {Choices} choices
 */
export function replaceHouseRules(ruleset, choices) {
  rulingStore.update((stored) => {
    const others = Object.entries(stored).filter(([id]) => rulesetOf(id) !== ruleset);
    return { ...Object.fromEntries(others), ...choices };
  });
}

/**
 * One ruleset's choices as they stand in a link: `tied-attack:hits;criticals:margin`.
 * @param {Choices} choices
 */
export function choicesText(choices) {
  const parts = Object.entries(choices).map(([id, option]) => `${id.split("/").at(-1)}:${option}`);
  return parts.sort().join(";");
}

/**
 * @param {string} ruleset
 * @param {string} text
 * @returns {Choices}
 */
export function choicesIn(ruleset, text) {
  const pairs = text
    .split(/;(?=[^\s:;]+:)/)
    .filter(Boolean)
    .map((part) => {
      const [key, ...option] = part.split(":");
      return [ruleset ? `${ruleset}/${key}` : key, option.join(":")];
    });
  return Object.fromEntries(pairs);
}
