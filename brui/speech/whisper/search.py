"""Finds the likeliest words in a window, by beam search.

In a short window Whisper tends to miss the end and start again, or to stop at the first sentence. It is therefore
asked for the time at which its words end, and that time has to be near the end of the audio.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from brui.speech.whisper.network import Tree
from brui.speech.whisper.weights import Floats

_BEAMS = 4
_BEAM_WIDTH = 2.5
"""A reading that is this far behind the best, in log chance, is given up. Mostly only one is left."""
_TIMES_PER_S = 50
_END_SLACK_S = 0.8
"""With more, a reading may end before its last word or two."""
_EARLY_END_COST = 5
"""What follows an early end may be no speech after all."""


class Vocabulary(NamedTuple):
    end: int
    """The tokens below it are text."""
    first_time: int
    """The tokens from it on are times."""
    suppressed: list[int]


class Found(NamedTuple):
    log_chance: float
    tokens: tuple[int, ...]
    node: int
    """The one before its last token."""


def best_reading(tree: Tree, first: Floats, vocabulary: Vocabulary, audio_s: float, most: int) -> Found | None:
    """Goes on from the tree's last node, whose row is `first`. None if nothing ends within `most` tokens."""
    late = vocabulary.first_time + max(1, int((audio_s - _END_SLACK_S) * _TIMES_PER_S))
    beams, nodes, rows = [Found(0, (), 0)], [len(tree) - 1], first[None]
    best = Found(-np.inf, (), 0)
    for _ in range(most):
        following: list[Found] = []
        ended = []
        for beam, node, row in zip(beams, nodes, rows, strict=True):
            following += _following(beam, node, row, vocabulary, late)
            if beam.tokens and beam.tokens[-1] < vocabulary.end:
                early = _total(row[vocabulary.first_time : late]) - _EARLY_END_COST
                ending = _total([row[vocabulary.end], _total(row[late:]), early])
                ended.append(beam._replace(log_chance=beam.log_chance + ending))
        following.sort(reverse=True)
        # An end has to be in the running where it stands, or a few words would beat any long reading.
        best = max([best, *(each for each in ended if each.log_chance > following[0].log_chance - _BEAM_WIDTH)])
        floor = max(best.log_chance, following[0].log_chance - _BEAM_WIDTH)
        if not (beams := [beam for beam in following[:_BEAMS] if beam.log_chance > floor]):
            return best._replace(tokens=tuple(token for token in best.tokens if token < vocabulary.end))
        nodes = list(range(len(tree), len(tree) + len(beams)))
        rows = tree.grow([beam.tokens[-1] for beam in beams], [beam.node for beam in beams])
    return None


def _following(beam: Found, node: int, row: Floats, vocabulary: Vocabulary, late: int) -> Iterator[Found]:
    """Between two sentences stand two times: the end of the one and the start of the other."""
    times = sum(token >= vocabulary.first_time for token in beam.tokens[-2:])
    is_between = times == 1 and beam.tokens[-1] >= vocabulary.first_time
    if is_between:
        start = beam.tokens[-1] + int(row[beam.tokens[-1] :].argmax())
        yield Found(beam.log_chance, (*beam.tokens, start), node)
        return
    row[vocabulary.suppressed] = -np.inf
    text = row[: vocabulary.end]
    likely = np.flatnonzero(text > text.max() - _BEAM_WIDTH)
    for token in likely[np.argsort(text[likely])[-_BEAMS:]].tolist():
        yield Found(beam.log_chance + float(text[token]), (*beam.tokens, token), node)
    since = max((vocabulary.first_time, *beam.tokens)) + 1
    if beam.tokens and beam.tokens[-1] < vocabulary.end and since < late:
        end = since + int(row[since:late].argmax())
        yield Found(beam.log_chance + _total(row[since:late]), (*beam.tokens, end), node)


def _total(log_chances: Floats | Sequence[float]) -> float:
    top = np.max(log_chances)
    return float(top + np.log(np.exp(np.asarray(log_chances) - top).sum()))
