"""Every command that a campaign accepts: the table's own and its game's."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from hearthtable.kernel.commands import Command, by_type, parse_command
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.game import Game
from hearthtable.table.adventures.bringing import BringAdventure
from hearthtable.table.notebook import deleting, handouts, pins, sharing, summaries, writing
from hearthtable.table.pictures.placing import SetPicture
from hearthtable.table.playtest import pooling, remarks, versions
from hearthtable.table.seats import knocking, seating
from hearthtable.table.tv.pairing import PairScreen
from hearthtable.table.tv.remote import ShowOnTv
from hearthtable.table.undo import Undo

TABLE_COMMANDS = by_type(
    Undo,
    BringAdventure,
    SetPicture,
    ShowOnTv,
    PairScreen,
    writing.WritePage,
    writing.SetGmNote,
    sharing.SharePage,
    deleting.DeletePage,
    deleting.UndeletePage,
    deleting.ErasePage,
    handouts.ShowHandout,
    handouts.PutAwayHandout,
    handouts.TakeDownHandout,
    handouts.TakeBackHandout,
    pins.PinPage,
    summaries.OpenSummary,
    versions.NameVersion,
    versions.PlayVersion,
    versions.LoadVersion,
    versions.RemoveVersion,
    remarks.Confused,
    remarks.AnswerQuestions,
    remarks.RewordRemark,
    remarks.RemoveRemark,
    pooling.PoolPlaytest,
    pooling.RemovePlaytest,
    knocking.AnswerKnocks,
    seating.AnswerReturn,
    seating.ReissueLink,
    seating.RevokeSeat,
    seating.AddScreen,
    seating.NewInvite,
    seating.RenameCampaign,
)


@cache
def commands_of(game: Game[Any]) -> Mapping[str, type[Command]]:
    """Where both have a command of one name, the table's stands in front of the game's."""
    return {**game.commands, **TABLE_COMMANDS}


def parse(game: Game[Any], body: Document) -> Command:
    return parse_command(commands_of(game), body)
