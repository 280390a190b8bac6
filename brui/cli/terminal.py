"""Reads and writes the terminal. Text from users, models and actions stays text."""

import asyncio
import logging
import re
import sys
import threading
import traceback
from concurrent.futures import Future
from dataclasses import asdict, replace

from pydantic_core import to_json
from rich.console import Console

from brui.errors import UsageError
from brui.events import ExecutionResult
from brui.values import in_words, json_form

# Control characters but tab and newline, and the marks that reverse the direction of what follows.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")

steps = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)
"""For everything but the answer, so that standard output can be piped."""


def printable(text: str) -> str:
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text.replace("\r\n", "\n"))


def show_answer(text: str, end: str = "\n") -> None:
    print(printable(text), end=end, file=sys.stdout, flush=True)


def show_step(text: str, style: str = "dim") -> None:
    steps.print(printable(text), style=style)


def show_error(text: str) -> None:
    show_step(f"error: {text}", "red")


def progress_line(done: float, total: float | None, text: str | None) -> str:
    amount = in_words(done) if total is None else f"{in_words(done)}/{in_words(total)}"
    return " ".join([amount, *(text or "").split()])


def json_line(result: ExecutionResult) -> str:
    actions = [replace(action, result=json_form(action.result)) for action in result.actions]
    return to_json(asdict(replace(result, actions=actions)), ensure_ascii=True).decode()


class StreamedAnswer:
    """An answer that is shown piece by piece, and whose line has to end before anything else is shown."""

    def __init__(self) -> None:
        self._is_open = False

    def add(self, piece: str) -> None:
        show_answer(piece if self._is_open else piece.lstrip(), end="")
        self._is_open = True

    def end_line(self) -> None:
        if self._is_open:
            show_answer("")
            self._is_open = False


async def read_line(prompt: str) -> str | None:
    """None at the end of the input."""
    if sys.stdin.isatty():
        steps.print(prompt, end="", style="bold")
    line: Future[str] = Future()
    line.set_running_or_notify_cancel()

    def read() -> None:
        try:
            line.set_result(sys.stdin.readline())
        except (OSError, ValueError) as error:
            line.set_exception(UsageError(f"Cannot read the input: {error}"))

    # A daemon, unlike the loop's own threads, does not keep the process alive after Ctrl-C.
    threading.Thread(target=read, daemon=True).start()
    return await asyncio.wrap_future(line) or None


class _LogLines(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        cause = record.exc_info and record.exc_info[1]
        where = ""
        if cause and (frames := traceback.extract_tb(cause.__traceback__)):
            where = f" {type(cause).__name__} at {frames[-1].filename}, line {frames[-1].lineno}."
        show_step(record.getMessage() + where)


def log_to_terminal() -> None:
    """Where the application has not set up logging, a warning is one line, without a traceback."""
    logging.lastResort = _LogLines(logging.WARNING)
