"""The forms can say whatever the schema can, and say it back."""

from dataclasses import replace
from typing import Annotated, Literal

import pytest
from pydantic import Field

from hearthtable.games.shards.content import built_in
from hearthtable.games.shards.content import effects as fx
from hearthtable.games.shards.content.conditions import Condition
from hearthtable.games.shards.content.moves import MoveRule
from hearthtable.games.shards.content.numbers import Numbers
from hearthtable.games.shards.content.rulings import Rulings
from hearthtable.games.shards.content.schema import Homebrew, Playbook
from hearthtable.games.shards.content.words import Die
from hearthtable.games.shards.homebrew.loading import read_file
from hearthtable.games.shards.phrasebook import (
    in_words,
    phrasebook,
    said_back,
    shape_for,
    wording_for,
)
from hearthtable.games.shards.sheet.circumstances import MOST_COUNTED
from hearthtable.games.shards.sheet.people import MOST_BARRIER
from hearthtable.games.shards.workshop.works import SETTINGS, work_of, written
from hearthtable.kernel.forms.drawing import form_of
from hearthtable.kernel.forms.edits import Edit, edited
from hearthtable.kernel.forms.parts import place_of, walk
from hearthtable.kernel.forms.shapes import value_at
from tests.shards.table import Table
from tests.shards.workshop.desk import Controls, Desk

THREE = {3: "three"}[MOST_COUNTED]
BUILT_IN = [
    *(f"playbook:{id}" for id in built_in().playbooks),
    *(f"move:{id}" for id in built_in().rules.moves),
    *(f"condition:{id}" for id in built_in().rules.conditions),
    *SETTINGS,
]


@pytest.fixture(scope="module")
def table():
    return Table()


def typed_again(work, controls):
    """From nothing, with only the kinds, the ids and what the page's controls hold."""
    was, document = written(work.in_play()), {}
    for at in controls.items:
        *path, key, _ = place = place_of(at)
        item, holder = value_at(was, place), document
        for step in path:
            holder = holder[step] if isinstance(step, int) else holder.setdefault(step, {})
        unseen = ("id", "effect", "gain", "give")
        if isinstance(item, dict):
            item = {k: item[k] for k in unseen if k in item and f"{at}.{k}" not in controls.values}
        holder.setdefault(key, []).append(item if isinstance(item, dict) else "")
    wording = work.wording(was)
    for at, value in controls.values.items():
        document = edited(work.shape, wording, document, Edit(at=place_of(at), value=value))
    return document


@pytest.mark.parametrize("of", BUILT_IN)
def test_all_that_is_built_in_goes_through_the_forms_and_comes_back_equal(table, of):
    work, desk = work_of(Homebrew(), of), Desk(table, of)
    assert work.read(typed_again(work, Controls(desk.html()))) == work.in_play()
    view = desk.view()
    assert (view["changed"], view["to_do"]) == (False, [])
    assert read_file(Homebrew(), "", view["download"]["text"]) == work.definition(work.in_play())


class Haunt(fx.ContentModel):
    """Someone else's dice go wrong."""

    effect: Literal["haunt"]
    die: Die = Field(title="With a")
    loudly: bool = Field(False, title="Loudly")
    cost: fx.Cost | None = None
    gains: fx.Gains


class Haunted(fx.ContentModel):
    effects: tuple[Annotated[fx.RollEffect | Haunt, Field(discriminator="effect")], ...] = ()


def test_a_new_kind_of_effect_needs_no_new_form():
    shape, wording, document = shape_for(Haunted), wording_for(built_in()), {}

    def offered(kind="sentence"):
        chains = walk(form_of(wording, shape, document))
        return {o.label: o for *_, part in chains if part.kind == kind for o in part.options}

    def add(at, kind=None):
        return edited(shape, wording, document, Edit(at=place_of(at), do="add", value=kind))

    assert offered("list")["Haunt"].hint == "Someone else's dice go wrong."
    document = add("effects", offered("list")["Haunt"].value)
    document = add(offered()["loudly"].value)
    document = add(offered()["Plot Points"].value)
    document = add("effects.0.gains", offered("list")["XP"].value)
    (effect,) = Haunted.model_validate(document).effects
    assert (effect.die, effect.loudly, effect.cost) == (6, True, fx.Cost(plot_points=1))
    said = said_back(form_of(wording, shape, document)[0].parts[0])
    assert said == "Haunt, with a d6, loudly. It costs 1 Plot Point. You get 1 XP."


