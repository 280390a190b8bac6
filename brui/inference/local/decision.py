"""From the model's proposal to its answer: calls that run, calls that it doubts, a question, or a reply."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime

from brui.config import DOCUMENT_SEARCH
from brui.events import Usage
from brui.inference.local import prompt
from brui.inference.local.checkpoint import Floats
from brui.inference.local.conversation import Conversation, Turn
from brui.inference.local.doubt import is_a_report, is_sure
from brui.inference.local.engine import Engine, Part, token_limit
from brui.inference.local.evidence import Evidence
from brui.inference.local.proposal import Line, Proposal, propose
from brui.inference.local.replies import Replies
from brui.inference.local.tools import Field, Tool
from brui.inference.model import Completion, ModelRequest, ToolCall

log = logging.getLogger("brui.local")

_MIN_ODDS_OF_A_LOOK_UP = 0.15
"""A needless look-up costs far less than a refusal, so the model need not think it likelier than none."""
_FORCED_BELOW = 0.02
"""Where the grammar allows less than this of what the model would write, the value is not the model's own."""
_SPARE_TOKENS = 16
"""Room in the window for tokens that are read on a guess."""


class Decision:
    def __init__(
        self,
        engine: Engine,
        request: ModelRequest,
        head: Sequence[Part],
        conversation: Conversation,
        tools: Sequence[Tool],
        now: datetime,
        meaning: Callable[[str], Floats],
    ) -> None:
        self._meaning = meaning
        self._engine, self._request, self._head, self._tools, self._now = engine, request, head, tools, now
        self._conversation, self._turn = conversation, conversation.turns[-1]
        self._evidence = Evidence(conversation)
        self._start(conversation.turns)

    def completion(self) -> Completion:
        if self._request.options.get("tool_choice") in (None, "auto"):
            completion = self._chosen()
        else:
            proposal = self._propose(self._tools, must_call=True)
            completion = Completion(cut_off=True) if proposal.cut_off else _planned(proposal, doubt=False)
        return replace(completion, usage=Usage(self._draft.prompt_tokens, self._draft.answer_tokens))

    def _chosen(self) -> Completion:
        proposal = self._propose(self._tools)
        wants_calls = proposal.odds_of_pass < 0.5
        if proposal.cut_off:
            return Completion(cut_off=True) if wants_calls else self._reply()
        proposal.lines = self._not_yet_made(proposal.lines)
        if not proposal.lines:
            return self._reply()
        if lacking := lacking_value(proposal, self._evidence):
            return self._instead_of_guessing(lacking) if wants_calls else self._reply()
        if not wants_calls and not all(map(self._is_a_likely_look_up, proposal.lines)):
            return self._reply()
        proposal.lines = self._without_echoes(proposal.lines)
        doubt = self._doubts(proposal)
        if doubt and [call.name for call in self._turn.calls] == [DOCUMENT_SEARCH]:  # it was a question, then
            return self._reply()
        return _planned(proposal, doubt=doubt)

    def _doubts(self, proposal: Proposal) -> bool:
        results = (result for answer in self._turn.answers for result in answer.results)
        saw_only_a_part = any(len(result) > prompt.MAX_RESULT_CHARS for result in results)
        values = (each for line in proposal.lines for each in line.values.items())
        may_be_another_record = any(self._evidence.is_unmentioned_record(key, value) for key, value in values)
        is_likely = is_sure(proposal, self._evidence, is_fitted=self._engine.is_taught)
        return saw_only_a_part or may_be_another_record or not is_likely or self._may_be_a_report()

    def _may_be_a_report(self) -> bool:
        earlier = [answer for turn in self._conversation.turns[-2:-1] for answer in turn.answers]
        answers_a_question = bool(earlier) and earlier[-1].is_question
        return self._engine.is_taught and not answers_a_question and is_a_report(self._meaning(self._turn.sentence))

    def _start(self, turns: Sequence[Turn]) -> None:
        parts = [*self._head, *prompt.body(self._conversation.context, turns)]
        self._draft = self._engine.draft(parts, self._request.subject)

    def _propose(self, tools: Sequence[Tool], *, must_call: bool = False) -> Proposal:
        room = self._engine.window - self._draft.prompt_tokens - _SPARE_TOKENS
        self._draft.restart("")
        limit = min(token_limit(self._request.options) or room, room)
        proposal = propose(self._draft, tools, self._now, limit, must_call=must_call)
        shown = [f"{line.written.text.strip()} {line.whole_odds:.2f}" for line in proposal.lines]
        log.debug("pass %.2f, calls %s", proposal.odds_of_pass, shown)
        return proposal

    def _not_yet_made(self, lines: list[Line]) -> list[Line]:
        """Beside a corrected call, one that was held back with it has to be made again."""
        if all(line.call in self._turn.calls for line in lines):
            return []
        done = [
            call
            for answer in self._turn.answers
            for call, result in zip(answer.calls, answer.results, strict=False)
            if prompt.is_bare_success(result)
        ]
        return [line for line in lines if line.call not in done]

    def _without_echoes(self, lines: list[Line]) -> list[Line]:
        """Told to take back one thing, the model may write out the others again, which would double them."""
        earlier = [call for turn in self._conversation.turns[:-1] for call in turn.calls]
        new = [line for line in lines if line.call not in earlier]
        echoes = [line for line in lines if new and not any(_are_related(line, other) for other in new)]
        if not echoes:
            return lines
        # What the model calls without seeing the history, the sentence itself asks for.
        self._start([self._turn])
        asked_for = {line.tool for line in self._propose(self._tools).lines}
        return [line for line in lines if line not in echoes or line.tool in asked_for]

    def _is_a_likely_look_up(self, line: Line) -> bool:
        return line.tool.name in self._request.look_ups and line.odds >= _MIN_ODDS_OF_A_LOOK_UP

    def _instead_of_guessing(self, lacking: Field) -> Completion:
        """An id is looked up if that is still possible. For any other value the user is asked."""
        look_ups = [tool for tool in self._tools if tool.name in self._request.look_ups and lacking not in tool.fields]
        if lacking.is_id and look_ups and not self._turn.calls:
            proposal = self._propose(look_ups, must_call=True)
            proposal.lines = proposal.lines[:1]
            if proposal.lines and not lacking_value(proposal, self._evidence):
                return _planned(proposal, doubt=True)
        return Completion(self._replies().asking_for(lacking))

    def _reply(self) -> Completion:
        """The model cannot tell what a manual holds, so that is searched before it gives up."""
        has_a_manual = any(
            tool.name == DOCUMENT_SEARCH and [field.name for field in tool.fields] == ["query"] for tool in self._tools
        )
        text = self._replies().without_calls(may_give_up=not has_a_manual or bool(self._turn.calls))
        if text is None:
            return Completion(calls=[ToolCall(DOCUMENT_SEARCH, {"query": self._turn.sentence})], all_calls_made=True)
        return Completion(text)

    def _replies(self) -> Replies:
        has_acted = any(call.name not in self._request.look_ups for call in self._turn.calls)
        results = [result for answer in self._turn.answers for result in answer.results]
        return Replies(self._draft, self._tools, self._evidence, results, has_acted=has_acted)


def lacking_value(proposal: Proposal, evidence: Evidence) -> Field | None:
    """The first field whose value the model does not have."""
    for line in proposal.lines:
        for key, value in line.values.items():
            is_no_choice = _is_forced(line) and key.choices and not evidence.was_said(value)
            is_missing = value is None and not (key.is_nullable and line.stated[key] is None)
            if is_missing or is_no_choice:
                return key
            if evidence.is_made_up(key, value) or evidence.is_id_of_another_kind(key, value):
                return key
    return None


def _is_forced(line: Line) -> bool:
    # The first token is the choice of the tool.
    return min(line.written.allowed[1:], default=1) < _FORCED_BELOW


def _are_related(one: Line, other: Line) -> bool:
    """They call one tool, or name one thing."""
    names = [value for value in other.values.values() if isinstance(value, str)]
    return one.tool is other.tool or any(value in names for value in one.values.values())


def _planned(proposal: Proposal, *, doubt: bool) -> Completion:
    calls = [ToolCall(line.call.name, line.call.arguments) for line in proposal.lines]
    return Completion(calls=calls, all_calls_made=True, doubt=doubt)
