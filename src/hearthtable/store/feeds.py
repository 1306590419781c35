"""Where each campaign's rolls are posted, and how far the posting has got."""

from dataclasses import asdict, dataclass, field

from sqlalchemy import Column, ForeignKey, Integer, Table, Text, delete, insert, select, update

from hearthtable.store.schema import campaigns, metadata
from hearthtable.store.store import Store

feeds = Table(
    "feeds",
    metadata,
    Column("campaign", Text, ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True),
    Column("url", Text, nullable=False),
    Column("since", Integer, nullable=False),
    Column("delivered", Integer, nullable=False),
    Column("problem", Text),
)

posts = Table(
    "feed_posts",
    metadata,
    Column("campaign", Text, ForeignKey("feeds.campaign", ondelete="CASCADE"), primary_key=True),
    Column("move", Text, primary_key=True),
    Column("part", Integer, primary_key=True),
    Column("message", Text, nullable=False),
    Column("content", Text, nullable=False),
)


@dataclass(frozen=True)
class Feed:
    campaign: str
    url: str = field(repr=False)
    # Versions of the campaign: nothing up to `since` is posted, and all up to `delivered` was.
    since: int
    delivered: int
    # Why the feed has stopped for good, if it has.
    problem: str | None = None


@dataclass(frozen=True)
class Post:
    message: str
    content: str


class Feeds:
    def __init__(self, store: Store) -> None:
        self._store = store

    def get(self, campaign: str) -> Feed | None:
        with self._store.reading() as db:
            row = db.execute(select(feeds).where(feeds.c.campaign == campaign)).first()
        return Feed(*row) if row else None

    def behind(self) -> list[tuple[Feed, int]]:
        """The running feeds that have something to look at, each with its campaign's version."""
        query = (
            select(feeds, campaigns.c.version).join(campaigns).where(campaigns.c.status == "live")
        )
        running = query.where(feeds.c.problem.is_(None), feeds.c.delivered != campaigns.c.version)
        with self._store.reading() as db:
            return [(Feed(*row[:-1]), row.version) for row in db.execute(running)]

    def replace(self, campaign: str, feed: Feed | None) -> None:
        with self._store.writing() as db:
            db.execute(delete(feeds).where(feeds.c.campaign == campaign))
            if feed:
                db.execute(insert(feeds), asdict(feed))

    def amend(self, feed: Feed, **values: object) -> None:
        """Does nothing if the GM has replaced the feed meanwhile."""
        same = (feeds.c.campaign == feed.campaign, feeds.c.since == feed.since)
        with self._store.writing() as db:
            db.execute(update(feeds).where(*same).values(values))

    def posts(self, feed: Feed, move: str) -> dict[int, Post]:
        query = select(posts).where(posts.c.campaign == feed.campaign, posts.c.move == move)
        with self._store.reading() as db:
            return {row.part: Post(row.message, row.content) for row in db.execute(query)}

    def record(self, feed: Feed, move: str, part: int, post: Post) -> None:
        place = {"campaign": feed.campaign, "move": move, "part": part}
        with self._store.writing() as db:
            since = select(feeds.c.since).where(feeds.c.campaign == feed.campaign)
            if db.scalar(since) == feed.since:
                db.execute(delete(posts).filter_by(**place))
                db.execute(insert(posts), place | asdict(post))
