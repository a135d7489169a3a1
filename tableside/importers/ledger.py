"""The account of a file's words. Each one ends up on a page, is markup, or is named in the report."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from html import unescape

from tableside.importers.report import Report, Topic

_WORD = re.compile(r"[^\W\d_]+|\d+")


def _pieces(texts: Iterable[str]) -> Counter[str]:
    """What stands between spaces. Most pieces are the same on both sides of the account, and need no closer look."""
    return Counter(" ".join(texts).replace("*", " ").split())


def _words(pieces: Counter[str]) -> Counter[str]:
    """Runs of letters and runs of digits. A raised or lowered digit counts as a plain one."""
    words: Counter[str] = Counter()
    for piece, count in pieces.items():
        for word in _WORD.findall(unicodedata.normalize("NFKC", piece).casefold()):
            words[word] += count
    return words


@dataclass
class Ledger:
    file: str = ""
    report: Report = field(default_factory=Report)
    include_private: bool = False
    _owed: list[str] = field(default_factory=list)
    _excused: list[str] = field(default_factory=list)

    def owe(self, text: str) -> None:
        """Note text of the source, which must reach a page."""
        self._owed.append(unescape(text))

    def excuse(self, text: str) -> None:
        """Note text that is markup, or that the report has named."""
        self._excused.append(unescape(text))

    def warn(self, topic: Topic, line: int, message: str) -> None:
        self.report.warn(topic, self.file, line, message)

    def withholds(self, line: int, why: str, text: str = "") -> bool:
        """Whether something private stays out. The report gives its place and never its words, as it may be shared."""
        if self.include_private:
            return False
        self.excuse(text)
        self.warn(Topic.PRIVATE, line, why)
        return True

    def settle(self, shown: Iterable[str], lines: Sequence[str]) -> None:
        """Name in the report each word that is owed and is not in the text `shown`. `lines` are the source's."""
        source, page = _pieces(self._owed), _pieces(shown)
        owed, paid = _words(source - page), _words(page - source)
        # Where markup stood inside a word, the page has one word for the source's two.
        joined = " ".join(word for word in paid if paid[word] > owed[word])
        lost = [word for word in owed - paid - _words(_pieces(self._excused)) if word not in joined]
        if lost:
            wanted = set(lost)
            counts = [len(wanted & _words(_pieces([line])).keys()) for line in lines] or [0]
            self.warn(Topic.WORDS, counts.index(max(counts)) + 1, f"Not carried over: {', '.join(lost)}.")
