/** The order of cells: numbers by value whatever their sign or form, ladder words by level, then other text. */

/** @typedef {{value: number | null, text: string}} Key */

const words = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

/**
 * @param {string} cell
 * @param {Record<string, number>} ladder Level words in lower case, with their values.
 * @returns {Key}
 */
export function sortKey(cell, ladder) {
  const text = cell
    .replace(/(\d)([¼-¾⅐-⅞])/, "$1 $2")
    .replace(/[¼-¾⅐-⅞]/, (fraction) => fraction.normalize("NFKD").replace("⁄", "/"))
    .replace(/[‐-—−]/g, "-")
    .toLowerCase();
  return { value: levelIn(text, ladder) ?? numberIn(text), text: text === "-" ? "" : text };
}

/**
 * @param {string} text
 * @param {Record<string, number>} ladder
 */
function levelIn(text, ladder) {
  const word = Object.keys(ladder)
    .filter((level) => text.startsWith(level) && !/^\p{L}/u.test(text.slice(level.length)))
    .sort((a, b) => b.length - a.length)[0];
  return word === undefined ? null : ladder[word] + Number(/^[+-]\d+/.exec(text.slice(word.length))?.[0] ?? 0);
}

/** @param {string} text */
function numberIn(text) {
  if (text === "00") return 100;
  const digits = text.replace(/(\d),(?=\d{3}\b)/g, "$1").replace(/(\d),(?=\d)/, "$1.");
  const match = /^[×x<>≤≥~]?\s*([+-]?)\s*(?:(?:(\d+) )?(\d+)\/([1-9]\d*)|(\d*\.?\d+))/.exec(digits);
  if (!match) return null;
  const [, sign, whole = "0", top, bottom, decimal] = match;
  return (sign === "-" ? -1 : 1) * (decimal ? Number(decimal) : Number(whole) + Number(top) / Number(bottom));
}

/**
 * Blank cells come last in either direction.
 * @param {Key} a
 * @param {Key} b
 * @param {boolean} descending
 */
export function compare(a, b, descending) {
  const rank = (/** @type {Key} */ key) => (key.value !== null ? 0 : key.text ? 1 : 2);
  const within = (a.value ?? 0) - (b.value ?? 0) || words.compare(a.text, b.text);
  return rank(a) - rank(b) || (descending ? -within : within);
}
