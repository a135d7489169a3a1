/** A GM screen: a ruleset's ready-made one, the reader's own, or one that a link shares. */

import { all, follow, make, one } from "../dom.js";
import { changeEntry, entryAddress } from "../history.js";
import { notify } from "../notice.js";
import { copy } from "../post.js";
import { loadData, root } from "../site.js";
import { arrangement } from "./arrange.js";
import { cardsIn } from "./cards.js";
import { lastRuleset } from "./start.js";
import { joinPins, pinStore } from "./stored.js";
import { parseTarget, rulesetOf } from "./target.js";

/** @import { Pin } from "./stored.js" */

/** @param {HTMLElement} screen */
export function mount(screen) {
  const shared = [...new Set(new URLSearchParams(location.search).getAll("pin"))];
  if (screen.dataset.screen) mountReadyMade(screen);
  else if (shared.length) mountShared(screen, shared);
  else mountOwn(screen);
  if (!screen.dataset.screen) pointAtFight().catch(() => {});
}

/**
 * The reader's own screen is in no ruleset, but they come here mid-fight. So the dock's Fight leads to the game of the
 * last page read, or else of the latest stored fight, or else of their pins.
 */
async function pointAtFight() {
  const link = document.querySelector("[data-dock=fight]");
  const [{ pages, homes }, { headings, loadFights }] = await Promise.all([
    loadData("screen"),
    import("../fight/stored.js"),
  ]);
  await loadFights();
  const fought = headings().map(({ ruleset }) => ruleset);
  const pinned = pinStore.get().map(({ target }) => rulesetOf(parseTarget(target)));
  const ruleset = [lastRuleset(), ...fought, ...pinned].find((id) => `tracker:${id}` in homes);
  if (ruleset !== undefined) link?.setAttribute("href", root + pages[homes[`tracker:${ruleset}`]]);
}

/**
 * @param {string} label
 * @param {() => void} run
 */
function button(label, run) {
  const made = make("button", { type: "button" }, label);
  made.addEventListener("click", run);
  return made;
}

/** @param {HTMLElement} screen @returns {Pin[]} */
const pinsOn = (screen) =>
  all(screen, ".ts-pinned").map(({ dataset }) => ({ target: dataset.card ?? "", title: dataset.title ?? "" }));

/** A menu that scrolls to a card, since on a phone a screen is long. @param {HTMLElement} screen */
function jumpMenu(screen) {
  const menu = make("select", { "aria-label": "Go to" });
  menu.addEventListener("change", () => all(screen, ".ts-pinned")[menu.selectedIndex - 1]?.scrollIntoView());
  // So that the same card can be chosen again. Not on a change, or the arrow keys could never pass the first.
  menu.addEventListener("pointerdown", () => {
    menu.selectedIndex = 0;
  });
  const fill = () =>
    menu.replaceChildren(new Option("Go to…"), ...pinsOn(screen).map(({ title }) => new Option(title)));
  screen.addEventListener("tableside:content", fill);
  fill();
  return menu;
}

/** @param {HTMLElement} screen */
function pinAll(screen) {
  if (pinStore.update((pins) => joinPins(pins, pinsOn(screen)))) notify("Pinned to your screen.", { key: "pin" });
}

/** @param {HTMLElement} screen */
async function mountReadyMade(screen) {
  const tools = one(screen, ".ts-screen-tools");
  tools.append(button("Print", () => print()));
  // A group's heading must stop beneath the bar of groups, however many lines that takes.
  for (const bar of all(screen, ".ts-screen-bar")) {
    new ResizeObserver(() => screen.style.setProperty("--ts-screen-bar", `${bar.offsetHeight}px`)).observe(bar);
  }
  const data = await loadData("screen").catch(() => undefined);
  if (data && "screen:" in data.homes) tools.append(button("Pin all", () => pinAll(screen)));
}

/**
 * Someone else's screen leaves the reader's own as it is until they choose to add it.
 * @param {HTMLElement} screen
 * @param {string[]} targets
 */
function mountShared(screen, targets) {
  const tools = one(screen, ".ts-screen-tools");
  const note = make("p", { class: "ts-note" }, "This screen was shared with you. Your own is unchanged.");
  const show = cardsIn(screen);
  const adopt = button("Add to mine", () => {
    pinAll(screen);
    const url = new URL(entryAddress());
    url.searchParams.delete("pin");
    changeEntry({}, url);
    note.remove();
    mountOwn(screen, show);
  });
  tools.before(note);
  tools.append(jumpMenu(screen), adopt);
  show(targets.map((target) => ({ target, title: target })));
}

/** @param {HTMLElement} screen */
function mountOwn(screen, show = cardsIn(screen)) {
  const tools = one(screen, ".ts-screen-tools");
  const empty = make(
    "p",
    { class: "ts-note" },
    "Nothing is pinned yet. Tap the pin on a table or calculator, or tap any heading to show its pin.",
  );
  const { list, update } = arrangement();
  const arrange = button("Arrange", () => {
    list.hidden = !list.hidden;
    arrange.ariaExpanded = String(!list.hidden);
    if (!list.hidden) list.scrollIntoView({ block: "nearest" });
  });
  const share = button("Copy link", () => {
    const link = new URL(location.pathname, location.href);
    for (const { target } of pinStore.get()) link.searchParams.append("pin", target);
    copy(link.href);
  });
  arrange.ariaExpanded = "false";
  tools.replaceChildren(
    jumpMenu(screen),
    arrange,
    share,
    button("Print", () => print()),
  );
  tools.after(empty, list);
  follow(screen, pinStore, () => {
    const pins = pinStore.get();
    tools.hidden = !pins.length;
    empty.hidden = !tools.hidden;
    update();
    show(pins);
  });
}
