"""Campaigns, their creators, seats, the journal and the log."""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, ForeignKey, Integer, Text

revision = "0001"
down_revision = None


def _campaign() -> Column[str]:
    return Column("campaign", Text, ForeignKey("campaigns.id"), primary_key=True)


def upgrade() -> None:
    op.create_table(
        "campaigns",
        Column("id", Text, primary_key=True),
        *(Column(name, Text, nullable=False) for name in ("game", "name", "invite", "played")),
        *(Column(name, Integer, nullable=False) for name in ("format", "version")),
        Column("status", Text, nullable=False),
        *(Column(name, Integer, nullable=False) for name in ("begun", "log_size")),
        Column("state", JSON, nullable=False),
    )
    op.create_table(
        "creators",
        Column("id", Text, primary_key=True),
        *(Column(name, Text, nullable=False) for name in ("name", "made", "token_hash")),
    )
    op.create_table(
        "seats",
        _campaign(),
        Column("id", Text, primary_key=True),
        Column("position", Integer, nullable=False),
        *(Column(name, Text, nullable=False) for name in ("name", "role")),
        *(Column(name, Text) for name in ("token_hash", "returning_hash")),
    )
    op.create_table(
        "journal",
        _campaign(),
        Column("version", Integer, primary_key=True),
        *(Column(name, Text) for name in ("seat", "key", "fingerprint")),
        *(Column(name, Text, nullable=False) for name in ("move", "gm_summary", "players_summary")),
        *(Column(name, Boolean, nullable=False) for name in ("rolled", "revealed", "undoable")),
        *(Column(name, JSON, nullable=False) for name in ("way_back", "made")),
    )
    op.create_index("journal_by_key", "journal", ["campaign", "key"], unique=True)
    op.create_index("journal_by_move", "journal", ["campaign", "move", "version"])
    op.create_index("journal_undoable", "journal", ["campaign", "undoable", "version"])
    op.create_table(
        "log",
        _campaign(),
        Column("number", Integer, primary_key=True),
        *(Column(name, Integer, nullable=False) for name in ("version", "session")),
        *(Column(name, Text, nullable=False) for name in ("move", "at", "audience")),
        Column("by", Text),
        Column("undone", Boolean, nullable=False),
        Column("event", JSON, nullable=False),
    )
    op.create_index("log_by_version", "log", ["campaign", "version"])
    op.create_index("log_by_session", "log", ["campaign", "session", "number"])
