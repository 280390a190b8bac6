"""Alembic's entry point. `brui.store.database` supplies the connection and the transaction."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], version_table="brui_version")
context.run_migrations()
