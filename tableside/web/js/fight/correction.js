/** Corrects a fighter's name, side, initiative, stats and weapons: from now on, or in the entry that first gave them. */

import { make, on, one } from "../dom.js";
import { draft, keepDraft } from "./drafts.js";
import { inEffect } from "./events.js";
import { onClose, showPanel, whoOf } from "./panel.js";
import { ask } from "./playing.js";
import { sheetForm, sheetOf } from "./sheet.js";
import { openFight } from "./stored.js";

/** @import { Page } from "./tracker.js" */

/** @param {Page} page */
export function wireCorrection({ tracker, ruleset, send, amend, fail }) {
  const panel = one(tracker, ".ts-correction");
  const openName = `correction:${ruleset}`;
  let typedName = "";
  let save = () => {};

  /** @param {boolean} keep */
  function close(keep) {
    if (!keep) keepDraft(typedName, null);
    keepDraft(openName, null);
    if (!panel.hidden) showPanel(tracker, null);
  }

  /** @param {{who?: number, at?: number}} wanted A fighter, or the place of an entry. */
  async function open({ who, at }) {
    const fight = openFight(ruleset);
    const reply = fight && (await ask(fight, { tracker: ruleset, sheet: who ?? 0 }));
    const given = at === undefined ? reply?.sheet : inEffect(fight?.events ?? [])[at];
    if (!fight || !given || !reply.html) return close(true);
    const form = make("form", { autocomplete: "off", novalidate: "", "aria-label": "Sheet" });
    form.innerHTML = reply.html.form;
    one(panel, ".ts-panel-body").replaceChildren(form);
    one(panel, ".ts-refusal").replaceChildren();
    const sheet = sheetForm(form);
    typedName = `correction:${fight.id}:${who}:${at}`;
    sheet.write(draft(typedName) ?? sheetOf(given));
    form.addEventListener("input", () => keepDraft(typedName, sheet.read()));
    keepDraft(openName, { fight: fight.id, who, at });
    save = async () => {
      if (openFight(ruleset)?.id !== fight.id) return close(true);
      const { name, side, fields, weapons } = sheet.read();
      const event = { ...given, name, side, inputs: fields, weapons, log: undefined };
      if (await (at === undefined ? send(event, form) : amend(at, event, form))) close(false);
    };
    showPanel(tracker, panel);
  }

  onClose(panel, close);
  on(tracker, "click", "[data-correct]", (button) => open({ who: whoOf(button) }).catch(fail));
  on(panel, "click", "[data-save-correction]", () => save());
  const last = draft(openName);
  if (last && last.fight === openFight(ruleset)?.id) open(last).catch(fail);
  return open;
}
