"""`brui log`."""

import asyncio
from datetime import datetime
from typing import Annotated

import typer

from brui.cli.app_loader import AppArgument, load_app
from brui.cli.terminal import show_answer
from brui.errors import UsageError
from brui.runtime import Runtime
from brui.runtime.inputs import check_id
from brui.runtime.journal.record import Record
from brui.runtime.journal.wording import describe
from brui.values import as_text, cut


def log(
    app: AppArgument,
    run_id: Annotated[str | None, typer.Argument(help="Show this run in full.")] = None,
    limit: Annotated[int, typer.Option(min=1, help="How many of the latest runs to show.")] = 20,
) -> None:
    """Show who asked for what, what ran, and how it ended."""
    if run_id:
        check_id("RUN_ID", run_id)
    runtime = load_app(app, with_model=False)
    if runtime.config.store is None:
        raise UsageError("This application keeps its runs in memory. To keep them, set store: sqlite:///runs.db")
    records = asyncio.run(_read(runtime, limit, run_id))
    if run_id and not records:
        raise UsageError(f"There is no run {run_id!r}. List the latest with: brui log {app}")
    show_answer("\n\n".join(_entry(record, in_full=bool(run_id)) for record in reversed(records)) or "No runs yet.")


async def _read(runtime: Runtime, limit: int, run_id: str | None) -> list[Record]:
    async with runtime:
        return await runtime.journal.latest(limit, run_id)


def _entry(record: Record, *, in_full: bool) -> str:
    def field(name: str, text: str) -> str:
        # One line each, so that nobody's text can pass for another entry.
        return f"  {name:<9}{' '.join((text if in_full else cut(text, 300)).split())}"

    state = record.state
    when = datetime.fromtimestamp(record.request.at).astimezone().isoformat(" ", "seconds")
    lines = [f"{when}  {record.key.id}  {record.key.subject or '(no subject)'}  {state.status}"]
    lines.append(field("asked", record.request.text))
    for step in record.steps():
        status = "running" if step.is_running else step.status
        lines.append(field(status, describe(step.action, step.arguments, in_full=in_full)))
        if in_full and step.result is not None:
            lines.append(field("", f"result: {as_text(step.result)}"))
        if step.error:
            lines.append(field("", f"{'undo failed' if step.undo == 'failed' else 'error'}: {step.error}"))
    lines += [field(name, text) for name, text in (("reply", state.content), ("error", state.error)) if text]
    return "\n".join(lines)
