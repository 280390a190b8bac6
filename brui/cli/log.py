"""`brui log`."""

import asyncio
import math
import re
import sys
from collections.abc import Awaitable
from contextlib import redirect_stdout
from datetime import datetime
from typing import Annotated

import typer
from pydantic_core import to_json

from brui.cli.app_loader import AppArgument, load_app
from brui.cli.terminal import json_line, show_answer
from brui.errors import UsageError
from brui.runtime import Runtime
from brui.runtime.inputs import check_id
from brui.runtime.journal.record import Record
from brui.runtime.journal.wording import describe
from brui.values import as_text, cut

_AGE = re.compile(r"(\d{1,9})([smhd])")
_UNIT_S = {"s": 1, "m": 60, "h": 3600, "d": 86_400}
_TIMES = "a date, a time such as 2027-01-31T09:00, or an age such as 30m, 2h or 7d"


def log(
    app: AppArgument,
    run_id: Annotated[str | None, typer.Argument(help="Show this run in full.")] = None,
    limit: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many of the latest runs to show.")] = 20,
    subject: Annotated[str | None, typer.Option("--subject", "--user", help="Only this user's runs.")] = None,
    since: Annotated[str | None, typer.Option(help=f"Only runs that began at or after {_TIMES}.")] = None,
    until: Annotated[str | None, typer.Option(help="Only runs that began before this, in the same forms.")] = None,
    json: Annotated[bool, typer.Option("--json", help="Print each run as one line of JSON.")] = False,
    forget: Annotated[
        str | None, typer.Option(metavar="SUBJECT", help="Erase this user's runs and conversations, for good.")
    ] = None,
) -> None:
    """Show who asked for what, what ran, and how it ended."""
    for name, value in (("RUN_ID", run_id), ("--subject", subject), ("--forget", forget)):
        if value is not None:
            check_id(name, value)
    is_filtered = bool(run_id or subject or since or until)
    if forget and is_filtered:
        raise UsageError("--forget erases all of that user's runs. Leave out RUN_ID, --subject, --since and --until.")
    with redirect_stdout(sys.stderr):  # what the application prints is no part of the log
        runtime = load_app(app, with_model=False)
    if runtime.config.store is None:
        raise UsageError("This application keeps its runs in memory. To keep them, set store: sqlite:///runs.db")
    if forget:
        asyncio.run(_closing(runtime, runtime.forget(forget)))
        show_answer(
            to_json({"forgotten": forget}).decode() if json else f"The runs and conversations of {forget} are erased."
        )
        return
    now_s = runtime.clock.unix_s()
    since_s = _unix_time("--since", since, now_s) if since else -math.inf
    until_s = _unix_time("--until", until, now_s) if until else math.inf
    records = asyncio.run(_closing(runtime, runtime.journal.latest(limit, run_id, subject, since_s, until_s)))
    if run_id and not records:
        raise UsageError(f"There is no run {run_id!r}. List the latest with: brui log {app}")
    if json:
        for record in reversed(records):
            print(json_line(runtime.journal.result_of(record)))
    else:
        entries = "\n\n".join(_entry(record, in_full=bool(run_id)) for record in reversed(records))
        show_answer(entries or ("No such runs." if is_filtered else "No runs yet."))


async def _closing[T](runtime: Runtime, work: Awaitable[T]) -> T:
    async with runtime:
        return await work


def _unix_time(option: str, text: str, now_s: float) -> float:
    """A time without an offset is the machine's, like those that the log shows."""
    if age := _AGE.fullmatch(text):
        return now_s - int(age[1]) * _UNIT_S[age[2]]
    try:
        return datetime.fromisoformat(text).timestamp()
    except ValueError, OverflowError:
        raise UsageError(f"{option} should be {_TIMES}, not {text!r}.") from None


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
