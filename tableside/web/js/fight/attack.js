/** The attack panel. Python fills and runs the ruleset's calculator; this keeps what the game master has chosen. */

import { failure } from "../calculator/failure.js";
import {
  defaultsOf,
  nameOf,
  readInputs,
  rollBlanks,
  showAsked,
  showErrors,
  steadily,
  typedIn,
  writeInputs,
} from "../calculator/fields.js";
import { all, follow, on, one } from "../dom.js";
import { notify } from "../notice.js";
import { draft, keepDraft } from "./drafts.js";
import { ATTACK, inEffect, same } from "./events.js";
import { wireModifiers } from "./modifiers.js";
import { enterMovesOn, onClose, showPanel, whoOf } from "./panel.js";
import { ask, stateOf } from "./playing.js";
import { fightStore, openFight } from "./stored.js";
import { drawRows, toggled } from "./targets.js";

/** @import { Inputs } from "../calculator/fields.js" */
/** @import { FightEvent } from "./events.js" */
/** @import { Fight } from "./list.js" */
/** @import { Page } from "./tracker.js" */
/**
 * `PanelPlan` in `kit/fight/requests.py` describes each part. `at` is a reopened entry's place.
 * @typedef {{who: number, weapon?: string, attack?: string, target?: number, more_targets?: Record<string, Inputs>,
 *   inputs?: Inputs, filled?: Inputs, effects?: FightEvent[], overruled?: boolean,
 *   form?: string, dice?: Inputs, likely?: string[], at?: number}} Plan
 */

const SLOTS = ["attacker", "targets", "form", "answer", "notes", "outcome", "refusals", "working"];
/** How many earlier attacks count towards which modifiers are likely. */
const RECENT = 20;
/** Roll all stops here if a calculator never stops asking for dice. */
const MOST_STEPS = 30;

/**
 * An attack belongs to one turn of one fight, and to no attack that has been applied since.
 * @param {Fight | undefined} fight
 */
const momentOf = (fight) => `${fight?.id} ${fight?.events.findLastIndex((one) => one.do === "next" || one.effects)}`;

