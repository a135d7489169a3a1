/** The modifier tray: answers taps, and keeps the panel, the totals and every modifier's button true to the store. */

import { all, currentRuleset, make, on } from "../dom.js";
import { notify } from "../notice.js";
import { offerCopy } from "../post.js";
import { rulingStore } from "../rulings/stored.js";
import { totalsBar } from "./bar.js";
import { carry } from "./carry.js";
import { freeForm } from "./free.js";
import { cellOf, lineOf, presentId, refreshed, ruled, withLine } from "./lines.js";
import { button, sections } from "./panel.js";
import { postOf, takeLinked } from "./share.js";
import { trayStore } from "./stored.js";

/** @import { TrayData } from "./lines.js" */
/** @import { Line } from "./stored.js" */

/** @param {TrayData} data */
export function createTray(data) {
  const today = () => refreshed(data, trayStore.get());
  const lines = () => ruled(data, today(), rulingStore.get());
  /** The ruleset of the last modifier tapped on this page, which a search hit can make another's. */
  let tapped = /** @type {string | undefined} */ (undefined);
  const inPlay = () => tapped ?? (currentRuleset() || (trayStore.get().at(-1)?.ruleset ?? ""));
  const dock = () => document.querySelector("[data-dock=tray]");

  const { bar, show } = totalsBar(data);
  const free = freeForm(data, (line) => {
    add(line);
    free.form.hidden = true;
    draw();
    panel.focus();
  });
  const [another, clear] = [button("free", "", "Add a line"), button("clearAll", "", "Clear")];
  const [list, copying] = [make("div"), make("div", { class: "ts-copy", role: "group", "aria-label": "Copy" })];
  offerCopy(copying, () => postOf(data, lines()));
  const heading = make("h2", { class: "ts-title" }, "Tray");
  const panel = make(
    "dialog",
    { class: "ts-tray ts-ui", "aria-label": "Modifier tray", tabindex: "-1" },
    make("div", { class: "ts-tray-head" }, heading, another, clear, button("close", "", "Close")),
    free.form,
    list,
    copying,
  );
  document.body.append(panel);

  function draw() {
    const now = lines();
    show(now, inPlay());
    press(document);
    dock()?.setAttribute("aria-expanded", String(panel.open));
    dock()?.setAttribute("data-count", String(now.length));
    if (!panel.open) return;
    const { action, key } = /** @type {HTMLElement} */ (document.activeElement)?.dataset ?? {};
    const hadFocus = panel.contains(document.activeElement);
    list.replaceChildren(...sections(data, now, inPlay()));
    copying.hidden = !now.length;
    clear.hidden = now.every((line) => line.kept);
    another.hidden = !free.form.hidden;
    const same = all(panel, "[data-action]").find(({ dataset }) => dataset.action === action && dataset.key === key);
    if (hadFocus && action) (same && !same.hidden ? same : panel).focus();
  }

  /** @param {ParentNode} parent */
  function press(parent) {
    const buttons = all(parent, "[data-mod]");
    const held = new Set(buttons.length ? trayStore.get().map((line) => line.id) : []);
    for (const one of buttons) one.setAttribute("aria-pressed", String(held.has(one.dataset.mod ?? "")));
  }

  /** @param {Line} line */
  function add(line) {
    tapped = line.ruleset;
    trayStore.update((stored) => withLine(data, stored, line));
  }

  /**
   * Take lines out and put others in, with an offer to undo it.
   * @param {(line: Line) => boolean} leaves
   * @param {string} message
   * @param {Line[]} [coming]
   */
  function exchange(leaves, message, coming = []) {
    const gone = trayStore.get().filter(leaves);
    const undo = () =>
      trayStore.update((now) =>
        gone.reduce(
          (held, line) => withLine(data, held, line),
          now.filter((line) => !coming.some(({ id }) => id === line.id)),
        ),
      );
    trayStore.update((stored) => [...stored.filter((line) => !leaves(line)), ...coming]);
    notify(message, { key: "tray", action: gone.length ? { label: "Undo", run: undo } : undefined });
  }

  /** @param {string} [id] A cell whose amount the reader must give. */
  function ask(id) {
    free.reset(cellOf(data, id ?? "")?.ruleset ?? inPlay(), id);
    free.form.hidden = false;
    draw();
  }

  function open() {
    leaveDialog();
    free.form.hidden = true;
    if (!panel.open) panel.show();
    if (trayStore.get().length) draw();
    else ask();
    panel.focus();
  }

  function close() {
    panel.close();
    draw();
  }

  /** @type {Record<string, (key: string) => void>} */
  const actions = {
    open,
    close,
    free() {
      ask();
      free.amount.focus();
    },
    remove: (id) => trayStore.update((stored) => stored.filter((line) => line.id !== id)),
    keep: (id) =>
      trayStore.update((stored) => stored.map((one) => (one.id === id ? { ...one, kept: !one.kept } : one))),
    clear: (ruleset) => exchange((line) => line.ruleset === ruleset && !line.kept, "Cleared."),
    clearAll: () => exchange((line) => !line.kept, "Cleared."),
    carry(id) {
      leaveDialog();
      close();
      for (const taker of data.calculators) if (taker.id === id) carry(taker);
    },
  };

  /** Store the present IDs of lines that an earlier version, or an imported file, named by their rows' order. */
  function renew() {
    if (trayStore.get().some((line) => presentId(data, line.id, line.amount) !== line.id)) trayStore.update(today);
  }

  function arrive() {
    tapped = undefined;
    const linked = takeLinked(data);
    if (!linked) return draw();
    const rulesets = linked.lines.map((line) => line.ruleset);
    if (rulesets.length)
      exchange((line) => rulesets.includes(line.ruleset), "The tray is as the link had it.", linked.lines);
    if (linked.lost) {
      notify(`The link's totals are incomplete: this site cannot read ${linked.lost} of its lines.`, { stays: true });
    }
    open();
  }

  for (const part of [panel, bar]) {
    on(part, "click", "[data-action]", ({ dataset }) => actions[dataset.action ?? ""](dataset.key ?? ""));
  }
  on(panel, "click", "a", close);
  document.addEventListener("keydown", ({ key }) => key === "Escape" && panel.open && close());
  document.addEventListener("tableside:page", arrive);
  // Search hits, popovers and pins bring modifier buttons of their own.
  new MutationObserver((changes) => {
    for (const parent of new Set(changes.map(({ target }) => target))) if (parent instanceof Element) press(parent);
  }).observe(document.body, { childList: true, subtree: true });
  trayStore.subscribe(renew);
  trayStore.subscribe(draw);
  rulingStore.subscribe(draw);
  renew();
  arrive();

  return {
    toggle: () => (panel.open ? close() : open()),
    /** @param {string} id */
    tap(id) {
      const line = lineOf(data, id);
      if (trayStore.get().some((held) => held.id === id)) return actions.remove(id);
      if (line) return add(line);
      if (!cellOf(data, id)) return notify("This table has changed. Reload the page.");
      open();
      ask(id);
      free.amount.focus();
    },
  };
}

function leaveDialog() {
  for (const dialog of /** @type {HTMLDialogElement[]} */ (all(document, "dialog:modal"))) dialog.close();
}
