"""Tells reasoning in `<think>` tags from the answer around it."""

from brui.events import Text, Thinking


class ThinkTags:
    """Feed it pieces of text. What may be the start of a tag is held back until that is clear."""

    def __init__(self) -> None:
        self._thinking = False
        self._held = ""

    def feed(self, piece: str) -> list[Text | Thinking]:
        if not self._held and "<" not in piece:
            return self._part(piece)
        text, start = self._held + piece, 0
        parts: list[Text | Thinking] = []
        while (found := text.find(tag := self._next_tag(), start)) >= 0:
            parts += self._part(text[start:found])
            start = found + len(tag)
            self._thinking = not self._thinking
        end = text.rfind("<", start)
        if end < 0 or not tag.startswith(text[end:]):
            end = len(text)
        self._held = text[end:]
        return parts + self._part(text[start:end])

    def close(self) -> list[Text | Thinking]:
        held, self._held = self._held, ""
        return self._part(held)

    def _next_tag(self) -> str:
        return "</think>" if self._thinking else "<think>"

    def _part(self, text: str) -> list[Text | Thinking]:
        if not text:
            return []
        return [Thinking(text) if self._thinking else Text(text)]
