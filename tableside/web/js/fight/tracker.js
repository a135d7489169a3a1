/** The Fight page. Python plays the stored events and draws the fight; no rule is known here. */

import { failure } from "../calculator/failure.js";
import { showErrors, wireFields } from "../calculator/fields.js";
import { all, follow, make, on, one } from "../dom.js";
import { notify } from "../notice.js";
import { wireActions } from "./actions.js";
import { wireAttack } from "./attack.js";
import { recall } from "./cache.js";
import { wireCorrection } from "./correction.js";
import { draft, keepDraft } from "./drafts.js";
import { AMEND, ATTACK, describe, hasStarted, inEffect } from "./events.js";
import { wireFights } from "./fights.js";
import { wireJoining } from "./joining.js";
import { newFight } from "./list.js";
import { wireLog } from "./log.js";
import { button, drawNews } from "./news.js";
import { whoOf } from "./panel.js";
import { ask, keepView, lastView, stateOf } from "./playing.js";
import { wireRoster } from "./roster.js";
import { addEvent, changeFight, fightFor, fightStore, loadFights, openFight } from "./stored.js";
import { wireVersions } from "./versions.js";

/** @import { View } from "./cache.js" */
/** @import { FightEvent } from "./events.js" */
/** @import { Fight } from "./list.js" */
/**
 * `send` records an event, and `amend` puts one in the place of an earlier one. Each gives whether it was allowed.
 * `source` is the form or button that the event came from. `done` is called once it is recorded, even by Overrule.
 * @typedef {object} Page
 * @property {HTMLElement} tracker
 * @property {string} ruleset
 * @property {(event: FightEvent, source?: HTMLElement, done?: () => void) => Promise<boolean>} send
 * @property {(at: number, event: FightEvent, source?: HTMLElement) => Promise<boolean>} amend
 * @property {(error: unknown) => boolean} fail
 */

/** How many characters of an entry Undo repeats. */
const MOST_SAID = 70;

