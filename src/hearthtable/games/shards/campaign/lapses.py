"""What runs out when a scene, a rest, a session or an adventure ends."""

from hearthtable.games.shards.aliases import Play
from hearthtable.games.shards.harm.mourning import die
from hearthtable.games.shards.people import Character
from hearthtable.games.shards.words import Until


def lapse(play: Play, character: Character, until: Until) -> None:
    """End what lasts `until` now. The end of an adventure ends everything."""
    everything = until == "adventure"
    for boon in list(character.boons.values()):
        if everything or boon.until == until:
            del character.boons[boon.id]
            if character.in_play:
                play.say("{} no longer has {}.", character, boon.name)
    character.used = {id: p for id, p in character.used.items() if not everything and p != until}
    if everything or until == "scene":
        character.lasting, character.last_total = [], None
        character.locks = dict.fromkeys(character.locks, False)
        character.powers = {id: p for id, p in character.powers.items() if not p.for_scene}
    if everything:
        character.holds, character.quarry = {}, None
        character.held_questions = character.benefit_floor = 0


def lapse_adventure(play: Play) -> None:
    """Everything that lapses at Adventure End, after which the next adventure has its number.

    End the scene and the session first. Provisional lines wait for the talk of recurring NPCs.
    """
    state = play.state
    for character in state.characters.values():
        if character.dying:
            die(play, character)
        lapse(play, character, "adventure")
    state.night = None
    state.adventure += 1
