"""The author's own words for passages of the rules, by each passage's id."""

from typing import Annotated

from pydantic import Field

from hearthtable.kernel.documents.model import Id, Text

MOST_PASSAGES = 500

Passages = Annotated[dict[Id, Text], Field(max_length=MOST_PASSAGES)]
