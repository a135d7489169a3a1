/** A roll table's controls. The number typed or rolled lights its row, and the row is repeated beside the box. */

import { all, make, one } from "../dom.js";
import { chance } from "../roll.js";
import { memoryOf } from "./memory.js";
import { describe, diceOf, MAX_ROLLS, rollsOn, rollTable, select } from "./outcome.js";

/**
 * A roll is kept as its random numbers, so that it comes out the same after a reload or a change of modifier.
 * @typedef {object} State
 * @property {string | null} typed Null when Roll was tapped.
 * @property {string} modifier
 * @property {number} picked
 * @property {number[]} chances
 */

/**
 * @param {HTMLElement} figure
 * @param {HTMLElement[]} rows In the author's order.
 * @param {(row: HTMLTableRowElement) => void} reveal
 */
export async function rollable(figure, rows, reveal) {
  const table = rollTable(figure, rows);
  const box = /** @type {HTMLInputElement | null} */ (figure.querySelector(".ts-rolled"));
  const modifierBox = /** @type {HTMLInputElement | null} */ (figure.querySelector(".ts-roll-modifier"));
  const picker = /** @type {HTMLSelectElement | null} */ (figure.querySelector(".ts-roll-column"));
  const outcome = make("div", { class: "ts-outcome", role: "status" });
  one(figure, ".ts-finders").after(outcome);
  const memory = /** @type {ReturnType<typeof memoryOf<State>>} */ (memoryOf(figure, "roll"));
  /** @type {State} */
  let state = memory.recall() ?? {
    typed: box?.value ?? "",
    modifier: modifierBox?.value ?? "",
    picked: 0,
    chances: [],
  };
  // The site may have changed since.
  if (state.picked >= table.columns.length) state.picked = 0;

  /** @param {Partial<State>} changes */
  async function change(changes) {
    state = { ...state, ...changes };
    const lit = await show();
    memory.keep(state);
    const row = lit[0]?.closest("tr");
    if (row && !table.each) reveal(row);
    return lit[0];
  }

  async function show() {
    const mine = state;
    let used = 0;
    const random = () => (mine.chances[used++] ??= chance());
    const parts = rollsOn(table, mine.picked);
    const typed = mine.typed === null ? [] : numbersIn(mine.typed, parts);
    const modifier = Number(mine.modifier);
    const fault = typeof typed === "string" ? typed : wholeNumberFault(modifier);
    const nothingTyped = mine.typed !== null && !typed.length;
    const selections =
      fault || nothingTyped || typeof typed === "string"
        ? []
        : parts.map((part, at) => select(table, part, random, { typed: typed[at], modifier }));
    if (box && mine.typed === null && selections.length) box.value = selections.map(({ result }) => result).join(" ");
    const budget = { random, left: MAX_ROLLS };
    const entries = [];
    for (const selection of selections) entries.push(await describe(table, selection, budget, { picked: mine.picked }));
    if (mine !== state) return [];
    const lit = selections.flatMap((selection) => selection.lit);
    for (const element of all(figure, "[data-rolled]")) delete element.dataset.rolled;
    for (const element of lit) element.dataset.rolled = "";
    outcome.replaceChildren(...(fault ? [fault] : entries));
    return lit;
  }

  function showDice() {
    if (box)
      box.placeholder =
        diceOf(table.columns[state.picked])
          .map(({ notation }) => notation)
          .join(" ") || "Number";
  }

  box?.addEventListener("input", () => change({ typed: box.value, chances: [] }));
  box?.addEventListener("focus", () => box.select());
  box?.addEventListener("keydown", async ({ key }) => {
    if (key === "Enter") (await change({}))?.scrollIntoView({ block: "nearest" });
  });
  modifierBox?.addEventListener("input", () => change({ modifier: modifierBox.value }));
  picker?.addEventListener("change", () => {
    change({ picked: Number(picker.value) });
    showDice();
  });
  figure.querySelector(".ts-roll")?.addEventListener("click", () => {
    change({ typed: null, chances: [] });
    outcome.animate({ opacity: [0.2, 1] }, 250);
  });

  if (box) box.value = state.typed ?? "";
  if (modifierBox) modifierBox.value = state.modifier;
  if (picker) picker.value = String(state.picked);
  showDice();
  await show();
}

/** @param {number} modifier */
function wholeNumberFault(modifier) {
  return Number.isSafeInteger(modifier) ? "" : "Type a whole number for the modifier.";
}

/**
 * The results for each of the rolls, or what is wrong with the text. One number does for them all.
 * @param {string} text
 * @param {ReturnType<typeof rollsOn>} parts
 * @returns {number[][] | string}
 */
function numbersIn(text, parts) {
  const tidy = text.replace(/[−–]/g, "-").trim();
  if (/^[+-]?$/.test(tidy)) return [];
  const words = tidy.split(/[\s,]+/).filter(Boolean);
  const isNumbers = words.every((word) => /^[+-]?\d+$/.test(word));
  /** @type {(word: string, roll: import("./outcome.js").Roll | undefined) => number} */
  const read = (word, roll) => (/^0+$/.test(word) ? roll?.zeros[word.length - 1] : undefined) ?? Number(word);
  const both = diceOf(parts[0].roll);
  if (both.length === 2) {
    // "25" can only mean 2 and 5 on dice that show one digit each.
    const isSmall = both.every(({ spans }) => spans.flat(2).every((end) => end !== null && end < 10));
    const pair = isSmall && /^\d\d$/.test(tidy) ? [...tidy] : words;
    if (!isNumbers || pair.length !== 2) return `Type the ${both[0].notation}, a space, and the ${both[1].notation}.`;
    return parts.map(() => pair.map((word, at) => read(word, both[at])));
  }
  if (!isNumbers || ![1, parts.length].includes(words.length)) {
    return parts.length > 1 ? `Type one whole number, or ${parts.length} with spaces between.` : "Type a whole number.";
  }
  return parts.map(({ roll }, at) => [read(words[at] ?? words[0], roll)]);
}
