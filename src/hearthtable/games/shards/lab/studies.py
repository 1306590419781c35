"""The studies of Jewel Shards."""

from hearthtable.games.shards.homebrew.commands import LoadHomebrew
from hearthtable.games.shards.lab import (
    advances,
    balance,
    fights,
    playbooks,
    pools,
    record,
    versions,
    worth,
)
from hearthtable.games.shards.lab.specimens import playing
from hearthtable.games.shards.state import State
from hearthtable.kernel.documents.model import NAME_LIMIT
from hearthtable.kernel.studies.lab import Lab
from hearthtable.kernel.studies.study import Study, always
from hearthtable.lab.record import dice_form, is_long

STUDIES = (
    Study("pool", "Pools", "Any pool’s distribution, or two side by side.", pools.run, pools.form),
    Study(
        "worth",
        "Worth",
        "What each Power tag, step, shard and Condition is worth, in points of success.",
        worth.run,
        worth.form,
    ),
    Study(
        "advances",
        "Advances",
        "What each advance is worth, in points of success.",
        advances.run,
        advances.form,
        slow=always,
    ),
    Study(
        "playbooks",
        "Playbooks",
        "Every Ability on every move: new, after five advances, and along the damage track.",
        playbooks.run,
        playbooks.form,
        slow=always,
        reshaped_by={"playbook": []},
    ),
    Study(
        "fight",
        "Fights",
        "A party against its foes, played many times over with the game’s own rules.",
        fights.run,
        fights.form,
        gm_only=True,
        slow=always,
        button="Fight it out",
        of_scene="Would they win?",
        reshaped_by={"scene": ["npcs"]},
    ),
    Study(
        "record",
        "Record",
        "The moves that a campaign has used, and its tiers rolled against tiers expected.",
        record.run,
        dice_form,
        reads_log=True,
        slow=is_long,
    ),
    Study(
        "versions",
        "Versions",
        "Two versions of the rules side by side: what differs, the odds, and a fight under each.",
        versions.run,
        versions.form,
        gm_only=True,
        reads_versions=True,
        slow=always,
        button="Compare them",
    ),
    Study(
        "balance",
        "Balance",
        "What the lab finds in the draft’s numbers, as a campaign plays them.",
        balance.run,
        balance.form,
        slow=always,
        button="Work it out",
    ),
)


def with_homebrew(state: State, name: str, text: str) -> State:
    """A copy with the file loaded, refused just where a table would refuse it."""
    play = playing(state.model_copy(deep=True))
    LoadHomebrew(name=name[-NAME_LIMIT:], text=text).run(play)
    return play.state


LAB = Lab(STUDIES, with_homebrew=with_homebrew)
