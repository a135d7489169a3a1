/**
 * Runs Pyodide. It is sent the addresses of the `runtime`, perhaps twice, and of the `loader`, then the `bundles`, then
 * one `request` at a time. The loader compiles wasm-gc as it is imported, so its address comes with `isIos`.
 * It imports no module of the site, because a packed site starts it from a data: address.
 */

const HOME = "/lib/python3.14";
/** Pyodide insists on a zip of the library and a list of packages. The bundles stand in for both. */
const EMPTY_ZIP = `data:;base64,${btoa("PK\x05\x06".padEnd(22, "\0"))}`;
/** The bytecode that Python runs before `sitecustomize.py` lets it import from the bundles. */
const RUNS_FIRST = /^(sitecustomize|encodings\/(__init__|aliases|utf_8))\.pyc$/;
const NO_PACKAGES = { info: { abi_version: "2026_0" }, packages: {} };

/** @type {Promise<any[]>} */
let runtime;
/** @type {Promise<any>} */
let loader;
/** @type {(request: string) => string} */
let handle;

addEventListener("message", async ({ data }) => {
  try {
    if (data.isIos) refuseWasmGc();
    if (data.loader) loader = forLater(import(data.loader).catch(unreachable));
    if (data.runtime) runtime ??= forLater(load(data.runtime));
    else if (data.bundles) postMessage({ reply: await start(data.bundles) });
    else postMessage({ reply: handle(data.request) });
  } catch (error) {
    const cause = (error instanceof Error ? error.message : String(error)).trim().split("\n").at(-1);
    postMessage({ failure: data.request ? `The calculator failed. ${cause}` : cause });
  }
});

/** @param {string[]} addresses */
function load([glue, wasm]) {
  return Promise.all([compile(wasm), import(glue).catch(unreachable)]);
}

/**
 * The page may not be listening yet, so a failure is left for `start` to report.
 * @param {Promise<any>} work
 */
function forLater(work) {
  work.catch(() => {});
  return work;
}

/** @param {ArrayBuffer[]} compressed */
async function start(compressed) {
  const [[module, { default: createPyodideModule }], { loadPyodide }, ...bundles] = await Promise.all([
    runtime,
    loader,
    ...compressed.map(inflate),
  ]);
  const places = bundles.map((_, index) => `/bundle-${index}`);
  // Pyodide's own way to the wasm only logs a failure and then waits for ever.
  const fetchData = fetch;
  globalThis.fetch = async (address) => (String(address).endsWith(".wasm") ? new Response() : fetchData(address));
  const pyodide = await new Promise((resolve, reject) => {
    WebAssembly.instantiateStreaming = (_, imports) => {
      const instance = WebAssembly.instantiate(/** @type {WebAssembly.Module} */ (module), imports);
      instance.catch(reject);
      return instance.then((instance) => ({ instance, module }));
    };
    loadPyodide({
      createPyodideModule,
      indexURL: "file:///",
      stdLibURL: EMPTY_ZIP,
      lockFileContents: NO_PACKAGES,
      env: { PYTHONPATH: HOME, PYTHONDONTWRITEBYTECODE: "1", TABLESIDE_BUNDLES: places.join(":") },
      fsInit: (/** @type {any} */ disk) => install(disk, bundles, places),
    }).then(resolve, reject);
  });
  handle = pyodide.pyimport("tableside.kit.browser").handle;
  const collector = pyodide.pyimport("gc");
  collector.freeze();
  collector.enable();
  return "";
}

/**
 * WebKit on iOS 18 accepts wasm-gc and then crashes on it (pyodide/pyodide #5428 and #5670). Pyodide uses it in two
 * small modules, and does their work in JavaScript where they do not compile.
 */
function refuseWasmGc() {
  const { compile, Module } = WebAssembly;
  const checked = (/** @type {any} */ bytes) => {
    const isSmall = bytes.byteLength < 4096;
    if (isSmall && /trampoline_call|JsvError_Check/.test(new TextDecoder().decode(bytes))) {
      throw new WebAssembly.CompileError("wasm-gc is switched off.");
    }
    return bytes;
  };
  WebAssembly.compile = async (bytes) => compile(checked(bytes));
  WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => new Module(checked(bytes)) });
}

/** @returns {never} */
function unreachable() {
  throw new Error("Python could not be downloaded. Check the connection.");
}

/** @param {string} address */
async function compile(address) {
  // Unasked, the browser's cache would hand a retry the same damaged file.
  const response = await fetch(address, { cache: "no-cache" }).catch(unreachable);
  if (response.status === 503 && response.headers.has("Tableside")) throw new Error(await response.text());
  if (!response.ok) throw new Error(`The server answered ${response.status} for pyodide.asm.wasm.`);
  reportProgress(response.clone());
  try {
    // Compiling as it arrives, and keeping the compiled code, need this type. Not every server gives it.
    if (response.headers.get("Content-Type") === "application/wasm")
      return await WebAssembly.compileStreaming(response);
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (error) {
    if (!(error instanceof WebAssembly.CompileError)) unreachable();
    throw new Error("pyodide.asm.wasm arrived damaged or cut short, or this browser is too old to run it.");
  }
}

/**
 * Tell the page, about once a second, that a download is still arriving.
 * @param {Response} response
 */
function reportProgress(response) {
  let reported = Date.now();
  const write = () => {
    if (Date.now() - reported < 1000) return;
    reported = Date.now();
    postMessage({});
  };
  response.body?.pipeTo(new WritableStream({ write })).catch(() => {});
}

/** @param {ArrayBuffer} bundle */
async function inflate(bundle) {
  const inflated = new Response(new Response(bundle).body?.pipeThrough(new DecompressionStream("gzip")));
  const bytes = await inflated.arrayBuffer().catch(() => {
    throw new Error("Part of Python arrived damaged or cut short.");
  });
  return new Uint8Array(bytes);
}

/**
 * The other half of `publish/runtime/bundle.py`. Most bytecode stays in its bundle, and all else becomes a file.
 * @param {any} disk Emscripten's file system.
 * @param {Uint8Array[]} bundles
 * @param {string[]} places
 */
function install(disk, bundles, places) {
  const folders = new Set();
  for (const [index, bytes] of bundles.entries()) {
    disk.writeFile(places[index], bytes, { canOwn: true });
    let end = bytes.indexOf("\n".charCodeAt(0)) + 1;
    for (const [name, size] of Object.entries(JSON.parse(new TextDecoder().decode(bytes.subarray(0, end))))) {
      end += size;
      if (name.endsWith(".pyc") && !RUNS_FIRST.test(name)) continue;
      const path = `${HOME}/${name}`;
      const folder = path.slice(0, path.lastIndexOf("/"));
      if (!folders.has(folder)) disk.mkdirTree(folder);
      folders.add(folder);
      disk.writeFile(path, bytes.subarray(end - size, end), { canOwn: true });
    }
  }
}
