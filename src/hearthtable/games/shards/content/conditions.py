"""The shape of a Condition."""

from pydantic import Field

from hearthtable.games.shards.content.effects import ContentModel
from hearthtable.games.shards.content.words import WORD_LIMIT, MoveId
from hearthtable.kernel.documents.model import Name, ShortText


class Condition(ContentModel):
    name: Name = Field(max_length=WORD_LIMIT, title="Name", description="What the sheet calls it.")
    move: MoveId = Field(title="Move", description="The move that it makes harder.")
    clear: ShortText = Field(title="To clear it", description="What a character must do.")
    rally: ShortText = Field(
        title="To rally", description="What an NPC does who marks it to rally."
    )
    off: bool = Field(False, title="Switched off", description="It is on no sheet.")
