/**
 * The site's menu as a dialog, for windows with no room for it beside the page. Material's own drawer stays for
 * readers without scripts: its hidden panels take the focus, and Escape does not close it.
 */

import { all, make, on, textOf } from "../dom.js";
import { loadPage, root } from "../site.js";

/**
 * @typedef {object} Entry
 * @property {string} title
 * @property {string} url For a section, its own first page, if it has one.
 * @property {boolean} active Whether it is the page being read, or a section that holds it.
 * @property {Entry[]} children For the page being read, its headings.
 * @property {"page" | "section" | "pruned"} kind A large site leaves the pages of other sections out of its menu.
 */

export function openContents() {
  if (document.querySelector(".ts-contents")) return;
  const close = make("button", { type: "button", "aria-label": "Close the contents" }, "×");
  const heading = make("div", { class: "ts-contents-head" }, make("span", { class: "ts-title" }, "Contents"), close);
  const menu = make("nav", { "aria-label": "Contents" }, list(menuOf(document, location.href), []));
  const dialog = make("dialog", { class: "ts-contents ts-ui", "aria-label": "Contents" }, heading, menu);
  const dismiss = () => dialog.close();
  on(dialog, "click", "a, button", dismiss);
  // The dialog's children fill it, so this is a click on the backdrop.
  dialog.addEventListener("click", (event) => event.target === dialog && dismiss());
  dialog.addEventListener("close", () => dialog.remove());
  addEventListener("popstate", dismiss, { once: true });
  document.body.append(dialog);
  dialog.showModal();
  for (const current of all(dialog, "[aria-current]")) {
    current.focus({ preventScroll: true });
    menu.scrollTop = current.offsetTop - menu.clientHeight / 2;
  }
}

/**
 * @param {Document} page
 * @param {string} address The page's own, from which its links start.
 */
const menuOf = (page, address) => entriesOf(page.querySelector(".md-nav--primary"), address);

/**
 * @param {Element | null} nav
 * @param {string} address
 * @returns {Entry[]}
 */
function entriesOf(nav, address) {
  if (!nav) return [];
  return all(nav, ":scope > ul > li").map((item) => {
    const link = item.querySelector(":scope > a, :scope > div > a");
    /** @type {Entry["kind"]} */
    let kind = "page";
    if (item.matches(".md-nav__item--nested")) kind = item.matches(".md-nav__item--pruned") ? "pruned" : "section";
    return {
      title: textOf(link ?? item.querySelector("label")),
      url: link ? new URL(link.getAttribute("href") ?? "", address).href : "",
      active: item.matches(".md-nav__item--active") && address === location.href,
      children: entriesOf(item.querySelector(":scope > nav"), address),
      kind,
    };
  });
}

/**
 * @param {Entry[]} entries
 * @param {number[]} path The place in the menu of the section that they are in.
 * @returns {HTMLElement}
 */
function list(entries, path) {
  const items = entries.map((entry, at) => {
    if (entry.kind !== "page") return make("li", {}, section(entry, [...path, at]));
    const item = make("li", {}, link(entry.title, entry.url));
    if (entry.active && entry.children.length) {
      const headings = entry.children.map(({ title, url }) => make("li", {}, make("a", { href: url }, title)));
      item.append(make("ul", { class: "ts-headings" }, ...headings));
    }
    return item;
  });
  return make("ul", {}, ...items);
}

/**
 * @param {string} title
 * @param {string} url
 */
function link(title, url) {
  const made = make("a", { href: url }, title);
  if (made.origin === location.origin && made.pathname === location.pathname) made.setAttribute("aria-current", "page");
  return made;
}

/**
 * @param {Entry} entry
 * @param {number[]} path
 */
function section(entry, path) {
  const fold = make("details", {}, make("summary", {}, entry.title));
  /** @param {Entry} whole */
  function fill(whole) {
    const pages = list(whole.children, path);
    if (whole.url) pages.prepend(make("li", {}, link(whole.kind === "pruned" ? "First page" : "Overview", whole.url)));
    fold.append(pages);
  }
  if (entry.kind === "pruned") fold.addEventListener("toggle", () => unpruned(entry, path).then(fill), { once: true });
  else fill(entry);
  fold.open = entry.active;
  return fold;
}

/**
 * A pruned section as its first page lists it. Where that cannot be had, it stays a link to that page.
 * @param {Entry} entry
 * @param {number[]} path
 */
async function unpruned(entry, path) {
  const html = entry.url.startsWith(root) ? await loadPage(entry.url.slice(root.length)).catch(() => "") : "";
  let found = { ...entry, children: menuOf(new DOMParser().parseFromString(html, "text/html"), entry.url) };
  for (const at of path) found = found.children[at] ?? entry;
  return found;
}
