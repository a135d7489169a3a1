/** The one popover, which shows a term's rule beside the term. The page beneath it stays as it is. */

import { make, on, textOf } from "../dom.js";
import { navigate } from "../router.js";
import { rowCard, sectionCard, tableCard } from "../search/cards.js";
import { loadData, root } from "../site.js";

/**
 * @typedef {import("../search/entries.js").Table} Table
 * @typedef {{row?: Table, section?: import("../search/entries.js").Section, tables?: Table[],
 *   url?: string, html?: string}} Rule An entry comes as the `html` of its page at `url`.
 */

const GAP = 6;
const LINGER_MS = 250;

const box = make("div", { class: "ts-popover ts-extract ts-ui", role: "dialog", tabindex: "-1" });
/** @type {HTMLAnchorElement | null} */
let opener = null;
/** False while it is open only because the mouse is over it or its term. */
let held = false;

on(box, "click", "a, [data-close]", (element) => close(element.matches("[data-close]")));
box.addEventListener("pointerdown", () => {
  held = true;
});
box.addEventListener("pointerleave", linger);
document.addEventListener("tableside:page", () => close(false));
document.addEventListener("keydown", ({ key }) => key === "Escape" && close(true));
for (const type of ["click", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    if (target instanceof Node && !box.contains(target) && !opener?.contains(target)) close(false);
  });
}
// The box is last in the document, but Tab should carry on from its term.
box.addEventListener("keydown", (event) => {
  const stops = [...box.querySelectorAll("a, button, [tabindex]")];
  const atEnd = event.shiftKey
    ? [box, stops[0]].includes(/** @type {Element} */ (event.target))
    : event.target === stops.at(-1);
  if (event.key !== "Tab" || !atEnd) return;
  if (event.shiftKey) event.preventDefault();
  close(true);
});
addEventListener("resize", place);
document.addEventListener("scroll", ({ target }) => target === box || place(), { capture: true, passive: true });

/**
 * For a tap or a key. A term with nothing to show is followed as the link that it is.
 * @param {HTMLAnchorElement} term
 */
export async function toggle(term) {
  if (opener === term && held) return close(true);
  const rule = await ruleOf(term);
  if (!rule) return navigate(term.href);
  open(term, rule);
  held = true;
  box.focus({ preventScroll: true });
}

/** @param {HTMLAnchorElement} term */
export async function preview(term) {
  const rule = await ruleOf(term);
  if (!rule || held || !term.matches(":hover")) return;
  open(term, rule);
  term.addEventListener("pointerleave", linger, { once: true });
}

/**
 * @param {HTMLAnchorElement} term
 * @returns {Promise<Rule | undefined>}
 */
async function ruleOf(term) {
  const read = async (/** @type {string} */ name) => (await loadData(name).catch(() => ({})))[term.dataset.term ?? ""];
  const rule = await read("terms");
  // An entry is in a file apart, whose name stands in its place.
  return typeof rule === "string" ? read(rule) : rule;
}

/**
 * @param {string} html From publish/entries.py.
 * @param {string} url
 */
function entryCard(html, url) {
  const template = make("template");
  template.innerHTML = html;
  for (const name of ["href", "src"]) {
    for (const element of template.content.querySelectorAll(`[${name}]`)) {
      const address = element.getAttribute(name) ?? "";
      if (!/^[a-z][a-z\d+.-]*:|^\//i.test(address)) element.setAttribute(name, new URL(address, root + url).href);
    }
  }
  const page = make("p", {}, make("a", { href: root + url }, "Go to its page"));
  return make("div", { class: "md-typeset ts-in-place" }, template.content, page);
}

/**
 * @param {HTMLAnchorElement} term
 * @param {Rule} rule
 */
function open(term, { row, section, tables = [], html, url = "" }) {
  close(false);
  opener = term;
  term.setAttribute("aria-expanded", "true");
  box.setAttribute("aria-label", textOf(term));
  box.replaceChildren(
    ...(html ? [entryCard(html, url)] : []),
    ...(row ? rowCard(row, 0, "") : []),
    ...(section ? sectionCard(section, "") : []),
    ...tables.flatMap((table) => tableCard(table, "", table.rows.length)),
    make("button", { type: "button", "data-close": "", "aria-label": "Close" }, "×"),
  );
  // All that is outside an open dialog lies beneath it.
  (term.closest("dialog") ?? document.body).append(box);
  box.hidden = false;
  place();
}

/** @param {boolean} refocus Whether the keyboard goes back to the term. */
function close(refocus) {
  const term = opener;
  if (!term) return;
  [opener, held] = [null, false];
  term.removeAttribute("aria-expanded");
  if (refocus && box.contains(document.activeElement)) term.focus({ preventScroll: true });
  box.hidden = true;
}

/** Gives the mouse time to cross from the term to the box. */
function linger() {
  setTimeout(() => held || box.matches(":hover") || opener?.matches(":hover") || close(false), LINGER_MS);
}

/** Below the term if it fits there, and otherwise on the side with more room. */
function place() {
  if (!opener) return;
  const term = opener.getBoundingClientRect();
  const floor = document.querySelector(".ts-dock")?.getBoundingClientRect().top || innerHeight;
  if (term.bottom < 0 || term.top > innerHeight) return close(false);
  const [above, below] = [term.top - 2 * GAP, floor - term.bottom - 2 * GAP];
  const under = box.scrollHeight < below || below > above;
  box.style.maxHeight = `${under ? below : above}px`;
  box.style.top = `${under ? term.bottom + GAP : term.top - GAP - box.offsetHeight}px`;
  const right = document.documentElement.clientWidth - box.offsetWidth - GAP;
  box.style.left = `${Math.max(Math.min(term.left, right), GAP)}px`;
}
