import pytest

from tests.rulesets.tomhammer.logs import column, roll

HIT, MISS = roll("1d100", [37], "#1 (50)"), roll("1d100", [90], "#1 (50)")
KICK = roll("1d100", [25], "DT-Kick,#1(50),SF")


def damage(*faces, label="Dam-#1(4)"):
    return roll(f"{len(faces)}d10+4", faces, label)


@pytest.mark.parametrize(
    ("lines", "dealt"),
    [
        ([MISS, HIT, damage(5)], [None, 9]),
        ([MISS, HIT, damage(5), damage(2)], [None, 6]),
        ([HIT, HIT, damage(2, 5)], [6, 9]),
        ([HIT, damage(2), HIT, damage(5)], [6, 9]),
        ([HIT, HIT, damage(1), damage(2, 5, label="Dam #1 (4) Imp")], [5, 9]),
        ([HIT, KICK, damage(2, label="Dam-Kick"), damage(5)], [9, 6]),
        ([HIT, KICK, damage(5)], [9, None]),
        ([HIT, roll("1d100", [9], "Parry (50)"), KICK, damage(5), damage(2, label="Dam-Kick")], [9, 6]),
        ([HIT, roll("1d100", [37], "#2 (50)"), damage(2, label="Dam #2"), damage(5, label="Damage SMB")], [9, 6]),
    ],
)
def test_damage_finds_its_attack(read, lines, dealt):
    log = read(*lines)
    assert ([attack["damage"] for attack in log["attacks"]], log["unread"]) == (dealt, [])


def test_damage_that_may_belong_to_an_unread_attack_is_not_guessed(read):
    log = read(roll("1d100", [37], "#1 Ch"), HIT, damage(2), damage(7))
    assert (log["attacks"][0]["damage"], column(log["unread"], "line")) == (None, [(1,), (2,), (4,)])


def test_the_dice_of_a_miss_are_listed(project):
    report = project.run("tomhammer.read_log", log=f"{damage(10)}\n{MISS}")
    assert report["notes"] == ["Old Marta, not used: damage dice 10."]


def test_fury_and_stun_rolls_may_come_before_their_damage(read):
    early = [roll("1d100", [20], "Poss UF"), roll("1d10", [3], "UF dam"), roll("1d100", [86], "Poss Stun")]
    log = read(roll("1d100", [10], "#1 (50)"), *early, damage(10), tb=0)
    assert column(log["attacks"], "damage", "stun") == [(17, "no, 86 against 85%")]


def test_a_head_hit_may_stun_before_its_damage_is_known(read):
    assert read(roll("1d100", [10], "#1 (50)"))["attacks"][0]["stun"].startswith("possible")


@pytest.mark.parametrize(("faces", "dealt"), [([1, 2, 3], [5, None, 7]), ([1, 2], [5, None, 6])])
def test_parry_damage_is_for_every_parry_or_every_success(read, faces, dealt):
    log = read(roll("3d100", [20, 90, 30], "Parry (50)"), damage(*faces, label="Dam-Parry(4)"))
    assert [parry["damage_if_unarmed"] for parry in log["defences"]] == dealt


def test_a_forbidden_parry_keeps_its_own_damage_die(read):
    parries = [roll("1d100", [20], "Parry (50) Stunned"), roll("1d100", [20], "Parry (50)")]
    log = read(*parries, damage(1, 6, label="Dam-Parry(4)"))
    assert column(log["defences"], "damage_if_unarmed") == [(6 + 4,)]
