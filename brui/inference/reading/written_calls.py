"""Keeps a call that a model writes as text out of the reply. It becomes the call, or an error."""

import re
from collections.abc import Collection, Sequence
from functools import cached_property

from brui.errors import ModelError
from brui.events import Message
from brui.inference.reading.calls import RawCall
from brui.inference.reading.notations import ARGUMENT_KEYS, NAME_KEYS, TAGS, WRAPPING, read_calls

MAY_OPEN = re.compile(r"[<\[{`]")
_FENCE_AND_BRACKET = re.compile(r"(?:`{1,3}(?:\w{1,12}(?=[\s{\[]|\Z))?\s*)?\[?\s*")
_MAX_OPENING_CHARS = 200
_OTHER_FIRST_KEYS = (*ARGUMENT_KEYS, "tool_calls")
_HAS_ARGUMENTS = re.compile(f"""["']({"|".join(ARGUMENT_KEYS)})["']\\s*:""")
_PYTHON_CALL = re.compile(r"\[?[\w.]+\(.*\)\]?", re.DOTALL)
_SPACE_AND_ESCAPES = re.compile(r"\\+n|[\s\\]")
# A line that starts with a name and its arguments, or with an object of those, whatever stands around the name.
_LIKE_A_CALL = re.compile(
    r"""^[ \t`\[]*+(?:
        (?:print\(|to=|Action:\ *)?(?:\w++\.)?([\w-]++)\s*+(?:Action\ Input:\ *)?
            (?:\(\s*+(?:\w++\s*+=|\{|\)[)\]`]*+$)|\{\s*+["}])
        |\{\s*+"\w++"\s*+:\s*+"(?:\w++\.)?([\w-]++)"\s*+,\s*+"\w*(?:arguments|parameters|args|input)"\s*+:
    )""",
    re.MULTILINE | re.VERBOSE,
)
_NOT_TAKEN = (
    "The model wrote a call as text, which could not be taken safely. "
    "Turn on the server's tool call parser for this model, or choose another model."
)


class WrittenCalls:
    """Feed it the answer's text. It holds back what may open a call, and all that follows an opening."""

    def __init__(self, tool_names: Collection[str], messages: Sequence[Message] = ()) -> None:
        self._tool_names = tool_names
        self._messages = messages
        self._held: list[str] = []
        self._has_opened = False
        self._has_begun = False

    @property
    def is_passing_text(self) -> bool:
        """It need not be fed text in which `MAY_OPEN` finds nothing."""
        return self._has_begun and not self._held

    def feed(self, piece: str) -> str:
        """What can be passed on."""
        self._held.append(piece)
        if self._has_opened:
            return ""
        text = "".join(self._held)
        start = self._possible_opening(text)
        self._held = [text[start:]] if start < len(text) else []
        self._has_begun = self._has_begun or bool(text[:start].strip())
        return text[:start]

    def close(self, before: str) -> tuple[str, list[RawCall]]:
        """The held text or its calls, given the text that was passed on. Raises ModelError."""
        held = "".join(self._held)
        if not self._has_opened:
            return held, []
        calls, after = read_calls(held)
        is_tagged = any(tag in held for tag in TAGS)
        if calls and (is_tagged or all(call.name in self._tool_names for call in calls)):
            if not after and (is_tagged or not before.strip()) and not self._is_quoted(held):
                return "", calls
            is_within_a_sentence = before.rpartition("\n")[2].strip() and after and "\n" not in held[: -len(after)]
            if is_within_a_sentence and not is_tagged:
                return held, []
        elif not self._is_a_broken_call(before, held, is_tagged):
            return held, []
        raise ModelError(_NOT_TAKEN)

    def check_answer(self, text: str) -> None:
        """For an answer without calls. Raises ModelError if it ends in one, in a notation that is not read."""
        if text.rstrip("` \r\n").endswith((")", "}", "]")) and any(
            (found[1] or found[2]) in self._tool_names for found in _LIKE_A_CALL.finditer(text)
        ):
            raise ModelError(_NOT_TAKEN)

    def _possible_opening(self, text: str) -> int:
        starts = [found.start() for found in MAY_OPEN.finditer(text)]
        if not self._has_begun and text.strip():
            starts.insert(0, len(text) - len(text.lstrip()))
        for start in starts:
            window = text[start : start + _MAX_OPENING_CHARS]
            lead = _FENCE_AND_BRACKET.match(window)
            rest = window[lead.end() :] if lead else window
            rest = "".join(rest.split()).replace("'", '"') if rest.startswith("{") else rest
            openings = self._json_openings if rest.startswith("{") else self._other_openings
            self._has_opened = window.startswith(TAGS) or rest.startswith(openings)
            may_open = any(tag.startswith(window) for tag in TAGS) or any(each.startswith(rest) for each in openings)
            if self._has_opened or (may_open and len(window) < _MAX_OPENING_CHARS):
                return start
        return len(text)

    @cached_property
    def _other_openings(self) -> tuple[str, ...]:
        return (*TAGS, *(f"{name}(" for name in self._tool_names))

    @cached_property
    def _json_openings(self) -> tuple[str, ...]:
        named = [f'{{"{key}":"{name}"' for name in self._tool_names for key in NAME_KEYS]
        unnamed = ['{"type":"function"', '{"function":{', '{"id":"call', *(f'{{"{key}":' for key in _OTHER_FIRST_KEYS)]
        return (*named, *unnamed) if named else ()

    def _is_a_broken_call(self, before: str, held: str, is_tagged: bool) -> bool:
        names_a_tool = any(name in held for name in self._tool_names)
        if is_tagged:  # or the answer only mentions the tag
            return names_a_tool or "{" in held or not before.strip()
        is_all_python = not before.strip() and _PYTHON_CALL.fullmatch(WRAPPING.sub("", held))
        return names_a_tool and bool(_HAS_ARGUMENTS.search(held) or is_all_python)

    def _is_quoted(self, held: str) -> bool:
        """A model that repeats what a result or the context says has not decided on that call."""
        written = _bare(held)
        return any(written in _bare(str(each.get("content"))) for each in self._messages if each["role"] != "system")


def _bare(text: str) -> str:
    return WRAPPING.sub("", _SPACE_AND_ESCAPES.sub("", text))
