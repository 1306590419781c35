"""A breather, and a full rest."""

from typing import Literal

from hearthtable.games.shards.aliases import Play
from hearthtable.games.shards.content import rulings_of
from hearthtable.games.shards.effects.gains import trigger
from hearthtable.games.shards.harm.blows import mend_barrier
from hearthtable.games.shards.harm.conditions import clear_condition, clearable
from hearthtable.games.shards.harm.damage import set_damage
from hearthtable.games.shards.harm.surges import Breather, offer_surge
from hearthtable.games.shards.sheet.lapses import lapse
from hearthtable.kernel.commands import Command
from hearthtable.kernel.prompts import drop_prompts


class CallRest(Command):
    """Call a breather, in which each player may roll a Surge, or a `full` night's rest."""

    type: Literal["call_rest"] = "call_rest"
    full: bool = False

    def run(self, play: Play) -> None:
        rulings = rulings_of(play)
        if not self.full:
            play.say("The party takes a breather.", kind="rest")
            for character in play.state.party():
                offer_surge(play, character, count=rulings.breather_surges)
            return
        play.say("The party takes a full rest. Healing Surges and Armor are restored.", kind="rest")
        drop_prompts(play, lambda prompt: isinstance(prompt, Breather))
        characters = play.state.characters.values()
        skipped = {c.id for c in characters if c.absent and rulings.rest_skips_the_absent}
        for character in (c for c in characters if c.in_play and c.id not in skipped):
            set_damage(play, character, 0)
            character.surges_used, character.armor_trashed = 0, False
            if rulings.rest_mends_barriers:
                mend_barrier(play, character)
            for id in clearable(character) if rulings.rest_clears_conditions else ():
                clear_condition(play, character, id)
            lapse(play, character, "rest")
            trigger(play, character, "full_rest")
        for npc in play.state.npcs.values():
            if npc.companion_of not in (None, *skipped) and npc.fate in ("active", "out"):
                set_damage(play, npc, 0)
