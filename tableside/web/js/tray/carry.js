/** Carries the tray's totals into a calculator. */

import { withInputs } from "../calculator/address.js";
import { fieldsOf, nameOf, typedIn, writeInputs } from "../calculator/fields.js";
import { notify } from "../notice.js";
import { navigate } from "../router.js";
import { root } from "../site.js";
import { cellOf, inWords, sum } from "./lines.js";

/** @import { Taker, Total, TrayData } from "./lines.js" */

/** What was last carried into each calculator's fields. @type {Map<string, Record<string, string>>} */
const carried = new Map();

/** @param {Taker} taker */
const formOf = (taker) => document.querySelector(`form[data-calculator="${CSS.escape(taker.id)}"]`);

/**
 * @param {Taker} taker
 * @param {Total[]} totals
 */
const takenBy = (taker, totals) => totals.filter(({ what }) => Object.values(taker.fields).flat().includes(what));

/**
 * The calculators that take any of these totals: this page's first, then those beside the lines' own tables,
 * then those that take the most.
 * @param {TrayData} data
 * @param {string} ruleset
 * @param {Total[]} totals
 */
export function takersOf(data, ruleset, totals) {
  const distance = (/** @type {Taker} */ taker) => {
    const box = formOf(taker)?.getBoundingClientRect();
    return box ? Math.max(box.top - innerHeight / 2, innerHeight / 2 - box.bottom, 0) : Number.MAX_SAFE_INTEGER;
  };
  const pages = totals.flatMap(({ lines }) => lines.map(({ id }) => cellOf(data, id)?.url.split("#")[0]));
  const kinship = (/** @type {Taker} */ taker) => pages.filter((page) => page === taker.url.split("#")[0]).length;
  const taken = (/** @type {Taker} */ taker) => takenBy(taker, totals).length;
  return data.calculators
    .filter((taker) => taker.ruleset === ruleset && taken(taker))
    .sort((a, b) => distance(a) - distance(b) || kinship(b) - kinship(a) || taken(b) - taken(a));
}

/**
 * @param {Taker} taker
 * @param {Total[]} totals
 */
export function carry(taker, totals) {
  const filled = Object.entries(taker.fields).flatMap(([name, whats]) => {
    const parts = totals.filter(({ what }) => whats.includes(what));
    return parts.length ? [[name, String(sum(parts))]] : [];
  });
  const inputs = Object.fromEntries(filled);
  const before = carried.get(taker.id) ?? {};
  carried.set(taker.id, inputs);
  const form = formOf(taker);
  if (!form) return void navigate(withInputs(root + taker.url, taker.id, inputs));

  // A total that has since left the tray must leave the calculator too. What the reader typed there stays.
  const left = fieldsOf(form).filter((field) => before[nameOf(field)] === typedIn(field));
  writeInputs(form, { ...Object.fromEntries(left.map((field) => [nameOf(field), field.dataset.default])), ...inputs });
  const shown = fieldsOf(form).flatMap((field) => (field.hidden ? [] : (taker.fields[nameOf(field)] ?? [])));
  const said = takenBy(taker, totals).map(
    (total) => inWords(total) + (shown.includes(total.what) ? "" : " (not used with these inputs)"),
  );
  notify(`${taker.title}: ${said.join(", ")}`, { key: "tray" });
  form.closest("details")?.setAttribute("open", "");
  form.scrollIntoView();
}
