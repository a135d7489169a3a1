/** A button for each saved character, in order of name, with a filter once there are many. */

import { follow, make } from "../dom.js";
import { characterStore, charactersOf } from "./stored-characters.js";

/** @import { Character } from "./stored-characters.js" */

const FILTER_FROM = 5;

/** @param {string} text */
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();

/**
 * @param {HTMLElement} place
 * @param {string} ruleset
 * @param {string} sign Stands before each name.
 * @param {(character: Character) => void} pick
 */
export function listCharacters(place, ruleset, sign, pick) {
  const label = "Filter characters";
  const filter = make("input", { type: "search", class: "ts-filter", placeholder: label, "aria-label": label });
  const list = make("div", { class: "ts-chips" });
  place.replaceChildren(filter, list);

  function draw() {
    const characters = charactersOf(ruleset);
    filter.hidden = characters.length < FILTER_FROM && !filter.value;
    const found = characters.filter(({ name }) => folded(name).includes(folded(filter.value)));
    const buttons = found.map((character) => {
      const button = make("button", { type: "button" }, sign + character.name);
      button.addEventListener("click", () => pick(character));
      return button;
    });
    list.replaceChildren(...(buttons.length || !filter.value ? buttons : ["No character has that name."]));
  }

  filter.addEventListener("input", draw);
  follow(place, characterStore, draw);
}
