"""Tells reasoning in `<think>` tags from the answer around it."""

from brui.events import Text, Thinking

_OPEN, _CLOSE = "<think>", "</think>"


class Withdrawal:
    """The text so far has turned out to be reasoning."""


Part = Text | Thinking | Withdrawal


class ThinkTags:
    """Feed it pieces of text. What may be the start of a tag is held back until that is clear.

    If the first tag is a closing one, all before it was reasoning. With `waits_for_tag`, text is held until then.
    """

    def __init__(self, *, waits_for_tag: bool = False) -> None:
        self._waits_for_tag = waits_for_tag
        self._awaited: tuple[str, ...] = (_OPEN, _CLOSE)
        self._before_first_tag: list[str] | None = []
        self._thinking = False
        self._held = ""
        self._has_answered = False
        self._thought: list[str] = []

    @property
    def is_passing_text(self) -> bool:
        """Text without a `<` would come out as it is, so it may go to `skip`."""
        return self._has_answered and not (self._held or self._thinking)

    def skip(self, piece: str) -> None:
        if self._before_first_tag is not None:
            self._before_first_tag.append(piece)

    def feed(self, piece: str) -> list[Part]:
        if not self._held and "<" not in piece:
            return self._part(piece)
        text, start = self._held + piece, 0
        parts: list[Part] = []
        while found := [(at, tag) for tag in self._awaited if (at := text.find(tag, start)) >= 0]:
            at, tag = min(found)
            parts += self._part(text[start:at])
            parts += self._pass(tag)
            start = at + len(tag)
        end = text.rfind("<", start)
        if end < 0 or not any(tag.startswith(text[end:]) for tag in self._awaited):
            end = len(text)
        self._held = text[end:]
        return parts + self._part(text[start:end])

    def close(self) -> list[Part]:
        held, self._held = self._held, ""
        if self._thinking and self._has_answered:  # the answer only mentioned the tag
            return [Text("".join([_OPEN, *self._thought, held]))]
        return self._settle(was_thought=False) + self._part(held)

    def _pass(self, tag: str) -> list[Part]:
        parts = self._settle(was_thought=tag == _CLOSE)
        self._thinking = tag == _OPEN
        self._awaited = (_CLOSE,) if self._thinking else (_OPEN,)
        self._thought.clear()
        return parts

    def _settle(self, *, was_thought: bool) -> list[Part]:
        """Decides what the text before the first tag was."""
        text, self._before_first_tag = "".join(self._before_first_tag or ()), None
        if was_thought and text.strip():
            self._has_answered = False
            return [Thinking(text)] if self._waits_for_tag else [Withdrawal(), Thinking(text)]
        return self._part(text) if self._waits_for_tag else []

    def _part(self, text: str) -> list[Part]:
        if not text:
            return []
        if self._thinking:
            self._thought.append(text)
            return [Thinking(text)]
        if self._before_first_tag is not None:
            self._before_first_tag.append(text)
            if self._waits_for_tag:
                return []
        self._has_answered = self._has_answered or not text.isspace()
        return [Text(text)]
