"""JavaScript's regular expressions. A match that is not sure to be quick is made in another process."""

import atexit
import json
import math
import os
import re
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

import regress

from brui.config.schemas import matcher
from brui.config.schemas.allowance import TooSlow, charge, leave_the_loop, tick
from brui.threads import after_fork
from brui.values import valid_text

MAX_PATTERN_CHARS = 20_000
# What stays within a few milliseconds, at the slowest.
_QUICK_PATTERN_CHARS = 200
_QUICK_STEPS = 1_000_000
_MAX_IDLE_MATCHERS = 2

_CLASS = r"\[(?:\\.|[^\]\\])*+\]?"
_TOKEN = re.compile(
    rf"{_CLASS}|\\[pP]\{{[\w=]*+\}}|\\.|\((?:\?(?:<[=!]|<\w*+>|[=!]|[a-z-]*+:))?"
    r"|(?P<repeat>[*+?]|\{(?P<least>\d++)(?P<comma>,(?P<most>\d++)?)?\})\??|.",
    re.DOTALL,
)
_OUTSIDE_A_CLASS = re.compile(rf"{_CLASS}|\\.|\(\?P<|\(\?P=(\w++)\)", re.DOTALL)
_INSIDE_A_CLASS = re.compile(r"\\(?:[dsw]|p\{[\w=]*+\})-|\\.", re.DOTALL | re.IGNORECASE)
_PYTHONS = {r"\A": "^", r"\Z": "$", r"\z": "$", "(?P<": "(?<"}


def matches(pattern: str, text: str) -> bool:
    """Raises ValueError for what is no pattern, and TooSlow."""
    tick()
    if len(pattern) > MAX_PATTERN_CHARS:
        raise ValueError(f"it is longer than {MAX_PATTERN_CHARS:,} characters")
    text = valid_text(text)
    if len(pattern) <= _QUICK_PATTERN_CHARS:
        compiled, cost = _compiled(pattern)
        if cost.most_steps(len(text)) <= _QUICK_STEPS:
            return compiled.find(text) is not None
    leave_the_loop()
    return _match_elsewhere(_source(pattern), text)


def check_pattern(pattern: str) -> None:
    """Raises ValueError for what is no pattern, and TooSlow."""
    tick()
    if len(pattern) <= _QUICK_PATTERN_CHARS:
        _compiled(pattern)
    else:
        matches(pattern, "")


@lru_cache(maxsize=512)
def _compiled(pattern: str) -> tuple[regress.Regex, _Cost]:
    source = _source(pattern)
    return matcher.compile_pattern(source), _Cost.of(source)


def _source(pattern: str) -> str:
    """Respells what pydantic's users write, and JavaScript would refuse or silently take for something else."""

    def inside(match: re.Match[str]) -> str:
        text = match[0]
        if len(text) > 2:
            return f"{text[:-1]}\\-"
        return rf"\x{ord(text[1]):02x}" if text[1].isascii() and not text[1].isalnum() else text

    def outside(match: re.Match[str]) -> str:
        return rf"\k<{match[1]}>" if match[1] else _PYTHONS.get(match[0]) or _INSIDE_A_CLASS.sub(inside, match[0])

    source = _OUTSIDE_A_CLASS.sub(outside, valid_text(pattern))
    flags = re.match(r"\(\?([ims]+)\)", source)
    return f"(?{flags[1]}:{source[flags.end() :]})" if flags else source


@dataclass(slots=True)
class _Cost:
    """An upper bound on the work of a backtracking match, for a pattern or a group of it."""

    length: float = 0
    """Its tokens, each as often as it has to match."""
    longest_loop: float = 1
    choices: list[float] = field(default_factory=list)
    """For each place that a match may come back to, the number of ways on."""
    branches: int = 1

    def most_steps(self, chars: int) -> float:
        paths = math.prod((float(min(ways, chars + 2)) for ways in self.choices), start=1.0)
        return paths * (self.length + chars * self.longest_loop)

    @classmethod
    def of(cls, source: str) -> _Cost:
        open_groups, last = [cls()], cls()
        for token in _TOKEN.finditer(source):
            text = token[0]
            if token["repeat"]:
                open_groups[-1].add_repeats(last, *_bounds(token))
            elif text == "|":
                open_groups[-1].branches += 1
            elif text[0] == "(":
                open_groups.append(cls())
            else:
                last = open_groups.pop().closed() if text == ")" else cls(1)
                if re.fullmatch(r"\\[1-9k]", text):  # a back reference reads the text again
                    last.choices.append(math.inf)
                open_groups[-1].add(last)
        whole = open_groups[0]
        if whole.branches > 1 or not source.startswith("^"):
            whole.choices.append(math.inf)
        return whole.closed()

    def closed(self) -> _Cost:
        self.length += 1
        self.choices += [2] * (self.branches - 1).bit_length()
        return self

    def add(self, part: _Cost) -> None:
        self.length += part.length
        self.longest_loop = max(self.longest_loop, part.longest_loop)
        self.choices += part.choices

    def add_repeats(self, part: _Cost, least: float, most: float) -> None:
        """For a part that was added once already."""
        if part.choices and most > 1:
            if most * len(part.choices) > 32:  # a choice in a loop: the paths multiply with each turn
                self.length = math.inf
                return
            self.choices += part.choices * (int(most) - 1)
        if least:
            self.length += part.length * least
        if most > least:
            self.choices.append(most - least + 1)
            self.longest_loop = max(self.longest_loop, part.length * part.longest_loop)


def _bounds(token: re.Match[str]) -> tuple[float, float]:
    if not token["least"]:
        return {"*": (0, math.inf), "+": (1, math.inf), "?": (0, 1)}[token["repeat"]]
    least = float(token["least"])
    return least, float(token["most"] or math.inf) if token["comma"] else least


_idle: list[subprocess.Popen[bytes]] = []
after_fork(_idle.clear)


def _match_elsewhere(source: str, text: str) -> bool:
    process = _take_matcher()
    assert process.stdin and process.stdout
    with suppress(OSError):
        process.stdin.write(json.dumps([source, text]).encode() + b"\n")
        process.stdin.flush()
    line = process.stdout.readline()
    if line and len(_idle) < _MAX_IDLE_MATCHERS:
        _idle.append(process)
    else:
        _close(process)
    answer, spent_s = json.loads(line) if line else (None, math.inf)
    charge(spent_s)
    if answer is None:
        raise TooSlow
    if isinstance(answer, str):
        raise ValueError(answer)
    return bool(answer)


def _take_matcher() -> subprocess.Popen[bytes]:
    with suppress(IndexError):
        while (process := _idle.pop()).poll() is not None:
            _close(process)
        return process
    return subprocess.Popen(
        [sys.executable, "-S", "-P", matcher.__file__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env={**os.environ, "PYTHONPATH": str(Path(regress.__file__).parents[1])},
    )


def _close(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), process:
        process.kill()


@atexit.register
def _close_idle_matchers() -> None:
    while _idle:
        _close(_idle.pop())
