/**
 * The reader's fights. A page holds every heading, and whole only the fights on show and those not yet saved.
 * A change counts at once, and is then written behind it. Wait for `loadFights` before anything else.
 */

import { houseRules, rulingStore } from "../rulings/stored.js";
import { keyOf } from "../storage/store.js";
import { causeOf, noteUnsaved } from "../storage/unsaved.js";
import { withNotes } from "./events.js";
import { asVersion, compareVersions, headingOf, isFight, newFight, sameRulings } from "./list.js";
import { dropOlderFormats, readAll, readFight, readHeadings, readOlderFormats, write } from "./records.js";

export { hasFights } from "./records.js";

/** @import { FightEvent } from "./events.js" */
/** @import { Fight, Heading } from "./list.js" */
/** @import { Write } from "./records.js" */

/** @type {Map<string, Heading>} */
const known = new Map();
/** @type {Map<string, Fight>} */
const held = new Map();
/** Changes that are not in the database yet. @type {Map<string, Write>} */
const pending = new Map();
/** The id of each ruleset's fight on show. @type {Map<string, string>} */
const onShow = new Map();
/** @type {Set<() => void>} */
const listeners = new Set();
/** @type {BroadcastChannel | undefined} */
let otherTabs;
/** @type {Promise<unknown> | undefined} */
let loading;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** The highest `opened` of any fight. */
let lastOpened = 0;

export const fightStore = {
  /** Hears changes from every tab, and returns its own undoing. @param {() => void} listener */
  subscribe(listener) {
    listeners.add(listener);
    return () => listeners.delete(listener);
  },
};

function tell() {
  for (const listener of listeners) listener();
}

/**
 * Reads and writes take turns, so that none works from what another is about to replace.
 * @template T
 * @param {() => Promise<T>} task
 */
function inTurn(task) {
  const done = queue.then(task);
  queue = done.catch(() => {});
  return done;
}

export function loadFights() {
  loading ??= start();
  return loading;
}

async function start() {
  const catchUp = () => inTurn(readAgain);
  otherTabs = new BroadcastChannel(keyOf("fights"));
  otherTabs.onmessage = catchUp;
  rulingStore.subscribe(tell);
  // A page that comes back from the browser's back-forward cache has missed those messages.
  addEventListener("pageshow", (event) => event.persisted && catchUp());
  await catchUp();
  const older = readOlderFormats();
  if (older && (await join(older.fights.map(asPlayed))).isSaved) await dropOlderFormats(older.damaged).catch(() => {});
}

/** Without a database there is nothing to read, and the first change says that it cannot be saved. */
async function readAgain() {
  const stored = await readHeadings().catch(() => null);
  if (!stored) return;
  const others = stored.filter(({ id }) => !pending.has(id));
  const wanted = latestOf([...others, ...[...known.values()].filter(({ id }) => pending.has(id))]);
  const fights = await Promise.all(wanted.map(({ id }) => pending.has(id) || readFight(id).catch(() => true)));
  // A fight that was damaged past use is gone, so another is now the latest.
  if (fights.includes(undefined)) return readAgain();
  for (const map of [known, held]) for (const id of map.keys()) if (!pending.has(id)) map.delete(id);
  for (const heading of stored) if (!pending.has(heading.id)) known.set(heading.id, heading);
  for (const fight of fights) if (typeof fight === "object" && !pending.has(fight.id)) hold(fight);
  onShow.clear();
  for (const { ruleset, id } of latestOf([...known.values()])) onShow.set(ruleset, id);
  for (const { opened } of stored) lastOpened = Math.max(lastOpened, opened);
  tell();
}

/** Each ruleset's fight on show. @param {Heading[]} among */
function latestOf(among) {
  const listed = among.filter(({ deleted, versionOf }) => !deleted && !versionOf).sort((a, b) => a.opened - b.opened);
  return [...new Map(listed.map((heading) => [heading.ruleset, heading])).values()];
}

/** @param {Fight} fight */
function hold(fight) {
  held.set(fight.id, fight);
  known.set(fight.id, headingOf(fight));
}

/**
 * @param {string} id
 * @param {Fight} [fight] With none, the fight is erased.
 */
function stage(id, fight) {
  const from = pending.has(id) ? pending.get(id)?.from : (held.get(id) ?? known.get(id))?.changed;
  pending.set(id, { id, fight, from });
  if (fight) hold(fight);
  else for (const map of [known, held]) map.delete(id);
}

/** @returns {Promise<boolean>} False when the changes could not be saved. They are tried again with the next. */
function save() {
  tell();
  return inTurn(async () => {
    const writes = [...pending.values()];
    if (!writes.length) return true;
    let overtaken;
    try {
      overtaken = await write(writes);
    } catch (error) {
      noteUnsaved("the fight", causeOf(error));
      return false;
    }
    for (const done of writes) {
      const since = pending.get(done.id);
      if (since === done) pending.delete(done.id);
      else if (since && !overtaken.includes(done.id)) since.from = done.fight?.changed;
    }
    noteUnsaved("the fight", "");
    otherTabs?.postMessage("");
    if (overtaken.length) await readAgain();
    return true;
  });
}

/**
 * Every fight's heading, deleted ones too. The last opened comes first.
 * @param {string} [ruleset]
 */
