"""Reading a roll's label: what the roll is for, its target, its base skill and its codes."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from calculators.tomhammer.common import rows
from calculators.tomhammer.labels import TRAINING
from calculators.tomhammer.log_lines import Line, Unreadable

_BASE = re.compile(r"\(\s*(-?\d{1,3}(?:\s*[-+]\s*\d{1,3})*)\s*%?\s*\)", re.ASCII)
_NUMBER = re.compile(r"([-+]) ?(\d{1,3}) ?%?", re.ASCII)
_HEADS = {
    "trick": r"dt|dirty[ -]?trick",
    "attack": r"atts?|atks?|attacks?|to[ -]hit",
    "fury": r"(?:(?:poss(?:ible)?|extra|dam(?:age)?|dmg)\W*)*(?:ulric'?s?(?:\W*fury)?|fury|uf)",
    "damage": r"dam(?:age)?|dmg",
    "parry": r"(?:(?:free|off[ -]?hand|lightning|shield)\W*)*parr(?:y|ies)",
    "dodge": r"dodges?(?: blow)?",
    "stun": r"(?:poss(?:ible)?\W*)?stuns?",
    "spare": r"(?:additional|extra|spare)s?(?=\W*(?:rolls?|dice|$))",
}
_OTHER_TEST = re.compile(r"\b(tests?|checks?|agil(ity)?|wp|will|toughness|str(ength)?|perception|crit\w*)\b", re.I)
_LONGEST_NAME = 5
_DEFENDING = ("talents", "qualities", "parries", "conditions")
_ATTACKING = ("talents", "qualities", "situations", "actions", "weapons", "unarmed", "masteries", "training", "marks")
_SHORT = {
    "STM": "SMB",
    "Swift": "Swift Attack",
    "All Out": "All Out Attack",
    "Stunned": "Stunned foe",
    "Helpless": "Helpless foe",
    "Unaware": "Helpless foe",
}


@dataclass
class Label:
    kind: str
    target: str = ""
    base: int | None = None
    found: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """The rows it names, by table."""
    modifier: int = 0
    unknown: list[str] = field(default_factory=list)
    slip: bool = False
    """Whether it has the original's STM for SMB."""

    def one(self, table: str) -> str | None:
        return next(iter(self.found[table]), None)


def key(words: str) -> str:
    return re.sub(r"[\W_]", "", words.casefold())


class Vocabulary:
    """Every code and name that a label may hold. `own` gives values to a group's own codes."""

    def __init__(self, own: Mapping[str, int]) -> None:
        self.own = {key(code): value for code, value in own.items()}
        self.words: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for table in ("talents", "qualities", "situations", "actions", "weapons", "unarmed", "parries", "conditions"):
            for row in rows(table).where("Kind", "attack", "trick") if table == "actions" else rows(table):
                for word in {row.name, row["Code"] if "Code" in row.table.columns else ""} - {""}:
                    self.words[key(word)].append((table, row.name))
        for row in rows("masteries"):
            self.words[key(f"{row.name} mastery")].append(("masteries", row.name))
        for training, word in TRAINING.items():
            self.words[key(word)].append(("training", training))
        for word in ("Armoured", "Foe down", "UF", "DT", "Parry"):
            self.words[key(word)].append(("marks", word))
        for short, full in _SHORT.items():
            self.words[key(short)] += self.words[key(full)]

    def read(self, line: Line) -> Label:
        text = line.label
        heads = ((kind, re.match(rf"(?:{words})(?![a-z])", text, re.I)) for kind, words in _HEADS.items())
        kind, opening = next(((kind, found) for kind, found in heads if found), ("", None))
        label = Label(kind or "attack")
        if kind in ("fury", "stun", "spare"):
            return label
        if opening and kind == "parry":
            self._tags(label, " ".join(re.findall("shield|lightning parry", opening[0], re.I)))
        text = text[opening.end() :] if opening else text
        base = _BASE.search(text)
        if base:
            label.base = sum(int(term) for term in re.findall(r"[-+]?\d+", base[1].replace(" ", "")))
            self._head(label, text[: base.start()])
            self._tags(label, text[base.end() :])
        elif kind == "damage":
            head = re.match(r"[^#]*#\s*\w+|[^,]*", text)
            self._head(label, head[0] if head else "")
            self._tags(label, text[head.end() if head else 0 :])
        else:
            raise Unreadable("its label has no base skill in brackets" if text or kind else "it has no label")
        marked = re.search(r"#|^[a-z]{0,2}\d+$|^$", label.target, re.I) or any(label.found.values())
        if not kind and (not marked or _OTHER_TEST.search(label.target)):
            raise Unreadable('its label does not say what it is for (start an attack with "Att" or "#")')
        return label

    def _head(self, label: Label, head: str) -> None:
        """Before the brackets come the target and, set apart from it, perhaps an action or an unarmed attack."""
        names: list[str] = []
        for piece in re.split(r"[,;]|(?=#)", head):
            piece = piece.strip(" -:.")
            if names and names[-1].startswith("#") and not piece.startswith("#"):
                self._tags(label, piece)
            elif not self._take(label, piece, ("unarmed", "actions", "marks")):
                names.append(piece)
        label.target = " ".join(filter(None, names))

    def _tags(self, label: Label, text: str) -> None:
        text = re.sub(r"\b(hat(?:red)?)\s*\([^)]*\)", r"\1", text, flags=re.I)
        for piece in filter(key, (piece.strip() for piece in re.split(r"[,;.]", text))):
            if number := _NUMBER.fullmatch(piece):
                label.modifier += int(number[1] + number[2])
            elif not self._take(label, piece):
                self._words(label, piece)

    def _words(self, label: Label, piece: str) -> None:
        """Codes with only spaces between them. Beside a word, a number may or may not repeat its bonus."""
        words = [word for word in piece.split() if key(word)]
        if any(re.fullmatch(r"[-+(]*\d+[%)]*", word) for word in words):
            label.unknown.append(piece)
            return
        # In a phrase such as "a wild swing", a word that is also a code must not count as one.
        trial = Label(label.kind)
        while words:
            sizes = range(min(len(words), _LONGEST_NAME), 0, -1)
            size = next((size for size in sizes if self._take(trial, " ".join(words[:size]))), 0)
            if not size:
                trial.unknown.append(words[0].strip("+-!?:"))
            words = words[size or 1 :]
        if len(piece.split()) > 1 and any(word.islower() for word in trial.unknown):
            label.unknown.append(piece)
            return
        for table, names in trial.found.items():
            label.found[table] += names
        label.modifier += trial.modifier
        label.unknown += trial.unknown
        label.slip |= trial.slip

    def _take(self, label: Label, words: str, tables: tuple[str, ...] = ()) -> bool:
        if key(words) in self.own and not tables:
            label.modifier += self.own[key(words)]
            return True
        tables = tables or (_DEFENDING if label.kind in ("parry", "dodge") else _ATTACKING)
        meanings = [(table, name) for table, name in self.words.get(key(words), ()) if table in tables]
        for table, name in meanings:
            label.found[table] += [name] * (name not in label.found[table])
        label.slip |= bool(meanings) and key(words) == "stm"
        return bool(meanings)
