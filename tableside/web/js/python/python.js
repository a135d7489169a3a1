/** The page's side of the one worker that runs Python. */

import { loadBytes, locate } from "../site.js";

/** How long a start may show no sign of life, and how long one calculation may take. */
const START_SECONDS = 45;
const ANSWER_SECONDS = 15;
const BUNDLES = ["library", "code", "tables"];
/** An iPad calls itself a Mac, and only a page can see its touch screen. */
const IS_IOS =
  /iPhone|iPad|iPod/.test(navigator.userAgent) ||
  (/Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1);

/** @type {Promise<Worker> | undefined} */
let python;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** @type {((start: Promise<unknown>) => void) | undefined} */
let onStart;

/**
 * Send a request to `tableside.kit.browser.handle`, starting Python if it is not running.
 * It rejects with a message for the reader, and the call after that starts Python afresh.
 * @param {object} request
 * @returns {Promise<any>}
 */
export async function call(request) {
  try {
    // Waiting here, outside the queue, lets all the calls made during a failed start share its failure.
    await running();
    const reply = queue.then(() => ask(JSON.stringify(request)));
    queue = reply.catch(() => {});
    return await reply;
  } finally {
    // Storing the site for offline use waits for the first of these.
    document.dispatchEvent(new Event("tableside:python"));
  }
}

/** Start Python ahead of the first call, which tries again if this fails. */
export function prepare() {
  running().catch(() => {});
}

/** @param {(start: Promise<unknown>) => void} listener Hears of every start, one that has begun already included. */
export function watchStarts(listener) {
  onStart = listener;
  if (python) listener(python);
}

function running() {
  if (!python) {
    python = start().catch((error) => {
      python = undefined;
      throw new Error(`The calculator could not start. ${error.message}`);
    });
    onStart?.(python);
  }
  return python;
}

async function start() {
  if (typeof WebAssembly !== "object" || typeof DecompressionStream !== "function") {
    throw new Error("This browser is too old, or has WebAssembly switched off.");
  }
  const worker = takeEarlyWorker() ?? new Worker(await locate("js/python/worker.js"), { type: "module" });
  const started = answer(worker, START_SECONDS, `Nothing arrived for ${START_SECONDS} seconds. Check the connection.`);
  try {
    await Promise.all([started, feed(worker)]);
    return worker;
  } catch (error) {
    worker.terminate();
    throw error;
  }
}

/** A page's head may have made one, while the page's thread was still free to start it. See classic/headstart.js. */
function takeEarlyWorker() {
  const page = /** @type {{tablesideWorker?: Worker}} */ (globalThis);
  const worker = page.tablesideWorker;
  delete page.tablesideWorker;
  return worker;
}

/**
 * The page fetches the code and tables, so that they come from where the page did: the offline copy or the server.
 * @param {Worker} worker
 */
async function feed(worker) {
  const addresses = Promise.all(["js", "asm.js", "asm.wasm"].map((ending) => locate(`python/pyodide.${ending}`)));
  const bundles = Promise.all(BUNDLES.map((name) => loadBytes(`python/${name}.bin`)));
  const sent = addresses.then(([loader, ...runtime]) => worker.postMessage({ loader, runtime, isIos: IS_IOS }));
  await Promise.all([sent, bundles]);
  worker.postMessage({ bundles: await bundles }, await bundles);
}

/** @param {string} request */
async function ask(request) {
  const worker = await running();
  worker.postMessage({ request });
  const overdue = `The calculation was stopped after ${ANSWER_SECONDS} seconds. Try other values.`;
  try {
    return JSON.parse(await answer(worker, ANSWER_SECONDS, overdue));
  } catch (error) {
    worker.terminate();
    python = undefined;
    // The next start is under way by the time the reader has changed a value.
    prepare();
    throw error;
  }
}

/**
 * The worker's next reply. A message that is neither a reply nor a failure is a sign of life, and restarts the clock.
 * @param {Worker} worker
 * @param {number} seconds
 * @param {string} overdue
 * @returns {Promise<string>}
 */
function answer(worker, seconds, overdue) {
  let timer = 0;
  return new Promise((resolve, reject) => {
    const wait = () => {
      clearTimeout(timer);
      timer = setTimeout(() => reject(new Error(overdue)), seconds * 1000);
    };
    worker.onmessage = ({ data }) => {
      if ("reply" in data) resolve(data.reply);
      else if ("failure" in data) reject(new Error(data.failure));
      else wait();
    };
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(event.message || "Its script could not be loaded. Check the connection."));
    };
    wait();
  }).finally(() => {
    clearTimeout(timer);
    worker.onmessage = null;
  });
}
