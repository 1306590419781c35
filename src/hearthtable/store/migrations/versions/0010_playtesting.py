"""What playtesting leaves: versions of the rules, remarks on them, and other tables' playtests."""

from alembic import op
from sqlalchemy import JSON, Column, ForeignKey, Integer, Text

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "playtesting",
        Column("campaign", Text, ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True),
        Column("id", Text, primary_key=True),
        Column("kind", Text, nullable=False),
        Column("size", Integer, nullable=False),
        Column("body", JSON, nullable=False),
    )
