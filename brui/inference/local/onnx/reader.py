"""Brings a prompt into the network, and reads only what it has not read before."""

import hashlib
import os
import sys
from collections import OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

import numpy as np

from brui.inference.local.engine import Part, shared_length
from brui.inference.local.onnx.network import Halves, Network
from brui.inference.local.prefixes import save_prefix

_KEPT_BYTES = 300 * 1024**2
_TOKENS_A_PASS = 128
"""A request can be cancelled between passes."""
_MIN_KNOWN_STATE = 2 / 3
"""With less of its lines known, a state is another one, and is read whole."""
_MIN_TOKENS_TO_SKIP = 16
"""Skipping splits a pass in two, which costs about as much as reading this many tokens."""


@dataclass(frozen=True, slots=True)
class _Piece:
    part: Part
    tokens: Sequence[int]
    end: int
    place: str
    """Names the whole prompt up to and with this piece."""
    key: str
    """Names what the piece's state depends on most. Under it the state is kept, to be used in another place."""

    @property
    def start(self) -> int:
        return self.end - len(self.tokens)


class Reader:
    def __init__(self, network: Network, identity: str, folder: Path, check_cancelled: Callable[[], None]) -> None:
        self._network, self._identity, self._folder = network, identity, folder
        self._check_cancelled = check_cancelled
        self._held: list[str] = []
        """The places of the pieces that the network holds."""
        self._kept: OrderedDict[str, tuple[Halves, int]] = OrderedDict()
        """States by key, with the position at which each was taken. The least recently used comes first."""
        self._unsaved: list[_Piece] = []

    def prepare(self, parts: Sequence[tuple[Part, Sequence[int]]], subject: str | None) -> int:
        """Returns how many of the prompt's last tokens are left for the answer's first pass, which is at least one."""
        self._keep_unsaved()
        pieces = self._pieces(parts, subject)
        dialogue = (piece.start for piece in pieces if piece.part.kind == "dialogue")
        self._network.adapted_from = next(dialogue, sys.maxsize)
        # The last piece is the sentence or a result. It is always read, with the state as it is now.
        shared = shared_length(self._held, [piece.place for piece in pieces[:-1]])
        del self._held[shared:]
        self._network.length = pieces[shared].start
        reusable = self._reusable(pieces, shared)
        unread: list[_Piece] = []
        for piece in pieces[shared:]:
            if piece.part.kind == "lasting" or piece.place in reusable:
                self._read(unread)
                unread = []
                self._restore(piece, reusable.get(piece.place))
            else:
                unread.append(piece)
        tokens = [token for piece in unread for token in piece.tokens]
        self._pass(tokens[:-_TOKENS_A_PASS])
        self._unsaved = unread
        return len(tokens[-_TOKENS_A_PASS:])

    def _pieces(self, parts: Sequence[tuple[Part, Sequence[int]]], subject: str | None) -> list[_Piece]:
        pieces = []
        place = head = story = self._identity
        for (part, tokens), end in zip(parts, accumulate(len(tokens) for _, tokens in parts), strict=True):
            place = key = _digest(place, part, tokens, None if part.kind == "lasting" else subject)
            if part.kind == "lasting":
                head = story = place
            elif subject is not None and part.kind == "state":
                key = _digest(head, part, tokens, subject)
            elif subject is not None:  # A moved state holds traces of its old surroundings, so it stays with its user.
                story = key = _digest(story, part, tokens, subject)
            pieces.append(_Piece(part, tokens, end, place, key))
        return pieces

    def _reusable(self, pieces: list[_Piece], shared: int) -> dict[str, tuple[Halves, int]]:
        """By place: the kept states that are worth putting in, instead of reading their pieces."""
        state = [piece for piece in pieces if piece.part.kind == "state"]
        known = sum(len(piece.tokens) for piece in state if piece.key in self._kept)
        is_same_state = known >= _MIN_KNOWN_STATE * sum(len(piece.tokens) for piece in state)
        runs: list[list[_Piece]] = [[]]
        for piece in pieces[shared:-1]:
            if piece.key in self._kept and (is_same_state or piece.part.kind != "state"):
                runs[-1].append(piece)
            else:
                runs.append([])
        long_runs = [run for run in runs[1:] if sum(len(piece.tokens) for piece in run) >= _MIN_TOKENS_TO_SKIP]
        for piece in pieces:
            if piece.key in self._kept:
                self._kept.move_to_end(piece.key)
        return {piece.place: self._kept[piece.key] for run in [runs[0], *long_runs] for piece in run}

    def _restore(self, piece: _Piece, kept: tuple[Halves, int] | None) -> None:
        if kept:
            self._network.append_state(*kept)
        else:
            self._restore_from_disk(piece)
        self._held.append(piece.place)

    def _restore_from_disk(self, piece: _Piece) -> None:
        file = self._folder / f"{piece.place}.bin"
        try:
            os.utime(file)
            self._network.load(file, len(piece.tokens))
        except OSError, ValueError:  # A missing or damaged file is made anew.
            self._pass(piece.tokens)
            save_prefix(file, lambda unfinished: self._network.save(unfinished, piece.start, piece.end))

    def _read(self, pieces: list[_Piece]) -> None:
        self._pass([token for piece in pieces for token in piece.tokens])
        self._keep(pieces)

    def _pass(self, tokens: Sequence[int]) -> None:
        for start in range(0, len(tokens), _TOKENS_A_PASS):
            self._check_cancelled()
            self._network.read(tokens[start : start + _TOKENS_A_PASS])

    def _keep_unsaved(self) -> None:
        pieces, self._unsaved = self._unsaved, []
        if pieces and self._network.length >= pieces[-1].end:  # unless the request was cancelled before its first pass
            self._keep(pieces)

    def _keep(self, pieces: list[_Piece]) -> None:
        room = _KEPT_BYTES // self._network.state_bytes_a_token
        self._held += (piece.place for piece in pieces)
        for piece in pieces:
            self._kept.pop(piece.key, None)
            while self._kept and len(piece.tokens) + sum(state.shape[-2] for state, _ in self._kept.values()) > room:
                self._kept.popitem(last=False)
            self._kept[piece.key] = self._network.state(piece.start, piece.end), piece.start


def _digest(before: str, part: Part, tokens: Sequence[int], subject: str | None) -> str:
    return hashlib.sha256(
        f"{before} {part.kind} {subject!r} ".encode() + np.array(tokens, np.int32).tobytes()
    ).hexdigest()
