"""OpenAI's messages, read into instructions and turns."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from brui.errors import ModelError
from brui.events import Message
from brui.inference.framing import IS_A_PART_LEFT, NO_REPLY, unframed
from brui.inference.model import SYSTEM_PROMPT


@dataclass(frozen=True, slots=True)
class Call:
    name: str
    arguments: dict[str, Any]


@dataclass(slots=True)
class Answer:
    """One assistant message, and the results of its calls."""

    text: str
    calls: list[Call]
    results: list[str] = field(default_factory=list)

    @property
    def is_question(self) -> bool:
        return self.text.rstrip().endswith("?")


@dataclass(slots=True)
class Turn:
    sentence: str
    answers: list[Answer] = field(default_factory=list)

    @property
    def calls(self) -> list[Call]:
        return [call for answer in self.answers for call in answer.calls]


@dataclass(frozen=True, slots=True)
class Conversation:
    instructions: str
    context: str
    """The application's latest state, as JSON."""
    turns: list[Turn]
    """The last one is to be answered."""


def read_conversation(messages: Sequence[Message]) -> Conversation:
    instructions: list[str] = []
    turns: list[Turn] = []
    context = ""
    try:
        for message in messages:
            role, text = message["role"], text_of(message.get("content"))
            if role in ("system", "developer"):
                # The lesson teaches what brui's own paragraph asks for, so the model need not read both.
                instructions.append(text.removeprefix(SYSTEM_PROMPT).strip())
            elif (role, text) == ("assistant", NO_REPLY):
                continue
            elif (role, text) == ("user", IS_A_PART_LEFT) and turns:
                # Results are its cue to go on, so it needs neither the question nor the reply before it.
                turns[-1].answers = [answer for answer in turns[-1].answers if answer.calls]
            elif role == "user":
                sentence, context, _ = unframed(text)
                turns.append(Turn(sentence.strip()))
            elif role == "assistant" and turns:
                turns[-1].answers.append(Answer(text, [_call(call) for call in message.get("tool_calls") or ()]))
            elif turns and turns[-1].answers:
                turns[-1].answers[-1].results.append(text)
    except (KeyError, TypeError, AttributeError) as error:
        raise ModelError("The embedded model reads only text messages in OpenAI's shape.", status=400) from error
    if not turns:
        raise ModelError("The request has no user message to answer.", status=400)
    return Conversation("\n\n".join(filter(None, instructions)), context, turns)


def parsed(text: str) -> Any:
    """JSON as data, and any other text as it is."""
    try:
        return json.loads(text)
    except ValueError, RecursionError:
        return text


def text_of(content: Any) -> str:
    text = content if isinstance(content, str) else "\n".join(part["text"] for part in content or ())
    return text.encode(errors="replace").decode().replace("\0", "")


def _call(call: Message) -> Call:
    arguments = call["function"].get("arguments")
    arguments = parsed(arguments) if isinstance(arguments, str) else arguments
    return Call(call["function"]["name"], arguments if isinstance(arguments, dict) else {})
