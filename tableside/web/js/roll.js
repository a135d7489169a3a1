/** Draws a result for a Roll button, from the distribution that the build wrote into the page. */

/** @typedef {{low: number, high: number} | {chances: [number, number][]}} Distribution */

/** @param {Distribution} dice */
export function draw(dice) {
  let point = crypto.getRandomValues(new Uint32Array(1))[0] / 2 ** 32;
  if ("low" in dice) return dice.low + Math.floor(point * (dice.high - dice.low + 1));
  for (const [outcome, chance] of dice.chances) {
    point -= chance;
    if (point < 0) return outcome;
  }
  return dice.chances[dice.chances.length - 1][0];
}
