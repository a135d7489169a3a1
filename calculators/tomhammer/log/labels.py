"""Reading a roll's label: what the roll is for, its target, its base skill and its codes."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from calculators.tomhammer.common import rows
from calculators.tomhammer.labels import TRAINING

_BASE = re.compile(r"\(\s*(?P<skill>[WB]S)?\W*?(?P<base>\d{1,3})%?(?P<more>(?:\s*[-+]\s*\d{1,3}%?)*)\s*\)", re.A | re.I)
"""The brackets with the base skill: `(53)`, `(BS 53%)` or `(53+10)`."""
_NUMBER = re.compile(r"([-+]) ?(\d{1,3}) ?%?", re.ASCII)
_OPENINGS = {
    "trick": r"dt|dirty[ -]?trick",
    "attack": r"atts?|atks?|attacks?|to[ -]hit",
    "fury": r"(?:(?:poss(?:ible)?|extra|dam(?:age)?|dmg)\W*)*(?:ulric'?s?(?:\W*fury)?|fury|uf)",
    "damage": r"dam(?:age)?|dmg",
    "parry": r"(?:(?:free|off[ -]?hand|lightning|shield)\W*)*parr(?:y(?: stance)?|ies)",
    "dodge": r"dodges?(?: blow)?",
    "stun": r"(?:poss(?:ible)?\W*)?stuns?",
    "spare": r"(?:additional|extra|spare)s?(?=\W*(?:rolls?|dice|$))",
}
"""The words with which the label of each kind of roll may start."""
_PADDING = re.compile(r"#\s*\w+|\b(?:tests?|checks?|rolls?|confirm|chance|extra|dam(?:age)?|dmg|to[ -]hit)\b", re.I)
"""Words on a Fury or stun roll that add nothing."""
_OTHER_TEST = re.compile(r"\b(tests?|checks?|agil(ity)?|wp|will|toughness|str(ength)?|perception|crit\w*)\b", re.I)
"""Words that show a roll to be some test other than an attack."""
_LONGEST_NAME = 5
"""The most words that one code or name can have."""
_DEFENDING = ("talents", "qualities", "parries", "conditions")
_ATTACKING = ("talents", "qualities", "situations", "actions", "weapons", "unarmed", "masteries", "training", "marks")
_NEVER_A_TARGET = ("talents", "unarmed", "actions", "weapons", "marks")
"""The tables whose names count as codes even where the target's name would stand."""
_SHORT = {
    "STM": "SMB",
    "Swift": "Swift Attack",
    "All Out": "All Out Attack",
    "Stunned": "Stunned foe",
    "Helpless": "Helpless foe",
    "Unaware": "Helpless foe",
    "Armor Piercing": "AP",
    "Armored": "Armoured",
    **dict.fromkeys(("Bow", "Longbow", "Crossbow", "Sling"), "Missile"),
    **dict.fromkeys(("Gun", "Pistol"), "Firearm"),
}
"""Other words that players write for a code or a name."""


class Unreadable(Exception):
    """Why a line cannot be used."""


@dataclass
class Label:
    """What a roll's label says. It is filled in as the label is read from left to right."""

    kind: str
    """A key of `_OPENINGS`."""
    target: str = ""
    base: int = 0
    ballistic: bool = False
    """Whether its brackets say BS."""
    found: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """The rows it names, by table. `training` and `marks` hold the codes that are in no table."""
    numbers: list[int] = field(default_factory=list)
    """Its plain modifiers, such as +10."""
    own_codes: dict[str, int] = field(default_factory=dict)
    """The group's own codes that it has, with their values. Like any code, each counts once."""
    unknown: list[str] = field(default_factory=list)
    misspells_smb: bool = False
    """Whether it has the original's STM for SMB."""

    @property
    def modifier(self) -> int:
        return sum(self.numbers) + sum(self.own_codes.values())

    @property
    def attacks(self) -> bool:
        return self.kind in ("attack", "trick")

    @property
    def defends(self) -> bool:
        return self.kind in ("parry", "dodge")

    @property
    def trick(self) -> bool:
        return self.kind == "trick" or "DT" in self.found["marks"] or "Dirty Trick" in self.found["actions"]

    @property
    def names(self) -> list[str]:
        return [name for table, names in self.found.items() if table != "marks" for name in names]

    @property
    def target_key(self) -> str:
        return target_key(self.target)

    def one(self, table: str) -> str | None:
        return next(iter(self.found[table]), None)


def key(words: str) -> str:
    """Words without their case, spaces and punctuation, for comparing."""
    return re.sub(r"[\W_]", "", words.casefold())


def target_key(target: str) -> str:
    """A target in a form that `#3`, `Orc #3` and `3` share."""
    return key(target.rpartition("#")[2])


