"""Answers one request with a loaded engine. It blocks."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from typing import Any

from brui.errors import ModelError
from brui.events import Text, Usage
from brui.inference.local import prompt, shortlist
from brui.inference.local.checkpoint import Floats
from brui.inference.local.conversation import Conversation, Turn, read_conversation
from brui.inference.local.decision import Decision
from brui.inference.local.encoder import Encoder
from brui.inference.local.engine import Engine, Part, sampling
from brui.inference.local.files import find_model
from brui.inference.local.names import ENCODER
from brui.inference.local.tools import Tool, read_tools
from brui.inference.local.window import first_that_fits
from brui.inference.model import Completion, ModelEvent, ModelRequest

Emit = Callable[[ModelEvent], None]


class Responder:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self._declared: Sequence[Mapping[str, Any]] = ()
        self._tools: list[Tool] = []
        """Those of the last request. Their grammars are cached by their identity."""

    def respond(self, request: ModelRequest, now: datetime, emit: Emit) -> None:
        conversation = read_conversation(request.messages)
        tools = self._offered(request, conversation, now)
        if not tools:
            self._chat(request, conversation, emit)
            return
        declared = [each for each, tool in zip(request.tools, self._tools, strict=True) if tool in tools]
        if self.engine.answer_natively(request, declared, emit):
            return
        completion = self._decide(request, conversation, tools, now)
        if completion.text:
            emit(Text(completion.text))
        emit(completion)

    def _offered(self, request: ModelRequest, conversation: Conversation, now: datetime) -> list[Tool]:
        choice = request.options.get("tool_choice")
        if choice == "none":
            return []
        if request.tools != self._declared:
            self._tools, self._declared = read_tools(request.tools), request.tools
        if isinstance(choice, Mapping):
            if named := [tool for tool in self._tools if {"name": tool.name} == choice.get("function")]:
                return named
            raise ModelError("tool_choice names no tool of this request.", status=400)
        if shortlist.are_too_many(self._tools):
            turns = conversation.turns
            named = shortlist.by_name(self.engine, self._tools, turns[-1], now.date(), request.subject)
            picked = [*named, *shortlist.by_meaning(self._tools, turns, self._meaning)]
            return [tool for tool in self._tools if tool in picked]
        return self._tools

    def _meaning(self, text: str) -> Floats:
        return self._encoder.vector(text)

    @cached_property
    def _encoder(self) -> Encoder:
        return Encoder(find_model(ENCODER))

    def _chat(self, request: ModelRequest, conversation: Conversation, emit: Emit) -> None:
        parts, _ = self._fitted(conversation, lambda turns: prompt.plain_chat(conversation, turns))
        options = sampling(request.options)
        written, count = self.engine.chat(parts, request.subject, options, lambda piece: emit(Text(piece)))
        emit(Completion(written.text, usage=Usage(self.engine.count_tokens(parts), count), cut_off=written.cut_off))

    def _decide(
        self, request: ModelRequest, conversation: Conversation, tools: list[Tool], now: datetime
    ) -> Completion:
        lasting, with_lesson = len(tools) == len(self._tools), not self.engine.is_taught
        head = prompt.head(tools, conversation.instructions, now.date(), lasting=lasting, with_lesson=with_lesson)
        _, shown = self._fitted(conversation, lambda turns: [*head, *prompt.body(conversation.context, turns)])
        return Decision(self.engine, request, head, shown, tools, now, self._meaning).completion()

    def _fitted(
        self, conversation: Conversation, parts_of: Callable[[Sequence[Turn]], list[Part]]
    ) -> tuple[list[Part], Conversation]:
        """The prompt with as many of the latest turns as fit, and the conversation that it shows."""
        turns, window = conversation.turns, self.engine.window

        def size(start: int) -> int:
            parts = parts_of(turns[start:])
            return window if sum(len(part.text) for part in parts) > 12 * window else self.engine.count_tokens(parts)

        start = first_that_fits(range(len(turns)), size, window)
        return parts_of(turns[start:]), replace(conversation, turns=turns[start:])
