/** The tray as a post, and the link that restores it. */

import { changeEntry, entryAddress } from "../history.js";
import { capital, cellOf, lineOf, presentId, signed, titleOf, totalsOf } from "./lines.js";
import { freeId, isLine } from "./stored.js";

/** @import { TrayData } from "./lines.js" */
/** @import { Line } from "./stored.js" */

/**
 * @param {TrayData} data
 * @param {Line[]} lines
 * @returns {import("../post.js").Post}
 */
export function postOf(data, lines) {
  const rulesets = [...new Set(lines.map((line) => line.ruleset))];
  const items = rulesets.flatMap((ruleset) =>
    totalsOf(lines, ruleset).flatMap((total) => [
      ...total.lines.map(({ id, label, amount, ruling }) => {
        const table = [cellOf(data, id)?.title, ruling].filter(Boolean).join(", ");
        return { label: table ? `${label} (${table})` : label, amount: signed(amount) };
      }),
      {
        label: `${capital(total.what)} total${rulesets.length > 1 ? `, ${titleOf(data, ruleset)}` : ""}`,
        amount: signed(total.amount),
        strong: true,
      },
    ]),
  );
  const link = new URL(location.pathname, location.href);
  for (const { id, ruleset, what, label, amount, typed } of lines) {
    const whole = typed || !lineOf(data, id);
    link.searchParams.append(
      "tray",
      whole ? JSON.stringify([ruleset, what, label, amount, cellOf(data, id) && id]) : id,
    );
  }
  const title = `Modifiers: ${rulesets.map((ruleset) => titleOf(data, ruleset)).join(", ")}`;
  return { title, lines: items, link: link.href };
}

/**
 * The lines in this page's address, and how many could not be read. They leave the address, so that a reload
 * does not bring them back.
 * @param {TrayData} data
 */
export function takeLinked(data) {
  const url = new URL(entryAddress());
  const found = url.searchParams
    .getAll("tray")
    .map((text) => lineOf(data, presentId(data, text)) ?? typedLine(data, text));
  if (!found.length) return undefined;
  url.searchParams.delete("tray");
  changeEntry({}, url);
  const lines = found.filter((line) => line !== undefined);
  return { lines: [...new Map(lines.map((line) => [line.id, line])).values()], lost: found.length - lines.length };
}

/**
 * @param {TrayData} data
 * @param {string} text
 * @returns {Line | undefined}
 */
function typedLine(data, text) {
  try {
    const [ruleset, what, label, amount, linked] = JSON.parse(text);
    const id = presentId(data, linked, amount);
    // A link may name a cell only where that cell asks for its amount, or it could pass off any number as a table's.
    const asks = typeof cellOf(data, id)?.amount === "string";
    const line = { id: asks ? id : freeId(), ruleset, what, label, amount, typed: true };
    return isLine(line) ? line : undefined;
  } catch {
    return undefined;
  }
}
