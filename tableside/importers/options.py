"""What the author asks of an import."""

from typing import NamedTuple


class Options(NamedTuple):
    replace: bool = False
    keep_faults: bool = False
    include_private: bool = False
    """Take in what the book hides from its readers."""
    encoding: str = ""
    """That of the text files which are not Unicode."""
