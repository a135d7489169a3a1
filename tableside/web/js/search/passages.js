/** A cell or a line of prose, as publish/search/passages.py wrote it. */

/**
 * @typedef {string | Marked | Passages} Passage
 * @typedef {Passage[]} Passages
 * @typedef {object} Marked A link, a button, emphasis, or in `sup` a footnote's number.
 * @property {keyof HTMLElementTagNameMap} tag
 * @property {Passage} inside
 * @property {Record<string, string>} [attributes]
 */

/**
 * Without footnote marks, and without a button that shows only a sign.
 * @param {Passage} passage
 * @returns {string}
 */
export function textIn(passage) {
  if (typeof passage === "string") return passage;
  if (Array.isArray(passage)) return passage.map(textIn).join("");
  if (passage.tag === "br") return " ";
  if (passage.tag === "sup" || passage.attributes?.["aria-label"]) return "";
  return textIn(passage.inside);
}

/**
 * What is inside each element that has this tag.
 * @param {string} tag
 * @param {Passage} passage
 * @returns {Passage[]}
 */
export function insideEach(tag, passage) {
  if (typeof passage === "string") return [];
  if (Array.isArray(passage)) return passage.flatMap((part) => insideEach(tag, part));
  return passage.tag === tag ? [passage.inside] : insideEach(tag, passage.inside);
}
