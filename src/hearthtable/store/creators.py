"""The links with which other GMs start campaigns on this host."""

from sqlalchemy import delete, insert, select

from hearthtable.store.records import Creator, columns_of, row_of
from hearthtable.store.schema import creators
from hearthtable.store.store import Store


def add(store: Store, creator: Creator, token_hash: str) -> None:
    with store.writing() as db:
        db.execute(insert(creators), row_of(creator) | {"token_hash": token_hash})


def remove(store: Store, id: str) -> bool:
    with store.writing() as db:
        return db.execute(delete(creators).where(creators.c.id == id)).rowcount == 1


def listed(store: Store) -> list[Creator]:
    query = select(*columns_of(creators, Creator)).order_by(creators.c.made, creators.c.name)
    with store.reading() as db:
        return [Creator(*row) for row in db.execute(query)]


def holding(store: Store, token_hash: str) -> Creator | None:
    query = select(*columns_of(creators, Creator)).where(creators.c.token_hash == token_hash)
    with store.reading() as db:
        row = db.execute(query).first()
    return Creator(*row) if row else None
