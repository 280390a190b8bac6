"""Builds `content` from the pieces that are streamed, so that the two always agree."""

from brui.events import Text
from brui.runtime.listeners import Listener


class Reply:
    """Passages joined by a space. White space is held back until more follows, so no passage begins or ends with it."""

    def __init__(self, listener: Listener) -> None:
        self._listener = listener
        self._passages: list[list[str]] = []
        self._beside_calls: set[int] = set()
        self._is_open = False
        self._held: list[str] = []

    async def write(self, piece: str) -> None:
        body = piece.rstrip()
        if not body:
            self._held.append(piece)
            return
        if self._is_open:
            text = sent = "".join(self._held) + body
        else:
            text = body.lstrip()
            sent = f" {text}" if self._passages else text
            self._passages.append([])
            self._is_open = True
        self._held = [piece[len(body) :]]
        self._passages[-1].append(text)
        if not self._listener.is_deaf:
            await self._listener.emit(Text(sent))

    def end_passage(self, *, beside_calls: bool = False) -> None:
        if self._is_open and beside_calls:
            self._beside_calls.add(len(self._passages) - 1)
        self._is_open = False

    async def say(self, *sentences: str) -> None:
        self.end_passage()
        await self.write(" ".join(filter(None, sentences)))
        self.end_passage()

    @property
    def content(self) -> str:
        return " ".join(map("".join, self._passages))

    @property
    def closing(self) -> str:
        """Without the text that the history already holds beside its calls."""
        return " ".join("".join(each) for number, each in enumerate(self._passages) if number not in self._beside_calls)
