"""Cuts streamed text into sentences for a voice. No I/O."""

import re

LONGEST = 300

_CLOSERS = "\"'”’)\\]*_"
_END = re.compile(rf"[.!?…]+[{_CLOSERS}]*(?=\s+(\S))|[。！？]+[」』）”]*|\n")
_WHOLE = re.compile(rf"(?:^|\s)[^\W\d_]+[.!?][{_CLOSERS}]*\s*$")
_ABBREVIATION = re.compile(
    r"(?:^|[\s(\"“])(?:(?:[^\W\d_]{1,2}\.)+[^\W\d_]|[^\W\d_]"  # a.m., U.S., Ph.D., and initials
    r"|(?i:dr|mr|mrs|ms|mx|prof|sr|jr|st|mt|ft|rev|gen|capt|lt|sgt|hon|vs|etc|approx|inc|ltd|corp|co|dept|ave|blvd"
    r"|rd|apt|fig|nr|ca|cf|tel|ext|vol|hr|fr|mme|mlle|sra|jan|feb|apr|aug|sep|sept|oct|nov|dec))$"
)
_BEFORE_A_NUMBER = re.compile(r"\b(?i:no|nos|mar|jun|jul|art|pp)$")
_LIST_NUMBER = re.compile(r"\s*\d{1,3}")
_LOOK_BACK = 24


class Sentences:
    """The sentences that it gives add up to the text that it was fed."""

    def __init__(self) -> None:
        self._text = ""

    def feed(self, piece: str) -> list[str]:
        # A sentence ends at a full stop only if the next character agrees: "3." may become "3.5". But a piece that
        # is whole sentences from start to end, as an action's message is, should not wait for what may follow.
        is_whole = not self._text.strip() and _WHOLE.search(piece[-2 * _LOOK_BACK :])
        text, start, sentences = self._text + piece, 0, []
        while end := _sentence_end(text[start : start + LONGEST]):
            sentences.append(text[start : start + end])
            start += end
        self._text = text[start:]
        if is_whole and not _is_shortened(self._text.rstrip().removesuffix("."), "0"):
            sentences += self.flush()
        return sentences

    def flush(self) -> list[str]:
        rest, self._text = self._text, ""
        return [rest] if rest else []


def _sentence_end(text: str) -> int:
    """0 while there is none."""
    for end in _END.finditer(text):
        if not (end[0] == "." and _is_shortened(text[: end.start()], end[1])):
            return end.end()
    if len(text) < LONGEST:
        return 0
    return max(text.rfind(", "), text.rfind("; ")) + 1 or text.rfind(" ") + 1 or LONGEST


def _is_shortened(before: str, following: str) -> bool:
    last = before[-_LOOK_BACK:]
    return bool(
        _ABBREVIATION.search(last)
        or _LIST_NUMBER.fullmatch(before)
        or (following.isdigit() and _BEFORE_A_NUMBER.search(last))
    )
