"""What every framework's adapter does alike: history, yes and no, and stopping without losing a running tool."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from pydantic import TypeAdapter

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
)
from brui.events import Message
from brui.inference.framing import with_context
from brui.runtime.inputs import context_json
from brui.runtime.journal import wording
from brui.runtime.journal.messages import NO_RESULT
from brui.runtime.journal.record import Step, new_id
from brui.runtime.run.confirm import read_approval
from brui.values import as_text, json_form

DECLINED = "Not run: the user declined it."


@dataclass(frozen=True, slots=True)
class Paused:
    """An agent's run that waits for approvals. It is stored with the conversation, as JSON."""

    calls: list[ToolCall]
    snapshot: str
    """In the framework's own format."""


_PAUSED = TypeAdapter(Paused)


class Resumption(NamedTuple):
    paused: Paused
    approved: dict[str, dict[str, Any]]
    """The calls that may run, by id, each with its arguments as the user left them."""


class PastCall(NamedTuple):
    id: str
    name: str
    arguments: str
    result: str


class PastText(NamedTuple):
    is_users: bool
    text: str


class Relay:
    """Takes an agent's output as it arises."""

    def __init__(self, signal: asyncio.Event, send: Callable[[ReasoningPart], None]) -> None:
        self.text = ""
        self.has_no_running_tool = asyncio.Event()
        self.has_no_running_tool.set()
        self._signal = signal
        self._send = send
        self._running: set[str] = set()
        self._shown: set[str] = set()
        self._is_after_a_call = False

    def write(self, text: str) -> None:
        if text and not self._signal.is_set():
            if self._is_after_a_call and self.text[-1:].strip() and text[0].strip():
                text = f" {text}"
            self.text, self._is_after_a_call = self.text + text, False
            self._send(TextDelta(text))

    async def start_tool(self, call: ToolCall) -> None:
        """After an abort it never returns, and the run is cancelled here."""
        if self._signal.is_set():
            await asyncio.Future()
        self._running.add(call.tool_id)
        self.has_no_running_tool.clear()
        self.show(call)

    def end_tool(self, call: ToolCall, result: Any, *, failed: bool = False) -> None:
        self.show(call)
        self._send(ToolResult(call.tool_id, call.tool_name, as_text(json_form(result)), failed))
        self._shown.remove(call.tool_id)
        self.leave_tool(call)

    def leave_tool(self, call: ToolCall) -> None:
        self._running.discard(call.tool_id)
        if not self._running:
            self.has_no_running_tool.set()

    def show(self, call: ToolCall) -> None:
        if call.tool_id not in self._shown:
            self._shown.add(call.tool_id)
            self._is_after_a_call = True
            self._send(call)


class AgentReasoner(ABC):
    def __init__(self, phrases: Phrases | None) -> None:
        self.phrases = phrases or Phrases()

    @abstractmethod
    async def _run(self, turn: ReasonerTurn, resumption: Resumption | None, relay: Relay) -> Paused | None:
        """Runs the agent, or resumes it, until it ends or asks for approvals. It may be cancelled."""

    async def stream(self, turn: ReasonerTurn) -> AsyncGenerator[ReasoningPart]:
        parts: asyncio.Queue[ReasoningPart] = asyncio.Queue()
        relay = Relay(turn.signal, parts.put_nowait)
        work = asyncio.create_task(self._answer(turn, relay))
        work.add_done_callback(lambda _: parts.put_nowait(_last_part(work, relay)))
        watcher = asyncio.create_task(_cancel_on_signal(work, turn.signal, relay))
        try:
            while not isinstance(part := await parts.get(), LastPart):
                yield part
            yield part
        finally:
            watcher.cancel()
            work.cancel()
            await asyncio.wait([work])

    async def _answer(self, turn: ReasonerTurn, relay: Relay) -> LastPart:
        phrases, resumption = self.phrases.for_user(turn.metadata.locale, turn.metadata.time_zone), None
        if turn.resume and turn.resume.state:
            paused = _PAUSED.validate_json(turn.resume.state)
            approved = _approved(paused, turn, phrases)
            for call in paused.calls:
                if call.tool_id not in approved:
                    relay.end_tool(call, DECLINED, failed=True)
            is_a_new_request = turn.user_text.strip() and not (approved or is_no(turn.user_text, phrases))
            resumption = None if is_a_new_request else Resumption(paused, approved)
        if not (waiting := await self._run(turn, resumption, relay)):
            return Finish("stop", relay.text)
        for call in waiting.calls:
            relay.show(call)
        return _question(waiting, turn.metadata.run_id or new_id(), phrases)


def sentence_of(turn: ReasonerTurn) -> str:
    context = context_json(turn.metadata)
    return with_context(turn.user_text, context) if context else turn.user_text


def history_of(turn: ReasonerTurn) -> Iterator[PastText | PastCall]:
    """A call that waited for approval is in two turns, and only the later one knows what became of it."""
    past = list(_past(turn.messages))
    is_answered = turn.resume and turn.resume.state and _PAUSED.validate_json(turn.resume.state).calls
    declined_now = {call.tool_id for call in is_answered or ()}
    last_place = {each.id: at for at, each in enumerate(past) if isinstance(each, PastCall)}
    for at, each in enumerate(past):
        if isinstance(each, PastCall):
            if each.result == NO_RESULT and at < last_place[each.id]:
                continue
            result = DECLINED if each.result == NO_RESULT and each.id in declined_now else each.result
            each = each._replace(id=f"past_{at}", result=result)  # providers refuse an id that comes twice
        yield each


def _past(messages: Sequence[Message]) -> Iterator[PastText | PastCall]:
    calls: dict[str, Message] = {}
    for message in messages:
        content = as_text(message.get("content") or "")
        if message["role"] == "tool" and (call := calls.pop(message["tool_call_id"], None)):
            yield PastCall(message["tool_call_id"], call["name"], call["arguments"], content)
        elif message["role"] in ("user", "assistant") and content.strip():
            yield PastText(message["role"] == "user", content.strip())
        calls |= {each["id"]: each["function"] for each in message.get("tool_calls") or ()}


def _approved(paused: Paused, turn: ReasonerTurn, phrases: Phrases) -> dict[str, dict[str, Any]]:
    planned = {call.tool_id: call.args for call in paused.calls}
    answer = turn.resume.data if turn.resume and turn.metadata.interaction_mode == "Act" else False
    kept = is_yes(answer, phrases) if isinstance(answer, str) else read_approval(answer or False)
    if isinstance(kept, bool):
        return planned if kept else {}
    return {id: args if (edit := kept[id]) is None else edit for id, args in planned.items() if id in kept}


def _question(paused: Paused, run_id: str, phrases: Phrases) -> Suspended:
    calls = paused.calls
    steps = [
        Step(each.tool_id, each.tool_name, each.tool_name.replace("_", " "), each.args, needs_approval=True)
        for each in calls
    ]
    payload = [{"id": each.tool_id, "action": each.tool_name, "arguments": each.args} for each in calls]
    state = _PAUSED.dump_json(paused).decode()
    return Suspended(run_id, wording.question(steps, phrases), payload, calls[0].tool_id, new_id(), state)


async def _cancel_on_signal(work: asyncio.Task[LastPart], signal: asyncio.Event, relay: Relay) -> None:
    await signal.wait()
    await relay.has_no_running_tool.wait()
    work.cancel()


def _last_part(work: asyncio.Task[LastPart], relay: Relay) -> LastPart:
    if work.cancelled():
        return Finish("stop", relay.text)
    error = work.exception()
    return Error(error) if isinstance(error, Exception) else work.result()
