import logging
import os
import socketserver
import threading
import time
from types import SimpleNamespace

import httpx
import pytest
from sqlalchemy import text

from hearthtable.discord import backlog
from hearthtable.discord.delivery import Discord
from hearthtable.discord.messages import GREETING, messages
from hearthtable.kernel.refusal import Unavailable
from hearthtable.store.failures import Away
from hearthtable.store.feeds import Feeds
from tests.shards.homebrew.files import MOVES
from tests.support.discord import ID, THREAD, TOKEN, URL, MockDiscord, refusal
from tests.support.played import stored
from tests.support.process import eventually
from tests.support.server import HOST_KEY, Client, bearer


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
        return [message for message in self.messages.values() if message != GREETING]

    def rollers(self):
        return [message.split()[0] for message in self.delivered()]

    def status(self, **awaited):
        def read():
            status = self.gm.get("/discord").json()
            return status if awaited.items() <= status.items() else None

        return eventually(read)

    def alerts(self):
        return [entry["text"] for entry in self.gm.log() if entry["kind"] == "alert"]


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


def test_a_tables_own_move_reaches_discord_and_the_tv_but_a_hidden_target_does_not(
    monkeypatch, server
):
    gm = server.create("shards")
    channel = Channel(server, SimpleNamespace(gm=gm))
    monkeypatch.setattr(Discord, "transport", channel)
    gm.do("load_homebrew", text=MOVES)
    demon = next(c for c in stored(server, gm).state.characters.values() if c.playbook == "demon")
    screen = Client(server.http, gm.id, gm.do("add_screen")["token"], None)
    channel.connect()
    lurker = gm.do("add_npc", name="Zzyzx", hidden=True)["made"][0]
    server.dice.load(12, 4)
    made = gm.do("roll", character=demon.id, move="howl", target=lurker)["made"]
    seen = [screen.view()]
    for choice in ("accept", "pick_2", "pick_1"):
        made = gm.do("answer", prompt=made[0], choice=choice)["made"]
        seen.append(screen.view())
    (posted,) = channel.delivered()
    assert posted.splitlines()[1:] == [
        f"{demon.name} succeeds: They quail.",
        f"{demon.name} picks: Their nerve goes",
        f"{demon.name} picks: They drop what they hold",
    ]
    assert seen[0]["prompts"][0]["card"]["words"] == "They quail."
    assert "Zzyzx" not in str([posted, seen, screen.log()])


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
    dice = [{"sides": 1000, "face": 1000, "mark": "discarded", "label": ""}] * 200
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
        f"{URL}?thread_id=general",
        f"{URL}?threadid={THREAD}",
        "a webhook",
    ):
        assert channel.connect(url).json()["code"] == "bad_webhook"
    assert channel.requests == []


def test_play_goes_on_while_discord_hangs_and_a_restart_loses_no_roll(party, connected, server):
    connected.answering.clear()
    party.throw(party.one, "ann", 1, 1)
    eventually(lambda: len(connected.requests) == 2)
    party.throw(party.two, "bo", 2, 2)
    connected.status(state="waiting", waiting=2)
    server.restart()
    connected.answering.set()
    assert len(connected.delivered()) == 2


def test_the_address_is_in_no_view_log_or_export(party, channel, caplog):
    caplog.set_level(logging.DEBUG)
    channel.connect()
    party.throw(party.one, "ann", 1, 1)
    channel.delivered()
    replies = [party.gm.get(path) for path in ("", "/log", "/export", "/discord")]
    assert all(reply.is_success and TOKEN not in reply.text for reply in replies)
    assert TOKEN not in caplog.text


def test_disconnecting_stops_the_feed(party, connected):
    connected.connect("")
    party.throw(party.one, "ann", 1, 1)
    assert connected.delivered() == []
    assert "Rolls no longer go to Discord." in [entry["text"] for entry in party.one.log()]


