/** A fight seen from other pages: Resume, and Add to fight. */

import { currentRuleset, make } from "../dom.js";
import { notify } from "../notice.js";
import { navigate } from "../router.js";
import { loadData, root } from "../site.js";
import { addEvent, headings, loadFights, openFight } from "./stored.js";

/** @import { FightEvent } from "./events.js" */

const MOST_AT_ONCE = 100;

/** @returns {Promise<Record<string, {title: string, url: string}>>} */
const fightPages = () => loadData("fights");

/** @param {HTMLElement} place */
export async function offerResume(place) {
  const [pages] = await Promise.all([fightPages(), loadFights()]);
  const open = headings(currentRuleset()).filter(({ id, ruleset, ended }) => {
    const fight = openFight(ruleset);
    return fight?.id === id && fight.events.length && !ended && Object.hasOwn(pages, ruleset);
  });
  const links = open.map(({ ruleset, title, progress }) => {
    const details = make("small", {}, `${pages[ruleset].title}, ${progress}`);
    return make(
      "a",
      { class: "ts-resume", href: root + pages[ruleset].url },
      make("b", {}, `Resume: ${title}`),
      details,
    );
  });
  place.replaceChildren(...links);
}

/**
 * @param {{ruleset: string, event: FightEvent}} creature
 * @param {Element | null} box Says how many join.
 */
export async function addCreature({ ruleset, event }, box) {
  const count = box instanceof HTMLInputElement ? Number(box.value) : 1;
  if (!Number.isInteger(count) || count < 1 || count > MOST_AT_ONCE) {
    return void notify(`Give a number from 1 to ${MOST_AT_ONCE}.`, { key: "creature" });
  }
  await loadFights();
  await addEvent(ruleset, { ...event, count });
  const page = (await fightPages().catch(() => null))?.[ruleset];
  const action = page && { label: "Open the fight", run: () => navigate(root + page.url) };
  notify(`${count > 1 ? `${count} × ` : ""}${event.name} joined the fight.`, { key: "creature", action });
}
