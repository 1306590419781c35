"""Jewel Shards, as the table meets it."""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType

from hearthtable.games.shards import cli, demo, integrity, upgrades
from hearthtable.games.shards.actions import abilities, demands, relationships, spends
from hearthtable.games.shards.aliases import Play, Sight
from hearthtable.games.shards.art.catalogue import ART
from hearthtable.games.shards.bestiary import lore, saved, staging
from hearthtable.games.shards.book import manual
from hearthtable.games.shards.book.lessons import lessons, lessons_for
from hearthtable.games.shards.builder import advances, new_character
from hearthtable.games.shards.demo_pages import PAGES
from hearthtable.games.shards.effects import jewels
from hearthtable.games.shards.effects.gains import trigger
from hearthtable.games.shards.fights import attacks, course, wants
from hearthtable.games.shards.gm import foes, gifts, overrides, sizing, world
from hearthtable.games.shards.harm import (
    calming,
    conditions,
    death_box,
    defeat,
    hazards,
    threat,
)
from hearthtable.games.shards.homebrew import commands as homebrew
from hearthtable.games.shards.homebrew import one_offs, rewriting, rewriting_views
from hearthtable.games.shards.homebrew.terminal import check_file
from hearthtable.games.shards.homebrew.view import homebrew_section
from hearthtable.games.shards.lab.studies import LAB
from hearthtable.games.shards.map import layout, recurring, steps
from hearthtable.games.shards.moves import drafts, helping, rolling
from hearthtable.games.shards.moves.basic import MOVES
from hearthtable.games.shards.moves.shut_up import promises
from hearthtable.games.shards.playtesting import PLAYTESTING
from hearthtable.games.shards.sessions import adventure, loose_ends, rests, scenes, session
from hearthtable.games.shards.sheet.npcs import bring_companions, lead_companions_away
from hearthtable.games.shards.state import State
from hearthtable.games.shards.story import reveals, writing
from hearthtable.games.shards.transfer import Transfer
from hearthtable.games.shards.views import (
    advancement,
    bestiary,
    builder,
    draft,
    editor,
    fight,
    forecasts,
    library,
    moves,
    next_steps,
    party,
    scene,
    sheets,
    tools,
    vitals,
)
from hearthtable.games.shards.views.map import map_focus_section, map_section
from hearthtable.games.shards.volume import volume
from hearthtable.games.shards.workshop import commands as workshop
from hearthtable.games.shards.workshop.shelves import workshop_section
from hearthtable.games.shards.workshop.view import manuscript_section
from hearthtable.kernel.book import Chapter, Volume
from hearthtable.kernel.commands import Command
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.game import Game, Section
from hearthtable.kernel.lessons import Lesson
from hearthtable.kernel.offers import Offer
from hearthtable.kernel.prompts import PromptView

COMMANDS: tuple[type[Command], ...] = (
    drafts.DraftRoll,
    drafts.AdjustDraft,
    drafts.CancelDraft,
    rolling.Roll,
    *(command for move in MOVES.values() for command in move.commands),
    demands.Demand,
    conditions.ClearCondition,
    death_box.CheckDeathBox,
    abilities.Use,
    helping.Help,
    abilities.EndBoon,
    abilities.PickPartner,
    abilities.SetBarrier,
    jewels.UseShard,
    jewels.PutAwayShard,
    jewels.GiveShards,
    jewels.TakeShards,
    spends.BuySurge,
    spends.BuyAspect,
    spends.AwardPlotPoint,
    spends.Interrupt,
    attacks.Attack,
    attacks.GroupAttack,
    course.StartFight,
    course.EndRound,
    course.EndFight,
    wants.PartyFlees,
    threat.SetOwnThreatDice,
    hazards.Harm,
    hazards.Heal,
    rests.CallRest,
    session.SetOwnSessionDie,
    world.SetHolyGround,
    world.SetNight,
    world.SetHouseRule,
    writing.AddAspect,
    writing.EditAspect,
    writing.RemoveAspect,
    writing.SetInvokes,
    reveals.RevealAspect,
    reveals.RevealFact,
    relationships.Relate,
    relationships.Strengthen,
    relationships.Strain,
    relationships.SetStrings,
    relationships.SetTested,
    relationships.RemoveRelationship,
    foes.AddNpc,
    foes.SetRank,
    foes.Wield,
    lore.SetWeakness,
    lore.RevealWeakness,
    lore.SetWarps,
    lore.WriteFoeMove,
    lore.RemoveFoeMove,
    staging.AddFoe,
    staging.BuildFight,
    staging.StageFinale,
    saved.SaveFoe,
    saved.RemoveSavedFoe,
    overrides.SetValue,
    overrides.SetDoom,
    overrides.SetOnMap,
    overrides.SetFate,
    gifts.AddPower,
    gifts.ChangePower,
    gifts.RemovePower,
    gifts.NamePower,
    gifts.GiveBoon,
    gifts.RemoveBoon,
    gifts.GiveStunt,
    gifts.RemoveStunt,
    new_character.MakeCharacter,
    new_character.EditBuild,
    new_character.SuggestBuild,
    new_character.DiscardBuild,
    new_character.StartRemake,
    new_character.FinishBuild,
    steps.MakeMap,
    steps.DropMapSteps,
    layout.MoveOnMap,
    layout.TidyMap,
    adventure.EndAdventure,
    adventure.TakeDowntime,
    recurring.NominateNpc,
    advances.TakeAdvance,
    homebrew.LoadHomebrew,
    homebrew.RemoveHomebrew,
    homebrew.CatchUp,
    homebrew.SetAdditions,
    one_offs.AddOneOff,
    one_offs.RemoveOneOff,
    one_offs.KeepOneOff,
    rewriting.RewritePassage,
    rewriting.RestorePassage,
    rewriting.WriteCover,
    workshop.EditManuscript,
    workshop.DiscardManuscript,
    workshop.PutInPlay,
    workshop.TakeOutOfPlay,
)

