"""AG-UI 1.0: reads a run's input, and writes a thread's events. No I/O."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from uuid import uuid4

from pydantic import ValidationError

from brui.conversation import thread_events as thread
from brui.conversation.thread_events import Answer, BadRequest, ClientResult, Sentence, ThreadEvent, ThreadRequest
from brui.errors import needs_extra
from brui.events import ActionProgress, ExecutionResult, Text, Thinking
from brui.values import as_text, check_size, place, valid_text

with needs_extra("server", "AG-UI"):
    from ag_ui import core

HEADERS: dict[str, str] = {}
_RESPONSE_SCHEMA = {
    "type": "object",
    "properties": {"approved": {"type": "boolean"}, "editedArgs": {"type": "object"}},
    "required": ["approved"],
}


class Exchange:
    """One run: its `request`, and the encoder of its response."""

    def __init__(self, body: dict[str, Any]) -> None:
        """Raises BadRequest."""
        try:
            given = core.RunAgentInput.model_validate(body | {"messages": _latest(body.get("messages"))})
        except ValidationError as error:
            first = error.errors(include_input=False)[0]
            raise BadRequest(f"The body is no RunAgentInput. {place(*first['loc'])}: {first['msg']}.") from None
        self.request = _request(given)
        self._ids = {"thread_id": given.thread_id, "run_id": valid_text(given.run_id)}
        self._has_begun = False
        self._message: tuple[type[Text | Thinking], str] | None = None

    def encode(self, event: ThreadEvent) -> bytes:
        return b"".join(b"data: %s\n\n" % each.model_dump_json(by_alias=True).encode() for each in self._events(event))

    def _events(self, event: ThreadEvent) -> Iterator[core.BaseEvent]:
        if not self._has_begun:
            self._has_begun = True
            yield core.RunStartedEvent(**self._ids, protocol_version="1.0")
        if self._message and not isinstance(event, self._message[0]):
            yield from self._end_message(*self._message)
        match event:
            case Text() | Thinking():
                yield from self._write(event)
            case ActionProgress(state, done, total, text):
                content = _present(toolCallId=state.id, label=state.label, done=done, total=total, text=text)
                yield core.ActivitySnapshotEvent(
                    message_id=f"{state.id}-progress", activity_type="progress", content=content
                )
            case thread.ToolLeftOut(why):
                yield core.CustomEvent(name="brui_warning", value=valid_text(why))
            case thread.Called(state):
                yield from _call(state.id, state.action, state.arguments)
            case thread.Settled(state, text):
                yield core.ToolCallResultEvent(
                    message_id=f"{state.id}-result",
                    tool_call_id=state.id,
                    content=valid_text(text),
                    role="tool",
                    metadata={"status": state.status},
                )
            case thread.WaitsForClient(calls):
                for call in calls:
                    yield from _call(call.id, call.name, call.arguments)
                outcome = core.RunFinishedSuccessOutcome(pending_tool_call_ids=[call.id for call in calls])
                yield core.RunFinishedEvent(**self._ids, outcome=outcome)
            case thread.WaitsForAnswers(question, approvals):
                # A front end runs each call of its own tools that it sees, so it sees none before the yes.
                for state in (each.state for each in approvals if not each.runs_in_client):
                    yield from _call(state.id, state.action, state.arguments)
                interrupts = [_interrupt(question, each) for each in approvals]
                yield core.RunFinishedEvent(
                    **self._ids, outcome=core.RunFinishedInterruptOutcome(interrupts=interrupts)
                )
            case thread.Finished(result):
                yield core.RunFinishedEvent(**self._ids, **_ending(result))
            case thread.Failed(text, code):
                yield core.RunErrorEvent(message=valid_text(text), code=code)

    def _write(self, piece: Text | Thinking) -> Iterator[core.BaseEvent]:
        is_first, text = self._message is None, valid_text(piece.text)
        _, id = self._message = self._message or (type(piece), uuid4().hex)
        if isinstance(piece, Text):
            if is_first:
                yield core.TextMessageStartEvent(message_id=id, role="assistant")
            yield core.TextMessageContentEvent(message_id=id, delta=text)
        else:
            if is_first:
                yield core.ReasoningStartEvent(message_id=id)
                yield core.ReasoningMessageStartEvent(message_id=id)
            yield core.ReasoningMessageContentEvent(message_id=id, delta=text)

    def _end_message(self, kind: type[Text | Thinking], id: str) -> Iterator[core.BaseEvent]:
        self._message = None
        if kind is Text:
            yield core.TextMessageEndEvent(message_id=id)
        else:
            yield core.ReasoningMessageEndEvent(message_id=id)
            yield core.ReasoningEndEvent(message_id=id)


def _call(id: str, name: str, arguments: dict[str, Any]) -> Iterator[core.BaseEvent]:
    yield core.ToolCallStartEvent(tool_call_id=id, tool_call_name=name)
    yield core.ToolCallArgsEvent(tool_call_id=id, delta=as_text(arguments))
    yield core.ToolCallEndEvent(tool_call_id=id)


def _interrupt(question: str, approval: thread.Approval) -> core.Interrupt:
    state = approval.state
    return core.Interrupt(
        id=approval.id,
        reason="confirmation" if approval.runs_in_client else "tool_call",
        message=question,
        tool_call_id=None if approval.runs_in_client else state.id,
        response_schema=_RESPONSE_SCHEMA,
        metadata=_present(action=state.action, label=state.label, arguments=state.arguments, preview=state.preview),
    )


def _ending(result: ExecutionResult | None) -> dict[str, Any]:
    if result is None:
        return {"outcome": core.RunFinishedSuccessOutcome()}
    if result.status == "cancelled":
        return {"outcome": core.RunFinishedCancelledOutcome()}
    return {
        "outcome": core.RunFinishedSuccessOutcome(),
        "result": _present(status=result.status, options=list(result.options) or None),
    }


def _present(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def _latest(messages: Any) -> Any:
    """From the user's last message but one, after which the results of the client's tools may come."""
    if not isinstance(messages, list):
        return messages
    users = [at for at, each in enumerate(messages) if isinstance(each, dict) and each.get("role") == "user"]
    return messages[users[-2] if len(users) > 1 else 0 :][-thread.MAX_READ_PARTS :]


def _request(given: core.RunAgentInput) -> ThreadRequest:
    spoken = [each for each in given.messages if each.role in ("user", "assistant", "tool")]
    said = next((each for each in reversed(spoken) if isinstance(each, core.UserMessage)), None)
    context = [{"description": each.description, "value": each.value} for each in given.context or ()]
    tools = given.tools or []
    return ThreadRequest(
        thread_id=given.thread_id,
        sentence=Sentence(said.id, _text_of(said.content), is_last=said is spoken[-1]) if said else None,
        answers=list(map(_answer, given.resume or ())),
        results={each.tool_call_id: _result(each) for each in spoken if isinstance(each, core.ToolMessage)},
        preferences=thread.preferences(given.forwarded_props, context or None),
        handlers=[tool.name for tool in tools],
        tools=list(map(_tool, tools)),
        must_answer=True,
    )


def _text_of(content: str | list[core.ContentPart]) -> str:
    if isinstance(content, str):
        return content
    texts = [part.text for part in content if isinstance(part, core.TextPart)]
    if len(texts) < len(content):
        raise BadRequest(thread.ONLY_TEXT)
    return "\n".join(texts)


def _answer(entry: core.ResumeEntry) -> Answer:
    if entry.status == "cancelled":
        return Answer(entry.interrupt_id, False)
    match entry.payload:
        case {"approved": bool(is_approved), **rest} if isinstance(edit := rest.get("editedArgs"), dict | None):
            return Answer(entry.interrupt_id, is_approved, edit)
    raise BadRequest('A resolved interrupt needs the payload {"approved": true or false, "editedArgs"?: {...}}.')


def _result(message: core.ToolMessage) -> ClientResult:
    content = message.content
    text = content if isinstance(content, str) else "\n".join(getattr(part, "text", "") for part in content)
    with suppress(ValueError, RecursionError):  # structured results travel as text
        if text.startswith(("{", "[")) and len(text) <= thread.MAX_PARSED_CHARS:
            check_size(value := json.loads(text))
            return ClientResult(value, message.error)
    return ClientResult(text or None, message.error)


def _tool(tool: core.Tool) -> dict[str, Any]:
    is_read_only = any((marks or {}).get("readOnly") is True for marks in (tool.metadata, tool.model_extra))
    return _present(name=tool.name, description=tool.description, parameters=tool.parameters, readOnly=is_read_only)
