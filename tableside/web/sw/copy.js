/**
 * The stored copy of the site. Each file is kept under its hash, so versions share what has not changed,
 * an interrupted download resumes, and one version cannot be handed a file of another.
 */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = worker.registration.scope;
const AT_ONCE = 6;

/** The server has something other than this version's file. */
class Mismatch extends Error {}

// biome-ignore lint/correctness/noUnusedVariables: events.js follows in the same script
const copy = {
  open: () => caches.open(`tableside:${new URL(ROOT).pathname}`),

  /** @param {string} path */
  keyOf: (path) => new URL(`${path.split("/").map(encodeURIComponent).join("/")}?${SITE.files[path]}`, ROOT).href,

  /**
   * A file of this version: the stored one, or else the server's if that is the same.
   * @param {string} path
   */
  async get(path) {
    const cache = await copy.open().catch(() => null);
    const stored = await cache?.match(copy.keyOf(path)).catch(() => null);
    if (stored) return stored;
    const response = await copy.download(path);
    await cache?.put(copy.keyOf(path), response.clone()).catch(() => {});
    return response;
  },

  /**
   * Store whatever is missing.
   * @returns {Promise<string>} Why that could not be done, or nothing.
   */
  async fill() {
    try {
      const cache = await copy.open();
      const stored = new Set((await cache.keys()).map((request) => request.url));
      const missing = Object.keys(SITE.files).filter((path) => !stored.has(copy.keyOf(path)));
      const take = async () => {
        for (let path = missing.pop(); path; path = missing.pop()) {
          await cache.put(copy.keyOf(path), await copy.download(path));
        }
      };
      // One file's fault stops only its own lane, so that as much as can be stored is.
      const failed = (await Promise.allSettled(Array.from({ length: AT_ONCE }, take))).find((lane) => "reason" in lane);
      if (failed) throw failed.reason;
      return "";
    } catch (error) {
      const { name, message } = /** @type {Error} */ (error);
      return name === "QuotaExceededError" ? "This device's storage is full." : message;
    }
  },

  /** Drop the files of other versions. */
  async prune() {
    const cache = await copy.open();
    const wanted = new Set(Object.keys(SITE.files).map(copy.keyOf));
    await Promise.all((await cache.keys()).filter(({ url }) => !wanted.has(url)).map((key) => cache.delete(key)));
  },

  /**
   * The browser's own cache often has the file already. If that one is wrong, ask past every cache on the way.
   * @param {string} path
   */
  async download(path) {
    const key = copy.keyOf(path);
    const lost = () => {
      throw new Error("The connection was lost.");
    };
    let fault = "";
    const fresh = new Request(key, { cache: "reload" });
    for (const request of SITE.live ? [fresh] : [new Request(key.split("?")[0]), fresh]) {
      const response = await fetch(request).catch(lost);
      const body = await response.arrayBuffer().catch(lost);
      if (!response.ok) fault = `The server answered ${response.status} for ${path}.`;
      else if (!(await copy.isGenuine(path, body))) fault = `The server's ${path} is damaged or of another version.`;
      else return new Response(body, { headers: { "Content-Type": response.headers.get("Content-Type") ?? "" } });
    }
    throw new Mismatch(fault);
  },

  /**
   * Some hosts add to pages as they serve them, so a page may prove itself by the stamp at its end.
   * @param {string} path
   * @param {ArrayBuffer} body
   */
  async isGenuine(path, body) {
    const hash = SITE.files[path];
    if (SITE.live) return true;
    if (path.endsWith(".html") && new TextDecoder().decode(body).includes(`<!-- tableside ${hash} -->`)) return true;
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
    return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0"))
      .join("")
      .startsWith(hash);
  },
};
