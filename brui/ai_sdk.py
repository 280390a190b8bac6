"""The AI SDK's UI message stream: reads what `useChat` posts, and writes a thread's events. No I/O."""

from collections.abc import Iterator
from typing import Any, Literal
from uuid import uuid4

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError
from pydantic.alias_generators import to_camel
from pydantic_core import to_json

from brui.conversation import thread_events as thread
from brui.conversation.reply import MAX_SHOWN_RESULT_CHARS
from brui.conversation.thread_events import Answer, BadRequest, ClientResult, Sentence, ThreadEvent, ThreadRequest
from brui.events import ActionProgress, ActionState, Text, Thinking
from brui.values import json_form, place, valid_text

HEADERS = {"x-vercel-ai-ui-message-stream": "v1"}
Chunk = dict[str, Any]


class _Posted(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, strict=True, defer_build=True)


class _Approval(_Posted):
    id: str
    approved: bool | None = None


class _Part(_Posted):
    type: str
    text: str = ""
    state: str = ""
    tool_call_id: str = ""
    approval: _Approval | None = None
    output: Any = None
    error_text: str | None = None


class _Message(_Posted):
    id: str
    role: Literal["system", "user", "assistant"]
    parts: list[_Part] = Field(max_length=thread.MAX_READ_PARTS)


class _Tool(_Posted):
    model_config = ConfigDict(extra="allow")
    name: str


class _Body(_Posted):
    id: str
    messages: list[Any]
    message_id: str | None = None
    client_tools: list[str] = Field([], max_length=1000)
    tools: list[_Tool] = Field([], max_length=1000)


_MESSAGES = TypeAdapter(list[_Message], config=ConfigDict(defer_build=True))


class Exchange:
    """One post: its `request`, and the encoder of its response."""

    def __init__(self, body: dict[str, Any]) -> None:
        """Raises BadRequest."""
        try:
            posted = _Body.model_validate(body)
            messages = _MESSAGES.validate_python(_latest(posted))
        except ValidationError as error:
            first = error.errors(include_input=False)[0]
            raise BadRequest(f"The body is not what useChat posts. {place(*first['loc'])}: {first['msg']}.") from None
        self.request = _request(posted, messages, thread.preferences(body, body.get("context")))
        self._has_begun = False
        self._unsettled = {answer.action_id: answer for answer in self.request.answers}
        self._part: tuple[str, str] | None = None

    def encode(self, event: ThreadEvent) -> bytes:
        encoded = b"".join(b"data: %s\n\n" % to_json(chunk, inf_nan_mode="null") for chunk in self._chunks(event))
        return encoded + b"data: [DONE]\n\n" if isinstance(event, thread.LastEvent) else encoded

    def _chunks(self, event: ThreadEvent) -> Iterator[Chunk]:
        if not self._has_begun:
            self._has_begun = True
            yield _chunk("start")
            # `sendAutomaticallyWhen` looks at the last step alone, so answers go on in the step of their question.
            if not self.request.answers:
                yield _chunk("start-step")
        kind = "text" if isinstance(event, Text) else "reasoning" if isinstance(event, Thinking) else ""
        if self._part and self._part[0] != kind:
            yield _chunk(f"{self._part[0]}-end", id=self._part[1])
            self._part = None
        match event:
            case Text(piece) | Thinking(piece):
                if not self._part:
                    self._part = kind, uuid4().hex
                    yield _chunk(f"{kind}-start", id=self._part[1])
                yield _chunk(f"{kind}-delta", id=self._part[1], delta=valid_text(piece))
            case ActionProgress(state, done, total, text):
                data = {"toolCallId": state.id, "label": state.label, "done": done, "total": total, "text": text}
                yield _chunk("data-progress", id=state.id, data=data)
            case thread.ToolLeftOut(why):
                yield _chunk("data-warning", data=valid_text(why), transient=True)
            case thread.Called(state):
                yield _input(state)
            case thread.Settled(state, text):
                self._unsettled.pop(state.id, None)
                yield _output(state, valid_text(text))
            case thread.Failed(text):
                yield _chunk("error", errorText=valid_text(text))
            case _:
                if isinstance(event, thread.Finished):  # or `sendAutomaticallyWhen` would send them for ever
                    yield from map(_without_outcome, self._unsettled.values())
                yield from _ending(event)


