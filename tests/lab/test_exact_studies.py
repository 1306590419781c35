from fractions import Fraction
from itertools import product
from pathlib import Path

import icepool
import pytest

from hearthtable.games.shards.content import built_in
from hearthtable.games.shards.content.schema import Homebrew
from hearthtable.games.shards.lab import balance, growth
from hearthtable.games.shards.lab.findings import FINDINGS, Draft, defences, replace_powers
from hearthtable.games.shards.lab.specimens import ability_mean, every_ability, specimen
from hearthtable.games.shards.sheet.records import HouseRules
from hearthtable.games.shards.state import State
from hearthtable.kernel.refusal import Malformed, Refusal
from hearthtable.lab.writing import table_markdown
from tests.lab.asking import ask, figures, rows
from tests.shards.homebrew.files import MOVES, with_file

d = icepool.d
DEMON = built_in().playbooks["demon"]


def reach(die, total=9):
    return die.probability(">=", total)


def test_a_pools_distribution_is_icepools():
    report = ask("pool", stat="d8", power="d6:discard-lowest", bonus="2d4", penalty="d6")
    expected = icepool.highest(d(12), d(8), d(6), keep=2) + 2 @ d(4) - d(6)
    assert rows(report, "totals") == {n: [expected.probability(n)] for n in expected}
    assert rows(report, "at-least") == {n: [reach(expected, n)] for n in expected}
    assert figures(report)["Average total"] == expected.mean()


def test_a_second_pool_is_the_first_with_what_was_changed():
    report = ask("pool", stat="d10", modifier=-2, vs_action_steps=1)
    first = d(12) + d(10) - 2
    full = reach(first, 13), reach(first + d(6), 13)
    assert rows(report, "tiers")["Full success"] == [*full, full[1] - full[0]]


def test_the_worth_of_tags_shards_and_conditions():
    report, bare = ask("worth", stat="d8"), reach(d(12) + d(8))
    three = d(12) + d(8) + d(6)
    tagged = [d(12) + d(6), icepool.highest(d(12), d(8), d(6), keep=2), three, three + 2]
    assert rows(report, "tags")["d6"] == [reach(die) - bare for die in tagged]
    assert rows(report, "shards")["2 shards"][0] == reach(d(12) + d(8) + d(8)) - bare
    assert rows(report, "conditions")["A Condition, on its move"][0] == Fraction(-1, 6)


def test_studies_use_the_campaigns_own_numbers():
    numbers = built_in().numbers.model_copy(update={"partial": 11, "action_die": 10})
    state, expected = State(homebrew=Homebrew(rules={"numbers": numbers})), reach(d(10) + d(10), 11)
    assert figures(ask("pool", state, stat="d10"))["Miss"] == 1 - expected
    assert rows(ask("playbooks", state, playbook="demon"), "new")["Demon"][0] == expected


def test_studies_follow_the_campaigns_own_moves():
    state = State(homebrew=with_file(Homebrew(), "", MOVES))
    report = ask("playbooks", state, chance="full", array=1)
    (table,) = (table for table in report.tables if table.id == "new")
    names = [column.label for column in table.columns[2:]]
    assert (names[0], names[3:]) == ("Strike", ["Open Up", "Commune With The Dead", "Howl"])
    new = rows(report, "new")
    demon = new["Demon · The Demon"]
    assert (demon[1], demon[-1]) == (reach(d(12) + d(10), 15), reach(d(12) + d(10), 13))
    assert new["Nobody · The Isekai"][-1] is None
    state = State(homebrew=with_file(Homebrew(), "", "[moves.strike]\noff = true"))
    with pytest.raises(Refusal, match="The lab fights with Strike With Conviction"):
        ask("balance", state, fights=10)


def test_an_ability_on_every_move_new_advanced_and_hurt():
    report = ask("playbooks", playbook="demon", array=1)
    fusion = [reach(icepool.highest(d(12), d(s), d(6), keep=2)) for s in (10, 6, 6, 8, 10)]
    assert rows(report, "new")["Demonic Fusion"] == [sum(fusion) / 5, *fusion]
    assert rows(report, "sheets")["Demon"] == ["d10 d10 d8 d8", "d10 Keep"]
    assert rows(report, "advanced")["Demon"][1] == reach(d(12) + d(10) + d(10))
    track = next(table for table in report.tables if table.id == "track-demon")
    strikes = {row[1]: row[3] for row in track.rows if row[0] == "Demon"}
    roll = d(12) + d(10)
    expected = [reach(roll), reach(roll), reach(roll + d(6)), reach(roll + d(8))]
    assert strikes == dict(
        zip(["0 to 6", "7 to 12", "13 to 18", "19 to 24"], expected, strict=True)
    )


