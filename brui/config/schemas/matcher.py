"""A program that matches patterns, one for each line of its input. It imports nothing of brui, to start quickly.

A match holds the interpreter and cannot be interrupted. Only the end of its process stops one that takes too long.
"""

import faulthandler
import json
import sys
import time
from contextlib import suppress

from regress import Regex, RegressError

MAX_MATCH_S = 0.5
MAX_MEMORY_BYTES = 256 * 2**20


def compile_pattern(source: str) -> Regex:
    """By code points, as JSON Schema asks, or else by JavaScript's older and laxer grammar. Raises ValueError."""
    try:
        return Regex(source, "u")
    except RegressError as error:
        if "\\p{" not in source.lower():  # which that grammar would take for plain letters
            with suppress(RegressError):
                return Regex(source)
        raise ValueError(str(error)) from None


def main() -> None:
    with suppress(ImportError, ValueError):  # not every system can limit memory
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    for line in sys.stdin.buffer:
        source, text = json.loads(line)
        faulthandler.dump_traceback_later(MAX_MATCH_S, exit=True)
        start = time.thread_time()
        try:
            answer: bool | str = compile_pattern(source).find(text) is not None
        except ValueError as error:
            answer = str(error)
        faulthandler.cancel_dump_traceback_later()
        print(json.dumps([answer, time.thread_time() - start]), flush=True)


if __name__ == "__main__":
    main()
