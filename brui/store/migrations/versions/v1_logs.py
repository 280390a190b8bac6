"""Logs and their entries."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "brui_logs",
        *(sa.Column(name, sa.Text, primary_key=True) for name in ("id", "subject", "kind")),
        sa.Column("length", sa.Integer, nullable=False),
        sa.Column("held_until", sa.Double, nullable=False),
        sa.Column("written_at", sa.Double, nullable=False, index=True),
    )
    op.create_table(
        "brui_entries",
        *(sa.Column(name, sa.Text, primary_key=True) for name in ("id", "subject", "kind")),
        sa.Column("position", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("entry", sa.Text, nullable=False),
        sa.ForeignKeyConstraint(
            ["id", "subject", "kind"],
            ["brui_logs.id", "brui_logs.subject", "brui_logs.kind"],
            ondelete="CASCADE",
        ),
    )
