/** The round tracker's controls. Python plays the stored events and draws the fight; no rule is known here. */

import { failure } from "../calculator/failure.js";
import { readInputs, showErrors, wireFields } from "../calculator/fields.js";
import { all, follow, make, on, one } from "../dom.js";
import { enhance } from "../features.js";
import { notify } from "../notice.js";
import { copyPost } from "../post.js";
import { call } from "../python/python.js";
import { root } from "../site.js";
import { wireJoining } from "./joining.js";
import { fightLink, takeLinkedFight } from "./link.js";
import { eventsOf, fightStore, fightsOf, openFight, same, saveEvents } from "./stored.js";
import { roundPost } from "./summary.js";

/** @import { FightEvent } from "./stored.js" */

/** @param {HTMLElement} tracker */
export function mount(tracker) {
  const ruleset = tracker.dataset.tracker ?? "";
  const refusal = one(tracker, ".ts-refusal");
  /** @type {FightEvent[] | null} */
  let shown = null;
  let link = "";
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();

  /**
   * Quick taps are played one at a time, in order.
   * @param {() => Promise<boolean>} task
   */
  function inTurn(task) {
    const done = queue.then(task).catch((error) => {
      tracker.dataset.state = "failed";
      refusal.replaceChildren(failure(error));
      if (!shown) one(tracker, ".ts-turn").replaceChildren();
      return false;
    });
    queue = done;
    return done;
  }

  async function refresh() {
    const events = eventsOf(ruleset);
    if (same(events, shown) && tracker.dataset.state === "ready") return true;
    return show(events, await call({ tracker: ruleset, events, root }));
  }

  /**
   * @param {FightEvent[]} events
   * @param {any} reply Python's answer for them.
   */
  async function show(events, reply) {
    // Undo and End fight must stay within reach of a fight that cannot be drawn.
    offerControls(tracker, events, reply);
    if (!reply.html) throw new Error(reply.failure);
    link = await fightLink(tracker.id, events);
    draw(tracker, reply, shown === null);
    shown = events;
    return true;
  }

  /**
   * @param {FightEvent} event
   * @param {HTMLElement} [form] Where its inputs came from.
   */
  const send = (event, form) =>
    inTurn(async () => {
      let events, reply;
      do {
        events = eventsOf(ruleset);
        reply = await call({ tracker: ruleset, events, event, root });
      } while (!same(events, eventsOf(ruleset))); // Another tab moved the fight on meanwhile.
      const errors = reply.errors ?? {};
      const unplaced = form ? showErrors(form, errors) : Object.values(errors);
      refusal.replaceChildren(reply.failure ?? unplaced.join(" "));
      if (reply.rule) refusal.append(" ", make("a", { href: reply.rule }, "See the rule"));
      if (!reply.html) return false;
      const played = [...events, event];
      saveEvents(ruleset, played);
      return show(played, reply);
    });

  /**
   * @param {HTMLElement} control
   * @param {Record<string, string>} inputs
   * @returns {FightEvent}
   */
  const eventOf = (control, inputs) => ({
    do: control.dataset.do ?? "",
    who: Number(control.closest("[data-who]")?.getAttribute("data-who")),
    inputs,
  });

  one(tracker, ".ts-turn").textContent = "Starting the tracker…";
  wireFields(tracker);
  wireJoining(tracker, send);
  on(tracker, "click", "[data-next]", () => send({ do: "next" }));
  on(tracker, "click", "button[data-do]", (button) => send(eventOf(button, JSON.parse(button.dataset.inputs ?? "{}"))));
  on(tracker, "submit", "form[data-do]", (form, event) => {
    event.preventDefault();
    send(eventOf(form, readInputs(form, { defaults: true })), form);
  });
  on(tracker, "click", "[data-undo]", () =>
    inTurn(() => {
      saveEvents(ruleset, eventsOf(ruleset).slice(0, -1));
      return refresh();
    }),
  );
  on(tracker, "click", "[data-end]", () => endFight(ruleset));
  on(tracker, "click", "[data-retry]", () => inTurn(refresh));
  on(tracker, "click", "[data-copy]", (button) => copyPost(roundPost(tracker, link), button.dataset.copy ?? ""));
  follow(tracker, fightStore, () => inTurn(refresh));
  openLinked(tracker.id, ruleset);
  addEventListener("hashchange", () => tracker.isConnected && openLinked(tracker.id, ruleset));
}

/**
 * @param {HTMLElement} tracker
 * @param {FightEvent[]} events
 * @param {{round?: number, fighters?: string[]}} reply
 */
function offerControls(tracker, events, { round, fighters }) {
  const next = one(tracker, "[data-next]");
  next.textContent = round ? "Next" : "Start";
  next.toggleAttribute("disabled", !fighters?.length);
  one(tracker, "[data-undo]").toggleAttribute("disabled", !events.length);
  one(tracker, "[data-during]").hidden = !events.length;
}

/**
 * @param {HTMLElement} tracker
 * @param {{html: {turn: string, fight: string}, round: number, skipped: string[]}} reply
 * @param {boolean} first
 */
function draw(tracker, { html, round, skipped }, first) {
  const fight = one(tracker, ".ts-fight");
  const actor = () => all(fight, "[data-acting]")[0]?.dataset.who;
  const [acted, started] = [actor(), fight.dataset.started === "true"];
  const focused = fight.contains(document.activeElement) && document.activeElement?.closest("[data-who]");
  one(tracker, ".ts-turn").innerHTML = html.turn;
  one(tracker, ".ts-refusal").replaceChildren();
  fight.innerHTML = html.fight;
  fight.append(...skipped.map((why) => make("p", { class: "ts-note" }, why)));
  fight.dataset.started = String(round > 0);
  if (started !== round > 0) one(tracker, ".ts-join").toggleAttribute("open", !round);
  if (focused) {
    const card = `[data-who="${focused.getAttribute("data-who")}"]`;
    all(fight, `${card} :is(button, summary)`)[0]?.focus({ preventScroll: true });
  }
  const now = all(fight, "[aria-current]")[0];
  now?.parentElement?.scrollTo({ left: now.offsetLeft - 48 });
  if (!first && actor() !== acted && fight.getBoundingClientRect().top < 0) fight.scrollIntoView();
  tracker.dataset.state = "ready";
  enhance(fight);
}

/** @param {string} ruleset */
function endFight(ruleset) {
  const events = eventsOf(ruleset);
  saveEvents(ruleset, []);
  const earlier = eventsOf(ruleset).length ? " This is the one that was under way before it." : "";
  notify(`The fight is over.${earlier}`, {
    action: { label: "Bring it back", run: () => openFight({ ruleset, events }) },
  });
}

/**
 * @param {string} id
 * @param {string} ruleset
 */
async function openLinked(id, ruleset) {
  try {
    const events = await takeLinkedFight(id);
    if (!events?.length) return;
    // A later post of the same fight moves it on. Any other fight is kept beneath the new one.
    const mine = eventsOf(ruleset);
    if (same(mine, events.slice(0, mine.length))) return saveEvents(ruleset, events);
    openFight({ ruleset, events });
    if (fightsOf(ruleset).length > 1)
      notify("This is the fight from the link. End it to return to yours.", { stays: true });
  } catch (error) {
    notify(/** @type {Error} */ (error).message, { stays: true });
  }
}
