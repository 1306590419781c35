"""What a move gives, in a few words for its player."""

from collections.abc import Iterable

from hearthtable.games.shards.content import Content
from hearthtable.games.shards.content.effects import Gain, GainBoon
from hearthtable.games.shards.content.words import in_sentences
from hearthtable.games.shards.sheet.boons import lasting_text
from hearthtable.kernel.events import listed

_WHO = {
    "self": "you",
    "ally": "an ally",
    "allies": "each ally",
    "company": "you and those with you",
    "partner": "your partner",
    "foe": "a foe",
    "them": "the target",
}
# `{n}` is the amount, and `(s)` goes if that is 1.
_GAINS = {
    "plot_points": "{n} Plot Point(s) for {who}",
    "xp": "{n} XP for {who}",
    "healing": "{n} healing for {who}",
    "damage": "{n} damage to {who}",
    "barrier": "{n} Barrier for {who}",
    "string": "{n} String(s) on {who}",
    "doom": "{n} Doom for the Demon Lord",
    "weaken": "Threat {n} step(s) down for {who}, this scene",
    "hold": "{n} hold for {who}",
    "lose_hold": "All hold is lost",
    "repair_armor": "Mended Armor for {who}",
    "quarry": "Make {who} your quarry",
    "surge": "A {free}Healing Surge for {who}",
    "clear_conditions": "{n} Condition(s) cleared for {who}",
    "free_invokes": "{n} free invoke(s) for {who}",
    "scene_power": "A d{die} Power for {who}, for the scene",
    "insight": "Learn a fact about an NPC",
    "demand": "Make a demand of your partner",
    "incarnation": "Turn a Power into an Incarnation",
    "punish": "{n} damage to your Incarnation",
    "new_aspect": "A new Aspect, with {n} free invoke(s) for {who}",
    "strengthen": "Strengthen your Relationship with {who}",
    "harm": "A {purifying}hit of d{die} on {foe}",
}


def _gain_text(content: Content, gain: Gain) -> str:
    who = _WHO[gain.who]
    if isinstance(gain, GainBoon):
        barred = [move.short_name for move in content.moves_on().values() if move.stat in gain.bars]
        ruled_out = f", ruling out {listed(barred)}" if barred else ""
        return f"For {who}: {lasting_text(content, gain)}{ruled_out}"
    said = gain.model_dump()
    amount = said.get("amount", 1)
    return (
        _GAINS[gain.gain]
        .replace("(s)", "" if amount == 1 else "s")
        .format(
            n=amount,
            who=who,
            die=said.get("die"),
            foe=who if gain.who == "them" else _WHO["foe"],
            free="free " if said.get("free") else "",
            purifying="purifying " if said.get("purifying") else "",
        )
    )


def gains_text(content: Content, gains: Iterable[Gain]) -> str:
    """With no full stop at its end."""
    return in_sentences(*(_gain_text(content, gain) for gain in gains))
