"""A Word file's text, made ready for mammoth: what is private goes, and what mammoth would drop becomes plain text."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from xml.etree.ElementTree import Element, SubElement

from tableside.importers.ledger import Ledger
from tableside.importers.reading.wordcolours import unseen_runs
from tableside.importers.reading.wordnumbers import LABEL, Numbering, attribute, label_for
from tableside.importers.report import Topic

_OFF = ("0", "false", "off")
_FORMULAS = {"f": "({})/({})", "sSup": "{}^({})", "sSub": "{}_({})", "rad": "{}√({})"}
_MARKS = {"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}


def text_of(paragraph: Element) -> str:
    """A paragraph's own text, without that of the boxes in it."""
    name = _name(paragraph)
    if name == "t":
        return paragraph.text or ""
    return _MARKS.get(name) or "".join(text_of(child) for child in paragraph if _name(child) not in ("p", "pPr"))


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


class WordText:
    def __init__(self, styles: Element, numbering: Element, comments: Element, ledger: Ledger) -> None:
        self._styles = {attribute(style, "styleId"): style for style in styles.iterfind("{*}style")}
        self._comments = {attribute(comment, "id"): comment for comment in comments}
        self._numbering, self._ledger = Numbering(numbering), ledger
        self._lines: list[str] = []
        self._line = 0
        self._space = ""
        self._has_title = self._has_headings = False
        self._unseen: set[Element] = set()
        self._used_notes: set[tuple[str, str]] = set()

    def prepare(self, root: Element) -> list[str]:
        """Changes a part in place, and gives the text of each paragraph that is left. The main part comes first."""
        self._space, self._lines = root.tag.removesuffix(_name(root)), []
        styles = {self._style_name(one) for one in root.iterfind(".//{*}p")}
        self._has_title, self._has_headings = "title" in styles, any(name.startswith("heading") for name in styles)
        if _name(root) != "document":
            root[:] = [note for note in root if (_name(note), attribute(note, "id")) in self._used_notes]
        self._unseen = unseen_runs(root, self._lineage)
        self._visit(root, None)
        return self._lines

    def _visit(self, parent: Element, paragraph: Element | None) -> None:
        kept = []
        for child, following in zip_longest(parent, parent[1:], fillvalue=parent):
            name = _name(child)
            if name == "p":
                self._line += 1
            if name == "Choice" or self._is_left_out(child, paragraph):  # mammoth reads the Fallback.
                continue
            if name in ("oMath", "oMathPara"):
                self._visit(child, paragraph)
                child = self._run(_formula(child))
            elif name in ("fldSimple", "dir", "bdo"):
                child.tag = f"{self._space}smartTag"
            elif name in ("footnoteReference", "endnoteReference"):
                self._used_notes.add((name.removesuffix("Reference"), attribute(child, "id")))
            elif name == "altChunk":
                self._ledger.warn(
                    Topic.MARKUP, self._line, "An inserted file is left out. Save this one again in Word."
                )
            line = self._line
            if name == "p":
                self._lines.append("")
            at = len(self._lines) - 1
            self._visit(child, child if name == "p" else paragraph)
            if name == "p":
                self._lines[at] = text_of(child)
                if _name(following) == "tbl" and "caption" in self._style_name(child):
                    _make_bold(child, self._space)
                self._label(child, line)
            kept.append(child)
        parent[:] = kept

    def _is_left_out(self, element: Element, paragraph: Element | None) -> bool:
        name, ledger, line = _name(element), self._ledger, self._line
        if name == "p" and re.fullmatch(r"toc (\d|heading)", self._style_name(element)):
            ledger.warn(Topic.MARKUP, 1, "The table of contents is left out, as the site has its own.")
            return True
        if name == "commentReference":
            return attribute(element, "id") not in self._comments or ledger.withholds(line, "A comment.")
        if name == "moveFrom" and len(element):
            return True  # The same text stands where it was moved to.
        if name == "tr" and (mark := element.find("{*}trPr/{*}del")) is not None:
            if ledger.withholds(line + 1, "A deleted row."):
                return True
            element.findall("{*}trPr")[0].remove(mark)
        if name == "del" and len(element):
            if ledger.withholds(line, "A deleted change."):
                return True
            words = "".join(one.text or "" for one in element.iterfind(".//{*}delText"))
            element.tag, element[:] = f"{self._space}smartTag", [self._run(f" [deleted: {words}] ")]
        if name == "r" and paragraph is not None and self._is_hidden(element, paragraph):
            return ledger.withholds(line, "Hidden text.")
        return element in self._unseen and ledger.withholds(line, "Text in the colour of its ground.")

    def _is_hidden(self, run: Element, paragraph: Element) -> bool:
        owners = [run, *self._lineage(run.find("{*}rPr/{*}rStyle")), *self._lineage(paragraph.find("{*}pPr/{*}pStyle"))]
        marks = (one.find(f"{{*}}rPr/{{*}}{name}") for one in owners for name in ("vanish", "webHidden"))
        return next((attribute(mark) not in _OFF for mark in marks if mark is not None), False)

    def _lineage(self, reference: Element | None) -> Iterator[Element]:
        """A style, and those that it is based on."""
        seen = set()
        while (name := attribute(reference)) in self._styles and name not in seen:
            seen.add(name)
            yield self._styles[name]
            reference = self._styles[name].find("{*}basedOn")

    def _style_name(self, paragraph: Element) -> str:
        style = next(self._lineage(paragraph.find("{*}pPr/{*}pStyle")), None)
        return attribute(style.find("{*}name")).lower() if style is not None else ""

    def _setting(self, paragraph: Element, path: str) -> str:
        owners = (paragraph, *self._lineage(paragraph.find("{*}pPr/{*}pStyle")))
        return next((attribute(found) for one in owners if (found := one.find(f"{{*}}pPr/{path}")) is not None), "")

    def _label(self, paragraph: Element, line: int) -> None:
        """Start a paragraph with its line and number. A heading of any style gets Word's own, one below the title."""
        is_deleted = paragraph.find("{*}pPr/{*}rPr/{*}del") is not None
        is_empty = not text_of(paragraph).strip()
        if is_deleted or (is_empty and paragraph.find("{*}pPr/{*}rPr/{*}vanish") is not None):
            return
        list_id, depth = (self._setting(paragraph, f"{{*}}numPr/{{*}}{name}") for name in ("numId", "ilvl"))
        number = self._numbering.next(list_id, int(depth or 0))
        if not is_empty:
            paragraph.insert(int(paragraph.find("{*}pPr") is not None), self._run(label_for(line, number)))
        named = re.fullmatch(r"heading (\d)", self._style_name(paragraph))
        outline = self._setting(paragraph, "{*}outlineLvl")
        level = int(named[1]) if named else int(outline) + 1 if outline in list("012345678") else 0
        level = level or (0 if number or self._has_headings else _level_by_size(paragraph))
        if level and self._style_name(paragraph) != "title":
            properties = Element(f"{self._space}pPr")
            paragraph[:] = [properties, *(child for child in paragraph if _name(child) != "pPr")]
            SubElement(
                properties, f"{self._space}pStyle", {f"{self._space}val": f"Heading{min(level + self._has_title, 6)}"}
            )

    def _run(self, text: str) -> Element:
        run = Element(f"{self._space}r")
        SubElement(run, f"{self._space}t").text = text
        return run


