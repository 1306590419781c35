"""The author's own words for passages of the rules, by each passage's id."""

from typing import Annotated

from pydantic import Field

from hearthtable.kernel.documents.model import Id, Text

MOST_PASSAGES = 500
# Between them. Every command writes the state, and they must fit a file with room to spare.
MOST_WORDING = 100_000
# What is on the book's cover, with how long each can be.
COVER = {"cover.title": 80, "cover.pitch": 200, "cover.author": 120}

Passages = Annotated[dict[Id, Text], Field(max_length=MOST_PASSAGES)]
