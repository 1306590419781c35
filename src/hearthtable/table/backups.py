"""Backups: a folder for each campaign, of compressed exports that include the keys to its seats."""

import gzip
import os
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, Literal, cast

from hearthtable.kernel.refusal import Malformed, Missing, Refusal, Unavailable
from hearthtable.store import bulk
from hearthtable.store.records import Campaign
from hearthtable.store.store import Overtaken, Store
from hearthtable.table.exporting import export
from hearthtable.table.importing import read_campaign
from hearthtable.table.pieces import Pieces
from hearthtable.table.tokens import new_id

# Counted in days and months of play, so that a campaign that rests loses none.
KEPT_NEWEST, KEPT_DAYS, KEPT_MONTHS = 6, 10, 12
KEPT_FOR_EACH_REASON = 5

Reason = Literal["", "before-upgrade", "before-restore"]

_STAMP = "%Y%m%dT%H%M%SZ"
_FILE = re.compile(r"(\d{8}T\d{6}Z)-v(\d+)(?:-([a-z-]+))?\.json\.gz")


@dataclass(frozen=True, order=True)
class Backup:
    # The version comes first because it only ever rises, which a laptop's clock may not.
    version: int
    made: datetime
    reason: str
    path: Path


@contextmanager
def opened(path: Path) -> Iterator[IO[bytes]]:
    """An export, or a backup if it ends in .gz."""
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            yield cast(IO[bytes], file)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise Malformed("damaged_file", f"{path.name} is damaged or cut short.") from error
    except OSError as error:
        raise Refusal("unreadable", f"{path.name} cannot be read: {error.strerror}.") from error


class Backups:
    """Every method blocks."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def of(self, id: str) -> list[Backup]:
        """Newest first."""
        found = []
        for path in (self.folder / id).glob("*.json.gz"):
            if parts := _FILE.fullmatch(path.name):
                made = datetime.strptime(parts[1], _STAMP).replace(tzinfo=UTC)
                found.append(Backup(int(parts[2]), made, parts[3] or "", path))
        return sorted(found, reverse=True)

    def ids(self) -> list[str]:
        return sorted({path.parent.name for path in self.folder.glob("*/*Z-v*.json.gz")})

    def find(self, id: str, name: str) -> Backup:
        for backup in self.of(id):
            if backup.path.name == name:
                return backup
        raise Missing("no_backup", "There is no such backup.")

    def name_of(self, id: str) -> str:
        for backup in self.of(id):
            try:
                with opened(backup.path) as file:
                    return str(next(v for key, v in Pieces(file).members("log") if key == "name"))
            except (Refusal, StopIteration):
                continue
        return id

    def take(self, store: Store, id: str, reason: Reason = "") -> Path:
        outline = bulk.outline(store, id)
        parts = (datetime.now(UTC).strftime(_STAMP), f"v{outline.version}", reason)
        path = self.folder / id / f"{'-'.join(filter(None, parts))}.json.gz"
        unfinished = path.with_name(f"{new_id()}.part")
        try:
            for folder in (self.folder, path.parent):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            try:
                with unfinished.open("wb") as file:
                    with gzip.GzipFile("", "wb", 5, file) as packed:
                        packed.writelines(export(store, outline, keys=True))
                    file.flush()
                    os.fsync(file.fileno())
                unfinished.replace(path)
            finally:
                unfinished.unlink(missing_ok=True)
            self._rotate(id)
        except OSError as error:
            message = f"A backup could not be written in {self.folder}: {error.strerror}."
            raise Unavailable("no_backup", message) from error
        return path

    def is_due(self, campaign: Campaign) -> bool:
        return all(backup.version != campaign.version for backup in self.of(campaign.id))

    def _rotate(self, id: str) -> None:
        backups = self.of(id)
        for backup in set(backups) - worth_keeping(backups):
            backup.path.unlink(missing_ok=True)
        for left in (self.folder / id).glob("*.part"):
            if left.stat().st_mtime < datetime.now(UTC).timestamp() - 3600:
                left.unlink(missing_ok=True)

    def restore(self, store: Store, path: Path, *, upgrading: bool = False) -> Campaign:
        """Put a campaign back as a backup has it, after backing up what that replaces."""
        with opened(path) as file:
            # Not put through an import's checks of the rules: whatever was played must come back.
            arrival = read_campaign(file)
            keys, snapshot = arrival.keys, arrival.snapshot
            if keys is None:
                raise Malformed("not_a_backup", f"{path.name} is an export. Import it instead.")
            campaign = replace(snapshot.campaign, id=keys.id, invite=keys.invite)
            seats = [replace(s, token_hash=keys.token_hashes.get(s.id)) for s in snapshot.seats]
            known = (*store.campaigns(), *store.campaigns("deleted"))
            present = next((c for c in known if c.id == keys.id), None)
            if keys.deleted and (upgrading or not present):
                campaign = replace(campaign, status="deleted")
            if present and upgrading:
                campaign = replace(campaign, played=present.played)
            elif present:
                self.take(store, keys.id, "before-restore")
                # Links stay as they are now, so that none that was revoked works again.
                campaign = replace(campaign, invite=present.invite)
                seats = list(store.seats(keys.id))
            used = [present.version if present else 0, *(b.version for b in self.of(keys.id))]
            version = max(campaign.version, *used) + 1
            campaign = replace(campaign, version=version, begun=version)
            over = present.version if present else None
            try:
                entries = arrival.entries()
                bulk.install(
                    store,
                    campaign,
                    snapshot.document,
                    seats,
                    entries,
                    holding=new_id(),
                    over=over,
                    afresh=not upgrading,
                )
            except Overtaken as error:
                message = "Someone played while it was being restored. Nothing changed; try again."
                raise Refusal("in_play", message) from error
            return campaign


def worth_keeping(newest_first: Sequence[Backup]) -> set[Backup]:
    kept = set(newest_first[:KEPT_NEWEST])
    for period, most in (("%Y%m%d", KEPT_DAYS), ("%Y%m", KEPT_MONTHS)):
        last_of: dict[str, Backup] = {}
        for backup in newest_first:
            last_of.setdefault(backup.made.strftime(period), backup)
        kept.update(list(last_of.values())[:most])
    for reason in {backup.reason for backup in newest_first} - {""}:
        kept.update([b for b in newest_first if b.reason == reason][:KEPT_FOR_EACH_REASON])
    return kept
