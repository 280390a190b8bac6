"""A GGUF file as an engine. One whose chat template renders tools is prompted with that template."""

import json
import re
import threading
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any

from brui.errors import ModelError
from brui.events import Message
from brui.inference.assembler import Assembler
from brui.inference.local.conversation import text_of
from brui.inference.local.engine import Part, Written, sampling
from brui.inference.local.llama.draft import LlamaDraft
from brui.inference.local.llama.server import WINDOW_TOKENS, Server
from brui.inference.local.window import first_that_fits
from brui.inference.model import ModelEvent, ModelRequest

# The shapes of control tokens. llama.cpp would read them as such wherever they stand.
_CONTROL_TOKEN = re.compile(r"<(?=[|｜/]|\w+_\w+>|s>|[be]os>|reponame>|filename>)|\[(?=/?[A-Z_]{4,}\])")
_MARK = "\ue000"
_SYSTEM_ROLES = ("system", "developer")


class LlamaEngine:
    is_taught = False
    window = WINDOW_TOKENS

    def __init__(self, model: Path, prefix_folder: Path) -> None:
        self.cancelled = threading.Event()
        self._server = Server(model, prefix_folder, lambda: self.cancelled.is_set())

    def count_tokens(self, parts: Sequence[Part]) -> int:
        return self._server.count_tokens(self._server.render(_messages(parts)))

    def draft(self, parts: Sequence[Part], subject: str | None) -> LlamaDraft:
        lasting = max(number for number, part in enumerate(parts) if part.kind == "lasting")
        marked = [*parts[: lasting + 1], Part(parts[lasting + 1].role, _MARK), Part("user", ".")]
        self._server.load_prefix(self._server.render(_messages(marked)).partition(_MARK)[0])
        return LlamaDraft(self._server, self._server.render(_messages(parts)))

    def chat(
        self, parts: Sequence[Part], subject: str | None, options: Mapping[str, Any], on_text: Callable[[str], None]
    ) -> tuple[Written, int]:
        text, cut_off = self._server.generate(self._server.render(_messages(parts)), on_text, **options)
        return Written(text, cut_off=cut_off), self._server.count_tokens(text)

    def answer_natively(
        self, request: ModelRequest, tools: Sequence[Mapping[str, Any]], emit: Callable[[ModelEvent], None]
    ) -> bool:
        if not self._template_has_tools:
            return False
        server = self._server
        system = [text_of(each.get("content")) for each in request.messages if each["role"] in _SYSTEM_ROLES]
        head = [{"role": "system", "content": "\n\n".join(system)}] if system else []
        rest = [
            each | {"content": _inert(each["content"])} if isinstance(each.get("content"), str) else each
            for each in request.messages
            if each["role"] not in _SYSTEM_ROLES
        ]
        starts = [index for index, message in enumerate(rest) if message["role"] == "user"]
        start = first_that_fits(
            starts, lambda at: server.count_tokens(server.render([*head, *rest[at:]], tools)), self.window
        )
        if len(tools) == len(request.tools):
            server.load_prefix(server.render([*head, {"role": "user", "content": _MARK}], tools).rpartition(_MARK)[0])
        is_forced = request.options.get("tool_choice") not in (None, "auto")
        options = sampling(request.options) | {"messages": [*head, *rest[start:]], "tools": tools}
        options |= {"tool_choice": "required" if is_forced else "auto", "stream_options": {"include_usage": True}}
        assembler = Assembler({tool["function"]["name"] for tool in tools})

        def receive(chunk: dict[str, Any]) -> None:
            for event in assembler.feed(f"data: {json.dumps(chunk)}\n\n".encode()):
                emit(event)

        server.chat(options, receive)
        for event in assembler.close():
            emit(event)
        return True

    @cached_property
    def _template_has_tools(self) -> bool:
        parameters = {"type": "object", "properties": {}}
        probe = {
            "type": "function",
            "function": {"name": "probe_tool", "description": "A test.", "parameters": parameters},
        }
        try:
            return "probe_tool" in self._server.render([{"role": "user", "content": "Hello"}], [probe])
        except ModelError:
            return False


def _messages(parts: Sequence[Part]) -> list[Message]:
    return [
        {"role": role, "content": _inert("".join(part.text for part in neighbours))}
        for role, neighbours in groupby(parts, lambda part: part.role)
    ]


def _inert(text: str) -> str:
    return _CONTROL_TOKEN.sub("\\g<0>\u200b", text)
