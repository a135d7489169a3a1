"""`fight` in `ruleset.yml`, read and checked, and the trackers that need no Python."""

import re
from collections.abc import Mapping
from typing import Any

from tableside.kit.errors import DiceError, TablesideError
from tableside.kit.fight.rules import Rules
from tableside.kit.fight.settings import CRITICAL_DAMAGE, SIDES, AttackSettings, FightSettings, read_formula
from tableside.kit.fight.settings_rules import SettingsRules, with_settings
from tableside.kit.fight.tracker import Tracker
from tableside.kit.notation import dice
from tableside.kit.text import DASHES, fold, nearest, quoted
from tableside.sources.code.loading import Code
from tableside.sources.files.yamlfile import Value
from tableside.sources.model import Ruleset, TableSource
from tableside.sources.pages.blocks import Page

_SETTINGS = ("creatures", "order", "health", "stats", "conditions", "attack")
_ATTACK = (
    *("roll", "against", "under", "damage", "critical", "fumble", "critical_damage", "advantage", "instead"),
    *("keep_highest", "rule"),
)


def add_trackers(
    code: Code, rulesets: Mapping[str, Ruleset], pages: Mapping[str, Page], tables: Mapping[str, TableSource]
) -> None:
    """Give a tracker to each ruleset whose pages show one, unless its Python has rules that take no settings."""
    shown = {block.name for page in pages.values() for block in page.directives if block.kind == "tracker"}
    folders = {target.partition("/")[0] for target in pages}
    for id in sorted({*shown & {*rulesets, *folders}, *code.trackers}):
        base: type[Rules[Any]] = type(code.trackers[id].rules) if id in code.trackers else SettingsRules
        ruleset = rulesets.get(id)
        if issubclass(base, SettingsRules):
            settings = _read(ruleset, ruleset.fight, tables) if ruleset and ruleset.fight else FightSettings()
            rules = with_settings(base, id, settings)
            code.trackers[id] = Tracker(rules(), code.characters.setdefault(id, rules.sheet))
        elif ruleset and ruleset.fight:
            ruleset.fight.fault(f'"fight" is not used, since {base.__name__} does not subclass SettingsRules.')


def _read(ruleset: Ruleset, fight: Value, tables: Mapping[str, TableSource]) -> FightSettings:
    given = fight.mapping(_SETTINGS)
    creatures = list(filter(None, (_table(ruleset, item, tables) for item in given["creatures"].items())))
    settings = FightSettings(
        creatures=[source.table.id for source in creatures],
        order=SIDES if given["order"].text().lower() == SIDES else _formula(given["order"]),
        health=_labels(given["health"]) or FightSettings().health,
        stats=_labels(given["stats"]),
        conditions=_conditions(ruleset, given["conditions"], tables),
        attack=_attack(given["attack"]) if given["attack"] else None,
    )
    columns = [column for source in creatures for column in source.table.column_names]
    known = set(map(fold, (*columns, *settings.stats)))
    for label in settings.labels() if creatures else ():
        if fold(label) not in known:
            fight.fault(
                f"The creatures have no stat {quoted(label)}.{nearest(label, columns)} "
                'Add it to their columns or "fields", or list it under "stats" if only characters have it.'
            )
    return settings


def _labels(setting: Value) -> list[str]:
    labels = []
    for item in setting.items():
        if item.text()[:1].isalpha():
            labels.append(" ".join(item.text().split()))
        else:
            item.fault(f'"{setting.name}" takes the names of stats, such as [Hit Points].')
    return labels


def _table(ruleset: Ruleset, setting: Value, tables: Mapping[str, TableSource]) -> TableSource | None:
    name = setting.text()
    source = tables.get(f"{ruleset.id}/{name}") or tables.get(name)
    if source is None:
        message = f"No published table or entries are called {quoted(name)}.{nearest(name, tables)}"
        setting.faults.warn(setting.line, message, "setting")
    return source


def _conditions(ruleset: Ruleset, setting: Value, tables: Mapping[str, TableSource]) -> dict[str, str]:
    """From a table, from a list of names, which have their rules if they are terms, or from names with links."""
    if setting.is_mapping:
        return {name: rule.text() for name, rule in setting.mapping().items()}
    items = setting.items()
    if len(items) == 1 and items[0] is setting:
        source = _table(ruleset, setting, tables)
        return {row.name: row.link for row in source.table if row.name} if source else {}
    return {item.text(): ruleset.terms.get(item.text(), "") for item in items}


def _attack(setting: Value) -> AttackSettings | None:
    before = setting.faults.count
    given = setting.mapping(_ATTACK)
    attack = AttackSettings(
        damage=_formula(given["damage"]),
        roll=_formula(given["roll"]),
        against=_formula(given["against"]),
        under=_formula(given["under"]),
        critical=_span(given["critical"]),
        fumble=_span(given["fumble"]),
        critical_damage=given["critical_damage"].text(),
        advantage=given["advantage"].flag(),
        instead={name: _dice(other) for name, other in given["instead"].mapping().items()},
        keep_highest=given["keep_highest"].flag(),
        rule=given["rule"].text(),
    )
    if setting.faults.count == before and (fault := _fault_in(attack)):
        setting.fault(fault)
    return attack if setting.faults.count == before else None


def _fault_in(attack: AttackSettings) -> str:
    if not attack.damage:
        return 'An attack needs "damage", such as "Damage" or "Damage - Armor".'
    if not attack.roll:
        needs_roll = attack.against or attack.under or attack.critical or attack.fumble or attack.advantage
        return 'This attack needs a "roll", such as "d20 + To hit".' if needs_roll else ""
    if not attack.rolled.dice or attack.needed.dice:
        return '"roll" must have dice, and "against" or "under" must have none.'
    if bool(attack.against) == bool(attack.under):
        return 'Give a "roll" either "against", the least that hits, or "under", the most that hits.'
    if attack.critical_damage not in ("", *CRITICAL_DAMAGE):
        return f'"critical_damage" takes one of: {", ".join(CRITICAL_DAMAGE)}.'
    die = dice(attack.rolled.dice)
    if any(not die.low <= result <= die.high for result in (*attack.critical, *attack.fumble)):
        return f'"critical" and "fumble" are what the dice show, and {die.notation} gives {die.low} to {die.high}.'
    return ""


def _formula(setting: Value) -> str:
    try:
        dice(read_formula(setting.text()).dice or "0")
    except TablesideError as error:
        setting.fault(str(error))
        return ""
    return setting.text()


def _dice(setting: Value) -> str:
    try:
        return dice(setting.text()).notation
    except DiceError as error:
        setting.fault(str(error))
        return ""


def _span(setting: Value) -> list[int]:
    found = re.fullmatch("([0-9]{1,6})(?: ?- ?([0-9]{1,6}))?", setting.text().translate(DASHES))
    if setting and not found:
        setting.fault(f'"{setting.name}" takes what the dice show, such as 20 or 19-20.')
    return sorted((int(found[1]), int(found[2] or found[1]))) if found else []
