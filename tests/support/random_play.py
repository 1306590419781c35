"""Plays whatever the views offer, at random, and checks what must hold in any game."""

import random
from collections import Counter, defaultdict

from pydantic_core import to_json

from hearthtable.kernel.dice.faces import RandomDice
from hearthtable.kernel.documents.patch import rewind, way_back
from hearthtable.kernel.refusal import Refusal
from tests.support.scene import GM, ONE, SCREEN, TWO, offers_in

WORDS = ["Ash", "桔梗", "Мирослава", '<b>Kit</b> "Fox" {0}']
# These end or wipe out play, so they are picked less often than the rest.
RARE = {"set_paused": 0.05, "remove_person": 0.15, "release_character": 0.1, "cancel_move": 0.2}


def fill(offer, rng, samples):
    """An offer's command with its blanks filled in. `samples` has texts for blanks, by name."""
    body = dict(offer.command)
    for blank in offer.blanks:
        *path, last = blank.name.split(".")
        target = body
        for step in path:
            target[step] = dict(target.get(step, {}))
            target = target[step]
        target[last] = _value(blank, rng, samples)
    if body["type"] == "write":
        body["text"] = rng.choice([body["text"], "2d6+1"])
        body["everyone"] = not body["to"]
    if offer.rolls and rng.random() < 0.1:
        body["faces"] = []
    return body


def _value(blank, rng, samples):
    if blank.kind == "one":
        return rng.choice(blank.choices).value
    if blank.kind == "many":
        return [choice.value for choice in blank.choices if rng.random() < 0.4]
    if blank.kind == "flag":
        return rng.random() < 0.4
    if blank.kind == "number":
        near = min(max(blank.value or 0, blank.low) + rng.randint(0, 6), blank.high)
        return rng.choice([blank.low, blank.high, *[near] * 8])
    texts = {
        "faces": ["1", "2"],
        "picture": ["pic1", None],
        **samples,
    }
    return rng.choice(texts.get(blank.name, WORDS))


def play_randomly(table, seed, steps, *, check=None, samples=None, weights=None, foci=()):
    """Returns how often each command type was accepted, for the caller to assert coverage.

    An offer without blanks must never be refused. One with blanks may be, as people can type
    anything, but not for a reason that shows the offer itself to be wrong. `foci` are what a page
    may be about, besides people.
    """
    rng, dice = random.Random(seed), RandomDice(seed)
    weights = {**RARE, "answer": 12, "type_faces": 30, **(weights or {})}
    accepted = Counter()
    for _ in range(steps):
        actor = rng.choice([GM, ONE, TWO])
        by_type = defaultdict(list)
        focus = rng.choice(["", *table.state.characters, *table.state.npcs, *foci])
        for offer in offers_in(table.view(actor, focus)):
            by_type[offer.command["type"]].append(offer)
        (kind,) = rng.choices(list(by_type), [weights.get(kind, 1) for kind in by_type])
        offer = rng.choice(by_type[kind])
        body = fill(offer, rng, samples or {})
        if offer.on_change and rng.random() < 0.3:
            body = {k: v for k, v in body.items() if k != "faces"} | offer.on_change
        before, snapshot = table.document, to_json(table.document)
        try:
            table.send(actor, body, dice)
        except Refusal as refusal:
            wrong = refusal.code in {"gm_only", "not_yours", "not_found", "paused"}
            # The box stays open in a pause, for words.
            wrong = wrong and (kind, refusal.code) != ("write", "paused")
            # A command that waited for faces can have become illegal meanwhile.
            if kind == "type_faces" or (offer.blanks and not wrong):
                continue
            raise AssertionError(f"{actor.name} was offered {body}") from refusal
        finally:
            assert to_json(before) == snapshot, f"{body} changed the state that it was given"
        accepted[body["type"]] += 1
        _check_invariants(table, before)
        if check:
            check(table)
    return accepted


def _check_invariants(table, before):
    undone = rewind(table.document, way_back(before, table.document))
    assert to_json(undone | {"aside": None}) == to_json(before | {"aside": None})
    for prompt in table.state.prompts.values():
        options = prompt.options(table.sight(GM))
        assert options, f"{prompt} has no legal answer"
        assert len({option.id for option in options}) == len(options), prompt
    assert not list(offers_in(table.view(SCREEN)))