@pytest.mark.parametrize(
    ("pasted", "thread"),
    [
        (f" HTTPS://DiscordApp.com/api/v10/webhooks/{ID}/{TOKEN}/?thread_id={THREAD}\r\n", THREAD),
        (f"<{URL}?wait=true>", None),
        (f"{URL}?wait=false&Thread_ID={THREAD}", THREAD),
        (f"{URL}?wait=true?thread_id={THREAD}", THREAD),
    ],
    ids=range(4),
)
def test_an_address_is_read_as_people_paste_it_and_greeted(party, channel, pasted, thread):
    assert channel.connect(pasted).is_success
    assert list(channel.messages.values()) == [GREETING]
    party.throw(party.one, "ann", 1, 1)
    channel.delivered()
    party.gm.do("undo")
    assert "(undone)" in channel.delivered()[0]
    assert [r.url.params.get("thread_id") for r in channel.requests] == [thread] * 3


def test_a_channel_that_takes_no_greeting_is_not_connected(party, channel):
    channel.forum, channel.threads[THREAD] = True, True
    for url, why in {
        URL + "x": "does not know that webhook",
        URL: "forum channel",
        f"{URL}?thread_id={ID}": "no such thread",
        f"{URL}?thread_id={THREAD}": "archived",
    }.items():
        reply = channel.connect(url).json()
        assert (reply["code"], why in reply["message"]) == ("bad_webhook", True)
    channel.trouble += [httpx.Response(500), refusal(403, 40333)]
    for why in ("trouble of its own", "firewall"):
        reply = channel.connect().json()
        assert (reply["code"], why in reply["message"]) == ("discord_unreachable", True)
    assert not channel.status()["connected"]
    assert channel.connect(seat=party.one).status_code == 403


def test_a_greeting_sits_out_a_short_rate_limit(channel):
    channel.trouble.append(httpx.Response(429, json={"retry_after": 0.05}))
    assert channel.connect().is_success


def test_a_stored_address_is_checked_again_before_use(party, connected, server):
    feeds = Feeds(server.tables.store)
    feeds.amend(feeds.get(party.gm.id), url="https://example.test/hook")
    party.throw(party.one, "ann", 1, 1)
    assert (connected.delivered(), len(connected.requests)) == ([], 1)


def test_rate_limits_and_outages_are_waited_out_in_order(party, connected):
    connected.trouble += [
        httpx.Response(502),
        httpx.ConnectError("down"),
        httpx.Response(307, headers={"Location": "https://example.test/"}),
        httpx.Response(429, json={"retry_after": 0.25}),
        httpx.Response(429, headers={"Retry-After": "1"}, text="<html>"),
        refusal(403, 40333),
    ]
    party.throw(party.one, "ann", 1, 1)
    party.throw(party.two, "bo", 2, 2)
    assert connected.rollers() == ["Ann", "Bo"]
    assert connected.status()["state"] == "posting"


def test_a_long_rate_limit_outlasts_a_restart_and_a_second_paste(party, connected, server):
    connected.trouble.append(httpx.Response(429, json={"retry_after": 600}))
    party.throw(party.one, "ann", 1, 1)
    connected.status(state="waiting", waiting=1, reason="Discord has asked the table to slow down.")
    server.restart()
    assert "slow down" in connected.connect().json()["message"]
    assert (connected.status()["waiting"], len(connected.requests)) == (1, 2)


def test_rolls_wait_for_an_archived_thread_and_the_gm_is_told_once(party, channel):
    channel.connect(f"{URL}?thread_id={THREAD}")
    channel.threads[THREAD] = True
    party.throw(party.one, "ann", 1, 1)
    party.throw(party.two, "bo", 2, 2)
    assert "archived" in channel.status(state="refused", waiting=2)["reason"]
    eventually(lambda: len(channel.requests) > 3)
    channel.threads[THREAD] = False
    assert channel.rollers() == ["Ann", "Bo"]
    assert ["archived" in alert for alert in channel.alerts()] == [True]


def test_a_message_whose_words_are_refused_is_listed_and_holds_up_no_other(party, connected):
    connected.trouble.append(refusal(400, 200000))
    party.throw(party.one, "ann", 1, 1)
    party.throw(party.two, "bo", 2, 2)
    assert connected.rollers() == ["Bo"]
    (passed,) = connected.status(state="posting")["passed_over"]
    assert passed["text"].startswith("Ann throws at Post.")
    assert len(connected.alerts()) == 1


