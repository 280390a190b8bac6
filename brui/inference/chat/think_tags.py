"""Tells reasoning in `<think>` tags from the answer around it."""

from brui.events import Text, Thinking


class ThinkTags:
    """Feed it pieces of text. What may be the start of a tag is held back until that is clear."""

    def __init__(self) -> None:
        self._thinking = False
        self._held = ""
        self._has_answered = False
        self._thought: list[str] = []

    def feed(self, piece: str) -> list[Text | Thinking]:
        if not self._held and "<" not in piece:
            return self._part(piece)
        text, start = self._held + piece, 0
        parts: list[Text | Thinking] = []
        while (found := text.find(tag := self._next_tag(), start)) >= 0:
            parts += self._part(text[start:found])
            start = found + len(tag)
            self._thinking = not self._thinking
            self._thought.clear()
        end = text.rfind("<", start)
        if end < 0 or not tag.startswith(text[end:]):
            end = len(text)
        self._held = text[end:]
        return parts + self._part(text[start:end])

    def close(self) -> list[Text | Thinking]:
        held, self._held = self._held, ""
        if self._thinking and self._has_answered:  # the answer only mentioned the tag
            return [Text("".join(["<think>", *self._thought, held]))]
        return self._part(held)

    def _next_tag(self) -> str:
        return "</think>" if self._thinking else "<think>"

    def _part(self, text: str) -> list[Text | Thinking]:
        if not text:
            return []
        if self._thinking:
            self._thought.append(text)
            return [Thinking(text)]
        self._has_answered = self._has_answered or not text.isspace()
        return [Text(text)]
