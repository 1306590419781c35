"""The tables as the newest migration leaves them."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

metadata = MetaData()


def _campaign() -> Column[str]:
    return Column("campaign", Text, ForeignKey("campaigns.id"), primary_key=True)


campaigns = Table(
    "campaigns",
    metadata,
    Column("id", Text, primary_key=True),
    Column("game", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("format", Integer, nullable=False),
    Column("version", Integer, nullable=False),
    # Kept readable, unlike seats' tokens, because the GM shows it again at every session.
    Column("invite", Text, nullable=False),
    Column("played", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("begun", Integer, nullable=False),
    Column("log_size", Integer, nullable=False),
    Column("state", JSON, nullable=False),
)

# Not a column of `campaigns`, where SQLite would have to read past each state to list it.
imports = Table(
    "imports",
    metadata,
    Column("campaign", Text, ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True),
    Column("at", Text, nullable=False),
)

creators = Table(
    "creators",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("made", Text, nullable=False),
    Column("token_hash", Text, nullable=False),
)

tv_codes = Table(
    "tv_codes",
    metadata,
    Column("code", Text, primary_key=True),
    Column("token_hash", Text, nullable=False),
    # In seconds since 1970.
    Column("until", BigInteger, nullable=False),
)

seats = Table(
    "seats",
    metadata,
    _campaign(),
    Column("id", Text, primary_key=True),
    Column("position", Integer, nullable=False),
    Column("name", Text, nullable=False),
    Column("role", Text, nullable=False),
    Column("token_hash", Text),
    Column("returning_hash", Text),
)

knocks = Table(
    "knocks",
    metadata,
    Column("campaign", Text, ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True),
    Column("token_hash", Text, primary_key=True),
    Column("position", Integer, nullable=False),
    Column("name", Text, nullable=False),
)

pages = Table(
    "pages",
    metadata,
    Column("campaign", Text, ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True),
    Column("id", Text, primary_key=True),
    # The campaign's version when the row last changed, or 0 if it came with an import or a restore.
    Column("version", Integer, nullable=False),
    Column("size", Integer, nullable=False),
    *(
        Column(name, Text, nullable=False)
        for name in ("title", "writer", "changed", "purpose", "opening", "revision")
    ),
    *(Column(name, Boolean, nullable=False) for name in ("everyone", "open", "pinned", "deleted")),
    *(
        Column(name, JSON, nullable=False)
        for name in ("seats", "unread", "pictures", "links", "picture", "formerly", "shown")
    ),
    # These come last, so that SQLite reads the rest without reading past them.
    Column("words", Text, nullable=False),
    Column("text", Text, nullable=False),
    Index("pages_by_version", "campaign", "version"),
)

pictures = Table(
    "pictures",
    metadata,
    Column("campaign", Text, ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True),
    Column("id", Text, primary_key=True),
    Column("seat", Text, nullable=False),
    Column("at", Text, nullable=False),
    Column("width", Integer, nullable=False),
    Column("height", Integer, nullable=False),
    Column("digest", Text, nullable=False),
    Column("size", Integer, nullable=False),
    # Last, since SQLite reads past every column before the one that it wants.
    Column("small", LargeBinary, nullable=False),
    Column("large", LargeBinary, nullable=False),
)

playtesting = Table(
    "playtesting",
    metadata,
    Column("campaign", Text, ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True),
    Column("id", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("size", Integer, nullable=False),
    Column("body", JSON, nullable=False),
)

journal = Table(
    "journal",
    metadata,
    _campaign(),
    Column("version", Integer, primary_key=True),
    Column("seat", Text),
    Column("move", Text, nullable=False),
    Column("rolled", Boolean, nullable=False),
    Column("revealed", Boolean, nullable=False),
    Column("gm_summary", Text, nullable=False),
    Column("players_summary", Text, nullable=False),
    Column("undoable", Boolean, nullable=False),
    Column("way_back", JSON, nullable=False),
    Column("key", Text),
    Column("fingerprint", Text),
    Column("made", JSON, nullable=False),
    Index("journal_by_key", "campaign", "key", unique=True),
    Index("journal_by_move", "campaign", "move", "version"),
    Index("journal_undoable", "campaign", "undoable", "version"),
)

log = Table(
    "log",
    metadata,
    _campaign(),
    Column("number", Integer, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("move", Text, nullable=False),
    Column("session", Integer, nullable=False),
    Column("at", Text, nullable=False),
    Column("by", Text),
    Column("undone", Boolean, nullable=False),
    # Who besides the GM may read it: "gm", "all", one seat's id, or several, each between spaces.
    Column("audience", Text, nullable=False),
    Column("event", JSON, nullable=False),
    # The rest follow from the event: see `clues.py`.
    Column("kind", Text, nullable=False, server_default=""),
    Column("about", Text, nullable=False, server_default=""),
    Column("gm_words", Text, nullable=False, server_default=""),
    # None if the players have the GM's wording, or none at all.
    Column("players_words", Text),
    Column("size", Integer, nullable=False, server_default="0"),
    Index("log_by_kind", "campaign", "kind", "number"),
    Index("log_by_version", "campaign", "version"),
    Index("log_by_session", "campaign", "session", "number"),
)
