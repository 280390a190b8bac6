"""From a ModelRequest to the body that one provider gets."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import Any

from brui.config import RemoteSettings
from brui.events import Message
from brui.inference.dialect import Dialect
from brui.inference.framing import is_a_sentence
from brui.inference.model import ModelRequest
from brui.inference.quirks import Quirk
from brui.inference.sending.encoding import encoded
from brui.inference.sending.history import PLAIN_CALL_ID, alternating, calls_as_text, with_calls_fit
from brui.inference.sending.reasoning import with_own_reasoning
from brui.inference.sending.shortlist import MORE_TOOLS, more_tools, shortlist
from brui.inference.sending.tools import Offer, WireTool, WireTools
from brui.inference.sending.window import estimate_tokens, fitted

_TOOLS_SHARE_OF_A_WINDOW = 0.6
_MIN_TOOLS = 4


@dataclass(slots=True)
class Draft:
    """One request, with all that the tries so far have added to it."""

    request: ModelRequest
    quirks: set[Quirk]
    window: int | None = None
    wanted_tools: set[str] = field(default_factory=set)
    corrections: list[Message] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Written:
    body: bytes
    offer: Offer
    """With the tools that were not picked."""
    is_shortened: bool
    max_output_tokens: int | None
    """Of a Responses request. llama.cpp calls an answer that hits this limit complete."""


class Writer:
    def __init__(self, dialect: Dialect, settings: RemoteSettings, options: Mapping[str, Any], origin: str) -> None:
        self._dialect = dialect
        self._settings = settings
        self._options = options
        self._origin = origin
        self._tools = WireTools(dialect.tool, dialect.refused_in_argument_names)

    def write(self, draft: Draft) -> Written:
        request = draft.request
        offer = self._tools.offer(request.tools, limits_in_words=Quirk.OLLAMA in draft.quirks)
        options = {**self._options, **request.options}
        if not offer.tools:  # OpenAI refuses these in a request without tools
            options |= {"tool_choice": None, "parallel_tool_calls": None}
        match options.get("tool_choice"):
            case {"function": {"name": str(name)}}:
                options["tool_choice"] = {"type": "function", "function": {"name": offer.wire_name(name)}}
                draft.wanted_tools.add(offer.wire_name(name))
        shown = self._picked(offer, draft, self._settings.max_tools)
        messages: Sequence[Message] = request.messages
        if draft.window:
            shown, tool_tokens = self._within_window(offer, shown, draft, draft.window)
            messages = fitted(messages, tool_tokens, draft.window)
        is_shortened = messages is not request.messages and messages != request.messages
        quirks = draft.quirks
        if Quirk.REFUSES_THIS_REASONING in quirks or not self._settings.replay_reasoning:
            quirks = (quirks | {Quirk.REFUSES_THIS_REASONING}) - {Quirk.NEEDS_REASONING_FIELD}
        sent = self._strict([*messages, *draft.corrections], offer, quirks)
        body = self._dialect.body(sent, shown, options, quirks)
        return Written(body, offer, is_shortened, options.get("max_output_tokens"))

    def _picked(self, offer: Offer, draft: Draft, limit: int) -> Offer:
        if len(offer.tools) <= limit:
            return offer
        picked, other_names = shortlist(offer, draft.request.messages, draft.wanted_tools, limit - 1)
        function = more_tools(other_names)
        return Offer([*picked, WireTool({"function": function}, MORE_TOOLS, encoded(self._dialect.tool(function)), {})])

    def _within_window(self, offer: Offer, shown: Offer, draft: Draft, window: int) -> tuple[Offer, int]:
        """The tools, and their tokens."""
        while (tokens := estimate_tokens(shown.encoded.decode())) > window * _TOOLS_SHARE_OF_A_WINDOW:
            if len(shown.tools) <= _MIN_TOOLS:
                break
            shown = self._picked(offer, draft, len(shown.tools) * 3 // 4)
        return shown, tokens

    def _strict(self, messages: list[Message], offer: Offer, quirks: Set[Quirk]) -> list[Message]:
        reasoning_from = 0
        if Quirk.REFUSES_THIS_REASONING in quirks:
            reasoning_from = len(messages)
        elif Quirk.REFUSES_EARLIER_REASONING in quirks:
            reasoning_from = max((at for at, each in enumerate(messages) if is_a_sentence(each)), default=0)
        own = [
            with_own_reasoning(each, self._origin, is_wanted=at >= reasoning_from)
            if each["role"] == "assistant"
            else each
            for at, each in enumerate(messages)
        ]
        if not offer.tools:
            return alternating(list(calls_as_text(own)))
        accepted_id = PLAIN_CALL_ID if Quirk.NEEDS_PLAIN_CALL_IDS in quirks else self._dialect.accepted_call_id
        return alternating(list(with_calls_fit(own, offer.wire_function, accepted_id)))
