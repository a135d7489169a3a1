"""A report as HTML: the answer first, then the values, the steps and the odds."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import groupby
from typing import Any

from tableside.kit.docstrings import label_for
from tableside.kit.html.markup import attributes, escape, link
from tableside.kit.report import Line, Report, Shown, percent, text_of

MAX_BARS = 500
_COPY_LINE = '<button type="button" data-copy-line>Copy</button>'


def result_html(report: Report) -> dict[str, str]:
    """The contents of a form's `answer` and `working` parts."""
    rulings = {ruling["id"]: ruling for ruling in report["rulings"]}
    # A value that a sum already shows, under the same label, is not shown twice.
    sums = {(line["label"], line["text"]) for line in report["steps"] if line["sum"]}
    names = {(one["label"], one["text"]): one["name"] for one in report["shown"] if (one["label"], one["text"]) in sums}
    shown = [one for one in report["shown"] if one["name"] not in names.values()]
    folded = _values([one for one in shown if not one["main"]], report["values"])
    parts = [
        *map(_post, report["post"]),
        "" if report["forbidden"] else _values([one for one in shown if one["main"]], report["values"]),
        _steps(report["steps"], rulings, names),
        *(f'<p class="ts-note">{escape(note)}</p>' for note in report["notes"]),
        *map(_chart, report["odds"]),
        '<span data-value="allowed" hidden>no</span>' if report["forbidden"] else "",
    ]
    if folded and not report["forbidden"]:
        parts.append(f'<details class="ts-more"><summary>More values</summary>{folded}</details>')
    if rulings:
        named = ", ".join(
            link(ruling["topic"], ruling["link"]) + (f" ({escape(ruling['choice'])})" if ruling["choice"] else "")
            for ruling in rulings.values()
        )
        parts.append(f'<p class="ts-rulings">Rulings: {named}</p>')
    answer = f"<span{attributes(data_forbidden=report['forbidden'])}>{escape(report['answer'])}</span>"
    return {"answer": answer, "working": "".join(parts)}


def _post(line: str) -> str:
    caption, _, text = line.rpartition("\t")
    lead = f"<b>{escape(caption)}</b> " if caption else ""
    return f'<div class="ts-post"><code>{lead}<span>{escape(text)}</span></code>{_COPY_LINE}</div>'


def _values(shown: list[Shown], data: Mapping[str, Any]) -> str:
    items = []
    for value in shown:
        records = data[value["name"]]
        listed = isinstance(records, list) and bool(records) and isinstance(records[0], dict)
        text = _records(records) if listed else escape(value["text"])
        element = "div" if listed else "small" if value["percent"] else "span"
        body = f"{escape(value['percent'])} <{element}{attributes(data_value=value['name'])}>{text}</{element}>"
        wrapper = attributes(hidden=not value["text"], data_wide=len(value["text"]) > 24)
        items.append(f"<div{wrapper}><dt>{escape(value['label'])}</dt><dd>{body.strip()}</dd></div>")
    return f'<dl class="ts-values">{"".join(items)}</dl>' if items else ""


def _records(records: list[dict[str, Any]]) -> str:
    def fields(record: dict[str, Any]) -> str:
        pairs = ((label_for(name), text_of(value)) for name, value in record.items() if value not in (None, "", []))
        return " ".join(f"<span><small>{escape(label)}</small> {escape(text)}</span>" for label, text in pairs)

    return f'<ol class="ts-records">{"".join(f"<li>{fields(record)}</li>" for record in records)}</ol>'


def _steps(lines: list[Line], rulings: Mapping[str, Mapping[str, str]], names: dict[tuple[str, str], str]) -> str:
    """`names` gives, by label and text, the value that a sum stands for. Each is used once."""
    groups = []
    for total, members in groupby(lines, lambda line: line["total"]):
        rows = []
        for line in members:
            label = link(line["label"], line["rule"])
            if line["ruling"]:
                label += f" <sup>{link('ruling', rulings[line['ruling']]['link'])}</sup>"
            name = names.pop((line["label"], line["text"]), None) if line["sum"] else None
            amount = f"<b{attributes(data_value=name)}>{escape(line['text'])}</b>" if line["text"] else ""
            rows.append(f"<li{attributes(data_sum=line['sum'])}><span>{label}</span> {amount}</li>")
        groups.append(f'<ol class="ts-steps"{attributes(data_total=total or None)}>{"".join(rows)}</ol>')
    return "".join(groups)


def _chart(odds: Mapping[str, Any]) -> str:
    if len(odds["chances"]) > MAX_BARS:
        return f'<p class="ts-note">{escape(odds["title"])}: too many outcomes to chart, over {MAX_BARS}.</p>'
    chances = {label: Fraction(text) for label, text in odds["chances"].items()}
    tallest = max(chances.values(), default=0) or 1
    bars = "".join(
        f"<li{attributes(data_marked=label in odds['marked'], title=chance)}><span>{escape(label)}</span>"
        f'<i style="--share:{float(chance / tallest):.3f}"></i><b>{escape(percent(chance))}</b></li>'
        for label, chance in chances.items()
    )
    return f'<figure class="ts-odds"><figcaption>{escape(odds["title"])}</figcaption><ol>{bars}</ol></figure>'
