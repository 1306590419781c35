"""What a table calls its Stats. Their ids never change."""

from typing import Annotated

from pydantic import Field

from hearthtable.games.shards.content.effects import ContentModel
from hearthtable.games.shards.content.words import WORD_LIMIT
from hearthtable.kernel.documents.model import Name

_Word = Annotated[Name, Field(max_length=WORD_LIMIT)]


class StatNames(ContentModel):
    brash: _Word = Field("Brash", title="Brash", description="Your name for the Stat of force.")
    compassionate: _Word = Field(
        "Compassionate", title="Compassionate", description="Your name for the Stat of feeling."
    )
    thoughtful: _Word = Field(
        "Thoughtful", title="Thoughtful", description="Your name for the Stat of wits."
    )
    cold: _Word = Field("Cold", title="Cold", description="Your name for the Stat of nerve.")
