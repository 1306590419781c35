"""Setting a fight up, on a copy of the campaign that holds only what the fight needs."""

from collections.abc import Sequence
from dataclasses import dataclass

from hearthtable.games.shards.aliases import Play
from hearthtable.games.shards.content.words import RANK_NAMES, Difficulty
from hearthtable.games.shards.fights.difficulty import Foes, foes_for
from hearthtable.games.shards.lab.recruits import Recruiter
from hearthtable.games.shards.lab.specimens import playing
from hearthtable.games.shards.sessions.rests import CallRest
from hearthtable.games.shards.sheet.npcs import make_npc
from hearthtable.games.shards.sheet.records import STORY
from hearthtable.games.shards.sheet.repertoire import rule_of
from hearthtable.games.shards.state import ShardsAside, State
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.refusal import Refusal
from hearthtable.kernel.stage.scenes import StartScene, enter
from hearthtable.kernel.stage.sessions import EndSession, StartSession
from hearthtable.kernel.state import Scene, Side

MOST_PARTY = 10
MOST_FOES = 30
MOST_ALLIES = 30


@dataclass(frozen=True)
class Matchup:
    characters: Sequence[str] = ()
    # New characters, by Ability.
    recruits: Sequence[str] = ()
    stunt: str | None = None
    advances: int = 0
    npcs: Sequence[str] = ()
    # Without it, the party's companions and the scene's allies.
    allies: Sequence[str] | None = None
    # New foes: these, and those that the difficulty means for the party.
    extras: Sequence[Foes] = ()
    difficulty: Difficulty | None = None
    demonic: bool = False
    # The current scene or a prepared one. Without it, the fight is on plain ground.
    scene: str | None = None
    rested: bool = False


@dataclass(frozen=True)
class Arena:
    """Every fight starts from `document`."""

    document: Document
    party: Sequence[str]
    foes: Sequence[str]
    allies: Sequence[str]
    scene: str | None
    rested: bool
    # The foes that the matchup's difficulty came to.
    meant: Sequence[Foes]

    def open(self, play: Play) -> None:
        """What comes before the first blow. It rolls dice, so each fight has its own."""
        state = play.state
        if self.rested:
            play.do(CallRest(full=True))
            if state.in_session:
                play.do(EndSession())
        if not state.in_session:
            play.do(StartSession())
        for id in self.party:
            play.game.arrived(play, id)
        if state.scene is None:
            play.do(StartScene(prepared=self.scene))
        for id in (*self.party, *self.allies, *self.foes):
            enter(play, state.person(id))

    def names(self, ids: Sequence[str]) -> dict[str, str]:
        people = self.document["characters"] | self.document["npcs"]
        return {id: people[id]["name"] for id in ids}


def scene_of(state: State, id: str | None) -> Scene | None:
    return next((scene for scene in state.scenes() if scene.id == id), None)


def on_side(state: State, scene: Scene | None, side: Side) -> list[str]:
    npcs = (state.npcs[id] for id in (scene.present if scene else ()) if id in state.npcs)
    return [npc.id for npc in npcs if npc.side == side and npc.taking_part]


def usual_allies(state: State, scene: Scene | None, party: Sequence[str]) -> list[str]:
    following = (npc for npc in state.npcs.values() if npc.companion_of in party)
    companions = (npc.id for npc in following if npc.side == "ally" and npc.taking_part)
    return list(dict.fromkeys([*on_side(state, scene, "ally"), *companions]))


def _make_foes(play: Play, wanted: Sequence[Foes], demonic: bool) -> list[str]:
    made: list[str] = []
    ranks = [foes.rank for foes in wanted for _ in range(foes.count)]
    for foes in wanted:
        for _ in range(foes.count):
            name = RANK_NAMES[foes.rank]
            if ranks.count(foes.rank) > 1:
                name += f" {ranks[: len(made) + 1].count(foes.rank)}"
            npc = make_npc(play, name, foes.rank, threat=foes.threat)
            npc.shards, npc.limit, npc.demonic = foes.shards, foes.limit, demonic
            made.append(npc.id)
    return made


