/** Helps the reader keep their data: buttons at the foot of every page, and warnings when it is at risk. */

import { make } from "../dom.js";
import { fightStore, hasFights } from "../fight/stored.js";
import { characterStore } from "../fight/stored-characters.js";
import { notify } from "../notice.js";
import { canInstall, promptToInstall } from "../offline/install.js";
import { pinStore } from "../screen/stored.js";
import { exportAll, importFile } from "./backup.js";
import { readNote, writeNote } from "./notes.js";
import { unsaved } from "./unsaved.js";

const WARNING = "not-persistent";

export function startKeeping() {
  const row = footerRow();
  const arrive = () => {
    (document.querySelector(".md-footer-meta") ?? document.querySelector("main"))?.append(row);
    warnOnce();
  };
  document.addEventListener("tableside:page", arrive);
  arrive();
  for (const store of [characterStore, fightStore]) store.subscribe(warnOnce);
  document.addEventListener("tableside:unsaved", () => withPageStill(showUnsaved));
  addEventListener("beforeunload", (event) => document.querySelector(".ts-unsaved") && event.preventDefault());
}

/**
 * A change to the header's height would move the page under a tap, which would then land on another row.
 * @param {() => void} change
 */
function withPageStill(change) {
  const top = () => document.querySelector("article")?.getBoundingClientRect().top ?? 0;
  const before = top();
  change();
  scrollBy({ top: top() - before, behavior: "instant" });
}

/** This bar has no Close button: it stays for as long as anything is unsaved. */
function showUnsaved() {
  document.querySelector(".ts-unsaved")?.remove();
  if (!unsaved.size) return;
  const causes = [...unsaved].map(([label, cause]) => `Cannot save ${label}: ${cause}`);
  const text = make("span", {}, `${causes.join(" ")} Changes last until you close the page.`);
  const bar = make("div", { class: "ts-unsaved ts-ui", role: "alert" }, text, button("Export", exportAll));
  (document.querySelector(".md-header") ?? document.body).append(bar);
}

function footerRow() {
  const chooser = make("input", { type: "file", accept: ".json,application/json", hidden: "", "data-backup-file": "" });
  chooser.addEventListener("change", async () => {
    const [file] = chooser.files ?? [];
    if (file) await importFile(file);
    chooser.value = "";
  });
  return make(
    "div",
    { class: "ts-backup ts-ui" },
    button("Export all data", exportAll, { "data-export": "" }),
    button("Import", () => chooser.click(), { "data-import": "" }),
    ...(canInstall ? [button("Install", install)] : []),
    chooser,
  );
}

/** The warning lies in the page, so that it covers no control. It counts as given once it has been on screen. */
async function warnOnce() {
  if (readNote(WARNING) || !(hasFights() || characterStore.get().length || pinStore.get().length)) return;
  if (await navigator.storage?.persisted?.().catch(() => false)) return;
  if (document.querySelector(".ts-keep-safe")) return;
  const box = warning();
  const panel = document.querySelector("article [data-characters]") ?? document.querySelector("article [data-tracker]");
  if (panel) panel.after(box);
  else if (!scrollY && !location.hash) document.querySelector("article")?.prepend(box);
  const watcher = new IntersectionObserver((changes) => {
    if (!changes.some((change) => change.isIntersecting)) return;
    writeNote(WARNING, "told");
    watcher.disconnect();
  });
  watcher.observe(box);
}

function warning() {
  const remedy = canInstall ? "Install the site, or export a copy." : "Export a copy.";
  const box = make(
    "div",
    { class: "ts-keep-safe ts-ui", role: "status", "data-notice": WARNING },
    make("p", {}, `This browser may delete what you save here: Safari does after 7 days without a visit. ${remedy}`),
    ...(canInstall ? [button("Install", install)] : []),
    button("Export", exportAll),
    button("Close", () => box.remove()),
  );
  return box;
}

/**
 * @param {string} label
 * @param {() => void} run
 * @param {Record<string, string>} [attributes]
 */
function button(label, run, attributes) {
  const made = make("button", { type: "button", ...attributes }, label);
  made.addEventListener("click", run);
  return made;
}

async function install() {
  if (await promptToInstall()) return;
  const steps = "Choose Add to Home Screen or Install in the browser's menu or Share sheet.";
  const moving = "On an iPhone or iPad the installed site starts empty, so export here, then import there.";
  notify(`${steps} ${moving}`, { key: "install", stays: true });
}
