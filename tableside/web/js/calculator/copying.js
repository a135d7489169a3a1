/** Copies the result on show as a post. */

import { all, on, one, textOf } from "../dom.js";
import { notify } from "../notice.js";
import { copy, copyPost } from "../post.js";
import { withInputs } from "./address.js";
import { readInputs, typedIn } from "./fields.js";

/** @param {HTMLFormElement} form */
export function offerCopying(form) {
  on(form, "click", "[data-copy]", (button) => {
    if ("stale" in form.dataset) notify("There is no result to copy yet.");
    else copyPost(postOf(form), button.dataset.copy ?? "");
  });
  on(form, "click", "[data-copy-line]", (button) => copy(textOf(button.previousElementSibling?.lastChild ?? null)));
}

/**
 * @param {HTMLFormElement} form
 * @returns {import("../post.js").Post}
 */
function postOf(form) {
  const title = /** @type {HTMLAnchorElement} */ (one(form, "a.ts-title"));
  const rolled = all(form, "[data-field]:not([hidden])").filter(
    (field) => field.querySelector("[data-roll]") && typedIn(field).trim(),
  );
  const dice = rolled.map((field) => ({
    label: `${textOf(field.querySelector("label"))}, rolled on ${JSON.parse(one(field, "[data-roll]").dataset.roll ?? "").dice}`,
    amount: typedIn(field),
  }));
  const steps = all(form, ".ts-steps li").map((step) => {
    const label = /** @type {HTMLElement} */ (one(step, "span").cloneNode(true));
    label.querySelector("sup")?.remove();
    return { label: textOf(label), amount: textOf(step.querySelector("b")), strong: "sum" in step.dataset };
  });
  const values = all(form, ".ts-working > .ts-values > div:not([hidden])").flatMap((value) => {
    const records = all(value, "li").map((record) => ({ label: [...record.children].map(textOf).join(", ") }));
    return records.length ? records : [{ label: textOf(value.firstChild), amount: textOf(value.lastChild) }];
  });
  const plain = (/** @type {string} */ selector) => all(form, selector).map((part) => ({ label: textOf(part) }));
  return {
    title: `${textOf(title)}: ${textOf(one(form, ".ts-answer").firstChild)}`,
    lines: [...plain(".ts-post code"), ...dice, ...steps, ...values, ...plain(".ts-working .ts-note, .ts-rulings")],
    link: withInputs(title.href, form.dataset.calculator ?? "", readInputs(form)),
  };
}
