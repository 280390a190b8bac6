"""The prompt: a lesson that never changes, then the tools, then the conversation.

Calls are written as Python, which takes half as many tokens as JSON. On a CPU each token costs time.
"""

import re
from collections.abc import Sequence

from brui.events import Message
from brui.inference.local.conversation import Call, Turn, parsed
from brui.inference.local.tools import Tool, literal

REFUSAL = "Sorry, I can't do that here."

_MAX_RESULT_CHARS = 1500
_RULES = (
    "Turn the user's request into calls of these functions, one a line. Copy values from the request. "
    "If no function does what the user asks, call none and answer briefly."
)
_LESSON = [
    (
        "system",
        f"{_RULES}\n\n"
        'water_plants(bed: "roses" | "herbs" | "lawn", liters: float = None)\n  Water a garden bed.\n\n'
        "findSeeds(plant: str, color: str = None)\n  Look up seeds in the shed.\n\n"
        "sow(seed_id: str)\n  Sow a packet of seeds.\n\n"
        "soil_moisture(place: str)\n  Get the moisture of the soil.",
    ),
    ("user", "The grass looks thirsty"),
    ("assistant", 'water_plants(bed="lawn")'),
    ("user", "Mow the lawn"),
    ("assistant", REFUSAL),
    ("user", "Give the herbs two liters and check how wet the north field is"),
    ("assistant", 'water_plants(bed="herbs", liters=2)\nsoil_moisture(place="north field")'),
    ("user", "What is the soil temperature in Kent?"),
    ("assistant", REFUSAL),
    ("user", "Sow the sweet peas"),
    ("assistant", 'findSeeds(plant="sweet peas")'),
    ("user", 'Result: [{"id":"s4","plant":"sweet peas"}]'),
    ("assistant", 'sow(seed_id="s4")'),
    ("user", "My roses are lovely this year"),
    ("assistant", "Glad to hear it!"),
    ("user", "Do we have any red tulips?"),
    ("assistant", 'findSeeds(plant="tulips", color="red")'),
    ("user", 'Result: [{"id":"s9","plant":"tulips","packets":3}]'),
    ("assistant", "Yes, there are 3 packets of red tulips."),
    ("user", "Who wrote Hamlet?"),
    ("assistant", "William Shakespeare."),
]
LESSON: list[Message] = [{"role": role, "content": content} for role, content in _LESSON]

# The shapes of control tokens. The engine would read them as such wherever they stand.
_CONTROL_TOKEN = re.compile(r"<(?=[|｜/]|\w+_\w+>|s>|[be]os>|reponame>|filename>)|\[(?=/?[A-Z_]{4,}\])")


def inert(text: str) -> str:
    return _CONTROL_TOKEN.sub("\\g<0>\u200b", text)


def written(call: Call) -> str:
    return f"{call.name}({', '.join(f'{key}={literal(value)}' for key, value in call.arguments.items())})"


def tools_message(tools: Sequence[Tool], instructions: str) -> Message:
    parts = [_RULES, *(tool.signature for tool in tools), instructions]
    return _message("system", "\n\n".join(filter(None, parts)))


def with_state(messages: list[Message], context: str) -> list[Message]:
    """The state precedes the history, so that it is read once for as long as it stays the same."""
    first, *rest = messages
    return [_message("user", f"Data: {context}\n\n{first['content']}"), *rest] if context else messages


def turn_messages(turn: Turn, *, is_past: bool) -> list[Message]:
    messages = [_message("user", turn.sentence)]
    for answer in turn.answers:
        if not answer.calls:
            if messages[-1]["role"] == "user":
                messages.append(_message("assistant", answer.text))
            continue
        lines = "\n".join(map(written, answer.calls))
        if messages[-1]["role"] == "assistant":
            lines = f"{messages.pop()['content']}\n{lines}"
        messages.append(_message("assistant", lines))
        if not is_past or not all(map(is_bare_success, answer.results)):
            results = (f"Result: {cut(result)}" for result in answer.results)
            messages.append(_message("user", "\n".join(results)))
    if is_past and messages[-1]["role"] == "user":
        messages.append(_message("assistant", "Noted."))
    return messages


def is_bare_success(result: str) -> bool:
    return parsed(result) in ("Done.", "", None, {"success": True})


def cut(result: str) -> str:
    return result if len(result) <= _MAX_RESULT_CHARS else f"{result[:_MAX_RESULT_CHARS]} [the rest is cut]"


def _message(role: str, content: str) -> Message:
    return {"role": role, "content": inert(content)}
