"""Answers one request with a loaded engine. It blocks."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from brui.errors import ModelError
from brui.events import Message, Text, Usage
from brui.inference.assembler import Assembler
from brui.inference.local import intent, prompt, relevance
from brui.inference.local.conversation import Call, Conversation, Turn, parsed, read_conversation, text_of
from brui.inference.local.draft import Draft, Option
from brui.inference.local.engine import WINDOW_TOKENS, Engine
from brui.inference.local.evidence import Evidence
from brui.inference.local.files import find_model
from brui.inference.local.meaning import ENCODER, Meaning
from brui.inference.local.planner import Plan, Planner
from brui.inference.local.questions import ask_for, ask_whether, fold_replies
from brui.inference.local.tools import Tool, Toolbox, toolbox
from brui.inference.local.words import spoken
from brui.inference.model import Completion, ModelEvent, ModelRequest, ToolCall

Emit = Callable[[ModelEvent], None]

_ANSWER_TOKENS = 384
_MAX_CHARS = 12 * WINDOW_TOKENS
# More tools than this are read too slowly and told apart too badly, so the likely ones are picked.
_MAX_TOOLS = 24
_MAX_TOOL_CHARS = 6000

_SAMPLING = ("temperature", "top_p", "seed", "stop", "presence_penalty", "frequency_penalty")
_MARK = "\ue000"


class Responder:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    @cached_property
    def _alike(self) -> Meaning:
        return Meaning(find_model(ENCODER, self.engine.cancelled))

    def respond(self, request: ModelRequest, emit: Emit) -> None:
        choice = request.options.get("tool_choice") or "auto"
        tools = [] if choice == "none" else list(request.tools)
        box = toolbox(tools)
        conversation = read_conversation(request.messages)
        offered = _named(box, choice) if isinstance(choice, Mapping) else self._likely(box, conversation)
        if tools and self._template_has_tools:
            declared = [tool for tool, read in zip(tools, box.tools, strict=True) if read in offered]
            self._native(request, declared, emit)
        elif tools:
            self._stepwise(request, conversation, box, offered, emit)
        else:
            self._chat(conversation, request.options, emit)

    def _chat(self, conversation: Conversation, options: Mapping[str, Any], emit: Emit) -> None:
        head = [{"role": "system", "content": prompt.inert(conversation.instructions)}]
        self._speak(self._fitted(head if conversation.instructions else [], conversation)[0], options, emit)

    @cached_property
    def _template_has_tools(self) -> bool:
        probe = {
            "type": "function",
            "function": {
                "name": "probe_tool",
                "description": "A test.",
                "parameters": {"type": "object", "properties": {}},
            },
        }
        try:
            return "probe_tool" in self.engine.render([{"role": "user", "content": "Hello"}], [probe])
        except ModelError:
            return False

    def _native(self, request: ModelRequest, tools: list[Mapping[str, Any]], emit: Emit) -> None:
        system = [m for m in request.messages if m["role"] in ("system", "developer")]
        rest = [
            m | {"content": prompt.inert(m["content"])} if isinstance(m.get("content"), str) else m
            for m in request.messages
            if m["role"] not in ("system", "developer")
        ]
        instructions = "\n\n".join(text_of(m.get("content")) for m in system)
        head = [{"role": "system", "content": instructions}] if system else []
        starts = [index for index, message in enumerate(rest) if message["role"] == "user"]
        start, _ = self._first_that_fits(starts, lambda start: self.engine.render([*head, *rest[start:]], tools))
        if len(tools) == len(request.tools):
            self.engine.load_prefix(self._prefix(head, tools))
        options = _sampling(request.options) | {"messages": [*head, *rest[start:]], "tools": tools}
        is_forced = request.options.get("tool_choice") not in (None, "auto")
        options |= {"tool_choice": "required" if is_forced else "auto", "stream_options": {"include_usage": True}}
        assembler = Assembler({tool["function"]["name"] for tool in tools})

        def receive(chunk: dict[str, Any]) -> None:
            for event in assembler.feed(f"data: {json.dumps(chunk)}\n\n".encode()):
                emit(event)

        self.engine.chat(options, receive)
        for event in assembler.close():
            emit(event)

    def _stepwise(
        self, request: ModelRequest, conversation: Conversation, box: Toolbox, tools: list[Tool], emit: Emit
    ) -> None:
        conversation, agreed = fold_replies(conversation, box)
        head = [*prompt.LESSON, prompt.tools_message(tools, conversation.instructions)]
        text, conversation = self._fitted(head, conversation)
        prefix = self._prefix(head)
        if not self.engine.has_prefix(prefix):
            self.engine.load_prefix(self._lesson)
        if len(tools) == len(box.tools):
            self.engine.load_prefix(prefix)

        plan = Planner(Draft(self.engine, text), Evidence(conversation, self._alike), box, tools).plan()
        if request.options.get("tool_choice") not in (None, "auto"):
            plan = Plan(plan.calls or [self._guess(text, tools)])
        if plan.calls and (not plan.is_unsure or ask_whether(plan.calls) == agreed):
            usage = self._usage(text, "\n".join(map(prompt.written, plan.calls)))
            if usage.completion_tokens > (_token_limit(request.options) or WINDOW_TOKENS):
                emit(Completion(usage=usage, cut_off=True))
            else:
                calls = [ToolCall(call.name, call.arguments) for call in plan.calls]
                emit(Completion(calls=calls, usage=usage, all_calls_made=True))
        elif reply := _fixed_reply(plan, conversation, box):
            emit(Text(reply))
            emit(Completion(reply, usage=self._usage(text, reply)))
        elif plain := _as_plain_chat(conversation):
            self._chat(plain, request.options, emit)
        else:
            # An answer in words starts with a capital, which keeps the model from writing a call after all.
            grammar = r"root ::= ([A-Z] [a-z]* [ ,.!\x27] | [0-9]) [^\x00]*"
            self._speak(text, {"max_tokens": _ANSWER_TOKENS} | dict(request.options), emit, grammar=grammar)

    def _likely(self, box: Toolbox, conversation: Conversation) -> list[Tool]:
        if len(box.tools) <= _MAX_TOOLS and sum(len(tool.signature) for tool in box.tools) <= _MAX_TOOL_CHARS:
            return box.tools
        return relevance.likeliest(box, conversation, self._alike)

    def _guess(self, text: str, tools: list[Tool]) -> Call:
        """For a client that insists on a call where the decoder would make none."""
        tool = Draft(self.engine, text).choose({f"{tool.name}(": Option(tool) for tool in tools}).value
        answer, _ = self.engine.generate(
            f"{text}{tool.name}(**", json_schema=tool.parameters, max_tokens=_ANSWER_TOKENS
        )
        if not tool.arguments.accepts(arguments := parsed(answer)):
            raise ModelError(
                f"The request gives no valid arguments for {tool.name}, and tool_choice demands a call.", status=422
            )
        return Call(tool.name, arguments)

    def _speak(self, text: str, options: Mapping[str, Any], emit: Emit, **more: Any) -> None:
        answer, cut_off = self.engine.generate(text, lambda piece: emit(Text(piece)), **_sampling(options), **more)
        emit(Completion(answer, usage=self._usage(text, answer), cut_off=cut_off))

    def _usage(self, text: str, answer: str) -> Usage:
        return Usage(self.engine.count_tokens(text), self.engine.count_tokens(answer))

    @cached_property
    def _lesson(self) -> str:
        return self.engine.render(
            [*prompt.LESSON, prompt.tools_message([], _MARK), {"role": "user", "content": "."}]
        ).partition(f"\n\n{_MARK}")[0]

    def _prefix(self, head: list[Message], tools: Sequence[Mapping[str, Any]] = ()) -> str:
        """What every prompt with this head starts with."""
        return self.engine.render([*head, {"role": "user", "content": _MARK}], tools).rpartition(_MARK)[0]

    def _fitted(self, head: list[Message], conversation: Conversation) -> tuple[str, Conversation]:
        """The prompt with as many of the latest turns as fit, and the conversation that it shows."""
        turns = conversation.turns
        shown = [prompt.turn_messages(turn, is_past=turn is not turns[-1]) for turn in turns]

        def render(start: int) -> str:
            messages = [message for turn in shown[start:] for message in turn]
            return self.engine.render([*head, *prompt.with_state(messages, conversation.context)])

        start, text = self._first_that_fits(range(len(turns)), render)
        return text, replace(conversation, turns=turns[start:])

    def _first_that_fits(self, starts: Sequence[int], render: Callable[[int], str]) -> tuple[int, str]:
        # Dropping a turn means reading all later ones again, so they go several at a time.
        step = max(4, len(starts) // 16)
        for start in [*starts[:-1][::step], *starts[-step:]]:
            text = render(start)
            if len(text) <= _MAX_CHARS and self.engine.count_tokens(text) <= WINDOW_TOKENS - _ANSWER_TOKENS:
                return start, text
        raise ModelError(
            f"The request does not fit the embedded model's window of {WINDOW_TOKENS} tokens. "
            "Shorten the sentence, the context or the instructions, or use a larger model.",
            status=400,
        )


def _fixed_reply(plan: Plan, conversation: Conversation, box: Toolbox) -> str:
    """Empty where the model may answer freely. Asked to act, it would claim to have done so."""
    turn = conversation.turns[-1]
    if plan.missing:
        return ask_for(plan.missing)
    if plan.calls:
        return ask_whether(plan.calls)
    if turn.calls:
        return "Done." if all(prompt.is_bare_success(r) for answer in turn.answers for r in answer.results) else ""
    if intent.ASKS_FOR_HELP.match(turn.sentence):
        return f"I can do this: {', '.join(spoken(tool.name) for tool in box.tools[:_MAX_TOOLS])}."
    if intent.PLEASANTRY.match(turn.sentence):
        return ""
    if (
        intent.FORBIDS.match(turn.sentence)
        or intent.RETRACTS.search(turn.sentence)
        or intent.DECLINES.match(turn.sentence)
    ):
        return "All right, I did nothing."
    return "" if intent.wants_words(turn.sentence) else prompt.REFUSAL


def _as_plain_chat(conversation: Conversation) -> Conversation | None:
    """Beside the tools the model answers badly. Without them it makes up the user's data, unless that is shown."""
    turn = conversation.turns[-1]
    plain = replace(conversation, instructions=f"{conversation.instructions} Answer briefly.".strip())
    if turn.calls and intent.QUESTION.match(turn.sentence):
        results = (prompt.cut(result) for answer in turn.answers for result in answer.results)
        return replace(plain, context="\n".join(results), turns=[Turn(turn.sentence)])
    if any(each.calls for each in conversation.turns[-2:]):
        return None
    return plain if conversation.context or not intent.PERSONAL.search(turn.sentence) else None


def _named(box: Toolbox, choice: Mapping[str, Any]) -> list[Tool]:
    named = [tool for tool in box.tools if {"name": tool.name} == choice.get("function")]
    if not named:
        raise ModelError("tool_choice names no tool of this request.", status=400)
    return named


def _token_limit(options: Mapping[str, Any]) -> int | None:
    return options.get("max_completion_tokens") or options.get("max_tokens")


def _sampling(options: Mapping[str, Any]) -> dict[str, Any]:
    given = {key: options[key] for key in _SAMPLING if options.get(key) is not None}
    return {"temperature": 0, "max_tokens": _token_limit(options) or 1024, **given}
