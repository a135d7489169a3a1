/** Loads the house rules' script once there is a choice to offer or to follow. */

import { notify } from "../notice.js";
import { rulingStore } from "./stored.js";

export function startRulings() {
  const watcher = new MutationObserver((changes) => {
    const added = changes.flatMap(({ addedNodes }) => [...addedNodes]);
    if (added.some((node) => node instanceof Element && node.querySelector("[data-ruling]"))) load();
  });
  let isWanted = false;

  function load() {
    if (isWanted) return;
    isWanted = true;
    import("./rulings.js")
      .then(({ followRulings }) => followRulings())
      .then(() => watcher.disconnect())
      .catch((error) => {
        isWanted = false;
        notify(`House rules could not be loaded, so the pages state the published ones. ${error.message}`, {
          key: "rulings",
          stays: true,
        });
      });
  }

  function wake() {
    const isLinked = /[?&]house-rules\./.test(location.search);
    if (isLinked || Object.keys(rulingStore.get()).length || document.querySelector("[data-ruling]")) load();
  }

  // Search hits and popovers bring rulings of their own.
  watcher.observe(document.body, { childList: true, subtree: true });
  rulingStore.subscribe(wake);
  document.addEventListener("tableside:page", wake);
}
