/** A whole fight in an address: `#tracker-house?fight=3.<the fight as JSON, deflated, in base64url>`. */

import { FORMAT } from "../storage/store.js";
import { fingerprint, isEvents, withoutNote } from "./events.js";
import { isFight, newFight, upgradedEvents } from "./list.js";

/** @import { Fight } from "./list.js" */

const MOST_BYTES = 10_000_000;

/**
 * @param {string} id The tracker's id in the page.
 * @param {Fight} fight
 */
export async function fightLink(id, { id: fight, name, events, rulings, ended, changed }) {
  const shared = { id: fight, name, events: events.map(withoutNote), rulings, ended, changed };
  const stream = new Blob([JSON.stringify(shared)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const safe = text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(`${location.pathname}#${id}?fight=${FORMAT}.${safe}`, location.href).href;
}

/**
 * The fight in an address, if it has one. Throws the cause.
 * @param {string} link
 * @param {string} id
 * @param {string} ruleset
 * @returns {Promise<Fight | null>}
 */
export async function linkedFight(link, id, ruleset) {
  // Forums and chat programs escape some of a link's characters, or take the sentence's full stop into it.
  const address = link.replace(/%(23|3F|3D|2E|2D|5F)/gi, decodeURIComponent);
  const packed = /[?&#]fight=([^#]*)/.exec(address)?.[1];
  if (packed === undefined) return null;
  const [, format = "", text = ""] = /^(\d+)\.([\w-]+)/.exec(packed) ?? [];
  if (Number(format) > FORMAT)
    throw new Error("This link is from a newer version of the site. Reload, then try again.");
  const meant = /#(tracker-[^?&]+)/.exec(address)?.[1];
  if (meant && decodeURIComponent(meant) !== id)
    throw new Error("The fight in this link is of another ruleset, or the link is damaged.");
  const unpacked = await unpack(text).catch(() => null);
  const { events: stored, ...parts } = format === "1" ? { events: unpacked } : { ...unpacked };
  const events = Number(format) < 3 ? upgradedEvents(stored) : stored;
  // Formats 1 and 2 had no id, so only the very same link is known for the same fight.
  const known = isEvents(events) && { id: `link-${fingerprint(events)}`, ...parts, events };
  const fight = known && { ...newFight(ruleset, known), ruleset, versionOf: undefined };
  if (!isFight(fight)) throw new Error("The fight in this link is damaged, cut short or too large.");
  return fight;
}

/** @param {string} text */
function unpack(text) {
  let size = 0;
  const bounded = new TransformStream({
    transform(chunk, out) {
      size += chunk.length;
      if (size > MOST_BYTES) out.error(new RangeError());
      else out.enqueue(chunk);
    },
  });
  return Promise.resolve(text.replaceAll("-", "+").replaceAll("_", "/")).then((base64) => {
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    return new Response(stream.pipeThrough(bounded)).json();
  });
}
