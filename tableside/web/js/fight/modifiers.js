/** The attack panel's short cuts to modifiers: the likeliest few, the tray's lines, and a picker cut to what applies. */

import { fieldsOf, nameOf, readInputs, writeInputs } from "../calculator/fields.js";
import { linesFor } from "../calculator/following.js";
import { all, make, on, one } from "../dom.js";
import { call } from "../python/python.js";
import { root } from "../site.js";
import { trayStore } from "../tray/stored.js";
import { button } from "./news.js";
import { openFight } from "./stored.js";

/**
 * @param {HTMLElement} form
 * @param {string} ruleset
 * @param {() => Promise<string[]>} findIdle Gives each field, and as `field=option` each pick, to hold back.
 */
export function wireModifiers(form, ruleset, findIdle) {
  const likely = make("div", { class: "ts-chips ts-likely" });
  const tray = make("p", { class: "ts-from-tray" });
  /** The attack that the tray's lines have been offered to. */
  let offered = "";

  on(form, "click", "[data-sets]", (chip) => writeInputs(form, JSON.parse(chip.dataset.sets ?? "")));
  on(form, "click", ".ts-adder > summary", async (summary) => {
    const picker = /** @type {HTMLDetailsElement} */ (summary.parentElement);
    if (picker.open) return;
    // Nothing shows until it is known what will, so that nothing moves under a finger.
    picker.setAttribute("aria-busy", "true");
    hideIdle(picker, await findIdle().catch(() => []));
    picker.removeAttribute("aria-busy");
  });

  /** @param {string} calculator */
  async function offerTray(calculator) {
    const lines = trayStore.get().some((line) => line.ruleset === ruleset)
      ? await linesFor(calculator, openFight(ruleset)?.rulings)
      : [];
    const named = lines.map(({ label, amount }) => `${label} ${amount < 0 ? "−" : "+"}${Math.abs(amount)}`);
    const take = async () => {
      const [inputs, rulings] = [readInputs(form, { defaults: true }), openFight(ruleset)?.rulings];
      const reply = await call({ calculator, inputs, lines, rulings, root });
      if (reply.inputs) writeInputs(form, reply.inputs);
      tray.replaceChildren(reply.failure ?? (reply.tray || `Taken from the tray: ${named.join(", ")}.`));
    };
    tray.replaceChildren(...(lines.length ? [button(`From the tray: ${named.join(", ")}`, take)] : []));
  }

  return {
    /**
     * @param {string} html The likeliest modifiers.
     * @param {string} calculator
     */
    draw(html, calculator) {
      if (!form.contains(likely)) {
        one(form, ".ts-asked").after(likely, tray);
        offered = "";
      }
      const focused = all(likely, "button").indexOf(/** @type {HTMLElement} */ (document.activeElement));
      likely.innerHTML = html;
      all(likely, "button")[focused]?.focus({ preventScroll: true });
      // Without the tray's data there is nothing to offer.
      if (offered !== calculator) offerTray(calculator).catch(() => tray.replaceChildren());
      offered = calculator;
    },
  };
}

/**
 * @param {HTMLElement} picker
 * @param {string[]} idle
 */
function hideIdle(picker, idle) {
  picker.querySelector("[data-show-idle]")?.remove();
  for (const field of fieldsOf(picker)) {
    const picks = /** @type {HTMLInputElement[]} */ (field.dataset.kind === "several" ? all(field, "[name]") : []);
    const hidden = picks.filter((box) => {
      const isIdle = idle.includes(`${nameOf(field)}=${box.dataset.option ?? box.value}`);
      return box.closest(".ts-chip, .ts-counter")?.toggleAttribute("data-idle", isIdle);
    });
    field.toggleAttribute("data-idle", picks.length ? hidden.length === picks.length : idle.includes(nameOf(field)));
  }
  if (!idle.length) return;
  const more = button(`Show ${idle.length} more`, () => hideIdle(picker, []));
  more.dataset.showIdle = "";
  one(picker, "[data-done-picking]").before(more);
}
