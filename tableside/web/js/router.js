/**
 * Changes pages without a full load, so that Python starts once in a visit.
 * Material's instant navigation does the same but needs `site_url`, so the build turns that off.
 */

import { all, on } from "./dom.js";
import { root } from "./site.js";

const SWAPPED = ["[data-md-component=container]", "[data-md-component=skip]", ".md-header__ellipsis"];
const material = /** @type {{document$?: {next(d: Document): void}}} */ (window);

let shownPath = location.pathname;
let latest = 0;
let swapping = location.protocol !== "file:";
let arrived = () => {};

/** @param {() => void} onPage Called for the first page and for each later one. */
export function startRouter(onPage) {
  arrived = () => {
    onPage();
    document.dispatchEvent(new Event("tableside:page"));
  };
  addEventListener("hashchange", reveal);
  // These outlive the page that their relative addresses were written for.
  for (const link of all(document, ".md-header a[href], head link[href]:not([rel=stylesheet])")) {
    link.setAttribute("href", /** @type {HTMLAnchorElement} */ (link).href);
  }
  on(document, "click", "a[href]", follow);
  addEventListener("popstate", () => {
    if (swapping && location.pathname !== shownPath) swap(new URL(location.href), false);
  });
  arrived();
  reveal();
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
    location.hash = url.hash;
    reveal();
  } else if (swapping) {
    await swap(url, true);
  } else {
    location.assign(url);
  }
}

/**
 * @param {HTMLElement} link
 * @param {MouseEvent} event
 */
function follow(link, event) {
  if (!(link instanceof HTMLAnchorElement) || event.defaultPrevented || link.target) return;
  if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey || link.hasAttribute("download")) return;
  if (!link.href.startsWith(root) || !/(\/|\.html)$/.test(link.pathname)) return;
  event.preventDefault();
  closeDrawer();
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
    history.replaceState({ scrollY }, "");
    history.pushState(null, "", url);
  }
  shownPath = url.pathname;
  document.title = page.title;
  // A parsed page runs no scripts, so its <noscript> parts came out as live elements.
  for (const fallback of all(page, "noscript")) fallback.remove();
  for (const selector of SWAPPED) {
    const next = page.querySelector(selector);
    if (next) document.querySelector(selector)?.replaceWith(next);
  }
  material.document$?.next(document);
  arrived();
  const article = document.querySelector("article");
  article?.setAttribute("tabindex", "-1");
  article?.focus({ preventScroll: true });
  scrollTo(0, history.state?.scrollY ?? 0);
  if (history.state?.scrollY === undefined) reveal();
}

function closeDrawer() {
  const drawer = document.getElementById("__drawer");
  if (drawer instanceof HTMLInputElement && drawer.checked) drawer.click();
}

/** Bring the address's target into view and mark it, even inside a closed fold, another tab or a filtered table. */
function reveal() {
  for (const marked of all(document, "[data-target]")) delete marked.dataset.target;
  const [name] = location.hash.slice(1).split("?");
  const target = document.getElementById(new URLSearchParams(`id=${name}`).get("id") ?? "");
  if (!target) return;
  target.dataset.target = "";
  if (target instanceof HTMLTableRowElement) target.hidden = false;
  for (let part = target.parentElement; part; part = part.parentElement) {
    if (part instanceof HTMLDetailsElement) part.open = true;
    if (part.matches(".tabbed-block") && part.parentElement?.parentElement) {
      all(part.parentElement.parentElement, ":scope > input")[[...part.parentElement.children].indexOf(part)]?.click();
    }
  }
  target.scrollIntoView({ block: target instanceof HTMLTableRowElement ? "center" : "start" });
}
