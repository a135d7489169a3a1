"""A report as HTML: the answer first, then the values, the steps and the odds."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import groupby
from typing import Any

from tableside.kit.docstrings import label_for
from tableside.kit.html.markup import attributes, escape, link
from tableside.kit.links import Target, href
from tableside.kit.report import Line, Onward, Report, Shown, choice_text, percent, text_of

MAX_BARS = 500
_LONG_VALUE = 24
_LONG_ANSWER = 56


def result_html(report: Report) -> dict[str, str]:
    """The contents of a form's `answer`, `next` and `working` parts. Each value is in one `[data-value]`."""
    rulings = {ruling["id"]: ruling for ruling in report["rulings"]}
    steps = {(line["label"], line["text"]) for line in report["steps"] if line["text"]}
    names = {
        (one["label"], one["text"]): one["name"] for one in report["shown"] if (one["label"], one["text"]) in steps
    }
    shown = [one for one in report["shown"] if one["name"] not in names.values()]
    tiles = [one for one in shown if one["text"] and not one["said"] and not report["forbidden"]]
    fractions = [one for one in shown if one["percent"] and "/" in one["text"]]
    unseen = [one for one in shown if one not in fractions and (one["percent"] or one not in tiles)]
    parts = [
        *map(_post, report["post"]),
        _values([one for one in tiles if one["main"]], report["values"]),
        _steps(report["steps"], rulings, names),
        _fractions(fractions),
        *(f'<p class="ts-note">{escape(note)}</p>' for note in report["notes"]),
        *map(_chart, report["odds"]),
        *(f"<span{attributes(data_value=one['name'], hidden=True)}>{escape(one['text'])}</span>" for one in unseen),
    ]
    if folded := _values([one for one in tiles if not one["main"]], report["values"]):
        parts.append(f'<details class="ts-more"><summary>More values</summary>{folded}</details>')
    if rulings:
        named = ", ".join(
            link(ruling["topic"], ruling["link"]) + escape(choice_text(ruling)) for ruling in rulings.values()
        )
        parts.append(f'<p class="ts-rulings">Rulings: {named}</p>')
    long = len(report["answer"]) > _LONG_ANSWER
    answer = f"<span{attributes(data_forbidden=report['forbidden'], data_long=long)}>{escape(report['answer'])}</span>"
    return {"answer": answer, "next": "".join(map(_onward, report["next"])), "working": "".join(parts)}


def _onward(onward: Onward) -> str:
    data = attributes(class_="ts-onward", data_leads_to=onward["calculator"], data_inputs=onward["inputs"])
    filled = tuple((name, text) for name, text in onward["inputs"].items() if text)
    return f"<a {href(Target('calculator', onward['calculator'], inputs=filled))}{data}>{escape(onward['label'])}</a>"


def _post(line: str) -> str:
    caption, _, text = line.rpartition("\t")
    lead = f"<b>{escape(caption)}</b> " if caption else ""
    button = f"<button{attributes(type='button', data_copy_line=text)}>Copy</button>"
    return f'<div class="ts-post"><code>{lead}<span>{escape(text)}</span></code>{button}</div>'


def _values(shown: list[Shown], data: Mapping[str, Any]) -> str:
    items = []
    for value in shown:
        records, hook = data[value["name"]], attributes(data_value=value["name"])
        if value["percent"]:
            body = escape(value["percent"])
        elif isinstance(records, list) and records and isinstance(records[0], dict):
            body = f"<div{hook}>{_records(records)}</div>"
        else:
            body = f"<span{hook}>{escape(value['text'])}</span>"
        wrapper = attributes(data_wide=len(value["percent"] or value["text"]) > _LONG_VALUE)
        items.append(f"<div{wrapper}><dt>{escape(value['label'])}</dt><dd>{body}</dd></div>")
    return f'<dl class="ts-values">{"".join(items)}</dl>' if items else ""


def _fractions(chances: list[Shown]) -> str:
    rows = "".join(
        f"<li><span>{escape(one['label'])}</span> "
        f"<b><span{attributes(data_value=one['name'])}>{escape(one['text'])}</span> ({escape(one['percent'])})</b></li>"
        for one in chances
    )
    return f'<ol class="ts-exact">{rows}</ol>' if rows else ""


def _records(records: list[dict[str, Any]]) -> str:
    def fields(record: dict[str, Any]) -> str:
        pairs = ((label_for(name), text_of(value)) for name, value in record.items() if value not in (None, "", []))
        return " ".join(f"<span><small>{escape(label)}</small> {escape(text)}</span>" for label, text in pairs)

    return f'<ol class="ts-records">{"".join(f"<li>{fields(record)}</li>" for record in records)}</ol>'


def _steps(lines: list[Line], rulings: Mapping[str, Mapping[str, str]], names: dict[tuple[str, str], str]) -> str:
    """`names` gives, by label and text, the value that a step stands for. Each is used once."""
    groups = []
    for total, members in groupby(lines, lambda line: line["total"]):
        rows = []
        for line in members:
            label = link(line["label"], line["rule"])
            if line["ruling"]:
                label += f" <sup>{link('ruling', rulings[line['ruling']]['link'])}</sup>"
            name = names.pop((line["label"], line["text"]), None)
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
