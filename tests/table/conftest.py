from types import SimpleNamespace

import pytest

from hearthtable.games import all_games
from tests.support.toy import TOY


@pytest.fixture
def party(both_databases, server, monkeypatch):
    """The toy game at a real server, with Ann and Bo each played by someone."""
    monkeypatch.setitem(all_games(), TOY.id, TOY)
    gm = server.create(TOY.id)
    one, two = gm.join("One"), gm.join("Two")
    one.do("claim_character", character="ann")
    two.do("claim_character", character="bo")

    def throw(seat, character, *dice, target="post"):
        server.dice.load(*dice)
        return seat.do("throw", character=character, target=target)["made"][0]

    def state():
        return server.tables.store.load(gm.id).state

    return SimpleNamespace(gm=gm, one=one, two=two, throw=throw, state=state)
