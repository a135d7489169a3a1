/** The service worker's life: store a whole version, take over when asked, and answer from that version alone. */

/** Pages that came from the server, not the copy. All that they ask for must come from there too. */
const fromServer = new Set();
/** True once a file has gone from the copy and the server has moved on, so that this version cannot be made whole. */
let serverHasMovedOn = false;

const windows = async () =>
  (await worker.clients.matchAll({ includeUncontrolled: true })).filter((client) => client.url.startsWith(ROOT));

worker.addEventListener("install", (event) => event.waitUntil(SITE.live ? worker.skipWaiting() : install()));

async function install() {
  const { problem } = await copy.fill();
  if (!problem) return;
  for (const client of await windows()) client.postMessage({ root: ROOT, problem });
  throw new Error(problem);
}

worker.addEventListener("activate", (event) => {
  // A still newer version may be storing its files already.
  const { installing, waiting } = worker.registration;
  event.waitUntil(Promise.all([worker.clients.claim(), installing || waiting || copy.prune()]));
});

/**
 * What a page may ask. It is answered with the version, that page's stamp in it, and what the order returns.
 * @satisfies {Record<string, () => Promise<{problem?: string, leftOut?: string[]}>>}
 */
const ORDERS = {
  version: async () => ({}),
  /** A forced reload leaves a page outside the worker's control. */
  claim: async () => worker.clients.claim().then(() => ({})),
  fill: copy.fill,
  takeOver,
  takeOverIfAlone: async () => ((await windows()).length > 1 ? { problem: "Another tab is open." } : takeOver()),
};

async function takeOver() {
  const filled = await copy.fill();
  if (!filled.problem) worker.skipWaiting();
  return filled;
}

worker.addEventListener("message", (event) => {
  const order = /** @type {keyof typeof ORDERS} */ (event.data?.order);
  if (!Object.hasOwn(ORDERS, order)) return;
  const facts = { version: SITE.version, live: SITE.live, stamp: SITE.files[pathOf(event.data.page)] };
  event.waitUntil(ORDERS[order]().then((outcome) => event.ports[0].postMessage({ ...facts, ...outcome })));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(ROOT)) return;
  const path = pathOf(request.url);
  if (request.mode === "navigate") event.respondWith(openPage(event, path));
  else if (fromServer.has(event.clientId)) fromServer.add(event.resultingClientId || event.clientId);
  else if (isListed(path)) event.respondWith(file(request, path).catch((error) => refusal(path, error)));
});

/** @param {string} path */
const isListed = (path) => Object.hasOwn(SITE.files, path);

const BY_LOWER_CASE = new Map(Object.keys(SITE.files).map((path) => [path.toLowerCase(), path]));

/**
 * A file's path as the build spelt it, if there is such a file. Some hosts turn every address to lower case.
 * @param {string} path
 */
const listedAs = (path) => (isListed(path) ? path : BY_LOWER_CASE.get(path.toLowerCase()));

/**
 * The file that an address means. Some hosts serve `x.html` only as `x`.
 * @param {string} address
 */
function pathOf(address) {
  const path = decoded(address.slice(ROOT.length).replace(/[?#].*/s, "")).replace(/(^|\/)$/, "$1index.html");
  return listedAs(path) ?? listedAs(`${path}.html`) ?? path;
}

/** @param {string} text */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/**
 * @param {Request} request
 * @param {string} path
 */
async function file(request, path) {
  const fromCopy = async () => partOf(request, await copy.get(path));
  // Given any option, `fetch` drops a request's Range.
  if (SITE.live) return fetch(request, request.headers.has("Range") ? {} : { cache: "no-cache" }).catch(fromCopy);
  if (OPTIONAL.has(path) && !(await copy.stored(path))) return fetch(request);
  return fromCopy().catch((error) => {
    serverHasMovedOn ||= error instanceof Mismatch;
    throw error;
  });
}

/**
 * @param {FetchEvent} event
 * @param {string} path
 */
async function openPage({ request, resultingClientId }, path) {
  if (listedAs(`${path}/index.html`)) return Response.redirect(request.url.replace(/[?#]|$/, "/$&"));
  const stored = () => (isListed(path) ? file(request, path).catch(() => null) : null);
  const served = async () => {
    const response = await fetch(request, { cache: "no-cache" }).catch(() => null);
    if (!response || response.status === 404) return (await insteadOfRemoved(path)) ?? response;
    if (resultingClientId) fromServer.add(resultingClientId);
    return response;
  };
  const [first, second] = serverHasMovedOn ? [served, stored] : [stored, served];
  return (await first()) ?? (await second()) ?? missingPage();
}

/**
 * For a page that an update renamed or removed, a redirect to the nearest one above it. That page says why.
 * @param {string} path
 */
async function insteadOfRemoved(path) {
  if (SITE.live || isListed(path)) return null;
  if (!(await copy.onceHeld(path)) && !(await copy.onceHeld(`${path}.html`))) return null;
  for (const folders = path.split("/").slice(0, -1); ; folders.pop()) {
    if (isListed([...folders, "index.html"].join("/"))) {
      return Response.redirect(`${ROOT}${[...folders.map(encodeURIComponent), ""].join("/")}?page-removed`);
    }
    if (!folders.length) return null;
  }
}

/**
 * @param {string} path
 * @param {Error} error
 */
function refusal(path, error) {
  const remedy = error instanceof Mismatch ? "the site has changed since. Reload the page" : "there is no connection";
  const text = `${path.split("/").at(-1)} is no longer stored on this device, and ${remedy}.`;
  return new Response(text, { status: 503, headers: { Tableside: "not stored" } });
}

function missingPage() {
  const html = `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">
    <meta name="color-scheme" content="light dark"><title>Not stored</title>
    <body style="font: 18px/1.5 system-ui; margin: 2em"><h1>This page is not stored on this device</h1>
    <p>There is no connection to fetch it. Your saved data is safe. <a href="${ROOT}">Go to the home page</a>.</p>`;
  return new Response(html, { status: 503, headers: { "Content-Type": "text/html; charset=utf-8" } });
}
