/** Loads the tray when it is first wanted. */

import { on } from "../dom.js";
import { notify } from "../notice.js";
import { loadData } from "../site.js";
import { trayStore } from "./stored.js";

/** @type {Promise<ReturnType<typeof import("./tray.js").createTray> | undefined> | undefined} */
let tray;

function load() {
  tray ??= Promise.all([import("./tray.js"), loadData("tray")]).then(
    ([{ createTray }, data]) => createTray(data),
    (error) => {
      tray = undefined;
      notify(`The tray could not be loaded. ${error.message}`);
      return undefined;
    },
  );
  return tray;
}

export function startTray() {
  on(document, "click", "[data-mod]", async (button) => (await load())?.tap(button.dataset.mod ?? ""));
  on(document, "click", "[data-dock=tray]", async () => (await load())?.toggle());
  const wake = () => (trayStore.get().length || new URLSearchParams(location.search).has("tray")) && load();
  trayStore.subscribe(wake);
  document.addEventListener("tableside:page", wake);
}