def _passes_for_an_attack(label: Label) -> bool:
    """A label with no opening word must have a code, or a target that is numbered or left out."""
    if _OTHER_TEST.search(label.target):
        return False
    return bool(re.search(r"#|^[a-z]{0,2}\d+$|^$", label.target, re.I)) or any(label.found.values())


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

    def read(self, text: str) -> Label:
        """Raises Unreadable if the label does not say enough."""
        openings = ((kind, re.match(rf"(?:{words})(?![a-z])", text, re.I)) for kind, words in _OPENINGS.items())
        kind, opening = next(((kind, found[0]) for kind, found in openings if found), ("", ""))
        label, rest = Label(kind or "attack"), text[len(opening) :]
        if kind == "parry":
            self._read_codes(label, ",".join(re.findall("shield|lightning parry|parry stance", opening, re.I)))
        if kind in ("fury", "stun"):
            self._read_fury_or_stun(label, rest)
        elif base := _BASE.search(rest):
            self._read_around_base(label, base)
        elif kind == "damage":
            self._read_target(label, rest)
        elif kind != "spare":
            raise Unreadable("its label has no base skill in brackets" if text else "it has no label")
        if not kind and not _passes_for_an_attack(label):
            raise Unreadable('its label does not say what it is for (start an attack with "Att" or "#")')
        return label

    def _read_fury_or_stun(self, label: Label, text: str) -> None:
        """A Fury or stun roll. Other words may make it something else, as in "Stun recovery"."""
        head, *tail = re.split(r"[,;]", _BASE.sub(",", text))
        self._read_codes(label, _PADDING.sub(" ", head))
        if any(re.search(r"[^\W\d]{4}", words) for words in label.unknown):
            raise Unreadable(f"its label does not say plainly that it is a {label.kind.replace('fury', 'Fury')} roll")
        self._read_codes(label, _PADDING.sub(" ", ",".join(tail)))

    def _read_around_base(self, label: Label, base: re.Match[str]) -> None:
        """Read the brackets with the base skill, the target before them and the codes after them."""
        label.base, label.ballistic = int(base["base"]), (base["skill"] or "").upper() == "BS"
        self._read_target(label, base.string[: base.start()])
        self._read_codes(label, base.string[base.end() :])
        if base["more"] and label.kind != "damage":
            # Beside codes or the same number again, a sum in the brackets may or may not repeat their bonuses.
            in_brackets = [int(sign + digits) for sign, digits in _NUMBER.findall(base["more"])]
            if label.names or label.own_codes or any(number in label.numbers for number in in_brackets):
                label.unknown.append(f"{base['more'].strip()} in {base[0]}")
            else:
                self._read_codes(label, re.sub("(?=[-+])", ",", base["more"]))

    def _read_target(self, label: Label, head: str) -> None:
        """Before the brackets comes the target. Whatever a comma sets apart from it is read as codes."""
        names: list[str] = []
        numbered = "#" in head
        for part in re.split(r"[,;]", head):
            words, *numbers = (piece.strip(" -:.") for piece in re.split(r"(?=#)", part))
            if label.defends or (not numbers and (numbered or names)):
                self._read_codes(label, words)
            elif words and not self._add_code(label, words, _NEVER_A_TARGET):
                names.append(words)
                # "Imp #3" may be a foe or a quality.
                if numbers and self.words.get(key(words)):
                    label.unknown.append(words)
            for number in numbers:
                first, _, more = re.sub(r"^#\s+", "#", number).partition(" ")
                # "#1 Ch" is a target and a code, but "#1 B" may be the target's whole name.
                if label.defends or any(self.words.get(key(word)) for word in more.split() if len(word) > 1):
                    names.append(first)
                    self._read_codes(label, more)
                else:
                    names.append(number)
        label.target = " ".join(names)

    def _read_codes(self, label: Label, text: str) -> None:
        """Codes and plain numbers, set apart by commas, semicolons or full stops."""
        text = re.sub(r"\b(hat(?:red)?)\s*\([^)]*\)", r"\1", text, flags=re.I)
        for piece in filter(key, (piece.strip() for piece in re.split(r"[,;]|\.(?!\d)", text))):
            # Only a test has a target for a number to change.
            if (number := _NUMBER.fullmatch(piece)) and (label.attacks or label.defends):
                label.numbers.append(int(number[1] + number[2]))
            elif not self._add_code(label, piece):
                self._read_unseparated_codes(label, piece)

    def _read_unseparated_codes(self, label: Label, piece: str) -> None:
        """Codes with no commas between them. Beside a word, a number may or may not repeat its bonus."""
        words = [word for word in re.split(r"\s+|[/+](?=[A-Za-z])", piece) if key(word)]
        if any(re.fullmatch(r"[-+(]*[\d.]+[%)]*|not?|non|without", word, re.I) for word in words):
            label.unknown.append(piece)
            return
        # In a phrase such as "a wild swing", a word that is also a code must not count as one.
        trial, phrase = Label(label.kind), len(words) > 1
        while words:
            sizes = range(min(len(words), _LONGEST_NAME), 0, -1)
            size = next((size for size in sizes if self._add_code(trial, " ".join(words[:size]))), 0)
            if size:
                words = words[size:]
            else:
                trial.unknown.append(words.pop(0).strip("+-!?:"))
        if phrase and any(word.islower() for word in trial.unknown):
            label.unknown.append(piece)
            return
        for table, names in trial.found.items():
            label.found[table] += [name for name in names if name not in label.found[table]]
        label.own_codes |= trial.own_codes
        label.unknown += trial.unknown
        label.misspells_smb = label.misspells_smb or trial.misspells_smb

    def _add_code(self, label: Label, words: str, tables: tuple[str, ...] = ()) -> bool:
        """Add what these words name to the label, and say whether they name anything. `tables` limits the search."""
        if key(words) in self.own and not tables:
            label.own_codes[key(words)] = self.own[key(words)]
            return True
        tables = tables or (_DEFENDING if label.defends else _ATTACKING)
        meanings = [(table, name) for table, name in self.words.get(key(words), ()) if table in tables]
        for table, name in meanings:
            if name not in label.found[table]:
                label.found[table].append(name)
        if meanings and key(words) == "stm":
            label.misspells_smb = True
        return bool(meanings)
