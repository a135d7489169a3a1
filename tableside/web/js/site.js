/** Where the site is, and the one way to its files: from a server, or from scripts in a packed folder. */

/**
 * Set by `offline/packed.js`. Its `read` gives a file, named from the site's root, as a data: address.
 * @type {{root: string, read: (path: string) => Promise<string>} | undefined}
 */
const packed = /** @type {any} */ (globalThis).tablesidePacked;
const ASSETS = "assets/tableside/";

/** The address of the site's root, ending in a slash. */
export const root = packed?.root ?? new URL("../../../", import.meta.url).href;
export const isPacked = Boolean(packed);

/** @param {string} path From the site's root. */
const addressOf = async (path) => (packed ? packed.read(path) : root + path);

/**
 * An address from which a worker can import or fetch one of Tableside's own files.
 * @param {string} name
 */
export const locate = (name) => addressOf(ASSETS + name);

/**
 * @template T
 * @param {string} path From the site's root.
 * @param {(response: Response) => Promise<T>} read
 */
async function load(path, read) {
  const name = decodeURI(path).replace(/\/$/, "").split("/").at(-1) || "The home page";
  const lost = () => {
    throw new Error(`${name} could not be downloaded. Check the connection.`);
  };
  // A copy from the browser's own cache could be older than the page.
  const response = await fetch(packed ? await packed.read(path) : root + path, { cache: "no-cache" }).catch(lost);
  // The service worker says why it has no copy.
  if (response.status === 503 && response.headers.has("Tableside")) throw new Error(await response.text());
  if (!response.ok) throw new Error(`The server answered ${response.status} for ${name}.`);
  return read(response).catch(lost);
}

/** @param {string} name One of Tableside's own files. */
export const loadBytes = (name) => load(ASSETS + name, (response) => response.arrayBuffer());

/**
 * A page's HTML, or in a packed site just its menu and article.
 * @param {string} url From the site's root.
 */
export const loadPage = (url) => load(url, (response) => response.text());

/** @type {Map<string, Promise<any>>} */
const loaded = new Map();

/**
 * What the build wrote with `Site.write_data`. A failed load is tried again on the next call.
 * @param {string} name
 * @returns {Promise<any>}
 */
export function loadData(name) {
  let data = loaded.get(name);
  if (!data) {
    data = load(`${ASSETS}data/${name}.json`, (response) => response.json());
    data.catch(() => loaded.delete(name));
    loaded.set(name, data);
  }
  return data;
}
