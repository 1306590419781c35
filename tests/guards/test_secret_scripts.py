"""An unrevealed script reaches its own side, and no other seat: not even the GM's."""

from dataclasses import replace

import pytest
from pydantic_core import to_json

from hearthtable.kernel.refusal import Refusal
from tests.burning_wheel.conflicts import Conflict
from tests.guards.company import Company, page_names, pushed, pushes_to
from tests.support.scene import GM, ONE, SCREEN, THREE, TWO

ONE_WAY = {"1": "Qopen", "2": "Qfeint", "2b": "Qtrip", "3": "Qdismiss"}
ANOTHER = {"1": "Qopen", "2": "Point", "3": "Point", "3b": "Point"}


def everything(table, actor):
    return to_json([table.view(actor), table.events])


def test_two_different_scripts_look_the_same_to_everyone_off_that_side():
    outsiders = (GM, THREE, SCREEN, replace(ONE, borrowed=True), replace(TWO, borrowed=True))
    tables = [Conflict("melee", with_bo=True) for _ in range(2)]
    for table, actions in zip(tables, (ONE_WAY, ANOTHER), strict=True):
        table.act("write_script", actions=actions)
        for actor in (TWO, GM):
            table.script(actor, "Block", "Block", "Block", _1b="Block")
    ash = tables[0].ash.id
    for actor, type, fields in [
        (GM, "note", {"text": "Ready?"}),
        (GM, "reveal_actions", {}),
        (GM, "release_character", {"character": ash}),
        (THREE, "claim_character", {"character": ash}),
    ]:
        for table in tables:
            table.do(actor, type, **fields)
        for outsider in outsiders:
            assert everything(tables[0], outsider) == everything(tables[1], outsider), outsider
        assert "Qfeint" in tables[0].known_to(TWO)


def test_a_refusal_tells_nothing_of_another_sides_script():
    def refusals(actions):
        table = Conflict("melee")
        table.act("write_script", actions=actions)
        table.script(GM, "Block", "Block", "Block", _1b="Block")
        table.do(GM, "reveal_actions")
        for actor, type, fields in [
            (GM, "reveal_actions", {}),
            (GM, "forget_action", {"kind": "melee", "name": "Qfeint"}),
            (GM, "write_script", {"who": table.ash.id, "actions": {"2b": "Qtrip"}}),
            (TWO, "write_script", {"who": table.ash.id, "actions": actions}),
        ]:
            with pytest.raises(Refusal) as refused:
                table.do(actor, type, **fields)
            yield refused.value.code, refused.value.message

    assert [*refusals(ONE_WAY)] == [*refusals(ANOTHER)]


def test_the_gm_reads_an_npcs_script_and_no_player_does():
    table = Conflict().bodies(5, 5)
    table.script(GM, "Qfeint", "Qfeint", "Qfeint")
    assert b"Qfeint" in to_json(table.view(GM))
    assert not [seat for seat in (ONE, TWO, SCREEN) if "Qfeint" in table.known_to(seat)]


@pytest.mark.parametrize("handed_back", [False, True])
def test_the_gm_replaces_a_script_unseen_and_the_table_is_told(handed_back):
    table = Conflict().bodies(5, 5).begin(("Point", "Qfeint", "Qfeint"))
    assert table.denied("write_script", actions={"2": "A", "3": "B"}) == "script_locked"
    seen = everything(table, GM)
    if handed_back:
        table.do(GM, "hand_back_script", who=table.ash.id)
    table.script(GM, None, "Avoid", "Avoid", who=table.ash.id)
    assert table.told().startswith("The GM writes Ash’s script")
    assert b"Qfeint" not in seen + everything(table, GM) + to_json(table.document)


def test_a_hidden_npc_stays_unseen_through_a_conflict():
    table = Conflict("range", hidden=True).begin()
    table.resolve("versus", [6, 6, 6], second={"effect": "hindrance", "ability": "haggling"})
    table.throw(0)
    for seat in (ONE, SCREEN):
        known = table.known_to(seat)
        assert "Someone unseen" in known
        unseen = table.board(seat)["volleys"][0]["beats"][0][1]
        assert (unseen["dice"], unseen["successes"]) == ([], None)
        assert not [word for word in ("Reeve", "Haggling", f'"{table.reeve}"') if word in known]


def test_no_page_push_or_undo_gives_a_script_away(server):
    company = Company(server, "burning-wheel")
    gm, owner, ids = company.gm, company.owner, company.ids
    seat = owner.view()["me"]["seat"]
    sides = {"first": {"leader": ids["mine"]}, "second": {"leader": ids["npc"]}}
    gm.do("start_conflict", kind="range", **sides)

    def sent_to_others():
        api = f"/api/campaigns/{company.id}"
        for who in ("gm", "other", "screen"):
            for path in (api, f"{api}?as={seat}", f"{api}/log?limit=200", f"{api}/take-home"):
                yield company.request("GET", path, company.bearer(who)).text
        for name in page_names(company.game):
            yield company.page("gm", f"{name}?q=feint").text
        yield company.page("gm", f"?as={seat}").text

    with pushes_to(company, "gm") as socket:
        gm.do("write_script", who=ids["npc"], actions=dict.fromkeys("123", "Hold"))
        for last in ("Qundone", "Qfeint"):
            owner.do("write_script", who=ids["mine"], actions={"1": "Close", "2": last, "3": last})
            if last == "Qundone":
                assert "Qundone" not in str(gm.view()["undo"])
                gm.do("undo")
        gm.do("reveal_actions")
        gm.do("undo")
        sent = pushed(socket, company.version()) + "".join(sent_to_others())
    assert "Close" in sent
    assert not [word for word in ("Qundone", "Qfeint") if word in sent]
    assert "Qfeint" in company.page("owner").text
    assert "A reveal was undone" in company.page("other").text
    assert (
        "Qfeint"
        in company.request("GET", f"/api/campaigns/{company.id}/export", company.bearer("gm")).text
    )
    gm.do("reissue_link", seat=seat)
    assert "Owner’s seat has a new link" in company.page("other").text
