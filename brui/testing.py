"""Test an application without a model.

model = ScriptedModel(call("add_to_cart", item="tea"), "Anything else?")
run = Setup(config, functions, model=model)
"""

import inspect
import re
from collections import deque
from collections.abc import AsyncGenerator, Awaitable, Callable, Sequence
from typing import Any

from brui.errors import ModelError
from brui.events import Text, Thinking
from brui.inference import Completion, ModelEvent, ModelRequest, ToolCall
from brui.values import json_copy

__all__ = ["ScriptedModel", "Thinking", "call"]

Part = str | Thinking | ToolCall | Exception
Parts = Part | Sequence[Part]
Answer = Parts | Callable[[ModelRequest], Parts | Awaitable[Parts]]


def call(tool: str, arguments: dict[str, Any] | None = None, /, **more: Any) -> ToolCall:
    return ToolCall(tool, {**(arguments or {}), **more})


class ScriptedModel:
    """Gives one answer for each request, in order.

    An answer is a text, a `call(...)`, a `Thinking(...)`, an exception to raise, a list of those, or a plain or
    async function from the request to an answer. With `repeat`, the script starts over at its end.
    """

    def __init__(self, *answers: Answer, repeat: bool = False) -> None:
        self.answers = deque(answers)
        """Those not given yet."""
        self.requests: list[ModelRequest] = []
        self._repeat = repeat

    async def stream(self, request: ModelRequest) -> AsyncGenerator[ModelEvent, None]:
        self.requests.append(request)
        if not self.answers:
            raise ModelError(f"The script has no answer for request {len(self.requests)}.")
        answer: Any = self.answers.popleft()
        if self._repeat:
            self.answers.append(answer)
        if callable(answer) and inspect.isawaitable(answer := answer(request)):
            answer = await answer
        text, calls = "", []
        for part in answer if isinstance(answer, list | tuple) else [answer]:
            if isinstance(part, Exception):
                raise part
            if isinstance(part, ToolCall):
                calls.append(ToolCall(part.name, json_copy(part.arguments)))
            elif isinstance(part, Thinking):
                yield part
            else:
                text += part
                for word in re.findall(r"\s*\S+|\s+", part):
                    yield Text(word)
        # A script says exactly which calls there are, so it is never asked whether one remains.
        yield Completion(text, calls, all_calls_made=True)

    async def aclose(self) -> None:
        pass
