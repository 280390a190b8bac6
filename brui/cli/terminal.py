"""Writes to the terminal. Text from users, models and actions stays text."""

import logging
import re
import sys
import traceback

from rich.console import Console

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
