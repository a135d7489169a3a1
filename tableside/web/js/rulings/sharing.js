/** One link gives a group its house rules for a ruleset: `?house-rules.house=tied-attack:hits`. */

import { make } from "../dom.js";
import { changeEntry, entryAddress } from "../history.js";
import { notify } from "../notice.js";
import { choicesIn, choicesText, houseRules, replaceHouseRules } from "./stored.js";
import { changedBy } from "./words.js";

/** @import { Ruling } from "./words.js" */

const PREFIX = "house-rules.";

/** @param {string} ruleset */
export function sharingLink(ruleset) {
  const link = new URL(location.pathname, location.href);
  link.searchParams.set(PREFIX + ruleset, choicesText(houseRules(ruleset)));
  return link.href;
}

/**
 * If the address holds house rules, show how they differ from the reader's, and ask which to keep.
 * @param {Map<string, Ruling>} rulings
 */
export function offerLinkedRules(rulings) {
  const [key, text] = [...new URL(entryAddress()).searchParams].find(([name]) => name.startsWith(PREFIX)) ?? [];
  if (key === undefined || document.querySelector(".ts-shared-rules")) return;
  const ruleset = key.slice(PREFIX.length);
  const given = Object.entries(choicesIn(ruleset, text ?? ""));
  const linked = Object.fromEntries(given.filter(([id, option]) => changedBy(rulings, id, option)));
  const lost = given.filter(([id, option]) => !Object.hasOwn(rulings.get(id)?.sentences ?? {}, option)).length;
  const warning = lost
    ? `This site does not offer ${lost} of the link's choices, so the link may be damaged or old.`
    : "";
  const mine = houseRules(ruleset);
  const changes = [...rulings].flatMap(([id, { topic, published }]) => {
    const [now, next] = [mine[id] ?? published, linked[id] ?? published];
    return now === next ? [] : [make("li", {}, make("b", {}, topic), `: ${next}, in place of ${now}`)];
  });

  // It stays in the address until it is answered, so that a reload asks again.
  const forget = () => {
    const url = new URL(entryAddress());
    url.searchParams.delete(key);
    changeEntry({}, url);
  };
  if (!changes.length) {
    forget();
    return notify(warning || "You already follow this link's house rules.", { key: "rulings", stays: lost > 0 });
  }

  const keep = make("button", { type: "button" }, "Keep mine");
  const take = make("button", { type: "button", class: "ts-primary" }, "Use these");
  const dialog = make(
    "dialog",
    { class: "ts-shared-rules ts-ui", "aria-label": "House rules from a link" },
    make("h2", { class: "ts-title" }, "Use this link's house rules?"),
    make("p", {}, "They replace your own for this game, on this device."),
    make("ul", {}, ...changes),
    warning && make("p", { class: "ts-error" }, warning),
    make("div", {}, keep, take),
  );
  const close = () => dialog.close();
  keep.addEventListener("click", close);
  take.addEventListener("click", () => {
    replaceHouseRules(ruleset, linked);
    close();
  });
  addEventListener("popstate", close, { once: true });
  dialog.addEventListener("close", () => {
    dialog.remove();
    forget();
  });
  document.body.append(dialog);
  dialog.showModal();
}
