from collections import Counter

from pydantic_core import to_json

from hearthtable.games.burning_wheel.game import GAME
from tests.burning_wheel.test_imports import CHARRED, FOUNDRY
from tests.support.random_play import WORDS, play_randomly
from tests.support.scene import GM, ONE, SCREEN, TWO, MemoryTable

SAMPLES = {
    "abilities": ["Will B3, Speed G5, Health B4", "Astrology B7, Knots B1", "Axe learning Speed"],
    "values.abilities": ["Will B4"],
    "thresholds": ["", "2 4 6 8 9 11"],
    "text": [*WORDS, FOUNDRY, CHARRED],
}
WEIGHTS = {"roll_test": 12, "help": 6, "start_test": 2, "stop_typing": 5}
WEIGHTS |= {"take_wound": 0.5, "set_hidden": 0.3, "set_gone": 0.2}
COMMANDS = {kind.model_fields["type"].default for kind in GAME.own_commands}
COMMANDS |= {"answer", "type_faces", "skip_prompt", "cancel_move", "remove_person"}


def table_with_a_secret(seed):
    table = MemoryTable(GAME, GAME.stage_demo, seed)
    maud, ilse, _ = table.state.characters
    for actor, who in ((ONE, maud), (TWO, ilse)):
        table.do(actor, "claim_character", character=who)
        table.do(actor, "edit_sheet", who=who, fate=30, persona=20, deeds=8)
    table.do(ONE, "take_wound", who=maud, severity=["superficial", "light", "mortal"][seed % 3])
    table.do(GM, "edit_ability", who=ilse, ability="Resources", tax=2)
    secret = table.do(GM, "create_npc", name="Zzyzx", abilities="Qophery G6, Will B4").made[0]
    table.do(GM, "set_gm_note", on=secret, text="Xyzzy")
    return table, secret


def test_random_play_breaks_nothing_and_leaks_nothing():
    accepted = Counter()
    for seed in range(6):
        table, secret = table_with_a_secret(seed)
        unknown = ["Xyzzy", "Zzyzx", "Qophery"]

        def check(table, secret=secret, unknown=unknown):
            npc = table.state.npcs.get(secret)
            if npc and not npc.hidden:
                del unknown[1:]
            log = [event.players for event in table.last.events]
            seen = to_json([log, table.view(TWO, secret), table.view(SCREEN, secret)]).decode()
            assert not [word for word in unknown if word in seen]

        # Later rounds go after whatever has not come up yet.
        weights = WEIGHTS | dict.fromkeys(COMMANDS - accepted.keys() if seed > 2 else (), 20)
        accepted += play_randomly(table, seed, 100, check=check, samples=SAMPLES, weights=weights)
    assert COMMANDS - accepted.keys() == set()
