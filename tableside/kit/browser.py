"""The worker's one entry point: a JSON request in, a JSON reply out."""

import importlib
import json
from functools import cache
from typing import Any

from tableside.kit.calculators import Calculator
from tableside.kit.errors import BadInputs, Forbidden, TableError, TablesideError
from tableside.kit.fields import fields_of
from tableside.kit.houserules import house_rules
from tableside.kit.html.markup import roll_data
from tableside.kit.html.result import result_html
from tableside.kit.inputs import read_inputs, tidy_inputs
from tableside.kit.links import LinkError, Links, addresses_from
from tableside.kit.notation import dice
from tableside.kit.post import post_of
from tableside.kit.refill import visible_inputs
from tableside.kit.report import report
from tableside.kit.tables import Table, tables_from

DATA = "tableside_data"
"""The folder, beside the `tableside` package, that holds `site.json` and the tables."""


def handle(text: str) -> str:
    """A request has `root`, the site's address, and one of the keys of `_REQUESTS`. It may have house `rulings`.

    A reply may have pieces of `html`. One that could not be given has `errors` by field, or one `failure`.
    """
    request = json.loads(text)
    try:
        with (
            tables_from(_table),
            addresses_from(lambda target: _url(target, request["root"])),
            house_rules(request.get("rulings") or {}),
        ):
            reply = next(answer(request) for kind, answer in _REQUESTS.items() if kind in request)
    except BadInputs as error:
        reply = {"errors": error.messages}
    except Forbidden as stop:
        reply = {"failure": stop.reason, "rule": stop.rule and _url(stop.rule, request["root"])}
    except TablesideError as error:
        reply = {"failure": str(error)}
    except Exception as error:
        reply = {"failure": f"The calculator failed. {type(error).__name__}: {error}"}
    return json.dumps(reply)


def _calculate(request: dict[str, Any]) -> dict[str, Any]:
    """The reply's `inputs` are those that the form must change: text that was tidied, and fields that were filled.

    A form is filled from the tray's `lines` and people's `stats`, as `take_lines` has them, and then the `carried`.
    """
    calculator, given = _calculator(request["calculator"]), request["inputs"]
    fields, reply, taken = calculator.fields, dict[str, Any](), None
    form = given | tidy_inputs(fields, given)
    if any(request.get(part) for part in ("lines", "stats", "filling")):
        from tableside.kit import traylines  # A form that nothing fills does not wait for this code.

        lines, before, stats = request.get("lines", []), request.get("filling", {}), request.get("stats", {})
        taken = traylines.take_lines(calculator, lines, form, before, stats, request.get("tray", ""))
        form = taken.inputs | request.get("carried", {})
        reply = {"filling": taken.filling, "tray": taken.remarks}
    defaults = {field.name: field.default_text for field in fields}
    reply["inputs"] = {name: text for name, text in form.items() if text != (defaults | given).get(name)}
    typed = visible_inputs(fields, {name: text for name, text in form.items() if text != defaults.get(name)})
    try:
        result = calculator.run(typed)
    except BadInputs as error:
        return reply | {"errors": error.messages}
    made = report(calculator, traylines.with_lines_named(calculator, result, taken) if taken else result)
    asks = None if made["forbidden"] else made["asks"]
    return reply | {"html": result_html(made), "asks": asks, "post": post_of(made, fields, typed)}


def _roll(request: dict[str, Any]) -> dict[str, Any]:
    return {"roll": roll_data(dice(request["dice"]))}


def _track(request: dict[str, Any]) -> dict[str, Any]:
    from tableside.kit.fight.requests import answer_fight  # A calculator's start does not wait for the fights' code.

    ruleset = request["tracker"]
    return answer_fight(request, _member("trackers", ruleset), _optional("characters", ruleset), _version())


def _fill_from_people(request: dict[str, Any]) -> dict[str, Any]:
    from tableside.kit.fight.requests import answer_people

    calculator = _calculator(request["calculator"])
    ruleset = calculator.id.partition(".")[0]
    return answer_people(
        request, calculator, _optional("trackers", ruleset), _optional("characters", ruleset), _version()
    )


def _check_character(request: dict[str, Any]) -> dict[str, Any]:
    sheet = _member("characters", request["character"])
    sheet(**read_inputs(fields_of(sheet), request["inputs"], is_sheet=True))
    return {"html": {}}


_REQUESTS = {
    "people": _fill_from_people,
    "calculator": _calculate,
    "tracker": _track,
    "character": _check_character,
    "dice": _roll,
}
"""What answers a request, by the first of these keys that it has."""


@cache
def _calculator(id: str) -> Calculator:
    return Calculator(id, _member("calculators", id))


@cache
def _member(kind: str, id: str) -> Any:
    if id not in _site()[kind]:
        raise TablesideError(f"This version of the site has no {id}. Reload the page.")
    if _site()[kind][id] is None:
        return _member("trackers", id).sheet  # The fight's settings make this character.
    module, name = _site()[kind][id]
    member = getattr(importlib.import_module(module), name)
    if kind == "trackers" and id in _site()["fights"]:
        from tableside.kit.fight.settings_rules import FightSettings, with_settings

        return with_settings(member, id, FightSettings.from_data(_site()["fights"][id]))
    return member


def _optional(kind: str, id: str) -> Any:
    return _member(kind, id) if id in _site()[kind] else None


def _version() -> str:
    return str(_site().get("version", ""))


def _read(name: str) -> Any:
    # Not pathlib, which is slow to import.
    with open(f"{__file__.rpartition('tableside')[0]}{DATA}/{name}", encoding="utf-8") as file:  # noqa: PTH123
        return json.load(file)


@cache
def _site() -> dict[str, Any]:
    return dict(_read("site.json"))


@cache
def _table(name: str) -> Table:
    if name not in _site()["tables"]:
        raise TableError(f'There is no table "{name}".')
    return Table.from_data(_read(_site()["tables"][name]))


def _url(target: str, root: str) -> str:
    try:
        return root + Links(_site()["pages"], _site()["homes"]).url(target)
    except LinkError:
        return root  # A right number matters more than its link.
