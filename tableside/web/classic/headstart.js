/**
 * Runs in the head of a page with a calculator, just after the manifest's link. A reader who follows a link to the
 * calculator wants its answer, so Python starts before the page is laid out. The manifest waits for that answer, since
 * a browser that has read it works on its offer to install the site.
 */

if (/^#(calculator|tracker)-/.test(location.hash) && location.protocol !== "file:") {
  const manifest = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=manifest]"));
  const assets = new URL("assets/tableside/", manifest.href).href;
  manifest.remove();
  manifest.setAttribute("href", manifest.href);
  document.addEventListener("tableside:python", () => document.head.append(manifest), { once: true });

  const page = /** @type {{tablesideWorker?: Worker}} */ (globalThis);
  page.tablesideWorker = new Worker(`${assets}js/python/worker.js`, { type: "module" });
  page.tablesideWorker.onerror = () => delete page.tablesideWorker;
  const runtime = ["asm.js", "asm.wasm"].map((ending) => `${assets}python/pyodide.${ending}`);
  page.tablesideWorker.postMessage({ runtime });
  Promise.all([import(`${assets}js/python/python.js`), import(`${assets}js/site.js`)]).then(
    ([python]) => python.prepare(),
    () => {},
  );
}
