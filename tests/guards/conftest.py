import pytest

from hearthtable.discord.delivery import Discord
from hearthtable.games import all_games
from tests.support.discord import MockDiscord


@pytest.fixture(autouse=True)
def discord(monkeypatch):
    """Whatever a test sends, the server calls nobody."""
    mock = MockDiscord()
    monkeypatch.setattr(Discord, "transport", mock)
    monkeypatch.setattr(Discord, "poll_seconds", 0.05)
    yield mock
    assert mock.broken == []


@pytest.fixture
def server(server):
    """These tests ask faster than any table does, and a 429 would hide the real answer."""
    rates = server.site.rates
    for allowance in (rates.commands, rates.reads, rates.joins, rates.campaigns):
        allowance.burst = 10**9
    return server


@pytest.fixture(params=list(all_games()))
def game(request):
    return request.param
