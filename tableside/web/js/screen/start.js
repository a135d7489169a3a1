/** The pin on every table, calculator and heading. */

import { all, make, on, one, textOf } from "../dom.js";
import { notify } from "../notice.js";
import { loadData } from "../site.js";
import { joinPins, pinStore } from "./stored.js";

/** @import { Pin } from "./stored.js" */

let latest = "";
/** The ruleset of the last page in this visit that had one. */
export const lastRuleset = () => latest;

export function startPins() {
  on(document, "click", "[data-pin]", ({ dataset: { pin: target = "", title = "" } }) => {
    if (pinStore.get().some((pin) => pin.target === target)) return unpin(target);
    const saved = pinStore.update((pins) => joinPins(pins, [{ target, title }]));
    if (saved) notify("Pinned to your screen.", { key: "pin" });
  });
  document.addEventListener("tableside:content", async () => {
    const data = await loadData("screen").catch(() => undefined);
    if (data && "screen:" in data.homes) offerPins();
  });
  pinStore.subscribe(press);
  document.addEventListener("tableside:page", () => {
    latest = document.querySelector("article")?.dataset.ruleset || latest;
  });
}

/** @param {string} target */
export function unpin(target) {
  const before = pinStore.get();
  const at = before.findIndex((pin) => pin.target === target);
  const undo = () =>
    pinStore.update((pins) =>
      joinPins(pins.slice(0, at), [before[at], ...pins.slice(at).filter((pin) => pin.target !== target)]),
    );
  pinStore.update((pins) => pins.filter((pin) => pin.target !== target));
  if (at >= 0) notify(`Unpinned ${before[at].title}.`, { key: "pin", action: { label: "Undo", run: undo } });
}

/** @param {Pin} pin */
export const pinButton = ({ target, title }) =>
  make("button", { type: "button", "data-pin": target, "data-title": title, "aria-label": `Pin ${title}` });

function offerPins() {
  const article = document.querySelector("article");
  if (!article) return;
  /** @type {(holder: Element, target: string, title: string) => void} */
  const offer = (holder, target, title) => {
    if (!holder.querySelector("[data-pin]")) holder.append(pinButton({ target, title }));
  };
  for (const part of all(article, "[data-table]:not(form *), form[data-calculator]")) {
    const { table, calculator } = part.dataset;
    offer(
      one(part, ".ts-tools"),
      table ? `table:${table}` : `calculator:${calculator}`,
      textOf(one(part, ".ts-title")),
    );
  }
  for (const heading of all(article, ".ts-pinned > :is(h2, h3):first-child")) {
    const { card = "", title = "" } = heading.parentElement?.dataset ?? {};
    offer(heading, card, title);
  }
  const { page, ruleset } = article.dataset;
  if ((page || ruleset) && !article.querySelector(".ts-screen, [data-tracker], .ts-index")) {
    for (const heading of all(article, ":is(h1, h2, h3, h4)[id]:not([class^=ts-]:not(.ts-shelf, .ts-statblock) *)")) {
      offer(heading, heading.matches("h1") ? `${page}` : `${page}#${heading.id}`, textOf(heading).replace(/¶$/, ""));
      // A heading's pin shows on hover or focus. With no mouse, a tap on the heading gives it the focus.
      heading.onclick = () =>
        getSelection()?.isCollapsed !== false && one(heading, "[data-pin]").focus({ preventScroll: true });
    }
  }
  press();
}

function press() {
  const pinned = new Set(pinStore.get().map((pin) => pin.target));
  for (const button of all(document, "[data-pin]")) button.ariaPressed = String(pinned.has(button.dataset.pin ?? ""));
}
