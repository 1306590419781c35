"""The shape of a Condition."""

from pydantic import Field

from hearthtable.games.shards.content.effects import ContentModel
from hearthtable.games.shards.content.words import MoveId
from hearthtable.kernel.documents.model import Name, ShortText

MOST_CONDITIONS = 12


class Condition(ContentModel):
    name: Name = Field(title="Name", description="What the sheet calls it.")
    move: MoveId = Field(title="Move", description="The move that it makes harder.")
    clear: ShortText = Field(title="To clear it", description="What a character must do.")
    rally: ShortText = Field(
        title="To rally", description="What an NPC does who marks it to rally."
    )