/** @param {HTMLElement} tracker */
export async function mount(tracker) {
  const ruleset = tracker.dataset.tracker ?? "";
  const refusal = one(tracker, ".ts-turnbar .ts-refusal");
  const current = () => openFight(ruleset) ?? newFight(ruleset, { id: "" });
  /** The row that the reader has opened, besides the acting fighter's. */
  const opened = () => draft(`row:${current().id}`);
  const keyOf = (/** @type {Fight} */ fight) => `${fight.id} ${stateOf(fight)} ${fight.ended} ${opened()}`;
  /** What Python last drew. */
  let shown = "";
  /** The fight and turn on show. */
  let turnShown = "";
  /** @type {Promise<unknown>} */
  let queue = loadFights();

  /** @param {unknown} error */
  function fail(error) {
    tracker.dataset.state = "failed";
    refusal.replaceChildren(failure(error));
    return false;
  }

  /**
   * Quick taps are played one at a time, in order.
   * @param {() => Promise<boolean>} task
   */
  function inTurn(task) {
    const done = queue.then(task).catch(fail);
    queue = done;
    return done;
  }

  /** @returns {Promise<boolean>} */
  async function refresh() {
    const fight = current();
    const key = keyOf(fight);
    if (key === shown && tracker.dataset.state === "ready") return true;
    const reply = await ask(fight, { tracker: ruleset, opened: opened() });
    if (key !== keyOf(current())) return refresh();
    if (!reply.fighters) throw new Error(reply.failure);
    return show(reply);
  }

  /** @param {any} reply Python's view of the fight as it is now stored. */
  function show(reply) {
    const fight = current();
    if (fight.id) keepView(fight, reply);
    refusal.replaceChildren();
    draw(fight, reply);
    shown = keyOf(fight);
    tracker.dataset.state = "ready";
    return true;
  }

  /**
   * @param {Fight} fight
   * @param {View} view
   */
  function draw(fight, { html, round, fighters }) {
    one(tracker, ".ts-turn").innerHTML = html.turn;
    one(tracker, ".ts-acting").innerHTML = html.stats ?? "";
    // The browser would hold the form below in its place, and so push a roster that arrives late off the screen.
    const top = !turnShown && tracker.getBoundingClientRect().top > -1 ? scrollY : undefined;
    roster.draw(html.fight);
    drawLog();
    drawNews(tracker, fight);
    const sides = new Set([...fighters.map(({ side }) => side).filter(Boolean), "Party", "Foes"]);
    one(tracker, ".ts-join datalist").replaceChildren(...[...sides].map((side) => new Option(side)));
    if (tracker.hasAttribute("data-started") !== round > 0) {
      one(tracker, ".ts-join").toggleAttribute("open", !round);
      one(tracker, ".ts-log").toggleAttribute("open", round > 0);
    }
    tracker.toggleAttribute("data-started", round > 0);
    const turn = `${fight.id} ${round} ${fight.events.findLastIndex((event) => event.led_to || event.effects)}`;
    if (round && turnShown && turn !== turnShown) roster.reveal();
    else if (top !== undefined) scrollTo(0, top);
    turnShown = turn;
  }

  /**
   * Show why Python refused an event, if it did.
   * @param {any} reply
   * @param {HTMLElement | undefined} source
   * @param {() => void} [overrule]
   */
  function isRefused(reply, source, overrule) {
    const form = source?.closest("form");
    const unplaced = form ? showErrors(form, reply.errors ?? {}) : Object.values(reply.errors ?? {});
    if (reply.event) return false;
    const place = source?.closest(".ts-panel")?.querySelector("footer .ts-refusal") ?? refusal;
    place.replaceChildren(reply.failure ?? (unplaced.join(" ") || "Check the marked field."));
    if (reply.rule) place.append(" ", make("a", { href: reply.rule }, "See the rule"));
    if (reply.overrulable && overrule) {
      place.innerHTML = reply.html.why;
      place.append(" ", button("Overrule", overrule));
    }
    return true;
  }

  /** @type {Page["send"]} */
  const send = (event, source, done) =>
    inTurn(async () => {
      let fight, reply;
      const endsTurn = event.do === "next" || event.ends_turn;
      do {
        fight = current();
        reply = await ask(fightFor(ruleset, event), { tracker: ruleset, event, opened: endsTurn ? null : opened() });
      } while (keyOf(fight) !== keyOf(current())); // Another tab moved the fight on meanwhile.
      if (isRefused(reply, source, () => send({ ...event, overruled: true }, source, done))) return false;
      done?.();
      if (endsTurn) keepDraft(`row:${fight.id}`, null);
      const saved = addEvent(ruleset, reply.event);
      const key = keyOf(current());
      // What is on show has been stored, so a reload at any moment keeps it.
      await saved;
      if (event.do === "join" && reply.round && reply.fighters.at(-1).unrolled)
        openPanel({ panel: "initiative" }).catch(fail);
      return key !== keyOf(current()) || show(reply);
    });

  /** @type {Page["amend"]} */
  const amend = (at, changed, source) =>
    inTurn(async () => {
      // The turns went as they went, whatever else is corrected.
      const { ends_turn, led_to } = inEffect(current().events)[at];
      const reply = await ask(current(), { tracker: ruleset, check: { ...changed, ends_turn, led_to } }, { count: at });
      if (isRefused(reply, source)) return false;
      await addEvent(ruleset, { do: AMEND, at, event: reply.event });
      return true;
    });

  /**
   * Move the last event of one of the fight's lists to the end of the other, and say which it was.
   * @param {"events" | "undone"} from
   * @param {"events" | "undone"} to
   */
  const move = (from, to) =>
    inTurn(async () => {
      const fight = current();
      const event = fight[from].at(-1);
      if (!event) return false;
      const isEnding = fight.ended && from === "events";
      const moved = { [from]: fight[from].slice(0, -1), [to]: [...fight[to], event] };
      await changeFight(fight, isEnding ? { ended: false } : moved);
      const what = isEnding ? "the end of the fight" : describe(event, fight.events);
      notify(
        `${from === "events" ? "Undone" : "Redone"}: ${what.length > MOST_SAID ? `${what.slice(0, MOST_SAID)}…` : what}`,
        { key: "undo" },
      );
      return refresh();
    });

  /** Start asks once for the initiative that is missing. */
  async function next() {
    if (!hasStarted(current().events)) {
      await inTurn(refresh);
      const asking = all(tracker, ".ts-actions [data-record-parts]")[0];
      if (asking) return asking.click();
      if (lastView(current())?.fighters.some(({ unrolled }) => unrolled)) return openPanel({ panel: "initiative" });
    }
    return void send({ do: "next" });
  }

  /**
   * @param {number} at
   * @param {FightEvent} event
   */
  function reopen(at, event) {
    const open = { [ATTACK]: reopenAttack, join: openSheet, "correct-sheet": openSheet }[event.do] ?? openPanel;
    open({ at }).catch(fail);
  }

  const page = { tracker, ruleset, send, amend, fail };
  const roster = wireRoster(tracker);
  const drawLog = wireLog(page, reopen);
  wireFields(tracker);
  wireJoining(page);
  on(tracker, "submit", "form", (_, event) => event.preventDefault());

  await loadFights();
  await wireFights(page);
  const first = current();
  await recall(first);
  const last = lastView(first);
  if (last) draw(first, last);
  else if (first.events.length) one(tracker, ".ts-turn").textContent = "Opening the fight…";
  wireVersions(tracker);
  const [reopenAttack, openSheet, openPanel] = [wireAttack(page), wireCorrection(page), wireActions(page)];
  on(tracker, "click", "[data-next]", () => next().catch(fail));
  on(tracker, "click", "[data-undo]", () => move("events", "undone"));
  on(tracker, "click", "[data-redo]", () => move("undone", "events"));
  on(tracker, "click", "[data-retry]", () => inTurn(refresh));
  on(tracker, "click", "[data-open-row]", (row) => {
    keepDraft(`row:${current().id}`, opened() === whoOf(row) ? null : whoOf(row));
    inTurn(refresh);
  });
  follow(tracker, fightStore, () => {
    offerControls(tracker, current());
    inTurn(refresh);
  });
}

/**
 * These need only the stored events, so they stay within reach of a fight that cannot be drawn.
 * @param {HTMLElement} tracker
 * @param {Fight} fight
 */
function offerControls(tracker, { events, undone, ended }) {
  const next = one(tracker, "[data-next]");
  next.textContent = hasStarted(events) ? "Next" : "Start";
  next.toggleAttribute("disabled", !events.length);
  next.toggleAttribute("data-counts", hasStarted(events));
  next.hidden = ended;
  one(tracker, "[data-next-fight]").hidden = !ended;
  one(tracker, "[data-undo]").toggleAttribute("disabled", !events.length);
  one(tracker, "[data-redo]").hidden = !undone.length;
}