def test_the_policy_takes_only_advances_that_the_playbook_has():
    one = specimen(State(), DEMON, DEMON.abilities[0], 0)
    growth.grow(one)
    assert one.character.advances == ["discard-lowest", "keep", *["step-stat"] * 3]


def test_an_advance_is_worth_its_best_use():
    one_array = DEMON.model_copy(
        update={"abilities": DEMON.abilities[:1], "arrays": DEMON.arrays[:1]}
    )
    state = State(homebrew=Homebrew(playbooks={"demon": one_array}))
    worth = rows(ask("advances", state, playbook="demon"), "demon")
    after = [reach(icepool.highest(d(12), d(s), d(10), keep=2)) for s in (10, 6, 6, 8, 10)]
    retag = worth["Turn a Replace Power into Discard Lowest"]
    assert retag[0] == sum(after) / 5 - reach(d(12) + d(10))
    assert worth["Gain a d6 Replace Power"][0] == 0
    assert worth["Turn a Keep Power into Keep +2"][0] is None
    assert worth["Turn a Keep Power into Keep +2"][2] > 0


def test_each_added_ability_lies_within_the_range_of_the_six_written_ones():
    means = {(b.addition, a.id): ability_mean(b, a) for b, a in every_ability(Homebrew())}
    written = [mean for (added, _), mean in means.items() if not added]
    assert (len(written), min(written), max(written)) == (
        6,
        Fraction(439, 600),
        Fraction(2737, 3200),
    )
    assert [id for (_, id), m in means.items() if not min(written) <= m <= max(written)] == []


@pytest.mark.parametrize("find", FINDINGS)
def test_the_balance_page_is_current(find):
    page = (Path(__file__).parents[2] / "docs" / "balance.md").read_text(encoding="utf-8")
    again = "uv run hearthtable lab shards balance --markdown --output docs/balance.md"
    assert table_markdown(find(Draft(Homebrew()))) + "\n\n" in page, f"Stale. Run: {again}"


def test_a_finding_changes_with_the_numbers():
    weak = DEMON.model_copy(update={"arrays": (DEMON.arrays[0].model_copy(update={"cold": 4}),)})
    found = replace_powers(Draft(Homebrew(playbooks={"demon": weak})))
    assert found.title == "A d6 Replace Power sometimes beats a Stat"
    assert ["Half-Demon", 5, 0, "None"] in found.rows


def test_a_barrier_against_a_d8():
    row = next(row for row in defences(Draft(Homebrew())).rows if row[0] == "d8")
    lasts = Fraction(8, 5) + Fraction(8, 6) + Fraction(8, 7)
    stops = Fraction(6, 5) + Fraction(3, 6) + Fraction(1, 7)
    assert row[1:] == (lasts, stops, lasts * Fraction(15, 8))


def test_balance_follows_the_barrier_house_rule_and_homebrew_armor(monkeypatch):
    monkeypatch.setattr(balance, "every_party", lambda: [(2, 0)])

    def thin(stunt):
        effects = (stunt.effects[0].model_copy(update={"value": 1}),)
        return stunt.model_copy(update={"effects": effects})

    stunts = tuple(thin(s) if s.id == "armor" else s for s in DEMON.stunts)
    homebrew = Homebrew(playbooks={"demon": DEMON.model_copy(update={"stunts": stunts})})
    state = State(homebrew=homebrew, house_rules=HouseRules(barrier_subtracts=True))
    report = ask("balance", state, fights=10)
    lasts = Fraction(8, 5) + Fraction(8, 6) + Fraction(8, 7)
    stops = Fraction(6 + 5 * 3, 5) + Fraction(3 + 6 * 2, 6) + Fraction(1 + 7, 7)
    assert rows(report, "defences")["d8"] == [lasts, stops, lasts]
    assert "Armor 1 stops" in next(t.note for t in report.tables if t.id == "defences")
    assert "House rule: A pierced Barrier" in report.summary


