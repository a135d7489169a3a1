/** Carries the tray's totals into a calculator. */

import { withInputs } from "../calculator/address.js";
import { fieldsOf, nameOf, typedIn, writeInputs } from "../calculator/fields.js";
import { all, make, one, textOf } from "../dom.js";
import { notify } from "../notice.js";
import { navigate } from "../router.js";
import { root } from "../site.js";
import { cellOf, inWords, sum, totalsOf } from "./lines.js";

/** @import { Inputs } from "../calculator/fields.js" */
/** @import { Line } from "./stored.js" */
/** @import { Taker, Total, TrayData } from "./lines.js" */

/** What was last carried into each calculator. @type {Map<Taker, {inputs: Inputs, form: Element | null}>} */
const carried = new Map();

/** @param {Taker} taker */
const formOf = (taker) => document.querySelector(`form[data-calculator="${CSS.escape(taker.id)}"]`);

/**
 * @param {Taker} taker
 * @param {Total[]} totals
 */
const takenBy = (taker, totals) => totals.filter(({ what }) => Object.values(taker.fields).flat().includes(what));

/**
 * The calculators that take any of these totals: this page's first, then those that read the lines' tables or stand
 * beside them, then those that take the most.
 * @param {TrayData} data
 * @param {string} ruleset
 * @param {Total[]} totals
 */
export function takersOf(data, ruleset, totals) {
  const distance = (/** @type {Taker} */ taker) => {
    const box = formOf(taker)?.getBoundingClientRect();
    return box ? Math.max(box.top - innerHeight / 2, innerHeight / 2 - box.bottom, 0) : Number.MAX_SAFE_INTEGER;
  };
  const cells = totals.flatMap(({ lines }) => lines.flatMap(({ id }) => cellOf(data, id) ?? []));
  const kinship = (/** @type {Taker} */ { tables, url }) =>
    cells.filter((cell) => tables.includes(cell.table)).length +
    cells.filter((cell) => cell.url.split("#")[0] === url.split("#")[0]).length;
  const taken = (/** @type {Taker} */ taker) => takenBy(taker, totals).length;
  return data.calculators
    .filter((taker) => taker.ruleset === ruleset && taken(taker))
    .sort((a, b) => distance(a) - distance(b) || kinship(b) - kinship(a) || taken(b) - taken(a));
}

/**
 * @param {Taker} taker
 * @param {Total[]} totals
 * @returns {Inputs}
 */
function inputsFor(taker, totals) {
  const filled = Object.entries(taker.fields).flatMap(([name, whats]) => {
    const parts = totals.filter(({ what }) => whats.includes(what));
    return parts.length ? [[name, String(sum(parts))]] : [];
  });
  return Object.fromEntries(filled);
}

/**
 * @param {Taker} taker
 * @param {Total[]} totals
 */
export function carry(taker, totals) {
  const inputs = inputsFor(taker, totals);
  const before = carried.get(taker)?.inputs ?? {};
  const form = formOf(taker);
  carried.set(taker, { inputs, form });
  if (!form) return void navigate(withInputs(root + taker.url, taker.id, inputs));

  writeInputs(form, { ...emptied(form, before), ...inputs });
  const used = usedBy(taker, form, inputs);
  const said = takenBy(taker, totals).map(
    (total) => inWords(total) + (used.includes(total.what) ? "" : " (not used with these inputs)"),
  );
  notify(`${taker.title}: ${said.join(", ")}`, { key: "tray" });
  form.closest("details")?.setAttribute("open", "");
  form.scrollIntoView();
}

/**
 * The words whose totals are in these inputs, and in a field that is on show.
 * @param {Taker} taker
 * @param {Element} form
 * @param {Inputs} inputs
 */
const usedBy = (taker, form, inputs) =>
  fieldsOf(form).flatMap((field) => (!field.hidden && nameOf(field) in inputs ? taker.fields[nameOf(field)] : []));

/**
 * The defaults of the fields that still hold what was carried. What the reader typed over it stays.
 * @param {Element} form
 * @param {Inputs} before
 * @returns {Inputs}
 */
function emptied(form, before) {
  const untouched = fieldsOf(form).filter((field) => before[nameOf(field)] === typedIn(field));
  return Object.fromEntries(untouched.map((field) => [nameOf(field), field.dataset.default ?? ""]));
}

/**
 * Keep each calculator that holds the tray's totals true to the tray, so that a cleared modifier is not in the next
 * roll. One that the reader has since typed over, reset or opened afresh is left alone.
 * @param {TrayData} data
 * @param {Line[]} lines
 */
export function keepCarried(data, lines) {
  for (const [taker, before] of carried) {
    const form = formOf(taker);
    if (!form) continue;
    const held = Object.keys(before.inputs).length;
    const blank = emptied(form, before.inputs);
    if (Object.keys(blank).length < held || (!held && form !== before.form)) continue;

    const totals = totalsOf(lines, taker.ruleset);
    const own = fieldsOf(form).filter((field) => typedIn(field) !== field.dataset.default && !(nameOf(field) in blank));
    const inputs = inputsFor(taker, totals);
    for (const field of own) delete inputs[nameOf(field)];
    carried.set(taker, { inputs, form });
    if (JSON.stringify(inputs) !== JSON.stringify(before.inputs)) writeInputs(form, { ...blank, ...inputs });
    const counted = usedBy(taker, form, inputs);
    warnOfRepeats(
      data,
      form,
      totals.flatMap((total) => (counted.includes(total.what) ? total.lines : [])),
    );
  }
}

/**
 * Say so, beside the answer, if a carried line is also a step of its own: it was picked in the form as well.
 * @param {TrayData} data
 * @param {Element} form
 * @param {Line[]} lines
 */
function warnOfRepeats(data, form, lines) {
  const steps = all(form, ".ts-steps li:not([data-sum])").map((step) => ({
    rule: step.querySelector("a")?.href,
    amount: Number.parseFloat(textOf(step.querySelector("b")).replace("−", "-")),
  }));
  const twice = lines.filter(({ id, amount }) =>
    steps.some((step) => amount && step.amount === amount && step.rule === root + cellOf(data, id)?.url),
  );
  form.querySelector("[data-twice]")?.remove();
  if (!twice.length) return;
  const warning = `Counted twice, here and in the tray: ${twice.map(({ label }) => label).join(", ")}`;
  one(form, ".ts-answer").append(make("span", { class: "ts-failure", "data-twice": "" }, warning));
}
