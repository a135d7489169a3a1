/** Draws Python's roster, keeping the reader's open folds and focus. */

import { all, one } from "../dom.js";
import { enhance } from "../features.js";

/** @param {HTMLElement} tracker */
export function wireRoster(tracker) {
  const roster = one(tracker, ".ts-fight");
  let drawn = "";

  return {
    /** @param {string} html */
    draw(html) {
      if (drawn === html) return;
      drawn = html;
      const open = all(roster, "details[open]").map((fold) => fold.dataset.fold);
      const focused = roster.contains(document.activeElement) && document.activeElement?.closest("[data-who]");
      roster.innerHTML = html;
      for (const fold of all(roster, "[data-fold]")) fold.toggleAttribute("open", open.includes(fold.dataset.fold));
      if (focused) {
        const row = `[data-who="${focused.getAttribute("data-who")}"]`;
        all(roster, `${row} :is(button, summary)`)[0]?.focus({ preventScroll: true });
      }
      enhance(roster);
    },

    /** Bring the top of the roster under the header, unless all of it is on screen. */
    reveal() {
      const rows = (all(roster, ".ts-roster")[0] ?? roster).getBoundingClientRect();
      const header = document.querySelector(".md-header")?.getBoundingClientRect().bottom ?? 0;
      if (rows.top < header || rows.bottom > one(tracker, ".ts-turnbar").getBoundingClientRect().top) {
        scrollBy(0, rows.top - Math.max(header, 0) - 6);
      }
    },
  };
}
