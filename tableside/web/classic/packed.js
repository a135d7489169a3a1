/**
 * Starts a packed site. From file://, a page may load classic scripts and data: addresses, and nothing else.
 * So each module becomes a data: address in an import map, and each other file arrives inside a script.
 * This runs before the page's other scripts, because Firefox and older browsers take no import map after a module.
 * @param {Record<string, string>} modules Their source, by the bare name that they import each other with.
 */
// biome-ignore lint/correctness/noUnusedVariables: called by the line that `pack` adds
function startPackedSite(modules) {
  const here = /** @type {HTMLScriptElement} */ (document.currentScript).src;

  /** @param {string} path From the site's root. */
  const read = (path) =>
    new Promise((resolve, reject) => {
      const script = document.createElement("script");
      script.src = new URL(`packed/${path}.js`, here).href;
      script.addEventListener("file", (event) => resolve(/** @type {CustomEvent} */ (event).detail));
      script.onload = script.onerror = () => {
        script.remove();
        reject(new Error(`${decodeURI(path).split("/").at(-1)} is missing or damaged. Copy the whole folder again.`));
      };
      document.head.append(script);
    });
  Object.assign(globalThis, { tablesidePacked: { root: new URL("../../", here).href, read } });

  const imports = Object.entries(modules).map(([name, source]) => [
    name,
    `data:text/javascript;charset=utf-8,${encodeURIComponent(source)}`,
  ]);
  const map = document.createElement("script");
  map.type = "importmap";
  map.textContent = JSON.stringify({ imports: Object.fromEntries(imports) });
  document.head.append(map);
  const main = "tableside/main.js";
  addEventListener("DOMContentLoaded", () => import(main));
}
