"""Deleting a campaign only closes it, so bringing it back loses nothing, not even a link."""

from dataclasses import replace

from hearthtable.kernel.refusal import Refusal
from hearthtable.table.effect import Effect
from hearthtable.table.snapshot import Snapshot


def delete(snapshot: Snapshot) -> Effect:
    return Effect(campaign=replace(snapshot.unless_deleted().campaign, status="deleted"))


def undelete(snapshot: Snapshot) -> Effect:
    if snapshot.campaign.status != "deleted":
        raise Refusal("not_deleted", "This campaign has not been deleted.")
    return Effect(campaign=replace(snapshot.campaign, status="live"))
