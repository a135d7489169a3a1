/** The Fight page. Python plays the stored events and draws the fight; no rule is known here. */

import { failure } from "../calculator/failure.js";
import { readInputs, showErrors, wireFields } from "../calculator/fields.js";
import { follow, make, on, one } from "../dom.js";
import { wireAttack } from "./attack.js";
import { cached, recall, remember } from "./cache.js";
import { wireCorrection } from "./correction.js";
import { draft, keepDraft } from "./drafts.js";
import { hasStarted } from "./events.js";
import { wireFights } from "./fights.js";
import { wireJoining } from "./joining.js";
import { newFight } from "./list.js";
import { wireLog } from "./log.js";
import { ask, keepView, lastView, stateOf } from "./playing.js";
import { wireRoster } from "./roster.js";
import { addEvent, changeFight, fightFor, fightStore, loadFights, openFight } from "./stored.js";
import { wireVersions } from "./versions.js";

/** @import { View } from "./cache.js" */
/** @import { FightEvent } from "./events.js" */
/** @import { Fight } from "./list.js" */
/**
 * Records an event, and gives whether it was allowed. `source` is the form or button that it came from.
 * @typedef {(event: FightEvent, source?: HTMLElement) => Promise<boolean>} Send
 */
/** @typedef {{tracker: HTMLElement, ruleset: string, send: Send, fail: (error: unknown) => boolean}} Page */

/** @param {HTMLElement} tracker */
export async function mount(tracker) {
  const ruleset = tracker.dataset.tracker ?? "";
  const refusal = one(tracker, ".ts-turnbar .ts-refusal");
  const current = () => openFight(ruleset) ?? { ...newFight(ruleset), id: "" };
  /** The row that the reader has opened, besides the acting fighter's. */
  const opened = () => draft(`row:${current().id}`);
  const keyOf = (/** @type {Fight} */ fight) => `${fight.id} ${stateOf(fight)} ${opened()}`;
  /** What Python last drew. */
  let shown = "";
  /** The fight and turn on show. */
  let turnShown = "";
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();

  wireFields(tracker);
  const roster = wireRoster(tracker);
  const drawLog = wireLog(tracker);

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
    roster.draw(fight.id, html.fight);
    drawLog(fight.events);
    drawNews(tracker, fight);
    const sides = new Set([...fighters.map(({ side }) => side).filter(Boolean), "Party", "Foes"]);
    one(tracker, "datalist").replaceChildren(...[...sides].map((side) => new Option(side)));
    if (tracker.hasAttribute("data-started") !== round > 0) one(tracker, ".ts-join").toggleAttribute("open", !round);
    tracker.toggleAttribute("data-started", round > 0);
    const turn = `${fight.id} ${round} ${fight.events.findLastIndex((event) => event.led_to || event.effects)}`;
    if (round && turnShown && turn !== turnShown) roster.reveal();
    turnShown = turn;
  }

  /** @type {Send} */
  const send = (event, source) =>
    inTurn(async () => {
      await loadFights();
      let fight, reply;
      const endsTurn = event.do === "next" || event.ends_turn;
      do {
        fight = current();
        reply = await ask(fightFor(ruleset, event), { tracker: ruleset, event, opened: endsTurn ? null : opened() });
      } while (keyOf(fight) !== keyOf(current())); // Another tab moved the fight on meanwhile.
      const form = source?.closest("form");
      const unplaced = form ? showErrors(form, reply.errors ?? {}) : Object.values(reply.errors ?? {});
      if (!reply.fighters) {
        const place = source?.closest(".ts-panel")?.querySelector(".ts-refusal") ?? refusal;
        explain(place, reply, unplaced, () => send({ ...event, overruled: true }, source));
        return false;
      }
      if (source?.matches("[data-do]")) roster.finish(source);
      if (endsTurn) keepDraft(`row:${fight.id}`, null);
      const saved = addEvent(ruleset, reply.event);
      const key = keyOf(current());
      // What is on show has been stored, so a reload at any moment keeps it.
      await saved;
      if (key === keyOf(current())) show(reply);
      return true;
    });

  /**
   * Move the last event of one of the fight's lists to the end of the other.
   * @param {"events" | "undone"} from
   * @param {"events" | "undone"} to
   */
  function move(from, to) {
    inTurn(async () => {
      const fight = current();
      if (fight.ended && from === "events") await changeFight(fight, { ended: false });
      else
        await changeFight(fight, { [from]: fight[from].slice(0, -1), [to]: [...fight[to], ...fight[from].slice(-1)] });
      return refresh();
    });
  }

  /** @param {HTMLElement} control */
  const whoOf = (control) => Number(control.closest("[data-who]")?.getAttribute("data-who"));

  on(tracker, "click", "[data-next]", () => send({ do: "next" }));
  on(tracker, "click", "[data-undo]", () => move("events", "undone"));
  on(tracker, "click", "[data-redo]", () => move("undone", "events"));
  on(tracker, "click", "[data-retry]", () => inTurn(refresh));
  on(tracker, "click", "button[data-do]", (button) => {
    const inputs = JSON.parse(button.dataset.inputs ?? "{}");
    send({ do: button.dataset.do ?? "", who: whoOf(button), inputs }, button);
  });
  on(tracker, "submit", "form", (form, event) => {
    event.preventDefault();
    const action = form.dataset.do;
    if (action) send({ do: action, who: whoOf(form), inputs: readInputs(form, { defaults: true }) }, form);
  });
  on(tracker, "click", "[data-open-row]", (row) => {
    keepDraft(`row:${current().id}`, opened() === whoOf(row) ? null : whoOf(row));
    inTurn(refresh);
  });

  wireJoining(tracker, send);
  await loadFights();
  await wireFights(tracker);
  const first = current();
  await recall(first);
  const last = lastView(first);
  if (last) draw(first, last);
  else if (first.events.length) one(tracker, ".ts-turn").textContent = "Opening the fight…";
  const page = { tracker, ruleset, send, fail };
  wireVersions(tracker);
  wireAttack(page);
  wireCorrection(page);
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
  next.toggleAttribute("disabled", !events.length || ended);
  one(tracker, "[data-undo]").toggleAttribute("disabled", !events.length);
  one(tracker, "[data-redo]").hidden = !undone.length;
}

