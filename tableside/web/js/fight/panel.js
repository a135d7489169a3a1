/** The panels that cover the roster on a phone, and stand beside it on a wide screen. Back closes the one on show. */

import { all, one } from "../dom.js";
import { addEntry, changeEntry, entryAddress, entryState } from "../history.js";

/**
 * A panel adds one entry to the tab's history, and later panels use the same one. While the tab is at that entry, this
 * is the id that it shares with the page's own.
 * @type {string | undefined}
 */
let panelEntry = entryState()?.panel && entryState().entry;

addEventListener(
  "popstate",
  (event) => {
    const { entry, panel } = entryState() ?? {};
    const isBackFromPanel = panelEntry && entry === panelEntry && !panel;
    panelEntry = panel ? entry : undefined;
    if (!isBackFromPanel || !document.querySelector("[data-tracker]")) return;
    // The page stays as it is, so the router has nothing to do.
    event.stopImmediatePropagation();
    const open = document.querySelector(".ts-panel:not([hidden])");
    if (open) open.dispatchEvent(new Event("tableside:back"));
    else history.back();
  },
  { capture: true },
);

/**
 * Show one panel, or with null, none.
 * @param {HTMLElement} tracker
 * @param {HTMLElement | null} panel
 */
export function showPanel(tracker, panel) {
  const hadFocus = Boolean(document.activeElement?.closest(".ts-panel"));
  for (const other of all(tracker, ".ts-panel:not([hidden])")) {
    other.hidden = other !== panel;
    if (panel && other.hidden) other.dispatchEvent(new Event("tableside:back"));
  }
  if (panel) {
    panel.hidden = false;
    panel.tabIndex = -1;
    panel.focus({ preventScroll: true });
    const state = entryState();
    if (!state?.panel && addEntry(entryAddress())) changeEntry({ ...state, panel: true });
    panelEntry = entryState()?.panel && entryState().entry;
  } else if (hadFocus) {
    one(tracker, "[data-next]").focus({ preventScroll: true });
  }
}

/**
 * @param {HTMLElement} panel
 * @param {(keep: boolean) => void} close Only Cancel drops what was typed. Back, Escape and another panel keep it.
 */
export function onClose(panel, close) {
  one(panel, "[data-cancel]").addEventListener("click", () => close(false));
  panel.addEventListener("tableside:back", () => close(true));
  panel.addEventListener("keydown", (event) => event.key === "Escape" && !event.defaultPrevented && close(true));
}

/**
 * Enter in a die's box moves to the next blank die, and after the last, to the panel's main button.
 * @param {HTMLElement} panel
 * @param {() => Promise<unknown> | null} settled Which die comes next may depend on this one.
 */
export function enterMovesOn(panel, settled) {
  panel.addEventListener("keydown", async (event) => {
    const { key, target } = event;
    if (key !== "Enter" || !(target instanceof HTMLInputElement) || !target.closest("[data-die]")) return;
    event.preventDefault();
    await settled();
    const boxes = /** @type {HTMLInputElement[]} */ (all(panel, "[data-die] input"));
    const blank = boxes.filter((box) => !box.value && box !== target && box.offsetParent && !box.closest("details"));
    const main = all(panel, ".ts-primary:enabled:not([data-done-picking])").at(-1);
    (blank.find((box) => boxes.indexOf(box) > boxes.indexOf(target)) ?? blank[0] ?? main)?.focus();
  });
}

/** The fighter whose row or panel a control is in. @param {HTMLElement} control */
export function whoOf(control) {
  const { who, about } = /** @type {HTMLElement | null} */ (control.closest("[data-who], [data-about]"))?.dataset ?? {};
  return Number(who ?? about);
}
