"""Random legal play, with random legal characters and a playbook that uses the whole vocabulary."""

import itertools
import random
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
from pydantic_core import to_json

from hearthtable.games.shards.actions.abilities import Use
from hearthtable.games.shards.builder.grants import grant, obstacle
from hearthtable.games.shards.content import built_in, content_of
from hearthtable.games.shards.content.schema import Homebrew, Playbook
from hearthtable.games.shards.demo import stage_demo
from hearthtable.games.shards.fights.course import EndRound, StartFight
from hearthtable.games.shards.fights.sparing import Sparing
from hearthtable.games.shards.game import COMMANDS, GAME, JewelShards
from hearthtable.games.shards.gm.foes import AddNpc
from hearthtable.games.shards.harm.calming import calm
from hearthtable.games.shards.harm.surges import Breather
from hearthtable.games.shards.moves import move
from hearthtable.games.shards.moves.pressure import Price
from hearthtable.games.shards.sessions.session import SessionDie
from hearthtable.games.shards.sheet.aspects import add_aspect
from hearthtable.games.shards.sheet.npcs import make_npc
from hearthtable.games.shards.sheet.people import Character, FoeMove, Npc
from hearthtable.games.shards.sheet.relationships import relate
from hearthtable.games.shards.state import PROMPTS
from hearthtable.kernel.dice.faces import RandomDice
from hearthtable.kernel.play import Play
from hearthtable.kernel.refusal import Refusal
from hearthtable.kernel.stage.scenes import enter
from hearthtable.web.templating import templates
from tests.shards.general_rules import watched
from tests.shards.layers import CAMPAIGN, within
from tests.shards.random_party import play_a_while, random_party
from tests.support.random_play import play_randomly
from tests.support.scene import GM, ONE, SCREEN, TWO, MemoryTable

SECRET = "Zzyzx"
ODDITY = Playbook.model_validate(
    tomllib.loads((Path(__file__).parent / "oddity.toml").read_text("utf-8"))
)
PLAYED = [
    kind for kind in COMMANDS if not within(kind, *CAMPAIGN, "homebrew", "workshop", "bestiary")
]
ELSEWHERE = {"builder", "campaign_steps", "advancement", "map", "map_focus", "library", "homebrew"}
ELSEWHERE |= {"workshop", "manuscript", "own_words", "passage", "bestiary"}
SECTIONS = {name: section for name, section in GAME.own_sections.items() if name not in ELSEWHERE}
REGIONS = ["live/prompts.html"] + [
    name
    for name in templates.list_templates()
    if name.startswith("shards/live/") and Path(name).name.partition(".")[0] in SECTIONS
]
WEIGHTS = {
    "answer": 30, "roll": 40, "draft_roll": 8, "use": 4, "set_value": 3, "attack": 2, "end_boon": 5,
    "settle_debt": 5, "take_shards": 5, "put_away_shard": 3, "set_absent": 0.3, "set_fate": 0.4,
    "check_death_box": 0.4, "end_scene": 0.3, "start_scene": 0.3, "remove_person": 0.08,
    "add_npc": 0.3, "help": 30,
    # Revealing the planted secrets would be no leak, so it is tested by itself.
    "set_hidden": 0, "reveal_all": 0,
}  # fmt: skip


class OwnGame(type(GAME)):
    """The map, the builder, the bestiary and advancement have random play of their own."""

    own_sections = SECTIONS


def table_for(seed):
    rng = random.Random(seed)

    def fill(play):
        stage_demo(play)
        state = play.state
        state.homebrew = Homebrew(playbooks={"oddity": ODDITY} if seed % 3 == 0 else {})
        content = content_of(state)
        stunts = [stunt for book in content.playbooks.values() for stunt in book.stunts]
        spy = make_npc(play, SECRET, "major", aspect=f"{SECRET} aspect", hidden=True)
        spy.weakness, spy.warps = f"{SECRET} weakness", [f"{SECRET} warp"]
        spy.moves = [FoeMove(name="A rustle", text=f"{SECRET} move", does="string")]
        spy.moves += [FoeMove(name="A dart", text=f"{SECRET} move", does="harm")]
        enter(play, spy)
        state.aside.gm_notes[spy.id] = f"{SECRET} note"
        for actor, character in zip((ONE, TWO), state.characters.values(), strict=True):
            state.aside.claims[character.id] = actor.seat
            abilities = [a for book in content.playbooks.values() for a in book.abilities]
            cheer = content.features["small-and-loud"]
            for feature in [rng.choice(abilities), cheer, *rng.sample(stunts, 7), *ODDITY.stunts]:
                if feature.id in content.features and not obstacle(content, character, feature):
                    grant(play, character, feature)
            character.plot_points, character.damage, character.held_questions = (
                4,
                rng.randrange(25),
                1,
            )
            add_aspect(play, relate(play, spy, character).id, f"{SECRET} line")
        # Deaths and spoils take longer to come about than these games last.
        if seed % 3 == 1:
            character.death_boxes_checked = 1
            (holder,) = (n for n in state.npcs.values() if n.shards and state.in_scene(n.id))
            holder.fate = "captured"
        if seed % 3 == 0:
            play.do(AddNpc(name="Imp", count=3))
            play.do(StartFight())
            state.fight.round.number = content.numbers.rounds
            play.ask(Sparing(to=character.id, round=content.numbers.rounds))
            play.do(EndRound())
        # These need a run of luck that changes with every new Stunt.
        if seed % 3 == 2:
            first = next(iter(state.characters.values()))
            character.damage = content.playbooks[character.playbook].damage_limit
            if "true-form" not in first.stunts:
                grant(play, first, content.features["true-form"])
            play.do(Use(character=first.id, action="true-form.1"))
            play.ask(Price(character=first.id))
            play.ask(SessionDie(to=first.id))
            play.ask(Breather(to=character.id))
            character.conditions = ["afraid", "angry"]
            calm(play, character, 1, "A hot supper")
            first.shards, first.locks = 3, {"angry": False, "afraid": False}

    return watched(MemoryTable(OwnGame(), fill, seed))


