"""The figures and places that a game can draw, and which of them a name suggests."""

import re
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from functools import cached_property
from random import Random

from hearthtable.kernel.art.designs import DYES, EmblemDesign, Setting, first_seed, place_address
from hearthtable.kernel.art.landscape import sky
from hearthtable.kernel.art.lights import LIGHTS, Light
from hearthtable.kernel.art.svg import BLOOD, BONE, GOLD, at, disc, document, fill, line
from hearthtable.kernel.documents.model import folded
from hearthtable.kernel.refusal import Missing

# Of a scene's description, how many characters are read for a guess.
_OPENING = 300
_EMBLEM = re.compile(rf"([a-z]+)-([0-9]{{1,4}})-([0-{len(DYES) - 1}])\.svg")
_PLACE = re.compile(r"([a-z]+)-([a-z]+)-([0-9]{1,4})\.svg")


@dataclass(frozen=True)
class Figure:
    label: str
    # Gets the colour behind it, and draws within 50 of the origin.
    draw: Callable[[Random, str], str]
    # Those in an NPC's name that suggest it.
    words: str = ""
    # It covers a friend's ground, as a crest does, where a face stands on it.
    whole: bool = False
    # The first thing that `draw` chooses, by which two of these are told apart at a glance.
    motif: Callable[[Random], Hashable] = Random.random


@dataclass(frozen=True)
class Place:
    label: str
    draw: Callable[[Random, Light], str]
    # The one that it has when nothing suggests another.
    light: str
    words: str = ""


def roundel(colour: str) -> str:
    return fill(disc(0, 0, 50), colour) + line(disc(0, 0, 46), BONE, 1.6)


_LOZENGE = fill("M0-50L50 0 0 50-50 0Z", BLOOD) + line("M0-45L45 0 0 45-45 0Z", GOLD, 0.7)


def _by_word(things: Mapping[str, Figure | Place | Light]) -> Mapping[str, str]:
    return {word: id for id, thing in things.items() for word in thing.words.split()}


_LIGHT_WORDS = _by_word(LIGHTS)


def _suggested(by_word: Mapping[str, str], text: str) -> list[str]:
    words = re.findall(r"\w+", folded(text))
    forms = (form for word in words for form in (word, word.removesuffix("s")))
    return [by_word[form] for form in forms if form in by_word]


@dataclass(frozen=True)
class Art:
    """A game declares its own as `Game.art`. The first place stands for the game itself."""

    figures: Mapping[str, Figure]
    places: Mapping[str, Place]
    # The figures of those for whom none is chosen.
    friend: str
    foe: str
    # What a friend's figure stands on, in their colour.
    ground: Callable[[str], str] = roundel

    @cached_property
    def _figure_words(self) -> Mapping[str, str]:
        return _by_word(self.figures)

    @cached_property
    def _place_words(self) -> Mapping[str, str]:
        return _by_word(self.places)

    def figure_for(self, name: str) -> str | None:
        """By the last word that suggests one, since a “wolf hunter” is no wolf."""
        return next(reversed(_suggested(self._figure_words, name)), None)

    def figure_of(self, chosen: str | None, *, foe: bool) -> str:
        """A file may name a figure that this release lacks, and its owner still needs a face."""
        if chosen is not None and chosen in self.figures:
            return chosen
        return self.foe if foe else self.friend

    def motif_of(self, friend: EmblemDesign) -> Hashable:
        figure = self.figure_of(friend.figure, foe=False)
        return figure, self.figures[figure].motif(Random(friend.seed or 0))

    def setting_for(self, id: str, name: str, text: str, chosen: Setting) -> tuple[str, str, int]:
        """A scene's place, light and seed. A guess goes only by what its players will read."""
        told = f"{name} {text[:_OPENING]}"
        seed = first_seed(id) if chosen.seed is None else chosen.seed
        places = [chosen.place or "", *_suggested(self._place_words, told), *self.places]
        place = next(each for each in places if each in self.places)
        lights = [chosen.light or "", *_suggested(_LIGHT_WORDS, told), self.places[place].light]
        return place, next(each for each in lights if each in LIGHTS), seed

    def cover(self, game: str) -> str:
        """The address of the picture for the game, and for the time between two scenes."""
        id, place = next(iter(self.places.items()))
        return place_address(game, id, place.light, 1)

    def drawn(self, kind: str, name: str) -> str:
        """By the last two parts of its address."""
        if kind == "place" and (asked := _PLACE.fullmatch(name)):
            if asked[1] in self.places and asked[2] in LIGHTS:
                return self.backdrop(asked[1], asked[2], int(asked[3]))
        elif kind in ("friend", "foe") and (asked := _EMBLEM.fullmatch(name)):
            return self.emblem(asked[1], int(asked[2]), int(asked[3]), foe=kind == "foe")
        raise Missing("not_found", "There is no such drawing.")

    def emblem(self, figure: str, seed: int, dye: int, *, foe: bool) -> str:
        drawn = self.figures[self.figure_of(figure, foe=foe)]
        colour = BLOOD if foe else [*DYES.values()][dye]
        body = drawn.draw(Random(seed), colour)
        if foe:
            body = _LOZENGE + at(0, 1, 0.62 if drawn.whole else 0.86, body)
        else:
            body = self.ground(colour) + at(0, 0, 1 if drawn.whole else 0.8, body)
        return document("-50 -50 100 100", body)

    def backdrop(self, place: str, light: str, seed: int) -> str:
        rng, lit = Random(seed), LIGHTS[light]
        return document("0 0 1600 900", sky(rng, lit) + self.places[place].draw(rng, lit), "slice")
