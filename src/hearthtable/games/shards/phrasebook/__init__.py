"""The content schema in a writer's words, for forms and for saying an effect back."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from importlib.resources import files

from hearthtable.games.shards.content import Content
from hearthtable.games.shards.content.effects import ContentModel
from hearthtable.games.shards.content.words import LADDER
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.forms.drawing import form_of
from hearthtable.kernel.forms.parts import Part, read_out
from hearthtable.kernel.forms.shapes import Shape, shape_of
from hearthtable.kernel.forms.wording import Phrasebook, TableWording, Vocabulary, Wording

_YOURS = {"I": "you", "am": "are", "me": "you", "my": "your", "My": "Your", "mine": "yours"}


@cache
def phrasebook() -> Phrasebook:
    text = files(__name__).joinpath("phrasebook.toml").read_text(encoding="utf-8")
    return Phrasebook.model_validate(tomllib.loads(text))


@cache
def shape_for(kind: type[ContentModel]) -> Shape:
    return shape_of(kind.model_json_schema())


def features_in(book: Document, *lists: str) -> list[Document]:
    return [each for key in lists or ("given", "abilities", "stunts") for each in book.get(key, ())]


def _named(features: Iterable[Document]) -> dict[str, dict[str, str]]:
    """What these Abilities and Stunts give an effect to name. They may be half written."""
    names: dict[str, dict[str, str]] = {"aspect": {}, "trait": {}, "bond": {}}
    for feature in features:
        for effect in feature.get("effects", ()):
            kind, id = effect["effect"], effect.get("id")
            if kind == "aspect" and id:
                names["aspect"][id] = f"“{effect.get('text')}”"
                names["trait"][id] = f"the Aspect “{effect.get('text')}”"
            elif kind == "trait" and id:
                names["trait"].setdefault(id, f"the trait “{id}”")
            elif effect.get("what") == "partner" and feature.get("id"):
                names["bond"].setdefault(
                    effect.get("bond") or feature["id"], feature.get("name", "")
                )
    return names


def wording_for(content: Content, book: Document | None = None) -> Wording:
    """`book` is a playbook that is being written, whose own things are offered first."""
    book = book or {}
    others = [other for other in content.playbooks.values() if other.id != book.get("id")]
    listed = {"given", "abilities", "stunts"}
    books = [book, *(o.model_dump(include=listed, exclude_defaults=True) for o in others)]
    abilities = (each for one in books for each in features_in(one, "given", "abilities"))
    names: Mapping[str, Vocabulary] = {
        **_named(feature for one in books for feature in features_in(one)),
        **({"bond": _named(features_in(book))["bond"]} if book else {}),
        "ability": {each["id"]: each.get("name", "") for each in abilities if each.get("id")},
        "move": {id: move.short_name for id, move in content.rules.moves.items()},
        "playbook": {id: each.name for id, each in content.playbooks.items()},
        "stat": dict(content.own.stats),
        "die": {die: f"d{die}" for die in LADDER},
    }
    return Wording(_with_stat_names(content), names)


def _with_stat_names(content: Content) -> Phrasebook:
    fields = {id: {"label": name, "clause": "{} " + name} for id, name in content.own.stats}
    row = TableWording(lines=(", ".join(f"{{{id}}}" for id in fields),), fields=fields)
    return phrasebook().model_copy(update={"tables": phrasebook().tables | {"Array": row}})


def _in_second_person(words: str) -> str:
    return re.sub(r"\w+", lambda word: _YOURS.get(word[0], word[0]), words)


def in_words(content: Content, effect: ContentModel) -> str:
    """An effect, a gain or a gift."""
    value = effect.model_dump(mode="json", exclude_defaults=True)
    key = next(key for key in ("effect", "gain", "give") if key in value)
    parts = form_of(wording_for(content), replace(shape_for(type(effect)), key=key), value)
    return said_back(Part("item", parts=parts))


def said_back(part: Part) -> str:
    """A form's sentences, as a playbook would say them to its player."""
    said = read_out(part, _in_second_person)
    return re.sub(r"(^|\. )you\b", r"\1You", said[:1].upper() + said[1:])
