"""Scripts, sessions, turns, blobs and grants."""

from alembic import op
from sqlalchemy import Column, ForeignKey, Integer, LargeBinary, Text

revision = "0001"
down_revision = None


def _session_id() -> Column[str]:
    session = ForeignKey("sessions.id", ondelete="CASCADE")
    return Column("session_id", Text, session, primary_key=True)


def upgrade() -> None:
    op.create_table(
        "scripts",
        Column("digest", Text, primary_key=True),
        Column("content", Text, nullable=False),
    )
    op.create_table(
        "sessions",
        Column("id", Text, primary_key=True),
        Column("script_digest", Text, ForeignKey("scripts.digest"), nullable=False, index=True),
        *(Column(name, Text, nullable=False) for name in ("script", "language")),
        Column("revision", Integer, nullable=False),
        *(Column(name, Text, nullable=False) for name in ("status", "flags", "started", "updated")),
        Column("headway", Text),
    )
    op.create_table(
        "turns",
        _session_id(),
        Column("revision", Integer, primary_key=True),
        Column("idempotency_key", Text),
        Column("content", Text, nullable=False),
    )
    op.create_index(
        "ix_turns_idempotency_key", "turns", ["session_id", "idempotency_key"], unique=True
    )
    op.create_table(
        "blobs",
        _session_id(),
        Column("digest", Text, primary_key=True),
        Column("content", LargeBinary, nullable=False),
    )
    op.create_table(
        "grants",
        Column("id", Text, primary_key=True),
        Column("token_hash", Text, nullable=False, index=True, unique=True),
        *(Column(name, Text, nullable=False) for name in ("audience", "created", "terms")),
        Column("session_id", Text, ForeignKey("sessions.id", ondelete="CASCADE"), index=True),
    )
