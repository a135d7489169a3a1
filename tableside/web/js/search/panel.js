/** The open search box: its list of hits, and its keys. */

import { all, currentRuleset, make, on, one, textOf } from "../dom.js";
import { changeEntry, entryAddress } from "../history.js";
import { loadData } from "../site.js";
import { hitItem } from "./hits.js";
import { isSure, Library } from "./library.js";

/** @typedef {import("./rank.js").Hit} Hit */

/** How many hits are drawn at a time. Past the least, they stop when they fill the box. */
const PAGE = { least: 3, most: 6 };
/** About how many square pixels of the box a character takes, and the box's greatest width. */
const [CHARACTER_AREA, BOX_WIDTH] = [250, 680];
const COUNT_AFTER_MS = 120;
const PARTIALS_BEFORE_OTHERS = 3;
const HINT = "Type a rule, a modifier, or a table's name and a roll.";
const STOPS = "[data-hit] .ts-title, summary, [data-more]";

/** @type {Library | undefined} */
let library;
/** @type {HTMLDialogElement | undefined} */
let wired;
/** Counts the searches, so that a slow one does not draw over a later one. */
let searches = 0;
let isScrolled = false;
const found = make("div");

/**
 * Shows the hits for what is in the box.
 * @param {HTMLDialogElement} dialog Made and opened by start.js.
 */
export async function show(dialog) {
  if (dialog !== wired) wire(dialog);
  const search = ++searches;
  const query = /** @type {HTMLInputElement} */ (one(dialog, "input")).value.trim();
  const results = one(dialog, ".ts-results");
  results.setAttribute("aria-busy", "true");
  if (!library) say(query ? "Loading…" : HINT);
  const { status, quiet, parts, later } = await answer(query).catch(failure);
  if (search !== searches) return;
  // This forces a layout, so it is done only when needed, and before the list changes.
  if (isScrolled) results.scrollTop = 0;
  found.replaceChildren(...parts);
  say(status, quiet);
  results.removeAttribute("aria-busy");
  // An answer need not wait for the count that is folded beneath it.
  setTimeout(async () => {
    const others = search === searches && later ? await later().catch(() => []) : [];
    if (search === searches && others.length) found.append(fold(others));
  }, COUNT_AFTER_MS);
}

/**
 * @typedef {object} Answer
 * @property {string} status
 * @property {boolean} [quiet] Whether the status is only for screen readers.
 * @property {HTMLElement[]} parts
 * @property {() => Promise<Hit[]>} [later] Finds the hits to be folded beneath the parts.
 */

/**
 * @param {string} query
 * @returns {Promise<Answer>}
 */
async function answer(query) {
  const contents = await loadData("search");
  library ??= new Library(contents, (name) => loadData(`search/${name}`));
  const { here, elsewhere, game } = await library.search(query, currentRuleset());
  if (!query) return { status: HINT, parts: [] };
  const where = game ? ` in ${game}` : "";
  const counted = { status: count(here.length) + where, quiet: !game };
  // In a large book each hit may cost a request. Before an empty box, the first does not wait for the others.
  const isHurried = !found.children.length && here.some(({ book }) => !book.isSmall);
  if (here.some(isSure)) return { ...counted, parts: await list(here, isHurried), later: elsewhere };
  const others = await elsewhere();
  if (!others.length && !here.length) return { status: `Nothing found for “${query}”.`, parts: [] };
  if (!others.length) return { ...counted, parts: await list(here) };
  // Guesses here come before guesses elsewhere, but after true matches there.
  if (!others.some(isSure) && here.some((hit) => !hit.partial)) {
    return { ...counted, parts: [...(await list(here)), fold(others)] };
  }
  const partials = here.filter((hit) => !hit.guessed).slice(0, PARTIALS_BEFORE_OTHERS);
  const guesses = here.filter((hit) => hit.guessed && !hit.partial);
  const [above, middle, below] = await Promise.all([partials, others, guesses].map((some) => list(some)));
  const parts = [...above, fold(others, middle), ...below];
  if (partials.length) return { ...counted, status: count(partials.length) + where, parts };
  return { status: `Nothing${guesses.length ? " spelt that way" : ""} in ${game || "this ruleset"}.`, parts };
}

/**
 * @param {unknown} error
 * @returns {Answer}
 */
function failure(error) {
  const cause = error instanceof Error ? error.message : error;
  return { status: `Search could not load its index. ${cause} Type to try again, or reload the page.`, parts: [] };
}

/**
 * @param {string} text
 * @param {boolean} quiet
 */
function say(text, quiet = false) {
  const status = one(wired ?? document, ".ts-results > [role=status]");
  status.textContent = text;
  status.toggleAttribute("data-quiet", quiet);
}

