/** The log of a fight, newest first, where an entry can be struck out or reopened, and any round copied as a post. */

import { make, on, one } from "../dom.js";
import { offerCopy } from "../post.js";
import { AMEND, inEffect, NOTE, ROLLS } from "./events.js";
import { fightLink } from "./link.js";
import { lastView } from "./playing.js";
import { differences } from "./review.js";
import { addEvent, openFight } from "./stored.js";

/** @import { Entry, FightEvent } from "./events.js" */
/** @import { Fight } from "./list.js" */
/** @import { Difference } from "./review.js" */
/** @import { Page } from "./tracker.js" */

const PAGE = 60;
/** These have nothing to enter again, or are changed from the fighter's row. */
const ONLY_STRUCK = ["leave", NOTE, ROLLS];

/**
 * @param {Page} page
 * @param {(at: number, event: FightEvent) => void} reopen
 */
export function wireLog({ tracker, ruleset, amend, fail }, reopen) {
  const log = one(tracker, ".ts-log");
  const rounds = /** @type {HTMLSelectElement} */ (one(log, "[data-post-round]"));
  const placeOf = (/** @type {HTMLElement} */ button) =>
    Number(button.closest("li[data-log]")?.getAttribute("data-log"));
  const eventAt = (/** @type {number} */ at) => inEffect(openFight(ruleset)?.events ?? [])[at];
  let shown = PAGE;
  /** @type {Map<number, Difference>} */
  let marked = new Map();
  /** @type {Promise<unknown> | undefined} */
  let review;

  function draw() {
    const fight = openFight(ruleset);
    const found = fight && differences(fight);
    if (found !== review) {
      [review, marked] = [found, new Map()];
      found?.then((those) => found === review && those.size && mark(those), fail);
    }
    const events = inEffect(fight?.events ?? []);
    const logged = events.flatMap((event, at) => (event.log ? { event, entry: event.log, at } : []));
    const listed = logged.filter(({ at }, place) => place >= logged.length - shown || marked.has(at));
    const items = [];
    let round = -1;
    for (const { event, entry, at } of listed.reverse()) {
      if (entry.round !== round) items.push(make("li", { class: "ts-log-round" }, roundName(entry.round)));
      round = entry.round;
      items.push(itemOf(event, entry, at, marked.get(at)));
    }
    if (logged.length > shown) items.push(make("li", {}, button("Show earlier", "data-earlier")));
    log.hidden = !logged.length;
    const latest = logged.findLast(({ event }) => !event.struck)?.entry.text ?? "";
    one(log, "summary").replaceChildren("Log ", make("small", {}, marked.size ? `${marked.size} to check` : latest));
    one(log, "ol").replaceChildren(...items);
    const last = logged.at(-1)?.entry.round ?? 0;
    if (rounds.length !== last + 1) {
      const earlier = Array.from({ length: last }, (_, at) => new Option(roundName(last - at), String(last - at)));
      rounds.replaceChildren(new Option("Latest round", ""), ...earlier);
    }
  }

  /** @param {Map<number, Difference>} those */
  function mark(those) {
    marked = those;
    log.setAttribute("open", "");
    draw();
    log.querySelector(".ts-differs")?.scrollIntoView({ block: "nearest" });
  }

  on(log, "click", "[data-earlier]", () => {
    shown += 10 * PAGE;
    draw();
  });
  on(log, "click", "[data-strike], [data-unstrike]", (button) =>
    addEvent(ruleset, { do: AMEND, at: placeOf(button), struck: "strike" in button.dataset }),
  );
  on(log, "click", "[data-reopen]", (button) => reopen(placeOf(button), eventAt(placeOf(button))));
  on(log, "click", "[data-take], [data-leave]", (button) => {
    const at = placeOf(button);
    const { event, calculated } = marked.get(at) ?? {};
    if (calculated) amend(at, "take" in button.dataset && event ? event : { ...eventAt(at), calculated });
  });
  offerCopy(one(tracker, ".ts-copy"), () => {
    const [fight, round] = [openFight(ruleset), Number(rounds.value)];
    return fight?.events.length ? fightLink(tracker.id, fight).then((link) => roundPost(fight, round, link)) : null;
  });
  return draw;
}

/** @param {number} round */
const roundName = (round) => (round ? `Round ${round}` : "Before the fight");

/** @type {(label: string, hook: string) => HTMLElement} */
const button = (label, hook) => make("button", { type: "button", [hook]: "" }, label);

/**
 * @param {FightEvent} event
 * @param {Entry} entry
 * @param {number} at
 * @param {Difference} [difference]
 */
function itemOf(event, entry, at, difference) {
  const item = make("li", { "data-log": String(at) }, event.struck ? make("s", {}, entry.text) : lineOf(entry));
  // The stylesheet gives these their words, so that they are no part of the entry's text.
  const tool = (/** @type {string} */ hook, /** @type {string} */ label) =>
    make("button", { type: "button", [hook]: "", "aria-label": `${label}: ${entry.text}` });
  if (event.struck) item.append(tool("data-unstrike", "Restore"));
  else if (event.do !== "next") {
    if (!ONLY_STRUCK.includes(event.do)) item.append(tool("data-reopen", "Reopen"));
    item.append(tool("data-strike", "Strike out"));
  }
  if (difference) {
    const take = difference.event ? [button("Take it", "data-take")] : [];
    const words = make("span", {}, make("b", {}, "Would now be: "), difference.text);
    item.append(make("p", { class: "ts-differs" }, words, ...take, button("Leave as it was", "data-leave")));
  }
  return item;
}

/** @param {Entry} entry */
function lineOf({ text, working }) {
  if (!working.length) return make("span", {}, text);
  const steps = working.map(([label, amount = ""]) =>
    make("li", {}, make("span", {}, label), " ", make("b", {}, amount)),
  );
  return make("details", { class: "ts-entry" }, make("summary", {}, text), make("ul", {}, ...steps));
}

/**
 * A round's entries, and after the latest, how everyone stands.
 * @param {Fight} fight
 * @param {number} wanted With 0, the latest round in which something was done.
 * @param {string} link
 * @returns {import("../post.js").Post}
 */
function roundPost(fight, wanted, link) {
  const view = lastView(fight);
  const told = inEffect(fight.events).filter((event) => !event.struck && !["next", NOTE].includes(event.do));
  const deeds = told.flatMap((event) => event.log ?? []);
  const latest = deeds.at(-1)?.round || view?.round || 0;
  const round = wanted || latest;
  const lines = deeds
    .filter((entry) => entry.round === round)
    .flatMap(({ text, working }) => [
      { label: text, strong: true },
      ...working.map(([label, amount]) => ({ label, amount, detail: true })),
    ]);
  const fighters = (round >= latest && view?.fighters) || [];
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
