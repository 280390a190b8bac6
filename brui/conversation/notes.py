"""Writes down what a turn did: its steps, and its messages for the history."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from brui.conversation.reasoner import TextDelta, ToolCall, ToolResult
from brui.conversation.turns import Step, Turn, Turns
from brui.events import ActionEvent, Event, Message, Planned, RunFinished, RunStarted
from brui.runtime.journal.messages import NO_RESULT
from brui.syrinx.wire import Json, message
from brui.values import as_text, json_form, valid_text

MAX_RESULT_CHARS = 100_000


class Notes:
    """What brui's events say about actions holds. The rest, and all for another reasoner, comes from the parts."""

    def __init__(self, turn: Turn, turns: Turns, send: Callable[[Json], object]) -> None:
        self._turn = turn
        self._turns = turns
        self._send = send
        self._run_id: str | None = None
        self._messages: list[Message] = [{"role": "user", "content": turn.text}] if turn.text else []
        self._results: dict[str, Message] = {}

    def event(self, event: Event) -> None:
        match event:
            case RunStarted(run_id):
                self._run_id = run_id
            case Planned(actions):
                for action in actions:
                    self._step(Step.of(action))
            case ActionEvent(kind, state):
                result = json_form(state.result) if kind == "action_complete" else None
                self._step(Step.of(state, "running" if kind == "action_start" else None), result)
            case RunFinished(outcome):
                self._run_id = outcome.run_id
                for action in outcome.actions:
                    self._step(Step.of(action))
                if outcome.actions:  # its messages begin with the history, which the earlier turns hold
                    start = max(at for at, each in enumerate(outcome.messages) if each["role"] == "user")
                    self._turn.exchanges[outcome.run_id] = outcome.messages[start:]

    def part(self, part: TextDelta | ToolCall | ToolResult) -> None:
        if isinstance(part, TextDelta):
            self._assistant()["content"] += part.text
        elif isinstance(part, ToolCall):
            arguments = json_form(part.args)
            function = {"name": part.tool_name, "arguments": as_text(arguments)}
            self._assistant()["tool_calls"] = [{"id": part.tool_id, "type": "function", "function": function}]
            self._results[part.tool_id] = {"role": "tool", "tool_call_id": part.tool_id, "content": NO_RESULT}
            self._messages.append(self._results[part.tool_id])
            if not self._run_id:
                self._step(Step(part.tool_id, part.tool_name, part.tool_name, arguments, "running"))
        elif part.tool_id in self._results:
            self._results[part.tool_id]["content"] = valid_text(as_text(json_form(part.result)))
            if not self._run_id:
                self._step(replace(self._turn.steps[part.tool_id], status="failed" if part.failed else "done"))

    def close(self, *, is_waiting: bool) -> None:
        if self._run_id not in self._turn.exchanges:
            self._turn.exchanges[self._turn.id] = self._messages
        for step in list(self._turn.steps.values()):
            if step.status == "running":
                self._step(replace(step, status="pending" if is_waiting else "unknown"))

    def _assistant(self) -> Message:
        if not self._messages or self._messages[-1]["role"] != "assistant":
            self._messages.append({"role": "assistant", "content": ""})
        return self._messages[-1]

    def _step(self, step: Step, result: Any = None) -> None:
        owner = self._turns.by_id.get(self._run_id or "", self._turn)
        if owner.steps.get(step.id) == step:
            return
        owner.steps[step.id] = step
        self._turns.changed[owner.id] = owner
        shown = {} if result is None or len(as_text(result)) > MAX_RESULT_CHARS else {"result": result}
        self._send(message("brui_step", turnId=owner.id, step=step.view() | shown))
