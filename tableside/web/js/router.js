/**
 * Changes pages without a full load, so that Python starts once in a visit.
 * Material's instant navigation does the same but needs `site_url`, so the build turns that off.
 */

import { all, on } from "./dom.js";
import { addEntry, entryAddress } from "./history.js";
import { enterPlace, leavePlace, startPlaces } from "./place.js";
import { root } from "./site.js";

const SWAPPED = ["[data-md-component=container]", "[data-md-component=skip]", ".md-header__ellipsis"];
const material = /** @type {{document$?: {next(d: Document): void}}} */ (window);
const loadedAt = location.href;

let shownPath = location.pathname;
let latest = 0;
let swapping = location.protocol !== "file:";
/** @type {() => Promise<unknown>} */
let enliven;

/** @param {() => Promise<unknown>} onPage Brings the first page to life, and each later one. */
export function startRouter(onPage) {
  enliven = onPage;
  startPlaces();
  on(document, "click", "a[href]", follow);
  // This also fires for a jump to an anchor, before the browser scrolls.
  addEventListener("popstate", () => {
    leavePlace();
    if (location.pathname === shownPath) {
      latest += 1; // A page that is still on its way is no longer wanted.
      goToPlace();
    } else if (swapping) {
      swap(new URL(location.href), false);
    } else {
      location.reload();
    }
  });
  goToPlace(announcePage());
}

function announcePage() {
  const alive = enliven();
  document.dispatchEvent(new Event("tableside:page"));
  return alive;
}

/**
 * Go to where the reader was in this entry of the history, or in a new entry to the address's anchor.
 * @param {Promise<unknown>} [alive]
 */
async function goToPlace(alive) {
  const target = markTarget();
  if (enterPlace(alive) || !target) return;
  reveal(target);
  if (!alive) return;
  // The page's scripts may move the target, and only a table's script can show a row on another of its pages.
  const revealedAt = scrollY;
  await alive;
  if (target.isConnected && "linked" in target.dataset && (scrollY === revealedAt || !target.offsetParent))
    reveal(target);
}

/** From now on, every change of page is a full load: for when a new version of the site has taken over. */
export function stopSwapping() {
  swapping = false;
}

/**
 * Go to an address in the site.
 * @param {string} address
 */
export async function navigate(address) {
  const url = new URL(address, location.href);
  if (url.pathname === location.pathname && (!url.search || url.search === location.search) && url.hash) {
    jumpTo(url.hash);
  } else if (swapping) {
    await swap(url, true);
  } else {
    location.assign(url);
  }
}

/** @param {string} hash */
function jumpTo(hash) {
  leavePlace();
  if (hash === location.hash) {
    // The browser would add no entry, and Back would leave the page.
    addEntry(entryAddress());
    goToPlace();
  } else {
    location.assign(new URL(hash, entryAddress()));
  }
}

/**
 * @param {HTMLElement} link
 * @param {MouseEvent} event
 */
function follow(link, event) {
  if (!(link instanceof HTMLAnchorElement) || event.defaultPrevented || link.target) return;
  if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey || link.hasAttribute("download")) return;
  const isPage = /(\/|\.html)$/.test(link.pathname) || link.pathname === location.pathname;
  if (!link.href.startsWith(root) || !isPage) return;
  event.preventDefault();
  navigate(link.href);
}

/**
 * @param {URL} url
 * @param {boolean} forward False when the browser has already moved through its history.
 */
async function swap(url, forward) {
  const mine = ++latest;
  const response = await fetch(url.origin + url.pathname).catch(() => null);
  const html = response?.ok ? await response.text().catch(() => "") : "";
  if (mine !== latest) return;
  const page = new DOMParser().parseFromString(html, "text/html");
  // A page with scripts of its own, or one that is not ours, needs a real load.
  if (!page.querySelector("article[data-page]") || page.querySelector("article script")) {
    return forward ? location.assign(url) : location.reload();
  }
  if (forward) {
    leavePlace();
    if (!addEntry(url)) return location.assign(url);
  }
  shownPath = url.pathname;
  // These outlive the page that their relative addresses were written for.
  for (const link of all(document, ".md-header a[href], head link[href]:not([rel=stylesheet])")) {
    const written = link.getAttribute("href") ?? "";
    const whole = new URL(written, loadedAt).href;
    if (written !== whole) link.setAttribute("href", whole);
  }
  document.title = page.title;
  // A parsed page runs no scripts, so its <noscript> parts came out as live elements.
  for (const fallback of all(page, "noscript")) fallback.remove();
  for (const selector of SWAPPED) {
    const next = page.querySelector(selector);
    if (next) document.querySelector(selector)?.replaceWith(next);
  }
  material.document$?.next(document);
  const alive = announcePage();
  const article = document.querySelector("article");
  article?.setAttribute("tabindex", "-1");
  article?.focus({ preventScroll: true });
  scrollTo(0, 0);
  goToPlace(alive);
}

/** Mark the element that the address's anchor names, and return it. */
function markTarget() {
  for (const marked of all(document, "[data-linked]")) delete marked.dataset.linked;
  const [name] = location.hash.slice(1).split("?");
  const target = document.getElementById(new URLSearchParams(`id=${name}`).get("id") ?? "");
  if (target) target.dataset.linked = "";
  return target;
}

/**
 * Bring an element into view, even inside a closed fold, another tab or a filtered table.
 * @param {HTMLElement} target
 */
function reveal(target) {
  target.dispatchEvent(new Event("tableside:reveal", { bubbles: true }));
  for (let part = target.parentElement; part; part = part.parentElement) {
    if (part instanceof HTMLDetailsElement) part.open = true;
    if (part.matches(".tabbed-block") && part.parentElement?.parentElement) {
      all(part.parentElement.parentElement, ":scope > input")[[...part.parentElement.children].indexOf(part)]?.click();
    }
  }
  target.scrollIntoView({ block: target.closest("tr") ? "center" : "start" });
}
