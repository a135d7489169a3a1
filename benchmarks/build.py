"""Time and peak memory of `mkdocs build`, beside Material with table-reader, and at ten times the rows or pages."""

import compileall
import random
import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import tableside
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
_WORDS = "the a foe shield turn roll within feet of creature must make save or take damage until its next"


def run() -> None:
    _many_rows()
    _many_pages()


def _many_rows() -> None:
    # pip compiled the peer when it installed it, but not this checkout, and Python may be set to keep no bytecode.
    compileall.compile_dir(Path(tableside.__file__).parent, quiet=1)
    with TemporaryDirectory() as temporary:
        books = [
            write_book(Path(temporary, "ours"), 10_000),
            write_book(Path(temporary, "peer"), 10_000, peer=True),
            write_book(Path(temporary, "large"), 100_000),
        ]
        for book in books:
            _build(book, [])  # Fills Tableside's cache of the runtime and the theme.
        peaks: list[list[float]] = [[] for _ in books]
        ours_side, peer_side, large_side = (partial(_build, *side) for side in zip(books, peaks, strict=True))
        ours, peer = interleaved(ours_side, peer_side, rounds=21)
        small, large = interleaved(ours_side, large_side, rounds=3)
    our_peak, peer_peak, large_peak = map(median, peaks)
    against = "Material with table-reader"
    compare("Build of 10,000 rows, time", ours, peer, unit="s", against=against, target=0.4)
    compare("Build of 10,000 rows, peak memory", our_peak, peer_peak, unit="MB", against=against, target=1)
    compare("Build of 100,000 rows, time", large, small, unit="s", against="10,000 rows", target=12)
    compare("Build of 100,000 rows, peak memory", large_peak, our_peak, unit="MB", against="10,000 rows", target=12)


def _many_pages() -> None:
    for shape, per_folder in (("in one folder", 800), ("in folders of 20", 20)):
        with TemporaryDirectory() as temporary:
            books = [_write_vault(Path(temporary, str(pages)), pages, per_folder) for pages in (80, 800)]
            _build(books[0], [])
            small, large = interleaved(*(partial(_build, book, []) for book in books), rounds=3)
            small_html, large_html = (
                sum(page.stat().st_size for page in book.glob("site/**/*.html")) / 1e6 for book in books
            )
        compare(f"Build of 800 pages {shape}, time", large, small, unit="s", against="80 pages", target=12)
        compare(f"Build of 800 pages {shape}, HTML", large_html, small_html, unit="MB", against="80 pages", target=12)


def _write_vault(folder: Path, pages: int, per_folder: int) -> Path:
    """Short notes of prose, so that the menu is as large a share of each page as it can be."""
    chance = random.Random(pages)
    for number in range(pages):
        name = f"part-{number // per_folder:02}/note-{number:03}.md" if number else "index.md"
        (folder / "docs" / name).parent.mkdir(parents=True, exist_ok=True)
        sections = [f"## Rule {rule}\n\n{' '.join(chance.choices(_WORDS.split(), k=50))}." for rule in range(3)]
        (folder / "docs" / name).write_text("\n\n".join([f"# Note {number}", *sections]), "utf-8")
    (folder / "mkdocs.yml").write_text("site_name: Vault\ntheme: material\nplugins: [tableside]\n", "utf-8")
    return folder


def _build(book: Path, peaks: list[float]) -> float:
    """The seconds that a build takes. Its peak memory is added to `peaks`."""
    done = subprocess.run([sys.executable, "-c", _LAUNCHER], cwd=book, capture_output=True, text=True, check=False)
    if done.returncode:
        raise SystemExit(done.stderr)
    seconds, peak = map(float, done.stdout.split())
    peaks.append(peak / _PER_MEGABYTE)
    return seconds
