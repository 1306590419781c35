"""Burning Wheel as the table meets it."""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType

from hearthtable.games.burning_wheel import cli
from hearthtable.games.burning_wheel.aliases import Play, Sight
from hearthtable.games.burning_wheel.art.catalogue import ART
from hearthtable.games.burning_wheel.book.lessons import lessons, lessons_for
from hearthtable.games.burning_wheel.book.rules import chapters
from hearthtable.games.burning_wheel.circles import finding
from hearthtable.games.burning_wheel.conflicts import bodies, ending, scripts, sides, volleys
from hearthtable.games.burning_wheel.demo import stage_demo
from hearthtable.games.burning_wheel.demo_pages import PAGES
from hearthtable.games.burning_wheel.dice.roll import spell_out_pool
from hearthtable.games.burning_wheel.harm.starting import StartAttack
from hearthtable.games.burning_wheel.imports.files import check_file
from hearthtable.games.burning_wheel.imports.review import DiscardImport, ImportCharacter
from hearthtable.games.burning_wheel.lab.studies import LAB
from hearthtable.games.burning_wheel.magic import casting, recovery, spellbook, sustaining
from hearthtable.games.burning_wheel.pasting import drafts
from hearthtable.games.burning_wheel.pasting.sheets import (
    CreateCharacter,
    CreateNpc,
    WriteAbilities,
)
from hearthtable.games.burning_wheel.playtesting import PLAYTESTING
from hearthtable.games.burning_wheel.practice import downtime, instruction, schedule
from hearthtable.games.burning_wheel.rolls import calls, links, setup
from hearthtable.games.burning_wheel.rolls.attempt import attempts
from hearthtable.games.burning_wheel.rolls.help import Help, WithdrawHelp
from hearthtable.games.burning_wheel.sessions import awards, ends, votes
from hearthtable.games.burning_wheel.sheet import advancement, arming, artha, edits, entries, wounds
from hearthtable.games.burning_wheel.state import State, faults
from hearthtable.games.burning_wheel.transfer import Transfer
from hearthtable.games.burning_wheel.views import attacks, newcomers, party, player, prompts, sheets
from hearthtable.games.burning_wheel.views.awards import awards_section
from hearthtable.games.burning_wheel.views.conflicts import conflict_asks, conflict_section
from hearthtable.games.burning_wheel.views.downtime import downtime_section
from hearthtable.games.burning_wheel.views.votes import proposals_section, trait_votes_section
from hearthtable.kernel.book import Chapter
from hearthtable.kernel.game import Game, Section
from hearthtable.kernel.lessons import Lesson
from hearthtable.kernel.prompts import PromptView

SECTIONS: Mapping[str, Section] = {
    "prompts": prompts.prompts_section,
    "vitals": player.vitals_section,
    "abilities": player.abilities_section,
    "attacks": attacks.attacks_section,
    "party": party.party_section,
    "calls": party.calls_section,
    "scene": party.scene_section,
    "npcs": party.npcs_section,
    "newcomer": newcomers.newcomer_section,
    "drafts": newcomers.drafts_section,
    "sheets": sheets.sheets_section,
    "sheet": sheets.sheet_section,
    "awards": awards_section,
    "proposals": proposals_section,
    "trait_votes": trait_votes_section,
    "downtime": downtime_section,
    "conflict": conflict_section,
}