/** @param {HTMLDialogElement} dialog */
function wire(dialog) {
  wired = dialog;
  const input = /** @type {HTMLInputElement} */ (one(dialog, "input"));
  const results = one(dialog, ".ts-results");
  results.append(found);

  /** The address loses `?q=` before any move, so that neither a reload nor Back opens the box again. */
  function leave() {
    dialog.close();
    const url = new URL(entryAddress());
    if (!url.searchParams.has("q")) return;
    url.searchParams.delete("q");
    changeEntry({}, url);
  }

  input.addEventListener("input", () => show(dialog));
  dialog.addEventListener("close", () => dialog.open || leave());
  dialog.addEventListener("click", ({ target, ctrlKey, metaKey, shiftKey }) => {
    if (!(target instanceof Element) || ctrlKey || metaKey || shiftKey) return;
    // The notice that a creature has joined the fight would lie beneath the open box.
    if (target === dialog || target.closest("a, [data-creature]")) leave();
    else if (!target.closest("button, input") && !getSelection()?.toString()) {
      target.closest("[data-hit]")?.querySelector("a")?.click();
    }
  });
  results.addEventListener("scroll", () => {
    isScrolled = results.scrollTop > 0;
  });
  // Scrolling the hits puts a phone's keyboard away.
  results.addEventListener("touchmove", () => input.blur(), { passive: true });
  on(dialog, "keydown", "*", (focused, event) => {
    if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      const stops = [input, ...all(found, STOPS).filter(isShown)];
      const current = focused.closest("[data-hit]")?.querySelector(".ts-title") ?? focused;
      const next = stops[Math.max(stops.indexOf(/** @type {HTMLElement} */ (current)), 0) + step];
      next?.focus();
      next?.closest("[data-hit]")?.scrollIntoView({ block: "nearest" });
    } else {
      if (/^(\S|Backspace)$/.test(event.key)) input.focus();
      return;
    }
    event.preventDefault();
  });
}

/** @param {HTMLElement} stop */
function isShown(stop) {
  return !stop.hidden && (stop.tagName === "SUMMARY" || !stop.closest("details:not([open])"));
}

/** @param {number} hits */
function count(hits) {
  return `${hits} ${hits === 1 ? "hit" : "hits"}`;
}

/**
 * The first hits, and a button that adds the next.
 * @param {Hit[]} hits
 * @param {boolean} isHurried Whether to return with one hit, and add the rest of the first page once that is seen.
 */
async function list(hits, isHurried = false) {
  const items = make("ol", { class: "ts-hits" });
  const more = make("button", { type: "button", "data-more": "" });
  /** @param {number} count */
  async function extend(count) {
    const shown = items.children.length;
    const added = await itemsToFill(hits.slice(shown, shown + count));
    // A second tap may have asked for the same hits.
    if (items.children.length === shown) items.append(...added);
    more.textContent = `${hits.length - items.children.length} more`;
    more.hidden = items.children.length === hits.length;
    return items.children[shown];
  }
  more.addEventListener("click", () => extend(PAGE.most).then((first) => one(first, ".ts-title").focus(), sayFailure));
  await extend(isHurried ? 1 : PAGE.most);
  if (isHurried) {
    more.hidden = true;
    items.setAttribute("aria-busy", "true");
    setTimeout(() =>
      extend(PAGE.most - 1)
        .catch(sayFailure)
        .finally(() => items.removeAttribute("aria-busy")),
    );
  }
  return hits.length ? [items, more] : [];
}

/**
 * As many of some hits as fill the box. Laying out text takes longer than finding it.
 * @param {Hit[]} hits
 */
async function itemsToFill(hits) {
  await Promise.all(hits.map(({ book, id }) => book.entry(id)));
  let room = (Math.min(screen.width, BOX_WIDTH) * screen.height) / CHARACTER_AREA;
  const items = [];
  for (const hit of hits) {
    if (room < 0 && items.length >= PAGE.least) break;
    const item = await hitItem(hit);
    room -= textOf(item).length;
    items.push(item);
  }
  return items;
}

/**
 * The other rulesets' hits.
 * @param {Hit[]} hits
 * @param {HTMLElement[]} drawn Without these it starts folded, and its hits are drawn as it is unfolded.
 */
function fold(hits, drawn = []) {
  const summary = make("summary", {}, `${count(hits.length)} in other rulesets`);
  const body = make("div", {}, ...drawn);
  const details = make("details", { class: "ts-elsewhere" }, summary, body);
  details.open = drawn.length > 0;
  details.addEventListener("toggle", () => {
    if (!body.children.length) list(hits).then((parts) => body.replaceChildren(...parts), sayFailure);
  });
  return details;
}

/** @param {unknown} error */
function sayFailure(error) {
  say(failure(error).status);
}
