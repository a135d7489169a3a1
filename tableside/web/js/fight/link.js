/** A whole fight in an address: `#tracker-house?fight=1.<deflated events in base64url>`. */

import { FORMAT } from "../storage/store.js";
import { isEvents } from "./stored.js";

/** @import { FightEvent } from "./stored.js" */

const MOST_BYTES = 1_000_000;

/**
 * @param {string} id The tracker's id in the page.
 * @param {FightEvent[]} events
 */
export async function fightLink(id, events) {
  const stream = new Blob([JSON.stringify(events)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const safe = text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(`${location.pathname}#${id}?fight=${FORMAT}.${safe}`, location.href).href;
}

/**
 * The fight in the page's address, taken out of it so that a reload does not open it again. Throws the cause.
 * @param {string} id
 * @returns {Promise<FightEvent[] | null>}
 */
export async function takeLinkedFight(id) {
  const [anchor, packed] = location.hash.split("?fight=");
  if (anchor !== `#${id}` || packed === undefined) return null;
  history.replaceState(history.state, "", anchor);
  const [format, text = ""] = packed.split(".");
  if (Number(format) > FORMAT)
    throw new Error("This link is from a newer version of the site. Reload, then try again.");
  const events = await unpack(text).catch(() => null);
  if (!isEvents(events)) throw new Error("The fight in this link is damaged, cut short or too large.");
  return events;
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
