"""Cuts streamed text into sentences for a voice. No I/O."""

import re

LONGEST = 300
LONGEST_LINK = 2000
"""A link is never cut, or the voice would read its address."""

_CLOSERS = "\"'”’)\\]*_"
_END = re.compile(rf"[.!?…]+[{_CLOSERS}]*(?=\s+(\S))|[。！？]+[」』）”]*|\n")
_WHOLE = re.compile(rf"(?:^|\s)[^\W\d_]+[.!?][{_CLOSERS}]*\s*$")
_ABBREVIATION = re.compile(
    r"(?:^|[\s(\"“])(?:(?:[^\W\d_]{1,2}\.)+[^\W\d_]|[^\W\d_]"  # a.m., U.S., Ph.D., and initials
    r"|(?i:dr|mr|mrs|ms|mx|prof|sr|jr|st|mt|ft|rev|gen|capt|lt|sgt|hon|vs|etc|approx|inc|ltd|corp|co|dept|ave|blvd"
    r"|rd|apt|fig|nr|ca|cf|tel|ext|vol|hr|fr|mme|mlle|sra|jan|feb|apr|aug|sep|sept|oct|nov|dec))$"
)
_BEFORE_A_NUMBER = re.compile(r"\b(?i:no|nos|mar|jun|jul|art|pp)$")
_BEFORE_A_MONTH = re.compile(r"\b(?i:der|den|dem|vom|zum|(?<!i )am) \d\d?$")  # German and Norwegian days
_LIST_NUMBER = re.compile(r"\s*\d{1,3}")
_LOOK_BACK = 24
_LINK = re.compile(r"\[[^\[\]\n]{0,200}+(?:\]\((?:[^()\n]|\([^()\n]*+(?:\)|\Z))*+(?:\)|\Z)|\]?\Z)|https?://\S*[^\s.!?]")
"""A whole one, or what may become one."""


class Sentences:
    """The sentences that it gives add up to the text that it was fed."""

    def __init__(self) -> None:
        self._text = ""

    def feed(self, piece: str) -> list[str]:
        # A sentence ends at a full stop only if the next character agrees: "3." may become "3.5". But a piece that
        # is whole sentences from start to end, as an action's message is, should not wait for what may follow.
        is_whole = not self._text.strip() and _WHOLE.search(piece[-2 * _LOOK_BACK :])
        text, start, sentences = self._text + piece, 0, []
        while end := _sentence_end(text[start : start + LONGEST_LINK]):
            sentences.append(text[start : start + end])
            start += end
        self._text = text[start:]
        if (
            is_whole
            and self._text.count("[") <= self._text.count("]")
            and not _is_shortened(self._text.rstrip().removesuffix("."), "0")
        ):
            sentences += self.flush()
        return sentences

    def flush(self) -> list[str]:
        rest, self._text = self._text, ""
        return [rest] if rest else []


def _sentence_end(text: str) -> int:
    """0 while there is none."""
    links = [link.span() for link in _LINK.finditer(text)] if "[" in text[:LONGEST] or "://" in text[:LONGEST] else []
    head = text[:LONGEST]
    for end in _END.finditer(head):
        is_in_a_link = any(first <= end.start() < last for first, last in links)
        if not (is_in_a_link or (end[0] == "." and _is_shortened(text[: end.start()], end[1]))):
            return end.end()
    if len(text) < LONGEST:
        return 0
    cut = max(head.rfind(", "), head.rfind("; ")) + 1 or head.rfind(" ") + 1 or LONGEST
    for first, last in links:
        if first < cut < last:
            return first or (last if last < len(text) or len(text) == LONGEST_LINK else 0)
    return cut


def _is_shortened(before: str, following: str) -> bool:
    last = before[-_LOOK_BACK:]
    return bool(
        _ABBREVIATION.search(last)
        or _LIST_NUMBER.fullmatch(before)
        or (following.isdigit() and _BEFORE_A_NUMBER.search(last))
        or _BEFORE_A_MONTH.search(last)
    )