def tables_in(shape):
    for word, part in shape.parts.items():
        if shape.kind == "variant":
            yield f"{shape.key}.{word}", part
        yield from tables_in(part)
    if shape.kind == "table":
        yield shape.name, shape


def test_the_phrasebook_words_only_what_the_schema_has():
    kinds = (Playbook, MoveRule, Condition, Numbers, Rulings)
    shapes = dict(table for kind in kinds for table in tables_in(shape_for(kind)))
    wording = wording_for(built_in())
    for name, table in phrasebook().tables.items():
        for key in (*table.fields, *table.hidden, *table.omit, *table.start, *table.folds_to):
            shape = shapes[name]
            for step in key.split("."):
                shape = shape.parts[step]
            words = wording.field(table, key).words
            assert not words or words in {*phrasebook().words, *wording.names}, (name, key)


def test_a_ruling_is_under_its_topic_and_its_choices_are_words():
    desk = Desk(Table(), "rulings")
    *_, last = desk.view()["parts"]
    assert last.label.startswith("Adventure End")
    assert {"adventure_end_heals", "adventure_end_mends"} < {part.at for part in last.parts}
    assert desk.part("insight_lasts").options[0].label == "for one roll"


def test_an_effect_is_put_together_as_a_sentence_and_said_back():
    desk = Desk(Table(), "new-playbook:1")
    desk.add("stunts.0.effects", "roll")
    assert desk.part("stunts.0.effects.0.change").shown == "do what?"
    desk.edit("stunts.0.effects.0.when.moves", ["strike"])
    desk.edit("stunts.0.effects.0.when.power", "artifact")
    desk.add("stunts.0.effects.0.change.stat_steps")
    words = "When you roll Strike with an artifact Power, step up your Stat."
    said, how = desk.part("stunts.0.effects.0").notes
    assert said == words == desk.part("stunts.0.text").options[0].value
    assert how.startswith("It applies by itself.")
    assert how.endswith("d8 Replace Power, the chance of success goes from 71% to 77%.")
    desk.add("stunts.0.effects.0.cost.plot_points")
    assert desk.part("stunts.0.effects.0").notes[1].startswith("It is a switch")
    # An empty cost would still make it a switch.
    desk.edit("stunts.0.effects.0.cost.plot_points", None)
    assert desk.part("stunts.0.effects.0").notes == [said, how]


@pytest.mark.parametrize(
    ("kind", "values", "said"),
    [
        ("roll", {"change.modifier": 1, "per": "ally"}, f"ally at hand ({THREE} at most)"),
        ("roll", {"change.bonus": 6, "when.against": "villain"}, "no target it is a switch"),
        ("aspect", {"text": "Demonic"}, "checks a death box"),
        ("trait", {"id": "Demon blood"}, "Barrier is demonic"),
        ("guard", {"cancel": True}, "leaves nothing to soften"),
        ("trigger", {"gains": [{"gain": "barrier", "amount": 9}]}, f"up to {MOST_BARRIER}."),
        ("trigger", {"gains": [{"gain": "boon", "bars": ["cold"]}]}, "none, with no Cold move"),
    ],
)
def test_the_table_says_what_it_will_do_that_the_blanks_do_not_show(kind, values, said):
    desk = Desk(Table(), "new-playbook:1")
    desk.add("stunts.0.effects", kind)
    desk.write({f"stunts.0.effects.0.{at}": value for at, value in values.items()})
    assert said in " ".join(desk.part("stunts.0.effects.0").notes)


def test_a_move_can_hit_its_own_target():
    desk = Desk(Table(), "new-move:1")
    desk.edit("aim", "npc")
    desk.add("full_gains", "harm")
    offered = {option.label: option.value for option in desk.part("full_gains.0.who").options}
    desk.edit("full_gains.0.who", offered["the other person"])
    assert desk.part("full_gains").notes[0].startswith("You hit the other person for a d6")


def test_the_table_says_back_the_authors_names_as_they_are():
    effect = fx.RollEffect(
        effect="roll",
        when=fx.When(stats=("cold",), declared="I keep my Cold head"),
        change=fx.Change(bonus=6, modifier=-1),
    )
    stats = built_in().own.stats.model_copy(update={"cold": "I my me"})
    content = replace(built_in(), own=built_in().own.model_copy(update={"stats": stats}))
    assert in_words(content, effect) == (
        "When you roll any move using I my me and can say “I keep my Cold head”, "
        "add a d6 and add −1."
    )
