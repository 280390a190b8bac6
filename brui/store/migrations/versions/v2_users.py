"""Finds logs by subject and by their beginning, and counts how often a subject was erased."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    # With the default, a replica of the earlier release can go on writing until it is replaced.
    op.add_column("brui_logs", sa.Column("begun_at", sa.Double, nullable=False, server_default="0"))
    op.execute("UPDATE brui_logs SET begun_at = written_at")
    op.create_index("ix_brui_logs_begun_at", "brui_logs", ["begun_at"])
    op.create_index("ix_brui_logs_subject", "brui_logs", ["subject", "begun_at"])
    op.create_table(
        "brui_erasures",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("times", sa.Integer, nullable=False),
    )
