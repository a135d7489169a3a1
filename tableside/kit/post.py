"""A calculator's report as the data of a post, which the page formats for a forum or a chat."""

from collections.abc import Mapping, Sequence
from typing import NotRequired, TypedDict

from tableside.kit.fields import Field
from tableside.kit.markers import FOLLOWED, Roll
from tableside.kit.report import Report, choice_text


class PostLine(TypedDict):
    label: str
    amount: NotRequired[str]
    strong: NotRequired[bool]
    detail: NotRequired[bool]
    """Left out of a short post."""


class Post(TypedDict):
    title: str
    lines: list[PostLine]


def post_of(report: Report, fields: Sequence[Field], typed: Mapping[str, str]) -> Post:
    """The answer, the dice as they fell, the working, and the values that none of those has said."""
    lines = [PostLine(label=line.replace("\t", " ")) for line in report["post"]]
    for field in fields:
        roll, rolled = field.marker(Roll), typed.get(field.name, "").strip()
        if roll and rolled and (field.name in report["asks"] or not report["asks"]):
            unnamed = roll.dice and roll.dice not in field.label and not FOLLOWED.search(roll.dice)
            lines.append(PostLine(label=f"{field.label} ({roll.dice})" if unnamed else field.label, amount=rolled))
    for step in report["steps"]:
        lines.append(PostLine(label=step["label"], amount=step["text"], strong=step["sum"], detail=True))
    for value in report["shown"]:
        if not value["main"] or value["said"] or not value["text"] or report["forbidden"]:
            continue
        if "\n" in value["text"]:
            lines += [PostLine(label=record) for record in value["text"].splitlines()]
        else:
            lines.append(PostLine(label=value["label"], amount=value["percent"] or value["text"]))
    lines += [PostLine(label=note, detail=True) for note in report["notes"]]
    if report["rulings"]:
        topics = (one["topic"] + choice_text(one) for one in report["rulings"])
        lines.append(PostLine(label="Rulings", amount=", ".join(topics), detail=True))
    return Post(title=f"{report['title']}: {report['answer']}", lines=lines)
