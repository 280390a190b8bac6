"""brui's runtime as a Reasoner."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from dataclasses import replace

from brui.config.phrases import Phrases
from brui.conversation.answers import is_no, is_yes
from brui.conversation.reasoner import (
    Error,
    Finish,
    LastPart,
    ReasonerTurn,
    ReasoningPart,
    Suspended,
    TextDelta,
    ToolCall,
    ToolResult,
    result_text,
)
from brui.errors import BruiError, StoreError
from brui.events import ActionEvent, Event, ExecutionResult, RunFinished, RunStarted, Text
from brui.runtime import Approval, Events, Metadata, Prepared, Runtime
from brui.runtime.inputs import EventsLike, read_options
from brui.runtime.journal.messages import ConversationHistory
from brui.runtime.journal.record import run_key


def from_brui(run: Runtime, events: EventsLike = None) -> RuntimeReasoner:
    """`events` are callbacks for each of its runs."""
    return RuntimeReasoner(run, events)


class RuntimeReasoner:
    """Each action is one tool call. A run's question suspends the turn."""

    def __init__(self, run: Runtime, events: EventsLike = None) -> None:
        self._run = run
        self._callbacks = read_options(Events, events)
        self.journal = run.journal
        self.phrases = run.config.phrases

    async def events(self, turn: ReasonerTurn) -> AsyncGenerator[Event | LastPart]:
        """What a conversation listens to: the runs' own events, and then how the turn ends."""
        run, metadata, resume, preface = self._run, _metadata(turn), turn.resume, ""
        if turn.recorded_in:
            turn.recorded_in(self.journal)
        approval = self._approval(turn) or await self._value_asked_for(turn)
        if resume and not approval and self._is_a_new_request(turn):
            yield RunStarted(resume.run_id)
            declined = await run.resume(resume.run_id, False, metadata, self._callbacks, question_id=resume.question_id)
            yield RunFinished(declined)
            resume, metadata = None, _with_history(metadata, declined)
            if preface := self._what_was_dropped(declined, turn):
                yield Text(preface)
        if resume:
            events = run.stream_resume(
                resume.run_id, approval, metadata, self._callbacks, question_id=resume.question_id
            )
        elif turn.undo:
            events = run.stream_undo(turn.undo, metadata, self._callbacks)
        else:
            events = run.stream(turn.user_text, metadata, self._callbacks, prepared=turn.prepared)
        async with aclosing(self._until_signal(events, turn)) as followed:
            async for event in followed:
                yield event
        assert isinstance(event, RunFinished)
        yield _last_part(event.result, preface)

    async def stream(self, turn: ReasonerTurn) -> AsyncGenerator[ReasoningPart]:
        """The same as parts, for a reasoner that builds on this one."""
        started: set[str] = set()
        async with aclosing(self.events(turn)) as events:
            async for event in events:
                match event:
                    case Text(text) if not turn.signal.is_set():
                        yield TextDelta(text)
                    case ActionEvent("action_start", state):
                        started.add(state.id)
                        yield ToolCall(state.id, state.action, state.arguments)
                    case ActionEvent("action_skipped", state) if state.id in started:
                        yield ToolResult(state.id, state.action, state.status)
                    case ActionEvent("action_complete" | "action_error", state):
                        text = result_text(state, self._run.config.max_result_chars)
                        yield ToolResult(state.id, state.action, text, failed=state.status != "done")
                    case Suspended() | Error() | Finish():
                        yield event

    def prepare(self, turn: ReasonerTurn) -> Prepared:
        return self._run.prepare(turn.user_text, _metadata(turn))

    async def review_undo(self, run_id: str, metadata: Metadata) -> None:
        await self._run.review_undo(run_id, metadata)

    def _approval(self, turn: ReasonerTurn) -> Approval:
        answer = turn.resume.data if turn.resume else False
        if isinstance(answer, str):
            return turn.metadata.interaction_mode == "Act" and is_yes(answer, self._phrases_for(turn))
        return list(answer) if isinstance(answer, list | tuple) else answer is True

    async def _value_asked_for(self, turn: ReasonerTurn) -> Approval:
        """The sentence as an edit, where the question asks for a value."""
        resume, is_acting = turn.resume, turn.metadata.interaction_mode == "Act"
        if not (
            resume and isinstance(resume.data, str) and is_acting and not turn.undo and self._is_a_new_request(turn)
        ):
            return False
        with suppress(StoreError):  # the resume reports it
            stored = await self.journal.open(run_key(turn.metadata.subject, resume.run_id))
            calls = [call for call in stored.record.calls() if call.is_pending] if stored else []
            first, *later = [step for step in calls[0].steps if step.status == "pending"] if len(calls) == 1 else [None]
            if first and first.pause and first.pause.wanted:
                edit = {"id": first.id, "arguments": {**first.arguments, first.pause.wanted: resume.data}}
                return [edit, *(step.id for step in later if step)]
        return False

    def _is_a_new_request(self, turn: ReasonerTurn) -> bool:
        text, phrases = turn.user_text, self._phrases_for(turn)
        is_an_answer = not text.strip() or is_yes(text, phrases) or is_no(text, phrases)
        return bool(turn.undo) or not is_an_answer

    def _phrases_for(self, turn: ReasonerTurn) -> Phrases:
        return self.phrases.for_user(turn.metadata.locale)

    def _what_was_dropped(self, declined: ExecutionResult, turn: ReasonerTurn) -> str:
        labels = dict.fromkeys(action.label for action in declined.actions if action.status == "declined")
        return self._phrases_for(turn).skipped.format(action=", ".join(labels)) + " " if labels else ""

    async def _until_signal(self, events: AsyncGenerator[Event], turn: ReasonerTurn) -> AsyncGenerator[Event]:
        """The signal stops the run between its calls."""
        async with aclosing(events):
            started = await anext(events)
            assert isinstance(started, RunStarted)

            async def cancel_on_signal() -> None:
                await turn.signal.wait()
                self._run.cancel(started.run_id, turn.metadata)

            watcher = asyncio.create_task(cancel_on_signal())
            try:
                event: Event | None = started
                while event:
                    yield event
                    # The watcher would come too late to stop a run that is waiting for this reader.
                    if turn.signal.is_set():
                        self._run.cancel(started.run_id, turn.metadata)
                    event = None if isinstance(event, RunFinished) else await anext(events)
            finally:
                watcher.cancel()


def _metadata(turn: ReasonerTurn) -> Metadata:
    return replace(turn.metadata, conversation_history=turn.messages)


def _with_history(metadata: Metadata, result: ExecutionResult) -> Metadata:
    if isinstance(metadata.conversation_history, ConversationHistory):
        history = ConversationHistory({result.run_id: result.messages}, result.run_id)
        return replace(metadata, conversation_history=history)
    return replace(metadata, conversation_history=result.messages)


def _last_part(result: ExecutionResult, preface: str) -> LastPart:
    if result.status == "suspended":
        waiting = [action for action in result.actions if action.status == "pending"]
        payload = [{"id": each.id, "action": each.action, "arguments": each.arguments} for each in waiting]
        return Suspended(result.run_id, result.content, payload, waiting[0].id if waiting else None, result.question_id)
    # An action that fails is an outcome, which the reply reports. Anything else kept the turn from its answer.
    if result.status == "failed" and not any(each.status in ("failed", "unknown", "done") for each in result.actions):
        return Error(BruiError(result.error), recoverable=not result.actions)
    return Finish("stop", preface + result.content)