def _ending(event: thread.WaitsForClient | thread.WaitsForAnswers | thread.Finished) -> Iterator[Chunk]:
    finish = _chunk("finish", finishReason="tool-calls")
    match event:
        case thread.WaitsForClient(calls):
            for call in calls:
                names = {"toolCallId": call.id, "toolName": call.name}
                yield _chunk("tool-input-available", **names, input=call.arguments, providerExecuted=False)
        case thread.WaitsForAnswers(_, approvals):
            for each in approvals:
                yield _input(each.state)
                yield _chunk(
                    "tool-approval-request", approvalId=each.id, toolCallId=each.state.id, reason=each.state.preview
                )
        case thread.Finished(result):
            metadata = {"status": result.status, "options": list(result.options)} if result else None
            finish = _chunk("finish", finishReason="stop", messageMetadata=metadata)
    yield _chunk("finish-step")
    yield finish


def _input(state: ActionState) -> Chunk:
    """`providerExecuted` keeps `onToolCall` from running it in the page."""
    names = {"toolCallId": state.id, "toolName": state.action, "title": state.label}
    return _chunk("tool-input-available", **names, input=state.arguments, providerExecuted=True)


def _output(state: ActionState, text: str) -> Chunk:
    if state.status == "declined":
        return _chunk("tool-output-denied", toolCallId=state.id)
    if state.status != "done":
        return _chunk("tool-output-error", toolCallId=state.id, errorText=text)
    output = json_form(state.result) if len(text) < MAX_SHOWN_RESULT_CHARS else text
    return _chunk("tool-output-available", toolCallId=state.id) | {"output": output}


def _without_outcome(answer: Answer) -> Chunk:
    if answer.is_approved:
        return _chunk("tool-output-error", toolCallId=answer.action_id, errorText="unknown")
    return _chunk("tool-output-denied", toolCallId=answer.action_id)


def _chunk(kind: str, /, **fields: Any) -> Chunk:
    return {"type": kind} | {name: value for name, value in fields.items() if value is not None}


def _latest(posted: _Body) -> list[Any]:
    """The message that this post continues, by default the last, with the one before it."""
    ids = [each.get("id") if isinstance(each, dict) else None for each in posted.messages]
    end = ids.index(posted.message_id) + 1 if posted.message_id and posted.message_id in ids else len(ids)
    return posted.messages[:end][-2:]


def _request(posted: _Body, messages: list[_Message], preferences: dict[str, Any]) -> ThreadRequest:
    said = next((each for each in reversed(messages) if each.role == "user"), None)
    parts = [part for each in messages if each.role == "assistant" for part in each.parts]
    results = {
        part.tool_call_id: ClientResult(part.output, part.error_text)
        for part in parts
        if part.state in ("output-available", "output-error")
    }
    is_new = bool(said) and said is messages[-1]
    return ThreadRequest(
        thread_id=posted.id,
        sentence=Sentence(said.id, _text_of(said), is_new) if said else None,
        answers=[] if is_new else _answers(parts),
        results=results,
        preferences=preferences,
        handlers=posted.client_tools,
        tools=[tool.model_dump() for tool in posted.tools],
    )


def _text_of(message: _Message) -> str:
    if any(part.type == "file" for part in message.parts):
        raise BadRequest(thread.ONLY_TEXT)
    return "\n".join(part.text for part in message.parts if part.type == "text")


def _answers(parts: list[_Part]) -> list[Answer]:
    """Those to the latest question. One message holds all the questions of its run."""
    responded = [part.approval for part in parts if part.approval and part.state == "approval-responded"]
    answers = [Answer(valid_text(each.id), each.approved is True) for each in responded]
    return [answer for answer in answers if answer.question_id == answers[-1].question_id]
