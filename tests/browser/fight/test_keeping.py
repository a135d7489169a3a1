"""Nothing of a fight is lost: the list of fights, links, other tabs, changed rules and long fights."""

import base64
import json
import shutil
import zlib

import pytest
from markdown_it import MarkdownIt

from tests.browser.expecting import expect
from tests.browser.fight.playing import (
    begin_attack,
    do,
    double_tap,
    enter,
    exported,
    join,
    names,
    open_tracker,
    record,
    row,
    start_example,
)
from tests.browser.forms import copied, go, unfold

HAS_STORED_A_VIEW = """async () => {
    const { fight$records$js: records } = await import("/assets/tableside/js/main.js");
    const [{ id }] = await records.readHeadings();
    while (!(await records.readView(id))?.view);
}"""


def test_two_tabs_share_one_fight(page, house):
    first, second = open_tracker(page, house), open_tracker(page.context.new_page(), house)
    join(first, "Ann", speed="15")
    expect(second.locator("[data-who]")).to_have_count(1)
    join(second, "Bob", speed="5")
    expect(names(first)).to_have_text(["Ann", "Bob"])


def test_a_prepared_encounter_and_an_ended_fight_stay_in_the_list(page, house):
    tracker = open_tracker(page, house)
    page.get_by_role("button", name="Add to fight: Wolf").tap()
    expect(names(tracker)).to_have_text(["Wolf"])
    unfold(tracker.get_by_label("Name of this fight")).fill("Ambush")
    tracker.locator("[data-example]").tap()
    expect(tracker.locator("[data-now]")).to_have_text("Knight")
    go(page, house.removesuffix("house/fight/"))
    page.get_by_role("link", name="Resume: Example fight").tap()
    tracker.locator("[data-end]").tap()
    unfold(tracker.locator("[data-switch]")).tap()
    expect(names(tracker)).to_have_text(["Wolf"])
    double_tap(tracker.locator("[data-delete-fight]"))
    expect(tracker.locator("[data-switch]")).to_have_count(0)
    page.reload()
    expect(tracker).to_have_attribute("data-state", "ready")
    unfold(tracker.locator("[data-restore]")).tap()
    tracker.locator("[data-switch]").tap()
    expect(tracker.locator("[data-round]")).to_have_text("1")
    unfold(tracker.locator("[data-new]")).tap()
    expect(tracker.locator("[data-switch]")).to_have_text(
        ["Ambush prepared", "Example fight, with sample numbers ended"]
    )


def test_a_round_copies_with_names_as_text_and_a_link_that_opens_it(page, new_page, house):
    def post(format):
        copied(unfold(tracker.locator("[data-copy]")))
        return copied(tracker.locator("[data-copy-format]"), format)

    name = "*Ann* [b]<i>x</i> [y](z)"
    tracker = open_tracker(page, house)
    join(tracker, name, speed="15")
    join(tracker, "Bob")
    record(tracker, tracker.locator("[data-next]"))
    do(tracker, "Bob", "write-note", note="A traitor")
    earlier = post("text").splitlines()[-1]
    enter(begin_attack(tracker, "Bob"), roll="15", damage_roll="3")
    record(tracker, tracker.locator("[data-apply]"))
    html = MarkdownIt().render(post("markdown"))
    assert "*Ann* [b]&lt;i&gt;x&lt;/i&gt; [y](z) attacks Bob: Hit for 3" in html
    assert html.count("<a ") == 1
    assert "traitor" not in html
    link = post("text").splitlines()[-1]
    assert b"traitor" not in zlib.decompress(base64.urlsafe_b64decode(link.rpartition(".")[2] + "=="))
    record(tracker, tracker.locator("[data-undo]"), -1)
    undone = post("text").splitlines()[-1]

    other = new_page()
    theirs = open_tracker(other, house)
    join(theirs, "Mine")
    for address in (link, earlier):
        other.goto(address)
        expect(row(theirs, "Bob")).to_contain_text("5 of 8")
    expect(other.locator(".ts-notices")).to_contain_text("from earlier in this fight")
    expect(theirs.locator(".ts-fights > summary")).to_contain_text("Fights (2)")
    for address, choice in ((undone, "Take the other"), (link, "Keep yours")):
        other.goto(address)
        expect(theirs.locator(".ts-versions")).to_contain_text("attacks Bob: Hit for 3")
        other.reload()
        theirs.get_by_role("button", name=choice).tap()
        expect(theirs.locator(".ts-versions")).to_be_empty()
        expect(row(theirs, "Bob")).to_contain_text("8 of 8")
    for mangled in (link[:-9], link.replace("fight=3.", "fight="), link.replace("#tracker-house", "#tracker-hou")):
        other.goto(mangled)
        expect(other.locator(".ts-notices")).to_contain_text("damaged")
        other.get_by_role("button", name="Close").last.tap()


