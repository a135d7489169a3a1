/** The open tray: each total above its lines. */

import { make } from "../dom.js";
import { root } from "../site.js";
import { takersOf } from "./carry.js";
import { capital, cellOf, lineOf, signed, titleOf, totalsOf } from "./lines.js";

/** @import { Total, TrayData } from "./lines.js" */
/** @import { Line } from "./stored.js" */

/**
 * A button that `tray.js` answers by its action and key.
 * @param {string} action
 * @param {string} key
 * @param {string} text
 * @param {Record<string, string>} [attributes]
 */
export const button = (action, key, text, attributes = {}) =>
  make("button", { type: "button", "data-action": action, "data-key": key, ...attributes }, text);

/**
 * @param {TrayData} data
 * @param {Line[]} lines
 * @param {string} first The ruleset to put on top.
 */
export function sections(data, lines, first) {
  const rulesets = [...new Set(lines.map((line) => line.ruleset))].sort((a, b) => +(b === first) - +(a === first));
  if (!rulesets.length)
    return [make("p", { class: "ts-note" }, "Tap a modifier in a table or a search hit to add it.")];
  return rulesets.map((ruleset) => {
    const totals = totalsOf(lines, ruleset);
    const takers = takersOf(data, ruleset, lines).map(({ id, title }) => button("carry", id, title));
    return make(
      "section",
      { "data-ruleset": ruleset },
      Object.keys(data.rulesets).length > 1 ? make("h3", {}, titleOf(data, ruleset)) : "",
      ...totals.map((total) => totalList(data, total)),
      takers.length ? make("div", { class: "ts-takers" }, make("span", {}, "Use in"), ...takers) : "",
    );
  });
}

/**
 * @param {TrayData} data
 * @param {Total} total
 */
function totalList(data, { what, amount, lines }) {
  return make(
    "div",
    { class: "ts-total", "data-what": what },
    make("p", {}, make("b", { "data-total": "" }, signed(amount)), " ", capital(what)),
    make("ul", {}, ...lines.map((line) => item(data, line))),
  );
}

/**
 * @param {TrayData} data
 * @param {Line} line
 */
function item(data, { id, label, amount, kept, typed, ruling }) {
  const cell = cellOf(data, id);
  const origin = typed || lineOf(data, id) ? cell?.title : "No longer in the tables: check it";
  const words = [label, " ", make("small", {}, [origin, ruling].filter(Boolean).join(", "))];
  return make(
    "li",
    {},
    make("b", {}, signed(amount)),
    cell?.url ? make("a", { href: root + cell.url }, ...words) : make("span", {}, ...words),
    button("keep", id, "Keep", { "aria-pressed": String(Boolean(kept)), "aria-label": `Keep ${label}` }),
    button("remove", id, "×", { "aria-label": `Remove ${label}` }),
  );
}