SECTIONS: Mapping[str, Section] = {
    "vitals": vitals.vitals_section,
    "party": party.party_section,
    "moves": moves.moves_section,
    "draft": draft.draft_section,
    "helping": helping.helping_section,
    "scene": scene.scene_section,
    "fight": fight.fight_section,
    "forecasts": forecasts.forecasts_section,
    "npcs": scene.npcs_section,
    "sheets": sheets.sheets_section,
    "one_offs": one_offs.one_offs_section,
    "tools": tools.tools_section,
    "editor": editor.editor_section,
    "bestiary": bestiary.bestiary_section,
    "builder": builder.builder_section,
    "campaign_steps": next_steps.campaign_steps_section,
    "advancement": advancement.advancement_section,
    "map": map_section,
    "map_focus": map_focus_section,
    "library": library.Library.of,
    "own_words": rewriting_views.own_words_section,
    "passage": rewriting_views.passage_section,
    "homebrew": homebrew_section,
    "workshop": workshop_section,
    "manuscript": manuscript_section,
}


class JewelShards(Game[State]):
    id = "shards"
    title = "Jewel Shards"
    pitch = "Demons, castaways and messy loyalties, on the trail of a shattered jewel."
    gm_title = "Demon Lord"
    demo_name = "The Bell Under the Lake"
    demo_pages = PAGES
    recap_lists = MappingProxyType({"promise": "Promises", "relationship": "Changed ties"})
    tv_views = MappingProxyType({"map": "The map"})
    place = 10
    state_type = State
    own_commands = COMMANDS
    own_sections = SECTIONS
    lab = LAB
    playtesting = PLAYTESTING
    art = ART
    transfer = Transfer()
    command_line = cli.COMMANDS

    def stage_demo(self, play: Play) -> None:
        demo.stage_demo(play)

    def upgraded(self, format: int, state: Document) -> Document:
        return upgrades.upgraded(format, state)

    def faults(self, state: State) -> Iterator[str]:
        return integrity.faults(state)

    def rulebook(self, sight: Sight) -> Sequence[Chapter]:
        return manual.rulebook(sight)

    def volume(self, sight: Sight) -> Volume:
        return volume(sight)

    def lessons(self, sight: Sight, played: Sequence[str]) -> list[Lesson]:
        return lessons(sight, played)

    def lessons_for(self, prompt: PromptView) -> list[str]:
        return lessons_for(prompt)

    def check_file(self, name: str, text: str) -> list[str] | None:
        return check_file(name, text)

    def promises(self, sight: Sight) -> Mapping[str, str]:
        return promises(sight)

    def scene_offers(self, sight: Sight, scene: str) -> list[Offer]:
        return tools.scene_offers(sight, scene)

    def prepared_details(self, sight: Sight) -> Mapping[str, Document]:
        return scene.prepared_details(sight)

    def scene_ending(self, sight: Sight) -> list[str]:
        return scenes.scene_ending(sight)

    def session_ending(self, sight: Sight) -> list[str]:
        return session.session_ending(sight)

    def session_started(self, play: Play) -> None:
        adventure.begin_adventure(play)
        session.start_session(play)

    def session_ended(self, play: Play) -> None:
        session.end_session(play)

    def scene_started(self, play: Play) -> None:
        if world.on_holy_ground(play):
            play.say("This is holy ground.")
        for character in play.state.party():
            trigger(play, character, "scene_start")

    def scene_ended(self, play: Play) -> None:
        scenes.end_scene(play)

    def entered(self, play: Play, who: str) -> None:
        if who in play.state.npcs:
            staging.arrive(play, play.state.npcs[who])
        world.hallow(play, play.state.person(who))
        bring_companions(play, who)

    def left(self, play: Play, who: str) -> None:
        lead_companions_away(play, who)

    def changed_side(self, play: Play, npc: str) -> None:
        # Its limit is worked out again at the next hit.
        play.state.npcs[npc].engaged = False

    def arrived(self, play: Play, character: str) -> None:
        session.join_session(play, play.state.characters[character])
        world.moonrise(play, play.state.characters[character])
        sizing.fit_all(play)

    def forget(self, play: Play, id: str) -> None:
        integrity.forget(play, id)

    def settle(self, play: Play) -> None:
        loose_ends.settle_questions(play)
        defeat.settle_npcs(play)
        death_box.settle_characters(play)
        course.settle_fight(play)
        calming.drop_needless_calming(play)
        adventure.pass_over_the_absent(play)
        steps.pass_the_turn(play)


GAME = JewelShards()
