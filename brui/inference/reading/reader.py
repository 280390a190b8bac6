"""Turns the bytes of an event stream into text, thinking and one Completion."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from brui.errors import ModelError
from brui.events import Message, Text, Thinking, Usage
from brui.inference.model import Completion, ModelEvent, ToolCall
from brui.inference.quirks import Quirk
from brui.inference.reading.calls import RawCall, whole_calls
from brui.inference.reading.think_tags import Part, ThinkTags
from brui.inference.reading.written_calls import MAY_OPEN, WrittenCalls
from brui.inference.transport.sse import DataLines
from brui.inference.transport.surrogates import ChunkParser

MAX_STREAM_BYTES = 128 * 2**20

Pieces = list[Text | Thinking]

_MALFORMED = (ValueError, TypeError, AttributeError, LookupError, OverflowError, RecursionError)


class Reader(ABC):
    """`feed` the body, then `close`. Both raise ModelError after yielding what came before the fault."""

    def __init__(
        self, tool_names: Collection[str] = (), messages: Sequence[Message] = (), quirks: set[Quirk] | None = None
    ) -> None:
        """`messages` are the request's. What the answer shows of its model is added to `quirks`."""
        self.done = False
        """The answer has ended, so the rest of the body means nothing."""
        self._tool_names = tool_names
        self._messages = messages
        self._quirks = set() if quirks is None else quirks
        self._size = 0
        self._lines = DataLines()
        self._parser = ChunkParser()
        self._tags = ThinkTags(waits_for_tag=Quirk.OPENS_IN_THOUGHT in self._quirks)
        self._written = WrittenCalls(tool_names, messages)
        self._text: list[str] = []
        self._is_in_plain_text = False
        self._withdrew_text = False
        self._usage = Usage()
        self._finished = False
        self._cut_off = False
        self._announced_calls = False
        self._doubt = False
        self._start()

    @abstractmethod
    def _start(self) -> None:
        """Sets up the dialect's own state."""

    @abstractmethod
    def _take(self, event: dict[str, Any]) -> Pieces:
        """Any error but a ModelError counts as a malformed event."""

    @abstractmethod
    def _raw_calls(self) -> list[RawCall]: ...

    @abstractmethod
    def _replay(self) -> dict[str, Any]:
        """The fields that the provider wants back on this message."""

    def _take_end_marker(self) -> None:
        self.done = True

    def feed(self, data: bytes) -> Iterator[Text | Thinking]:
        """Takes the body's bytes, split anywhere."""
        self._size += len(data)
        if self._size > MAX_STREAM_BYTES:
            raise ModelError(f"The model's stream is longer than {MAX_STREAM_BYTES // 2**20} MiB.")
        return self._read(self._lines.feed(data))

    def close(self) -> Iterator[ModelEvent]:
        """At the end of the body. The last event is the Completion."""
        yield from self._read(self._lines.close())
        yield from self._passed_on(self._tags.close())
        if not self._finished:
            raise ModelError("The model's stream broke off before its end. Try again.")
        calls: list[ToolCall] = []
        if not self._cut_off:
            rest, written = self._written.close("".join(self._text))
            if rest:
                self._text.append(rest)
                yield Text(rest)
            calls = self._calls(written)
        yield Completion(
            "".join(self._text),
            calls,
            self._usage,
            cut_off=self._cut_off,
            doubt=self._doubt,
            replay=self._replay(),
            replaces_streamed_text=self._withdrew_text,
        )

    def _calls(self, written_calls: list[RawCall]) -> list[ToolCall]:
        made, written = whole_calls(self._raw_calls()), whole_calls(written_calls)
        if made and any(
            all((one.name, one.arguments) != (each.name, each.arguments) for each in made) for one in written
        ):
            raise ModelError("The model made some calls and wrote others as text, so none of them was run.")
        if self._announced_calls and not (made or written):
            raise ModelError("The model's answer ended for a call, but held none. Check the server's tool call parser.")
        if not (made or written):
            self._written.check_answer("".join(self._text))
        return made or written

    def _read(self, payloads: list[bytes]) -> Iterator[Text | Thinking]:
        for payload in payloads:
            if payload == b"[DONE]":
                self._take_end_marker()
            if self.done:
                return
            try:
                pieces = self._take(self._parser.parse(payload))
            except _MALFORMED:
                # Skipping the chunk could drop a piece from the middle of an argument.
                raise ModelError("The model's stream holds a chunk that is cut off or malformed.") from None
            yield from pieces

    def _say(self, text: str) -> Pieces:
        if self._is_in_plain_text and not MAY_OPEN.search(text):  # as for nearly every piece
            self._tags.skip(text)
            self._text.append(text)
            return [Text(text)] if text else []
        pieces = self._passed_on(self._tags.feed(text))
        self._is_in_plain_text = self._tags.is_passing_text and self._written.is_passing_text
        return pieces

    def _passed_on(self, parts: list[Part]) -> Pieces:
        pieces: Pieces = []
        for part in parts:
            if isinstance(part, Text):
                if text := self._written.feed(part.text):
                    self._text.append(text)
                    pieces.append(part if text is part.text else Text(text))
            elif isinstance(part, Thinking):
                pieces.append(part)
            else:
                self._quirks.add(Quirk.OPENS_IN_THOUGHT)
                self._text.clear()
                self._written = WrittenCalls(self._tool_names, self._messages)
                self._withdrew_text = True
        return pieces


def count(tokens: Any) -> int:
    """A negative count means no more than a missing one, and must not take away from a sum."""
    return max(0, int(tokens or 0))


def text_in(content: Any) -> str:
    """The text of a string, of a part, or of a list of parts."""
    if isinstance(content, str):
        return content
    if isinstance(content, list):
        return "".join(map(text_in, content))
    return text_in(content.get("text") or content.get("refusal") or "")
