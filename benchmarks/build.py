"""Time and peak memory of `mkdocs build`, beside Material with table-reader, and at ten times the rows."""

import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.measure import compare, interleaved
from benchmarks.synthetic import write_book

# A child's peak memory starts at its parent's, so the build is started from a process that is small.
_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run([sys.executable, "-m", "mkdocs", "build"], stdout=sys.stderr, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
_PER_MEGABYTE = 1e6 if sys.platform == "darwin" else 1e6 / 1024


def run() -> None:
    with TemporaryDirectory() as temporary:
        books = [
            write_book(Path(temporary, "ours"), 10_000),
            write_book(Path(temporary, "peer"), 10_000, peer=True),
            write_book(Path(temporary, "large"), 100_000),
        ]
        for book in books:
            _build(book, [])  # Caches the runtime, and Python's own bytecode.
        peaks: list[list[float]] = [[] for _ in books]
        ours, peer, large = interleaved(*(partial(_build, *side) for side in zip(books, peaks, strict=True)), rounds=3)
    our_peak, peer_peak, large_peak = map(median, peaks)
    against = "Material with table-reader"
    compare("Build of 10,000 rows, time", ours, peer, unit="s", against=against, target=0.8)
    compare("Build of 10,000 rows, peak memory", our_peak, peer_peak, unit="MB", against=against, target=1)
    compare("Build of 100,000 rows, time", large, ours, unit="s", against="10,000 rows", target=12)
    compare("Build of 100,000 rows, peak memory", large_peak, our_peak, unit="MB", against="10,000 rows", target=12)


def _build(book: Path, peaks: list[float]) -> float:
    """The seconds that a build takes. Its peak memory is added to `peaks`."""
    done = subprocess.run([sys.executable, "-c", _LAUNCHER], cwd=book, capture_output=True, text=True, check=False)
    if done.returncode:
        raise SystemExit(done.stderr)
    seconds, peak = map(float, done.stdout.split())
    peaks.append(peak / _PER_MEGABYTE)
    return seconds
