/** A ruleset's list of fights: starting, naming, ending, switching, deleting, and opening one from a link. */

import { follow, make, on, one } from "../dom.js";
import { changeEntry, entryAddress } from "../history.js";
import { notify } from "../notice.js";
import { hasStarted, startsWith } from "./events.js";
import { linkedFight } from "./link.js";
import { newFight, titleOf } from "./list.js";
import { ask } from "./playing.js";
import {
  changeFight,
  eraseFights,
  fightStore,
  fightWith,
  headings,
  keepFight,
  openFight,
  receive,
  switchTo,
} from "./stored.js";

/** @import { Heading } from "./list.js" */
/** @import { Page } from "./tracker.js" */

const PAGE = 30;
const EXAMPLE = "Example fight, with sample numbers";

/** @param {Page} page */
export function wireFights({ tracker, ruleset, fail }) {
  const fold = /** @type {HTMLDetailsElement} */ (one(tracker, ".ts-fights"));
  const bin = one(fold, ".ts-deleted");
  const name = /** @type {HTMLInputElement} */ (one(fold, "[data-fight-name]"));
  const example = /** @type {HTMLButtonElement | null} */ (tracker.querySelector("[data-example]"));
  const current = () => openFight(ruleset) ?? newFight(ruleset);
  const fightAt = (/** @type {HTMLElement} */ button) => fightWith(button.closest("li")?.dataset.fight ?? "");
  const deleted = () => headings(ruleset).filter((one) => one.deleted);
  let shown = PAGE;

  function draw() {
    const open = current();
    const kept = headings(ruleset).filter((one) => !one.deleted && !one.versionOf && !one.isBlank);
    const isRunning = hasStarted(open.events) && !open.ended;
    const gone = deleted();
    fold.hidden = !kept.length && !gone.length;
    one(fold, "summary").replaceChildren(`Fights (${kept.length}) `, make("small", {}, titleOf(open)));
    if (document.activeElement !== name) name.value = open.name;
    one(tracker, "[data-new]").hidden = !open.events.length;
    one(tracker, "[data-end]").hidden = !isRunning;
    if (example) example.hidden = isRunning;
    const others = kept.filter(({ id }) => id !== open.id).sort((a, b) => Number(a.ended) - Number(b.ended));
    drawList(one(fold, "ul"), others);
    drawList(one(bin, "ul"), gone);
    bin.hidden = !gone.length;
    one(bin, "summary").textContent = `Deleted (${gone.length})`;
  }

  /**
   * @param {HTMLElement} list
   * @param {Heading[]} fights
   */
  function drawList(list, fights) {
    list.replaceChildren(...fights.slice(0, shown).map(itemOf));
    if (fights.length <= shown) return;
    list.append(make("li", {}, make("button", { type: "button", "data-more-fights": "" }, "Show more")));
  }

  name.addEventListener("input", () => changeFight(current(), { name: name.value }));
  on(fold, "click", "[data-more-fights]", () => {
    shown += 10 * PAGE;
    draw();
  });
  on(tracker, "click", "[data-new]", () => {
    switchTo(newFight(ruleset));
    fold.open = false;
    notify("The other fight is kept under Fights.");
  });
  on(tracker, "click", "[data-end]", () => changeFight(current(), { ended: true }));
  on(tracker, "click", "[data-next-fight]", async () => {
    const { survivors, failure } = (await ask(current(), { tracker: ruleset, survivors: true }).catch(fail)) || {};
    if (survivors) changeFight(newFight(ruleset), { events: survivors });
    else if (failure) fail(new Error(failure));
  });
  example?.addEventListener("click", async () => {
    const events = JSON.parse(example.dataset.example ?? "");
    const last = await fightWith(headings(ruleset).find((one) => one.title === EXAMPLE && !one.deleted)?.id ?? "");
    if (last && !last.ended && startsWith(events, last.events) && startsWith(last.events, events)) switchTo(last);
    else changeFight(newFight(ruleset), { events, name: EXAMPLE });
  });
  on(fold, "click", "[data-switch]", async (button) => {
    const fight = await fightAt(button);
    if (fight) switchTo(fight);
    fold.open = false;
  });
  on(fold, "click", "[data-delete-fight]", async (button) => {
    const fight = await fightAt(button);
    if (fight) keepFight({ ...fight, deleted: true });
  });
  on(fold, "click", "[data-restore]", async (button) => {
    const fight = await fightAt(button);
    if (!fight) return;
    // It goes to the end of the list, so that it does not take the place of the fight on show.
    keepFight({ ...fight, deleted: false, opened: 0 });
  });
  on(fold, "click", "[data-erase]", () => {
    const ids = deleted().map(({ id }) => id);
    if (confirm(`Erase the deleted fights (${ids.length})? They cannot be restored after that.`)) eraseFights(ids);
  });
  example?.removeAttribute("disabled");
  follow(tracker, fightStore, draw);
  let opening = openLinked(entryAddress(), tracker.id, ruleset);
  addEventListener("hashchange", ({ newURL }) => {
    if (tracker.isConnected) opening = opening.then(() => openLinked(newURL, tracker.id, ruleset));
  });
  return opening;
}

/** @param {Heading} heading */
function itemOf({ id, title, progress, deleted }) {
  const words = [make("b", {}, title), " ", make("small", {}, progress)];
  const [label, hook] = deleted ? ["Restore", "data-restore"] : ["Delete", "data-delete-fight"];
  return make(
    "li",
    { "data-fight": id },
    deleted ? make("span", {}, ...words) : make("button", { type: "button", "data-switch": "" }, ...words),
    make("button", { type: "button", [hook]: "", "aria-label": `${label} ${title}` }, label),
  );
}

/**
 * @param {string} address
 * @param {string} id The tracker's id in the page.
 * @param {string} ruleset
 */
async function openLinked(address, id, ruleset) {
  try {
    const linked = await linkedFight(address, id, ruleset);
    if (!linked) return;
    const before = openFight(ruleset);
    const [{ fight, outcome }] = (await receive([linked])).outcomes;
    await switchTo((await fightWith(fight.id)) ?? fight);
    const news = [];
    if (outcome === "earlier") news.push("That link is from earlier in this fight. This is the latest you have.");
    if (before?.events.length && before.id !== fight.id) news.push("The fight you had open is kept under Fights.");
    if (news.length) notify(news.join(" "), { key: "link", stays: true });
  } catch (error) {
    notify(/** @type {Error} */ (error).message, { key: "link", stays: true });
  }
  // Only now that the fight is stored can a reload do without the link.
  if (entryAddress() === address) changeEntry({}, `${location.pathname}#${id}`);
}
