"""Comments, scripts and style sheets, which a book's readers never saw.

They are taken out before the Markdown is parsed, because they pay no heed to paragraphs, lists or rows.
"""

import re
from bisect import bisect_left
from functools import partial

from tableside.importers.markup.manuscript import CODE, Edit, Manuscript, marks_in
from tableside.importers.report import Topic

_PAIRS = {
    r"<!--+(?!-?>|\s*-->)": r"-?--!?>",
    r"\{:: *(?i:comment)\b[^{}/\n]{0,200}\}": r"\{:/ *(?i:comment)? *\}",
    r"\{%-?\s*comment\b[^%\n]{0,200}%\}": r"\{%-?\s*endcomment\s*-?%\}",
    r"\{\{[<%]\s*comment\s*[>%]\}\}": r"\{\{[<%]\s*/comment\s*[>%]\}\}",
    r"\{%-?\s*#": r"%\}",
    r"\{#(?=\s)(?![^{}#\n]*\})": r"#\}",
    r"\{\{?-?\s*/\*": r"\*/\s*-?\}\}?",
    r"(?i:<script\b[^<>]*>(?=(?:[^<]++|<(?!/?script))*+</script))": r"(?i:</script\s*>?)",
    r"(?i:<noscript\b[^<>]*>(?=(?:[^<]++|<(?!/?noscript))*+</noscript))": r"(?i:</noscript\s*>?)",
    r"\{>>": r"<<\}",
    r"\{--(?=[^{}]{0,5000}--\})": r"--\}",
    r"\[(?://|(?i:comment)|_|)\]: *(?:#|<>|//)(?=\s) *\(": r"\)[ \t]*$",
    r"\[(?://|(?i:comment)|_|)\]: *(?:#|<>|//)(?=\s) *": r"$",
}
_CLOSINGS = {f"pair{at}": re.compile(closing, re.MULTILINE) for at, closing in enumerate(_PAIRS.values())}
_STYLE = r"(?P<style>(?i:<style\b[^<>]*>(?P<css>(?:[^<{]*+\{[^<]*+(?:<(?!/?style)[^<]*+)*+)?\s*)</style>))"
_OPENINGS = "|".join(f"(?P<pair{at}>{opening})" for at, opening in enumerate(_PAIRS))
_MARK = re.compile(rf"{CODE}|(?P<percent>%%)|{_STYLE}|{_OPENINGS}", re.MULTILINE)
_MAY_HAVE_ONE = re.compile(r"<(?:!--|(?i:sty|scr|nos))|%%|\{[-:%#/>{ ]|\]: *[#</]")
_AFTER_A_DIE = re.compile(r"(?<![^\W\d])[dD]$")
_FREE = re.compile(r"(?<!\d)(?<!\b[dD])(?<!\d[dD])%%")
"""A `%%` that touches neither a number nor a die."""
_BLANK = re.compile(r"[ \t>]*")


def remove_comments(manuscript: Manuscript) -> None:
    text, ledger = manuscript.text, manuscript.ledger
    if not _MAY_HAVE_ONE.search(text):
        return
    free = [match.start() for match in _FREE.finditer(text)]
    closings: dict[int, tuple[int, int]] = {}
    edits = []
    for match, end in marks_in(text, _MARK, partial(_end_of, free, closings)):
        start, line = match.start(), manuscript.line_at(match.start())
        if match["style"]:
            manuscript.styles.append(match["css"])
            ledger.warn(Topic.MARKUP, line, "A style sheet is left out.")
            ledger.excuse(match[0])
            edits.append(_removal(text, start, end))
        elif start in closings:
            closing = closings[start][0]
            last = manuscript.line_at(end)
            what = "A script, or what stands in for one" if "script" in match[0].lower() else "A comment"
            why = f"{what}." if last == line else f"{what}, down to line {last}."
            if closing == len(text) and match.lastgroup != f"pair{len(_PAIRS) - 1}":
                why = "A comment that is never closed, and so all the rest of the file."
            if ledger.withholds(line, why, text[start:end]):
                edits.append(_removal(text, start, end))
            else:
                ledger.excuse(f"{match[0]} {text[closing:end]}")
                edits.append((start, end, text[match.end() : closing].replace("<!--", "").strip(" ")))
    manuscript.edit(edits)


def _end_of(free: list[int], closings: dict[int, tuple[int, int]], match: re.Match[str]) -> int:
    """The end of what a mark starts. For a comment, the span of its closing mark is noted in `closings`."""
    text = match.string
    if match["percent"] and _opens(match, free):
        span = _closing_percent(text, match.end(), free)
    elif match.lastgroup in _CLOSINGS:
        closing = _CLOSINGS[match.lastgroup].search(text, match.end())
        span = closing.span() if closing else None
    else:
        return match.end()
    closings[match.start()] = span or (len(text), len(text))
    return closings[match.start()][1]


def _opens(mark: re.Match[str], free: list[int]) -> bool:
    """The mark in `d%%` or `50%%` is text, unless a word starts at it, or a later mark has no other partner."""
    text = mark.string
    if _FREE.match(text, mark.start()) or text[mark.end() : mark.end() + 1].isalpha():
        return True
    end_of_line = text.find("\n", mark.end()) % (len(text) + 1)
    others = free[bisect_left(free, mark.end()) : bisect_left(free, end_of_line)]
    is_near = len(others) % 2 == 1 or text[mark.start() - 1].isdigit()
    return is_near and (len(free) - bisect_left(free, mark.end())) % 2 == 1


def _closing_percent(text: str, place: int, free: list[int]) -> tuple[int, int] | None:
    """A `d%%` does not close a comment while a later mark is there to do so."""
    while (place := text.find("%%", place)) >= 0:
        if not _AFTER_A_DIE.search(text, max(place - 1, 0), place) or (len(free) - bisect_left(free, place)) % 2 == 0:
            return place, place + 2
        place += 2
    return None


def _removal(text: str, start: int, end: int) -> Edit:
    """What fills its lines takes them along, so that the list or table around it stays whole."""
    line_start, line_end = text.rfind("\n", 0, start) + 1, text.find("\n", end) % (len(text) + 1)
    if not _BLANK.fullmatch(text, line_start, start):
        return start, end, ""
    rest = text[end:line_end]
    if not rest.strip():
        return line_start, min(line_end + 1, len(text)), ""
    return start, line_end - len(rest.lstrip()), ""
