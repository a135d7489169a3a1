/** A calculator's inputs in the address: `?house.attack.skill=3`. */

/** @import { Inputs } from "./fields.js" */

/** Servers refuse long requests, so past this length the inputs ride in the fragment, which is never sent. */
const LONGEST_QUERY = 4000;

/** @param {URL} url */
function parametersOf(url) {
  return new URLSearchParams([...url.searchParams, ...new URLSearchParams(url.hash.split("?")[1])]);
}

/**
 * @param {string} address
 * @param {string} id
 * @returns {Inputs}
 */
export function inputsIn(address, id) {
  const mine = [...parametersOf(new URL(address))].filter(([key]) => key.startsWith(`${id}.`));
  return Object.fromEntries(mine.map(([key, value]) => [key.slice(id.length + 1), value]));
}

/**
 * The address with these inputs in place of any it had for the calculator.
 * @param {string} address
 * @param {string} id
 * @param {Inputs} inputs
 */
export function withInputs(address, id, inputs) {
  const url = new URL(address);
  const others = [...parametersOf(url)].filter(([key]) => !key.startsWith(`${id}.`));
  const mine = Object.entries(inputs).map(([name, value]) => [`${id}.${name}`, value]);
  const query = new URLSearchParams([...others, ...mine]).toString();
  const [anchor] = url.hash.split("?");
  url.search = query.length > LONGEST_QUERY ? "" : query;
  url.hash = query.length > LONGEST_QUERY ? `${anchor}?${query}` : anchor;
  return url.href;
}
