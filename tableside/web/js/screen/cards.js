/** The cards of a screen that is built in the browser. */

import { all, make, one } from "../dom.js";
import { enhance } from "../features.js";
import { loadData } from "../site.js";
import { cut } from "./cut.js";

/** @import { Pin } from "./stored.js" */

/**
 * A function that shows these pins, in order. Cards that stay are not rebuilt, so their inputs last.
 * @param {HTMLElement} screen
 */
export function cardsIn(screen) {
  const holder = one(screen, ".ts-pins");
  /** @type {Map<string, HTMLElement>} */
  let cards = new Map();

  /**
   * @param {HTMLElement} card
   * @param {Pin} pin
   */
  async function fill(card, { target, title }) {
    const saying = (/** @type {(string | Node)[]} */ ...words) =>
      card.replaceChildren(
        make("h2", {}, make("span", { class: "ts-title" }, title)),
        make("p", { class: "ts-note ts-ui" }, ...words),
      );
    try {
      const found = await cut(target);
      const { rulesets } = await loadData("screen");
      if (found) {
        Object.assign(card.dataset, { title: found.title, ruleset: found.ruleset });
        card.dataset.from = rulesets[found.ruleset] ?? "";
        card.replaceChildren(...found.parts);
      } else {
        saying("This is no longer on the site. It may have been renamed or removed.");
      }
    } catch (error) {
      const retry = make("button", { type: "button" }, "Retry");
      retry.addEventListener("click", () => fill(card, { target, title }));
      saying(`This could not be loaded. ${error instanceof Error ? error.message : error} `, retry);
    }
    await refresh();
  }

  function refresh() {
    const sources = new Set(all(holder, "[data-from].ts-pinned").map((card) => card.dataset.from));
    holder.toggleAttribute("data-mixed", sources.size > 1);
    return enhance(holder);
  }

  /** @param {Pin} pin */
  function newCard(pin) {
    const card = make("div", { class: "ts-pinned", "data-card": pin.target, "data-title": pin.title });
    fill(card, pin);
    return card;
  }

  return (/** @type {Pin[]} */ pins) => {
    const before = cards;
    cards = new Map(pins.map((pin) => [pin.target, before.get(pin.target) ?? newCard(pin)]));
    for (const [target, card] of before) if (!cards.has(target)) card.remove();
    [...cards.values()].forEach((card, at) => {
      if (holder.children[at] !== card) holder.insertBefore(card, holder.children[at] ?? null);
    });
    refresh();
  };
}
