"""Which of a file's first lines is the header, under any titles and notes."""

from collections.abc import Sequence

from tableside.kit.ranges import parse_spans
from tableside.kit.text import quoted
from tableside.sources.faults import Faults
from tableside.sources.files.misreadings import NOTE_LABEL
from tableside.sources.files.records import Record


def _filled(record: Record) -> int:
    return len(record.cells) - record.cells.count("")


def find_header(head: Sequence[Record], after_blank: set[int]) -> int:
    """The header's place: after the lines that are titles."""
    if _is_title_with_commas(head, after_blank):
        return 1 + find_header(head[1:], {at - 1 for at in after_blank if at > 1})
    right = max(len(record.cells) for record in head)
    # Notes such as "Author,Ann" count as titles when a blank line parts them from a wider table.
    for at in sorted(after_blank & set(range(min(10, len(head) - 1)))):
        cells = head[at].cells
        wider = len(cells) == right > max(len(record.cells) for record in head[:at])
        wider = wider and _filled(head[at]) > 1 and head[at + 1].width >= right
        # Several lines of other cells are a table of their own, which must not vanish.
        rows = [
            one
            for one in head[:at]
            if _filled(one) > 1 and not (one.prose or NOTE_LABEL.fullmatch(one.cells[0].lower()))
        ]
        if wider and len(rows) < 2 and not any(map(parse_spans, cells)):
            return at
    start = next((at for at, record in enumerate(head) if _filled(record) > 1), 0)
    below = head[start:]
    if start == 0 or (head[0].width == 1 and (len(below) < 2 or 2 * sum(row.width > 1 for row in below) <= len(below))):
        return 0
    # Two columns with a blank corner: the one header looks like a title, but stands over the second column.
    before = head[start - 1].cells
    corner = len(before) == len(head[start].cells) and _filled(head[start]) == 2 and start not in after_blank
    return start - corner


def _is_title_with_commas(head: Sequence[Record], after_blank: set[int]) -> bool:
    """As in "Swords, axes", above a table that has no spaces after its commas and does not fit under it."""
    if len(head) < 3 or not head[0].prose or head[1].prose or any(map(parse_spans, head[1].cells)):
        return False
    return head[1].width == head[2].width > 1 and (
        1 in after_blank or head[0].width not in {one.width for one in head[1:]}
    )


def check_is_header(header: Record, titles: Sequence[Record], faults: Faults) -> None:
    numbers = [bool(parse_spans(cell)) for cell in header.cells if cell]
    if titles and len(numbers) == 2 and any(numbers):
        faults.add(titles[-1].line, f"This line has one cell, so it reads as a title, but line {header.line} looks "
                   "like a row and not like headers. Give every column a header.", "no-header")  # fmt: skip
    elif header.cells[0] and numbers[:2] == [True, False]:
        faults.add(header.line, f"This line starts with {quoted(header.cells[0])}, so it looks like a row and not "
                   'like headers. Add a header row above it, such as "d6,Result", or set "header: false" for '
                   "this table in ruleset.yml.", "no-header")  # fmt: skip


def groups_headers(lines: Sequence[Record]) -> bool:
    """Whether these are headers in two lines, as merged cells leave them: a few names above a full line of them."""
    if len(lines) < 2:
        return False
    groups, names = lines[0].cells, lines[1].cells
    first = next(at for at, cell in enumerate(groups) if cell)
    unnamed = [at for at in range(first, min(len(groups), len(names))) if names[at] and not groups[at]]
    return bool(unnamed) and len(names) >= len(groups) and all(names[1:]) and not any(map(parse_spans, names))


def doubt_title(title: Record, table: Sequence[Record], faults: Faults) -> None:
    """Warns when a title and a header may instead be the header and first row of a list whose entries hold commas."""
    header = table[0]
    if title.width > 1 or not all(record.prose or record.width == 1 for record in table):
        return
    has_numbers = any(parse_spans(cell) for record in table for cell in record.cells)
    if header.prose and not has_numbers and (header.width == 2 or len({record.width for record in table}) > 1):
        message = (
            f"{quoted(', '.join(header.cells))} was taken for the header, and {quoted(title.cells[0])} for a title. "
            "If the table has one column, put double quotes around each cell that holds a comma. If this is right, "
            "leave a blank line under the title."
        )
        faults.warn(header.line, message, "header")
