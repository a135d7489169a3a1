/** Takes the reader's choices among rulings' options, and keeps all that is on the page true to them. */

import { all, on, one } from "../dom.js";
import { notify } from "../notice.js";
import { copy } from "../post.js";
import { newId } from "../storage/store.js";
import { nodesOf, reword } from "./rewording.js";
import { offerLinkedRules, sharingLink } from "./sharing.js";
import { houseRules, replaceHouseRules, rulesetOf, rulingStore } from "./stored.js";
import { changedBy, loadRulings } from "./words.js";

/** @import { Choices } from "./stored.js" */
/** @import { Ruling } from "./words.js" */

export async function followRulings() {
  const rulings = await loadRulings();
  let choices = rulingStore.get();

  /** @param {Element} parent */
  function show(parent) {
    showChoosers(parent, rulings, choices);
    reword(parent, rulings, choices);
    for (const bar of all(parent, "[data-house-rules]")) {
      const mine = Object.keys(choices).filter((id) => rulesetOf(id) === bar.dataset.houseRules);
      const count = mine.filter((id) => changedBy(rulings, id, choices[id])).length;
      one(bar, "span").textContent = `${count || "No"} house ${count === 1 ? "rule" : "rules"}`;
      for (const button of all(bar, "button")) button.toggleAttribute("disabled", !mine.length);
    }
    // What was just written needs no second look.
    watcher.takeRecords();
  }

  const watcher = new MutationObserver((changes) => {
    const added = changes.flatMap(({ addedNodes }) => [...addedNodes]);
    for (const node of added) if (node instanceof Element) show(node);
  });
  watcher.observe(document.body, { childList: true, subtree: true });
  rulingStore.subscribe(() => {
    choices = rulingStore.get();
    show(document.body);
  });

  /** @param {Element} radio */
  function choose(radio) {
    const id = radio.closest("[data-ruling]")?.getAttribute("data-ruling") ?? "";
    const option = radio.getAttribute("value") ?? "";
    rulingStore.update(({ [id]: _, ...others }) =>
      changedBy(rulings, id, option) ? { ...others, [id]: option } : others,
    );
  }

  on(document, "change", "[data-ruling] input", choose);
  // The reader may have chosen while this script was on its way.
  for (const radio of all(document, "[data-ruling] input:checked:not([checked])")) choose(radio);
  const rulesetAt = (/** @type {Element} */ button) => button.parentElement?.dataset.houseRules ?? "";
  on(document, "click", "[data-share-rules]", (button) => copy(sharingLink(rulesetAt(button))));
  on(document, "click", "[data-drop-rules]", (button) => {
    const ruleset = rulesetAt(button);
    const before = houseRules(ruleset);
    replaceHouseRules(ruleset, {});
    const action = { label: "Undo", run: () => replaceHouseRules(ruleset, before) };
    notify("The published rulings apply again.", { key: "rulings", action });
  });
  document.addEventListener("tableside:page", () => offerLinkedRules(rulings));
  show(document.body);
  offerLinkedRules(rulings);
}

/**
 * @param {Element} parent
 * @param {Map<string, Ruling>} rulings
 * @param {Choices} choices
 */
function showChoosers(parent, rulings, choices) {
  // A search hit or a § note has only the place for the radio buttons.
  for (const place of all(parent, "[data-ruling]:not(.ts-chooser)")) {
    const ruling = rulings.get(place.dataset.ruling ?? "");
    if (ruling) place.replaceWith(...nodesOf(ruling.chooser));
  }
  for (const chooser of all(parent, ".ts-chooser")) {
    const id = chooser.dataset.ruling ?? "";
    const option = changedBy(rulings, id, choices[id]) ? choices[id] : rulings.get(id)?.published;
    // One ruling may be on show twice, and radio buttons of one name would put each other out.
    const name = newId();
    for (const radio of /** @type {HTMLInputElement[]} */ (all(chooser, "input"))) {
      if (radio.name === id) radio.name = name;
      radio.checked = radio.value === option;
    }
  }
}
