/** The Copy button, which remembers the reader's format, and the clipboard. */

import { all, make, one } from "./dom.js";
import { notify } from "./notice.js";
import { FORMATS, fullPost, SHORT_LIMIT, shortPost } from "./post-formats.js";
import { keyOf } from "./storage/store.js";

/** @typedef {import("./post-formats.js").Line} Line */
/** @typedef {import("./post-formats.js").Post} Post */

const KEY = keyOf("copy");
let choice = storedChoice();

/** @returns {{format: string, short: boolean}} */
function storedChoice() {
  try {
    const { format, short } = JSON.parse(localStorage.getItem(KEY) ?? "{}");
    if (Object.hasOwn(FORMATS, format)) return { format, short: short === true };
  } catch {
    // Storage is blocked, or the text is damaged.
  }
  return { format: "text", short: false };
}

/** @param {ParentNode} parent */
function showChoice(parent) {
  for (const select of /** @type {HTMLSelectElement[]} */ (all(parent, "[data-copy-format]"))) {
    select.value = choice.format;
  }
  for (const button of all(parent, "[data-copy-short]")) button.setAttribute("aria-pressed", String(choice.short));
}

/** @param {Partial<typeof choice>} change */
function choose(change) {
  choice = { ...choice, ...change };
  showChoice(document);
  try {
    localStorage.setItem(KEY, JSON.stringify(choice));
  } catch {
    // The choice then lasts until the page is closed.
  }
}

/**
 * Fill the `.ts-copy` that `element` is or holds with the Copy button. A tap copies, and brings out the formats.
 * @param {Element} element
 * @param {() => Post | null | Promise<Post | null>} getPost Gives null when there is nothing to copy.
 */
export function offerCopy(element, getPost) {
  const button = make("button", { type: "button", "data-copy": "" }, "Copy");
  const options = Object.entries(FORMATS).map(([value, { name }]) => make("option", { value }, name));
  // A `form` attribute that names no form keeps the list out of the fields, and the reset, of a form around it.
  const format = make("select", { "data-copy-format": "", "aria-label": "Copy as", form: "ts-no-form" }, ...options);
  const title = `Under ${SHORT_LIMIT.toLocaleString("en")} characters, without the working`;
  const short = make("button", { type: "button", "data-copy-short": "", title }, "Short");

  /** @param {Partial<typeof choice>} change */
  function copyWith(change) {
    choose(change);
    format.hidden = short.hidden = false;
    copyPost(getPost());
  }
  format.hidden = short.hidden = true;
  button.addEventListener("click", () => copyWith({}));
  short.addEventListener("click", () => copyWith({ short: !choice.short }));
  format.addEventListener("change", () => copyWith({ format: format.value }));
  for (const type of ["input", "change"]) format.addEventListener(type, (event) => event.stopPropagation());

  const group = element.matches(".ts-copy") ? element : one(element, ".ts-copy");
  group.classList.add("ts-ui");
  group.replaceChildren(button, format, short);
  showChoice(group);
}

/** @param {Post | null | Promise<Post | null>} coming */
async function copyPost(coming) {
  const written = Promise.resolve(coming).then((post) => post && write(post));
  const reserved = coming instanceof Promise && copyWhenReady(written);
  const post = await written;
  if (!post) return notify("There is nothing to copy yet.");
  if (await reserved) notify("Copied.");
  else if (!(await copy(post.text))) return;
  const link = post.omittedLink;
  if (link) {
    const action = { label: "Copy the link", run: () => copy(link) };
    notify("Copied without the link, which is too long for a short post.", { action });
  }
}

/**
 * @param {Post} post
 * @returns {{text: string, omittedLink?: string}}
 */
function write(post) {
  const format = FORMATS[choice.format];
  return choice.short ? shortPost(post, format) : { text: fullPost(post, format) };
}

/**
 * Safari lets a page write to the clipboard only during a tap, so text that comes later is promised to it at once.
 * @param {Promise<{text: string} | null>} written
 */
async function copyWhenReady(written) {
  try {
    const item = (/** @type {{text: string} | null} */ post) =>
      post ? new Blob([post.text], { type: "text/plain" }) : Promise.reject(new Error("Nothing to copy"));
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": written.then(item) })]);
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {string} text
 * @returns {Promise<boolean>} False when the reader was left to copy it by hand.
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Without HTTPS there is no clipboard API, but a selection can still be copied.
    const focused = document.activeElement;
    const box = make("textarea", { readonly: "", style: "position:fixed;opacity:0" }, text);
    (document.querySelector("dialog[open]") ?? document.body).append(box);
    box.select();
    const copied = document.execCommand("copy");
    box.remove();
    if (focused instanceof HTMLElement) focused.focus();
    if (!copied) {
      prompt("This browser would not copy it. Copy it from here:", text);
      return false;
    }
  }
  notify("Copied.");
  return true;
}