/**
 * Say why an event was refused.
 * @param {Element} place
 * @param {{failure?: string, rule?: string, errors?: object, overrulable?: boolean, html?: {why: string}}} reply
 * @param {string[]} unplaced Errors that have no field on show.
 * @param {() => void} overrule
 */
function explain(place, reply, unplaced, overrule) {
  place.replaceChildren(reply.failure ?? (unplaced.join(" ") || "Check the marked field."));
  if (reply.rule) place.append(" ", make("a", { href: reply.rule }, "See the rule"));
  if (!reply.overrulable) return;
  place.innerHTML = reply.html?.why ?? "";
  const button = make("button", { type: "button", "data-overrule": "" }, "Overrule");
  button.addEventListener("click", overrule, { once: true });
  place.append(" ", button);
}

/**
 * Say what changed rules have done to the fight, until the reader has read it.
 * @param {HTMLElement} tracker
 * @param {Fight} fight
 */
function drawNews(tracker, fight) {
  const place = one(tracker, ".ts-changed");
  const { news = [], told = [] } = cached(fight);
  if (!news.length) return place.replaceChildren();
  const button = make("button", { type: "button" }, "Got it");
  button.addEventListener("click", () => {
    remember(fight, { news: [], told: [...told, ...news] });
    place.replaceChildren();
  });
  const lines = make("ul", {}, ...news.map((line) => make("li", {}, line)));
  place.replaceChildren(make("b", {}, "The rules have changed since this fight was played."), lines, button);
}
