/** Opens the search box. The box itself is made here, because a phone shows its keyboard only within the tap. */

import { make, on } from "../dom.js";
import { loadData } from "../site.js";

/** @type {HTMLDialogElement | undefined} */
let dialog;
const input = make("input", {
  type: "search",
  "aria-label": "Search the rules",
  placeholder: "Rule, modifier or roll",
  enterkeyhint: "go",
  maxlength: "200",
  autocomplete: "off",
  autocapitalize: "off",
  autocorrect: "off",
  spellcheck: "false",
});
const status = make("p", { class: "ts-note", role: "status" });

export function startSearch() {
  input.addEventListener("keydown", finish);
  on(document, "click", "[data-dock=search]", () => open());
  document.addEventListener("keydown", (event) => {
    const typing =
      event.target instanceof Element &&
      event.target.closest("input:not([type=checkbox],[type=radio]), textarea, select, [contenteditable]");
    const wanted = event.ctrlKey || event.metaKey ? event.key === "k" && !event.altKey : event.key === "/" && !typing;
    if (!wanted) return;
    event.preventDefault();
    open();
  });
  document.addEventListener("tableside:page", () => {
    const query = new URLSearchParams(location.search).get("q");
    if (query !== null) open(query);
    else dialog?.close();
  });
}

/** @param {string} [query] Without one, the last query stays, selected. */
function open(query) {
  if (!dialog) {
    // The index and the script come while the box is drawn. If they cannot, showHits says so.
    Promise.all([loadData("search"), import("./panel.js")]).catch(() => {});
    const close = make("button", { type: "button", "data-close": "" }, "Close");
    close.addEventListener("click", () => dialog?.close());
    const bar = make("div", { class: "ts-searchbar", role: "search" }, input, close);
    const results = make("div", { class: "ts-results" }, status);
    dialog = document.body.appendChild(
      make("dialog", { class: "ts-search ts-ui", "aria-label": "Search" }, bar, results),
    );
  }
  const shown = dialog;
  if (query !== undefined) input.value = query;
  if (!shown.open) shown.showModal();
  input.focus();
  input.select();
  showHits(shown);
}

/** @param {HTMLDialogElement} shown */
function showHits(shown) {
  return import("./panel.js").then(
    (panel) => panel.show(shown),
    () => status.replaceChildren("Search could not be loaded. Check the connection and reload the page."),
  );
}

/**
 * These two keys work even when a quick typist is ahead of the index.
 * @param {KeyboardEvent} event
 */
async function finish(event) {
  if (!dialog || event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
  event.preventDefault();
  if (event.key === "Escape") return dialog.close();
  await showHits(dialog);
  if (dialog.open) dialog.querySelector("a")?.click();
}
