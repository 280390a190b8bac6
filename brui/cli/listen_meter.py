"""The microphone's level, on one line of the terminal."""

import math

from brui.cli.terminal import steps

_CELLS = 20
_RANGE_DB = 60
_STATE_WIDTH = 10


class Meter:
    def __init__(self) -> None:
        self._is_shown = False

    def show(self) -> None:
        self._is_shown = steps.is_terminal

    def hide(self) -> None:
        self.erase()
        self._is_shown = False

    def draw(self, level: float, state: str) -> None:
        share = max(0, 1 + 20 * math.log10(max(level, 1e-9)) / _RANGE_DB)
        self._write(f"[{'#' * round(share * _CELLS):{_CELLS}}] {state:{_STATE_WIDTH}}")

    def erase(self) -> None:
        """Frees the line for other text, until the next `draw`."""
        self._write(" " * (_CELLS + len("[] ") + _STATE_WIDTH) + "\r")

    def _write(self, line: str) -> None:
        if self._is_shown:
            print(f"\r{line}", end="", file=steps.file, flush=True)
