"""Jewel Shards, as the table meets it."""

from collections.abc import Iterator

from hearthtable.games.shards.aliases import Play
from hearthtable.games.shards.campaign import wiring as campaign
from hearthtable.games.shards.making import Choices, make_character
from hearthtable.games.shards.state import State
from hearthtable.kernel.game import Game


class JewelShards(Game[State]):
    id = "shards"
    title = "Jewel Shards"
    pitch = "Demons, castaways and messy loyalties, on the trail of a shattered jewel."
    gm_title = "Demon Lord"
    demo_name = "The Bell Under the Lake"
    place = 10
    state_type = State
    own_commands = campaign.COMMANDS
    own_sections = campaign.SECTIONS

    def stage_demo(self, play: Play) -> None:
        make_character(
            play, Choices(name="Kurogane", playbook="demon", ability="half-demon", stunt="armor")
        )
        make_character(
            play, Choices(name="Mio", playbook="isekai", ability="nobody", stunt="secret-destiny")
        )

    def faults(self, state: State) -> Iterator[str]:
        return campaign.faults(state)

    def session_started(self, play: Play) -> None:
        campaign.session_started(play)

    def forget(self, play: Play, id: str) -> None:
        campaign.forget(play, id)

    def settle(self, play: Play) -> None:
        campaign.settle(play)


GAME = JewelShards()
