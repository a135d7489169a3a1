"""The scripts as a site serves them, joined into a few files."""

import json
import re
import subprocess

from tableside.publish.assets import WEB
from tableside.publish.scripts import joined_scripts

MODULES = {
    **dict.fromkeys(("python/python.js", "python/early.js", "python/worker.js", "search/panel.js"), ""),
    "site.js": 'export const root = "/";\n',
    "counter.js": "let count = 0;\n/**\n * Adds one.\n */\nexport function next() {\n  return ++count;\n}\n",
    "shared.js": 'export { next } from "./counter.js";\nexport const name = "shared";\n',
    "calculator/own.js": 'const count = "own";\nexport const name = count;\n',
    "calculator/calculator.js": """import {
  name as first,
  next,
} from "../shared.js";
import * as own from "./own.js";
export const said = [first, own.name, next()];
""",
    "table/table.js": 'import { next } from "../shared.js";\nexport const said = next();\n',
    "rare.js": 'import { name } from "./calculator/own.js";\nexport const said = name;\n',
    "fight/roster.js": 'export { name } from "../calculator/own.js";\n',
    "fight/tracker.js": 'import { name } from "./roster.js";\nexport const said = `fight ${name}`;\n',
    "main.js": """import { next } from "./counter.js";
import { root } from "./site.js";
const said = [root, next()];
async function run() {
  said.push((await import("./calculator/calculator.js")).said, (await import("./table/table.js")).said);
  said.push((await import("./rare.js")).said, (await import("./counter.js")).next());
  said.push((await import("./fight/tracker.js")).said);
  console.log(JSON.stringify(said));
}
run();
""",
}


def run_main(folder, files):
    for name, text in (files | {"package.json": '{"type": "module"}'}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return json.loads(subprocess.check_output(["node", folder / "main.js"]))


def test_joined_modules_do_what_they_do_apart(tmp_path):
    apart = run_main(tmp_path / "apart", MODULES)
    joined = joined_scripts(tmp_path / "apart")
    assert run_main(tmp_path / "joined", joined) == apart == ["/", 1, ["shared", "own", 2], 3, "own", 4, "fight own"]
    assert MODULES.keys() - joined.keys() == {"counter.js", "shared.js", "calculator/own.js", "fight/roster.js"}
    assert "export const calculator$own$js" in joined["calculator/calculator.js"]


def test_our_modules_import_and_export_only_in_ways_that_can_be_joined():
    for name, script in joined_scripts(WEB / "js").items():
        if "$js = " in script:
            assert re.findall(r"^(?:import|export) (?!(?:\* as|const) [\w$]+\$js\b).*", script, re.M) == [], name
            assert "import.meta" not in script, name
