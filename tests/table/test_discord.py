import logging

import httpx
import pytest

from hearthtable.discord.delivery import Discord
from hearthtable.discord.messages import messages
from hearthtable.store.feeds import Feeds
from tests.support.discord import ID, TOKEN, URL, MockDiscord
from tests.support.process import eventually
from tests.support.server import bearer


@pytest.fixture(autouse=True)
def prompt_delivery(monkeypatch):
    monkeypatch.setattr(Discord, "poll_seconds", 0.01)


class Channel(MockDiscord):
    def __init__(self, server, party):
        super().__init__()
        self.server, self.gm = server, party.gm

    def connect(self, url=URL, seat=None):
        seat = seat or self.gm
        return seat.http.post(f"{seat.path}/discord", json={"url": url}, headers=bearer(seat.token))

    def delivered(self):
        eventually(lambda: not Feeds(self.server.tables.store).behind())
        return list(self.messages.values())


@pytest.fixture
def channel(monkeypatch, server, party):
    mock = Channel(server, party)
    monkeypatch.setattr(Discord, "transport", mock)
    yield mock
    assert mock.broken == []


@pytest.fixture
def connected(channel):
    assert channel.connect().is_success
    return channel


def test_a_roll_and_its_consequences_share_a_message_which_undo_strikes_out(party, connected):
    question = party.throw(party.one, "ann", 3, 4)
    roll = "Ann throws at Post. `d6: 3` `d8: 4` **Hit**"
    assert connected.delivered() == [roll]
    party.one.do("answer", prompt=question, choice="keep")
    assert connected.delivered() == [f"{roll}\nAnn has 7."]
    party.gm.do("undo")
    assert connected.delivered() == [f"~~{roll}~~ (undone)\n~~Ann has 7.~~ (undone)"]


def test_secrets_notes_and_earlier_rolls_are_never_posted(party, channel):
    party.one.do("free_roll", formula="d333")
    channel.connect()
    party.one.do("free_roll", formula="d777", secret=True)
    party.one.do("note", text="Plugh")
    party.throw(party.gm, "ann", 1, 1, target="lurker")
    party.gm.do("undo")
    assert len(channel.delivered()) == 1
    sent = b"".join(request.content for request in channel.requests)
    assert not any(secret in sent for secret in (b"d333", b"d777", b"Plugh", b"Zzyzx"))


def test_names_stay_text(party, connected):
    party.one.do("rename", who="ann", name='<b>Kit</b> "Fox" *x*\n@everyone')
    party.throw(party.one, "ann", 1, 1)
    assert connected.delivered()[0].startswith(r'\<b\>Kit\</b\> "Fox" \*x\* \@everyone throws')


@pytest.mark.parametrize("text", ["*" * 5000, "😈" * 5000, "a" * 990], ids=range(3))
def test_length_is_measured_after_escaping_and_undo_moves_no_line(text):
    dice = [{"sides": 1000, "face": 1000, "mark": "discarded"}] * 200
    line = {"text": text, "dice": dice, "outcome": {"word": text}, "physical": True}
    live, undone = (messages([line | {"undone": flag}] * 5) for flag in (False, True))
    assert len(live) == len(undone) == 5
    assert max(len(message.encode("utf-16-le")) // 2 for message in undone) <= 2000


def test_only_discords_own_addresses_are_accepted(channel):
    for url in (
        f"http://discord.com/api/webhooks/{ID}/{TOKEN}",
        f"https://discord.com.example/api/webhooks/{ID}/{TOKEN}",
        f"https://discord.com@example.test/api/webhooks/{ID}/{TOKEN}",
        f"https://discord.com:444/api/webhooks/{ID}/{TOKEN}",
        f"https://discord.com/api/webhooks/123/{TOKEN}",
        f"{URL}/../../users/@me",
        "a webhook",
    ):
        assert channel.connect(url).json()["code"] == "bad_webhook"
    assert channel.requests == []


def test_an_address_is_read_as_people_paste_it_and_can_name_a_thread(party, channel):
    pasted = f" HTTPS://DiscordApp.com/api/v10/webhooks/{ID}/{TOKEN}/?thread_id={ID}\r\n"
    assert channel.connect(pasted).is_success
    assert (channel.requests[0].method, channel.messages) == ("GET", {})
    party.throw(party.one, "ann", 1, 1)
    channel.delivered()
    party.gm.do("undo")
    channel.delivered()
    assert [r.url.params["thread_id"] for r in channel.requests[1:]] == [ID, ID]


def test_a_webhook_that_discord_does_not_know_is_refused(party, channel):
    assert channel.connect(URL + "x").json()["code"] == "bad_webhook"
    assert channel.connect(seat=party.one).status_code == 403


def test_a_stored_address_is_checked_again_before_use(party, connected, server):
    feeds = Feeds(server.tables.store)
    feeds.amend(feeds.get(party.gm.id), url="https://example.test/hook")
    party.throw(party.one, "ann", 1, 1)
    assert (connected.delivered(), len(connected.requests)) == ([], 1)


def test_a_redirect_is_not_followed(party, connected):
    connected.trouble.append(httpx.Response(307, headers={"Location": "https://example.test/"}))
    party.throw(party.one, "ann", 1, 1)
    assert (connected.delivered(), len(connected.requests)) == ([], 2)


def test_rate_limits_and_outages_are_waited_out_in_order(party, connected):
    limited = httpx.Response(429, json={"retry_after": 0.25})
    connected.trouble += [limited, httpx.Response(502), httpx.ConnectError("down")]
    party.throw(party.one, "ann", 1, 1)
    party.throw(party.two, "bo", 2, 2)
    assert [message[:3] for message in connected.delivered()] == ["Ann", "Bo "]


@pytest.mark.parametrize("status", [401, 404])
def test_a_dead_webhook_stops_the_feed_and_tells_the_gm(party, connected, status):
    connected.trouble.append(httpx.Response(status))
    party.throw(party.one, "ann", 1, 1)
    eventually(lambda: party.gm.log()[-1]["kind"] == "alert")
    party.throw(party.one, "ann", 1, 1)
    assert (connected.delivered(), len(connected.requests)) == ([], 2)
    assert all(entry["kind"] != "alert" for entry in party.one.log())
    connected.connect()
    party.throw(party.two, "bo", 1, 1)
    assert len(connected.delivered()) == 1


def test_play_goes_on_while_discord_hangs_and_a_restart_loses_no_roll(party, connected, server):
    connected.answering.clear()
    party.throw(party.one, "ann", 1, 1)
    eventually(lambda: len(connected.requests) == 2)
    party.throw(party.two, "bo", 2, 2)
    server.restart()
    connected.answering.set()
    assert len(connected.delivered()) == 2


def test_the_address_is_in_no_view_log_or_export(party, channel, caplog):
    caplog.set_level(logging.DEBUG)
    channel.connect()
    party.throw(party.one, "ann", 1, 1)
    channel.delivered()
    replies = [party.gm.get(), party.gm.get("/log"), party.gm.get("/export")]
    assert all(reply.is_success and TOKEN not in reply.text for reply in replies)
    assert TOKEN not in caplog.text


def test_disconnecting_stops_the_feed(party, connected):
    connected.connect("")
    party.throw(party.one, "ann", 1, 1)
    assert connected.delivered() == []
    assert "Rolls no longer go to Discord." in [entry["text"] for entry in party.one.log()]
