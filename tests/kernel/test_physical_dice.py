import pytest

from tests.support.scene import ONE, TWO

THROW = {"character": "ann", "target": "post"}


@pytest.mark.parametrize(
    "faces", [[3, 7], "3 7", " 3,7 ", "3、7", "３　７", "٣ ٧", "\ufeff3;\r\n7"]
)
def test_typed_faces_are_used_and_marked_as_physical(table, faces):
    (event,) = table.do(ONE, "throw", faces=faces, **THROW).events
    assert [die.face for die in event.players.dice] == [3, 7]
    assert event.players.physical


def test_the_tables_own_dice_are_not_marked(table):
    assert not table.do(ONE, "throw", dice=[3, 7], **THROW).events[0].players.physical


@pytest.mark.parametrize(
    ("faces", "code"),
    [
        ([7, 1], "bad_face"),
        ([1, 2, 3], "too_many_faces"),
        ([0, 1], "malformed"),
        ("one two", "malformed"),
        ([True, 1], "malformed"),
    ],
)
def test_impossible_faces_are_refused(table, faces, code):
    assert table.refused(ONE, "throw", faces=faces, **THROW) == code


def test_missing_faces_are_asked_for_one_by_one(table):
    assert table.do(ONE, "throw", faces=[], **THROW).events == []
    first = table.view(ONE)["typing"]
    assert (first["sides"], table.view(TWO)["typing"]) == (6, None)
    table.do(ONE, "type_faces", typing=first["id"], faces=[5])
    second = table.view(ONE)["typing"]
    assert (second["sides"], second["so_far"]) == (8, [5])
    # A double tap on the keypad must not become the next die's face.
    assert table.refused(ONE, "type_faces", typing=first["id"], faces=[5]) == "stale_prompt"
    table.do(ONE, "type_faces", typing=second["id"], faces=[8])
    assert (table.prompt().total, table.view(ONE)["typing"]) == (13, None)


def test_a_wrong_face_keeps_those_typed_so_far(table):
    table.do(ONE, "throw", faces=[5], **THROW)
    id = table.view(ONE)["typing"]["id"]
    assert table.refused(ONE, "type_faces", typing=id, faces=[9]) == "bad_face"
    assert table.view(ONE)["typing"]["so_far"] == [5]
    table.do(ONE, "stop_typing")
    assert (table.view(ONE)["typing"], table.state.prompts) == (None, {})
