"""A hit on an NPC, and the Demon Lord's choice when it would bring the NPC to its limit."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from hearthtable.games.shards.aliases import Play, Sight, State
from hearthtable.games.shards.content import content_of
from hearthtable.games.shards.content.words import DOES_NOT_FIT, ConditionId
from hearthtable.games.shards.harm.blows import Blow, Defence, impact, land, meet_defences
from hearthtable.games.shards.harm.conditions import condition_name
from hearthtable.games.shards.harm.defeat import FATES, Fate, seal_fate, withdraw
from hearthtable.games.shards.harm.rallies import next_warp, payers, rallies_left, rally
from hearthtable.games.shards.harm.secrecy import SecretPrompt
from hearthtable.games.shards.sheet.npcs import engage, npc_limit
from hearthtable.games.shards.sheet.people import MOST_SHARDS, Character, Npc
from hearthtable.games.shards.sheet.records import Aspect
from hearthtable.games.shards.sheet.rounds import note_struck, standing_characters
from hearthtable.games.shards.story.plot_points import spend_doom
from hearthtable.games.shards.story.reveals import reveal_aspect
from hearthtable.kernel.documents.model import Document, Id
from hearthtable.kernel.events import counted
from hearthtable.kernel.prompts import Option

# Of its hidden Aspects, so many are offered as the secret that an escape leaves.
MOST_SECRETS = 4


def _fells(sight: Sight, npc: Npc, blow: Blow) -> bool:
    room = npc_limit(sight, npc) - npc.damage
    return npc.taking_part and 0 < room <= impact(sight, npc, blow).left


def would_fell(play: Play, npc: Npc, blow: Blow) -> bool:
    """Of a blow that is about to be dealt, which fixes the limit that it meets."""
    engage(play, npc)
    return _fells(play, npc, blow)


def hit_npc(play: Play, npc: Npc, blow: Blow) -> None:
    # How an NPC takes a blow betrays its defences and limit, so a player cannot take it back.
    play.revealed = True
    engage(play, npc)
    if blow.attacker:
        note_struck(play, npc)
    brink = Brink(npc=npc.id, blow=blow)
    if brink.must_wait(play):
        play.ask(brink)
    else:
        brink.skip(play)


class OnFoesCard(SecretPrompt):
    """The questions of one move about one NPC share a card, so the Demon Lord taps once."""

    npc: Id

    def sharing_its_card(self, sight: Sight) -> Iterator["OnFoesCard"]:
        others = (p for p in sight.state.prompts.values() if isinstance(p, OnFoesCard))
        return (
            p for p in others if p.kind != self.kind and (p.npc, p.move) == (self.npc, self.move)
        )


class Brink(OnFoesCard):
    kind: Literal["brink"] = "brink"
    blow: Blow

    def involves(self) -> set[str]:
        return {self.npc}

    def faults(self, state: State) -> Iterator[str]:
        # It shows hidden values, so it is the Demon Lord's.
        if self.to is not None or self.npc not in state.npcs or not self.blow.fits(state):
            yield DOES_NOT_FIT

    def concerns(self, sight: Sight) -> bool:
        return super().concerns(sight) and not any(self.sharing_its_card(sight))

    def _fells(self, sight: Sight) -> bool:
        return _fells(sight, sight.state.npcs[self.npc], self.blow)

    def _needs_asking(self, sight: Sight) -> bool:
        """With or without a rally left, or the wait for an answer would tell the players which."""
        npc = sight.state.npcs[self.npc]
        return self._fells(sight) and (npc.rank != "minor" or npc.working_armor > 0)

    def must_wait(self, sight: Sight) -> bool:
        """For an answer, or behind an earlier hit, the rally from which would wipe it out."""
        return next(iter(_brinks(sight, self.npc)), self) is not self or self._needs_asking(sight)

    def title(self, sight: Sight) -> str:
        npc = sight.state.npcs[self.npc]
        if not self._fells(sight):
            return sight.tell("{} is hit for {}.", npc, impact(sight, npc, self.blow).dealt)
        then = "Does it rally?" if rallies_left(sight, npc) else "How does it fall?"
        return f"{npc.name} is brought to its limit. {then}"

    def card(self, sight: Sight) -> Document:
        npc = sight.state.npcs[self.npc]
        left = rallies_left(sight, npc)
        return {
            "takes": impact(sight, npc, self.blow).left,
            "damage": npc.damage,
            "limit": npc_limit(sight, npc),
            "rallies": counted(left, "rally", "rallies") if left else "no rally",
        }

    def options(self, sight: Sight) -> list[Option]:
        npc = sight.state.npcs[self.npc]
        if not self._fells(sight):
            label = f"Take {impact(sight, npc, self.blow).left}"
            return [Option("take", label, partial(self._land, "take"), style="primary")]
        rallies = [self._rally_option(sight, npc, payer) for payer in payers(sight, npc)]
        group = "Or it is taken out" if rallies else ""
        falls = [Option(f, f.title(), partial(self._fall, f), group=group) for f in FATES]
        trash = Option("trash", "Trash the Armor", partial(self._land, "trash"), "No damage")
        escapes = self._escapes(sight, npc) if rallies else ()
        return [*rallies, *([trash] if npc.working_armor else []), *escapes, *falls]

    def _rally_option(self, sight: Sight, npc: Npc, payer: ConditionId | None) -> Option:
        run = partial(self._rally, payer)
        if payer is None:
            hint = f"A shard warps it: “{next_warp(npc)}”"
            return Option("rally", "Rally", run, hint, style="primary")
        hint = f"It {content_of(sight.state).rules.conditions[payer].rally}"
        label = f"Rally, {condition_name(sight, payer)}"
        return Option(f"rally_{payer}", label, run, hint, style="primary")

    def _escapes(self, sight: Sight, npc: Npc) -> Iterator[Option]:
        cost = content_of(sight.state).numbers.escape_doom
        if npc.side != "foe" or sight.state.doom < cost:
            return
        group = f"Or it escapes as it rallies, for {cost} Doom"
        if npc.shards and (finder := self._finder(sight)):
            run, hint = partial(self._leave_shard, finder.id), f"{finder.name} picks it up"
            yield Option("escape_shard", "Leave a shard", run, hint, group=group)
        hidden = [a for a in sight.state.aspects.values() if a.on == npc.id and a.hidden]
        for aspect in hidden[:MOST_SECRETS]:
            run, hint = partial(self._leave_secret, aspect), f"“{aspect.text}”"
            yield Option(f"escape_{aspect.id}", "Leave this secret", run, hint, group=group)
        run = partial(self._leave_secret, None)
        yield Option("escape_secret", "Leave a secret", run, "You say what it is", group=group)

    def _striker(self, sight: Sight) -> Character | None:
        return sight.state.characters.get(self.blow.attacker or "")

    def _finder(self, sight: Sight) -> Character | None:
        near = (self._striker(sight), *standing_characters(sight))
        return next((c for c in near if c and c.taking_part and c.shards < MOST_SHARDS), None)

    def skip(self, play: Play) -> None:
        """Nobody is taken out unasked who could have rallied."""
        if self._fells(play) and (able := payers(play, play.state.npcs[self.npc])):
            self._rally(able[0], play, {})
        else:
            self._land("take", play, {})

    def _land(self, defence: Defence, play: Play, _: Document) -> None:
        land(play, play.state.npcs[self.npc], self.blow, defence)

    def _fall(self, fate: Fate, play: Play, _: Document) -> None:
        self._land("take", play, {})
        seal_fate(play, play.state.npcs[self.npc], fate)

    def _rally(self, payer: ConditionId | None, play: Play, _: Document) -> None:
        npc = play.state.npcs[self.npc]
        meet_defences(play, npc, self.blow, impact(play, npc, self.blow))
        rally(play, npc, payer, self._striker(play))

    def _escape(self, play: Play) -> Npc:
        npc = play.state.npcs[self.npc]
        self._rally(payers(play, npc)[0], play, {})
        spend_doom(play, content_of(play.state).numbers.escape_doom, "an escape")
        withdraw(play, npc)
        for waiting in _brinks(play, npc.id):
            del play.state.prompts[waiting.id]
            play.say_of(npc, "A hit comes too late, as {} is out of reach.", npc)
        return npc

    def _leave_shard(self, to: str, play: Play, _: Document) -> None:
        npc, finder = self._escape(play), play.state.characters[to]
        npc.shards, finder.shards = npc.shards - 1, finder.shards + 1
        play.say("{} escapes, and leaves {} a Jewel Shard.", npc, finder, kind="story")

    def _leave_secret(self, secret: Aspect | None, play: Play, _: Document) -> None:
        npc = self._escape(play)
        play.say_of(npc, "{} escapes, and leaves a secret behind.", npc, kind="story")
        if secret:
            reveal_aspect(play, secret)


def _brinks(sight: Sight, npc: str) -> list[Brink]:
    return [p for p in sight.state.prompts.values() if isinstance(p, Brink) and p.npc == npc]