export const headings = (ruleset) =>
  [...known.values()].filter((one) => !ruleset || one.ruleset === ruleset).sort((a, b) => b.opened - a.opened);

/** The fight on show in a ruleset. It may have ended. @param {string} ruleset */
export const openFight = (ruleset) => heldFight(onShow.get(ruleset) ?? "");

/** @param {string} id */
export async function fightWith(id) {
  if (known.has(id) && !held.has(id)) {
    const fight = await inTurn(() => readFight(id));
    if (fight && !held.has(id)) hold(fight);
  }
  return heldFight(id);
}

/** @param {string} id */
function heldFight(id) {
  const fight = held.get(id);
  return fight && asPlayed(fight);
}

/**
 * A fight follows the reader's house rules until it ends, unless it came with its own.
 * @param {Fight} fight
 */
const asPlayed = (fight) =>
  fight.ended || fight.keepsRulings ? fight : { ...fight, rulings: houseRules(fight.ruleset) };

/**
 * A fight from elsewhere, which keeps its house rules if they are not the reader's.
 * @param {Fight} fight
 * @returns {Fight}
 */
export const asReceived = (fight) => ({
  ...fight,
  keepsRulings: !sameRulings(fight.rulings, houseRules(fight.ruleset)),
});

/**
 * Store a fight as it is, for a change that is no news to another device.
 * @param {Fight} fight
 */
export function keepFight(fight) {
  stage(fight.id, fight);
  return save();
}

/**
 * Store a reader's change to a fight.
 * @param {Fight} fight
 * @param {Partial<Fight>} change
 */
export function changeFight(fight, change) {
  const changed = { ...fight, ...change, changed: Math.max(Date.now(), fight.changed + 1) };
  return known.has(fight.id) ? keepFight(changed) : switchTo(changed);
}

/**
 * Put a fight on show. The one that was on show is kept, unless there is nothing in it.
 * @param {Fight} fight
 */
export function switchTo(fight) {
  const before = known.get(onShow.get(fight.ruleset) ?? "");
  if (before?.isBlank && before.id !== fight.id) stage(before.id);
  onShow.set(fight.ruleset, fight.id);
  lastOpened += 1;
  return keepFight({ ...fight, opened: lastOpened, deleted: false });
}

/** @param {string[]} ids */
export function eraseFights(ids) {
  for (const id of ids) stage(id);
  return save();
}

/**
 * Add an event to a ruleset's fight on show. A fighter who joins after it has ended begins a new one.
 * @param {string} ruleset
 * @param {FightEvent} event
 */
export function addEvent(ruleset, event) {
  const fight = fightFor(ruleset, event);
  return changeFight(fight, { events: [...fight.events, event], undone: [] });
}

/**
 * @param {string} ruleset
 * @param {FightEvent} event
 */
export function fightFor(ruleset, event) {
  const open = openFight(ruleset);
  return open && !(open.ended && event.do === "join") ? open : asPlayed(newFight(ruleset));
}

/**
 * Take in fights from a link or a file. One that differs from the reader's own waits beside it for their choice.
 * @param {Fight[]} fights
 */
export async function receive(fights) {
  await loadFights();
  return join(fights);
}

/** @param {Fight[]} fights */
async function join(fights) {
  const outcomes = [];
  const inPlay = new Set([...onShow].filter(([, id]) => !known.get(id)?.isBlank).map(([ruleset]) => ruleset));
  for (const received of [...fights].sort((a, b) => a.opened - b.opened)) {
    const isTaken = known.has(received.id) && known.get(received.id)?.ruleset !== received.ruleset;
    const theirs = asReceived(isTaken ? { ...received, id: `${received.id}+${received.ruleset}` } : received);
    const mine = await fightWith(theirs.id);
    const outcome = mine ? compareVersions(theirs, mine) : "new";
    let fight = mine ? { ...mine, deleted: false } : { ...theirs, opened: 0, deleted: false };
    if (outcome === "later" || (outcome === "same" && !fight.undone.length)) fight.undone = theirs.undone;
    if (outcome === "later") fight = { ...fight, events: theirs.events, ended: theirs.ended, changed: theirs.changed };
    if (mine) fight.events = withNotes(withNotes(fight.events, mine.events), theirs.events);
    if (!inPlay.has(fight.ruleset) && !fight.versionOf) {
      lastOpened += 1;
      fight.opened = lastOpened;
      onShow.set(fight.ruleset, fight.id);
    }
    stage(fight.id, fight);
    if (outcome === "different") stage(asVersion(theirs).id, asVersion(theirs));
    outcomes.push({ fight, outcome });
  }
  return { outcomes, isSaved: await save() };
}

/** For an export: every fight that is not deleted, saved or not, and the text of what is damaged. */
export async function everyFight() {
  await loadFights();
  const stored = await inTurn(readAll).catch(() => ({ fights: [], damaged: [] }));
  const unsaved = [...pending.values()].flatMap(({ fight }) => fight ?? []);
  const every = [...stored.fights.filter(({ id }) => !pending.has(id)), ...unsaved];
  return {
    fights: every
      .filter((one) => isFight(one) && !one.deleted && !headingOf(one).isBlank)
      .map(asPlayed)
      .sort((a, b) => a.opened - b.opened),
    damaged: [...stored.damaged, ...every.filter((one) => !isFight(one)).map((one) => JSON.stringify(one))],
  };
}
