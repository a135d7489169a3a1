/** What the reader should know before going on with a fight. */

import { make, one } from "../dom.js";
import { houseRules } from "../rulings/stored.js";
import { describeChoices } from "../rulings/words.js";
import { cached, remember } from "./cache.js";
import { sameRulings } from "./list.js";
import { changeFight, openFight } from "./stored.js";

/** @import { Fight } from "./list.js" */

/**
 * @param {HTMLElement} tracker
 * @param {Fight} fight
 */
export function drawNews(tracker, fight) {
  const { news = [], told = [] } = cached(fight);
  const parts = [];
  if (fight.ended) parts.push(make("p", {}, "This fight has ended. Undo goes on with it."));
  else if (!sameRulings(fight.rulings, houseRules(fight.ruleset))) parts.push(otherHouseRules(fight));
  if (news.length) {
    const done = button("Got it", async () => {
      await remember(fight, { news: [], told: [...told, ...news] });
      drawNews(tracker, fight);
    });
    const lines = make("ul", {}, ...news.map((line) => make("li", {}, line)));
    parts.push(make("b", {}, "The rules or an entry have changed since this was played."), lines, done);
  }
  one(tracker, ".ts-changed").replaceChildren(...parts);
}

/** @param {Fight} fight */
function otherHouseRules({ ruleset, rulings }) {
  const words = make("span", {}, "This fight came with other house rules than yours. ");
  describeChoices(rulings).then((text) => words.append(`It has: ${text || "none"}. `));
  const follow = button("Use mine", () => {
    const fight = openFight(ruleset);
    if (fight) changeFight(fight, { keepsRulings: false, rulings: houseRules(ruleset) });
  });
  return make("p", {}, words, follow);
}

/**
 * @param {string} label
 * @param {() => void} run
 */
export function button(label, run) {
  const made = make("button", { type: "button" }, label);
  made.addEventListener("click", run);
  return made;
}
