/** Where the reader was in each entry of the tab's history: how far down, and with which folds and tabs open. */

import { all } from "./dom.js";
import { changeEntry, entryState } from "./history.js";
import { keyOf, newId } from "./storage/store.js";

/**
 * @typedef {object} Place
 * @property {number} scrollY
 * @property {{id: string, top: number}} [landmark] Where the nearest heading, form or table was on the screen.
 * @property {Record<string, boolean>} folds
 * @property {string[]} tabs
 */

const KEY = keyOf("places");
const MOST_PLACES = 100;

/** A history entry holds only an ID, since it cannot be written to once the reader has left it. */
const places = storedPlaces();
/** The entry whose page is on show. It is empty while the page of another one is being fetched. */
let shownEntry = "";
/** Aborts when the place that is being restored need no longer be held. */
let holding = new AbortController();
/** False from the return to an entry until its page has come to life. */
let settled = true;

export function startPlaces() {
  // The browser would scroll before the page has been swapped or its folds opened. It may help with a full load.
  history.scrollRestoration = "manual";
  addEventListener("pageshow", () => (history.scrollRestoration = "manual"));
  addEventListener("pagehide", () => {
    notePlace();
    history.scrollRestoration = "auto";
    try {
      sessionStorage.setItem(KEY, JSON.stringify([...places].slice(-MOST_PLACES)));
    } catch {
      // Storage is blocked or full, so places last only until the next full load.
    }
  });
}

/** Call this before the page or the address changes. */
export function leavePlace() {
  notePlace();
  holding.abort();
  shownEntry = "";
}

/**
 * Call this when the current entry's page is on show. If the reader has been here before, it takes them to that place.
 * @param {Promise<unknown>} [alive] Resolves when the page's scripts have put back their filters and inputs.
 * @returns {boolean} False for a new entry.
 */
export function enterPlace(alive) {
  shownEntry = entryState()?.entry ?? newId();
  if (!entryState()?.entry) changeEntry({ entry: shownEntry });
  const place = places.get(shownEntry);
  settled = !place;
  if (place) hold(place, alive);
  return Boolean(place);
}

function notePlace() {
  if (!shownEntry || !settled) return;
  places.delete(shownEntry); // The latest goes last.
  places.set(shownEntry, {
    scrollY,
    landmark: scrollY ? nearestLandmark() : undefined,
    folds: Object.fromEntries([...foldsByName()].map(([name, fold]) => [name, fold.open])),
    tabs: all(document, "article .tabbed-set > input:checked").map((tab) => tab.id),
  });
}

/**
 * Results and cards arrive late and change the page's height, so the place is held until the reader acts.
 * @param {Place} place
 * @param {Promise<unknown>} [alive]
 */
function hold(place, alive) {
  holding = new AbortController();
  const { signal } = holding;
  const waiting = new Map(Object.entries(place.folds));
  let heldAt = 0;
  const restore = () => {
    if (signal.aborted) return;
    for (const [name, fold] of foldsByName()) {
      fold.open = waiting.get(name) ?? fold.open;
      if (settled) waiting.delete(name);
    }
    // What lies above may have grown or shrunk since, as a calculator does once a fight has begun.
    const { id = "", top = 0 } = place.landmark ?? {};
    const box = document.getElementById(id)?.getBoundingClientRect();
    scrollTo(0, box?.height ? scrollY + box.top - top : place.scrollY);
    heldAt = scrollY;
  };
  const release = () => {
    settled = true;
    holding.abort();
  };
  for (const id of place.tabs) document.getElementById(id)?.click();
  restore();
  const watcher = new ResizeObserver(restore);
  watcher.observe(document.querySelector("article") ?? document.body);
  signal.addEventListener("abort", () => watcher.disconnect());
  for (const type of ["pointerdown", "click", "keydown", "wheel", "input"]) {
    addEventListener(type, release, { signal, capture: true, passive: true });
  }
  // The browser also scrolls as the height changes. By the next frame, `restore` has undone that.
  const releaseIfMoved = () => setTimeout(() => !signal.aborted && settled && scrollY !== heldAt && release());
  addEventListener("scroll", releaseIfMoved, { signal });
  Promise.resolve(alive).finally(() => {
    if (signal.aborted) return;
    settled = true;
    restore();
  });
}

function nearestLandmark() {
  const landmarks = all(document, "article :is(h1, h2, h3, h4, form, .ts-table)[id]")
    .filter((element) => element.offsetHeight)
    .map((element) => ({ id: element.id, top: element.getBoundingClientRect().top }));
  return landmarks.sort((one, other) => Math.abs(one.top) - Math.abs(other.top))[0];
}

/** A fold is named by the nearest ID, its class and its turn, which holds when another part of the page changes. */
function foldsByName() {
  /** @type {Map<string, HTMLDetailsElement>} */
  const folds = new Map();
  for (const fold of /** @type {HTMLDetailsElement[]} */ (all(document, "article details"))) {
    const kind = `${fold.closest("[id]")?.id} ${fold.className}`;
    let turn = 0;
    while (folds.has(`${kind} ${turn}`)) turn += 1;
    folds.set(`${kind} ${turn}`, fold);
  }
  return folds;
}

/** @returns {Map<string, Place>} */
function storedPlaces() {
  try {
    return new Map(JSON.parse(sessionStorage.getItem(KEY) ?? "[]"));
  } catch {
    return new Map();
  }
}
