/** A post as plain text, Markdown or BBCode. Whatever a reader typed stays text in each. */

import { make } from "./dom.js";
import { notify } from "./notice.js";

/** @typedef {{label: string, amount?: string, strong?: boolean}} Line */
/** @typedef {{title: string, lines: Line[], link?: string}} Post */
/**
 * @typedef {object} Format
 * @property {(text: string) => string} escape
 * @property {(text: string) => string} strong
 * @property {(items: string[]) => string} list
 * @property {(address: string) => string} link
 */

const LINK_TEXT = "Check the working";

/** @type {Record<string, Format>} */
const FORMATS = {
  text: {
    escape: (text) => text,
    strong: (text) => text,
    list: (items) => items.map((item) => `- ${item}`).join("\n"),
    link: (address) => address,
  },
  markdown: {
    escape: (text) =>
      text
        .replace(/[\\`*_[\]<>|~&@]/g, "\\$&")
        .replace(/^[#+-]/, "\\$&")
        .replace(/^(\d+)([.)])(?= |$)/, "$1\\$2"),
    strong: (text) => `**${text}**`,
    list: (items) => `\n${items.map((item) => `- ${item}`).join("\n")}\n`,
    link: (address) => `[${LINK_TEXT}](${address})`,
  },
  bbcode: {
    // BBCode has no escape that every forum knows, and some forums also read HTML. Look-alike brackets are safe in all.
    escape: (text) =>
      text
        .replaceAll("[", "［")
        .replaceAll("]", "］")
        .replace(/<(?=[a-z/!])/gi, "＜"),
    strong: (text) => `[b]${text}[/b]`,
    list: (items) => `[list]\n${items.map((item) => `[*]${item}`).join("\n")}\n[/list]`,
    link: (address) => `[url=${address}]${LINK_TEXT}[/url]`,
  },
};

/**
 * @param {Post} post
 * @param {string} name `text`, `markdown` or `bbcode`.
 */
function formatPost({ title, lines, link }, name) {
  const format = FORMATS[name];
  const text = (/** @type {string} */ words) => format.escape(words.replace(/\s+/g, " ").trim());
  const items = lines.map(({ label, amount, strong }) => {
    const item = text(amount ? `${label}: ${amount}` : label);
    return strong ? format.strong(item) : item;
  });
  const address = link?.replace(/[()[\]*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
  const parts = [format.strong(text(title)), items.length && format.list(items), address && format.link(address)];
  return parts.filter(Boolean).join("\n");
}

/**
 * @param {Post} post
 * @param {string} format
 */
export function copyPost(post, format) {
  return copy(formatPost(post, format));
}

/** @param {string} text */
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
    if (!copied) return void prompt("This browser would not copy it. Copy it from here:", text);
  }
  notify("Copied.");
}