def drawn(table, actor, step):
    """Every region of this game's pages. A template that reads a missing value raises."""
    people = [*table.state.characters, *table.state.npcs, ""]
    view = table.view(actor, people[step % len(people)])
    view |= {"game": table.game, "role": actor.role, "is_gm": actor.is_gm}
    return "".join(templates.get_template(region).render(view) for region in REGIONS)


def test_random_play_breaks_nothing_leaks_nothing_and_reaches_every_command_and_question():
    unsent = {kind.model_fields["type"].default for kind in PLAYED}
    unasked = {kind for kind in PROMPTS if not within(kind, *CAMPAIGN, "moves.outcomes")}
    steps = itertools.count()

    def check(table):
        unasked.difference_update(map(type, table.state.prompts.values()))
        told = [event.players for event in table.last.events]
        step = next(steps)
        assert SECRET.encode() not in to_json([told, table.view((ONE, TWO)[step % 2])])
        if step % 11 == 0:
            assert "<b>Kit" not in drawn(table, (GM, ONE, TWO, SCREEN)[step % 4], step)

    for seed in range(40):
        # Later games lean towards what has not come up yet.
        weights = WEIGHTS | dict.fromkeys(unsent if seed > 1 else (), 10 if seed < 3 else 200)
        unsent -= play_randomly(table_for(seed), seed, 200, check=check, weights=weights).keys()
        if seed >= 3 and not unsent and not unasked:
            break
    assert (unsent, unasked) == (set(), set())


def upheavals(state, rng):
    """What the Demon Lord might do next to who is there, or to the scene and the session."""
    character, npc = (
        rng.choice(list(people.values())) for people in (state.characters, state.npcs)
    )
    return [
        {"type": "set_absent", "character": character.id, "absent": not character.absent},
        {"type": "set_fate", "who": character.id, "fate": rng.choice(["dead", "active", "active"])},
        {"type": "set_fate", "who": npc.id, "fate": rng.choice(["fled", "captured", "active"])},
        {"type": "set_present", "who": npc.id, "present": True},
        {"type": "strain", "who": character.id, "other": npc.id},
        {"type": "roll", "character": character.id, "move": rng.choice(["strike", "pressure"])},
        {"type": "call_rest", "full": True},
        {"type": "end_scene" if state.scene else "start_scene"},
        {"type": "end_session" if state.in_session else "start_session"},
    ]


def play_through_comings_and_goings(seed):
    rng, dice, content = random.Random(seed), RandomDice(seed), built_in()
    books = [content.playbooks[id] for id in ("human", "kid", "demon-slayer", "rival")]
    table = watched(random_party(rng, books, borrowed=4))
    for turn in range(40):
        for body in rng.sample(upheavals(table.state, rng), 3):
            with suppress(Refusal):
                table.send(GM, body, dice)
        play_a_while(table, seed * 100 + turn, 4)


SEEDS = range(4)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_general_rules_hold_as_people_come_and_go(seed):
    play_through_comings_and_goings(seed)


def only_if(name, running):
    """One of the game's hooks, which forgets the time between two scenes or sessions."""
    hook = getattr(JewelShards, name)
    return lambda game, play: hook(game, play) if getattr(play.state, running) else None


@pytest.mark.parametrize(
    ("owner", "name", "broken", "noticed"),
    [
        (Character, "taking_part", property(lambda c: c.in_play), "the idle"),
        (Npc, "taking_part", property(lambda npc: npc.fate != "dead"), "the idle"),
        (JewelShards, "scene_ended", only_if("scene_ended", "scene"), "a scene starts"),
        (JewelShards, "session_ended", only_if("session_ended", "in_session"), "a session starts"),
        (move, "has_open_roll", lambda *_: False, "two open rolls"),
        (JewelShards, "left", lambda *_: None, "left a companion"),
        (Play, "say_of", lambda *_, **__: None, "no first line"),
    ],
    ids=["away", "fled", "between scenes", "between sessions", "stacked", "companion", "wordless"],
)
def test_random_play_notices_a_broken_rule(monkeypatch, owner, name, broken, noticed):
    monkeypatch.setattr(owner, name, broken)
    with pytest.raises(AssertionError, match=noticed):  # noqa: PT012
        for seed in SEEDS:
            play_through_comings_and_goings(seed)