def test_older_formats_move_to_the_database_and_one_damaged_event_hides_no_other_fight(page, house):
    def fight(name, status, *more):
        events = [{"do": "join", "name": name, "count": 1}, {"do": "next"}, *more]
        return {"id": name, "ruleset": "house", "name": "", "status": status, "events": events, "undone": []}

    fights = [fight("Ann", "open"), fight("Bob", "ended"), fight("Cy", "waiting", {"do": 7}, {"do": "next"})]
    page.goto(house.removesuffix("fight/"))
    page.evaluate(
        "(text) => localStorage.setItem('tableside:/:fights', text)", json.dumps({"format": 2, "data": fights})
    )
    tracker = open_tracker(page, house)
    expect(page.locator(".ts-notices")).to_contain_text('"Cy" was damaged')
    page.reload()
    expect(tracker.locator("[data-now]")).to_have_text("Ann")
    expect(tracker.locator("[data-switch]")).to_have_text(["Cy under way", "Bob ended"])
    assert json.loads(exported(page)["unreadable"]["fights"]) == fights[2]


def test_an_unsaved_fight_is_said_and_exported_and_does_not_overwrite_another_tabs(page, house):
    first, second = start_example(page, house), open_tracker(page.context.new_page(), house)
    page.evaluate("""() => {
        window.put = IDBObjectStore.prototype.put;
        IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
    }""")
    for name in ("Ann", "Bob"):
        join(first, name)
        expect(page.locator(".ts-unsaved")).to_contain_text("storage is full")
    assert exported(page, ".ts-unsaved button")["data"]["fights"][0]["events"][-1]["name"] == "Bob"
    join(second, "Cy")
    page.evaluate("() => { IDBObjectStore.prototype.put = window.put; }")
    first.locator("[data-next]").tap()
    expect(page.locator(".ts-unsaved")).to_have_count(0)
    for tracker in (first, second):
        expect(tracker.locator(".ts-versions li")).to_contain_text(["Cy joins", "Ann joins", "Bob joins"])


def test_a_format_1_link_opens(page, house):
    events = [{"do": "join", "name": "Ann", "inputs": {}}, {"do": "next"}, {"do": "next"}]
    packed = base64.urlsafe_b64encode(zlib.compress(json.dumps(events).encode())).decode().rstrip("=")
    tracker = open_tracker(page, f"{house}#tracker-house?fight=1.{packed}")
    expect(tracker.locator("[data-round]")).to_have_text("2")
    expect(tracker.locator("[data-log]")).to_have_text(["Ann acts (Speed 10)", "Ann acts (Speed 10)", "Ann joins"])
    expect(tracker.locator(".ts-changed")).to_contain_text("at their defaults")


@pytest.mark.own_python
def test_a_long_format_1_fight_is_played_once_and_drawn_before_python_starts(page, house):
    events = [{"do": "join", "name": name, "inputs": {}} for name in ("Ann", "Bob")] + [{"do": "next"}] * 4000
    page.goto(house.removesuffix("fight/"))
    stored = json.dumps({"format": 1, "data": [{"ruleset": "house", "events": events}]})
    page.evaluate("(text) => localStorage.setItem('tableside:/:fights', text)", stored)
    tracker = open_tracker(page, house)
    expect(tracker.locator("[data-round]")).to_have_text("2000")
    page.evaluate(HAS_STORED_A_VIEW)

    page.route("**/*.wasm", lambda route: route.abort())
    page.reload()
    expect(tracker.locator("[data-now]")).to_have_text("Bob")
    expect(tracker).to_have_attribute("data-state", "failed")
    page.unroute("**/*.wasm")
    page.add_init_script("""const post = Worker.prototype.postMessage;
        window.sent = 0;
        Worker.prototype.postMessage = function (message, ...rest) {
            if (message.request) sent += JSON.parse(message.request).events.length;
            return post.call(this, message, ...rest);
        };""")
    page.reload()
    tracker.locator("[data-undo]").tap()
    expect(tracker.locator("[data-now]")).to_have_text("Ann")
    assert 0 < page.evaluate("sent") <= 300


def test_changed_rules_keep_the_fight_and_say_once_what_changed(page, house_folder, build, serve, tmp_path):
    project = shutil.copytree(house_folder.parent, tmp_path / "house")
    tracker = start_example(page, f"{serve(project / 'site').url}house/fight/")
    enter(begin_attack(tracker, "Wolf"), roll="15", damage_roll="3")
    record(tracker, tracker.locator("[data-apply]"))
    rules = project / "calculators/house/fight.py"
    rules.write_text(
        rules.read_text().replace("Range(0, 9)", "Range(0, 1)").replace('(me.sheet["speed"],)', "(me.id,)")
    )
    creatures = project / "tables/house/creatures.csv"
    creatures.write_text(creatures.read_text().replace("Sword,2", "Sword,1"))
    build(project, project / "site")

    page.reload()
    expect(tracker.locator(".ts-changed li")).to_have_text(
        ['Knight\'s Damage bonus was "2", which no longer fits. It is now 0.']
    )
    expect(tracker.locator("[data-now]")).to_have_text("Goblin")
    expect(row(tracker, "Wolf")).to_contain_text("2 of 7")
    tracker.get_by_role("button", name="Got it").tap()
    expect(tracker.locator(".ts-changed")).to_be_empty()
    page.reload()
    expect(tracker).to_have_attribute("data-state", "ready")
    expect(tracker.locator(".ts-changed")).to_be_empty()
