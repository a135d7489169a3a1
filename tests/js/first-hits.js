/**
 * Searches a built site without a browser. Its folder is the argument, and a JSON list of cases, each a `ruleset` and a
 * `query`, is the input. The output has each case's first three hits in that ruleset, each as the text of its cards.
 */

import { readFileSync } from "node:fs";
import { cardsOf } from "../../tableside/web/js/search/hits.js";
import { Library } from "../../tableside/web/js/search/library.js";

/** As much of an element as a card needs. */
class TextElement {
  dataset = {};
  text = "";
  append(...children) {
    this.text += children.join("");
  }
  toString() {
    return this.text;
  }
  setAttribute() {}
  normalize() {}
}
globalThis.document = { createElement: () => new TextElement() };

const files = new Map();
async function load(name) {
  const path = `${process.argv[2]}/assets/tableside/data/${name}.json`;
  if (!files.has(name)) files.set(name, JSON.parse(readFileSync(path, "utf8")));
  return files.get(name);
}

async function textOf(hit) {
  const { cards } = await cardsOf(hit);
  return [...cards.flatMap(({ card }) => card), hit.partial ? "partial match" : ""].join(" ").replace(/\s+/g, " ");
}

const library = new Library(await load("search"), (name) => load(`search/${name}`));
const found = [];
for (const { ruleset, query } of JSON.parse(readFileSync(0, "utf8"))) {
  const { here } = await library.search(query, ruleset);
  found.push(await Promise.all(here.slice(0, 3).map(textOf)));
}
console.log(JSON.stringify(found));
