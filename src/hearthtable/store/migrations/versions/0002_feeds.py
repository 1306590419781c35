"""Discord feeds, and the messages that they have posted."""

from alembic import op
from sqlalchemy import Column, ForeignKey, Integer, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "feeds",
        Column("campaign", Text, ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True),
        Column("url", Text, nullable=False),
        *(Column(name, Integer, nullable=False) for name in ("since", "delivered")),
        Column("problem", Text),
    )
    op.create_table(
        "feed_posts",
        Column(
            "campaign", Text, ForeignKey("feeds.campaign", ondelete="CASCADE"), primary_key=True
        ),
        Column("move", Text, primary_key=True),
        Column("part", Integer, primary_key=True),
        *(Column(name, Text, nullable=False) for name in ("message", "content")),
    )
