"""A reader wanders at random. After each step the form must hold what they did, and show CPython's answer to it."""

import copy
import random
from dataclasses import dataclass, field

import pytest

from tests.browser.expecting import expect
from tests.browser.forms import comes_to_match, fill, on_show, pick_person

STEPS = 60
STATS = {"Ann": {"skill": "4", "parry": "1", "shield": "1"}, "Bob": {"skill": "2", "parry": "3", "shield": "2"}}
ROLES = {"attacker": ["skill"], "defender": ["parry", "shield"]}
ROWS = ["flank", "rear", "off-hand", "blessed", "cursed", "point-blank"]
TYPED = {"roll": ["", "-2", "3"], "guard": ["Stand", "Parry"], "skill": ["0", "7"], "cover": ["0", "30"]}
DEFAULTS = {"roll": "", "guard": "Stand", "skill": "1", "parry": "0", "shield": "0", "cover": "0"}


@dataclass
class Visit:
    """What the reader has done in one entry of the history."""

    page: str
    values: dict = field(default_factory=lambda: dict(DEFAULTS))
    people: dict = field(default_factory=dict)
    follows_tray: bool = False


class Reader:
    def __init__(self, page, address, chance):
        self.page, self.address, self.chance = page, address, chance
        self.visits, self.at = [Visit("index")], 0
        self.tray = set()
        self.last_form = Visit("striking")
        self.form = page.locator('form[data-calculator="duel.strike"]')

    @property
    def visit(self):
        return self.visits[self.at]

    def possible_steps(self):
        steps = [self.tap, self.tap, self.tap, self.follow_link, self.reload]
        if self.tray - {"point-blank"}:
            steps += [self.use_in, self.use_in, self.clear]
        if self.visit.page == "striking":
            steps += [self.type, self.type, self.type, self.pick, self.pick]
        if self.at > 0:
            steps += [self.back, self.back]
        if self.at < len(self.visits) - 1:
            steps += [self.forward, self.forward, self.forward]
        return steps

    def tap(self):
        row = self.chance.choice(ROWS)
        button = self.page.locator(f'article [data-mod*="#{row}#"]')
        button.evaluate("button => button.scrollIntoView({block: 'center'})")
        button.tap()
        if row in ("flank", "rear"):
            self.tray -= {"flank", "rear"} - {row}
        self.tray ^= {row}
        expect(button).to_have_attribute("aria-pressed", str(row in self.tray).lower())

    def clear(self):
        self.page.locator(".ts-totals").get_by_role("button", name="Clear").tap()
        self.tray = set()

    def use_in(self):
        self.page.locator("[data-dock=tray]").tap()
        self.page.locator(".ts-takers").get_by_role("button", name="Strike").tap()
        if self.visit.page != "striking":
            self.arrive(copy.deepcopy(self.last_form))
        self.visit.follows_tray = True

    def type(self):
        name = self.chance.choice(list(TYPED))
        self.visit.values[name] = self.chance.choice(TYPED[name])
        fill(self.form, **{name: self.visit.values[name]})

    def pick(self):
        role = self.chance.choice(list(ROLES))
        name = self.chance.choice([one for one in STATS if one != self.visit.people.get(role)])
        pick_person(self.form, role, name)
        self.visit.people[role] = name
        self.visit.values |= {stat: STATS[name][stat] for stat in ROLES[role]}

    def follow_link(self):
        name, page = ("Striking", "striking") if self.visit.page == "index" else ("Situations", "index")
        self.page.locator("article p").get_by_role("link", name=name).evaluate("link => link.click()")
        self.arrive(Visit(page))

    def arrive(self, visit):
        self.visits[self.at + 1 :] = [visit]
        self.at += 1

    def reload(self):
        self.page.reload()

    def back(self):
        self.page.go_back(wait_until="commit")
        self.at -= 1

    def forward(self):
        self.page.go_forward(wait_until="commit")
        self.at += 1

    def expected(self):
        """The inputs that should count, read off the sample's tables."""
        tray = self.tray if self.visit.follows_tray else set()
        inputs = self.visit.values | {
            "situation": ";".join(row.title() for row in tray & {"flank", "rear"}),
            "off_hand": str("off-hand" in tray).lower(),
            "other": str(sum({"blessed": 3, "cursed": -4}.get(row, 0) for row in tray)),
            "force": "",
        }
        if inputs["guard"] != "Parry":
            del inputs["parry"]
        return inputs

    def check(self, project):
        expect(self.page.locator("h1")).to_have_text("Striking" if self.visit.page == "striking" else "Situations")
        expect(self.page.locator("article [data-mod][aria-pressed=true]")).to_have_count(len(self.tray))
        if self.visit.page != "striking":
            return
        comes_to_match(self.form, "[data-state=ready]:not([data-busy])")
        inputs, unseen = on_show(self.form)
        assert inputs == self.expected()
        assert unseen == []
        assert self.form.locator(".ts-answer").text_content() == project.report("duel.strike", inputs)["answer"]
        picked = self.form.locator("[data-role] option:checked:not([value=''])").all_text_contents()
        assert picked == [self.visit.people[role] for role in ROLES if role in self.visit.people]
        refused = self.visit.follows_tray and "point-blank" in self.tray
        assert ("Point blank" in self.form.locator(".ts-uncounted").text_content()) == refused
        self.last_form = copy.deepcopy(self.visit)


@pytest.mark.parametrize(("duels", "seed"), [("served", 1), ("packed", 2)], indirect=["duels"])
def test_the_answer_is_always_to_the_inputs_on_show(page, duels, seed, duel_project):
    reader = Reader(page, duels, random.Random(seed))
    page.reload()
    taken = []
    for _ in range(STEPS):
        step = reader.chance.choice(reader.possible_steps())
        taken.append(step.__name__)
        try:
            step()
            reader.check(duel_project)
        except Exception as error:
            error.add_note(f"After {', '.join(taken)}")
            raise
    assert set(taken) >= {"tap", "clear", "use_in", "type", "pick", "reload", "back", "forward"}
