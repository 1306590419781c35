"""A campaign with one of everything that an author or a playtester can leave in it."""

from tests.shards.homebrew.files import GHOST, MOVES
from tests.support.played import played

OWN_RULES = """
[stats]
cold = "Cunning"

[conditions.angry]
name = "Seething"

[rulings]
breather_surges = 2

[passages]
"cover.title" = "Осколки"
"""


def a_playtest(server):
    gm = played(server, "shards")
    gm.players[0].do("confused", rule="rolling", text="Which die comes first?")
    return gm.get("/playtest").raise_for_status().text


def design(gm, pooled):
    """For a Jewel Shards GM with `players`, who also pools another table's playtest."""
    for text in (GHOST, MOVES + OWN_RULES):
        gm.do("load_homebrew", text=text)
    gm.do("name_version", name="Second draft", note="With ghosts.")
    gm.do("edit_manuscript", of="new-move:1", at=["name"], value="Half a thought")
    gm.do("add_one_off", name="Leap the gorge")
    gm.players[0].do("confused", rule="moves.commune", text="Any ghost?")
    gm.do("pool_playtest", text=pooled, name="The other table")
