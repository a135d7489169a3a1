/** The panel that Python fills with buttons and forms: Actions, health, a condition, initiative, or a reopened entry. */

import { readInputs, rollBlanks, showErrors, writeInputs } from "../calculator/fields.js";
import { all, follow, on, one } from "../dom.js";
import { draft, keepDraft } from "./drafts.js";
import { hasStarted, inEffect, ROLLS, TOGETHER } from "./events.js";
import { enterMovesOn, onClose, showPanel, whoOf } from "./panel.js";
import { ask, stateOf } from "./playing.js";
import { fightStore, openFight } from "./stored.js";

/** @import { Inputs } from "../calculator/fields.js" */
/** @import { FightEvent } from "./events.js" */
/** @import { Page } from "./tracker.js" */
/** @typedef {{panel?: string, who?: number, at?: number}} Wanted A panel by its name, or the entry `at` a place. */

/** @param {Page} page */
export function wireActions({ tracker, ruleset, send, amend, fail }) {
  const panel = one(tracker, ".ts-actions");
  const body = one(panel, ".ts-panel-body");
  const refusal = one(panel, ".ts-refusal");
  const openName = `panel:${ruleset}`;
  /** @type {Wanted | null} */
  let wanted = null;
  /** The state of the fight that the panel was drawn for. */
  let drawn = "";
  const typedName = () => `forms:${openFight(ruleset)?.id}:${JSON.stringify(wanted)}`;
  const keyOf = (/** @type {HTMLElement} */ form) => form.dataset.event ?? form.dataset.partOf ?? "";

  /** @param {boolean} keep */
  function close(keep) {
    if (!keep) keepDraft(typedName(), null);
    wanted = null;
    keepDraft(openName, null);
    body.replaceChildren();
    if (!panel.hidden) showPanel(tracker, null);
  }

  /** @param {Wanted} opening */
  async function open(opening) {
    const fight = openFight(ruleset);
    if (!fight) return close(true);
    const request = opening.at === undefined ? opening : { reopen: inEffect(fight.events)[opening.at] };
    const reply = await ask(fight, { tracker: ruleset, ...request }, { count: opening.at });
    if (!reply.html) return close(true);
    [wanted, drawn] = [opening, stateOf(fight)];
    keepDraft(openName, { fight: fight.id, wanted });
    /** @type {Record<string, Inputs>} */
    const typed = draft(typedName()) ?? {};
    panel.dataset.about = String(opening.who);
    one(panel, "header .ts-title").textContent = reply.title;
    refusal.replaceChildren();
    body.innerHTML = reply.html.body;
    for (const form of all(body, "form")) {
      const unfinished = typed[keyOf(form)];
      writeInputs(form, { ...JSON.parse(form.dataset.partOf ?? "{}").inputs, ...unfinished });
      if (Object.keys(unfinished ?? {}).length) form.closest("details")?.setAttribute("open", "");
    }
    showPanel(tracker, panel);
    body.scrollTop = 0;
    const mustBeTyped =
      opening.panel === "health" || (opening.panel === "initiative" && !body.querySelector("[data-roll]"));
    if (mustBeTyped) all(body, "input")[0]?.focus();
  }

  /**
   * @param {FightEvent} event
   * @param {HTMLElement} source
   */
  const record = (event, source) => send(event, source, () => panel.contains(source) && close(false));

  /** The forms of the initiative or of a reopened entry make one event between them. */
  async function recordParts() {
    const [fight, at, forms] = [openFight(ruleset), wanted?.at, all(body, "form")];
    if (!fight) return;
    const parts = forms.map((form) => {
      const part = JSON.parse(keyOf(form));
      const whose = /** @type {HTMLSelectElement | null} */ (form.querySelector("[data-whose]"));
      return { ...part, who: Number(whose?.value ?? part.who), inputs: readInputs(form, { defaults: true }) };
    });
    for (const [place, part] of parts.entries()) {
      const tried = at === undefined ? { do: ROLLS, effects: [part] } : part;
      const { errors, failure } = await ask(fight, { tracker: ruleset, check: tried }, { count: at });
      refusal.textContent = failure ?? showErrors(forms[place], errors ?? {}).join(" ");
      if (errors || failure) return;
    }
    if (at !== undefined) {
      if (await amend(at, parts.length > 1 ? { do: TOGETHER, effects: parts } : parts[0], panel)) close(false);
      return;
    }
    const effects = parts.filter(({ inputs }) => Object.values(inputs).some(Boolean));
    if (effects.length && !(await send({ do: ROLLS, effects }, panel))) return;
    close(false);
    if (!hasStarted(fight.events)) await send({ do: "next" });
  }

  onClose(panel, close);
  enterMovesOn(panel, () => null);
  on(tracker, "click", "[data-panel]", (button) => {
    const name = button.dataset.panel;
    open(name === "initiative" ? { panel: name } : { panel: name, who: whoOf(button) }).catch(fail);
  });
  on(tracker, "click", "button[data-event]", (button) => record(JSON.parse(button.dataset.event ?? ""), button));
  on(panel, "submit", "form[data-event]", (form, { submitter }) => {
    const event = { ...JSON.parse(keyOf(form)), inputs: readInputs(form, { defaults: true }) };
    const ticked = (/** @type {string} */ name) =>
      all(form, `[data-${name}]:checked`).map((box) => Number(box.dataset[name]));
    const spread = { among: ticked("among"), half: ticked("half"), heals: submitter?.matches("[data-heals]") ?? false };
    record(form.querySelector("[data-among]") ? { ...event, ...spread } : event, form);
  });
  on(panel, "input", "form", (form) => {
    if (wanted) keepDraft(typedName(), { ...draft(typedName()), [keyOf(form)]: readInputs(form) });
    const text = /** @type {HTMLInputElement | null} */ (form.querySelector("[name=text]"))?.value.toLowerCase() ?? "";
    const terms = all(form, "[data-suggest]");
    const isTerm = terms.some((term) => term.textContent?.toLowerCase() === text);
    for (const term of terms)
      term.toggleAttribute("disabled", !isTerm && !term.textContent?.toLowerCase().includes(text));
  });
  on(panel, "click", "[data-suggest]", (term) => writeInputs(one(body, "form"), { text: term.textContent ?? "" }));
  on(panel, "click", "[data-roll-all]", () => Promise.all(all(body, "form").map(rollBlanks)));
  on(panel, "click", "[data-record-parts]", () => recordParts().catch(fail));

  const last = draft(openName);
  if (last && last.fight === openFight(ruleset)?.id) open(last.wanted).catch(fail);
  // On a wide screen the fight can move on beside the panel, whose offers then no longer hold.
  follow(tracker, fightStore, () => {
    const fight = openFight(ruleset);
    if (wanted?.panel === "actions" && (!fight || stateOf(fight) !== drawn)) close(true);
    if (wanted && draft(openName)?.fight !== fight?.id) close(true);
  });
  return open;
}
