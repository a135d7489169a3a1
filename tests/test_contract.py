"""Calculators whose names, inputs and values are fixed. Links and scripts rely on them."""

import pytest

FIXED = {
    "fudge.reflexes": ("will perception", "average reflexes"),
    "fudge.phases": ("agility reflexes", "primary secondary"),
    "fudge.degree": ("trait difficulty modifier roll", "rolled margin success chance"),
    "fudge.opposed": ("attacker defender", "win tie lose"),
    "fudge.two_weapon": ("two_weapon primary secondary mode", "primary secondary"),
    "tomhammer.attack": ("skill roll", "hit location fumble"),
    "tomhammer.group_shot": ("skill group roll", "result"),
    "tomhammer.read_log": ("log", "attacks"),
    "skillpool.shot": ("metres aimed cover", "difficulty"),
    "skillpool.cover": ("cover", "difficulty bonus penalty"),
    "actionpoints.attack": ("cover darkness range aim", "difficulty roll damage"),
    "mobilesuit.attack": ("accuracy evasion ambush arena", "hit_chance critical_chance"),
    "mobilesuit.damage": ("base bonus two_handed critical", "damage"),
}


@pytest.mark.parametrize("id", FIXED)
def test_fixed_inputs_and_values_are_there_and_not_folded_away(project, id):
    inputs, values = (set(names.split()) for names in FIXED[id])
    with project.active():
        assert inputs <= {field.name for field in project.calculator(id).fields if not field.folded}
    assert values <= {shown["name"] for shown in project.run(id)["shown"] if shown["main"]}
