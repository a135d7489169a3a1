"""Runs every module here that has a `run()`, or those named."""

import argparse
import importlib
import pkgutil

import benchmarks
from benchmarks.measure import machine


def main() -> None:
    names = [module.name for module in pkgutil.iter_modules(benchmarks.__path__) if module.name != "__main__"]
    modules = {name: importlib.import_module(f"benchmarks.{name}") for name in names}
    runs = {name: module.run for name, module in modules.items() if hasattr(module, "run")}
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=benchmarks.__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(runs))
    chosen = parser.parse_args().names or list(runs)
    if unknown := [name for name in chosen if name not in runs]:
        parser.error(f"there is no benchmark {unknown[0]}; choose from {', '.join(runs)}")
    print(machine())
    for name in chosen:
        print(f"\n## {name}\n", flush=True)
        runs[name]()


main()
