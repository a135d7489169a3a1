/** A row, section, table or calculator, drawn so that it answers where it stands. For hits and popovers. */

import { make } from "../dom.js";
import { root } from "../site.js";
import { notesOf } from "./entries.js";
import { insideEach, textIn } from "./passages.js";

/**
 * @typedef {import("./entries.js").Table} Table
 * @typedef {import("./passages.js").Passage} Passage
 */

/**
 * @param {Table} table
 * @param {number} row
 * @param {string} ruleset The ruleset's name.
 */
export function rowCard(table, row, ruleset) {
  const cells = table.rows[row];
  const named = table.key.map((at) => textIn(cells[at])).filter(Boolean);
  // A bare number needs its column to mean anything: "Tier 7".
  const label = /\p{L}/u.test(named[0] ?? "") ? "" : `${textIn(table.columns[table.key[0]])} `;
  const pairs = cells.flatMap((cell, at) => {
    if (!cell || at === table.lead || (table.key.includes(at) && !insideEach("button", cell).length)) return [];
    const pair = [inline("dt", table.columns[at], table), inline("dd", cell, table)];
    return [make("div", { "data-column": `${at}` }, ...pair)];
  });
  const anchor = table.anchors[row];
  const url = anchor ? `${table.url}--${encodeURIComponent(anchor)}` : table.url;
  const creature = table.creatures?.[row];
  const labels = table.columns.filter((_, at) => cells[at]);
  return [
    heading(`${label}${named.join(": ")}`.trim() || table.title, url, [table.title, ruleset]),
    ...(table.lead === undefined ? [] : [inline("p", cells[table.lead], table)]),
    ...(pairs.length ? [make("dl", { class: "ts-cells" }, ...pairs)] : []),
    ...footnotes(table, [...labels, ...cells]),
    ...adding(creature),
  ];
}

/** Add to fight, as render/creatures.py writes it. @param {object | null | undefined} creature */
function adding(creature) {
  if (!creature) return [];
  const count = make("input", { type: "number", value: "1", min: "1", inputmode: "numeric", "aria-label": "How many" });
  const button = make("button", { type: "button", "data-creature": JSON.stringify(creature) }, "Add to fight");
  return [make("span", { class: "ts-adding" }, count, button)];
}

/**
 * @param {import("./entries.js").Section} section
 * @param {string} ruleset
 * @param {number[]} [kept] The positions of the lines to show. A gap is marked.
 */
export function sectionCard(section, ruleset, kept = [...section.lines.keys()]) {
  const lines = kept.map((at) => {
    const [marker, passage] = section.lines[at];
    const line = inline("p", passage, section);
    if (marker) line.dataset.marker = marker;
    if (at + 1 < section.lines.length && !kept.includes(at + 1)) line.append(" …");
    return line;
  });
  const stats = (section.stats ?? []).map(([label, value]) =>
    make("div", {}, inline("dt", label, section), inline("dd", value, section)),
  );
  return [
    heading(section.title, section.url, [section.trail.at(-1), ruleset]),
    ...(stats.length ? [make("dl", { class: "ts-cells" }, ...stats)] : []),
    ...adding(section.creature),
    ...lines,
  ];
}

/**
 * @param {Table} table
 * @param {string} ruleset
 * @param {number} count How many rows to show. With none, their names are listed.
 */
export function tableCard(table, ruleset, count) {
  const total = table.count;
  const title = heading(table.title, table.url, [`Table, ${total} ${total === 1 ? "row" : "rows"}`, ruleset]);
  if (!count) {
    const names = table.rows.slice(0, 12).map((cells) => table.key.map((at) => textIn(cells[at])).join(": "));
    return [title, make("p", {}, names.join(" · ") + (total > names.length ? " …" : ""))];
  }
  const rows = table.rows.slice(0, count);
  const head = make("tr", {}, ...table.columns.map((column) => inline(column ? "th" : "td", column, table)));
  const body = rows.map((cells) => make("tr", {}, ...cells.map((cell) => inline("td", cell, table))));
  const grid = make("table", { class: "ts-brief" }, make("thead", {}, head), make("tbody", {}, ...body));
  return [
    title,
    make("div", { class: "ts-brief-scroll", tabindex: "0", role: "group", "aria-label": table.title }, grid),
    ...(total > count ? [make("p", { class: "ts-note" }, `and ${total - count} more`)] : []),
    ...footnotes(table, [...table.columns, ...rows.flat()]),
  ];
}

/**
 * @param {import("./entries.js").Calculator} calculator
 * @param {string} ruleset
 */
export function calculatorCard(calculator, ruleset) {
  const summary = calculator.summary || calculator.labels.slice(0, 6).join(" · ");
  return [heading(calculator.title, calculator.url, ["Calculator", ruleset]), make("p", {}, summary)];
}

/**
 * @param {string} title
 * @param {string} url
 * @param {(string | undefined)[]} places
 */
function heading(title, url, places) {
  const link = make("a", { class: "ts-title", href: root + url }, title);
  return make(
    "div",
    { class: "ts-extract-head" },
    link,
    " ",
    make("small", {}, places.filter(Boolean).join(" · ")),
    " ",
  );
}

/**
 * @param {Table} table
 * @param {Passage[]} cells
 */
function footnotes(table, cells) {
  return notesOf(table, cells).map(([number, note]) => {
    const line = inline("p", [{ tag: "sup", inside: `${number}` }, " ", note], table);
    line.className = "ts-note";
    return line;
  });
}

/**
 * @param {"dd" | "dt" | "p" | "td" | "th"} tag
 * @param {Passage} passage
 * @param {{url: string}} home The place that its links were written for.
 */
function inline(tag, passage, home) {
  // Without a space, neighbouring cells run together when copied or read aloud.
  const element = make(tag, {}, ...nodesOf(passage, root + home.url), " ");
  element.normalize();
  return element;
}

/**
 * @param {Passage} passage
 * @param {string} base
 * @returns {(Node | string)[]}
 */
function nodesOf(passage, base) {
  if (typeof passage === "string") return [passage];
  if (Array.isArray(passage)) return passage.flatMap((part) => nodesOf(part, base));
  const { tag, attributes = {}, inside } = passage;
  if (tag === "br") return [make(tag), " "];
  // Beside a number, a bare footnote mark would read as a digit or a power.
  if (tag === "sup") return [make(tag, {}, `[${textIn(inside)}]`)];
  const element = make(tag, attributes, ...nodesOf(inside, base));
  try {
    if (tag === "a") element.setAttribute("href", new URL(attributes.href, base).href);
  } catch {
    // A malformed address stays as its author wrote it.
  }
  return [element];
}
