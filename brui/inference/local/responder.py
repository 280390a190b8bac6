"""Answers one request with a loaded engine. It blocks."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING, Any

from brui.errors import ModelError
from brui.events import Text, Usage
from brui.inference.local import prompt, shortlist
from brui.inference.local.conversation import Conversation, Turn, read_conversation
from brui.inference.local.doubt import is_sure
from brui.inference.local.engine import Engine, Part, sampling, token_limit
from brui.inference.local.evidence import Evidence
from brui.inference.local.files import find_model
from brui.inference.local.names import ENCODER
from brui.inference.local.proposal import Proposal, propose
from brui.inference.local.replies import Replies
from brui.inference.local.tools import Field, Tool, read_tools
from brui.inference.local.window import first_that_fits
from brui.inference.model import Completion, ModelEvent, ModelRequest, ToolCall

if TYPE_CHECKING:
    from brui.inference.local.encoder import Encoder

log = logging.getLogger("brui.local")

Emit = Callable[[ModelEvent], None]


class Responder:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self._declared: Sequence[Mapping[str, Any]] = ()
        self._tools: list[Tool] = []
        """Those of the last request. Their grammars are cached by their identity."""

    def respond(self, request: ModelRequest, now: datetime, emit: Emit) -> None:
        conversation = read_conversation(request.messages)
        tools = self._offered(request, conversation)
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

    def _offered(self, request: ModelRequest, conversation: Conversation) -> list[Tool]:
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
            return shortlist.likeliest(self._tools, conversation.turns, self._encoder.vector)
        return self._tools

    @cached_property
    def _encoder(self) -> Encoder:
        from brui.inference.local.encoder import Encoder

        return Encoder(find_model(ENCODER))

    def _chat(self, request: ModelRequest, conversation: Conversation, emit: Emit) -> None:
        parts, _ = self._fitted(conversation, lambda turns: prompt.plain_chat(conversation, turns))
        options = sampling(request.options)
        written, count = self.engine.chat(parts, request.subject, options, lambda piece: emit(Text(piece)))
        emit(Completion(written.text, usage=Usage(self.engine.count_tokens(parts), count), cut_off=written.cut_off))

    def _decide(
        self, request: ModelRequest, conversation: Conversation, tools: list[Tool], now: datetime
    ) -> Completion:
        is_taught = self.engine.is_taught
        lasting = len(tools) == len(self._tools)
        head = prompt.head(tools, conversation.instructions, now.date(), lasting=lasting, with_lesson=not is_taught)
        parts, conversation = self._fitted(
            conversation, lambda turns: [*head, *prompt.body(conversation.context, turns)]
        )
        draft, evidence = self.engine.draft(parts, request.subject), Evidence(conversation)
        must_call = request.options.get("tool_choice") not in (None, "auto")
        limit = min(token_limit(request.options) or self.engine.window, self.engine.window - draft.prompt_tokens - 16)
        proposal = propose(draft, tools, now, limit, must_call=must_call)
        log.debug("pass %.2f, calls %s", proposal.odds_of_pass, [line.written.text for line in proposal.lines])

        turn = conversation.turns[-1]
        wants_calls = must_call or proposal.odds_of_pass < 0.5
        if not must_call:
            proposal.lines = [line for line in proposal.lines if line.call not in turn.calls]
        lacking = None if must_call else lacking_value(proposal, evidence)
        replies = Replies(draft, tools, turn, evidence)
        if proposal.cut_off and wants_calls:
            completion = Completion(cut_off=True)
        elif lacking and wants_calls:
            completion = Completion(replies.asking_for(lacking))
        elif proposal.lines and not (lacking or proposal.cut_off):
            doubt = not must_call and self._doubts(proposal, evidence, turn)
            calls = [ToolCall(line.call.name, line.call.arguments) for line in proposal.lines]
            planned = Completion(calls=calls, all_calls_made=True, doubt=doubt)
            completion = planned if wants_calls or not doubt else Completion(replies.without_calls())
        else:
            completion = Completion(replies.without_calls())
        return replace(completion, usage=Usage(draft.prompt_tokens, draft.answer_tokens))

    def _doubts(self, proposal: Proposal, evidence: Evidence, turn: Turn) -> bool:
        saw_only_a_part = any(
            len(result) > prompt.MAX_RESULT_CHARS for answer in turn.answers for result in answer.results
        )
        return saw_only_a_part or not is_sure(proposal, evidence, is_fitted=self.engine.is_taught)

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


def lacking_value(proposal: Proposal, evidence: Evidence) -> Field | None:
    """The first field whose value the user has to be asked for."""
    for line in proposal.lines:
        for key, value in line.values.items():
            if value is None or evidence.is_made_up(key, value) or evidence.is_id_of_another_kind(key, value):
                return key
    return None
