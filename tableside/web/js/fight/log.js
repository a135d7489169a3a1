/** The log of a fight, newest first, and a round of it as a post. */

import { make, on, one } from "../dom.js";
import { offerCopy } from "../post.js";
import { NOTE } from "./events.js";
import { fightLink } from "./link.js";
import { lastView } from "./playing.js";
import { openFight } from "./stored.js";

/** @import { Entry, FightEvent } from "./events.js" */
/** @import { Fight } from "./list.js" */

const PAGE = 60;

/** @param {HTMLElement} tracker */
export function wireLog(tracker) {
  const ruleset = tracker.dataset.tracker ?? "";
  const log = one(tracker, ".ts-log");
  let shown = PAGE;

  /** @param {FightEvent[]} events */
  function draw(events) {
    const entries = events.flatMap((event) => event.log ?? []);
    const items = [];
    let round = -1;
    for (const entry of entries.slice(-shown).reverse()) {
      if (entry.round !== round) items.push(make("li", { class: "ts-log-round" }, roundName(entry.round)));
      round = entry.round;
      items.push(make("li", { "data-log": "" }, lineOf(entry)));
    }
    if (entries.length > shown) {
      items.push(make("li", {}, make("button", { type: "button", "data-earlier": "" }, "Show earlier")));
    }
    log.hidden = !entries.length;
    one(log, "summary").replaceChildren("Log ", make("small", {}, entries.at(-1)?.text ?? ""));
    one(log, "ol").replaceChildren(...items);
  }

  on(log, "click", "[data-earlier]", () => {
    shown += 10 * PAGE;
    draw(openFight(ruleset)?.events ?? []);
  });
  offerCopy(one(tracker, ".ts-copy"), () => {
    const fight = openFight(ruleset);
    return fight?.events.length ? fightLink(tracker.id, fight).then((link) => roundPost(fight, link)) : null;
  });
  return draw;
}

/** @param {number} round */
const roundName = (round) => (round ? `Round ${round}` : "Before the fight");

/** @param {Entry} entry */
function lineOf({ text, working }) {
  if (!working.length) return text;
  const steps = working.map(([label, amount = ""]) =>
    make("li", {}, make("span", {}, label), " ", make("b", {}, amount)),
  );
  return make("details", { class: "ts-entry" }, make("summary", {}, text), make("ul", {}, ...steps));
}

/**
 * The latest round in which something was done, then how everyone stands.
 * @param {Fight} fight
 * @param {string} link
 * @returns {import("../post.js").Post}
 */
function roundPost(fight, link) {
  const view = lastView(fight);
  const deeds = fight.events.flatMap((event) => (event.do !== "next" && event.do !== NOTE && event.log) || []);
  const round = deeds.at(-1)?.round || view?.round || 0;
  const lines = deeds
    .filter((entry) => entry.round === round)
    .flatMap(({ text, working }) => [
      { label: text, strong: true },
      ...working.map(([label, amount]) => ({ label, amount, detail: true })),
    ]);
  const fighters = view?.fighters ?? [];
  const acting = fighters.find((fighter) => fighter.acting);
  const now = [acting?.name, `round ${view?.round}`, view?.turn].filter(Boolean).join(", ");
  return {
    title: [fight.name, roundName(round)].filter(Boolean).join(": "),
    lines: [
      ...lines,
      ...(acting ? [{ label: "Now", amount: now, strong: true }] : []),
      ...fighters.map(({ name, standing }) => ({ label: name, amount: standing })),
    ],
    link,
  };
}