@pytest.mark.parametrize("reply", [httpx.Response(401), refusal(404, 10015)], ids=["401", "404"])
def test_a_dead_webhook_stops_the_feed_and_a_new_one_gets_what_waited(party, connected, reply):
    question = party.throw(party.one, "ann", 3, 4)
    connected.delivered()
    connected.trouble.append(reply)
    party.one.do("answer", prompt=question, choice="keep")
    eventually(connected.alerts)
    party.throw(party.two, "bo", 1, 1)
    connected.status(state="stopped", waiting=2)
    assert (connected.rollers(), len(connected.requests)) == (["Ann"], 3)
    assert all(entry["kind"] != "alert" for entry in party.one.log())
    connected.tokens.add(f"{TOKEN}2")
    connected.connect(f"{URL}2").raise_for_status()
    assert connected.rollers() == ["Ann", "Ann", "Bo"]
    assert connected.delivered()[1].endswith("Ann has 7.")


def test_a_deleted_message_stays_deleted_and_the_feed_goes_on(party, connected):
    question = party.throw(party.one, "ann", 3, 4)
    connected.delivered()
    connected.messages.popitem()
    party.one.do("answer", prompt=question, choice="keep")
    connected.delivered()
    party.gm.do("undo")
    party.throw(party.two, "bo", 1, 1)
    assert (connected.rollers(), connected.alerts()) == (["Bo"], [])


def test_pasting_the_url_again_keeps_what_waits_and_what_can_be_edited(party, connected):
    question = party.throw(party.one, "ann", 3, 4)
    connected.delivered()
    feeds = connected.server.app.state.discord.feeds
    feeds.amend(feeds.get(party.gm.id), trouble="down", not_before=2e10)
    party.one.do("answer", prompt=question, choice="keep")
    party.throw(party.two, "bo", 1, 1)
    connected.status(state="waiting", waiting=2)
    connected.connect(f"{URL}?wait=true").raise_for_status()
    assert connected.rollers() == ["Ann", "Bo"]
    assert connected.delivered()[0].endswith("Ann has 7.")


@pytest.mark.parametrize(
    ("delays", "copies", "listed"), [([12, 12, 12], 1, 0), ([99], 2, 0), ([99, 99], 2, 1)]
)
def test_a_slow_reply_never_makes_a_third_copy(party, connected, delays, copies, listed):
    connected.delays += delays
    party.throw(party.one, "ann", 1, 1)
    party.throw(party.two, "bo", 2, 2)
    assert connected.rollers() == ["Ann"] * copies + ["Bo"]
    assert len(connected.status()["passed_over"]) == listed


def test_a_long_hang_loses_no_roll(party, connected):
    connected.trouble += [httpx.ReadTimeout("no reply")] * 4
    party.throw(party.one, "ann", 1, 1)
    assert connected.rollers() == ["Ann"]


def test_a_post_that_cannot_be_noted_at_once_is_not_repeated(party, connected, monkeypatch):
    failures, record = [Unavailable("not_saved", "The disk is full.")] * 3, Feeds.record

    def failing(*arguments):
        if failures:
            raise failures.pop()
        record(*arguments)

    monkeypatch.setattr(Feeds, "record", failing)
    party.throw(party.one, "ann", 1, 1)
    assert (connected.rollers(), failures) == (["Ann"], [])


def restore(server, gm, backup):
    body = {"backup": backup.name}
    server.http.post(f"{gm.path}/restore", json=body, headers=bearer(HOST_KEY)).raise_for_status()


def test_after_a_restore_the_channel_is_told_and_the_feed_goes_on(party, connected, server):
    question = party.throw(party.one, "ann", 3, 4)
    backup = server.site.backups.take(server.tables.store, party.gm.id)
    party.throw(party.two, "bo", 1, 1)
    connected.delivered()
    restore(server, party.gm, backup)
    # This move has the id of the one that was lost.
    party.throw(party.two, "bo", 2, 2)
    party.one.do("answer", prompt=question, choice="keep")
    ann, lost, notice, new = connected.delivered()
    assert (ann.startswith("Ann throws"), ann.endswith("Ann has 7.")) == (True, True)
    assert ("`d6: 1`" in lost, "takes back 1 roll" in notice, "`d6: 2`" in new) == (True,) * 3


