/** A pin's link target, in its parts. `kit/links.py` describes the written form. */

/**
 * @typedef {object} Target
 * @property {string} kind "table", "calculator" or "page".
 * @property {string} name
 * @property {string} whole The written form without the anchor.
 * @property {string} anchor Empty when the target is the whole.
 */

/**
 * @param {string} text Such as `table:house/shields`, `calculator:house.attack` or `house/attacking#flanking`.
 * @returns {Target}
 */
export function parseTarget(text) {
  const [whole, anchor = ""] = text.split(/#(.*)/);
  const [, kind = "page", name = whole] = /^(table|calculator):(.*)/.exec(whole) ?? [];
  return { kind, name, whole, anchor };
}

/**
 * The id of the ruleset that a target is in, if it is in any.
 * @param {Target} target
 */
export function rulesetOf({ kind, name }) {
  return name.split(kind === "calculator" ? "." : "/")[0];
}
