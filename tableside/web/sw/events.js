/** The service worker's life: store a whole version, take over when asked, and answer from that version alone. */

/** Pages that came from the server, not the copy. All that they ask for must come from there too. */
const fromServer = new Set();
/** True once a file has gone from the copy and the server has moved on, so that this version cannot be made whole. */
let outrun = false;

const windows = async () =>
  (await worker.clients.matchAll({ includeUncontrolled: true })).filter((client) => client.url.startsWith(ROOT));

worker.addEventListener("install", (event) => event.waitUntil(SITE.live ? worker.skipWaiting() : install()));

async function install() {
  const problem = await copy.fill();
  if (!problem) return;
  for (const client of await windows()) client.postMessage({ root: ROOT, problem });
  throw new Error(problem);
}

worker.addEventListener("activate", (event) => {
  // A still newer version may be storing its files already.
  const { installing, waiting } = worker.registration;
  event.waitUntil(Promise.all([worker.clients.claim(), installing || waiting || copy.prune()]));
});

/** What a page may ask. It is answered with the version, that page's stamp in it, and any problem. */
const ORDERS = {
  version: async () => "",
  /** A forced reload leaves a page outside the worker's control. */
  claim: async () => worker.clients.claim().then(() => ""),
  fill: copy.fill,
  async takeOver() {
    const problem = await copy.fill();
    if (!problem) worker.skipWaiting();
    return problem;
  },
  takeOverIfAlone: async () => ((await windows()).length > 1 ? "Another tab is open." : ORDERS.takeOver()),
};

worker.addEventListener("message", (event) => {
  const order = /** @type {keyof typeof ORDERS} */ (event.data?.order);
  if (!Object.hasOwn(ORDERS, order)) return;
  const facts = { version: SITE.version, live: SITE.live, stamp: SITE.files[pathOf(event.data.page)] };
  event.waitUntil(ORDERS[order]().then((problem) => event.ports[0].postMessage({ ...facts, problem })));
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

/** @param {string} address */
function pathOf(address) {
  const path = address.slice(ROOT.length).replace(/[?#].*/s, "");
  try {
    return decodeURIComponent(path).replace(/(^|\/)$/, "$1index.html");
  } catch {
    return path;
  }
}

/**
 * @param {Request} request
 * @param {string} path
 */
async function file(request, path) {
  // Sound and video are asked for in ranges, which the server is better at.
  if (SITE.live || request.headers.has("Range")) {
    return fetch(request, { cache: "no-cache" }).catch(() => copy.get(path));
  }
  return copy.get(path).catch((error) => {
    outrun ||= error instanceof Mismatch;
    throw error;
  });
}

/**
 * @param {FetchEvent} event
 * @param {string} path
 */
async function openPage({ request, resultingClientId }, path) {
  if (isListed(`${path}/index.html`)) return Response.redirect(request.url.replace(/[?#]|$/, "/$&"));
  const stored = () => (isListed(path) ? file(request, path).catch(() => null) : null);
  const served = async () => {
    const response = await fetch(request, { cache: "no-cache" }).catch(() => null);
    if (response && resultingClientId) fromServer.add(resultingClientId);
    return response;
  };
  const [first, second] = outrun ? [served, stored] : [stored, served];
  return (await first()) ?? (await second()) ?? missingPage();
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