class BurningWheel(Game[State]):
    id = "burning-wheel"
    title = "Burning Wheel"
    pitch = "Tests, advancement, wounds and artha, all kept for you. Unofficial: bring the book."
    gm_title = "GM"
    demo_name = "The Chain at Marrow Ford"
    demo_pages = PAGES
    recap_lists = MappingProxyType(
        {"belief": "What they stand for", "relationship": "Changed ties"}
    )
    place = 20
    state_type = State
    lab = LAB
    playtesting = PLAYTESTING
    art = ART
    transfer = Transfer()
    command_line = cli.COMMANDS
    own_sections = SECTIONS
    own_commands = (
        CreateCharacter,
        CreateNpc,
        WriteAbilities,
        drafts.KeepDraft,
        drafts.CorrectDraft,
        drafts.DiscardDraft,
        ImportCharacter,
        DiscardImport,
        edits.EditAbility,
        edits.RemoveAbility,
        edits.EditSheet,
        edits.SetDerived,
        edits.LiftTax,
        edits.SetGone,
        entries.AddEntry,
        entries.EditEntry,
        entries.RemoveEntry,
        arming.AddWeapon,
        arming.AddArmor,
        arming.CopyGear,
        arming.EditWeapon,
        arming.EditArmor,
        arming.RemoveGear,
        StartAttack,
        calls.StartTest,
        calls.CallTest,
        calls.StartVersus,
        calls.WillToLive,
        setup.AdjustTest,
        setup.RollTest,
        Help,
        WithdrawHelp,
        sides.StartConflict,
        sides.WriteStakes,
        sides.FaceOpponent,
        sides.PlaceInConflict,
        sides.AdjustMember,
        bodies.MakeCase,
        bodies.SetBody,
        scripts.WriteScript,
        scripts.HandBackScript,
        scripts.RevealActions,
        scripts.ForgetAction,
        volleys.ResolveActions,
        ending.EndConflict,
        advancement.AwardTest,
        schedule.SetPractice,
        schedule.DropPractice,
        instruction.PlanInstruction,
        instruction.DropInstruction,
        downtime.PlanDowntime,
        downtime.PassDowntime,
        wounds.TakeWound,
        wounds.TreatWound,
        wounds.HealWound,
        spellbook.AddSpell,
        spellbook.CopySpell,
        spellbook.EditSpell,
        spellbook.RemoveSpell,
        casting.CastSpell,
        sustaining.SustainSpell,
        sustaining.DropSpell,
        recovery.RestFromTax,
        recovery.PassHours,
        artha.ShrugItOff,
        artha.GritYourTeeth,
        artha.MinorEpiphany,
        artha.DivineAura,
        artha.EndAura,
        awards.GiveAward,
        awards.Nominate,
        awards.DecideNomination,
        awards.Vote,
        awards.CloseVote,
        votes.ProposeTrait,
        votes.VoteOnTrait,
        votes.ExcuseVoter,
        votes.CloseTraitVote,
    )

    def stage_demo(self, play: Play) -> None:
        stage_demo(play)

    def faults(self, state: State) -> Iterator[str]:
        return faults(state)

    def rulebook(self, sight: Sight) -> Sequence[Chapter]:
        return chapters()

    def lessons(self, sight: Sight, played: Sequence[str]) -> list[Lesson]:
        return lessons(sight, played)

    def lessons_for(self, prompt: PromptView) -> list[str]:
        return lessons_for(prompt)

    def check_file(self, name: str, text: str) -> list[str] | None:
        return check_file(name, text)

    def spell_out_dice(self, typed: str) -> str:
        return spell_out_pool(typed)

    def asks(self, sight: Sight) -> bool:
        return votes.awaits_viewer(sight) or conflict_asks(sight)

    def scene_ending(self, sight: Sight) -> list[str]:
        return list(ends.scene_ending(sight))

    def scene_ended(self, play: Play) -> None:
        ends.end_scene(play)

    def session_ending(self, sight: Sight) -> list[str]:
        return list(ends.session_ending(sight))

    def session_ended(self, play: Play) -> None:
        ends.end_session(play)

    def settle(self, play: Play) -> None:
        ends.release_whoever_is_out(play)
        ending.carry_on(play)
        sustaining.lose_what_cannot_be_held(play)
        recovery.end_what_is_recovered(play)
        instruction.release_students(play)
        advancement.advance_whatever_is_due(play)
        finding.settle_contacts(play)
        votes.count_trait_votes(play)

    def forget(self, play: Play, id: str) -> None:
        state = play.state
        ending.forget(play, id)
        for attempt in attempts(play):
            attempt.helpers.pop(id, None)
            if attempt.linked == id:
                links.unlink(play, attempt)
        state.earned = {key: e for key, e in state.earned.items() if e.character != id}
        for award, cast in state.votes.items():
            state.votes[award] = {seat: vote for seat, vote in cast.items() if vote != id}
        state.trait_votes = {key: v for key, v in state.trait_votes.items() if v.character != id}
        state.wordings.pop(id, None)
        instruction.forget_courses(play, id)


GAME = BurningWheel()
