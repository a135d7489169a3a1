"""Starting Python is most of a short test's work, so pages share one that has started already.

It is the real worker and Pyodide, in a tab of its own, with the very code and tables that the page fetched. Its answers
depend only on the request. Tests of starting, storing or stopping Python have the mark `own_python`.
"""

import shutil

from tableside.publish.assets import WEB
from tableside.publish.offline.service import write_service_worker
from tableside.publish.runtime.pyodide import PYODIDE, pyodide_folder
from tableside.publish.site import Settings, survey
from tableside.sources import load_project

MOST_KEPT = 6
# The library is the largest download, and follows from the code. So it is fetched only for a program that is new.
IN_PLACE_OF_THE_WORKER = """if (window.name !== "own Python") {
    const fetchNow = fetch;
    let fetchLibrary;
    window.fetch = (address, ...rest) => {
        if (!String(address).endsWith("/library.bin")) return fetchNow(address, ...rest);
        fetchLibrary = async () => (await fetchNow(address, ...rest)).arrayBuffer();
        return Promise.resolve(new Response());
    };
    async function inBase64(bundle) {
        const whole = new Blob([bundle.byteLength ? bundle : await fetchLibrary()]);
        const reader = new FileReader();
        reader.readAsDataURL(whole);
        return new Promise((done) => { reader.onload = () => done(reader.result); });
    }
    window.Worker = class {
        terminate() {}
        async start(bundles) {
            const hashes = await Promise.all(bundles.map((bundle) => crypto.subtle.digest("SHA-1", bundle)));
            this.program = hashes.map((hash) => new Uint32Array(hash)).join();
            if (await sharedPythonRuns(this.program)) return { reply: "" };
            return startSharedPython(this.program, await Promise.all(bundles.map(inBase64)));
        }
        async postMessage({ bundles, request }) {
            if (!bundles && !request) return;
            const answer = bundles ? this.start(bundles) : askSharedPython(this.program, request);
            const data = await answer.catch((error) => ({ failure: error.message }));
            this.onmessage?.({ data });
        }
    };
}"""
IN_THE_KEEPING_TAB = """(most) => {
    const pythons = new Map();
    function send(program, ...messages) {
        const python = pythons.get(program);
        python.turn = python.turn.then(() => new Promise((done) => {
            python.worker.onmessage = ({ data }) => Object.keys(data).length && done(data);
            for (const message of messages) python.worker.postMessage(message);
        }));
        return python.turn;
    }
    window.sharedPythonRuns = (program) => {
        const python = pythons.get(program);
        if (pythons.delete(program)) pythons.set(program, python); // The one last used goes last.
        return Boolean(python);
    };
    window.startSharedPython = async (program, addresses) => {
        const bundles = await Promise.all(addresses.map(async (address) => (await fetch(address)).arrayBuffer()));
        if (pythons.has(program)) return { reply: "" };
        pythons.set(program, { worker: new Worker("worker.js", { type: "module" }), turn: Promise.resolve() });
        for (const [old, { worker }] of [...pythons].slice(0, -most)) {
            worker.terminate();
            pythons.delete(old);
        }
        const [loader, ...runtime] = ["mjs", "asm.mjs", "asm.wasm"].map((end) => `${location.origin}/pyodide.${end}`);
        return send(program, { loader, runtime }, { bundles });
    };
    window.askSharedPython = (program, request) => send(program, { request });
}"""


def use_own_python(tab):
    """From its next load, the tab starts Python itself."""
    tab.evaluate("window.name = 'own Python'")


def write_runtime(folder):
    for path in [WEB / "js/python/worker.js", *(pyodide_folder() / name for name in PYODIDE.files)]:
        shutil.copy(path, folder)
    return folder


def without_the_runtime(site, project):
    """Storing or packing a site is mostly copying the 12 MB of Pyodide, which the shared Python has already."""
    for path in site.glob("assets/tableside/python/pyodide.*"):
        path.write_bytes(b"")
    write_service_worker(survey(site, load_project(project), Settings("")))
    return site


class SharedPython:
    def __init__(self, tab, runtime_address):
        self._tab = tab
        tab.goto(runtime_address)
        tab.evaluate(IN_THE_KEEPING_TAB, MOST_KEPT)

    def lend_to(self, context):
        for name in ("sharedPythonRuns", "startSharedPython", "askSharedPython"):
            context.expose_function(name, self._forwarding(name))
        context.add_init_script(IN_PLACE_OF_THE_WORKER)

    def _forwarding(self, name):
        return lambda *given: self._tab.evaluate(f"(given) => {name}(...given)", list(given))
