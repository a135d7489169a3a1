/** Two versions of one fight, side by side, for the reader to choose between. */

import { follow, make, one } from "../dom.js";
import { notify } from "../notice.js";
import { describe, sharedStart, withNotes } from "./events.js";
import { progressOf, sameRulings, titleOf } from "./list.js";
import { button } from "./news.js";
import { asReceived, changeFight, fightStore, fightWith, headings, keepFight, switchTo } from "./stored.js";

/** @import { Fight } from "./list.js" */

const MOST_LINES = 4;

/** @param {HTMLElement} tracker */
export function wireVersions(tracker) {
  const place = one(tracker, ".ts-versions");
  let drawn = "";
  follow(tracker, fightStore, async () => {
    const listed = headings(tracker.dataset.tracker);
    const waiting = listed.find(({ versionOf, deleted }) => versionOf && !deleted);
    const key = waiting ? `${waiting.id} ${listed.find(({ id }) => id === waiting.versionOf)?.changed}` : "";
    if (key === drawn) return;
    drawn = key;
    const [mine, theirs] = await Promise.all([fightWith(waiting?.versionOf ?? ""), fightWith(waiting?.id ?? "")]);
    if (key !== drawn) return;
    place.replaceChildren(...(mine && theirs ? choice(mine, theirs) : []));
    if (theirs && !mine) keepFight(apart(theirs));
    if (theirs) place.scrollIntoView({ block: "nearest" });
  });
}

/** @param {Fight} version */
const apart = (version) => ({ ...version, versionOf: undefined });

/**
 * @param {Fight} mine
 * @param {Fight} theirs
 */
function choice(mine, theirs) {
  /** @param {Fight} loser */
  function setAside(loser) {
    keepFight({ ...loser, id: theirs.id, versionOf: undefined, opened: 0, deleted: true });
    notify("The other version is under Fights, then Deleted.");
  }
  function takeTheirs() {
    setAside(mine);
    const { name, events, undone, rulings, ended } = theirs;
    // It keeps its own time, so that the next link from the same sender is seen to go on from it.
    const changed = theirs.changed === mine.changed ? theirs.changed + 1 : theirs.changed;
    switchTo(asReceived({ ...mine, name, events: withNotes(events, mine.events), undone, rulings, ended, changed }));
  }
  return [
    make("b", {}, `There are two versions of ${titleOf(mine)}.`),
    version(
      "Yours",
      mine,
      theirs,
      button("Keep yours", () => setAside(theirs)),
    ),
    version("The other", theirs, mine, button("Take the other", takeTheirs)),
    button("Keep both", () => changeFight(apart(theirs), { name: `${titleOf(theirs)} (other version)` })),
  ];
}

/**
 * What one version has that the other lacks.
 * @param {string} heading
 * @param {Fight} fight
 * @param {Fight} other
 * @param {HTMLElement} choose
 */
function version(heading, fight, other, choose) {
  const own = fight.events.slice(sharedStart(fight.events, other.events));
  const lines = own.slice(0, MOST_LINES).map((event) => describe(event, fight.events));
  if (own.length > MOST_LINES) lines.push(`and ${own.length - MOST_LINES} more`);
  if (!own.length && other.events.length > fight.events.length) lines.push("Stops before those entries");
  if (fight.name !== other.name) lines.push(fight.name ? `Named ${fight.name}` : "Has no name");
  if (!sameRulings(fight.rulings, other.rulings)) {
    const chosen = Object.entries(fight.rulings).map(([ruling, option]) => `${ruling}: ${option}`);
    lines.push(`House rules: ${chosen.join(", ") || "none"}`);
  }
  const when = fight.changed && new Date(fight.changed).toLocaleString([], { dateStyle: "short", timeStyle: "short" });
  const title = make("p", {}, make("b", {}, heading), ` ${[progressOf(fight), when].filter(Boolean).join(", ")}`);
  return make("div", {}, title, make("ul", {}, ...lines.map((line) => make("li", {}, line))), choose);
}
