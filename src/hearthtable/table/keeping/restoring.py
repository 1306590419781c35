"""Putting a campaign back: as a backup has it, or as nearly as can be after damage."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from hearthtable.kernel.events import Event, Wording, counted
from hearthtable.kernel.refusal import Malformed, Missing, Refusal
from hearthtable.kernel.state import AnyState
from hearthtable.store import bulk, salvage
from hearthtable.store.failures import Damaged
from hearthtable.store.records import Campaign, Step
from hearthtable.store.store import Overtaken, Store
from hearthtable.table import limits
from hearthtable.table.effect import announcement, log_entries
from hearthtable.table.keeping.backups import Backups, opened, title_of
from hearthtable.table.keeping.importing import Arrival, read_backup
from hearthtable.table.keeping.remains import gather
from hearthtable.table.seats.tokens import new_id
from hearthtable.table.snapshot import Snapshot


@dataclass(frozen=True)
class Restored:
    campaign: Campaign
    # What the log now tells the table.
    said: Sequence[str]


def restore(store: Store, backups: Backups, path: Path, id: str | None = None) -> Restored:
    """Put a campaign back as a backup has it, after backing up what that replaces.

    With `id`, it must be that campaign's. A host may have copied a folder of backups.
    """
    with opened(path) as file:
        arrival = read_backup(file, path, backups.folder)
        then, said = arrival.snapshot, [f"The host restored {title_of(path)}."]
        if id not in (None, then.campaign.id):
            raise Refusal(
                "other_campaign",
                f"{path.name}, in the folder {id}, is a backup of campaign {then.campaign.id}. "
                "Move it out of the backups, or restore it by naming the file.",
            )
        present = salvage.campaign(store, then.campaign.id)
        if present:
            now, losses = _set_aside(store, backups, present, path)
            same_story = then.campaign.version >= present.begun
            claims, lapsed = _claims(now, then.state, same_story)
            # Links stay as they are now, so that none that was revoked works again.
            campaign = replace(then.campaign, invite=now.campaign.invite, status="live")
            document = then.document | {"aside": then.document["aside"] | {"claims": claims}}
            then = replace(then, campaign=campaign, document=document, seats=now.seats)
            said += [*losses, *lapsed]
        # Backing up the present has written again whichever of the lost files it could.
        if arrival.tally.lost and (lost := arrival.pictures.tally().lost):
            said.append(
                f"{counted(len(lost), 'picture')} could not be read from the folder “pictures” "
                "beside that backup."
            )
        return _put_back(store, backups, replace(arrival, snapshot=then), present, said)


def rescue(store: Store, backups: Backups, id: str) -> Restored:
    """Make a damaged or a lost campaign whole, with as much of its latest play as can be had."""
    present = salvage.campaign(store, id)
    if present is None:
        return _restore_newest(store, backups, id)
    if id not in backups.marked("damaged"):
        raise Refusal("not_damaged", "Nothing is wrong with this campaign.")
    remains = gather(store, backups, present)
    losses = [*remains.lost_play, *remains.lost_links] or ["Nothing was lost, but undo stops here."]
    said = ["This campaign was damaged, and the host restored it.", *losses]
    with opened(remains.path) as file:
        arrival = read_backup(file, remains.path, backups.folder)
        return _put_back(store, backups, arrival, present, said, remains.for_gm)


def upgrade(store: Store, backups: Backups, present: Campaign, path: Path) -> None:
    """Reading a backup brings it up to the newest format."""
    with opened(path) as file:
        arrival = read_backup(file, path, backups.folder)
        campaign = replace(arrival.snapshot.campaign, played=present.played)
        snapshot = replace(arrival.snapshot, campaign=campaign, seats=store.seats(present.id))
        _put_back(store, backups, replace(arrival, snapshot=snapshot), present, [])


def _restore_newest(store: Store, backups: Backups, id: str) -> Restored:
    passed_over = []
    for backup in backups.of(id):
        try:
            restored = restore(store, backups, backup.path, id)
        except Malformed as damage:
            passed_over.append(f"A newer backup was passed over: {damage}")
        else:
            later = "Anything played since is lost, and the links are as they were then."
            return replace(restored, said=[*restored.said, later, *passed_over])
    raise Missing("no_backup", "There is no sound backup of this campaign.")


def _set_aside(
    store: Store, backups: Backups, present: Campaign, restoring: Path
) -> tuple[Snapshot, Sequence[str]]:
    """Back up the campaign as it stands. Returns it, and which of its links are lost."""
    with suppress(Damaged):
        backups.take(store, present.id, "before-restore")
        if stored := store.load(present.id):
            return Snapshot.of(stored), []
    remains = gather(store, backups, present, restoring)
    with opened(remains.path) as file:
        return read_backup(file, remains.path, backups.folder).snapshot, remains.lost_links


def _claims(now: Snapshot, then: AnyState, same_story: bool) -> tuple[dict[str, str], list[str]]:
    """Everyone goes on playing whom they play now, or is told why they cannot."""
    in_both = then.characters.keys() & now.state.characters.keys()
    claims = {id: seat for id, seat in then.aside.claims.items() if id not in in_both}
    lapsed = []
    for id, seat in now.state.aside.claims.items():
        if id not in now.state.characters or seat not in now.players:
            continue
        name, earlier = now.state.characters[id].name, then.characters.get(id)
        # After a restore, ids are given out a second time.
        if earlier and (same_story or earlier.name == name):
            claims[id] = seat
        else:
            lapsed.append(f"{name}, whom {now.players[seat]} played, is not in that backup.")
    return claims, lapsed


def _put_back(
    store: Store,
    backups: Backups,
    arrival: Arrival,
    present: Campaign | None,
    said: Sequence[str],
    for_gm: Sequence[str] = (),
) -> Restored:
    snapshot, over = arrival.snapshot, present.version if present else None
    campaign = snapshot.campaign
    used = [campaign.version, over or 0, *(b.version for b in backups.of(campaign.id))]
    version = max(used) + 1
    events = [announcement(text, "restore") for text in said]
    events += [Event(kind="restore", gm=Wording(text=text)) for text in for_gm]
    first, session = snapshot.last_number + 1, snapshot.state.session
    told = log_entries(events, first, Step(version, None), session, None)
    size = campaign.log_size + limits.size_of(told)
    campaign = replace(campaign, version=version, begun=version, log_size=size)
    # A campaign that is still here has most of its pictures already.
    room = arrival.pages_size + (0 if present else arrival.tally.size)
    entries = chain(arrival.entries(), told)
    try:
        bulk.install(
            store,
            campaign,
            snapshot.document,
            snapshot.seats,
            bulk.Contents(entries, arrival.pages(), arrival.pictures, room, arrival.playtesting),
            holding=f"{campaign.id}.{new_id()}",
            over=over,
        )
    except Overtaken as error:
        message = "Someone played while it was being restored. Nothing changed; try again."
        raise Refusal("in_play", message) from error
    backups.unmark(campaign.id, "damaged", "erasing")
    return Restored(campaign, [*said, *for_gm])
