/** The bar that shows a roll of dice written in the page, with a modifier and Again. */

import { make, textOf } from "../dom.js";
import { throwDice, withModifier, written } from "../roll.js";

const result = make("output", { "aria-live": "polite" });
const modifier = make("input", { type: "number", step: "1", placeholder: "±0", "aria-label": "Modifier" });
const again = make("button", { type: "button" }, "Again");
const close = make("button", { type: "button", "aria-label": "Close" }, "×");
const bar = make("div", { class: "ts-dice-bar ts-ui", role: "region", "aria-label": "Dice" });
bar.append(result, modifier, again, close);

/** @type {{button: HTMLElement, total: number, faces: number[]} | undefined} */
let last;

/** @param {HTMLElement} button */
export function rollWritten(button) {
  // A modifier belongs to the dice that it was typed for.
  if (button !== last?.button) modifier.value = "";
  last = { button, ...throwDice(JSON.parse(button.dataset.dice ?? "")) };
  if (!bar.isConnected) document.body.append(bar);
  show();
  result.animate({ opacity: [0.2, 1] }, 250);
}

function show() {
  if (!last) return;
  const { button, total, faces } = last;
  const added = Number(modifier.value) || 0;
  const dice = faces.length ? `${textOf(button)} (${faces.map(written).join(", ")})` : textOf(button);
  const working = added ? `${dice}: ${withModifier(total, added)}` : dice;
  result.replaceChildren(make("b", {}, written(total + added)), " ", make("small", {}, working));
}

function dismiss() {
  if (bar.contains(document.activeElement)) last?.button.focus({ preventScroll: true });
  bar.remove();
  last = undefined;
}

modifier.addEventListener("input", show);
again.addEventListener("click", () => last && rollWritten(last.button));
close.addEventListener("click", dismiss);
document.addEventListener("keydown", ({ key }) => key === "Escape" && dismiss());
document.addEventListener("tableside:page", dismiss);
// It must not lie over the tray, the search or whatever else the reader turns to.
document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && !target.closest(".ts-dice-bar, .ts-dice")) dismiss();
});