def _make_bold(paragraph: Element, space: str) -> None:
    """A bold line above a table is taken for its title."""
    for run in paragraph.iterfind(".//{*}r"):
        run[:] = [Element(f"{space}rPr"), *(child for child in run if _name(child) != "rPr")]
        SubElement(run[0], f"{space}b")


def _level_by_size(paragraph: Element) -> int:
    """Where no heading has a style, a short line in large bold letters is one. Sizes are in half points."""
    runs = [run for run in paragraph.iterfind("{*}r") if text_of(run).strip() and not LABEL.match(text_of(run))]
    is_bold = all((bold := run.find("{*}rPr/{*}b")) is not None and attribute(bold) not in _OFF for run in runs)
    size = min((float(attribute(run.find("{*}rPr/{*}sz")) or 0) for run in runs), default=0)
    if not is_bold or size < 28 or len(text_of(paragraph)) > 80:
        return 0
    return 1 if size >= 40 else 2 if size >= 32 else 3


def _formula(element: Element) -> str:
    """An equation on one line."""
    name = _name(element)
    parts = [_formula(child) for child in element if not _name(child).endswith("Pr")]
    if name == "d":
        ends = [element.find(f"{{*}}dPr/{{*}}{end}") for end in ("begChr", "endChr")]
        opening, closing = (usual if end is None else attribute(end) for end, usual in zip(ends, "()", strict=True))
        return f"{opening}{', '.join(parts)}{closing}"
    if name in _FORMULAS and len(parts) == 2:
        return re.sub(r"(?<!√)\((\w+)\)(?!\w)", r"\1", _FORMULAS[name].format(*parts)) + " "
    is_plain = name in ("oMath", "oMathPara", "r", "e", "num", "den", "sup", "sub")
    return element.text or "" if name == "t" else ("" if is_plain else " ").join(parts)
