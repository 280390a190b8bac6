"""brui's runtime as a Reasoner."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from dataclasses import replace

from brui.conversation.answers import is_no, is_yes
from brui.conversation.reasoner import (
    Ending,
    Error,
    Finish,
    ReasonerTurn,
    ReasoningPart,
    Suspended,
    TextDelta,
    ToolCall,
    ToolResult,
)
from brui.errors import BruiError, StoreError
from brui.events import ActionEvent, Event, ExecutionResult, RunFinished, RunStarted, Text
from brui.runtime import Approval, Metadata, Prepared, Runtime
from brui.values import as_text, cut, json_form

_POLL_S = 0.1


def from_brui(run: Runtime) -> "BruiReasoner":
    return BruiReasoner(run)


class BruiReasoner:
    """Each action is one tool call. Only actions with `confirm: true` suspend a turn."""

    def __init__(self, run: Runtime) -> None:
        self._run = run
        self.phrases = run.config.phrases

    async def stream(self, turn: ReasonerTurn) -> AsyncGenerator[ReasoningPart, None]:
        run, metadata, said = self._run, _metadata(turn), ""
        approval = self._approval(turn)
        if turn.resume and (approval or not self._asks_for_more(turn)):
            events = run.stream_resume(turn.resume.run_id, approval, metadata, question_id=turn.resume.question_id)
        else:
            if turn.resume:
                said, metadata = await self._decline(turn, turn.resume.run_id, metadata)
            if turn.undo:
                events = run.stream_undo(turn.undo, metadata)
            else:
                events = run.stream(turn.user_text, metadata, prepared=turn.prepared)
        if said:
            yield TextDelta(said)
        async with aclosing(self._follow(events, turn)) as followed:
            async for event in followed:
                if isinstance(event, RunFinished):
                    yield _ending(event.result, said)
                elif isinstance(event, ActionEvent) and (part := self._tool_part(event)):
                    yield part
                elif isinstance(event, Text) and not turn.signal.is_set():
                    yield TextDelta(event.text)

    def prepare(self, turn: ReasonerTurn) -> Prepared:
        return self._run.prepare(turn.user_text, _metadata(turn))

    async def recover(self, run_id: str, metadata: Metadata) -> ExecutionResult | None:
        while (result := await self._run.get(run_id, metadata)) and result.status == "running":
            await asyncio.sleep(_POLL_S)
        return result

    def _approval(self, turn: ReasonerTurn) -> Approval:
        data = turn.resume and turn.resume.data
        if isinstance(data, str):
            return turn.metadata.interaction_mode == "Act" and is_yes(data, self.phrases)
        return list(data) if isinstance(data, list | tuple) else data is True

    def _asks_for_more(self, turn: ReasonerTurn) -> bool:
        text, phrases = turn.user_text, self.phrases
        return bool(turn.undo or (text.strip() and not is_yes(text, phrases) and not is_no(text, phrases)))

    async def _decline(self, turn: ReasonerTurn, run_id: str, metadata: Metadata) -> tuple[str, Metadata]:
        """Before a new request. Gives a short sentence on what was dropped, and the history that says so."""
        result = await self._run.resume(run_id, False, metadata)
        if turn.on_event:
            turn.on_event(RunFinished(result))
        labels = dict.fromkeys(action.label for action in result.actions if action.status == "declined")
        said = self.phrases.skipped.format(action=", ".join(labels)) + " " if labels else ""
        return said, replace(metadata, conversation_history=result.messages)

    async def _follow(self, events: AsyncGenerator[Event, None], turn: ReasonerTurn) -> AsyncGenerator[Event, None]:
        """The run's events. The signal stops the run between calls, and `on_event` always hears how it ended."""
        report = turn.on_event or (lambda event: None)
        started = await anext(events)
        assert isinstance(started, RunStarted)
        report(started)

        async def cancel_on_signal() -> None:
            await turn.signal.wait()
            self._run.cancel(started.run_id, turn.metadata)

        watcher = asyncio.create_task(cancel_on_signal())
        event: Event = started
        try:
            while not isinstance(event, RunFinished):
                # The watcher would come too late to stop a run that is waiting for this reader.
                if turn.signal.is_set():
                    self._run.cancel(started.run_id, turn.metadata)
                event = await anext(events)
                report(event)
                yield event
        finally:
            watcher.cancel()
            await events.aclose()
            with suppress(StoreError):
                if not isinstance(event, RunFinished) and (
                    result := await self._run.get(started.run_id, turn.metadata)
                ):
                    report(RunFinished(result))

    def _tool_part(self, event: ActionEvent) -> ReasoningPart | None:
        state = event.state
        if event.type == "action_start":
            return ToolCall(state.id, state.action, state.arguments)
        if event.type == "action_complete":
            text = "Done." if state.result is None else as_text(json_form(state.result))
            return ToolResult(state.id, state.action, cut(text, self._run.config.max_result_chars))
        if event.type == "action_error":
            return ToolResult(state.id, state.action, state.reason or state.status, failed=True)
        return None


def _metadata(turn: ReasonerTurn) -> Metadata:
    return replace(turn.metadata, conversation_history=turn.messages)


def _ending(result: ExecutionResult, said: str) -> Ending:
    if result.status == "suspended":
        waiting = [action for action in result.actions if action.status == "pending"]
        payload = [{"id": each.id, "action": each.action, "arguments": each.arguments} for each in waiting]
        return Suspended(result.run_id, result.content, payload, waiting[0].id if waiting else None, result.question_id)
    # An action that fails is an outcome, which the reply reports. Anything else kept the turn from its answer.
    if result.status == "failed" and not any(each.status in ("failed", "unknown", "done") for each in result.actions):
        return Error(BruiError(result.error), recoverable=not result.actions)
    return Finish("stop", said + result.content)
