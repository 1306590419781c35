"""What a table calls its Stats. Their ids never change."""

from pydantic import Field

from hearthtable.games.shards.content.effects import ContentModel
from hearthtable.kernel.documents.model import Name


class StatNames(ContentModel):
    brash: Name = Field("Brash", title="Brash", description="Your name for the Stat of force.")
    compassionate: Name = Field(
        "Compassionate", title="Compassionate", description="Your name for the Stat of feeling."
    )
    thoughtful: Name = Field(
        "Thoughtful", title="Thoughtful", description="Your name for the Stat of wits."
    )
    cold: Name = Field("Cold", title="Cold", description="Your name for the Stat of nerve.")