def _take_sides(state: State, foes: Sequence[str], allies: Sequence[str]) -> None:
    for npc in state.npcs.values():
        if npc.id in foes:
            npc.hidden, npc.companion_of, npc.side = False, None, "foe"
        elif npc.id in allies:
            npc.hidden, npc.side = False, "ally"
        else:
            npc.side = "bystander"


def _clear(state: State, party: Sequence[str], fighters: Sequence[str]) -> None:
    """Drop whoever has no bearing on the fight, so that it takes no longer in a large campaign."""
    for character in state.characters.values():
        character.absent = character.id not in party
    kept = {*fighters, *(character.quarry for character in state.characters.values())}
    kept |= {p.incarnation for c in state.characters.values() for p in c.powers.values()}
    for relationship in state.relationships.values():
        kept |= relationship.strings.keys() if relationship.strings.keys() & party else set()
    state.npcs = {id: npc for id, npc in state.npcs.items() if id in kept or npc.companion_of}
    people = state.characters.keys() | state.npcs.keys()
    relationships = state.relationships.items()
    state.relationships = {id: r for id, r in relationships if r.strings.keys() <= people}
    for scene in state.scenes():
        scene.present = [id for id in scene.present if id in party or id in state.npcs]
    owners = {STORY, *people, *state.relationships, *(scene.id for scene in state.scenes())}
    state.aspects = {id: aspect for id, aspect in state.aspects.items() if aspect.on in owners}
    state.debts, state.prompts, state.one_offs, state.fight = {}, {}, {}, None
    state.progress = type(state.progress)()


def arena_for(campaign: State, matchup: Matchup) -> Arena:
    if not 0 < len(matchup.characters) + len(matchup.recruits) <= MOST_PARTY:
        raise Refusal("bad_party", f"Choose a party of 1 to {MOST_PARTY} characters.")
    state = campaign.model_copy(deep=True)
    state.aside, state.prompts = ShardsAside(serial=state.aside.serial), {}
    play = playing(state)
    if state.scene and state.scene.id != matchup.scene:
        play.game.scene_ended(play)
        state.scene = None
    if dead := [id for id in matchup.characters if not state.characters[id].in_play]:
        name = state.characters[dead[0]].name
        raise Refusal("bad_party", f"{name} dies when the current scene ends. Leave them out.")
    state.prepared = {id: scene for id, scene in state.prepared.items() if id == matchup.scene}
    recruiter = Recruiter(state)
    wanted = [recruiter.chosen(id, matchup.stunt, matchup.advances) for id in matchup.recruits]
    party = [*matchup.characters, *recruiter.enlist(play, wanted, matchup.characters)]
    return set_up(play, party, matchup)


def set_up(play: Play, party: Sequence[str], matchup: Matchup) -> Arena:
    """Bring on the NPCs of a matchup, at a table of the lab's own that has the party."""
    state = play.state
    strike = rule_of(play, "strike")
    if unarmed := [id for id in party if not strike.is_for(state.characters[id].playbook)]:
        name = state.characters[unarmed[0]].name
        raise Refusal(
            "bad_party", f"The lab fights with {strike.name}, which {name} cannot roll here."
        )
    advances = [len(state.characters[id].advances) for id in party]
    meant = foes_for(play, matchup.difficulty, advances) if matchup.difficulty else []
    extras = [*meant, *matchup.extras]
    if not 0 < len(matchup.npcs) + sum(foes.count for foes in extras) <= MOST_FOES:
        raise Refusal("bad_foes", f"Choose 1 to {MOST_FOES} foes.")
    foes = [*matchup.npcs, *_make_foes(play, extras, matchup.demonic)]
    scene = scene_of(state, matchup.scene)
    friends = usual_allies(state, scene, party) if matchup.allies is None else matchup.allies
    newcomers = (id for id in party if id not in matchup.characters)
    friends = [*friends, *usual_allies(state, None, [*newcomers])]
    allies = [id for id in dict.fromkeys(friends) if id not in foes]
    if len(allies) > MOST_ALLIES:
        raise Refusal("bad_allies", f"Choose at most {MOST_ALLIES} allies.")
    _take_sides(state, foes, allies)
    _clear(state, party, [*foes, *allies])
    document = state.model_dump(mode="json")
    return Arena(document, party, foes, allies, matchup.scene, matchup.rested, meant)
