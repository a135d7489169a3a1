/** Cuts a pin out of the page that shows it, so that the screen always has today's text. */

import { all, make, textOf } from "../dom.js";
import { loadData, loadPage, root } from "../site.js";
import { parseTarget } from "./target.js";

/** @typedef {{title: string, ruleset: string, parts: Element[]}} Cutting */

const HEADINGS = "h1, h2, h3, h4, h5, h6";
let cuts = 0;

/**
 * @param {string} target
 * @returns {Promise<Cutting | undefined>} Nothing when the site no longer has it.
 */
export async function cut(target) {
  const { pages, homes } = await loadData("screen");
  const { kind, name, whole, anchor } = parseTarget(target);
  const isBlock = kind !== "page";
  const page = isBlock ? homes[whole] : name;
  if (page === undefined || !Object.hasOwn(pages, page)) return undefined;
  const url = root + pages[page];
  const article = new DOMParser().parseFromString(await loadPage(pages[page]), "text/html").querySelector("article");
  if (!article) return undefined;
  for (const part of all(article, ".headerlink, .ts-screen, noscript, script")) part.remove();
  // An anchor that lacks the heading's own letters is an element inside the heading.
  const found = isBlock
    ? article.querySelector(`[data-${kind}="${CSS.escape(name)}"]`)
    : article.querySelector(anchor ? `#${CSS.escape(anchor)}` : HEADINGS)?.closest(HEADINGS);
  if (!found) return undefined;
  const title = textOf(isBlock ? found.querySelector(".ts-title") : found);
  const holder = make("div", {}, ...(isBlock ? [found] : below(found)));
  if (!isBlock) {
    leaveOutExtras(holder);
    holder.prepend(make("h2", {}, make("a", { class: "ts-title", href: anchor ? `#${anchor}` : "" }, title)));
  }
  move(holder, url);
  return {
    title,
    ruleset: found.getAttribute("data-ruleset") ?? article.dataset.ruleset ?? "",
    parts: [...holder.children],
  };
}

/**
 * A screen is for looking things up. Examples and calculators stay only where the section has nothing else.
 * @param {Element} holder
 */
function leaveOutExtras(holder) {
  const lettersIn = (/** @type {Element[]} */ parts) => parts.map(textOf).join("").replaceAll(" ", "").length;
  for (const extras of [".ts-example", "form[data-calculator]"].map((selector) => all(holder, selector))) {
    if (lettersIn([holder]) > lettersIn(extras)) for (const extra of extras) extra.remove();
  }
}

/** What lies under a heading, up to the next that is as high. @param {Element} heading */
function below(heading) {
  const parts = [];
  for (let part = heading.nextElementSibling; part; part = part.nextElementSibling) {
    if (part.matches(HEADINGS) && part.tagName <= heading.tagName) break;
    parts.push(part);
  }
  return parts;
}

/**
 * Keep links leading where they did, and ids unique among the pins.
 * @param {Element} holder
 * @param {string} url The page it came from.
 */
function move(holder, url) {
  const prefix = `pin${++cuts}-`;
  /** @type {(name: string, change: (value: string) => string, selector?: string) => void} */
  const rewrite = (name, change, selector = `[${name}]`) => {
    for (const part of all(holder, selector)) part.setAttribute(name, change(part.getAttribute(name) ?? ""));
  };
  const absolute = (/** @type {string} */ address) =>
    /^([a-z][\w+.-]*:|\/\/)/i.test(address) ? address : new URL(address, url).href;
  for (const name of ["href", "src"]) rewrite(name, absolute);
  for (const name of ["id", "for", "aria-describedby"]) rewrite(name, (id) => prefix + id);
  rewrite("name", (group) => prefix + group, ".tabbed-set > [name]");
}