def test_a_roll_that_waited_through_a_restore_is_posted_once(party, connected, server):
    connected.forum = True
    party.throw(party.one, "ann", 1, 1)
    restore(server, party.gm, server.site.backups.take(server.tables.store, party.gm.id))
    connected.forum = False
    assert connected.rollers() == ["Ann"]


def test_a_feed_that_is_ahead_of_a_rebuilt_campaign_skips_no_roll(party, connected, server):
    restore(server, party.gm, server.site.backups.take(server.tables.store, party.gm.id))
    connected.delivered()
    feeds = Feeds(server.tables.store)
    feeds.amend(feeds.get(party.gm.id), since=50, delivered=99, begun=1)
    party.throw(party.one, "ann", 1, 1)
    assert connected.rollers() == ["Ann"]


def test_a_damaged_or_erased_campaign_stops_no_other_feed(party, connected, server):
    damaged, deleted = (server.create("shards") for _ in range(2))
    for gm in (damaged, deleted):
        connected.connect(seat=gm).raise_for_status()
    connected.forum = True
    for gm in (damaged, deleted):
        gm.do("free_roll", formula="d6")
    deleted.act("/delete").raise_for_status()
    server.http.post(f"{deleted.path}/erase", headers=bearer(HOST_KEY)).raise_for_status()
    with server.tables.store.writing() as db:
        db.execute(text("UPDATE log SET event = '{}' WHERE campaign = :id"), {"id": damaged.id})
    feeds = Feeds(server.tables.store)
    eventually(lambda: feeds.get(damaged.id).trouble == "unreadable")
    connected.forum = False
    party.throw(party.one, "ann", 1, 1)
    connected.status(state="posting")
    assert [m[:3] for m in connected.messages.values() if m != GREETING] == ["Ann"]


def test_a_feed_that_waited_on_damage_goes_on_as_soon_as_that_is_mended(party, connected, server):
    backup = server.site.backups.take(server.tables.store, party.gm.id)
    connected.delivered()
    feeds = Feeds(server.tables.store)
    feeds.amend(feeds.get(party.gm.id), trouble="unreadable", not_before=time.time() + 120)
    restore(server, party.gm, backup)
    party.throw(party.one, "ann", 1, 1)
    assert connected.rollers() == ["Ann"]


def test_a_database_that_is_away_is_not_called_a_damaged_log(party, connected, server, monkeypatch):
    tries = []

    def away(*_):
        tries.append(Feeds(server.tables.store).get(party.gm.id).trouble)
        raise Away("database_away", "The database is too busy. Try again.")

    with monkeypatch.context() as patch:
        patch.setattr(backlog, "contents", away)
        party.throw(party.one, "ann", 1, 1)
        eventually(lambda: len(tries) > 1)
    assert (set(tries), connected.rollers()) == ({None}, ["Ann"])


@pytest.fixture
def use_proxy(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    return lambda address: monkeypatch.setenv("all_proxy", address)


def test_a_socks_proxy_in_the_environment_is_used_and_its_faults_are_named(server, use_proxy):
    asked = []

    class Refusing(socketserver.BaseRequestHandler):
        def handle(self):
            self.request.recv(100)
            self.request.sendall(b"\x05\x00")
            asked.append(self.request.recv(100))
            self.request.sendall(b"\x05\x02\x00\x01" + bytes(6))

    gm = server.create("shards", demo=False)
    with socketserver.TCPServer(("127.0.0.1", 0), Refusing) as proxy:
        threading.Thread(target=proxy.handle_request, daemon=True).start()
        for scheme in ("socks5", "socks4"):
            use_proxy(f"{scheme}://127.0.0.1:{proxy.server_address[1]}")
            reply = gm.act("/discord", json={"url": URL}).json()
            assert (reply["code"], "proxy" in reply["message"]) == ("discord_unreachable", True)
    assert [b"discord.com" in request for request in asked] == [True]
