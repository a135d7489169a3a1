"""Taking and printing measurements."""

import os
import platform
from collections.abc import Callable
from statistics import median


def machine() -> str:
    return f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}"


def interleaved(*sides: Callable[[], float], rounds: int = 5) -> list[float]:
    """The median of each side. They take turns, so that other load on the machine falls on all alike."""
    taken = [[side() for side in sides] for _ in range(rounds)]
    return [median(column) for column in zip(*taken, strict=True)]


def compare(measure: str, ours: float, peer: float, *, unit: str, against: str, target: float) -> None:
    """Print one line: both figures, their ratio, and whether it is within the target."""
    ratio = ours / peer
    verdict = "met" if ratio <= target else "MISSED"
    figures = f"{ours:,.2f} {unit}, {against} {peer:,.2f} {unit}"
    print(f"{measure}: {figures}, ratio {ratio:.2f} (at most {target:g}: {verdict})", flush=True)