def test_a_playbook_with_two_arrays_has_no_third():
    two = DEMON.model_copy(update={"arrays": DEMON.arrays[:2]})
    state = State(homebrew=Homebrew(playbooks={"demon": two}, additions=False))
    with pytest.raises(Malformed, match=r"There is no '3'. There is: mean, 1, 2\."):
        ask("playbooks", state, playbook="demon", array=3)
    every = ask("playbooks", state, array=3)
    assert list(rows(every, "new")) == ["Chosen Hero", "Nobody", "Reincarnation"]
    assert every.summary.endswith("Left out, for having no array 3: The Demon.")


def test_two_burning_wheel_pools():
    report = ask("pool", game="burning-wheel", dice=4, ob=3, vs_open_ended="yes")
    assert rows(report, "obstacles")[3][:2] == [Fraction(5, 16), Fraction(125, 288)]
    assert rows(report, "successes")[2][0] == Fraction(6, 16)
    assert [sum(side) for side in zip(*rows(report, "successes").values(), strict=True)] == [1, 1]


def test_burning_wheels_worth_and_table():
    worth = ask("worth", game="burning-wheel", dice=4, ob=3)
    assert rows(worth, "artha")["Luck (1 Fate)"][0] == Fraction(125, 288) - Fraction(5, 16)
    assert rows(worth, "wounds")["A traumatic wound"] == [Fraction(-5, 16), 0]
    assert rows(ask("table", game="burning-wheel", shade="grey"), "chances")["G5"][2] == Fraction(
        64, 81
    )


def test_every_mix_of_burning_wheels_rerolls_is_no_worse_at_a_lower_obstacle():
    names = ("open_ended", "astrology", "luck", "saving_grace")
    for flags in product(("yes", "no"), repeat=4):
        report = ask("pool", game="burning-wheel", dice=3, **dict(zip(names, flags, strict=True)))
        chances = [row[0] for row in rows(report, "obstacles").values()]
        assert chances == sorted(chances, reverse=True)


def test_parameters_are_read_as_people_type_them():
    typed = ask("pool", stat=" Ｄ10 ", power="D8 Keep", bonus="+D6, d4", modifier="−２")
    assert typed == ask("pool", stat="d10", power="d8:keep", bonus="d6 d4", modifier=-2)
    assert ask("pool", bonus="6, 8", penalty="−d8 -2d4").summary == (
        "d12 + d8 + d6 + d8 − d8 − d4 − d4"
    )


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"stat": "d7"}, "There is no 'd7'. There is: d4, d6"),
        ({"bonus": "d20"}, "Bonus dice: 'd20' is not a die"),
        ({"bonus": "d6 -d8"}, "Bonus dice: Put dice to subtract under Penalty dice"),
        ({"bonus": "d6−d8"}, "Bonus dice: Put dice to subtract under Penalty dice"),
        ({"bonus": "d6+4"}, "Bonus dice: 4 is not a die. A plain number goes under Modifier"),
        ({"vs_bonus": "+4"}, "4 is not a die"),
        ({"penalty": "-d8 +d6"}, "Penalty dice: Put dice to add under Bonus dice"),
        ({"penalty": "d8-4"}, "4 is not a die"),
        ({"stat": "-8"}, "There is no '-8'"),
        ({"bonus": "999d6"}, "at most 20"),
        ({"modifier": "1e9"}, "Modifier: Give a whole number from -100 to 100"),
        ({"compare": "maybe"}, "Say yes or no"),
        ({"modifer": 1}, "Did you mean modifier?"),
    ],
)
def test_a_bad_parameter_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Malformed, match=cause):
        ask("pool", **typed)


def test_the_house_rules_on_dice_reach_the_pools_and_the_specimens():
    higher = State(house_rules=HouseRules(replace_takes_higher=True))
    report = ask("pool", higher, stat="d8", power="d6:replace")
    assert figures(report)["Miss"] == 1 - reach(d(12) + icepool.highest(d(8), d(6)))
    assert report.summary == "d12 + the higher of d8 and d6"
    assert rows(ask("worth", higher), "tags")["d6"][0] > 0
    assert replace_powers(Draft(Homebrew(), higher.house_rules)).rows[0][2] == 0

    fumbling = State(house_rules=HouseRules(one_always_misses=True))
    assert figures(ask("pool", fumbling, modifier=20))["Miss"] == Fraction(1, 12)
    ability = DEMON.abilities[0]
    assert ability_mean(DEMON, ability, fumbling) < ability_mean(DEMON, ability)