/** @param {Page} page */
export function wireAttack({ tracker, ruleset, send, amend }) {
  const panel = one(tracker, ".ts-attack");
  const slot = (/** @type {string} */ name) => one(panel, `[data-slot=${name}]`);
  const form = slot("form");
  const editor = one(panel, "[data-editor] > div");
  const apply = /** @type {HTMLButtonElement} */ (one(panel, "[data-apply]"));
  const draftName = `attack:${ruleset}`;
  /** @type {Plan | null} */
  let plan = null;
  let moment = "";
  /** Python's answer to the plan as it stands, or null while there is none. @type {any} */
  let answer = null;
  /** The effects last shown, which an edit starts from. @type {FightEvent[]} */
  let effects = [];
  /** The calculator whose form is in the panel. */
  let drawn = "";
  /** For an attack on several, the fields that each target has for itself. @type {string[] | null} */
  let each = null;
  /** The attack that Back closed. It comes back if the same fighter attacks before the fight moves on. */
  let setAside = /** @type {{moment: string, plan: Plan} | null} */ (null);
  let played = "";
  let isWriting = false;
  /** @type {Promise<void> | null} */
  let updating = null;

  const modifiers = wireModifiers(form, ruleset, async () => {
    await updating;
    const fight = openFight(ruleset);
    return (fight && plan && (await ask(fight, { tracker: ruleset, idle: plan }, { count: plan.at })).idle) || [];
  });

  /** @param {Plan} opened */
  function open(opened) {
    plan = opened;
    moment = momentOf(openFight(ruleset));
    drawn = "";
    for (const part of all(panel, "[data-slot]")) part.replaceChildren();
    for (const fold of all(panel, "details")) fold.removeAttribute("open");
    panel.dataset.stage = "starting";
    slot("answer").textContent = "Starting…";
    showPanel(tracker, panel);
    update();
  }

  /** @param {boolean} [keep] */
  function close(keep = false) {
    setAside = keep && plan && plan.at === undefined ? { moment, plan } : null;
    plan = null;
    keepDraft(draftName, null);
    if (!panel.hidden) showPanel(tracker, null);
  }

  /**
   * Any change but an edit of the outcome makes a new outcome, so the edits go.
   * @param {Partial<Plan>} parts
   */
  function change(parts) {
    if (!plan) return;
    plan = { ...plan, effects: undefined, ...parts };
    update();
  }

  /** Changes made while Python is busy fold into one more request. */
  function update() {
    answer = null;
    apply.disabled = true;
    keepDraft(draftName, plan && { moment, plan });
    panel.setAttribute("aria-busy", "true");
    updating ??= settle().finally(() => {
      updating = null;
      panel.setAttribute("aria-busy", "false");
    });
    return updating;
  }

  async function settle() {
    try {
      while (plan) {
        const [asked, fight] = [plan, openFight(ruleset)];
        if (!fight) return close();
        played = stateOf(fight);
        const recent = fight.events
          .filter((event) => event.do === ATTACK)
          .slice(-RECENT)
          .map(({ inputs = {} }) => inputs);
        const reply = await ask(fight, { tracker: ruleset, plan: asked, drawn, recent }, { count: asked.at });
        if (asked === plan) return steadily(panel, () => show(asked, reply));
      }
    } catch (error) {
      showFailure(failure(error));
    }
  }

  /** @param {Node | string} why */
  function showFailure(why) {
    for (const name of ["answer", "notes", "outcome", "working"]) slot(name).replaceChildren();
    slot("refusals").replaceChildren(why);
  }

  /**
   * @param {Plan} asked
   * @param {any} reply
   */
  function show(asked, reply) {
    if (!reply.calculator) return showFailure(reply.failure ?? Object.values(reply.errors ?? {}).join(" "));
    const focused = document.activeElement?.closest("[data-target], [data-choose]");
    for (const name of SLOTS) if (name in reply.html) slot(name).innerHTML = reply.html[name];
    if (focused && !focused.isConnected) panel.focus({ preventScroll: true });
    const typed = drawn === reply.calculator ? (asked.inputs ?? {}) : {};
    const inputs = Object.entries({ ...defaultsOf(form), ...reply.inputs });
    write(form, Object.fromEntries(inputs.filter(([name, text]) => typed[name] !== text)));
    // After an error or a refusal the fields stay as they are, so that nothing moves under the finger.
    if (reply.asks.length || drawn !== reply.calculator) showAsked(form, reply.asks);
    const unplaced = showErrors(form, reply.errors);
    if (Object.keys(reply.errors).length)
      slot("refusals").textContent = unplaced.join(" ") || "Check the marked field.";
    showEditor(reply, asked);
    modifiers.draw(reply.html.likely, reply.calculator);
    quietly(() => drawRows(slot("rows"), reply.rows));

    each = reply.each;
    drawn = reply.calculator;
    answer = reply;
    const { weapon, attack, target, filled } = reply;
    plan = {
      ...asked,
      weapon,
      attack,
      target: target ?? undefined,
      filled,
      inputs: readInputs(form, { defaults: true }),
      form: drawn,
      dice: { ...asked.dice, ...Object.fromEntries(all(form, "[data-die]").map((die) => [nameOf(die), typedIn(die)])) },
      likely: reply.likely ?? undefined,
    };
    keepDraft(draftName, { moment, plan });
    panel.dataset.stage = target ? "dice" : "target";
    panel.toggleAttribute("data-several", Boolean(each));
    one(panel, "[data-roll-all]").hidden = !form.querySelector("[data-roll]");
    one(panel, "[data-overrule-attack]").hidden = !reply.refused || Boolean(asked.overruled);
    apply.textContent = reply.event?.ends_turn && asked.at === undefined ? "Apply and go on" : "Apply";
    apply.disabled = !reply.event;
    const chosen = all(panel, "[data-target][aria-pressed=true]")[0];
    if (chosen) slot("targets").scrollLeft = chosen.offsetLeft - 48;
  }

  /**
   * The editor's forms stay as they are while the game master types in them.
   * @param {any} reply
   * @param {Plan} asked
   */
  function showEditor(reply, asked) {
    const calls = (/** @type {FightEvent[]} */ list) => list.map((effect) => [effect.who, effect.do]);
    const isDrawn = asked.effects && editor.childElementCount && drawn && same(calls(effects), calls(asked.effects));
    effects = reply.effects ?? [];
    one(panel, "[data-editor]").hidden = !reply.effects;
    if (reply.effects && reply.refused && asked.overruled && !effects.length)
      editor.parentElement?.setAttribute("open", "");
    if (isDrawn) return;
    editor.innerHTML = reply.html.editor ?? "";
    for (const box of all(editor, "[name=text]")) box.setAttribute("list", "ts-conditions");
    for (const [at, own] of all(editor, "[data-effect]").entries()) write(own, effects[at].inputs ?? {});
  }

  /**
   * @param {HTMLElement} target
   * @param {Inputs} inputs
   */
  const write = (target, inputs) => quietly(() => writeInputs(target, inputs));

  /** @param {() => void} writing Not to be taken for the game master's typing. */
  function quietly(writing) {
    isWriting = true;
    writing();
    isWriting = false;
  }

  // This listens on the tracker, after the listener that settles the form's fields.
  on(tracker, "input", ".ts-attack form", (source, { target }) => {
    if (isWriting) return;
    const inputs = readInputs(source, { defaults: true });
    if (source === form) return same(inputs, plan?.inputs) ? undefined : change({ inputs });
    const row = source.closest("li")?.dataset.row;
    if (row) {
      const name = target instanceof Element ? target.closest("[data-field]")?.getAttribute("data-field") : "";
      const more = plan?.more_targets ?? {};
      return name ? change({ more_targets: { ...more, [row]: { ...more[row], [name]: inputs[name] } } }) : undefined;
    }
    const edited = Number(source.dataset.effect);
    change({
      effects: (plan?.effects ?? effects).map((effect, at) => (at === edited ? { ...effect, inputs } : effect)),
    });
  });
  on(tracker, "click", "[data-attack], [data-begin]", (button) => {
    const [who, chosen] = [whoOf(button), button.dataset.begin];
    const unfinished = setAside?.moment === momentOf(openFight(ruleset)) && setAside.plan.who === who && setAside.plan;
    open(unfinished && !chosen ? unfinished : { who, attack: chosen || button.dataset.attack });
  });
  on(panel, "click", "[data-target]", (button) => {
    if (!plan) return;
    const id = Number(button.dataset.target);
    const start = Object.entries({ ...defaultsOf(form), ...plan.filled }).filter(([name]) => each?.includes(name));
    const chosen = each ? toggled(plan, id, Object.fromEntries(start)) : { target: id, likely: undefined };
    change({ ...chosen, overruled: false });
  });
  on(panel, "change", "[data-choose]", (menu) => {
    const chosen = { [menu.dataset.choose ?? ""]: /** @type {HTMLSelectElement} */ (menu).value };
    change({ ...chosen, likely: undefined, overruled: false });
  });
  on(panel, "click", "[data-drop-effect]", (button) =>
    change({ effects: effects.filter((_, at) => at !== Number(button.dataset.dropEffect)) }),
  );
  on(panel, "change", "[data-add-effect]", (menu) => {
    const [who, name] = /** @type {HTMLSelectElement} */ (menu).value.split(" ");
    change({ effects: [...effects, { do: name, who: Number(who), inputs: {} }] });
  });
  on(panel, "click", "[data-overrule-attack]", () => change({ overruled: true, effects: plan?.effects }));
  on(panel, "click", "[data-roll-all]", async () => {
    await updating;
    const roll = async () => (await Promise.all([form, ...all(slot("rows"), "form")].map(rollBlanks))).includes(true);
    for (let step = 0; step < MOST_STEPS && plan && (await roll()); step++) await updating;
  });
  on(panel, "click", "[data-retry]", (_, event) => {
    event.stopPropagation();
    update();
  });
  apply.addEventListener("click", async () => {
    const event = answer?.event;
    if (!event) return;
    apply.disabled = true;
    const at = plan?.at;
    if (!(await (at === undefined ? send(event, form) : amend(at, event, form)))) apply.disabled = !answer?.event;
    else if (at !== undefined) close();
  });
  onClose(panel, close);
  enterMovesOn(panel, () => updating);

  const unfinished = draft(draftName);
  if (unfinished?.moment === momentOf(openFight(ruleset))) open(unfinished.plan);
  follow(tracker, fightStore, () => {
    const fight = openFight(ruleset);
    if (!plan) return;
    if (!fight || momentOf(fight) !== moment) close();
    else if (stateOf(fight) !== played) change({ effects: plan.effects });
  });

  /** @param {{at: number}} entry */
  return async function reopen({ at }) {
    const fight = openFight(ruleset);
    if (!fight) return;
    const event = inEffect(fight.events)[at];
    const reply = await ask(fight, { tracker: ruleset, reopen: event }, { count: at });
    if (reply.plan) open({ ...reply.plan, at, effects: event.calculated ? event.effects : undefined });
    else notify(reply.failure);
  };
}
