"""The rows of versions, remarks and pooled playtests. Each holds one document, read whole."""

from collections.abc import Iterable, Sequence

from pydantic_core import to_json
from sqlalchemy import Connection, delete, insert, select

from hearthtable.kernel.documents.model import Document
from hearthtable.store.records import Encoded
from hearthtable.store.schema import playtesting


def filed_row(id: str, filed: Document) -> Document:
    body = to_json(filed)
    keys = {"campaign": id, "id": filed["id"], "kind": filed["kind"]}
    return keys | {"size": len(body), "body": Encoded(body.decode())}


def read_filed(db: Connection, id: str, *kinds: str) -> list[Document]:
    """Of these kinds, or of all."""
    query = select(playtesting.c.id, playtesting.c.body).where(playtesting.c.campaign == id)
    rows = db.execute(query.where(playtesting.c.kind.in_(kinds)) if kinds else query)
    # Sorted here, since the databases order text differently.
    return [row.body for row in sorted(rows, key=lambda row: row.id)]


def write_filed(db: Connection, id: str, filed: Sequence[Document], gone: Iterable[str]) -> None:
    """Each takes the place of any with its id."""
    ids = [*gone, *(each["id"] for each in filed)]
    db.execute(delete(playtesting).where(playtesting.c.campaign == id, playtesting.c.id.in_(ids)))
    if filed:
        db.execute(insert(playtesting), [filed_row(id, each) for each in filed])
